"""Tables by name."""

from collections.abc import Collection
from dataclasses import dataclass

from acblmerge.readers.jet.definitions import read_definition
from acblmerge.readers.jet.pages import DATA_PAGE, JetError, JetPages, TooManyRowsError, unsigned
from acblmerge.readers.jet.rows import Row, read_row

_CATALOGUE_PAGE = 2
_MOST_OBJECTS = 32_768  # Access's own limit
_TABLE = 1  # the catalogue's type for one


@dataclass(frozen=True, slots=True)
class Table:
    columns: frozenset[str]  # of those asked for, the ones that it has
    rows: tuple[Row, ...]  # in the order stored, which means nothing
    damaged: bool  # some rows could not be read


class Database:
    """Names of tables and columns are given, and come back, in lower case."""

    def __init__(self, data: bytes) -> None:
        self._pages = JetPages(data)
        catalogue = self._read(_CATALOGUE_PAGE, ("id", "name", "type"), _MOST_OBJECTS)
        self._definition_pages: dict[str, int] = {}
        for row in catalogue.rows:
            name, identifier = row.get("name"), row.get("id")
            if row.get("type") == _TABLE and isinstance(name, str) and isinstance(identifier, int):
                self._definition_pages[name.lower()] = identifier & 0xFFFFFF

    def __contains__(self, table: str) -> bool:
        return table in self._definition_pages

    def read(self, table: str, columns: Collection[str], most_rows: int) -> Table:
        return self._read(self._definition_pages[table], columns, most_rows)

    def _read(self, definition_page: int, names: Collection[str], most_rows: int) -> Table:
        pages = self._pages
        definition = read_definition(pages, definition_page)
        columns = tuple({c.name: c for c in definition.columns if c.name in names}.values())
        rows = []
        slots = 0
        damaged = False
        # The definition's own count of rows is often stale, so every slot is visited.
        for number in pages.mapped(definition.page_map):
            page = pages.page(number)
            if page[0] != DATA_PAGE or unsigned(page, 4, 4) != definition_page:
                damaged = True
                continue
            slot_count = pages.slot_count(page)
            slots += slot_count
            if slots > most_rows:
                raise TooManyRowsError(f"has a table of more than {most_rows:,} rows")
            for slot in range(slot_count):
                try:
                    if (row := pages.live_row(page, slot)) is not None:
                        rows.append(read_row(pages, row, columns))
                except JetError:
                    damaged = True
        return Table(frozenset(column.name for column in columns), tuple(rows), damaged)
