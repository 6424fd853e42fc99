"""Links that open a board in Bridge Base Online's hand viewer."""

from acblmerge.exports.hand_notation import lettered
from acblmerge.model.boards import Board
from acblmerge.model.cards import SEATS, Seat, Vulnerability
from acblmerge.model.contracts import Contract, Doubling

_VIEWER = "https://www.bridgebase.com/tools/handviewer.html"
_VULNERABILITIES = {
    Vulnerability.NONE: "-",
    Vulnerability.NS: "n",
    Vulnerability.EW: "e",
    Vulnerability.BOTH: "b",
}
_DOUBLES = {Doubling.NONE: "", Doubling.DOUBLED: "d", Doubling.REDOUBLED: "dr"}


def viewer_url(board: Board, contract: Contract, declarer: Seat) -> str:
    """Link to a board's deal in Bridge Base's viewer. No value needs escaping, or names a player."""
    deal = board.deal
    if deal is None:
        raise ValueError(f"board {board.number} has no deal")
    fields = [f"{seat}={lettered(deal.hand(seat))}" for seat in SEATS]
    fields += [f"d={board.dealer}", f"v={_VULNERABILITIES[board.vulnerability]}", f"b={board.number}"]
    fields.append(f"a={_auction(board.dealer, declarer, contract)}")
    return f"{_VIEWER}?{'&'.join(fields).lower()}"


def _auction(dealer: Seat, declarer: Seat, contract: Contract) -> str:
    """Make up an auction, as the real one is unknown: all pass to declarer, who opens the contract."""
    passes = (SEATS.index(declarer) - SEATS.index(dealer)) % 4
    return f"{'p' * passes}{contract.level}{contract.strain[0]}{_DOUBLES[contract.doubling]}ppp"
