"""Partnerships, players and their meetings, finished for the templates."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from acblmerge.model.people import Player
from acblmerge.model.phrases import fixed
from acblmerge.season import names
from acblmerge.season.arrays import known
from acblmerge.season.averages import Averages
from acblmerge.season.figures import Season
from acblmerge.season.rivalries import beyond_chance

_POINTS_A_SHADE = 3  # ten shades on each side of grey reach 20% and 80%
_GREY = 10


@dataclass(frozen=True, slots=True)
class Record:
    sessions: int
    boards: int
    mean: float
    deviation: float | None
    error: float | None
    masterpoints: float


@dataclass(frozen=True, slots=True)
class Partnership:
    place: int  # among those shown, from 0
    name: str
    short_name: str
    key: str  # names its page, and its part of a rival's page
    players: tuple[Player, Player]
    record: Record
    rating: float | None
    rating_error: float | None

    @property
    def path(self) -> str:
        """Of its page, within the season's folder."""
        return f"partnerships/{self.key}.html"


@dataclass(frozen=True, slots=True)
class Lead:
    """Percentage points above an even result or an expected one. Rounded alike on both sides of zero."""

    tenths: Decimal
    whole: int
    shade: int  # from 0, solid blue, to 20, solid yellow

    @classmethod
    def of(cls, points: float) -> "Lead":
        points = round(points, 9)
        shades = max(-_GREY, min(_GREY, round(points / _POINTS_A_SHADE)))
        return cls(Decimal(fixed(points, 1)), int(fixed(points, 0)), _GREY + shades)

    def __neg__(self) -> "Lead":
        return Lead(-self.tenths, -self.whole, 2 * _GREY - self.shade)


@dataclass(frozen=True, slots=True)
class Meeting:
    """All the boards of two partnerships against each other, from one side's view."""

    item: int  # of the season's payoffs
    opponents: Partnership
    boards: int
    lead: Lead
    over: Lead
    error: str  # "" after one board
    few: bool
    stands_out: bool

    @property
    def percent(self) -> Decimal:
        return 50 + self.lead.tenths

    @property
    def expected(self) -> Decimal:
        return self.percent - self.over.tenths

    def style(self, lead: Lead) -> str:
        """The CSS classes of a square that shows this meeting's lead or its over-performance."""
        return f"s{lead.shade}{' few' * self.few}{' real' * self.stands_out}"


@dataclass(frozen=True, slots=True)
class Row:
    """One partnership's row of the matrix."""

    partnership: Partnership
    cells: Sequence[Meeting | None]  # one for each column
    shared: Sequence[bool]  # which columns have a player of this row
    meetings: Sequence[Meeting]  # from the best result
    best: Meeting | None  # None unless they have met two partnerships
    worst: Meeting | None

    def squares(self, over_performance: bool) -> Iterator[tuple[str, str]]:
        """Each column's CSS classes and text."""
        for cell, shared in zip(self.cells, self.shared, strict=True):
            if cell is None:
                yield ("same", "–") if shared else ("never", "")
            elif over_performance:
                yield cell.style(cell.over), f"{cell.over.whole:+}".replace("-", "−").replace("+0", "0")
            else:
                yield cell.style(cell.lead), str(50 + cell.lead.whole)


def matrix(season: Season) -> list[Row]:
    shown = _partnerships(season)
    cells: list[list[Meeting | None]] = [[None] * len(shown) for _ in shown]
    payoffs = season.payoffs
    columns = (
        payoffs.row,
        payoffs.column,
        payoffs.boards.count,
        payoffs.boards.mean,
        payoffs.boards.error,
        payoffs.over_performance,
        beyond_chance(payoffs, season.options.few_boards),
    )
    for item, figures in enumerate(zip(*(column.tolist() for column in columns), strict=True)):
        row, column, boards, percent, error, excess, stands_out = figures
        lead, over = Lead.of(percent - 50), Lead.of(excess)
        alike = (fixed(error, 1) if boards > 1 else "", boards < season.options.few_boards, stands_out)
        cells[row][column] = Meeting(item, shown[column], boards, lead, over, *alike)
        cells[column][row] = Meeting(item, shown[row], boards, -lead, -over, *alike)
    members = [set(pair) for pair in season.ledger.members[season.shown].tolist()]
    return [
        _row(partnership, its_cells, [not ours.isdisjoint(theirs) for theirs in members])
        for partnership, its_cells, ours in zip(shown, cells, members, strict=True)
    ]


def _partnerships(season: Season) -> list[Partnership]:
    shown = season.shown.tolist()
    # Repeated names are numbered in the order of first play, which a new game does not disturb.
    by_age = sorted(shown)
    pairs = [season.partners[number] for number in by_age]
    short_names = dict(zip(by_age, names.short_names(pairs), strict=True))
    page_names = dict(zip(by_age, names.page_names(pairs), strict=True))
    return [
        Partnership(
            place=place,
            name=season.names[number],
            short_name=short_names[number],
            key=page_names[number],
            players=season.partners[number],
            record=record_of(season.partnerships, number),
            rating=known(season.ratings.percent[place]),
            rating_error=known(season.ratings.error[place]),
        )
        for place, number in enumerate(shown)
    ]


def record_of(averages: Averages, number: int) -> Record:
    sessions = averages.sessions
    return Record(
        sessions=int(sessions.count[number]),
        boards=int(averages.boards[number]),
        # Rounded so that an exact half, which floats miss by a hair, is printed upwards.
        mean=round(float(sessions.mean[number]), 9),
        deviation=known(sessions.deviation[number]),
        error=known(sessions.error[number]),
        masterpoints=float(averages.masterpoints[number]),
    )


def _row(partnership: Partnership, cells: Sequence[Meeting | None], shared: Sequence[bool]) -> Row:
    meetings = sorted(filter(None, cells), key=lambda m: (-m.lead.tenths, -m.boards, m.opponents.key))
    # Left to themselves, the meetings with fewest boards would always be the best and the worst.
    ample = [meeting for meeting in meetings if not meeting.few]
    choice = ample if len(ample) > 1 else meetings
    best, worst = (choice[0], choice[-1]) if len(choice) > 1 else (None, None)
    return Row(partnership, cells, shared, meetings, best, worst)
