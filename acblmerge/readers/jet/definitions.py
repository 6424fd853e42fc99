"""A table's definition: its columns, and where its page map is."""

from dataclasses import dataclass

from acblmerge.readers.jet.pages import DEFINITION_PAGE, JetError, JetPages, unsigned

_MOST_COLUMNS = 255  # Access's own limit
_MOST_PAGES = 64  # 255 columns with the longest names fill 10


@dataclass(frozen=True, slots=True)
class JetColumn:
    name: str  # in lower case, since Access ignores case
    type: int
    number: int  # its bit in a row's mask
    fixed: bool
    fixed_offset: int
    length: int
    variable_slot: int


@dataclass(frozen=True, slots=True)
class Definition:
    columns: tuple[JetColumn, ...]
    page_map: int  # a pointer


def read_definition(pages: JetPages, first_page: int) -> Definition:
    version = pages.version
    data = _chained(pages, first_page)
    count = unsigned(data, version.column_count_at, 2)
    if not 1 <= count <= _MOST_COLUMNS:
        raise JetError("has a table with an impossible number of columns")
    records_at = version.indexes_at + unsigned(data, version.index_count_at, 4) * version.index_width
    name_at = records_at + count * version.column_width
    columns = []
    for index in range(count):
        at = records_at + index * version.column_width
        name_length = unsigned(data, name_at, version.count_width)
        name_at += version.count_width
        columns.append(
            JetColumn(
                name=pages.text(data[name_at : name_at + name_length]).lower(),
                type=unsigned(data, at, 1),
                number=unsigned(data, at + version.number_at, 2),
                fixed=bool(unsigned(data, at + version.flags_at, 1) & 1),
                fixed_offset=unsigned(data, at + version.fixed_offset_at, 2),
                length=unsigned(data, at + version.length_at, 2),
                variable_slot=unsigned(data, at + version.variable_slot_at, 2),
            )
        )
        name_at += name_length
    return Definition(tuple(columns), unsigned(data, version.page_map_at, 4))


def _chained(pages: JetPages, number: int) -> bytes:
    """A long definition goes on in further pages, after their eight bytes of heading."""
    parts: list[bytes] = []
    while len(parts) < _MOST_PAGES:
        page = pages.page(number)
        if page[0] != DEFINITION_PAGE:
            raise JetError("has lost the description of a table")
        parts.append(page[8:] if parts else page)
        number = unsigned(page, 4, 4)
        if not number:
            return b"".join(parts)
    raise JetError("has pointers that go round in a loop")
