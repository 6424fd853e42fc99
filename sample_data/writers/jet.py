"""A small Jet 3 or Jet 4 database: a catalogue, tables and rows, without indexes.

That is all a reader needs. Access itself would also want its indexes and system tables.
"""

import datetime as dt
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import accumulate

Value = bool | int | str | dt.datetime | None


class Type(IntEnum):
    BOOL = 1
    INT16 = 3
    INT32 = 4
    DATETIME = 8
    TEXT = 10
    OLE = 11  # only ever null here


@dataclass(frozen=True, slots=True)
class Column:
    name: str
    type: Type
    length: int = 0  # of text, in characters


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Value]]


@dataclass(frozen=True, slots=True)
class _Version:
    page_size: int
    count: str  # the struct code of a row's counts and offsets, and of a name's length
    encoding: str
    data_header: str  # page type, 1, free bytes, owner, rows
    definition: str  # length, rows, kind, columns, variable columns, columns, page map, free-page map
    column: str  # type, number, variable slot, number, flags, fixed offset, length


_VERSIONS = {
    3: _Version(2048, "B", "cp1252", "<BBHIH", "<II4xcHHH8xII", "<BHHH6xBHH"),
    4: _Version(4096, "H", "utf-16-le", "<BBHI4xH", "<I4xI20xcHHH8xII", "<B4xHHH4xB5xHH"),
}
_FIXED = {Type.BOOL: "", Type.INT16: "h", Type.INT32: "i", Type.DATETIME: "d"}
_CATALOGUE = (
    Column("Id", Type.INT32),
    Column("Name", Type.TEXT, 64),
    Column("Type", Type.INT16),
    Column("Flags", Type.INT32),
    Column("LvProp", Type.OLE),
)
_MAP_PAGE, _CATALOGUE_PAGE = 1, 2
_SYSTEM_TABLE = -(2**31)
DAY_ZERO = dt.datetime(1899, 12, 30)


def write_database(tables: Sequence[Table], jet: int) -> bytes:
    """The pages are the header, the page maps, each table's definition, and then the data."""
    version = _VERSIONS[jet]
    listed: list[Sequence[Value]] = [(_CATALOGUE_PAGE, "MSysObjects", 1, _SYSTEM_TABLE, None)]
    listed += [(page, table.name, 1, 0, None) for page, table in enumerate(tables, _CATALOGUE_PAGE + 1)]
    everything = [Table("MSysObjects", _CATALOGUE, listed), *tables]
    maps, definitions = [], []
    data: list[bytes] = []
    for position, table in enumerate(everything):
        pages = _data_pages(version, table, _CATALOGUE_PAGE + position)
        bitmap = (2 ** len(pages) - 1).to_bytes(len(pages) // 8 + 1, "little")
        maps.append(struct.pack("<BI", 0, _CATALOGUE_PAGE + len(everything) + len(data)) + bitmap)
        definitions.append(_definition(version, table, _MAP_PAGE << 8 | position, system=position == 0))
        data += pages
    return b"".join((_header(version, jet), _data_page(version, maps, 0), *definitions, *data))


def _header(version: _Version, jet: int) -> bytes:
    page = bytearray(version.page_size)
    struct.pack_into("<I16sB", page, 0, 0x100, b"Standard Jet DB", jet - 3)
    struct.pack_into("<H", page, 0x3C, 1252)
    for offset, mask in enumerate(_rc4(bytes.fromhex("C7DA396B"), 126 if jet == 3 else 128), 0x18):
        page[offset] ^= mask
    return bytes(page)


def _rc4(key: bytes, length: int) -> list[int]:
    state, j = list(range(256)), 0
    for i in range(256):
        j = (j + state[i] + key[i % len(key)]) % 256
        state[i], state[j] = state[j], state[i]
    stream, j = [], 0
    for i in range(1, length + 1):
        j = (j + state[i]) % 256
        state[i], state[j] = state[j], state[i]
        stream.append(state[(state[i] + state[j]) % 256])
    return stream


def _definition(version: _Version, table: Table, page_map: int, *, system: bool) -> bytes:
    records, names = b"", b""
    fixed_offset = variable = 0
    for number, column in enumerate(table.columns):
        is_fixed = column.type in _FIXED
        size = struct.calcsize("<" + _FIXED[column.type] if is_fixed else version.count * column.length)
        flags = 2 | is_fixed  # 2 allows nulls
        records += struct.pack(
            version.column, column.type, number, variable, number, flags, fixed_offset, size
        )
        fixed_offset += size if is_fixed else 0
        variable += not is_fixed
        name = column.name.encode(version.encoding)
        names += struct.pack("<" + version.count, len(name)) + name
    body = records + names + b"\xff\xff"
    length = 8 + struct.calcsize(version.definition) + len(body)
    if length > version.page_size:
        raise ValueError(f"the definition of {table.name} does not fit on a page")
    counts = (len(table.columns), variable, len(table.columns))
    kind = b"S" if system else b"N"
    head = struct.pack(version.definition, length, len(table.rows), kind, *counts, page_map, page_map)
    return (b"\x02\x01VC\0\0\0\0" + head + body).ljust(version.page_size, b"\0")


def _data_pages(version: _Version, table: Table, owner: int) -> list[bytes]:
    pages: list[list[bytes]] = []
    room = 0
    for values in table.rows:
        row = _row(version, table.columns, values)
        if len(row) + 2 > room or len(pages[-1]) == 255:
            pages.append([])
            room = version.page_size - struct.calcsize(version.data_header)
        pages[-1].append(row)
        room -= len(row) + 2
    return [_data_page(version, rows, owner) for rows in pages]


def _data_page(version: _Version, rows: Sequence[bytes], owner: int) -> bytes:
    """Rows fill the page from its end."""
    slots = b"".join(struct.pack("<H", version.page_size - used) for used in accumulate(map(len, rows)))
    body = b"".join(reversed(rows))
    free = version.page_size - struct.calcsize(version.data_header) - len(slots) - len(body)
    return struct.pack(version.data_header, 1, 1, free, owner, len(rows)) + slots + bytes(free) + body


def _row(version: _Version, columns: Sequence[Column], values: Sequence[Value]) -> bytes:
    row = struct.pack("<" + version.count, len(columns))
    texts, present = [], 0
    for number, (column, value) in enumerate(zip(columns, values, strict=True)):
        present |= (value is not None and value is not False) << number
        if column.type not in _FIXED:
            texts.append(str(value or "").encode(version.encoding))
        elif column.type is not Type.BOOL:
            figure = (value - DAY_ZERO) / dt.timedelta(days=1) if isinstance(value, dt.datetime) else value
            row += struct.pack("<" + _FIXED[column.type], figure or 0)
    if texts:
        offsets = list(accumulate(map(len, texts), initial=len(row)))
        trailer = (*reversed(offsets), len(texts))
        if version.count == "B" and offsets[-1] + len(trailer) + (len(columns) + 7) // 8 > 256:
            raise ValueError("a Jet 3 row over 256 bytes needs a jump table, which is not written")
        row += b"".join(texts) + struct.pack(f"<{len(trailer)}{version.count}", *trailer)
    return row + present.to_bytes((len(columns) + 7) // 8, "little")
