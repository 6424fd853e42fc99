"""A board's results, in the order and the words of its traveller."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from markupsafe import Markup
from msgspec import Struct

from acblmerge.model.boards import Board, Mark, Outcome, Result
from acblmerge.model.cards import RANKS, SEATS, STRAINS, SUITS, Side
from acblmerge.model.contracts import LeadCheck, PassOut, Play, check_lead
from acblmerge.model.events import Scoring
from acblmerge.render.event.leads import lead_cost
from acblmerge.render.event.names import Label, Names
from acblmerge.render.event.notation import (
    card_text,
    earned_text,
    play_text,
    points_text,
    score_text,
    signed,
    with_suits,
)

MANY_RESULTS = 12  # from here, a traveller is too long to see at a glance how common each score was
_SAID_ONCE = (Mark.LATE, Mark.NOT_PLAYED, Mark.ASSIGNED, Mark.UNKNOWN)


class SideView(Struct, frozen=True, gc=False):
    labels: tuple[Label, ...]  # two in an individual
    score: str
    points: str


@dataclass(frozen=True, slots=True)
class Lead:
    card: Markup
    fault: LeadCheck | None
    cost: str


class Row(Struct, frozen=True, gc=False):
    ns: SideView
    ew: SideView
    score: str  # N-S's; "" where the two sides' scores are unrelated
    score_is_words: bool
    contract: Markup
    href: str  # opens the contract at the card table
    lead: Lead | None
    foul_group: int


class Frequency(Struct, frozen=True, gc=False):
    score: str
    count: int
    share: int  # in percent of the commonest score's count
    ns_points: str
    ew_points: str


def ordered_results(board: Board) -> list[Result]:
    """By N-S matchpoints from the top, then by contract, declarer and lead. Fouled groups stay apart."""
    by_score = _is_between_teams(board)
    return sorted(board.results, key=lambda r: (r.foul_group, *_by_points(r.ns, by_score), _by_play(r)))


def _is_between_teams(board: Board) -> bool:
    """Then a line's points depend on the match's other table, and not on the rest of the traveller."""
    meetings = {(result.ns.entry, result.ew.entry) for result in board.results}
    return 2 * sum((ew, ns) in meetings for ns, ew in meetings) > len(meetings)


def ordered_unpaired(board: Board, side: Side) -> list[Outcome]:
    return sorted((outcome for outcome in board.unpaired if outcome.side is side), key=_by_points)


def ordered_outcomes(board: Board) -> Iterator[tuple[Outcome, Play | PassOut | None]]:
    """Each side's outcome, with its play, in the order of the page's cells of names."""
    for result in ordered_results(board):
        yield result.ns, result.play
        yield result.ew, result.play
    for side in Side if board.unpaired else ():
        yield from ((outcome, None) for outcome in ordered_unpaired(board, side))


def side_view(outcome: Outcome, names: Names, scoring: Scoring) -> SideView:
    labels = (names[outcome.entry], names[outcome.partner]) if outcome.partner else (names.seated(outcome),)
    return SideView(labels, score_text(outcome.score), earned_text(outcome, scoring))


def row(board: Board, result: Result, names: Names, scoring: Scoring, *, american: bool, href: str) -> Row:
    # Only a pass-out scores zero.
    play = result.play or (PassOut() if result.played_ns_score == 0 else None)
    return Row(
        ns=side_view(result.ns, names, scoring),
        ew=side_view(result.ew, names, scoring),
        score=(score := _shared_score(result)),
        score_is_words=score[:1].isalpha(),
        contract=with_suits(play_text(play, american=american) if play else ""),
        href=href,
        lead=_lead(board, result),
        foul_group=result.foul_group,
    )


def frequencies(board: Board, scoring: Scoring) -> tuple[Frequency, ...]:
    """How often each score was earned at the table, for a board with many results."""
    scores = board.played_ns_scores
    if len(scores) < MANY_RESULTS or any(result.foul_group for result in board.results):
        return ()
    counts = Counter(scores)
    commonest = max(counts.values())
    between_teams = _is_between_teams(board)
    points = {
        (outcome.side, outcome.score): outcome.matchpoints
        for outcome in board.outcomes()
        if not outcome.ruling and not between_teams
    }
    return tuple(
        Frequency(
            score=signed(score),
            count=count,
            share=100 * count // commonest,
            ns_points=points_text(points.get((Side.NS, score)), scoring),
            ew_points=points_text(points.get((Side.EW, -score)), scoring),
        )
        for score, count in sorted(counts.items(), reverse=True)
    )


def _shared_score(result: Result) -> str:
    score = result.played_ns_score
    for_both = result.ns.score is result.ew.score and result.ns.score in _SAID_ONCE
    return score_text(result.ns.score) if score is not None or for_both else ""


def _lead(board: Board, result: Result) -> Lead | None:
    play = result.play
    if not (isinstance(play, Play) and play.lead):
        return None
    check = check_lead(board.deal, play.declarer, play.lead) if board.deal else LeadCheck.OK
    cost = lead_cost(board, result)
    return Lead(
        card=with_suits(card_text(play.lead)),
        fault=None if check is LeadCheck.OK else check,
        cost=f"cost {cost}" if cost else "",
    )


def _by_points(outcome: Outcome, by_score: bool = False) -> tuple[bool, Decimal, int]:
    score = outcome.score if isinstance(outcome.score, int) else 0
    points = None if by_score else outcome.matchpoints
    return (points is None, -(points or Decimal(0)), -score)


def _by_play(result: Result) -> tuple[int, ...]:
    play = result.play
    if not isinstance(play, Play):
        return (1,)
    lead = (SUITS.index(play.lead.suit), RANKS.index(play.lead.rank)) if play.lead else (len(SUITS),)
    return (
        -STRAINS.index(play.contract.strain),
        -play.contract.level,
        (*SEATS, *Side).index(play.declarer),
        *lead,
    )
