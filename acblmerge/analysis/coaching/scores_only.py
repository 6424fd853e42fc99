"""What a score shows when its contract is unknown: how it differs from the scores that it beat or lost to."""

from collections import Counter, defaultdict
from enum import Enum, auto
from functools import cache
from itertools import product

from msgspec import Struct

from acblmerge.analysis.coaching.differences import Zone
from acblmerge.analysis.coaching.yardstick import Yardstick
from acblmerge.model.cards import Strain
from acblmerge.model.contracts import Contract
from acblmerge.model.scoring import declarer_score

_TWO_OVERTRICKS = 60
# These multiples of 50 are more often a contract made than a penalty.
_LIKELIER_MADE = {False: (400, 450), True: (600, 650)}


class Gap(Enum):
    """What lies between two scores."""

    BONUS = auto()  # one has a game or slam bonus that the other lacks
    SMALL = auto()  # a trick or two, or the strain, in contracts that made
    OTHER = auto()  # plus against minus, and penalties


class ScoreStory(Struct, frozen=True, gc=False):
    """One side's score beside those of the others who held its cards."""

    score: int
    zone: Zone | None  # of the contract that it looks like, made by whoever went plus
    other_tables: int
    ties: int
    shares: dict[Gap, float]  # of its distance from average
    gap: Gap | None  # the one that did most
    rivals: tuple[tuple[int, Zone | None], ...]  # the scores beyond that gap, one for each table

    @property
    def total(self) -> float:
        return sum(self.shares.values())


def score_story(score: int, yardstick: Yardstick, vulnerable: tuple[bool, bool]) -> ScoreStory:
    """The yardstick holds this side's scores. `vulnerable` is for this side, and then its opponents."""

    def zone(of: int) -> Zone | None:
        return _zones(vulnerable[of < 0]).get(abs(of))

    others = yardstick.counts - Counter([score])
    gaps = {other: _gap(score, zone(score), other, zone(other)) for other in others if other != score}
    shares: defaultdict[Gap, float] = defaultdict(float)
    for other, gap in gaps.items():
        shares[gap] += others[other] * yardstick.per_table * yardstick.unit.against(score, other)
    sign = 1 if sum(shares.values()) > 0 else -1
    main = max(shares, key=lambda gap: sign * shares[gap], default=None)
    beyond = sorted(other for other, gap in gaps.items() if gap is main and sign * (score - other) > 0)
    rivals = tuple((other, zone(other)) for other in beyond for _ in range(others[other]))
    return ScoreStory(score, zone(score), others.total(), others[score], dict(shares), main, rivals)


def _gap(score: int, zone: Zone | None, other: int, other_zone: Zone | None) -> Gap:
    same_side = score * other > 0
    if same_side and zone is not None and zone is other_zone:
        return Gap.SMALL if abs(score - other) <= _TWO_OVERTRICKS else Gap.OTHER
    return Gap.BONUS if zone or other_zone else Gap.OTHER


@cache
def _zones(vulnerable: bool) -> dict[int, Zone]:
    """The scores of undoubled contracts that made, less those that are likelier to be penalties."""
    contracts = [Contract(level, strain) for level, strain in product(range(1, 8), Strain)]
    return {
        score: Zone.of(contract)
        for contract in contracts
        for tricks in range(contract.tricks_needed, 14)
        if (score := declarer_score(contract, tricks, vulnerable)) % 50 or score in _LIKELIER_MADE[vulnerable]
    }
