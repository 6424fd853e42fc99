"""Numbers, dates, events and lists, put into words. Rounding happens here and nowhere earlier."""

import datetime as dt
from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import cache
from itertools import groupby
from pathlib import Path

from acblmerge.model.boards import Group
from acblmerge.model.entries import Rank
from acblmerge.model.events import Event, Heading
from acblmerge.support.unzipped import shown_path

# Spelt out because strftime follows the computer's language, and the same inputs must give the same bytes.
MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_MOST_LISTED = 6


def fixed(value: Decimal | Fraction | float, places: int = 2) -> str:
    """Round half up, as ACBLscore does."""
    if not isinstance(value, Decimal):
        value = (
            Decimal(value.numerator) / value.denominator if type(value) is Fraction else Decimal(str(value))
        )
    return f"{value.quantize(_last_place(places), ROUND_HALF_UP):zf}"


@cache
def _last_place(places: int) -> Decimal:
    return Decimal(1).scaleb(-places)


def ordinal(number: int) -> str:
    suffix = "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def place(rank: Rank) -> str:
    """`1st`, or `3/4th` for a tie."""
    return ordinal(rank.first) if rank.last <= rank.first else f"{rank.first}/{ordinal(rank.last)}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def long_date(date: dt.date) -> str:
    return f"{MONTHS[date.month - 1]} {date.day}, {date.year}"


def short_date(date: dt.date) -> str:
    return f"{month_and_day(date)}, {date.year}"


def month_and_day(date: dt.date) -> str:
    return f"{MONTHS[date.month - 1][:3]} {date.day}"


def when(heading: Heading) -> str:
    """`Monday morning, January 26, 2026`."""
    day = f"{WEEKDAYS[heading.date.weekday()]} {heading.time_of_day or ''}".strip()
    return f"{day}, {long_date(heading.date)}"


def event_name(event: Event, group: Group | None = None) -> str:
    """`Open Pairs of January 26, 2026`, with the group's sections if the event has other groups."""
    name = f"{event.heading.name or 'the game'} of {long_date(event.heading.date)}"
    if group is None or len(event.groups) == 1:
        return name
    return f"{name}, {'section' if len(group.sections) == 1 else 'sections'} {listed(group.sections)}"


def listed(items: Sequence[str]) -> str:
    """`A, B and C`, cut short when there are many."""
    if len(items) > _MOST_LISTED:
        items = [*items[: _MOST_LISTED - 1], f"{len(items) - _MOST_LISTED + 1} more"]
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def board_list(numbers: Iterable[int]) -> str:
    """`board 4`, or `boards 1-3 and 7`."""
    ordered = sorted(set(numbers))
    spans = []
    for _, run in groupby(enumerate(ordered), key=lambda item: item[1] - item[0]):
        first, *rest = (number for _, number in run)
        spans.append(f"{first}-{rest[-1]}" if rest else str(first))
    return f"{'board' if len(ordered) == 1 else 'boards'} {listed(spans)}"


def tell_apart(*paths: Path) -> list[str]:
    """Return the files' names, with as many folders as it takes to tell them apart."""
    paths = tuple(map(shown_path, paths))
    for depth in range(1, max(len(path.parts) for path in paths)):
        tails = [str(Path(*path.parts[-depth:])) for path in paths]
        if len(set(tails)) == len(set(paths)):
            return tails
    return [str(path) for path in paths]
