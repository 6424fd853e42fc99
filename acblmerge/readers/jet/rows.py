"""The values in one row."""

import datetime as dt
import struct
from collections.abc import Sequence

from acblmerge.readers.jet.definitions import JetColumn
from acblmerge.readers.jet.pages import JetError, JetPages, unsigned
from acblmerge.readers.jet.versions import JET3

Value = bool | int | str | dt.datetime | None
Row = dict[str, Value]

_BOOL, _BYTE, _INT16, _INT32, _DATETIME, _TEXT = 1, 2, 3, 4, 8, 10
_WIDTHS = {_BYTE: 1, _INT16: 2, _INT32: 4, _DATETIME: 8}
_EPOCH = dt.datetime(1899, 12, 30)


def read_row(pages: JetPages, row: bytes, columns: Sequence[JetColumn]) -> Row:
    """Decode these columns. One of a type that a BWS does not use comes back as None."""
    width = pages.version.count_width
    # A row written before a column was added is shorter, so the row's own count is the one to go by.
    count = unsigned(row, 0, width)
    mask_at = len(row) - (count + 7) // 8
    if not count or mask_at < width:
        raise JetError("has a row with an impossible number of columns")
    present = int.from_bytes(row[mask_at:], "little") & ((1 << count) - 1)
    offsets: list[int] = []
    values: Row = {}
    for column in columns:
        is_present = bool(present >> column.number & 1)
        if column.type == _BOOL:
            values[column.name] = is_present
        elif not is_present:
            values[column.name] = None
        else:
            if column.fixed:
                start = width + column.fixed_offset
                end = start + column.length
            else:
                offsets = offsets or (_offsets3 if pages.version is JET3 else _offsets4)(row, mask_at)
                if column.variable_slot + 1 >= len(offsets):
                    raise JetError("has a row that lacks one of its values")
                start, end = offsets[column.variable_slot : column.variable_slot + 2]
            if not start <= end <= mask_at:
                raise JetError("has a value that lies outside its row")
            values[column.name] = _value(pages, column.type, row[start:end])
    return values


def _offsets4(row: bytes, mask_at: int) -> list[int]:
    """Where each variable-length value starts, and then where the last one ends. Stored backwards."""
    count = unsigned(row, mask_at - 2, 2)
    start = mask_at - 2 - 2 * (count + 1)
    if start < 0 or count > 255:
        raise JetError("has a row with an impossible number of values")
    return list(struct.unpack_from(f"<{count + 1}H", row, start))[::-1]


def _offsets3(row: bytes, mask_at: int) -> list[int]:
    """As in Jet 4, but of one byte each. A jump byte names the first offset that is past each 256 bytes."""
    count = row[mask_at - 1]
    jumps_at = mask_at - 1 - (len(row) - 1) // 256
    start = jumps_at - (count + 1)
    if start < 0:
        raise JetError("has a row with an impossible number of values")
    offsets = list(row[start:jumps_at][::-1])
    # The values end where the offsets start. A jump into a block that they do not reach is a dummy.
    for jump in row[jumps_at : mask_at - 1][::-1][: start // 256]:
        offsets[jump:] = [offset + 256 for offset in offsets[jump:]]
    return offsets


def _value(pages: JetPages, kind: int, raw: bytes) -> Value:
    if kind == _TEXT:
        return pages.text(raw)
    if len(raw) != _WIDTHS.get(kind):
        return None
    if kind != _DATETIME:
        return int.from_bytes(raw, "little", signed=kind != _BYTE)
    (days,) = struct.unpack("<d", raw)
    try:
        return _EPOCH + dt.timedelta(seconds=round(days * 86400))
    except (OverflowError, ValueError):
        return None
