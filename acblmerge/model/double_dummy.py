"""What best play by all four players gives on a deal."""

from dataclasses import dataclass

from acblmerge.model.cards import STRAINS, Card, Seat, Strain
from acblmerge.model.contracts import Contract, Play

# The order of PBN's DoubleDummyTricks: each declarer's five strains in turn.
TABLE_ORDER = tuple((Seat(seat), strain) for seat in "NSEW" for strain in reversed(STRAINS))
_POSITION = {cell: position for position, cell in enumerate(TABLE_ORDER)}


@dataclass(frozen=True, slots=True)
class TrickTable:
    """Declarer's tricks for all 20 cases, in TABLE_ORDER."""

    cells: tuple[int, ...]

    def __post_init__(self) -> None:
        if len(self.cells) != 20 or not all(0 <= tricks <= 13 for tricks in self.cells):
            raise ValueError("a trick table has 20 numbers from 0 to 13")

    @classmethod
    def parse(cls, digits: str) -> "TrickTable":
        return cls(tuple(int(digit, 16) for digit in digits))

    def tricks(self, declarer: Seat, strain: Strain) -> int:
        return self.cells[_POSITION[declarer, strain]]

    def tricks_for(self, play: Play) -> int | None:
        """What declarer could take; None if that depends on a seat which nobody recorded."""
        seats = (play.seat,) if play.seat else play.declarer.side.seats
        tricks = {self.tricks(seat, play.contract.strain) for seat in seats}
        return tricks.pop() if len(tricks) == 1 else None

    def __str__(self) -> str:
        return "".join(f"{tricks:x}" for tricks in self.cells)


@dataclass(frozen=True, slots=True)
class ParContract:
    """A making contract is at the highest level that makes; a sacrifice is doubled."""

    contract: Contract
    declarers: tuple[Seat, ...]  # one or both seats of one side: those that take these tricks
    tricks_taken: int


@dataclass(frozen=True, slots=True)
class Par:
    ns_score: int  # allows for the dealer
    contracts: tuple[ParContract, ...]  # none when par is a pass-out
    # Set where it matters which side bids first: par if the side that lost that race had won it.
    # With the opposite score, that is the case shown with a plus-or-minus sign.
    if_other_side_opens: "Par | None" = None


@dataclass(frozen=True, slots=True)
class TotalTricks:
    """Both sides' tricks and trumps in their best fits."""

    tricks: int
    trumps: int


@dataclass(frozen=True, slots=True)
class LeadTable:
    """Declarer's tricks after each of the 13 opening leads."""

    declarer: Seat
    strain: Strain
    tricks_after: tuple[tuple[Card, int], ...]  # in the order of the leader's hand


@dataclass(frozen=True, slots=True)
class Analysis:
    table: TrickTable
    par: Par
    total_tricks: TotalTricks
    leads: tuple[LeadTable, ...] = ()  # for the contracts played, where leads were recorded
