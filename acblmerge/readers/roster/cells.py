"""Player numbers and masterpoints, as people type them and spreadsheets show them."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from acblmerge.model.people import acbl_number
from acblmerge.readers.roster.tables import Cell

_MOST_MASTERPOINTS = 500_000  # several times the record, and below any player number
_UNKNOWN = frozenset(
    ("", "-", "--", "–", "—", "?", "n/a", "#n/a", "na", "nan", "none", "null", "unknown", "nm")
)
_GROUPING = re.compile(r"(?<=[0-9])[ '’](?=[0-9]{3}(?![0-9]))")
_NOT_OF_THE_NUMBER = re.compile(r"[- ]|[,.'’](?=[0-9]{3})|[.,]00?$")
_UNIT = re.compile(r" ?(?:mps?|pts|points|masterpoints)\.?$")
_BY_DECIMAL_MARK = {
    ".": re.compile(
        r"(?:[0-9]{1,9}|[1-9][0-9]{0,2}(?:,[0-9]{3})+|(?=\.[0-9]))(?:\.[0-9]{0,20})?(?:e[-+]?[0-9]{1,2})?"
    ),
    ",": re.compile(
        r"(?:[0-9]{1,9}|[1-9][0-9]{0,2}(?:\.[0-9]{3})+|(?=,[0-9]))(?:,[0-9]{0,20})?(?:e[-+]?[0-9]{1,2})?"
    ),
}


def is_blank(cell: Cell) -> bool:
    return isinstance(cell, str) and _bare(cell) in _UNKNOWN


def player_number(cell: Cell) -> str:
    """Return the all-digit ACBL number, also from `1,234,567`, `1234567.0` or `="J234567"`; else ""."""
    return acbl_number(_NOT_OF_THE_NUMBER.sub("", _bare(str(cell))))


def decimal_mark(cells: Iterable[Cell]) -> str | None:
    """Tell from a whole column whether `1,234` is about one or over a thousand. None if nothing tells."""
    texts = [_digits(cell) for cell in cells if isinstance(cell, str)]
    points = commas = 0
    for text in texts:
        by_point, by_comma = (bool(_BY_DECIMAL_MARK[mark].fullmatch(text)) for mark in ".,")
        points += by_point and not by_comma
        commas += by_comma and not by_point
    if points or commas:
        return "." if points >= commas else ","
    # Masterpoints have two decimals, so `1,234` is the usual thousand. `1.234` may be anything.
    return None if any(re.fullmatch(r"[0-9]+\.[0-9]{3}", text) for text in texts) else "."


def masterpoints(cell: Cell, mark: str) -> Decimal | None:
    """Return None for anything that cannot be a holding."""
    if isinstance(cell, str):
        text = _digits(cell)
        other = "," if mark == "." else "."
        # One cell typed the other way, such as `12,5` among points, can still mean only one thing.
        fitting = next((m for m in (mark, other) if _BY_DECIMAL_MARK[m].fullmatch(text)), None)
        if fitting is None:
            return None
        cell = Decimal(text.replace("," if fitting == "." else ".", "").replace(",", "."))
    return round(cell, 2) if cell.is_finite() and 0 <= cell <= _MOST_MASTERPOINTS else None


def _bare(text: str) -> str:
    """Spreadsheets mark a number that is to stay text with `'` or `="..."`."""
    return unicodedata.normalize("NFKC", text).lower().lstrip("='").strip('" ')


def _digits(text: str) -> str:
    return _GROUPING.sub("", _UNIT.sub("", _bare(text))).removeprefix("+")
