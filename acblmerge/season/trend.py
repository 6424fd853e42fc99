"""The straight line through payoff against difference in skill."""

from dataclasses import dataclass

import numpy as np

from acblmerge.season.arrays import Floats, Ints
from acblmerge.season.payoff import BOARD_DEVIATION, Payoffs

_FEWEST_POINTS = 10  # with fewer well-played meetings than this, the plot takes the flagged ones too
_BOARDS_FOR_OWN_ERROR = 10


@dataclass(frozen=True, slots=True)
class Line:
    slope: float
    intercept: float


@dataclass(frozen=True, slots=True)
class Trend:
    items: Ints  # of the payoffs: each two partnerships once, from the view of the stronger
    takes_flagged: bool
    plain: Line
    weighted: Line


def find_trend(payoffs: Payoffs, few_boards: int) -> Trend | None:
    """Return None unless there are three points, at more than one difference in skill."""
    boards = payoffs.boards
    items = np.flatnonzero(boards.count >= few_boards)
    takes_flagged = len(items) < min(_FEWEST_POINTS, len(boards.count))
    if takes_flagged:
        items = np.arange(len(boards.count))
    gap, payoff = payoffs.skill_gap[items], boards.mean[items]
    if len(items) < 3 or np.ptp(gap) < 1e-6:
        return None
    # Two boards that happen to score alike have an error of nothing, and would take all the weight.
    trusted = (boards.count >= _BOARDS_FOR_OWN_ERROR) & (boards.error > 1e-6)
    error = np.where(trusted, boards.error, BOARD_DEVIATION / np.sqrt(boards.count))[items]
    return Trend(items, takes_flagged, _fit(gap, payoff, np.ones(len(items))), _fit(gap, payoff, error**-2))


def _fit(x: Floats, y: Floats, weights: Floats) -> Line:
    x_mean, y_mean = np.average(x, weights=weights), np.average(y, weights=weights)
    slope = np.sum(weights * (x - x_mean) * (y - y_mean)) / np.sum(weights * (x - x_mean) ** 2)
    return Line(float(slope), float(y_mean - slope * x_mean))
