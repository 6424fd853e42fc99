"""Seats, strains, cards and deals."""

from dataclasses import dataclass
from enum import StrEnum

RANKS = "AKQJT98765432"


class Side(StrEnum):
    NS = "NS"
    EW = "EW"

    @property
    def label(self) -> str:
        return "N-S" if self is Side.NS else "E-W"

    @property
    def side(self) -> "Side":
        """So that a declarer can be asked for its side, whether it is known by seat or only by side."""
        return self

    @property
    def other(self) -> "Side":
        return Side.EW if self is Side.NS else Side.NS

    @property
    def sign(self) -> int:
        """What turns a figure for N-S into this side's, and back."""
        return 1 if self is Side.NS else -1

    @property
    def seats(self) -> tuple["Seat", "Seat"]:
        return (Seat.NORTH, Seat.SOUTH) if self is Side.NS else (Seat.EAST, Seat.WEST)


class Seat(StrEnum):
    """Listed clockwise."""

    NORTH = "N"
    EAST = "E"
    SOUTH = "S"
    WEST = "W"

    @property
    def label(self) -> str:
        return self.name.title()

    @property
    def side(self) -> Side:
        return Side.NS if self in "NS" else Side.EW

    @property
    def left(self) -> "Seat":
        """The next seat clockwise: on lead when this seat declares."""
        return SEATS[(SEATS.index(self) + 1) % 4]

    @property
    def partner(self) -> "Seat":
        return SEATS[(SEATS.index(self) + 2) % 4]


class Strain(StrEnum):
    """Listed in bidding order."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"
    NOTRUMP = "NT"

    @property
    def symbol(self) -> str:
        return _SYMBOLS[self]


SEATS = tuple(Seat)
STRAINS = tuple(Strain)
SUITS = (Strain.SPADES, Strain.HEARTS, Strain.DIAMONDS, Strain.CLUBS)  # the order a hand is written in
_SYMBOLS = dict(zip(STRAINS, ("♣", "♦", "♥", "♠", "NT"), strict=True))


class Vulnerability(StrEnum):
    """The values are PBN's."""

    NONE = "None"
    NS = "NS"
    EW = "EW"
    BOTH = "All"

    def covers(self, side: Side) -> bool:
        return self is Vulnerability.BOTH or self.value == side.value


def dealer_of(board_number: int) -> Seat:
    """Law 2."""
    return SEATS[(board_number - 1) % 4]


def vulnerability_of(board_number: int) -> Vulnerability:
    """Law 2: each run of four boards starts one step further round None, N-S, E-W, Both."""
    index = (board_number - 1) % 16
    return tuple(Vulnerability)[(index + index // 4) % 4]


@dataclass(frozen=True, slots=True)
class Card:
    suit: Strain
    rank: str  # one of RANKS

    def __str__(self) -> str:
        return f"{self.suit}{self.rank}"


@dataclass(frozen=True, slots=True)
class Hand:
    """Each suit is its ranks, high to low, with T for ten."""

    spades: str
    hearts: str
    diamonds: str
    clubs: str

    @property
    def suits(self) -> tuple[str, str, str, str]:
        return (self.spades, self.hearts, self.diamonds, self.clubs)

    def holding(self, suit: Strain) -> str:
        return self.suits[SUITS.index(suit)]

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(
            Card(suit, rank) for suit, ranks in zip(SUITS, self.suits, strict=True) for rank in ranks
        )

    @property
    def hcp(self) -> int:
        ranks = "".join(self.suits)
        return 4 * ranks.count("A") + 3 * ranks.count("K") + 2 * ranks.count("Q") + ranks.count("J")

    def __contains__(self, card: Card) -> bool:
        return card.rank in self.holding(card.suit)

    def __len__(self) -> int:
        return sum(map(len, self.suits))

    def __str__(self) -> str:
        return ".".join(self.suits)


@dataclass(frozen=True, slots=True)
class Deal:
    """Four hands of 13 distinct cards. Nothing else can be made: the solver gives nonsense for it."""

    north: Hand
    east: Hand
    south: Hand
    west: Hand

    def __post_init__(self) -> None:
        for seat, hand in zip(SEATS, self.hands, strict=True):
            if len(hand) != 13:
                raise ValueError(f"{seat.label} has {len(hand)} cards")
        for suit, holdings in zip(SUITS, zip(*(hand.suits for hand in self.hands), strict=True), strict=True):
            dealt = "".join(holdings)
            if missing := [rank for rank in RANKS if rank not in dealt]:
                raise ValueError(f"no hand has the {missing[0].replace('T', '10')} of {suit.name.lower()}")

    @classmethod
    def parse(cls, text: str) -> "Deal":
        """Read a tidy PBN deal, such as `str` writes. The PBN reader copes with untidy ones."""
        first = SEATS.index(Seat(text[0]))
        hands = [Hand(*hand.split(".")) for hand in text[2:].split()]
        return cls(*(hands[(index - first) % 4] for index in range(4)))

    @property
    def hands(self) -> tuple[Hand, Hand, Hand, Hand]:
        return (self.north, self.east, self.south, self.west)

    def hand(self, seat: Seat) -> Hand:
        return self.hands[SEATS.index(seat)]

    def hcp(self, side: Side) -> int:
        return sum(self.hand(seat).hcp for seat in side.seats)

    def fit(self, side: Side, suit: Strain) -> int:
        return sum(len(self.hand(seat).holding(suit)) for seat in side.seats)

    def __str__(self) -> str:
        return "N:" + " ".join(map(str, self.hands))
