"""The duplicate scoring table, Law 77, and the IMP scale, Law 78."""

from bisect import bisect_right

from acblmerge.model.cards import Side, Strain, Vulnerability
from acblmerge.model.contracts import Contract, Doubling, PassOut, Play

_MULTIPLIER = {Doubling.NONE: 1, Doubling.DOUBLED: 2, Doubling.REDOUBLED: 4}
_IMP_STEPS = (
    20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600,
    750, 900, 1100, 1300, 1500, 1750, 2000, 2250, 2500, 3000, 3500, 4000,
)  # fmt: skip


def imps(difference: int) -> int:
    size = bisect_right(_IMP_STEPS, abs(difference))
    return size if difference >= 0 else -size


def ns_score(play: Play | PassOut, vulnerability: Vulnerability) -> int:
    if isinstance(play, PassOut):
        return 0
    side = play.declarer.side
    score = declarer_score(play.contract, play.tricks_taken, vulnerability.covers(side))
    return score if side is Side.NS else -score


def declarer_score(contract: Contract, tricks_taken: int, vulnerable: bool) -> int:
    overtricks = tricks_taken - contract.tricks_needed
    multiplier = _MULTIPLIER[contract.doubling]
    if overtricks < 0:
        return -_penalty(-overtricks, multiplier, vulnerable)
    trick_value = 20 if contract.strain in (Strain.CLUBS, Strain.DIAMONDS) else 30
    score = (contract.level * trick_value + (10 if contract.strain is Strain.NOTRUMP else 0)) * multiplier
    score += 50 if score < 100 else 500 if vulnerable else 300
    if contract.level == 6:
        score += 750 if vulnerable else 500
    elif contract.level == 7:
        score += 1500 if vulnerable else 1000
    if contract.doubling is Doubling.NONE:
        return score + overtricks * trick_value
    return score + multiplier * (25 + overtricks * (100 if vulnerable else 50))


def _penalty(undertricks: int, multiplier: int, vulnerable: bool) -> int:
    if multiplier == 1:
        return undertricks * (100 if vulnerable else 50)
    if vulnerable:
        doubled = 300 * undertricks - 100
    else:
        doubled = 200 * undertricks - 100 + 100 * max(0, undertricks - 3)
    return doubled * multiplier // 2
