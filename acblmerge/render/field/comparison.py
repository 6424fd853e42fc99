"""A comparison of two fields, ready for its template, and its download."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from acblmerge.analysis.field.board_kinds import SlamsAgainst
from acblmerge.analysis.field.comparison import ComparedYear, FieldComparison, KindComparison
from acblmerge.analysis.field.significance import TTest
from acblmerge.analysis.field.subsampling import TwoFieldMeasures
from acblmerge.exports.tsv import Cell
from acblmerge.model.people import Strength
from acblmerge.model.phrases import fixed, short_date
from acblmerge.render.charts import Axis, Chart, Line, PlotSeries, Point, Values, histogram, scatter
from acblmerge.render.field import wording
from acblmerge.render.field.boards import event_link

_MOST_BOARDS = 120  # shown one by one; the figures and the download cover all
# People script against these; docs/field-protection.md explains them.
COMPARISON_COLUMNS = (
    "bnum", "MP-A", "MP-B", "gamma", "beta", "R-A", "R-B",  # Kidd's
    "alpha_bits", "beta_bits", "gamma_bits", "shuffled_beta_bits", "sample", "date", "address-A", "address-B",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class FieldRow:
    label: str
    strength: Strength | None
    mean: float


@dataclass(frozen=True, slots=True)
class SignificanceRow:
    name: str
    test: TTest
    p_value: str


@dataclass(frozen=True, slots=True)
class FieldOnBoard:
    label: str
    href: str  # "" without event pages
    effective_results: float
    scores: str


@dataclass(frozen=True, slots=True)
class SharedBoardRow:
    id: str
    name: str
    sides: tuple[FieldOnBoard, ...]
    alpha: float
    beta: float
    gamma: float
    shuffled_beta: float


@dataclass(frozen=True, slots=True)
class ComparisonDetails:
    """What there is to show once some boards have enough results."""

    sides: tuple[FieldRow, ...]
    tests: tuple[SignificanceRow, ...]
    interval: tuple[float, float] | None  # of the first field's mean less the second's
    scatter: Chart
    histogram: Chart
    bits: tuple[tuple[str, float], ...]
    beta_finding: str
    beta_histogram: Chart
    rows: tuple[SharedBoardRow, ...]
    kinds: list[tuple[KindComparison, str]]  # each with its verdict
    slams: dict[str, dict[str, SlamsAgainst]]  # by field


@dataclass(frozen=True, slots=True)
class FieldComparisonView:
    title: str
    labels: tuple[str, str]  # as they read within a sentence
    page: str
    download: str
    dates: str
    boards: int
    too_small: int  # shared boards left out for want of results
    by_scores: int  # boards paired without both hand records
    sample: int
    verdict: str
    finding: wording.FieldFinding
    details: ComparisonDetails | None
    earlier_downloads: Sequence[tuple[int, str]] = ()  # by year; in a site, `download` has only the latest


def comparison_view(comparison: FieldComparison, *, standalone: bool) -> FieldComparisonView:
    pairing, labels = comparison.pairing, wording.labels(comparison.pairing)
    dates = sorted({field.heading.date for match in pairing.matches for field in match.fields})
    return FieldComparisonView(
        title=_capital(" and ".join(labels)),
        labels=labels,
        page=f"{pairing.stem}.html",
        download=f"{pairing.stem}.tsv",
        dates=" to ".join(map(short_date, sorted({dates[0], dates[-1]}))),
        boards=len(comparison.shared),
        too_small=pairing.size - len(comparison.shared),
        by_scores=sum(not (one.deal_id and two.deal_id) for _, (one, two) in comparison.shared),
        sample=comparison.sample,
        verdict=wording.comparison_verdict(comparison),
        finding=wording.comparison_finding(comparison),
        details=_details(comparison, standalone) if comparison.shared else None,
    )


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _details(comparison: FieldComparison, standalone: bool) -> ComparisonDetails:
    measures, labels = comparison.measures, [_capital(label) for label in wording.labels(comparison.pairing)]
    values = (measures.first, measures.second)
    tests = (("Paired t-test", comparison.paired), ("Student’s t-test", comparison.student))
    rows = _rows(comparison, standalone)
    return ComparisonDetails(
        sides=tuple(
            FieldRow(label, strength, float(its_values.mean()))
            for label, strength, its_values in zip(labels, comparison.strengths, values, strict=True)
        ),
        tests=tuple(SignificanceRow(name, test, wording.p_value(test)) for name, test in tests if test),
        interval=comparison.paired.interval if comparison.paired else None,
        scatter=_scatter(rows, labels),
        histogram=histogram(
            "The two fields side by side",
            Axis(f"Effective results out of {comparison.sample}", whole=True),
            "Boards",
            [Values(labels[side], values[side].tolist()) for side in (0, 1)],
            centred=True,
            description="How many boards had each effective number of results, in each field.",
        ),
        bits=(
            ("Alpha: variety within each field", float(measures.alpha.mean())),
            ("Beta: variety between the fields", float(measures.beta.mean())),
            ("Gamma: both together", float(measures.gamma.mean())),
            ("Beta with the fields shuffled", float(measures.shuffled_beta.mean())),
        ),
        beta_finding=wording.beta_finding(comparison),
        beta_histogram=histogram(
            "Beta, board by board",
            Axis("Beta entropy, in bits", include=(0, 1)),
            "Boards",
            [
                Values("As played", measures.beta.tolist()),
                Values("Shuffled", measures.shuffled_beta.tolist()),
            ],
            narrowest=0.1,
            description="How many boards had each beta entropy, as played and with the fields shuffled.",
        ),
        rows=rows,
        kinds=[(kind, wording.kind_verdict(kind, comparison.pairing)) for kind in comparison.kinds],
        slams=dict(zip(labels, comparison.slams, strict=True)),
    )


def _rows(comparison: FieldComparison, standalone: bool) -> tuple[SharedBoardRow, ...]:
    rows, labels = [], wording.labels(comparison.pairing)
    shown = slice(-_MOST_BOARDS, None)
    latest = zip(comparison.shared[shown], comparison.measures.by_board(shown), strict=True)
    for (fields, boards), (first, second, alpha, beta, gamma, shuffled) in latest:
        sides = tuple(
            FieldOnBoard(
                _capital(label),
                event_link(field.heading, board.anchor, standalone=standalone),
                value,
                _tally_text(board.ns_scores).replace("-", "−").replace(" (", "\N{NO-BREAK SPACE}("),
            )
            for label, field, board, value in zip(labels, fields, boards, (first, second), strict=True)
        )
        heading = fields[0].heading
        row_id = f"{heading.address}-{boards[0].anchor}"
        name = f"Board {boards[0].number}, {short_date(heading.date)} {heading.time_of_day or ''}".strip()
        rows.append(SharedBoardRow(row_id, name, sides, alpha, beta, gamma, shuffled))
    return tuple(rows)


def _scatter(rows: tuple[SharedBoardRow, ...], labels: list[str]) -> Chart:
    points = []
    for row in rows:
        x, y = (side.effective_results for side in row.sides)
        title = f"{row.name}: {fixed(x, 1)} and {fixed(y, 1)}"
        points.append(Point(x, y, title, row.sides[0].href or f"#{row.id}"))
    both = (1, max(max(point.x, point.y) for point in points))
    return scatter(
        "Effective results on each board",
        Axis(labels[0], include=both, whole=True),
        Axis(labels[1], include=both, whole=True),
        [PlotSeries("A board", points)],
        lines=[Line("The same in both fields", slope=1)],
        description=f"Boards above the line had results that were more alike in {labels[0]}.",
    )


def _tally_text(scores: Sequence[int]) -> str:
    """`420 (4), -50 (2), 170`: the most common first, then the best for N-S."""
    counts = sorted([(scores.count(score), score) for score in set(scores)], reverse=True)
    return ", ".join([f"{score} ({count})" if count > 1 else str(score) for count, score in counts])


def comparison_rows(year: ComparedYear, measures: TwoFieldMeasures) -> Iterator[tuple[Cell, ...]]:
    for board, values in zip(year.boards, measures.by_board(), strict=True):
        first, second, alpha, beta, gamma, shuffled = values
        tallies = _tally_text(board.first), _tally_text(board.second)
        kidds = (board.number, first, second, 2**gamma, 2**beta, *tallies)
        session = (board.first_address[:10], board.first_address, board.second_address)
        yield (*kidds, alpha, beta, gamma, shuffled, year.sample, *session)
