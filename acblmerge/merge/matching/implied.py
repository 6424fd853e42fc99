"""What a result at one table implies about the cards, whether or not its contract is known.

The figures are round numbers for club play. docs/checks.md says how well they serve.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import product
from math import exp

from acblmerge.model.cards import STRAINS, Side, Strain, Vulnerability
from acblmerge.model.contracts import Contract, Doubling
from acblmerge.model.scoring import declarer_score

# For each level from 1 to 7: how many contracts in a hundred, and the declaring side's HCP when just made.
_NOTRUMP = ((9, 21), (4, 23), (22, 25.5), (0.3, 27), (0.05, 29), (1.3, 31), (0.1, 33))
_MAJOR = ((0.8, 21), (7, 21), (5, 21.5), (12, 24), (1, 24), (0.8, 28.5), (0.05, 31))
_MINOR = ((0.3, 20.5), (1.8, 20.5), (3, 21), (1, 21.5), (1.2, 24), (0.4, 28.5), (0.03, 31))
_BY_STRAIN = dict(zip(STRAINS, (_MINOR, _MINOR, _MAJOR, _MAJOR, _NOTRUMP), strict=True))
_DOUBLING_SHARE = {Doubling.NONE: 0.95, Doubling.DOUBLED: 0.048, Doubling.REDOUBLED: 0.002}
_HCP_PER_TRICK = 0.8
_HCP_LESS_WHEN_DOUBLED = 2.5
_TRICK_SPREAD = 1.5


@dataclass(frozen=True, slots=True)
class Implied:
    ns_hcp: float
    declared: tuple[tuple[Side, Strain, float], ...]  # who may have played in what, and the chance of it


NOTHING = Implied(20, ())  # a pass-out, or a score that no contract gives


@cache
def implied_by_contract(side: Side, contract: Contract, tricks_taken: int) -> Implied:
    hcp = _BY_STRAIN[contract.strain][contract.level - 1][1]
    hcp += _HCP_PER_TRICK * (tricks_taken - contract.tricks_needed)
    if contract.doubling is not Doubling.NONE:
        hcp -= _HCP_LESS_WHEN_DOUBLED
    return Implied(hcp if side is Side.NS else 40 - hcp, ((side, contract.strain, 1.0),))


@cache
def implied_by_score(ns_score: int, vulnerability: Vulnerability) -> Implied:
    """Average over the contracts that give this score, each weighted by how common it is."""
    ways = [
        (implied_by_contract(side, contract, tricks), _how_common(contract, tricks))
        for side, score in ((Side.NS, ns_score), (Side.EW, -ns_score))
        for contract, tricks in _ways_to_score(vulnerability.covers(side)).get(score, ())
    ]
    if not ways:
        return NOTHING
    total = sum(weight for _, weight in ways)
    declared: dict[tuple[Side, Strain], float] = defaultdict(float)
    for implied, weight in ways:
        declared[implied.declared[0][:2]] += weight / total
    hcp = sum(implied.ns_hcp * weight for implied, weight in ways) / total
    return Implied(hcp, tuple((side, strain, chance) for (side, strain), chance in declared.items()))


@cache
def is_possible(ns_score: int, vulnerability: Vulnerability) -> bool:
    return (
        ns_score == 0
        or ns_score in _ways_to_score(vulnerability.covers(Side.NS))
        or -ns_score in _ways_to_score(vulnerability.covers(Side.EW))
    )


@cache
def _ways_to_score(vulnerable: bool) -> dict[int, list[tuple[Contract, int]]]:
    ways: dict[int, list[tuple[Contract, int]]] = {}
    for level, strain, doubling in product(range(1, 8), STRAINS, Doubling):
        contract = Contract(level, strain, doubling)
        for tricks in range(14):
            ways.setdefault(declarer_score(contract, tricks, vulnerable), []).append((contract, tricks))
    return ways


def _how_common(contract: Contract, tricks_taken: int) -> float:
    usual_overtricks = 0.7 - 0.2 * contract.level if contract.doubling is Doubling.NONE else -1.5
    surprise = (tricks_taken - contract.tricks_needed - usual_overtricks) / _TRICK_SPREAD
    share = _BY_STRAIN[contract.strain][contract.level - 1][0] * _DOUBLING_SHARE[contract.doubling]
    return share * exp(-(surprise**2) / 2)
