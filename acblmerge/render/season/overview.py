"""What the season's front page says besides its tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from acblmerge.analysis.season.figures import SeasonFigures
from acblmerge.analysis.season.payoff import SkillTrend
from acblmerge.model.phrases import fixed
from acblmerge.render.charts import Axis, Chart, Line, PlotSeries, Point, scatter
from acblmerge.render.season.partnerships import HeadToHead, MatrixRow, RegularPartnership

_FEW_SESSIONS = 5  # with fewer, the error of an average is itself unsure
Chances = Mapping[tuple[int, int], float]  # that one partnership is stronger than another, by their numbers


@dataclass(frozen=True, slots=True)
class LeadingContest:
    """The first two in the table that can be compared, for a reader whose browser runs no script."""

    first: RegularPartnership
    second: RegularPartnership
    confidence: int  # percent

    @property
    def rough(self) -> bool:
        return min(self.first.record.sessions, self.second.record.sessions) < _FEW_SESSIONS


def leading_contest(rows: Sequence[MatrixRow], chances: Chances) -> LeadingContest | None:
    for place, row in enumerate(rows):
        for above in rows[:place]:
            first, second = above.partnership, row.partnership
            if (chance := chances.get((first.number, second.number))) is not None:
                stronger, weaker = (first, second) if chance >= 0.5 else (second, first)
                return LeadingContest(stronger, weaker, _in_percent(max(chance, 1 - chance)))
    return None


def _in_percent(chance: float) -> int:
    return int(fixed(100 * chance, 0))


def stand_outs(rows: Sequence[MatrixRow]) -> list[tuple[RegularPartnership, HeadToHead]]:
    """The rivalries that are more than chance, each once, from the side that has the better of it."""
    found = [
        (row.partnership, meeting)
        for row in rows
        for meeting in row.meetings
        if meeting.stands_out and meeting.over.tenths > 0
    ]
    return sorted(found, key=lambda rivalry: -rivalry[1].over.tenths)


def trend_chart(season: SeasonFigures, rows: Sequence[MatrixRow], trend: SkillTrend) -> Chart:
    payoffs = season.payoffs
    names = {row.partnership.number: row.partnership.short_name for row in rows}
    columns = (
        payoffs.skill_gap,
        payoffs.boards.mean,
        season.shown[payoffs.row],
        season.shown[payoffs.column],
    )
    points = [
        Point(gap, payoff, f"{names[row]} v. {names[column]}")
        for gap, payoff, row, column in zip(*(each[trend.items].tolist() for each in columns), strict=True)
    ]
    return scatter(
        "Results of the partnership with the higher average",
        Axis("Gap between their averages", include=(0,)),
        Axis("Result against the other", include=(50,), suffix="%"),
        [PlotSeries("Two partnerships", points)],
        lines=[
            Line("Best fit", trend.plain.intercept, trend.plain.slope),
            Line("Weighted fit", trend.weighted.intercept, trend.weighted.slope),
            Line("Expected", 50, 1),
        ],
        description=f"{len(points)} dots. The line that fits best has a slope of {fixed(trend.plain.slope)}.",
    )


def script_data(rows: Sequence[MatrixRow], chances: Chances) -> dict[str, object]:
    """What static/season/data.js reads. Each meeting is sent once, and the script mirrors it."""
    numbers = [row.partnership.number for row in rows]
    return {
        "fewSessions": _FEW_SESSIONS,
        "chances": [
            [
                _in_percent(chances[number, other]) if (number, other) in chances else None
                for other in numbers[:place]
            ]
            for place, number in enumerate(numbers)
        ],
        "partnerships": [_partnership_data(row.partnership) for row in rows],
        "meetings": [
            [
                place,
                cell.opponents.place,
                cell.boards,
                float(cell.percent),
                cell.error,
                float(cell.over.tenths),
            ]
            for place, row in enumerate(rows)
            for cell in row.cells[place:]
            if cell
        ],
    }


def _partnership_data(partnership: RegularPartnership) -> dict[str, object]:
    record = partnership.record
    return {
        "name": partnership.name,
        "key": partnership.key,
        "path": partnership.path,
        "players": [{"id": p.public_id, "name": p.name} for p in partnership.players if not p.hidden],
        "sessions": record.sessions,
        "rating": None
        if partnership.rating is None
        else f"{fixed(partnership.rating, 1)}%\xa0±\xa0{fixed(partnership.rating_error or 0, 1)}",
        "average": f"{fixed(record.mean)}%"
        + ("" if record.error is None else f"\xa0±\xa0{fixed(record.error)}"),
    }
