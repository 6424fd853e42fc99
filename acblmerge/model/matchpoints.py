"""Matchpoints, on the ACBL scale: 1 for each score beaten, and a half for each tie."""

from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

_HALF = Decimal("0.5")


@lru_cache(maxsize=4096)  # a board's few awards recur on every board
def percent_of(matchpoints: Decimal | None, top: Decimal | None) -> Decimal | None:
    if matchpoints is None or top is None:
        return None
    # A board played once has a top of zero: nobody to beat, so call it average.
    return min(max(100 * matchpoints / top, Decimal(0)), Decimal(100)) if top else Decimal(50)


def matchpoints_against(score: int, others: Sequence[int], top: Decimal) -> Decimal:
    """What a score earns against the other tables', scaled to the top as ACBLscore does (Neuberg)."""
    earned = sum(other < score for other in others) + _HALF * others.count(score)
    return (earned + _HALF) * (top + 1) / (len(others) + 1) - _HALF
