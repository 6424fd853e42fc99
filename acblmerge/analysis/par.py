"""Par: where the auction ends when all four players know the trick table.

Each player in turn passes or bids a contract that he would declare. A contract that fails is doubled.
Bids are numbered from 0 (one club) to 34 (seven notrump), and seats clockwise from 0 (North).
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from acblmerge.model.cards import SEATS, STRAINS, Seat, Side, Vulnerability
from acblmerge.model.contracts import Contract, Doubling
from acblmerge.model.double_dummy import Par, ParContract, TrickTable
from acblmerge.model.scoring import declarer_score

_BIDS = tuple(Contract(level, strain) for level in range(1, 8) for strain in STRAINS)
_SIGN = (1, -1, 1, -1)  # turns a seat's own score into the N-S score, and back
_PREFER = (max, min, max, min)  # how each seat chooses among N-S scores


def par(table: TrickTable, dealer: Seat, vulnerability: Vulnerability) -> Par:
    """Return the par score and every contract that gives it, lowest first."""
    auction = _Auction(table, vulnerability)
    first = SEATS.index(dealer)
    result = auction.par(first)
    for other in _turns(first + 1, 3):
        if auction.ns_score(other) != result.ns_score:
            return replace(result, if_other_side_opens=auction.par(other))
    return result


class _Auction:
    """The N-S score that each bid leads to, worked out from seven notrump down."""

    def __init__(self, table: TrickTable, vulnerability: Vulnerability) -> None:
        self._tricks = [[table.tricks(seat, strain) for strain in STRAINS] for seat in SEATS]
        vulnerable = [vulnerability.covers(seat.side) for seat in SEATS]
        # By bid and seat: the N-S score if that bid ends the auction, and if all go on to bid their best.
        self._played = [
            [_SIGN[seat] * _score(bid, self._tricks[seat][bid % 5], vulnerable[seat]) for seat in range(4)]
            for bid in range(len(_BIDS))
        ]
        self._outcome = [list(scores) for scores in self._played]
        best = self._outcome[-1]
        for outcomes in reversed(self._outcome[:-1]):
            for seat in range(4):
                outcomes[seat] = _after_turns(_turns(seat + 1, 3), best, outcomes[seat])
            best = [_PREFER[seat](best[seat], outcomes[seat]) for seat in range(4)]
        self._best_opening = best

    def ns_score(self, dealer: int) -> int:
        return _after_turns(_turns(dealer, 4), self._best_opening, 0)

    def par(self, dealer: int) -> Par:
        ns_score = self.ns_score(dealer)
        if ns_score == 0:
            return Par(0, ())
        winners = Side.NS if ns_score > 0 else Side.EW
        making = [
            contract
            for bid, contract in self._final_contracts(winners, ns_score)
            if contract.tricks_taken == _BIDS[bid].tricks_needed
        ]
        if making:
            return Par(ns_score, tuple(making))
        # The winners push as high as they can, so a sacrifice has to outrank a bid that is worth more.
        push = self._push(winners, ns_score)
        sacrifices = self._final_contracts(winners.other, ns_score)
        return Par(ns_score, tuple(contract for bid, contract in sacrifices if bid > push))

    def _push(self, side: Side, ns_score: int) -> int:
        """Return the highest bid of this side's that forces the opponents to sacrifice for par."""
        seats = [SEATS.index(seat) for seat in side.seats]
        return max(
            bid
            for bid in range(len(_BIDS))
            for seat in seats
            if self._outcome[bid][seat] == ns_score and _SIGN[seat] * (self._played[bid][seat] - ns_score) > 0
        )

    def _final_contracts(self, side: Side, ns_score: int) -> list[tuple[int, ParContract]]:
        """List this side's contracts that give this score and that nobody gains by outbidding."""
        seats = [SEATS.index(seat) for seat in side.seats]
        found = []
        for bid, contract in enumerate(_BIDS):
            tricks = max(self._tricks[seat][bid % 5] for seat in seats)
            declarers = [seat for seat in seats if self._tricks[seat][bid % 5] == tricks]
            if any(self._played[bid][seat] == self._outcome[bid][seat] == ns_score for seat in declarers):
                if tricks < contract.tricks_needed:
                    contract = replace(contract, doubling=Doubling.DOUBLED)
                found.append((bid, ParContract(contract, tuple(SEATS[seat] for seat in declarers), tricks)))
        return found


def _after_turns(seats: Sequence[int], best_bids: Sequence[int], if_all_pass: int) -> int:
    """Return the N-S score when these seats, in order, may each pass or make their best bid."""
    ns_score = if_all_pass
    for seat in reversed(seats):
        ns_score = _PREFER[seat](ns_score, best_bids[seat])
    return ns_score


@cache
def _turns(first: int, count: int) -> tuple[int, ...]:
    return tuple((first + turn) % 4 for turn in range(count))


@cache
def _score(bid: int, tricks: int, vulnerable: bool) -> int:
    contract = _BIDS[bid]
    if tricks < contract.tricks_needed:
        contract = replace(contract, doubling=Doubling.DOUBLED)
    return declarer_score(contract, tricks, vulnerable)
