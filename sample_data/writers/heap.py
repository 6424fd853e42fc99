"""The blocks that a game file is made of: packed, little-endian, each led by its length."""

import datetime as dt
import struct
from decimal import ROUND_HALF_UP, Decimal


def hundredths(value: Decimal) -> int:
    return int((value * 100).to_integral_value(ROUND_HALF_UP))


class Block:
    """Offsets count from the start of the block, its length word included."""

    def __init__(self, address: int, size: int) -> None:
        self.address = address
        self.data = bytearray(size)
        self.put(0, "h", size - 2)

    def put(self, offset: int, layout: str, *values: int | bytes) -> None:
        """Store values in a `struct` layout."""
        struct.pack_into("<" + layout, self.data, offset, *values)

    def text(self, offset: int, width: int, text: str) -> None:
        """Store a Pascal string, cut to its width as ACBLscore would cut it."""
        self.put(offset, f"{width + 1}p", text.encode("cp1252", "replace"))

    def point(self, offset: int, target: "Block") -> None:
        self.put(offset, "I", target.address)

    def stamp(self, offset: int, moment: dt.datetime) -> None:
        """Store an MS-DOS time, which counts seconds in twos."""
        time = moment.hour << 11 | moment.minute << 5 | moment.second // 2
        date = (moment.year - 1980) << 9 | moment.month << 5 | moment.day
        self.put(offset, "HH", time, date)


class Heap:
    def __init__(self) -> None:
        self.size = 0
        self._blocks: list[Block] = []

    def allocate(self, size: int) -> Block:
        block = Block(self.size, size)
        self._blocks.append(block)
        self.size += size
        return block

    def to_bytes(self) -> bytes:
        return b"".join(block.data for block in self._blocks)
