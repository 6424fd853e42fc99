"""Places in a ranking, and which of them may be printed."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Generic, TypeVar

Key = TypeVar("Key")


@dataclass(frozen=True, slots=True)
class Placing(Generic[Key]):
    key: Key
    place: int
    tied: bool
    named: bool  # in the upper half, or the club asks for full rankings


def rank(merits: Mapping[Key, Any], *, full: bool, field: int = 0) -> list[Placing[Key]]:
    """Order from the greatest merit. Those who tie share the higher place, and keep the order given.

    The upper half is that of `field`, where more took part than have a merit. A tie belongs to it if its
    middle does. First place is always named, and any other last place never.
    """
    field = max(field, len(merits))
    placings: list[Placing[Key]] = []
    for _, group in groupby(sorted(merits, key=merits.__getitem__, reverse=True), key=merits.__getitem__):
        keys = list(group)
        first, last = len(placings) + 1, len(placings) + len(keys)
        named = full or first == 1 or first + last <= field + 1
        placings += (Placing(key, first, last > first, named) for key in keys)
    return placings
