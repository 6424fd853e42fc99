"""Matchpoints and IMPs, rounded as ACBLscore rounds them."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from functools import cache

from acblmerge.model.boards import Mark

Score = int | Mark

_AVERAGES = {Mark.AVERAGE_MINUS: 40, Mark.AVERAGE: 50, Mark.AVERAGE_PLUS: 60}
_ARTIFICIAL_IMPS = {Mark.AVERAGE_MINUS: -3, Mark.AVERAGE: 0, Mark.AVERAGE_PLUS: 3}
# Law 78B: the least difference worth 1, 2, 3... IMPs.
_IMP_STEPS = (
    *(20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600),
    *(750, 900, 1100, 1300, 1500, 1750, 2000, 2250, 2500, 3000, 3500, 4000),
)


def rounded(value: Decimal) -> Decimal:
    return value.quantize(Decimal("0.01"), ROUND_HALF_UP)


def imps(difference: int) -> int:
    size = bisect_right(_IMP_STEPS, abs(difference))
    return size if difference > 0 else -size


def matchpoints(scores: Sequence[Score], top: int) -> list[Decimal | None]:
    """Compare one direction's scores, scaling them to the top by Neuberg's formula."""
    numbers = sorted(score for score in scores if isinstance(score, int))

    def earned(score: Score) -> Decimal | None:
        if isinstance(score, Mark):
            return rounded(Decimal(top * _AVERAGES[score]) / 100) if score in _AVERAGES else None
        if len(numbers) == 1:  # with nothing to compare, both sides get average plus
            return earned(Mark.AVERAGE_PLUS)
        return _neuberg(bisect_left(numbers, score) + bisect_right(numbers, score), len(numbers), top)

    return [earned(score) for score in scores]


@cache
def _neuberg(twice_beaten_plus_tied: int, results: int, top: int) -> Decimal:
    """Counting a score as tied with itself supplies the formula's extra half."""
    return rounded(Decimal(twice_beaten_plus_tied * (top + 1)) / (2 * results) - Decimal("0.5"))


def imps_against_datum(scores: Sequence[Score]) -> list[Decimal | None]:
    """The datum is the mean of one direction's scores, to the nearest ten."""
    numbers = [score for score in scores if isinstance(score, int)]
    datum = 10 * round(sum(numbers) / (10 * len(numbers))) if numbers else 0
    earned = (imps(s - datum) if isinstance(s, int) else _ARTIFICIAL_IMPS.get(s) for s in scores)
    return [None if value is None else Decimal(value) for value in earned]
