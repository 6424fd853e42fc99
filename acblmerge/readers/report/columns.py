"""The figures to the right of the names in a list of pairs.

Their columns change from game to game, any but the score may be blank, and a figure can stand beside
its heading rather than under it. So each figure goes, in order, to the nearest column that can hold it.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

_MOST_FIGURES = 24
_DECIMAL = r"[-+]?[0-9]{0,6}\.[0-9]{1,2}"
_COLOR = r"(?:black|blk|silver|slv|sil|red|gold|gld|platinum|plat|plt)"
_BASIS = r"\([A-Z0-9]{1,2}\)"
AWARD = re.compile(
    rf"([0-9]{{1,3}}\.[0-9]{{2}})(?: ?({_COLOR})\b)?(?: ?({_BASIS}))?(?: ?({_COLOR})\b)?", re.IGNORECASE
)
_FIGURE = re.compile(rf"(?:{AWARD.pattern})(?![^ |])|[^ |]+", re.IGNORECASE)


class Holds(Enum):
    STRATUM = "stratum"
    SECTION_RANK = "section rank"
    OVERALL_RANK = "overall rank"
    ADJUSTMENT = "adjustment"
    SCORE = "score"
    CARRYOVER = "carry-over"
    TOTAL = "total"
    PERCENT = "percent"
    WINS = "wins"
    AWARD = "award"
    OTHER = "other"  # such as the next session's table


_BY_TITLE = {
    "flt": Holds.STRATUM,
    "rank": Holds.SECTION_RANK,
    "adjust": Holds.ADJUSTMENT,
    "score": Holds.SCORE,
    "over": Holds.CARRYOVER,
    "total": Holds.TOTAL,
    "pct": Holds.PERCENT,
    "wins": Holds.WINS,
    "awards": Holds.AWARD,
    "points": Holds.AWARD,
}
_RANK = r"[0-9]{1,4}(?:/[0-9]{1,4})?|\.|NE"
_PATTERNS = {
    holds: re.compile(pattern, re.IGNORECASE)
    for holds, pattern in {
        **dict.fromkeys(Holds, _DECIMAL),
        Holds.STRATUM: r"[A-Z0-9]",
        Holds.SECTION_RANK: _RANK,
        Holds.OVERALL_RANK: _RANK,
        Holds.WINS: r"[0-9]{1,3}(?:\.[0-9]{1,2})?",
        Holds.AWARD: rf"{AWARD.pattern}|\S*\*\S*",  # asterisks where an award does not fit
        Holds.OTHER: r".*",
    }.items()
}


@dataclass(frozen=True, slots=True)
class Column:
    holds: Holds
    stratum: str  # of a rank; "" where the heading is just `Rank`
    start: int
    end: int


def read_columns(heading: str, above: str, start: int) -> list[Column]:
    """Read the titles between the bars from `start` on. The line above tells overall from section ranks."""
    titles = [
        (cell[0].strip().lower(), *cell.span()) for cell in re.compile(r"[^|]+").finditer(heading, start)
    ]
    columns = []
    for index, (title, left, right) in enumerate(titles[:_MOST_FIGURES]):
        ranked = re.fullmatch(r"rnk-([a-z0-9])", title)
        holds = Holds.SECTION_RANK if ranked else _BY_TITLE.get(title, Holds.OTHER)
        if holds is Holds.SECTION_RANK:
            repeated = any(later[0] == title for later in titles[index + 1 : _MOST_FIGURES])
            is_second = any(earlier[0] == title for earlier in titles[:index])
            if repeated or (not is_second and "overall" in _cell_at(above, (left + right) // 2).lower()):
                holds = Holds.OVERALL_RANK
        columns.append(Column(holds, ranked[1].upper() if ranked else "", left, right))
    return columns


def _cell_at(line: str, position: int) -> str:
    return line[:position].rpartition("|")[2] + line[position:].partition("|")[0]


def read_figures(text: str, start: int, columns: Sequence[Column]) -> list[tuple[Column, str]] | None:
    """Pair each figure from `start` on with its column, or return None if they do not fit."""
    figures = list(_FIGURE.finditer(text, start))
    if len(figures) > _MOST_FIGURES:
        return None
    # For each column that the latest figure may be in: the least total distance, and the columns chosen.
    fits: dict[int, tuple[float, tuple[int, ...]]] = {-1: (0, ())}
    for figure in figures:
        middle = sum(figure.span()) / 2
        extended = {}
        for index, column in enumerate(columns):
            if not _PATTERNS[column.holds].fullmatch(figure[0]):
                continue
            before = [fit for last, fit in fits.items() if _may_follow(columns, last, index)]
            if before:
                distance, chosen = min(before)
                extended[index] = (
                    distance + max(column.start - middle, middle - column.end, 0),
                    (*chosen, index),
                )
        fits = extended
    complete = [fit for last, fit in fits.items() if not _skips_required(columns[last + 1 :])]
    if not complete:
        return None
    return [(columns[index], figure[0]) for index, figure in zip(min(complete)[1], figures, strict=True)]


def _may_follow(columns: Sequence[Column], last: int, index: int) -> bool:
    if index == last:
        return columns[index].holds is Holds.OTHER
    return index > last and not _skips_required(columns[last + 1 : index])


def _skips_required(skipped: Sequence[Column]) -> bool:
    return any(column.holds in (Holds.SCORE, Holds.PERCENT) for column in skipped)
