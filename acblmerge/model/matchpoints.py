"""Matchpoints, on the ACBL scale: 1 for each score beaten, and a half for each tie."""

from decimal import Decimal
from functools import lru_cache


@lru_cache(maxsize=4096)  # a board's few awards recur on every board
def percent_of(matchpoints: Decimal | None, top: Decimal | None) -> Decimal | None:
    if matchpoints is None or top is None:
        return None
    # A board played once has a top of zero: nobody to beat, so call it average.
    return min(max(100 * matchpoints / top, Decimal(0)), Decimal(100)) if top else Decimal(50)
