"""The contract that a board's tables reached most often."""

from collections import Counter
from dataclasses import dataclass

from acblmerge.model.boards import Board
from acblmerge.model.cards import Side, Strain
from acblmerge.model.contracts import Play


@dataclass(frozen=True, slots=True)
class Bid:
    """A contract, without regard to doubles or to which partner declared."""

    level: int
    strain: Strain
    side: Side


def usual_contract(board: Board) -> tuple[Bid, int] | None:
    """The contract reached more often than any other, and at least twice; with how often."""
    bids = [
        Bid(play.contract.level, play.contract.strain, play.declarer.side)
        for result in board.results
        # On a fouled board nothing says which group had the cards of the hand record.
        if isinstance(play := result.play, Play)
        and result.played_ns_score is not None
        and not result.foul_group
    ]
    counts = Counter(bids).most_common(2)
    if not counts or counts[0][1] < 2 or (len(counts) > 1 and counts[1][1] == counts[0][1]):
        return None
    return counts[0]
