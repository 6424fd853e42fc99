"""A game file is a heap of blocks that point to one another. Nothing here reads outside a block."""

import datetime as dt
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from struct import Struct
from typing import Any

from acblmerge.support import limits

_I16, _U16, _U32 = Struct("<h"), Struct("<H"), Struct("<I")
_STAMP = Struct("<HH")
_CONTROLS = dict.fromkeys([*range(32), 127], " ")


class DamageError(Exception):
    """The bytes cannot be what ACBLscore wrote. The text completes "it is damaged: ..."."""


class TooLargeError(Exception):
    """A count is past our limits. The text completes "it has ..."."""


@dataclass(frozen=True, slots=True)
class Findings:
    """What was odd in an event, but did not stop its reading."""

    discrepancies: list[str] = field(default_factory=list)  # each completes "its figures do not agree: ..."
    unknown: list[str] = field(default_factory=list)  # each completes "we do not understand ..."
    unscored_matches: set[str] = field(default_factory=set)  # the sections that have some


@lru_cache(maxsize=65536)
def hundredths(stored: int) -> Decimal:
    """Cached, so that a season's million matchpoint awards share a few thousand objects."""
    return Decimal(stored).scaleb(-2)


class Block:
    """Offsets count from the block's start, its length word included."""

    __slots__ = ("_bytes", "_what")

    def __init__(self, data: bytes, what: str) -> None:
        self._bytes = data
        self._what = what

    def __len__(self) -> int:
        return len(self._bytes)

    def raw(self, offset: int, size: int) -> bytes:
        if offset + size > len(self._bytes):
            raise DamageError(f"{self._what} is cut short")
        return self._bytes[offset : offset + size]

    def unpack(self, layout: Struct, offset: int) -> tuple[Any, ...]:
        return layout.unpack(self.raw(offset, layout.size))

    def rows(self, layout: Struct, offset: int, count: int) -> list[tuple[Any, ...]]:
        return list(layout.iter_unpack(self.raw(offset, layout.size * count)))

    def u8(self, offset: int) -> int:
        return self.raw(offset, 1)[0]

    def i16(self, offset: int) -> int:
        return int(self.unpack(_I16, offset)[0])

    def u16(self, offset: int) -> int:
        return int(self.unpack(_U16, offset)[0])

    def u32(self, offset: int) -> int:
        return int(self.unpack(_U32, offset)[0])

    def text(self, offset: int, width: int) -> str:
        """A Pascal string: a length byte, then `width` bytes of which the rest may hold old text."""
        stored = self.raw(offset, width + 1)
        if stored[0] > width:
            raise DamageError(f"{self._what} holds unreadable text")
        text = stored[1 : stored[0] + 1].decode("cp1252", errors="replace")
        return (text if text.isprintable() else text.translate(_CONTROLS)).strip()

    def stamp(self, offset: int) -> dt.datetime | None:
        """An MS-DOS time and date, or None if it was never set."""
        time, day = self.unpack(_STAMP, offset)
        try:
            return dt.datetime(
                1980 + (day >> 9), day >> 5 & 15, day & 31, time >> 11, time >> 5 & 63, 2 * (time & 31)
            )
        except ValueError:
            return None


class Heap:
    """Follows each pointer at most once and counts the results, so that no file can take long to read."""

    def __init__(self, data: bytes, header_size: int) -> None:
        self._data = data
        self._header_size = header_size
        self._followed: set[int] = set()
        self._results = 0

    def block(self, pointer: int, what: str) -> Block:
        if pointer in self._followed:
            raise DamageError(f"{what} is mixed up with another part of the file")
        block = self.peek(pointer, what)
        self._followed.add(pointer)
        return block

    def peek(self, pointer: int, what: str) -> Block:
        """Look at a block that is still to be read."""
        if not self._header_size <= pointer <= len(self._data) - 2:
            raise DamageError(f"{what} cannot be found")
        (length,) = _I16.unpack_from(self._data, pointer)
        # A negative length marks a block that was freed.
        if length <= 0 or pointer + length + 2 > len(self._data):
            raise DamageError(f"{what} cannot be found")
        return Block(self._data[pointer : pointer + length + 2], what)

    def count_results(self, count: int) -> None:
        self._results += count
        if self._results > limits.RESULTS:
            raise TooLargeError(f"more than {limits.RESULTS:,} results")
