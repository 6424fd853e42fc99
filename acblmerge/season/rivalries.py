"""Which over-performances are more than chance, among so many."""

from statistics import NormalDist

import numpy as np

from acblmerge.season.arrays import Flags
from acblmerge.season.payoff import BOARD_DEVIATION, Payoffs

FALSE_ALARMS = 0.05  # the share of seasons in which luck alone may make any cell stand out


def beyond_chance(payoffs: Payoffs) -> Flags:
    """Test every over-performance at once, two-sided, with Bonferroni's allowance for their number.

    The yardstick is the usual spread of a board: a cell's own, from a few boards, can be tiny by luck.
    """
    cells = max(1, len(payoffs.row))
    needed = NormalDist().inv_cdf(1 - FALSE_ALARMS / cells / 2)
    return np.abs(payoffs.over_performance) > needed * BOARD_DEVIATION / np.sqrt(payoffs.boards.count)
