"""A Jet file as numbered pages, the row slots on them, and the maps that say which pages a table owns."""

import codecs
from collections.abc import Iterator

from acblmerge.readers.jet.versions import JET3, JET4

DATA_PAGE = 1
DEFINITION_PAGE = 2

_SIGNATURE = b"Standard Jet DB"
_VERSION_AT = 0x14
_MASKED_FROM = 0x18
_CODE_PAGE_AT = 0x3C
_ENCRYPTION_KEY_AT = 0x3E
_HEADER_KEY = bytes.fromhex("c7da396b")

_OFFSET_BITS = 0x1FFF
_SKIP = 0x8000  # a deleted row, or one that is reached through a pointer
_MOVED = 0x4000  # the slot holds a pointer to the row


class JetError(Exception):
    """The file is not as the format requires. The text completes "The file ..."."""


class EncryptedError(JetError):
    pass


class TooManyRowsError(JetError):
    pass


def is_jet(data: bytes) -> bool:
    return data.startswith(_SIGNATURE, 4)


def unsigned(data: bytes, offset: int, width: int) -> int:
    if offset < 0 or offset + width > len(data):
        raise JetError("has a record that ends too soon")
    return int.from_bytes(data[offset : offset + width], "little")


class JetPages:
    def __init__(self, data: bytes) -> None:
        if not is_jet(data):
            raise JetError("is not an Access database")
        if len(data) < JET3.page_size:
            raise JetError("is cut short")
        if data[_VERSION_AT] > 1:
            raise JetError("is in a version of the Access format that scoring devices do not use")
        self._data = data
        self.version = JET4 if data[_VERSION_AT] else JET3
        header = data[:_MASKED_FROM] + _rc4(_HEADER_KEY, data[_MASKED_FROM : _ENCRYPTION_KEY_AT + 4])
        if unsigned(header, _ENCRYPTION_KEY_AT, 4):
            raise EncryptedError("is encrypted")
        self._code_page = _encoding(unsigned(header, _CODE_PAGE_AT, 2))

    def page(self, number: int) -> bytes:
        size = self.version.page_size
        if (number + 1) * size > len(self._data):
            raise JetError("is cut short")
        return self._data[number * size : (number + 1) * size]

    def slot_count(self, page: bytes) -> int:
        count = unsigned(page, self.version.slot_count_at, 2)
        if self.version.slot_count_at + 2 + 2 * count > len(page):
            raise JetError("has a page with an impossible number of rows")
        return count

    def live_row(self, page: bytes, slot: int) -> bytes | None:
        """The row in this slot, wherever it has moved to; None if it is deleted or belongs to another."""
        flags, row = self._slot(page, slot)
        if flags & _SKIP:
            return None
        return self.row_at(unsigned(row, 0, 4)) if flags & _MOVED else row

    def row_at(self, pointer: int) -> bytes:
        seen: set[int] = set()
        while pointer not in seen and len(seen) < 8:
            seen.add(pointer)
            page = self.page(pointer >> 8)
            if page[0] != DATA_PAGE or pointer & 0xFF >= self.slot_count(page):
                raise JetError("points to a row that is not there")
            flags, row = self._slot(page, pointer & 0xFF)
            if not flags & _MOVED:
                return row
            pointer = unsigned(row, 0, 4)
        raise JetError("has pointers that go round in a loop")

    def _slot(self, page: bytes, slot: int) -> tuple[int, bytes]:
        """Return a slot's flags and row.

        Rows fill a page from its end, so each stops where the last starts.
        """
        at = self.version.slot_count_at + 2 + 2 * slot
        entry = unsigned(page, at, 2)
        end = unsigned(page, at - 2, 2) & _OFFSET_BITS if slot else len(page)
        return entry & ~_OFFSET_BITS, page[entry & _OFFSET_BITS : end]

    def mapped(self, pointer: int) -> Iterator[int]:
        """The numbers of the pages in a page map, rising.

        Only the map tells which pages a table has: a freed page keeps its owner's mark and its old rows.
        """
        page_map = self.row_at(pointer)
        kind = unsigned(page_map, 0, 1)
        if kind == 0:
            yield from _set_bits(page_map[5:], first=unsigned(page_map, 1, 4))
        elif kind == 1:
            pages_per_bitmap = (self.version.page_size - 4) * 8
            for index in range((len(page_map) - 1) // 4):
                if number := unsigned(page_map, 1 + 4 * index, 4):
                    yield from _set_bits(self.page(number)[4:], first=index * pages_per_bitmap)
        else:
            raise JetError("has an unreadable list of pages")

    def text(self, raw: bytes) -> str:
        if self.version is JET3:
            return raw.decode(self._code_page, errors="replace")
        if not raw.startswith(b"\xff\xfe"):
            return raw.decode("utf-16-le", errors="replace")
        return _expand(raw[2:])


def _expand(raw: bytes) -> str:
    """Jet 4's compressed text has one byte a character at first; a NUL switches between one and two."""
    wide = bytearray()
    at, width = 0, 1
    while at < len(raw):
        if raw[at] == 0:
            at, width = at + 1, 3 - width
        else:
            wide += raw[at : at + width].ljust(2, b"\0")
            at += width
    return wide.decode("utf-16-le", errors="replace")


def _set_bits(bitmap: bytes, first: int) -> Iterator[int]:
    for index, byte in enumerate(bitmap.rstrip(b"\0")):
        if byte:
            yield from (first + 8 * index + bit for bit in range(8) if byte >> bit & 1)


def _encoding(code_page: int) -> str:
    try:
        return codecs.lookup(f"cp{code_page}").name
    except LookupError:
        return "cp1252"


def _rc4(key: bytes, data: bytes) -> bytes:
    """Undo RC4, with which every Jet header is masked under the same key."""
    state = list(range(256))
    j = 0
    for i in range(256):
        j = (j + state[i] + key[i % len(key)]) % 256
        state[i], state[j] = state[j], state[i]
    plain = bytearray()
    j = 0
    for i, byte in enumerate(data, 1):
        j = (j + state[i]) % 256
        state[i], state[j] = state[j], state[i]
        plain.append(byte ^ state[(state[i] + state[j]) % 256])
    return bytes(plain)
