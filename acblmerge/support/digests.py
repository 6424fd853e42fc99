"""The SHA-256 of files, without reading again those that the disk says are unchanged.

An archive and its site come to gigabytes, and on Windows a virus scanner inspects every file that is opened.
"""

import contextlib
import os
import time
from collections.abc import Iterator
from pathlib import Path
from stat import S_ISREG

from acblmerge.support import limits
from acblmerge.support.cache import Cache, digest

# A file saved within this long could be saved again without its time moving on: FAT counts in two seconds.
_SETTLED_SECONDS = 3


def file_digest(path: Path) -> str:
    """As `Source.digest`; "" for a file that cannot be read or is too large to be an input."""
    return Digests({}).of(path)


@contextlib.contextmanager
def remembered_digests(cache: Cache, slot: str) -> Iterator["Digests"]:
    """`slot` names one set of files. Those that are not asked about are forgotten."""
    before = cache.get("digests", slot, dict[str, str]) or {}
    digests = Digests(before)
    yield digests
    if digests.known != before:
        cache.put("digests", slot, digests.known)


class Digests:
    def __init__(self, before: dict[str, str]) -> None:
        """`before` has the digests of an earlier run, by stamp."""
        self._before = before
        self.known: dict[str, str] = {}

    def of(self, path: Path | str) -> str:
        """A site's tens of thousands are quicker to give as text."""
        try:
            status = os.stat(path)  # noqa: PTH116
            if not S_ISREG(status.st_mode) or status.st_size > limits.FILE_BYTES:
                return ""
            stamp = _stamp(path, status)
            if sha := self._before.get(stamp):
                self.known[stamp] = sha
                return sha
            sha = digest(Path(path).read_bytes())
        except OSError:
            return ""
        if time.time() - max(status.st_mtime, status.st_ctime) > _SETTLED_SECONDS:
            self.known[stamp] = sha
        return sha

    def written(self, path: str, sha: str) -> None:
        """Take note of a file that we have just put in place."""
        self.known[_stamp(path, Path(path).stat())] = sha


def _stamp(path: Path | str, status: os.stat_result) -> str:
    return f"{str(path)!a} {status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
