"""Several computers in one process, each with its own folder, cache, name, clock and line to the server."""

import contextlib
import datetime as dt
import os
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

from acblmerge.archive import log
from acblmerge.publish import transports, upload
from acblmerge.publish.server import ConnectionLostError
from acblmerge.publish.transports.folder import FolderServer
from tests.support.running import contents, run


def _offline(_login):
    raise ConnectionLostError("no network")


@dataclass
class Computer:
    folder: Path
    online: bool = True
    clock_error: dt.timedelta = dt.timedelta()

    def __post_init__(self):
        self.folder.mkdir(parents=True, exist_ok=True)

    @property
    def name(self):
        return self.folder.name

    @property
    def cache(self):
        return self.folder.with_name(f"{self.name}-cache")

    def site(self):
        return contents(self.folder / "site")

    @contextlib.contextmanager
    def in_use(self, code=""):
        clock = SimpleNamespace(datetime=SimpleNamespace(now=lambda: dt.datetime.now() + self.clock_error))
        with (
            mock.patch.dict(os.environ, ACBLMERGE_CACHE=str(self.cache), ACBLMERGE_CODE=code),
            mock.patch.dict(os.environ, XDG_DATA_HOME=str(self.folder.with_name(f"{self.name}-data"))),
            mock.patch("platform.node", lambda: self.name),
            mock.patch.object(log, "dt", clock),
            mock.patch.object(upload, "RETRY_PAUSES", (0, 0)),
            mock.patch.object(upload, "connect", transports.connect if self.online else _offline),
        ):
            yield

    def run(self, *arguments, code=""):
        with self.in_use(code):
            return run(*arguments, cwd=self.folder)

    def ok(self, *arguments, code=""):
        result = self.run(*arguments, code=code)
        assert result.status == 0, result.err
        return result

    @contextlib.contextmanager
    def offline(self):
        self.online = False
        yield
        self.online = True


@contextlib.contextmanager
def meanwhile(request, other):
    """Just before this request to a folder that is the server, counting from 0, call `other`."""
    count = [0]

    def interrupted(method):
        def call(*arguments):
            count[0] += 1
            if count[0] == request + 1:
                other()
            return method(*arguments)

        return call

    names = ("listing", "read", "write", "rename", "delete", "make_folder")
    with mock.patch.multiple(FolderServer, **{n: interrupted(getattr(FolderServer, n)) for n in names}):
        yield count


class Killed(BaseException):
    pass


@contextlib.contextmanager
def killed_at(change):
    """From this rename or deletion on, none happens, so nothing is tidied up either."""
    count = [0]

    def mortal(function):
        def call(path, *arguments, **options):
            if not str(path).endswith(".lock"):
                count[0] += 1
                if count[0] > change:
                    raise Killed
            return function(path, *arguments, **options)

        return call

    patches = {name: mortal(getattr(os, name)) for name in ("replace", "unlink", "rmdir")}
    with mock.patch.multiple(os, **patches), contextlib.suppress(Killed):
        yield
