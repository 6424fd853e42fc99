"""Par by brute force: every legal auction, call by call, with doubles and passes."""

from functools import cache

from acblmerge.model.cards import STRAINS, Side
from acblmerge.model.contracts import Contract, Doubling, Play
from acblmerge.model.scoring import ns_score

BIDS = [(level, strain) for level in range(1, 8) for strain in STRAINS]


def brute_force_par(table, vulnerability):
    """Return a function from the dealer to the N-S score and the plays that best bidding can end in."""

    def play(bid, declarer, doubled):
        level, strain = BIDS[bid]
        contract = Contract(level, strain, Doubling.DOUBLED if doubled else Doubling.NONE)
        return Play(contract, declarer, table.tricks(declarer, strain))

    @cache
    def after_bid(bid, declarer):
        return call(declarer.left, bid, declarer, False, 0)

    @cache
    def call(seat, bid, declarer, doubled, passes):
        if declarer is None and passes == 4:
            return 0, frozenset()
        if declarer and passes == 3:
            final = play(bid, declarer, doubled)
            return ns_score(final, vulnerability), frozenset([final])
        options = [call(seat.left, bid, declarer, doubled, passes + 1)]
        if declarer and declarer.side is not seat.side and not doubled:
            options.append(call(seat.left, bid, declarer, True, 0))
        options += [after_bid(higher, seat) for higher in range(bid + 1, len(BIDS))]
        best = (max if seat.side is Side.NS else min)(score for score, _ in options)
        return best, frozenset().union(*(plays for score, plays in options if score == best))

    def is_conventional(final):
        """No overtricks, and doubled if it fails."""
        doubled = final.contract.doubling is Doubling.DOUBLED
        return final.overtricks <= 0 and doubled == (final.overtricks < 0)

    def opponents_prefer(final, score, steps_up):
        """Whether the opponents would rather play some bid at least this many steps higher."""
        side = final.declarer.side
        for bid in range(BIDS.index((final.contract.level, final.contract.strain)) + steps_up, len(BIDS)):
            for seat in side.other.seats:
                other = ns_score(play(bid, seat, play(bid, seat, False).overtricks < 0), vulnerability)
                if other < score if side is Side.NS else other > score:
                    return True
        return False

    def par(dealer):
        score, finals = call(dealer, -1, None, False, 0)
        safe = {final for final in finals if is_conventional(final) and not opponents_prefer(final, score, 1)}
        # A contract that has to be bid before the opponents bid it is listed only if there is no other.
        return score, {final for final in safe if not opponents_prefer(final, score, 0)} or safe

    return par
