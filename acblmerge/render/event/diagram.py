"""A deal's diagram, and its double dummy analysis in words."""

from dataclasses import dataclass

from markupsafe import Markup

from acblmerge.model.cards import SEATS, STRAINS, SUITS, Deal, Seat, Side, Strain
from acblmerge.model.contracts import Contract
from acblmerge.model.double_dummy import Analysis, Par, ParContract, TrickTable
from acblmerge.render.event.notation import contract_text, listed, ranks_text, signed, with_suits
from acblmerge.render.event.play_links import PlayLinks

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


def analysis_view(analysis: Analysis, links: PlayLinks) -> AnalysisView:
    total = analysis.total_tricks
    return AnalysisView(
        makes=tuple(_makes(analysis.table, side, links) for side in Side),
        par=par_words(analysis.par, links),
        total_tricks=f"{total.tricks} - {total.trumps} = {signed(total.tricks - total.trumps)}",
    )


def par_words(par: Par, links: PlayLinks) -> Markup:
    other = par.if_other_side_opens
    if other is None or other.ns_score == par.ns_score:
        words = _score_and_contracts(par, links)
    elif other.ns_score == -par.ns_score:
        contracts = _contracts(par.contracts + other.contracts, links)
        words = f"±{abs(par.ns_score)}, {contracts}, whichever side bids first"
    else:
        # The race is between seats, so the side that lost it may be the dealer's own.
        gainer = Side.NS if other.ns_score > par.ns_score else Side.EW
        otherwise = f"{_score_and_contracts(other, links)}, if <span>{gainer.label}</span> bid first"
        words = f"{_score_and_contracts(par, links)} ({otherwise})"
    return Markup(words)  # made of our own words, figures and links


def _score_and_contracts(par: Par, links: PlayLinks) -> str:
    if not par.contracts:
        return "0, pass out"
    return f"<span>N-S {signed(par.ns_score)},</span> {_contracts(par.contracts, links)}"


def _contracts(contracts: tuple[ParContract, ...], links: PlayLinks) -> str:
    """`4♥ or 4♠ by N-S`: contracts with the same declarer and result are named together."""
    bids: dict[str, list[str]] = {}
    for par in dict.fromkeys(contracts):
        link = links.link(contract_text(par.contract), par.contract, par.declarers)
        bids.setdefault(_declarer_and_result(par), []).append(link)
    return " or ".join(f"{listed(names, 'or')} {played}" for played, names in bids.items())


def _declarer_and_result(par: ParContract) -> str:
    declarer = par.declarers[0]
    by = declarer.side.label if len(par.declarers) > 1 else declarer.label
    down = par.contract.tricks_needed - par.tricks_taken
    return f"<span>by {by}</span>{f' down {down}' if down > 0 else ''}"


def _makes(table: TrickTable, side: Side, links: PlayLinks) -> Makes:
    """Kidd's compact form: the level before a strain that makes, the tricks after one that does not."""
    making, failing = [], []
    for strain in STRAINS:
        tricks = {seat: table.tricks(seat, strain) for seat in side.seats}
        if max(tricks.values()) > 6:
            making.append(_levels(strain, tricks, links))
        else:
            failing.append(with_suits(strain.symbol + "/".join(dict.fromkeys(map(str, tricks.values())))))
    return Makes(side, _unbroken(making), _unbroken(failing))


def _levels(strain: Strain, tricks: dict[Seat, int], links: PlayLinks) -> Markup:
    """`4♥`, `3/4♥` or `2/-♥`. Each contract is a link."""

    def link(text: str, level: int, *seats: Seat) -> Markup:
        return links.link(text, Contract(level, strain), seats)

    (first, one), (second, other) = ((seat, taken - 6) for seat, taken in tricks.items())
    if one == other:
        return link(f"{one}{strain.symbol}", one, first, second)
    if other < 1:
        return link(f"{one}/-{strain.symbol}", one, first)
    if one < 1:
        return link(f"-/{other}{strain.symbol}", other, second)
    return link(f"{one}/", one, first) + link(f"{other}{strain.symbol}", other, second)


def _unbroken(words: list[Markup]) -> Markup:
    return Markup(" ".join(f"<span>{word}</span>" for word in words))
