"""What a score shows when its contract is unknown: how it differs from the scores that it beat or lost to."""

from collections.abc import Iterator
from enum import StrEnum, auto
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


class Gap(StrEnum):
    """What lies between two scores."""

    BONUS = auto()  # one has a game or slam bonus that the other lacks
    SMALL = auto()  # a trick or two, or the strain, in contracts that made
    OTHER = auto()  # plus against minus, and penalties


_BONUS, _SMALL, _OTHER = Gap  # an enum's members are slow to look up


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


def score_stories(yardstick: Yardstick, vulnerable: tuple[bool, bool]) -> Iterator[ScoreStory]:
    """One for each of a side's scores on a board. `vulnerable` is for this side, and then its opponents."""
    field = [
        (score, _zones(vulnerable[score < 0]).get(abs(score)), n)
        for score, n in sorted(yardstick.counts.items())
    ]
    against, other_tables = yardstick.unit.against, yardstick.counts.total() - 1
    for score, zone, count in field:
        shares: dict[Gap, float] = {}
        gaps = []
        for other, other_zone, tables in field:
            if other != score:
                gap = _gap(score, zone, other, other_zone)
                shares[gap] = shares.get(gap, 0) + tables * yardstick.per_table * against(score, other)
                gaps.append((gap, other, other_zone, tables))
        gained = sum(shares.values()) > 0
        main = (max if gained else min)(shares, key=shares.__getitem__, default=None)
        rivals: list[tuple[int, Zone | None]] = []
        for gap, other, other_zone, tables in gaps:
            if gap is main and (other < score) == gained:
                rivals += [(other, other_zone)] * tables
        yield ScoreStory(score, zone, other_tables, count - 1, shares, main, tuple(rivals))


def _gap(score: int, zone: Zone | None, other: int, other_zone: Zone | None) -> Gap:
    if score * other > 0 and zone is not None and zone is other_zone:
        return _SMALL if abs(score - other) <= _TWO_OVERTRICKS else _OTHER
    return _BONUS if zone or other_zone else _OTHER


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
