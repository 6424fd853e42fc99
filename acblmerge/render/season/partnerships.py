"""Partnerships, what they are called, and their meetings, finished for the templates."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from acblmerge.analysis.ranking import rank
from acblmerge.analysis.season.averages import SessionAverages
from acblmerge.analysis.season.figures import SeasonFigures, alphabetical
from acblmerge.analysis.season.payoff import beyond_chance
from acblmerge.model.people import Player
from acblmerge.model.phrases import fixed
from acblmerge.render.season.plain_files import SeasonStyle

_POINTS_A_SHADE = 3  # ten shades on each side of grey reach 20% and 80%
_GREY = 10


@dataclass(frozen=True, slots=True)
class SessionRecord:
    sessions: int
    boards: int
    mean: float
    deviation: float | None
    error: float | None
    masterpoints: float


@dataclass(frozen=True, slots=True)
class RegularPartnership:
    number: int  # in the ledger
    place: int  # its row of the matrix, from 0
    rank: int | None  # by average; None in the lower half, which follows by surname
    name: str
    short_name: str
    key: str  # names its page, and its part of a rival's page
    path: str  # of its page, from this part of the season
    players: tuple[Player, Player]
    record: SessionRecord
    rating: float | None
    rating_error: float | None


@dataclass(frozen=True, slots=True)
class Margin:
    """Percentage points above an even result or an expected one. Rounded alike on both sides of zero."""

    tenths: Decimal
    whole: int
    shade: int  # from 0, solid blue, to 20, solid yellow

    @classmethod
    def of(cls, points: float) -> "Margin":
        points = round(points, 9)
        shades = max(-_GREY, min(_GREY, round(points / _POINTS_A_SHADE)))
        return cls(Decimal(fixed(points, 1)), int(fixed(points, 0)), _GREY + shades)

    def __neg__(self) -> "Margin":
        return Margin(-self.tenths, -self.whole, 2 * _GREY - self.shade)


@dataclass(frozen=True, slots=True)
class HeadToHead:
    """All the boards of two partnerships against each other, from one side's view."""

    opponents: RegularPartnership
    boards: int
    lead: Margin
    over: Margin
    error: str  # "" after one board
    few: bool
    stands_out: bool

    @property
    def percent(self) -> Decimal:
        return 50 + self.lead.tenths

    @property
    def expected(self) -> Decimal:
        return self.percent - self.over.tenths

    def style(self, lead: Margin) -> str:
        """The CSS classes of a square that shows this meeting's lead or its over-performance."""
        return f"s{lead.shade}{' few' * self.few}{' real' * self.stands_out}"


@dataclass(frozen=True, slots=True)
class MatrixRow:
    """One partnership's row of the matrix."""

    partnership: RegularPartnership
    cells: Sequence[HeadToHead | None]  # one for each column
    shared: Sequence[bool]  # which columns have a player of this row
    meetings: Sequence[HeadToHead]  # from the best result
    best: HeadToHead | None  # None unless they have played enough boards against two partnerships
    worst: HeadToHead | None

    def squares(self, over_performance: bool) -> Iterator[tuple[str, str]]:
        """Each column's CSS classes and text."""
        for cell, shared in zip(self.cells, self.shared, strict=True):
            if cell is None:
                yield ("same", "–") if shared else ("never", "")
            elif over_performance:
                yield cell.style(cell.over), f"{cell.over.whole:+}".replace("-", "−").replace("+0", "0")
            else:
                yield cell.style(cell.lead), str(50 + cell.lead.whole)


def matrix(season: SeasonFigures, style: SeasonStyle, up: str = "") -> list[MatrixRow]:
    """Return the payoff matrix's rows. `up` leads from this part of the season to the season's folder."""
    shown = _partnerships(season, style, up)
    cells: list[list[HeadToHead | None]] = [[None] * len(shown) for _ in shown]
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
    for figures in zip(*(column.tolist() for column in columns), strict=True):
        row, column, boards, percent, error, excess, stands_out = figures
        us, them, lead, over = shown[row], shown[column], Margin.of(percent - 50), Margin.of(excess)
        alike = (fixed(error, 1) if boards > 1 else "", boards < season.options.few_boards, stands_out)
        cells[us.place][them.place] = HeadToHead(them, boards, lead, over, *alike)
        cells[them.place][us.place] = HeadToHead(us, boards, -lead, -over, *alike)
    shown.sort(key=lambda partnership: partnership.place)
    members = [{player.person for player in partnership.players} for partnership in shown]
    return [
        _row(partnership, its_cells, [not ours.isdisjoint(theirs) for theirs in members])
        for partnership, its_cells, ours in zip(shown, cells, members, strict=True)
    ]


