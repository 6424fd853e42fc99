"""One run at a time in a folder. The system frees the lock if its holder is killed."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import filelock

from acblmerge.support.problems import InputError

NAME = ".acblmerge.lock"
WAIT_SECONDS = 120


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    lock = filelock.FileLock(folder / NAME)
    try:
        lock.acquire(timeout=WAIT_SECONDS)
    except filelock.Timeout:
        raise InputError(
            "folder-busy",
            f"Another acblmerge is still working in {folder}. Let it finish, or close it, and try again.",
        ) from None
    try:
        yield
    finally:
        # Leave nothing to upload. A run that waited on the old file sees that it is gone and makes its own.
        with suppress(OSError):
            (folder / NAME).unlink()
        lock.release()
