"""Par: where the auction ends when all four players know the trick table.

Each player in turn passes or bids a contract that he would declare. A contract that fails is doubled.
Bids are numbered from 0 (one club) to 34 (seven notrump), and seats clockwise from 0 (North).
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

from acblmerge.model.cards import SEATS, STRAINS, Seat, Side, Vulnerability
from acblmerge.model.contracts import Contract, Doubling
from acblmerge.model.double_dummy import Par, ParContract, TrickTable
from acblmerge.model.scoring import declarer_score

_BIDS = tuple(Contract(level, strain) for level in range(1, 8) for strain in STRAINS)
_SEATS_OF = {Side.NS: (0, 2), Side.EW: (1, 3)}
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
        # By bid and seat: the N-S score if that bid ends the auction.
        self._played = [
            [_SIGN[seat] * _score(bid, self._tricks[seat][bid % 5], vulnerable[seat]) for seat in range(4)]
            for bid in range(len(_BIDS))
        ]
        # By seat: the N-S score after its best bid among those seen so far, when all go on to bid their best.
        best = self._played[-1]
        for played in reversed(self._played[:-1]):
            best = [
                _PREFER[seat](best[seat], _after_turns(_turns(seat + 1, 3), best, played[seat]))
                for seat in range(4)
            ]
        self._best_opening = best

    def ns_score(self, dealer: int) -> int:
        return _after_turns(_turns(dealer, 4), self._best_opening, 0)

    def par(self, dealer: int) -> Par:
        ns_score = self.ns_score(dealer)
        if ns_score == 0:
            return Par(0, ())
        # A par contract outranks every bid that the other side would rather play. So 3NT is not listed
        # beside an equal 5D when there is a cheap save in 4S, and a save must be high enough to be needed.
        floors = {side: self._highest_better_bid(side.other, ns_score) for side in Side}
        contracts = self._contracts(ns_score, {side: range(floors[side] + 1, len(_BIDS)) for side in Side})
        # Failing that, both sides wanted the same bid, and one got there first.
        contested = {side: [max(floors[side], 0)] for side in Side}
        return Par(ns_score, contracts or self._contracts(ns_score, contested))

    def _highest_better_bid(self, side: Side, ns_score: int) -> int:
        """Return the highest bid that would beat par for this side if the opponents let it stand."""
        return max(
            (
                bid
                for bid, played in enumerate(self._played)
                for seat in _SEATS_OF[side]
                if _SIGN[seat] * (played[seat] - ns_score) > 0
            ),
            default=-1,
        )

    def _contracts(self, ns_score: int, bids: Mapping[Side, Sequence[int]]) -> tuple[ParContract, ...]:
        """List the bids that give this score with no overtrick."""
        found = []
        for side, seats in _SEATS_OF.items():
            for bid in bids[side]:
                if declarers := [seat for seat in seats if self._played[bid][seat] == ns_score]:
                    tricks = self._tricks[declarers[0]][bid % 5]
                    if tricks <= _BIDS[bid].tricks_needed:
                        named = tuple(SEATS[seat] for seat in declarers)
                        found.append(ParContract(_contract(bid, tricks), named, tricks))
        return tuple(found)


def _after_turns(seats: Sequence[int], best_bids: Sequence[int], if_all_pass: int) -> int:
    """Return the N-S score when these seats, in order, may each pass or make their best bid."""
    ns_score = if_all_pass
    for seat in reversed(seats):
        ns_score = _PREFER[seat](ns_score, best_bids[seat])
    return ns_score


@cache
def _turns(first: int, count: int) -> tuple[int, ...]:
    return tuple((first + turn) % 4 for turn in range(count))


def _contract(bid: int, tricks: int) -> Contract:
    contract = _BIDS[bid]
    return contract if tricks >= contract.tricks_needed else replace(contract, doubling=Doubling.DOUBLED)


@cache
def _score(bid: int, tricks: int, vulnerable: bool) -> int:
    return declarer_score(_contract(bid, tricks), tricks, vulnerable)
