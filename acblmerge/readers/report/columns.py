"""The figures to the right of the names in a list of pairs.

Their columns change from game to game, most may be blank, and a figure can stand beside
its heading rather than under it. So each figure goes, in order, to the nearest column that can hold it.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

_MOST_FIGURES = 24
DECIMAL = re.compile(r"([-+]?[0-9]{0,6}\.[0-9]{1,2})[^0-9.]?")  # perhaps with a mark after it
_COLOR = r"(?:black|blk|silver|slv|sil|red|gold|gld|platinum|plat|plt)"
_BASIS = r"\([A-Z0-9]{1,2}\)"
# Such as the R/B of an award in two colours, or the asterisks that ACBLscore prints for what does not fit.
_MARKS = r"[^ |(0-9]{0,12}"
AWARD = re.compile(
    rf"([0-9]{{1,3}}\.[0-9]{{2}})(?: ?({_COLOR})(?![a-z/]))?{_MARKS}"
    rf"(?: ?({_BASIS}))?(?: ?({_COLOR})(?![a-z/]))?{_MARKS}",
    re.IGNORECASE,
)
_FIGURE = re.compile(rf"(?:{AWARD.pattern})(?![^ |])|[^ |]+", re.IGNORECASE)


class ColumnKind(Enum):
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
    "flt": ColumnKind.STRATUM,
    "rank": ColumnKind.SECTION_RANK,
    "adjust": ColumnKind.ADJUSTMENT,
    "score": ColumnKind.SCORE,
    "over": ColumnKind.CARRYOVER,
    "total": ColumnKind.TOTAL,
    "pct": ColumnKind.PERCENT,
    "wins": ColumnKind.WINS,
    "awards": ColumnKind.AWARD,
    "points": ColumnKind.AWARD,
}
_REQUIRED = (ColumnKind.SCORE, ColumnKind.PERCENT)
_Fit = tuple[float, tuple[int, ...]]  # the figures' total distance from their columns, and those columns
_NO_FIT: _Fit = (float("inf"), ())
_RANK = r"[0-9]{1,4}(?:/[0-9]{1,4})?|\.|NE"
_PATTERNS = {
    holds: re.compile(pattern, re.IGNORECASE)
    for holds, pattern in {
        **dict.fromkeys(ColumnKind, DECIMAL.pattern),
        ColumnKind.STRATUM: r"[A-Z0-9]",
        ColumnKind.SECTION_RANK: _RANK,
        ColumnKind.OVERALL_RANK: _RANK,
        ColumnKind.WINS: r"[0-9]{1,3}(?:\.[0-9]{1,2})?",
        ColumnKind.AWARD: r".*",  # one that cannot be read is shown as unknown
        ColumnKind.OTHER: r".*",
    }.items()
}


@dataclass(frozen=True, slots=True)
class ReportColumn:
    holds: ColumnKind
    stratum: str  # of a rank; "" where the heading is just `Rank`
    start: int
    end: int


def read_columns(heading: str, above: str, start: int) -> list[ReportColumn]:
    """Read the titles between the bars from `start` on. The line above tells overall from section ranks."""
    titles = [
        (cell[0].strip().lower(), *cell.span()) for cell in re.compile(r"[^|]+").finditer(heading, start)
    ]
    columns = []
    for index, (title, left, right) in enumerate(titles[:_MOST_FIGURES]):
        ranked = re.fullmatch(r"rnk-([a-z0-9])", title)
        holds = ColumnKind.SECTION_RANK if ranked else _BY_TITLE.get(title, ColumnKind.OTHER)
        if holds is ColumnKind.SECTION_RANK:
            repeated = any(later[0] == title for later in titles[index + 1 : _MOST_FIGURES])
            is_second = any(earlier[0] == title for earlier in titles[:index])
            if repeated or (not is_second and "overall" in _cell_at(above, (left + right) // 2).lower()):
                holds = ColumnKind.OVERALL_RANK
        columns.append(ReportColumn(holds, ranked[1].upper() if ranked else "", left, right))
    return columns


def _cell_at(line: str, position: int) -> str:
    return line[:position].rpartition("|")[2] + line[position:].partition("|")[0]


def read_figures(
    text: str, start: int, columns: Sequence[ReportColumn]
) -> list[tuple[ReportColumn, str]] | None:
    """Pair each figure from `start` on with its column, or return None if they do not fit."""
    figures = list(_FIGURE.finditer(text, start))
    if len(figures) > _MOST_FIGURES:
        return None
    fits: dict[int, _Fit] = {-1: (0, ())}
    for figure in figures:
        fits = _with_figure(fits, figure, columns)
    last_required = max(
        (index for index, column in enumerate(columns) if column.holds in _REQUIRED), default=-1
    )
    complete = [fit for last, fit in fits.items() if last >= last_required]
    if not complete:
        # Asterisks after a space are a whole award, or else the colour of the one before them.
        joined = re.sub(r"(?<=[0-9]) \*", "**", text)
        return None if joined == text else read_figures(joined, start, columns)
    return [(columns[index], figure[0]) for index, figure in zip(min(complete)[1], figures, strict=True)]


def _with_figure(
    fits: dict[int, _Fit], figure: re.Match[str], columns: Sequence[ReportColumn]
) -> dict[int, _Fit]:
    """Place one more figure.

    `fits` has the best way to place the figures so far, for each column that the last may be in.
    """
    middle = sum(figure.span()) / 2
    extended = {}
    best = fits.get(-1, _NO_FIT)  # of the ways that end left of this column and skip none that is required
    for index, column in enumerate(columns):
        here = fits.get(index, _NO_FIT)
        before = min(best, here) if column.holds is ColumnKind.OTHER else best
        if before is not _NO_FIT and _PATTERNS[column.holds].fullmatch(figure[0]):
            distance = max(column.start - middle, middle - column.end, 0)
            extended[index] = (before[0] + distance, (*before[1], index))
        best = here if column.holds in _REQUIRED else min(best, here)
    return extended
