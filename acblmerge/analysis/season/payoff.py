"""The payoff matrix: how each partnership did against each other, and how much of that is skill or chance."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from acblmerge.analysis.regression import Fit, fit_line
from acblmerge.analysis.season.averages import GroupMeans, spread
from acblmerge.analysis.season.ledger import NOBODY, Flags, Floats, Ints, SeasonLedger

# How far one board's percentage strays by luck: that of a place drawn evenly from 0 to 100 is 28.9.
# Small games raise it and tied scores lower it.
BOARD_DEVIATION = 30.0
_FALSE_ALARMS = 0.05  # the share of seasons in which luck alone may make any cell stand out
_FEWEST_BOARDS = 10  # the mean of fewer is far from normal, and their own error is unsure
_FEWEST_POINTS = 10  # with fewer well-played meetings than this, the plot takes the flagged ones too


@dataclass(frozen=True, slots=True)
class Payoffs:
    """One item for each two partnerships that met, from the view of the higher ranked."""

    row: Ints  # places in the ranking; always less than the column
    column: Ints
    boards: GroupMeans  # of the row's percentages on the boards
    skill_gap: Floats  # the row's average less the column's

    @property
    def over_performance(self) -> Floats:
        return self.boards.mean - 50 - self.skill_gap


def find_payoffs(ledger: SeasonLedger, ranked: Ints, means: Floats) -> Payoffs:
    """Gather the boards played among the `ranked` partnerships. `means` has every partnership's average."""
    # One spare item at the end is the place of NOBODY.
    place = np.full(len(ledger.members) + 1, NOBODY)
    place[ranked] = np.arange(len(ranked))
    entry_place = place[ledger.entries.partnership]
    ns, ew = entry_place[ledger.results.ns_entry], entry_place[ledger.results.ew_entry]
    results = np.flatnonzero((ns != NOBODY) & (ew != NOBODY))
    # Namesakes without numbers are taken for one person, who then seems to be on both sides.
    ours, theirs = ledger.members[ranked[ns[results]]], ledger.members[ranked[ew[results]]]
    results = results[~((ours == theirs) | (ours == theirs[:, ::-1])).any(axis=1)]

    ns, ew, ns_percent = ns[results], ew[results], ledger.results.ns_percent[results]
    percents = np.where(ns < ew, ns_percent, 100 - ns_percent)
    keys, item = np.unique(np.minimum(ns, ew) * len(ranked) + np.maximum(ns, ew), return_inverse=True)
    row, column = np.divmod(keys, max(1, len(ranked)))
    boards = spread(item, percents, len(keys))
    gap = means[ranked[row]] - means[ranked[column]]
    return Payoffs(row, column, boards, gap)


def beyond_chance(payoffs: Payoffs, few_boards: int) -> Flags:
    """Test every over-performance at once, two-sided, with Bonferroni's allowance for their number.

    The yardstick is the usual spread of a board: a cell's own, from a few boards, can be tiny by luck.
    """
    tested = payoffs.boards.count >= max(few_boards, _FEWEST_BOARDS)
    needed = NormalDist().inv_cdf(1 - _FALSE_ALARMS / max(1, int(tested.sum())) / 2)
    luck = BOARD_DEVIATION / np.sqrt(payoffs.boards.count)
    return tested & (np.abs(payoffs.over_performance) > needed * luck)


@dataclass(frozen=True, slots=True)
class SkillTrend:
    """The straight line through payoff against difference in skill."""

    items: Ints  # of the payoffs: each two partnerships once, from the view of the stronger
    takes_flagged: bool
    plain: Fit
    weighted: Fit


def find_trend(payoffs: Payoffs, few_boards: int) -> SkillTrend | None:
    """Return None unless there are three points, at more than one difference in skill."""
    boards = payoffs.boards
    items = np.flatnonzero(boards.count >= few_boards)
    takes_flagged = len(items) < min(_FEWEST_POINTS, len(boards.count))
    if takes_flagged:
        items = np.arange(len(boards.count))
    # Two boards that happen to score alike have an error of nothing, and would take all the weight.
    trusted = (boards.count >= _FEWEST_BOARDS) & (boards.error > 1e-6)
    error = np.where(trusted, boards.error, BOARD_DEVIATION / np.sqrt(boards.count))[items]
    gap, payoff = payoffs.skill_gap[items].tolist(), boards.mean[items].tolist()
    plain, weighted = fit_line(gap, payoff), fit_line(gap, payoff, (error**-2).tolist())
    return (
        SkillTrend(items, takes_flagged, plain, weighted) if plain and weighted and len(items) >= 3 else None
    )
