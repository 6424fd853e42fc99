"""Which columns of a table hold the player number, the name and the masterpoints."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from acblmerge.model.people import name_key
from acblmerge.readers.roster.cells import masterpoints, player_number
from acblmerge.readers.roster.tables import Row

# Each is matched against a title reduced to its letters, with `#` as "no". The surest comes first.
_NO = r"(?:no|nos|num|nbr|nr|number|id)"
_MP = r"(?:masterpoints?|mps?|mpts|points|pts|holdings?)"
_NUMBER = (rf"acbl(?:player|member|membership)?{_NO}*", rf"(?:player|member|membership){_NO}", _NO)
_POINTS = (
    rf"(?:acbl)?(?:(?:total|tot|lifetime)+(?:acbl)?{_MP}|{_MP}(?:total|tot|lifetime|todate))",
    rf"(?:acbl|current)*{_MP}{{1,2}}(?:held|asof.*)?",
    r"total",
)
_PHONE = r"phone|tel|cell|mobile|home|work|fax"
_FIRST = (r"first(?:name)?|given(?:name)?|forename|fname",)
_LAST = (r"last(?:name)?|surname|family(?:name)?|lname",)
_NAME = (r"(?:full|player|member)?s?name", r"player|member")


class AmbiguousColumnsError(Exception):
    """The text lists the titles of the columns that might each hold the masterpoints."""


@dataclass(frozen=True, slots=True)
class Columns:
    points: int
    number: int | None
    first: int | None = None
    last: int | None = None
    name: int | None = None


def columns_by_title(row: Row, below: Sequence[Row]) -> Columns | None:
    """Return None unless `row` is a heading. The rows below tell player numbers from a club's own."""
    titles = [_title(str(cell)) for cell in row]
    points = _titled(titles, _POINTS)
    if not points:
        return None
    if len(points) > 1:
        raise AmbiguousColumnsError(" and ".join(f'"{row[index]}"' for index in points))
    number = _number_column(titles, _numbered(below))
    first, last, name = (
        next((index for index in _titled(titles, patterns) if index != number), None)
        for patterns in (_FIRST, _LAST, _NAME)
    )
    if number is None and name is None and None in (first, last):
        return None
    return Columns(points[0], number, first, last, name)


def _number_column(titles: Sequence[str], numbered: Sequence[int]) -> int | None:
    """Find the ACBL numbers. `numbered` columns look right, as local phone numbers also do."""
    titled = [index for pattern in _NUMBER for index in _titled(titles, (pattern,))]
    by_acbl = _titled(titles, _NUMBER[:1])
    by_content = [i for i in numbered if i >= len(titles) or not re.search(_PHONE, titles[i])]
    best_first = (
        *(i for i in by_acbl if i in numbered),
        *by_acbl,
        *(i for i in titled if i in numbered),
        *by_content,
    )
    return next(iter(best_first), None)


def columns_by_content(rows: Sequence[Row]) -> Columns | None:
    """Read a table that has no heading, if it has just one column of player numbers and one of amounts."""
    filled = [row for row in rows if any(cell != "" for cell in row)]
    numbered = _numbered(filled)
    if len(numbered) != 1 or not any(map(player_number, filled[0])):
        return None
    amounts = [
        index
        for index in range(max(map(len, filled)))
        if 2 * sum(index < len(row) and masterpoints(row[index], ".") is not None for row in filled)
        > len(filled)
    ]
    return Columns(amounts[0], numbered[0]) if len(amounts) == 1 else None


def _title(text: str) -> str:
    words = name_key(re.sub(r"\((?!ytd|year)[^()]*\)|[*_]", " ", text[:80].lower()).replace("#", " no "))
    return "".join(filter(str.isalpha, words))


def _titled(titles: Sequence[str], patterns: Sequence[str]) -> list[int]:
    """Return the columns that match the surest pattern that any column matches."""
    for pattern in patterns:
        if found := [index for index, title in enumerate(titles) if re.fullmatch(pattern, title)]:
            return found
    return []


def _numbered(rows: Sequence[Row]) -> list[int]:
    """Return the columns in which most of what is written are player numbers."""
    found = []
    for index in range(max(map(len, rows), default=0)):
        cells = [row[index] for row in rows if index < len(row) and row[index] != ""]
        if 2 * sum(bool(player_number(cell)) for cell in cells) > len(cells):
            found.append(index)
    return found
