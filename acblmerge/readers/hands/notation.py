"""Hands as people and programs write them. A fault is a ValueError whose text is fit for a message."""

from collections.abc import Sequence

from acblmerge.model.cards import RANKS, SEATS, SUITS, Deal, Hand, Seat

_VOID_MARKS = "-–—"


def make_hand(holdings: Sequence[str]) -> Hand:
    """Take spades, hearts, diamonds and clubs, in either case and any order of rank, with 10 or T."""
    if len(holdings) != 4:
        raise ValueError("a hand does not have four suits")
    return Hand(*map(_tidy, holdings))


def _tidy(holding: str) -> str:
    ranks = holding.upper().replace("10", "T").replace(" ", "").strip(_VOID_MARKS)
    if ranks.strip(RANKS):
        raise ValueError("a hand has something in it that is not a card")
    if len(ranks) > 13:
        raise ValueError("a hand has more than 13 cards in one suit")
    return "".join(sorted(ranks, key=RANKS.index))


def dotted_hand(text: str) -> Hand:
    """Read `A7.864.QJT73.AKQ`. Each suit may start with its letter or symbol."""
    holdings = text.upper().split(".", 4)
    for index, suit in enumerate(SUITS[: len(holdings)]):
        holdings[index] = holdings[index].removeprefix(suit).removeprefix(suit.symbol)
    return make_hand(holdings)


def make_deal(clockwise: Sequence[Hand | None], first: Seat = Seat.NORTH) -> Deal:
    """Seat four hands, starting from `first`. One may be None: it gets the cards that are left."""
    given = [hand for hand in clockwise if hand is not None]
    if len(clockwise) > 4:
        raise ValueError("it has more than four hands")
    if len(clockwise) < 4 or len(given) < 3:
        raise ValueError("it does not have all four hands")
    seats = [SEATS[(SEATS.index(first) + step) % 4] for step in range(4)]
    hands = {seat: hand for seat, hand in zip(seats, clockwise, strict=True) if hand is not None}
    for seat, hand in hands.items():
        if len(hand) != 13:
            raise ValueError(f"{seat.label} has {len(hand)} cards")
    rest = []
    for suit in SUITS:
        dealt = "".join(hand.holding(suit) for hand in given)
        if len(set(dealt)) < len(dealt):
            rank = next(rank for rank in RANKS if dealt.count(rank) > 1)
            raise ValueError(f"the {rank.replace('T', '10')} of {suit.name.lower()} is dealt twice")
        rest.append("".join(rank for rank in RANKS if rank not in dealt))
    return Deal(*(hands.get(seat, Hand(*rest)) for seat in SEATS))
