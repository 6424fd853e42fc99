"""A deal's diagram, and its double dummy analysis in words."""

from dataclasses import dataclass

from markupsafe import Markup

from acblmerge.model.cards import SEATS, STRAINS, SUITS, Deal, Seat, Side
from acblmerge.model.double_dummy import Analysis, Par, ParContract, TrickTable
from acblmerge.render.event.notation import contract_text, listed, ranks_text, signed, with_suits

_SUIT_SYMBOLS = tuple(with_suits(suit.symbol) for suit in SUITS)


@dataclass(frozen=True, slots=True)
class HandView:
    seat: Seat
    suits: tuple[tuple[Markup, str], ...]  # symbol and ranks
    hcp: int


@dataclass(frozen=True, slots=True)
class Makes:
    side: Side
    making: Markup  # such as `3/4♥ 4♠`
    failing: Markup  # such as `♣5 NT3/4`


@dataclass(frozen=True, slots=True)
class AnalysisView:
    makes: tuple[Makes, ...]
    par: Markup
    total_tricks: str


def hand_views(deal: Deal) -> tuple[HandView, ...]:
    return tuple(
        HandView(seat, tuple(zip(_SUIT_SYMBOLS, map(ranks_text, hand.suits), strict=True)), hand.hcp)
        for seat, hand in zip(SEATS, deal.hands, strict=True)
    )


def analysis_view(analysis: Analysis) -> AnalysisView:
    total = analysis.total_tricks
    return AnalysisView(
        makes=tuple(_makes(analysis.table, side) for side in Side),
        par=with_suits(par_text(analysis.par)),
        total_tricks=f"{total.tricks} - {total.trumps} = {signed(total.tricks - total.trumps)}",
    )


def par_text(par: Par) -> str:
    other = par.if_other_side_opens
    if other is None or other.ns_score == par.ns_score:
        return _score_and_contracts(par)
    if other.ns_score == -par.ns_score:
        contracts = _contracts(par.contracts + other.contracts)
        return f"±{abs(par.ns_score)}, {contracts}, whichever side bids first"
    # The race is between seats, so the side that lost it may be the dealer's own.
    gainer = Side.NS if other.ns_score > par.ns_score else Side.EW
    return f"{_score_and_contracts(par)} ({_score_and_contracts(other)}, if {gainer.label} bid first)"


def _score_and_contracts(par: Par) -> str:
    return f"{signed(par.ns_score)}, {_contracts(par.contracts) if par.contracts else 'pass out'}"


def _contracts(contracts: tuple[ParContract, ...]) -> str:
    """`4♥ or 4♠ by N-S`: contracts with the same declarer and result are named together."""
    bids: dict[str, list[str]] = {}
    for par in dict.fromkeys(contracts):
        bids.setdefault(_declarer_and_result(par), []).append(contract_text(par.contract))
    return " or ".join(f"{listed(names, 'or')} {played}" for played, names in bids.items())


def _declarer_and_result(par: ParContract) -> str:
    declarer = par.declarers[0]
    by = declarer.side.label if len(par.declarers) > 1 else declarer.label
    down = par.contract.tricks_needed - par.tricks_taken
    return f"by {by}{f' down {down}' if down > 0 else ''}"


def _makes(table: TrickTable, side: Side) -> Makes:
    """Kidd's compact form: the level before a strain that makes, the tricks after one that does not."""
    making, failing = [], []
    for strain in STRAINS:
        tricks = [table.tricks(seat, strain) for seat in side.seats]
        if max(tricks) > 6:
            making.append(_both_seats([str(t - 6) if t > 6 else "-" for t in tricks]) + strain.symbol)
        else:
            failing.append(strain.symbol + _both_seats([str(t) for t in tricks]))
    return Makes(side, _unbroken(making), _unbroken(failing))


def _both_seats(figures: list[str]) -> str:
    return "/".join(dict.fromkeys(figures))


def _unbroken(words: list[str]) -> Markup:
    return Markup(" ".join(f"<span>{with_suits(word)}</span>" for word in words))
