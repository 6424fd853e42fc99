"""A folder as the server: a network drive, or one that another program syncs."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from acblmerge.publish import server
from acblmerge.publish.server import ConnectionLostError, Login, ServerConnection, ServerFile
from acblmerge.support.files import move


class FolderServer(ServerConnection):
    def __init__(self, login: Login) -> None:
        self._login = login
        self._top = Path(login.destination.path)
        with self._asking("open the folder"):
            if login.make_folder and self._top.parent.is_dir() and not self._top.exists():
                self.make_folder("")
            if not self._top.is_dir():
                raise server.wrong_folder(login)

    def listing(self, folder: str) -> dict[str, ServerFile]:
        with self._asking(f"list {folder or 'the folder'}"), os.scandir(self._top / folder) as entries:
            return {entry.name: _described(entry) for entry in entries}

    def read(self, path: str) -> bytes:
        with self._asking(f"open {path}"):
            return (self._top / path).read_bytes()

    def write(self, path: str, data: bytes) -> None:
        with self._asking("take a file"), (self._top / path).open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())  # a network drive may say only now that it is full
        self.make_public(path, ServerFile())

    def rename(self, path: str, new_path: str) -> bool:
        with self._asking(f"replace {new_path}"):
            try:
                move(self._top / path, self._top / new_path)
            except PermissionError as error:
                # On Windows, a virus scanner or the syncing program holds a new file for a moment.
                if getattr(error, "winerror", None):
                    raise ConnectionLostError(f"another program is using {new_path}") from None
                raise
        return True

    def delete(self, path: str) -> None:
        with self._asking(f"delete {path}"):
            (self._top / path).unlink(missing_ok=True)

    def make_folder(self, folder: str) -> None:
        with self._asking(f"make the folder {folder}"):
            (self._top / folder).mkdir(exist_ok=True)
        self.make_public(folder, ServerFile(is_folder=True))

    def make_public(self, path: str, found: ServerFile) -> None:
        with suppress(OSError):  # a drive need not have permissions
            mode = stat.S_IMODE((self._top / path).stat().st_mode)
            if ServerFile(is_folder=found.is_folder, mode=mode).is_private:
                (self._top / path).chmod(mode | server.public_bits(found.is_folder))

    def remove_empty_folder(self, folder: str) -> None:
        with suppress(OSError):
            (self._top / folder).rmdir()

    def close(self) -> None:
        """Nothing is held open."""

    @contextmanager
    def _asking(self, what: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise server.server_full(self._login) from None
            if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
                raise server.refused(self._login, what, error.strerror) from None
            raise ConnectionLostError(error.strerror or error) from None


def _described(entry: os.DirEntry[str]) -> ServerFile:
    if entry.is_dir():
        return ServerFile(is_folder=True, mode=stat.S_IMODE(entry.stat().st_mode))
    status = entry.stat(follow_symlinks=False)
    return ServerFile(status.st_size, status.st_mtime, mode=stat.S_IMODE(status.st_mode))
