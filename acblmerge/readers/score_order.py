"""A check on a board that holds however it was scored."""

from itertools import pairwise

from acblmerge.model.boards import Board


def better_scores_earn_more(board: Board) -> bool:
    """In each direction and foul group, equal scores earn the same and a better one no less.

    A score with a ruling on it may earn anything.
    """
    rows = [(outcome, result.foul_group) for result in board.results for outcome in (result.ns, result.ew)]
    earned = {
        (outcome.side, group, outcome.score, outcome.matchpoints)
        for outcome, group in (*rows, *((outcome, 0) for outcome in board.unpaired))
        if isinstance(outcome.score, int) and outcome.matchpoints is not None and not outcome.ruling
    }
    return not any(
        side is next_side and group == next_group and (low == high or fewer > more)
        for (side, group, low, fewer), (next_side, next_group, high, more) in pairwise(sorted(earned))
    )
