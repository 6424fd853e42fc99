"""Notation that the hand record formats share."""

from acblmerge.model.boards import Board
from acblmerge.model.cards import SUITS, Hand
from acblmerge.model.double_dummy import ParContract, TrickTable


def one_line(text: str) -> str:
    """Turn line ends and other unprintable characters into single spaces."""
    return " ".join("".join(char if char.isprintable() else " " for char in text).split())


def lettered(hand: Hand) -> str:
    """`SA7H864DQJT73CAKQ`, as Bridge Base Online writes a hand."""
    return "".join(f"{suit}{hand.holding(suit)}" for suit in SUITS)


def par_result(par: ParContract) -> str:
    overtricks = par.tricks_taken - par.contract.tricks_needed
    return f"{overtricks:+}" if overtricks else "="


def trick_table(board: Board) -> TrickTable | None:
    """Return the solver's. The hand record's own may be of other cards, so it is never passed on."""
    return board.analysis.table if board.analysis else None
