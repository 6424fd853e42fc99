"""A check on a board that holds however it was scored."""

from decimal import Decimal
from itertools import pairwise

from acblmerge.model.boards import Board
from acblmerge.model.cards import Side


def better_scores_earn_more(board: Board) -> bool:
    """In each direction and foul group, equal scores earn the same and a better one no less.

    A score with a ruling on it may earn anything.
    """
    earned: set[tuple[Side, int, int, Decimal]] = set()
    for result in board.results:
        for outcome in (result.ns, result.ew):
            if isinstance(outcome.score, int) and outcome.matchpoints is not None and not outcome.ruling:
                earned.add((outcome.side, result.foul_group, outcome.score, outcome.matchpoints))
    for outcome in board.unpaired:
        if isinstance(outcome.score, int) and outcome.matchpoints is not None and not outcome.ruling:
            earned.add((outcome.side, 0, outcome.score, outcome.matchpoints))
    return not any(
        side is next_side and group == next_group and (low == high or fewer > more)
        for (side, group, low, fewer), (next_side, next_group, high, more) in pairwise(sorted(earned))
    )
