"""Boards and their results, as ACBLscore stored them."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from itertools import chain
from operator import attrgetter

from msgspec import Struct

from acblmerge.model.cards import Deal, Seat, Side, Vulnerability, dealer_of, vulnerability_of
from acblmerge.model.contracts import PassOut, Play, TableRecord
from acblmerge.model.double_dummy import Analysis, TrickTable


class Mark(StrEnum):
    """What stands in place of a score."""

    AVERAGE_PLUS = "AVE+"
    AVERAGE = "AVE"
    AVERAGE_MINUS = "AVE-"
    LATE = "LATE"
    NOT_PLAYED = "NP"
    ASSIGNED = "ASSIGNED"  # the director gave matchpoints, and no score
    UNKNOWN = "UNKNOWN"  # the source has a code that we cannot read; its matchpoints still count


class Outcome(Struct, frozen=True, gc=False):
    """What one side got on one board. Never derive it from the other side's."""

    entry: str  # an Entry's id
    side: Side
    score: int | Mark  # from this side's view
    matchpoints: Decimal | None  # IMPs in an IMP game; None for LATE and NP
    partner: str = ""  # in an individual, the id of the South or West player
    # The director guaranteed this side AVERAGE_PLUS, or held it to AVERAGE_MINUS. So its matchpoints
    # need not be those that its score earned.
    ruling: Mark | None = None
    seats: tuple[int, ...] = ()  # in a team, which of its players sat here, by position, where that is known
    cross_imps: Decimal | None = None  # in a team, what this pair earned against all the other tables
    first_seat: Seat | None = None  # that of a pair's first-named player, which only an online game records


class Result(Struct, frozen=True, gc=False):
    """One line of a traveller."""

    section: str
    ns: Outcome
    ew: Outcome
    play: Play | PassOut | None = None  # None where no contract is known
    round: int | None = None
    table: int | None = None
    foul_group: int = 0  # on a fouled board, results are compared only within a group, from 1

    @property
    def played_ns_score(self) -> int | None:
        """The N-S score if it was earned at the table; None for averages, splits, late and unplayed."""
        ns, ew = self.ns.score, self.ew.score
        return ns if isinstance(ns, int) and isinstance(ew, int) and ns == -ew else None

    def outcome(self, side: Side) -> Outcome:
        return self.ns if side is Side.NS else self.ew


_BOTH_SIDES = attrgetter("ns", "ew")


class Board(Struct, frozen=True, gc=False):
    number: int
    dealer: Seat
    vulnerability: Vulnerability
    results: tuple[Result, ...] = ()
    unpaired: tuple[Outcome, ...] = ()  # from a report's board grid, which names no opponents
    missing: tuple[tuple[str, str], ...] = ()  # N-S and E-W ids of meetings due but never scored
    deal: Deal | None = None
    given_table: TrickTable | None = None  # the hand record's, which is only the solver's first guess
    analysis: Analysis | None = None
    note: str = ""  # the director's, as plain text
    top: Decimal | None = None  # where it is not the group's: played less often, and not factored

    @classmethod
    def numbered(
        cls,
        number: int,
        results: tuple[Result, ...] = (),
        unpaired: tuple[Outcome, ...] = (),
        missing: tuple[tuple[str, str], ...] = (),
    ) -> "Board":
        """Make a board with the usual dealer and vulnerability for its number."""
        return cls(number, dealer_of(number), vulnerability_of(number), results, unpaired, missing)

    def outcomes(self) -> list[Outcome]:
        return [*chain.from_iterable(map(_BOTH_SIDES, self.results)), *self.unpaired]

    @property
    def has_late_play(self) -> bool:
        return Mark.LATE in [outcome.score for outcome in self.outcomes()]

    def record_of(self, result: Result) -> TableRecord | None:
        """A table's auction and play. They give the hands away, so they are shown only with those."""
        record = result.play and result.play.record
        return record if record and self.deal and record.fits(self.deal) else None

    @property
    def played_ns_scores(self) -> tuple[int, ...]:
        """N-S scores earned at the table, from a traveller or a grid."""
        scores = [score for result in self.results if (score := result.played_ns_score) is not None]
        if self.unpaired:
            scores += [o.score for o in self.unpaired if o.side is Side.NS and isinstance(o.score, int)]
        return tuple(scores)


@dataclass(frozen=True, slots=True)
class Group:
    """Sections that were scored together, and so played the same deals.

    A team event without board results still has a group, whose empty boards carry the hand record.
    """

    sections: tuple[str, ...]
    top: Decimal | None  # None unless matchpointed
    boards: tuple[Board, ...]
    points_per_win: int = 1  # matchpoints for beating one other score: 2 on the European scale

    def top_on(self, board: Board) -> Decimal | None:
        return self.top if board.top is None else board.top

    @property
    def has_deals(self) -> bool:
        return any(board.deal for board in self.boards)
