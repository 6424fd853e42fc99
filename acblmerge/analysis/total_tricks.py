"""The Law of Total Tricks."""

from acblmerge.model.cards import SUITS, Deal, Side
from acblmerge.model.double_dummy import TotalTricks, TrickTable


def total_tricks(deal: Deal, table: TrickTable) -> TotalTricks:
    """Each side plays in its longest fit, from its better seat; more tricks break a tie in length."""
    fits = [_best_fit(deal, table, side) for side in Side]
    return TotalTricks(tricks=sum(tricks for _, tricks in fits), trumps=sum(trumps for trumps, _ in fits))


def _best_fit(deal: Deal, table: TrickTable, side: Side) -> tuple[int, int]:
    return max((deal.fit(side, suit), table.tricks(seat, suit)) for suit in SUITS for seat in side.seats)
