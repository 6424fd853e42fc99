"""Which windows are open, so that a second double-click finds the first, and setup can close them.

A window holds a lock for its club folder, which the system frees however it ends, and keeps its address
beside the lock. Both are in the user's cache: the club's folder may be shared with other computers.
"""

import contextlib
import http.client
import os
import re
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import filelock

from acblmerge.support.digests import digest
from acblmerge.support.store import cache_folder

_ADDRESS = re.compile(r"http://(127\.0\.0\.1:\d{1,5})(/[\w-]+/)", re.ASCII)
_FORM_HEADERS = {"Content-Type": "application/x-www-form-urlencoded"}
PATIENCE_SECONDS = 20.0  # for a window that is still starting, or is just closing


@dataclass(frozen=True, slots=True)
class WindowClaim:
    open_at: str = ""  # the address of the folder's window, if it has one already
    _address_file: Path | None = None  # if the lock is ours

    def announce(self, address: str) -> None:
        if self._address_file:
            # The address is the key to the window, so only this user may read it.
            with contextlib.suppress(OSError):
                self._address_file.touch(mode=0o600)
                self._address_file.write_text(address, encoding="ascii")


@contextlib.contextmanager
def claimed(folder: Path) -> Iterator[WindowClaim]:
    """Find a club folder's window, or become it. When neither can be done, a second window does no harm."""
    name = digest(os.fsencode(os.path.normcase(folder.resolve())))[:32]
    address_file = _records() / f"{name}.address"
    claim = WindowClaim()
    with contextlib.ExitStack() as stack:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            try:
                address_file.parent.mkdir(parents=True, exist_ok=True)
                stack.enter_context(_lock(address_file))
            except filelock.Timeout:
                if address := _answering(address_file, "GET", "step"):
                    claim = WindowClaim(open_at=address)
                    break
                time.sleep(0.1)
            except OSError:
                break
            else:
                _forget(address_file)
                stack.callback(_forget, address_file)
                claim = WindowClaim(_address_file=address_file)
                break
        yield claim


def close_all() -> None:
    """Click Quit in each of this user's windows. One that is at work stays open."""
    for address_file in _records().glob("*.address"):
        try:
            with _lock(address_file):
                _forget(address_file)  # its window was killed, and the port may be another program's by now
        except filelock.Timeout:
            # Quit would ask about changes that are not uploaded, but the next window offers them again.
            _answering(address_file, "POST", "quit", form="anyway=yes")


def _records() -> Path:
    return cache_folder().absolute() / "open-windows"


def _lock(address_file: Path) -> filelock.BaseFileLock:
    return filelock.FileLock(address_file.with_suffix(".lock"), timeout=0)


def _forget(address_file: Path) -> None:
    with contextlib.suppress(OSError):
        address_file.unlink()


def _answering(address_file: Path, method: str, page: str, form: str | None = None) -> str:
    """Ask the window for a page, and return its address if it answers. urllib might go through a proxy."""
    with contextlib.suppress(OSError, ValueError, http.client.HTTPException):
        if found := _ADDRESS.fullmatch(address_file.read_text(encoding="ascii")):
            with contextlib.closing(http.client.HTTPConnection(found[1], timeout=5)) as connection:
                connection.request(method, found[2] + page, form, _FORM_HEADERS)
                response = connection.getresponse()
                response.read()
                if response.status == http.client.OK:
                    return found[0]
    return ""
