"""Contracts, and what happened to them at a table."""

from dataclasses import dataclass
from enum import StrEnum

from acblmerge.model.cards import RANKS, Card, Deal, Seat, Side, Strain


class Doubling(StrEnum):
    NONE = ""
    DOUBLED = "X"
    REDOUBLED = "XX"


@dataclass(frozen=True, slots=True)
class Contract:
    level: int
    strain: Strain
    doubling: Doubling = Doubling.NONE

    @property
    def tricks_needed(self) -> int:
        return self.level + 6

    def __str__(self) -> str:
        return f"{self.level}{self.strain}{self.doubling}"


@dataclass(frozen=True, slots=True)
class TableRecord:
    """The calls and cards at an online table. The director may since have awarded another contract."""

    auction: tuple[str, ...]  # from the dealer's call to the last pass: `1NT`, `P`, `X`, `XX`
    contract: Contract | None = None  # the one that was played; None for a pass-out
    declarer: Seat | None = None
    cards: tuple[Card, ...] = ()  # in the order of play; fewer than 52 after a claim

    def fits(self, deal: Deal) -> bool:
        """Each card was in the hand whose turn it was, and followed suit where it could."""
        if not (self.contract and self.declarer):
            return not self.cards
        held = {seat: set(deal.hand(seat).cards) for seat in Seat}
        seat, trumps = self.declarer.left, self.contract.strain
        trick: dict[Card, Seat] = {}
        for card in self.cards:
            led = next(iter(trick), card).suit
            if card not in held[seat] or (card.suit is not led and any(c.suit is led for c in held[seat])):
                return False
            held[seat].remove(card)
            trick[card] = seat
            seat = seat.left
            if len(trick) == 4:
                best = min(
                    trick, key=lambda c: (c.suit is not trumps, c.suit is not led, RANKS.index(c.rank))
                )
                seat, trick = trick[best], {}
        return True


@dataclass(frozen=True, slots=True)
class Play:
    """A contract that was played out."""

    contract: Contract
    declarer: Seat | Side  # scoring devices can be set to record only the side
    tricks_taken: int
    lead: Card | None = None
    record: TableRecord | None = None

    @property
    def seat(self) -> Seat | None:
        """Declarer's seat, where it is known."""
        return self.declarer if isinstance(self.declarer, Seat) else None

    @property
    def overtricks(self) -> int:
        """Negative when the contract failed."""
        return self.tricks_taken - self.contract.tricks_needed


@dataclass(frozen=True, slots=True)
class PassOut:
    """Nobody bid: a real result with a score of zero, and no declarer or lead."""

    record: TableRecord | None = None


class LeadCheck(StrEnum):
    OK = "ok"
    PARTNER = "partner"  # the leader's partner held the card
    WRONG = "wrong"  # declarer or dummy held it


def check_lead(deal: Deal, declarer: Seat | Side, lead: Card) -> LeadCheck:
    if isinstance(declarer, Side):
        defenders = declarer.other.seats
        return LeadCheck.OK if any(lead in deal.hand(seat) for seat in defenders) else LeadCheck.WRONG
    if lead in deal.hand(declarer.left):
        return LeadCheck.OK
    return LeadCheck.PARTNER if lead in deal.hand(declarer.left.partner) else LeadCheck.WRONG


def is_as_played(play: Play | PassOut | None, record: TableRecord) -> bool:
    """False where the director has awarded another contract than the table's."""
    awarded = (play.contract, play.declarer) if isinstance(play, Play) else (None, None)
    return awarded == (record.contract, record.declarer)
