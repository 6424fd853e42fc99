"""Each side's result on a board, set beside double dummy, par and the other tables."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from msgspec import Struct

from acblmerge.model.boards import Board, Outcome, Result
from acblmerge.model.cards import Side, Strain
from acblmerge.model.contracts import Play
from acblmerge.model.matchpoints import matchpoints_against, percent_of
from acblmerge.render.event.leads import lead_cost
from acblmerge.render.event.traveller import ordered_results, ordered_unpaired


@dataclass(frozen=True, slots=True)
class Bid:
    """A contract, without regard to doubles or to which partner declared."""

    level: int
    strain: Strain
    side: Side

    @classmethod
    def of(cls, play: Play) -> "Bid":
        return cls(play.contract.level, play.contract.strain, play.declarer.side)


class Comparison(Struct, frozen=True, gc=False):
    """One line of a scorecard. What the data does not support is None.

    Tricks are counted for this side, so more is better for the defenders too.
    """

    board_number: int
    outcome: Outcome
    percent: Decimal | None
    played: bool  # earned at the table
    par_percent: Decimal | None = None
    declared: bool | None = None
    over_double_dummy: int | None = None
    over_others: Decimal | None = None  # against other tables where this side had the same strain and role
    in_usual_contract: bool | None = None
    lead_cost: int | None = None


def usual_contract(board: Board) -> tuple[Bid, int] | None:
    """The contract reached more often than any other, and at least twice; with how often."""
    if not (plays := _comparable_plays(board)):
        return None
    counts = Counter(map(Bid.of, plays)).most_common(2)
    if counts[0][1] < 2 or (len(counts) > 1 and counts[1][1] == counts[0][1]):
        return None
    return counts[0]


def comparisons(board: Board, top: Decimal | None, points_per_win: int = 1) -> Iterator[Comparison]:
    """Compare every outcome, in the order of the traveller."""
    field = _Field(board, top, points_per_win)
    for result in ordered_results(board):
        yield field.paired(result, result.ns)
        yield field.paired(result, result.ew)
    for side in Side if board.unpaired else ():
        for outcome in ordered_unpaired(board, side):
            yield field.alone(outcome, played=isinstance(outcome.score, int))


def _comparable_plays(board: Board) -> list[Play]:
    return [play for result in board.results if result.play and (play := _comparable_play(result))]


def _comparable_play(result: Result) -> Play | None:
    # On a fouled board nothing says which group had the cards of the hand record.
    if isinstance(result.play, Play) and result.played_ns_score is not None and not result.foul_group:
        return result.play
    return None


class _Field:
    """What all the tables did on one board."""

    def __init__(self, board: Board, top: Decimal | None, points_per_win: int) -> None:
        self._board, self._top, self._points_per_win = board, top, points_per_win
        self._fouled = any(result.foul_group for result in board.results)
        self._usual = usual_contract(board)
        self._scores: defaultdict[Side, list[int]] = defaultdict(list)  # to set par among
        for outcome in board.outcomes() if board.analysis else ():
            if isinstance(outcome.score, int):
                self._scores[outcome.side].append(outcome.score)
        self._tricks: defaultdict[tuple[Side, Strain], list[int]] = defaultdict(list)
        for play in _comparable_plays(board):
            self._tricks[play.declarer.side, play.contract.strain].append(play.tricks_taken)

    def alone(self, outcome: Outcome, *, played: bool) -> Comparison:
        par_percent = self._par_percent(outcome) if played and self._board.analysis else None
        percent = percent_of(outcome.matchpoints, self._top)
        return Comparison(self._board.number, outcome, percent, played, par_percent)

    def paired(self, result: Result, outcome: Outcome) -> Comparison:
        play = _comparable_play(result)
        if play is None:
            return self.alone(outcome, played=result.played_ns_score is not None)
        bid, analysis = Bid.of(play), self._board.analysis
        declared = bid.side is outcome.side
        sign = 1 if declared else -1
        best_play = analysis.table.tricks_for(play) if analysis else None
        tricks = self._tricks[bid.side, bid.strain]
        others = Decimal(sum(tricks) - play.tricks_taken) / (len(tricks) - 1) if len(tricks) > 1 else None
        return Comparison(
            board_number=self._board.number,
            outcome=outcome,
            percent=percent_of(outcome.matchpoints, self._top),
            played=True,
            par_percent=self._par_percent(outcome),
            declared=declared,
            over_double_dummy=None if best_play is None else sign * (play.tricks_taken - best_play),
            over_others=None if others is None else sign * (play.tricks_taken - others),
            in_usual_contract=bid == self._usual[0] if self._usual else None,
            lead_cost=None if declared else lead_cost(self._board, result),
        )

    def _par_percent(self, outcome: Outcome) -> Decimal | None:
        """Matchpoint the par score in place of this one."""
        scores, analysis = self._scores[outcome.side], self._board.analysis
        if not (analysis and self._top and isinstance(outcome.score, int)) or self._fouled or len(scores) < 2:
            return None
        par = analysis.par.ns_score if outcome.side is Side.NS else -analysis.par.ns_score
        others = list(scores)
        others.remove(outcome.score)
        wins = self._top / self._points_per_win
        return percent_of(matchpoints_against(par, others, wins), wins)
