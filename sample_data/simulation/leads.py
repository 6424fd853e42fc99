"""Opening leads by the book: top of a sequence, a singleton against a suit, fourth best."""

from random import Random

from acblmerge.model.cards import RANKS, SUITS, Card, Deal, Strain
from acblmerge.model.contracts import Play

_SEQUENCES = ("AK", "KQ", "QJ", "JT")


def choose_lead(rng: Random, deal: Deal, play: Play) -> Card:
    assert play.seat
    leader, trumps = play.seat.left, play.contract.strain
    hand = deal.hand(leader)
    suits = [suit for suit in SUITS if hand.holding(suit)]
    appeal = [_appeal(hand.holding(suit), suit, trumps) for suit in suits]
    # Partner will often have bid a long suit.
    bid = [3 if len(deal.hand(leader.partner).holding(suit)) >= 5 else 1 for suit in suits]
    suit = rng.choices(suits, [(a * b) ** 2 for a, b in zip(appeal, bid, strict=True)])[0]
    return Card(suit, _rank(hand.holding(suit), trumps))


def _appeal(holding: str, suit: Strain, trumps: Strain) -> float:
    sequence = holding.startswith(_SEQUENCES)
    if trumps is Strain.NOTRUMP:
        return 2.0 ** len(holding) * (1.5 if sequence else 1)
    if suit is trumps:
        return 0.6 if RANKS.index(holding[0]) > RANKS.index("J") else 0.1
    if sequence or (len(holding) == 1 and holding not in "AKQ"):
        return 4
    return 0.3 if holding[0] == "A" or (len(holding) < 3 and holding[0] in "KQ") else 1


def _rank(holding: str, trumps: Strain) -> str:
    if len(holding) <= 2:
        return holding[0]
    if trumps is Strain.NOTRUMP:
        solid = holding[:3] in RANKS and holding[0] in "AKQJT"
        return holding[0] if solid else holding[:4][-1]
    return holding[0] if holding.startswith(("A", *_SEQUENCES)) else holding[:4][-1]
