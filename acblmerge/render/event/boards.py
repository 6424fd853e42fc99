"""The boards of each group of sections, with all that is shown beside their travellers."""

from dataclasses import dataclass

from markupsafe import Markup
from msgspec import Struct

from acblmerge.model.boards import Board, Group, Mark
from acblmerge.model.cards import Seat, Side, Vulnerability
from acblmerge.model.contracts import LeadCheck, Play
from acblmerge.model.events import Event, Scoring
from acblmerge.render.event import traveller
from acblmerge.render.event.comparisons import usual_contract
from acblmerge.render.event.context import EventContext
from acblmerge.render.event.diagram import AnalysisView, HandView, analysis_view, hand_views
from acblmerge.render.event.leads import BestLeads, best_leads
from acblmerge.render.event.names import Names
from acblmerge.render.event.notation import sections_text, trimmed, with_suits
from acblmerge.render.event.play_links import PlayLinks
from acblmerge.render.event.real_play import has_real_play
from acblmerge.render.event.variety import Variety, variety

_RULINGS = {
    Mark.AVERAGE_PLUS: "at least average plus",
    Mark.AVERAGE_MINUS: "at most average minus",
    Mark.ASSIGNED: "the points shown",
}
_MARK_NOTES = {
    Mark.ASSIGNED: "ADJ is an adjusted score: the director assigned its points.",
    Mark.UNKNOWN: "A score shown as ? could not be read. Its points are the official ones.",
}
_VULNERABLE = {
    Vulnerability.NONE: "None",
    Vulnerability.NS: "N-S",
    Vulnerability.EW: "E-W",
    Vulnerability.BOTH: "Both",
}


class BoardView(Struct, frozen=True, gc=False):
    number: int
    key: str  # what follows `board_results`, `board` and `results` in its anchors
    dealer: Seat
    vulnerability: Vulnerability
    vulnerable: str
    hands: tuple[HandView, ...]
    analysis: AnalysisView | None
    replay: str
    has_real_play: bool
    rows: tuple[traveller.Row, ...]
    unpaired: tuple[tuple[Side, tuple[traveller.SideView, ...]], ...]
    frequencies: tuple[traveller.Frequency, ...]
    best_leads: tuple[BestLeads, ...]
    lead_faults: tuple[LeadCheck, ...]
    usual_contract: Markup
    usual_count: int
    notes: tuple[str, ...]
    note: str  # the director's


@dataclass(frozen=True, slots=True)
class GroupView:
    title: str  # "" where the event has one group
    suffix: str
    top: str
    has_deals: bool
    has_results: bool
    has_contracts: bool
    has_leads: bool
    boards: tuple[BoardView, ...]
    variety: Variety | None

    @property
    def narrow(self) -> bool:
        """Two boards fit side by side on a wide screen."""
        wide_tables = any(board.unpaired or board.frequencies for board in self.boards)
        return not (self.has_deals or self.has_contracts or wide_tables)

    def wordy(self, board: BoardView) -> bool:
        """Say whether a board's column of scores must have room for words."""
        return any(
            not row.score
            or row.foul_group
            or (not self.has_contracts and (row.contract or row.score_is_words))
            for row in board.rows
        )


def group_view(event: Event, group: Group, names: Names, context: EventContext) -> GroupView:
    suffix = event.anchor_suffix(group)
    boards = tuple(_board(board, suffix, names, event.board_scoring, context) for board in group.boards)
    return GroupView(
        title=sections_text(group.sections) if len(event.groups) > 1 else "",
        suffix=suffix,
        top="" if group.top is None else trimmed(group.top),
        has_deals=group.has_deals,
        has_results=any(board.rows or board.unpaired for board in boards),
        has_contracts=any(isinstance(r.play, Play) for board in group.boards for r in board.results),
        has_leads=any(row.lead for board in boards for row in board.rows),
        boards=boards,
        variety=variety(group),
    )


def _board(board: Board, suffix: str, names: Names, scoring: Scoring, context: EventContext) -> BoardView:
    key = f"{board.number}{suffix}"
    links = PlayLinks(board, key) if board.deal else None
    rows = tuple(
        traveller.row(
            board,
            result,
            names,
            scoring,
            american=context.american_results,
            href=links.of_result(result) if links else "",
        )
        for result in traveller.ordered_results(board)
    )
    unpaired = tuple(
        (side, tuple(traveller.side_view(outcome, names, scoring) for outcome in outcomes))
        for side in Side
        if (outcomes := traveller.ordered_unpaired(board, side))
    )
    faults = {row.lead.fault for row in rows if row.lead}
    bid, count = usual_contract(board) or (None, 0)
    return BoardView(
        number=board.number,
        key=key,
        dealer=board.dealer,
        vulnerability=board.vulnerability,
        vulnerable=_VULNERABLE[board.vulnerability],
        hands=hand_views(board.deal) if board.deal else (),
        analysis=analysis_view(board.analysis, links) if board.analysis and links else None,
        replay=links.on_bridge_base() if links else "",
        has_real_play=has_real_play(board),
        rows=rows,
        unpaired=unpaired,
        frequencies=traveller.frequencies(board, scoring),
        best_leads=best_leads(board),
        lead_faults=tuple(check for check in LeadCheck if check in faults),
        usual_contract=with_suits(f"{bid.level}{bid.strain.symbol} {bid.side.label}" if bid else ""),
        usual_count=count,
        notes=_notes(board, names),
        note=board.note,
    )


def _notes(board: Board, names: Names) -> tuple[str, ...]:
    notes = [
        f"No score was entered for N-S {names[ns].number} against E-W {names[ew].number}."
        for ns, ew in board.missing
    ]
    scores = {outcome.score for outcome in board.outcomes()}
    notes += [note for mark, note in _MARK_NOTES.items() if mark in scores]
    notes += [
        f"By the director’s ruling, {o.side.label} {names[o.entry].number} get {_RULINGS[o.ruling]}."
        for o in board.outcomes()
        if o.ruling
    ]
    if any(result.foul_group for result in board.results):
        notes.append(
            "This board was fouled: the cards were not the same at every table, "
            "so each group of results is scored on its own."
        )
    return tuple(notes)
