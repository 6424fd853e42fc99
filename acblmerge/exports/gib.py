"""The deals as a GIB file, which has no board numbers: line n is board n."""

from acblmerge.exports.hand_notation import trick_table
from acblmerge.model.boards import Board, Group
from acblmerge.model.cards import STRAINS, Seat, Side
from acblmerge.model.double_dummy import TrickTable

_DECLARERS = (Seat.EAST, Seat.NORTH, Seat.WEST, Seat.SOUTH)
_UNSOLVED = "-" * 20
_NO_DEAL = f"... ... ... ...:{_UNSOLVED}"


def write_gib(group: Group) -> bytes:
    """Write a group's deals as a GIB library.

    A board without a deal gets four empty hands, so that later boards keep their numbers.

    A blank line would not do, as programs skip it.
    """
    lines = {board.number: _line(board) for board in group.boards if board.deal}
    numbers = range(1, max(lines, default=0) + 1)
    return "".join(f"{lines.get(number, _NO_DEAL)}\r\n" for number in numbers).encode("ascii")


def _line(board: Board) -> str:
    assert board.deal
    deal, table = board.deal, trick_table(board)
    return f"{deal.west} {deal.north} {deal.east} {deal.south}:{_digits(table) if table else _UNSOLVED}"


def _digits(table: TrickTable) -> str:
    """Write a trick table as GIB does: every digit is North-South's tricks, whoever declares."""
    digits = []
    for strain in reversed(STRAINS):
        for declarer in _DECLARERS:
            tricks = table.tricks(declarer, strain)
            digits.append(f"{tricks if declarer.side is Side.NS else 13 - tricks:X}")
    return "".join(digits)
