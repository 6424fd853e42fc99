"""The encrypted copy of a club's files and log that lies on its server. See docs/stored-formats.md.

It is a heap of *parcels* with random names, each written once. Nothing is rewritten, so computers that write
at the same moment cannot harm one another, and whatever the server loses is simply sent again.
"""

import re
import secrets
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

import msgspec

from acblmerge.publish.club_code import SHARED_FOLDER, ClubCode
from acblmerge.publish.server import ConnectionLostError, Login, ServerConnection, ServerFile
from acblmerge.publish.upload import put_file
from acblmerge.support.digests import digest
from acblmerge.support.formats import check_format

FORMAT = 1
PARCEL_BYTES = 4_000_000  # before compression; a line that drops loses no more
PARCELS_IN_A_FOLDER = 500  # some servers list no more than 2,000 files
_PARCEL = re.compile(r"[0-9a-f]{24}")


class Parcel(msgspec.Struct, frozen=True):
    format: int
    files: dict[str, bytes] = {}  # by path within games/
    log: dict[str, bytes] = {}  # lines, by the name of their file


@dataclass(frozen=True, slots=True)
class PackingList:
    """What a parcel held when it was last read, so that it need not be fetched again."""

    seen_as: ServerFile  # if its size or date on the server changes, it is read again
    size: int
    files: dict[str, str]  # SHA-256 by path
    entries: tuple[str, ...]  # the ids of its log lines


def line_id(line: bytes) -> str:
    return line.partition(b" ")[0].decode("ascii")


class SharedCopy:
    """`lists` are the packing lists of earlier runs, by each parcel's path. They are kept up to date."""

    def __init__(
        self, connection: ServerConnection, login: Login, code: ClubCode, lists: dict[str, PackingList]
    ) -> None:
        self._connection, self._login, self._code, self.lists = connection, login, code, lists
        self.top = connection.listing("")
        self._folders = self._listed(code.folder) if code.folder in self.top else {}
        self.parcels = _parcels(self._folders)
        for path in list(lists):
            if path not in self.parcels or lists[path].seen_as != self.parcels[path]:
                del lists[path]

    def under_other_codes(self) -> list[str]:
        """The folders of other codes that have anything in them."""
        others = sorted(set(filter(SHARED_FOLDER.fullmatch, self.top)) - {self._code.folder})
        return [folder for folder in others if _parcels(self._listed(folder))]

    def files(self) -> dict[str, str]:
        """The SHA-256 of each file. Of two sent at once under one path, all computers take the same."""
        versions = sorted(item for each in self.lists.values() for item in each.files.items())
        return dict(reversed(versions))

    def entries(self) -> set[str]:
        return {id_ for each in self.lists.values() for id_ in each.entries}

    def read(self, path: str) -> Parcel | None:
        """None if it is damaged. It is then renamed, so that any computer with its files resends them."""
        data, found = self._connection.read(path), self.parcels[path]
        if found.size not in (None, len(data)):
            raise ConnectionLostError("a file came cut short")
        if (packed := self._code.decrypt(data, path)) is None:
            self._connection.rename(path, f"{path}.damaged")
            self._connection.finish()
            self.lists.pop(path, None)
            self._login.problems.warn(
                "shared-damaged",
                f"A file of the club's shared copy on {self._login.destination.label} was damaged or "
                "altered, and has not been used. Any computer that has what it held will send that again.",
            )
            return None
        document = msgspec.msgpack.decode(zlib.decompress(packed))
        check_format(document["format"], FORMAT, "The club's shared copy")
        parcel = msgspec.convert(document, Parcel)
        self.lists[path] = _packing_list(parcel, found, len(data))
        return parcel

    def send(self, parcels: Iterable[Parcel]) -> None:
        """Put these on the server, in order."""
        sent: dict[str, PackingList] = {}
        for parcel in parcels:
            path = f"{self._folder_with_room()}/{secrets.token_hex(12)}"
            data = self._code.encrypt(zlib.compress(msgspec.msgpack.encode(parcel)), path)
            put_file(self._connection, self._login, path, data)
            folder, _, name = path.rpartition("/")
            self._folders[folder][name] = self.parcels[path] = ServerFile(len(data))
            # Should the line drop now, the parcel is read back, since its date is not yet known.
            sent[path] = self.lists[path] = _packing_list(parcel, self.parcels[path], len(data))
        if sent:
            self._connection.finish()
        for folder in {path.rpartition("/")[0] for path in sent}:
            for path, found in _parcels({folder: self._connection.listing(folder)}).items():
                if path in sent:
                    self.lists[path] = replace(sent[path], seen_as=found)

    def delete(self, top: str) -> None:
        """Delete what an earlier code opened."""
        for folder, files in self._listed(top).items():
            for name in files:
                self._connection.delete(f"{folder}/{name}")
            self._connection.remove_empty_folder(folder)
        self._connection.remove_empty_folder(top)
        self._connection.erase_history()
        self._connection.finish()

    def _listed(self, top: str) -> dict[str, dict[str, ServerFile]]:
        found = self._connection.listing(top)
        folders = (f"{top}/{name}" for name in found if name.isdigit() and found[name].is_folder)
        return {folder: self._connection.listing(folder) for folder in folders}

    def _folder_with_room(self) -> str:
        top, number = self._code.folder, 1
        while len(self._folders.get(f"{top}/{number}", ())) >= PARCELS_IN_A_FOLDER:
            number += 1
        if (folder := f"{top}/{number}") not in self._folders:
            if not self._folders:
                self._connection.make_folder(top)
            self._connection.make_folder(folder)
            self._folders[folder] = {}
        return folder


def packed(files: Iterable[tuple[str, bytes]], log: dict[str, bytes]) -> Iterator[Parcel]:
    """Pack files and log lines. The lines go last, so that no entry arrives before its files."""
    batch: dict[str, bytes] = {}
    size = 0
    for path, data in files:
        if size > PARCEL_BYTES:
            yield Parcel(FORMAT, batch)
            batch, size = {}, 0
        batch[path] = data
        size += len(data)
    if batch or log:
        yield Parcel(FORMAT, batch, log)


def _parcels(folders: Mapping[str, Mapping[str, ServerFile]]) -> dict[str, ServerFile]:
    return {
        f"{folder}/{name}": found
        for folder, files in folders.items()
        for name, found in files.items()
        if _PARCEL.fullmatch(name) and not found.is_folder
    }


def _packing_list(parcel: Parcel, found: ServerFile, size: int) -> PackingList:
    entries = (line_id(line) for lines in parcel.log.values() for line in lines.splitlines())
    files = {path: digest(data) for path, data in parcel.files.items()}
    return PackingList(found, size, files, tuple(entries))
