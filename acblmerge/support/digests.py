"""The SHA-256 of files, without reading again those that the disk says are unchanged.

An archive and its site come to gigabytes, and on Windows a virus scanner inspects every file that is opened.
"""

import contextlib
import hashlib
import os
import time
from collections.abc import Iterator
from pathlib import Path
from stat import S_ISREG

from acblmerge.support import limits
from acblmerge.support.store import Store

# A file saved within this long could be saved again without its time moving on: FAT counts in two seconds.
_CLOCK_TICK_SECONDS = 3


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def file_digest(path: Path) -> str:
    """Return a file's SHA-256; "" if it cannot be read or is too large to be an input."""
    return Digests({}).of(path)


@contextlib.contextmanager
def stored_digests(slot: str) -> Iterator["Digests"]:
    """Keep the digests of one set of files between runs. Those that are not asked for are forgotten."""
    store = Store.default()
    digests = Digests(before := store.get(f"digests {slot}") or {})
    yield digests
    if digests.known != before:
        store.put(f"digests {slot}", digests.known)


class Digests:
    def __init__(self, before: dict[str, str]) -> None:
        """`before` has the digests of an earlier run, by each file's name, size and times."""
        self._before = before
        self.known: dict[str, str] = {}

    def of(self, path: Path | str) -> str:
        """As `file_digest`. Takes a str too, since making a Path for every file of a site is slow."""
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
        if time.time() - max(status.st_mtime, status.st_ctime) > _CLOCK_TICK_SECONDS:
            self.known[stamp] = sha
        return sha

    def written(self, path: str, sha: str) -> None:
        """Take note of a file that we have just put in place."""
        self.known[_stamp(path, Path(path).stat())] = sha


def _stamp(path: Path | str, status: os.stat_result) -> str:
    return f"{str(path)!a} {status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
