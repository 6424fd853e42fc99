"""The survey of the archive, ready for its template."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from acblmerge.analysis.field.board_kinds import SlamsAgainst
from acblmerge.analysis.field.comparison import FEWEST_BOARDS, SMALLEST_SAMPLE
from acblmerge.analysis.field.survey import DiversitySurvey, SizeCurve
from acblmerge.model.phrases import fixed, short_date
from acblmerge.render import charts
from acblmerge.render.charts import Axis, Chart, PlotSeries, Point, Values
from acblmerge.render.field import wording
from acblmerge.render.field.boards import event_link

_MOST_GAMES = 150  # shown one by one; the trend covers all


@dataclass(frozen=True, slots=True)
class GameDiversityRow:
    id: str
    name: str
    href: str  # "" without event pages
    strength: int
    effective_results: float


@dataclass(frozen=True, slots=True)
class DiversitySurveyView:
    sample: int
    events: int
    boards: int
    sampled: int  # the boards with enough results
    thin: bool  # too little to generalise from
    mean: float | None
    histogram: Chart | None
    kinds: list[tuple[str, int, float]]  # each with its boards and their mean
    slams: dict[str, dict[str, SlamsAgainst]]  # by field
    size_finding: str
    curve: Chart | None
    curve_boards: int
    steady_size: int
    strength_finding: wording.FieldFinding
    strength: Chart | None
    slope_interval: tuple[float, float] | None
    games: int
    game_rows: tuple[GameDiversityRow, ...]


def survey_view(survey: DiversitySurvey, *, standalone: bool) -> DiversitySurveyView:
    values = survey.effective_results
    rows = [
        GameDiversityRow(
            id=game.heading.address,
            name=f"{game.heading.name}, {short_date(game.heading.date)}",
            href=event_link(game.heading, standalone=standalone),
            strength=round(game.strength),
            effective_results=game.effective_results,
        )
        for game in survey.games[-_MOST_GAMES:]
    ]
    trend = None if wording.strength_doubt(survey) else survey.slope
    return DiversitySurveyView(
        sample=survey.sample,
        events=survey.events,
        boards=survey.boards,
        sampled=len(values),
        thin=len(values) < FEWEST_BOARDS or survey.sample < SMALLEST_SAMPLE,
        mean=fmean(values) if values else None,
        histogram=_histogram(survey) if values else None,
        kinds=[(kind, len(figures), fmean(figures)) for kind, figures in survey.kinds.items()],
        slams={
            "Limited games" if limited else "Open games": figures for limited, figures in survey.slams.items()
        },
        size_finding=wording.size_finding(survey.curve),
        curve=_curve(survey.curve) if len(survey.curve.means) > 1 else None,
        curve_boards=survey.curve.boards,
        steady_size=wording.STEADY_SIZE,
        strength_finding=wording.strength_finding(survey),
        strength=_strength(survey, rows, with_trend=bool(trend)) if len(rows) > 1 else None,
        slope_interval=trend.interval if trend else None,
        games=len(survey.games),
        game_rows=tuple(reversed(rows)),
    )


def _histogram(survey: DiversitySurvey) -> Chart:
    return charts.histogram(
        "From flat boards to wild ones",
        Axis(f"Effective results out of {survey.sample}", whole=True),
        "Boards",
        [Values("", survey.effective_results)],
        centred=True,
        description="How many boards had each effective number of results.",
    )


def _curve(curve: SizeCurve) -> Chart:
    return charts.line_chart(
        "More tables, more of the possible results",
        Axis("Results per board", whole=True),
        Axis("Effective results", include=(0,), whole=True),
        [PlotSeries("", [Point(size, mean) for size, mean in curve.means.items()])],
        description=wording.size_finding(curve),
    )


def _strength(survey: DiversitySurvey, rows: Sequence[GameDiversityRow], *, with_trend: bool) -> Chart:
    everything = [Point(game.strength, game.effective_results) for game in survey.games]
    shown = [
        Point(point.x, point.y, f"{row.name}: {fixed(point.y)}", row.href or f"#{row.id}")
        for point, row in zip(everything[-len(rows) :], rows, strict=True)
    ]
    return charts.scatter(
        "Variety against the strength of the field",
        Axis("Typical masterpoints", log=True),
        Axis(f"Effective results out of {survey.sample}"),
        [PlotSeries("A game", shown)],
        lines=[charts.fitted_line("Trend", everything, log_x=True)] if with_trend else [],
        description=wording.strength_finding(survey).text,
    )