def _partnerships(season: SeasonFigures, style: SeasonStyle, up: str) -> list[RegularPartnership]:
    """In the order of `season.shown`."""
    records = {number: record_of(season.partnerships, number) for number in season.shown.tolist()}
    placings = rank({number: record.mean for number, record in records.items()}, full=style.full_rankings)
    ranks = {placing.key: placing.place for placing in placings if placing.named}
    # Repeated names are numbered in the order of first play, which a new game does not disturb.
    by_age = sorted(records)
    others = sorted(
        (n for n in by_age if n not in ranks), key=lambda n: [*map(alphabetical, season.partners[n])]
    )
    order = [*ranks, *others]
    pairs = [season.partners[number] for number in by_age]
    names = full_names(season.partners)
    short = dict(zip(by_age, short_names(pairs), strict=True))
    keys = dict(zip(by_age, map(style.key_of, pairs), strict=True))
    return [
        RegularPartnership(
            number=number,
            place=order.index(number),
            rank=ranks.get(number),
            name=names[number],
            short_name=short[number],
            key=keys[number],
            path=f"{up}partnerships/{keys[number]}.html",
            players=season.partners[number],
            record=record,
            rating=known(season.ratings.percent[index]),
            rating_error=known(season.ratings.error[index]),
        )
        for index, (number, record) in enumerate(records.items())
    ]


def record_of(averages: SessionAverages, number: int) -> SessionRecord:
    sessions = averages.sessions
    return SessionRecord(
        sessions=int(sessions.count[number]),
        boards=int(averages.boards[number]),
        # Rounded so that an exact half, which floats miss by a hair, is printed upwards.
        mean=round(float(sessions.mean[number]), 9),
        deviation=known(sessions.deviation[number]),
        error=known(sessions.error[number]),
        masterpoints=float(averages.masterpoints[number]),
    )


def known(value: float) -> float | None:
    """Arrays hold NaN for a figure that cannot be worked out; everything else holds None."""
    return None if value != value else float(value)


def _row(
    partnership: RegularPartnership, cells: Sequence[HeadToHead | None], shared: Sequence[bool]
) -> MatrixRow:
    meetings = sorted(filter(None, cells), key=lambda m: (-m.lead.tenths, -m.boards, m.opponents.key))
    # Left to themselves, the meetings with fewest boards would always be the best and the worst.
    ample = [meeting for meeting in meetings if not meeting.few]
    best, worst = (ample[0], ample[-1]) if len(ample) > 1 else (None, None)
    return MatrixRow(partnership, cells, shared, meetings, best, worst)


def full_names(pairs: Iterable[tuple[Player, Player]]) -> list[str]:
    return distinct(f"{first.name} & {second.name}" for first, second in pairs)


def short_names(pairs: Sequence[tuple[Player, Player]]) -> list[str]:
    """`Abel & Baker`, with initials for a couple, or where two partnerships would read alike."""
    plain = [_short(*pair, initials=False) for pair in pairs]
    uses = Counter(plain)
    return distinct(_short(*pair, initials=uses[name] > 1) for pair, name in zip(pairs, plain, strict=True))


def distinct(names: Iterable[str]) -> list[str]:
    """Number the repeats, since namesakes are different people."""
    uses: dict[str, int] = {}
    numbered = []
    for name in names:
        uses[name] = uses.get(name, 0) + 1
        numbered.append(name if uses[name] == 1 else f"{name} ({uses[name]})")
    return numbered


def _short(first: Player, second: Player, *, initials: bool) -> str:
    def surname(player: Player) -> str:
        if player.hidden or not (player.first_name and player.last_name):
            return player.name
        return f"{player.first_name[0]}. {player.last_name}" if initials else player.last_name

    if surname(first) == surname(second) == first.last_name and first.first_name and second.first_name:
        return f"{first.first_name[0]}. & {second.first_name[0]}. {first.last_name}"
    return f"{surname(first)} & {surname(second)}"
