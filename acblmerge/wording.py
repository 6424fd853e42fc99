"""Phrases that messages about games share."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path

from acblmerge.formats import long_date
from acblmerge.model.boards import Group
from acblmerge.model.events import Event

_MOST_LISTED = 6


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
    for depth in range(1, max(len(path.parts) for path in paths)):
        tails = [str(Path(*path.parts[-depth:])) for path in paths]
        if len(set(tails)) == len(set(paths)):
            return tails
    return [str(path) for path in paths]
