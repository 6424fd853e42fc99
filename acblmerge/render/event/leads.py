"""Opening leads with all four hands in view: which give nothing away, and what the chosen one cost."""

from dataclasses import dataclass

from markupsafe import Markup

from acblmerge.model.boards import Board, Result
from acblmerge.model.cards import SUITS, Strain
from acblmerge.model.contracts import Play
from acblmerge.model.double_dummy import LeadTable
from acblmerge.render.event.notation import ranks_text, with_suits


@dataclass(frozen=True, slots=True)
class BestLeads:
    against: Markup  # such as `♠ by North`
    cards: Markup
    tricks: int  # declarer's, after any of these cards


def best_leads(board: Board) -> tuple[BestLeads, ...]:
    return tuple(map(_best, board.analysis.leads)) if board.analysis else ()


def lead_cost(board: Board, result: Result) -> int | None:
    """Tricks that the lead gave away, double dummy; None unless the leader's hand is known to hold it."""
    table = _table_for(board, result)
    if not (table and isinstance(result.play, Play)):
        return None
    lead = result.play.lead
    return next((tricks - _fewest_tricks(table) for card, tricks in table.tricks_after if card == lead), None)


def _table_for(board: Board, result: Result) -> LeadTable | None:
    play = result.play
    if not (board.analysis and isinstance(play, Play)) or result.foul_group:
        return None
    wanted = (play.declarer, play.contract.strain)
    return next((table for table in board.analysis.leads if (table.declarer, table.strain) == wanted), None)


def _fewest_tricks(table: LeadTable) -> int:
    return min(tricks for _, tricks in table.tricks_after)


def _best(table: LeadTable) -> BestLeads:
    fewest = _fewest_tricks(table)
    if all(tricks == fewest for _, tricks in table.tricks_after):
        cards = "any card"
    else:
        cards = ", ".join(filter(None, (_best_in_suit(table, suit, fewest) for suit in SUITS)))
    against = f"{table.strain.symbol} by {table.declarer.label}"
    return BestLeads(with_suits(against), with_suits(cards), fewest)


def _best_in_suit(table: LeadTable, suit: Strain, fewest: int) -> str:
    held = [(card.rank, tricks) for card, tricks in table.tricks_after if card.suit is suit]
    best = [rank for rank, tricks in held if tricks == fewest]
    if not best:
        return ""
    text = f"any {suit.symbol}" if len(best) == len(held) > 1 else suit.symbol + ranks_text(best)
    return text.replace(" ", "\xa0")
