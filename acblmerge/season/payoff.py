"""The payoff matrix: how each partnership did against each other. Only those that met are stored."""

from dataclasses import dataclass

import numpy as np

from acblmerge.season.arrays import Floats, Ints
from acblmerge.season.averages import Spread, spread
from acblmerge.season.ledger import NOBODY, Ledger

# How far one board's percentage strays by luck: that of a place drawn evenly from 0 to 100 is 28.9.
# Small games raise it and tied scores lower it.
BOARD_DEVIATION = 30.0


@dataclass(frozen=True, slots=True)
class Payoffs:
    """One item for each two partnerships that met, from the view of the higher ranked."""

    row: Ints  # places in the ranking; always less than the column
    column: Ints
    boards: Spread  # of the row's percentages on the boards
    skill_gap: Floats  # the row's average less the column's
    _results: Ints  # the ledger's results, those of each item together
    _percents: Floats
    _ends: Ints

    @property
    def over_performance(self) -> Floats:
        return self.boards.mean - 50 - self.skill_gap

    def played(self, item: int) -> tuple[Ints, Floats]:
        """The ledger's results behind one item, from the earliest, and the row's percentage on each."""
        span = slice(self._ends[item] - self.boards.count[item], self._ends[item])
        return self._results[span], self._percents[span]


def find_payoffs(ledger: Ledger, ranked: Ints, means: Floats) -> Payoffs:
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
    together = np.argsort(item, kind="stable")
    gap = means[ranked[row]] - means[ranked[column]]
    return Payoffs(row, column, boards, gap, results[together], percents[together], np.cumsum(boards.count))
