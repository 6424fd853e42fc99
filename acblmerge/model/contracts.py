"""Contracts, and what happened to them at a table."""

from dataclasses import dataclass
from enum import StrEnum

from acblmerge.model.cards import Card, Deal, Seat, Side, Strain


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
class Play:
    """A contract that was played out."""

    contract: Contract
    declarer: Seat | Side  # scoring devices can be set to record only the side
    tricks_taken: int
    lead: Card | None = None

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
