"""The straight line through payoff against difference in skill."""

from dataclasses import dataclass

import numpy as np

from acblmerge.analysis.regression import Fit, fit_line
from acblmerge.season.arrays import Ints
from acblmerge.season.payoff import BOARD_DEVIATION, Payoffs

_FEWEST_POINTS = 10  # with fewer well-played meetings than this, the plot takes the flagged ones too
_BOARDS_FOR_OWN_ERROR = 10


@dataclass(frozen=True, slots=True)
class Trend:
    items: Ints  # of the payoffs: each two partnerships once, from the view of the stronger
    takes_flagged: bool
    plain: Fit
    weighted: Fit


def find_trend(payoffs: Payoffs, few_boards: int) -> Trend | None:
    """Return None unless there are three points, at more than one difference in skill."""
    boards = payoffs.boards
    items = np.flatnonzero(boards.count >= few_boards)
    takes_flagged = len(items) < min(_FEWEST_POINTS, len(boards.count))
    if takes_flagged:
        items = np.arange(len(boards.count))
    # Two boards that happen to score alike have an error of nothing, and would take all the weight.
    trusted = (boards.count >= _BOARDS_FOR_OWN_ERROR) & (boards.error > 1e-6)
    error = np.where(trusted, boards.error, BOARD_DEVIATION / np.sqrt(boards.count))[items]
    gap, payoff = payoffs.skill_gap[items].tolist(), boards.mean[items].tolist()
    plain, weighted = fit_line(gap, payoff), fit_line(gap, payoff, (error**-2).tolist())
    return Trend(items, takes_flagged, plain, weighted) if plain and weighted and len(items) >= 3 else None
