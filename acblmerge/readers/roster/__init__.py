"""Masterpoint holdings from a club's roster (CSV or xlsx) or from the ACBL's D00MP file."""

from collections.abc import Iterator
from itertools import chain, islice

from acblmerge.readers.roster.columns import (
    AmbiguousColumnsError,
    Columns,
    columns_by_content,
    columns_by_title,
)
from acblmerge.readers.roster.d00mp import is_d00mp, read_d00mp
from acblmerge.readers.roster.holdings import Roster, with_holdings
from acblmerge.readers.roster.members import read_members
from acblmerge.readers.roster.tables import Row, read_tables
from acblmerge.support import limits
from acblmerge.support.problems import InputError, Problems

__all__ = ["Roster", "read_roster", "with_holdings"]

_HEADING_WITHIN, _SAMPLE = 30, 60  # rows
_TITLES = 'Give it a row of titles with "ACBL number", "Name" and "Masterpoints".'


def read_roster(data: bytes, name: str, problems: Problems) -> Roster:
    if len(data) > limits.FILE_BYTES:
        raise InputError(
            "roster-too-large", f"{name} is far too large for a roster. Check that it is the right file."
        )
    if not data.strip():
        raise InputError("roster-empty", f"{name} is empty. Save it again from the program that made it.")
    if is_d00mp(data):
        return read_d00mp(data, name, problems)
    for table in read_tables(data, name):
        if (roster := _read_table(table, name, problems)) is not None:
            return roster
    raise InputError(
        "roster-columns",
        f"{name} has no columns of players and their masterpoints that can be made out. {_TITLES}",
    )


def _read_table(table: Iterator[Row], name: str, problems: Problems) -> Roster | None:
    head = list(islice(table, _SAMPLE))
    found = _find_columns(head, name)
    if found is None:
        return None
    heading_rows, columns = found
    rows = list(enumerate(chain(head, table), 1))[heading_rows:]
    roster = read_members(rows, head[heading_rows - 1] if heading_rows else [], columns, name, problems)
    if not roster.by_number and all(member.masterpoints is None for member in roster.by_name.values()):
        raise InputError(
            "roster-empty", f"{name} gives no player's masterpoints. Check that it is the right file."
        )
    if not roster.by_number:
        problems.warn(
            "roster-without-numbers",
            f"{name} has no ACBL numbers, so it helps only players who have none in the results, and not "
            'the field\'s strength. Add a column titled "ACBL number".',
        )
    return roster


def _find_columns(head: list[Row], name: str) -> tuple[int, Columns] | None:
    """Return how many rows there are down to the heading, and its columns."""
    for count, row in enumerate(head[:_HEADING_WITHIN], 1):
        try:
            columns = columns_by_title(row, head[count:])
        except AmbiguousColumnsError as titles:
            raise InputError(
                "roster-ambiguous",
                f"{name} has more than one column of masterpoints: {titles}. "
                'Title the one to use "Total masterpoints", and give the others other titles.',
            ) from None
        if columns:
            return count, columns
    columns = columns_by_content(head)
    return (0, columns) if columns else None
