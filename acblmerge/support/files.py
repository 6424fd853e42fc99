"""Safe writes: plain names, whole files, one run at a time in a folder, and a message if the disk refuses."""

import errno
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import sleep

import filelock

from acblmerge.support.problems import InputError, Problem, Remedy

LOCK_NAME = ".acblmerge.lock"
WAIT_SECONDS = 120
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.IGNORECASE)
_LONGEST_NAME = 60


def is_device_name(name: str) -> bool:
    """Windows opens a device for these names, in any folder and with any extension."""
    return bool(_DEVICE.fullmatch(name))


def safe_name(given: str) -> str:
    """A plain file name like the one given, since a name such as 260119.ACM helps to match a file."""
    last = re.split(r"[/\\:]", given)[-1]
    name = re.sub(r"[^\w .()-]", "_", last)[-_LONGEST_NAME:].strip(". ") or "file"
    return f"_{name}" if is_device_name(name) else name


def is_within(name: str) -> bool:
    """Say whether a path with slashes stays within any folder, and leads to nothing hidden."""
    return all(part[:1] not in ("", ".") and Path(part).name == part for part in name.split("/"))


_PAUSES = (0.01, 0.05, 0.1, 0.2, 0.4, 0.8, 1.5, 2.0)  # seconds


def move(source: Path, target: Path) -> Path:
    """Rename a file or a folder, in place of any file at `target`.

    Windows refuses while another program has either open, as a virus scanner or OneDrive has for a moment
    after each write. So a refusal is tried again, for five seconds.
    """
    for pause in _PAUSES:
        try:
            return source.replace(target)
        except PermissionError:
            sleep(pause)
    return source.replace(target)


def replace_file(path: Path, data: bytes) -> None:
    """Write a file so that it is always either the old one or the new, whole."""
    draft = path.with_name(f".{path.name}.new")
    try:
        write_durably(draft, data)
        move(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def write_durably(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system frees the lock if its holder is killed."""
    lock = filelock.FileLock(folder / LOCK_NAME)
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
            (folder / LOCK_NAME).unlink()
        lock.release()


def disk_problem(error: OSError) -> Problem:
    where = error.filename2 or error.filename or "A file"
    if error.errno in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT):
        return InputError(
            "disk-full",
            f"{where} could not be written: the disk is full. No page is half-written. Free some space.",
            Remedy.RETRY,
        ).problem
    return InputError(
        "disk-refused",
        f"{where} could not be used ({error.strerror or error}). Close any program that has it open, and "
        "check that you may write in that folder.",
        Remedy.RETRY,
    ).problem
