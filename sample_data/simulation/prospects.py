"""What a club field is likely to do with a deal: contracts from points and fits, tricks near double dummy."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from math import exp
from random import Random
from statistics import NormalDist

from acblmerge.model.cards import RANKS, SUITS, Deal, Hand, Seat, Side, Strain, Vulnerability
from acblmerge.model.contracts import Contract, Doubling, PassOut, Play
from acblmerge.model.double_dummy import TABLE_ORDER, TrickTable
from acblmerge.model.scoring import ns_score

_MAJORS = (Strain.HEARTS, Strain.SPADES)
_TRICKS_OVER_DOUBLE_DUMMY = {-2: 0.03, -1: 0.17, 0: 0.55, 1: 0.22, 2: 0.03}
_TOO_RARE = 0.002
_UNSEEN_DEALS = 400
_SKILL_EFFECT = 0.25  # puts the best pairs near 58% over a season
_NORMAL = NormalDist()


class Prospects:
    """The likely results on one board, from the worst for N-S to the best."""

    def __init__(self, deal: Deal, vulnerability: Vulnerability, table: TrickTable | None = None) -> None:
        chances = list(_results(deal, table or _estimated_table(deal)))
        least = _TOO_RARE * sum(chance for _, chance in chances)
        ranked = sorted(
            ((ns_score(play, vulnerability), play, chance) for play, chance in chances if chance >= least),
            key=lambda row: row[0],
        )
        self._results = [(score, play) for score, play, _ in ranked]
        self._bounds = list(accumulate(chance for _, _, chance in ranked))

    def draw(self, rng: Random, ns_skill: float, ew_skill: float) -> tuple[int, Play | PassOut]:
        """Return a N-S score and its play. The better side gains, and weak tables stray further."""
        spread = max(0.5, 0.95 - 0.15 * (ns_skill + ew_skill))
        luck = _NORMAL.cdf(rng.gauss(_SKILL_EFFECT * (ns_skill - ew_skill), spread))
        return self._results[bisect_right(self._bounds, luck * self._bounds[-1], hi=len(self._bounds) - 1)]


def shuffled_deal(rng: Random) -> Deal:
    pack = list(range(52))
    rng.shuffle(pack)
    hands = (sorted(pack[start : start + 13]) for start in range(0, 52, 13))
    return Deal(
        *(
            Hand(*("".join(RANKS[card % 13] for card in hand if card // 13 == suit) for suit in range(4)))
            for hand in hands
        )
    )


def shuffled_deals(count: int, seed: int | str = 0) -> dict[int, Deal]:
    """Return deals by board number, from 1."""
    rng = Random(f"deals {seed}")
    return {number: shuffled_deal(rng) for number in range(1, count + 1)}


def unseen_prospects(hand_set: str, number: int, vulnerability: Vulnerability) -> Prospects:
    """Stand in for a board whose deal is not kept. A stock of deals is reused, for speed."""
    return _stock_prospects(Random(f"{hand_set} {number}").randrange(_UNSEEN_DEALS), vulnerability)


@cache
def _stock_prospects(index: int, vulnerability: Vulnerability) -> Prospects:
    return Prospects(shuffled_deal(Random(f"stock {index}")), vulnerability)


def _estimated_table(deal: Deal) -> TrickTable:
    """A rule of thumb in place of the solver."""
    tricks = {
        (side, strain): (6.2 if strain is Strain.NOTRUMP else 7.6) + 0.43 * (_points(deal, side, strain) - 20)
        for side in Side
        for strain in Strain
    }
    return TrickTable(tuple(min(13, max(0, round(tricks[seat.side, s]))) for seat, s in TABLE_ORDER))


def _points(deal: Deal, side: Side, strain: Strain) -> float:
    """High cards, with something for extra trumps and, given a fit, for short suits."""
    if strain is Strain.NOTRUMP:
        return deal.hcp(side)
    fit = deal.fit(side, strain)
    shortness = sum(max(0, 2 - len(holding)) for seat in side.seats for holding in deal.hand(seat).suits)
    return deal.hcp(side) + 1.3 * (fit - 8) + (1.2 * shortness if fit >= 8 else 0)


def _chance(margin: float) -> float:
    return 1 / (1 + exp(-margin))


def _opens(hand: Hand) -> bool:
    """By points, by the rule of twenty, or with a weak two."""
    *_, second, longest = sorted(map(len, hand.suits))
    return hand.hcp >= 12 or hand.hcp + longest + second >= 20 or longest >= 6


def _results(deal: Deal, table: TrickTable) -> Iterator[tuple[Play | PassOut, float]]:
    if not any(map(_opens, deal.hands)):
        yield PassOut(), 0.8
    best = {side: max(_points(deal, side, strain) for strain in Strain) for side in Side}
    for side in Side:
        buys = _chance((best[side] - best[side.other] - 1) / 1.8)
        for strain, liking in _strains(deal, side).items():
            for level, reached in _levels(deal, side, strain, best[side.other]).items():
                for declarer, seated in _declarers(deal, side, strain).items():
                    for play, chance in _plays(deal, table, Contract(level, strain), declarer):
                        # A side that is outbid at most tables does not steal a game at the others.
                        if buys > 0.3 or level < 4 or play.overtricks < 0:
                            yield play, buys * liking * reached * seated * chance


def _strains(deal: Deal, side: Side) -> dict[Strain, float]:
    """Eight-card majors first; then notrump, given the points and no wild shape; then minors."""
    likings = {}
    for suit in SUITS:
        if (fit := deal.fit(side, suit)) >= 7:
            longest = max(len(deal.hand(seat).holding(suit)) for seat in side.seats)
            liking = 3.0 ** (fit - 8) if fit >= 8 else 0.01 * (longest - 3) ** 2
            likings[suit] = liking * (8 if suit in _MAJORS else 0.5)
    short_suits = sum(len(holding) < 2 for seat in side.seats for holding in deal.hand(seat).suits)
    likings[Strain.NOTRUMP] = 2.5 * _chance(deal.hcp(side) - 21.5) / (1 + short_suits)
    total = sum(likings.values())
    return {strain: liking / total for strain, liking in likings.items() if liking > 0.02 * total}


def _levels(deal: Deal, side: Side, strain: Strain, opposing_points: float) -> dict[int, float]:
    points = _points(deal, side, strain)
    if strain is Strain.NOTRUMP:
        game_level, game_points, partials = 3, 23.8, {1: 0.9, 2: 0.1} if points < 23 else {1: 0.5, 2: 0.5}
    else:
        game_level, game_points = (4, 24.6) if strain in _MAJORS else (5, 28.5)
        pushed = _chance(1.5 * (deal.fit(side, strain) - 8.5) + (strain not in _MAJORS))
        partials = {2: 1 - pushed, 3: pushed}
    if strain is not Strain.NOTRUMP and opposing_points > 26 and deal.fit(side, strain) >= 9:
        game_points, game_level = 19, 4 if strain is Strain.SPADES else 5  # a sacrifice
    game, slam = _chance((points - game_points) / 0.9), _chance((points - 33) / 1.1)
    levels = {level: share * (1 - game) for level, share in partials.items()}
    return levels | {game_level: game * (1 - slam), 6: game * slam}


def _declarers(deal: Deal, side: Side, strain: Strain) -> dict[Seat, float]:
    """The longer trumps usually declare; in notrump, the stronger hand."""
    first, second = (
        hand.hcp / 3 if strain is Strain.NOTRUMP else 1.5 * len(hand.holding(strain)) + hand.hcp / 5
        for hand in map(deal.hand, side.seats)
    )
    return dict(
        zip(side.seats, (_chance(1.5 * (first - second)), _chance(1.5 * (second - first))), strict=True)
    )


def _plays(deal: Deal, table: TrickTable, contract: Contract, declarer: Seat) -> Iterator[tuple[Play, float]]:
    best_play = table.tricks(declarer, contract.strain)
    outgunned = contract.level >= 4 and deal.hcp(declarer.side) < 19
    too_high = contract.level >= 3 and contract.tricks_needed - best_play >= 2
    doubled = 0.8 if outgunned else 0.2 if too_high else 0
    most = max(best_play, 12)  # nobody is given a thirteenth trick
    for extra, chance in _TRICKS_OVER_DOUBLE_DUMMY.items():
        if 0 <= (tricks := best_play + extra) <= most:
            yield Play(contract, declarer, tricks), chance * (1 - doubled)
            if doubled:
                penalised = Contract(contract.level, contract.strain, Doubling.DOUBLED)
                yield Play(penalised, declarer, tricks), chance * doubled
