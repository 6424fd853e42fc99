"""Which over-performances are more than chance, among so many."""

from statistics import NormalDist

import numpy as np

from acblmerge.season.arrays import Flags
from acblmerge.season.payoff import BOARD_DEVIATION, Payoffs

_FALSE_ALARMS = 0.05  # the share of seasons in which luck alone may make any cell stand out
_FEWEST_BOARDS = 10  # the mean of fewer is too far from normal to test


def beyond_chance(payoffs: Payoffs, few_boards: int) -> Flags:
    """Test every over-performance at once, two-sided, with Bonferroni's allowance for their number.

    The yardstick is the usual spread of a board: a cell's own, from a few boards, can be tiny by luck.
    """
    tested = payoffs.boards.count >= max(few_boards, _FEWEST_BOARDS)
    needed = NormalDist().inv_cdf(1 - _FALSE_ALARMS / max(1, int(tested.sum())) / 2)
    luck = BOARD_DEVIATION / np.sqrt(payoffs.boards.count)
    return tested & (np.abs(payoffs.over_performance) > needed * luck)
