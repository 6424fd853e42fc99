"""The deals as a LIN file for Bridge Base Online, laid out like a match with par as each board's result."""

from acblmerge.exports.hand_notation import lettered, one_line, par_result
from acblmerge.model.boards import Board, Group
from acblmerge.model.cards import Seat, Vulnerability
from acblmerge.model.events import Event

_SEATS = (Seat.SOUTH, Seat.WEST, Seat.NORTH, Seat.EAST)
_VULNERABILITIES = {
    Vulnerability.NONE: "o",
    Vulnerability.NS: "n",
    Vulnerability.EW: "e",
    Vulnerability.BOTH: "b",
}
# LIN has no way to escape its separators, nor the caret that starts a formatting code.
_RESERVED = str.maketrans("|,^", "   ")


def write_lin(event: Event, group: Group) -> bytes:
    boards = {board.number: board for board in group.boards if board.deal}
    first, last = min(boards, default=1), max(boards, default=0)
    title = one_line(event.heading.name.translate(_RESERVED))
    # Each board from the first to the last has two places, for the open room and the closed.
    results = ",".join(f"{_par(boards.get(number))}," for number in range(first, last + 1))
    lines = [
        f"vg|{title},{event.heading.date.isoformat()},I,{first},{last},Par,0,,0|",
        f"rs|{results}|pg||",
        *map(_line, boards.values()),
    ]
    return "".join(f"{line}\r\n" for line in lines).encode("utf-8")


def _par(board: Board | None) -> str:
    """Write one par contract and one declarer, which is all that there is room for: `4SN=`, `5HEx-2`."""
    if not board or not board.analysis:
        return ""
    if not board.analysis.par.contracts:
        return "PASS"
    par = board.analysis.par.contracts[0]
    contract = par.contract
    return (
        f"{contract.level}{contract.strain[0]}{par.declarers[0]}{contract.doubling.lower()}{par_result(par)}"
    )


def _line(board: Board) -> str:
    assert board.deal
    hands = ",".join(lettered(board.deal.hand(seat)) for seat in _SEATS)
    # BBO's viewer calls unnamed players "undefined", and endplay starts a board at each list of four names.
    players = ",".join(seat.label for seat in _SEATS)
    return (
        f"qx|o{board.number}|pn|{players}|st||md|{_SEATS.index(board.dealer) + 1}{hands}|"
        f"rh||ah|Board {board.number}|sv|{_VULNERABILITIES[board.vulnerability]}|pg||"
    )
