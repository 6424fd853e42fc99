"""The rows of a roster, turned into holdings by number and by name."""

import re
from collections.abc import Sequence
from decimal import Decimal

from acblmerge.model.people import name_key
from acblmerge.readers.roster.cells import decimal_mark, is_blank, masterpoints, player_number
from acblmerge.readers.roster.columns import Columns
from acblmerge.readers.roster.holdings import Member, Roster
from acblmerge.readers.roster.tables import Cell, Row
from acblmerge.support.problems import InputError, Problems

_ROWS_NAMED = 5


def read_members(
    rows: Sequence[tuple[int, Row]], heading: Row, columns: Columns, name: str, problems: Problems
) -> Roster:
    """Read a roster's rows, which come with their line numbers. `heading` is empty if there is none."""
    mark = decimal_mark(_cell(row, columns.points) for _, row in rows)
    if mark is None:
        raise InputError(
            "roster-ambiguous",
            f"{name} writes masterpoints like 1.234, which may be just over one or over a thousand. "
            "Show them with two decimals, or without a thousands separator, and save it again.",
        )
    skipped: dict[str, list[int]] = {}
    holdings: dict[str, set[Decimal]] = {}
    named: dict[str, set[Member]] = {}
    for row_number, row in rows:
        if row == heading:
            continue  # repeated on each page
        number, amount = player_number(_cell(row, columns.number)), _cell(row, columns.points)
        key = name_key(_name(row, columns))
        points = masterpoints(amount, mark)
        if fault := _fault(row, heading, columns, identified=bool(number or key), points=points):
            skipped.setdefault(fault, []).append(row_number)
            points = None
        if number and points is not None:
            holdings.setdefault(number, set()).add(points)
            if len(holdings[number]) > 1:
                skipped.setdefault("the player is listed earlier with other masterpoints", []).append(
                    row_number
                )
        if key:
            named.setdefault(key, set()).add(Member(number, points))
    for fault, numbers in skipped.items():
        problems.warn(
            "roster-rows-skipped",
            f"{name}, {_listed(numbers)}: {fault}, so the roster is not used for that player. "
            "Correct it and save it again.",
        )
    by_number = {number: min(found) for number, found in holdings.items() if len(found) == 1}
    by_name = {}
    for key, (member, *namesakes) in named.items():
        if not namesakes:
            by_name[key] = Member(member.number, by_number.get(member.number)) if member.number else member
    return Roster(by_number, by_name)


def _fault(row: Row, heading: Row, columns: Columns, *, identified: bool, points: Decimal | None) -> str:
    written_number, amount = _cell(row, columns.number), _cell(row, columns.points)
    # Anything without six digits is a way of saying that there is no ACBL number, such as NM or a club's #12.
    if not player_number(written_number) and re.match(r"[^#]?(?:[0-9][.,]?){6}", str(written_number)):
        return "the player number is not an ACBL number"
    if not identified:
        return ""  # a blank row or a total
    if heading and any(
        cell != "" and not isinstance(cell, Decimal) and cell[0].isdigit() for cell in row[len(heading) :]
    ):
        return "the row has more figures than the heading has titles, perhaps from a comma in a number"
    return "the masterpoints are not a number" if points is None and not is_blank(amount) else ""


def _cell(row: Row, column: int | None) -> Cell:
    return row[column] if column is not None and column < len(row) else ""


def _name(row: Row, columns: Columns) -> str:
    if columns.first is not None and columns.last is not None:
        return f"{_cell(row, columns.first)} {_cell(row, columns.last)}"
    last, comma, first = str(_cell(row, columns.name)).partition(",")
    return (
        f"{first} {last}" if comma and name_key(first) not in ("jr", "sr", "ii", "iii") else f"{last} {first}"
    )


def _listed(numbers: Sequence[int]) -> str:
    shown = ", ".join(map(str, numbers[:_ROWS_NAMED]))
    more = f" and {len(numbers) - _ROWS_NAMED:,} more" if len(numbers) > _ROWS_NAMED else ""
    return f"row {shown}" if len(numbers) == 1 else f"rows {shown}{more}"
