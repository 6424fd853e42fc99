"""A comparison of two fields, ready for its template."""

from dataclasses import dataclass

from acblmerge.field import wording
from acblmerge.field.board_table import event_link
from acblmerge.field.comparison import Comparison
from acblmerge.field.downloads import tally_text
from acblmerge.field.significance import TTest
from acblmerge.model.people import Strength
from acblmerge.model.phrases import fixed, short_date
from acblmerge.render.charts import Axis, Chart, Line, Point, Series, Values, histogram, scatter

_MOST_BOARDS = 120  # shown one by one; the figures and the download cover all


@dataclass(frozen=True, slots=True)
class SideRow:
    label: str
    strength: Strength | None
    mean: float


@dataclass(frozen=True, slots=True)
class TestRow:
    name: str
    test: TTest
    p_value: str


@dataclass(frozen=True, slots=True)
class BoardSide:
    label: str
    href: str  # "" without event pages
    effective_results: float
    scores: str


@dataclass(frozen=True, slots=True)
class BoardRow:
    id: str
    name: str
    sides: tuple[BoardSide, ...]
    alpha: float
    beta: float
    gamma: float
    shuffled_beta: float


@dataclass(frozen=True, slots=True)
class Details:
    """What there is to show once some boards have enough results."""

    sides: tuple[SideRow, ...]
    tests: tuple[TestRow, ...]
    interval: tuple[float, float] | None  # of the first field's mean less the second's
    scatter: Chart
    histogram: Chart
    bits: tuple[tuple[str, float], ...]
    beta_finding: str
    beta_histogram: Chart
    rows: tuple[BoardRow, ...]


@dataclass(frozen=True, slots=True)
class ComparisonView:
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
    finding: wording.Finding
    details: Details | None


def comparison_view(comparison: Comparison, *, standalone: bool) -> ComparisonView:
    pairing = comparison.pairing
    dates = sorted({field.heading.date for match in pairing.matches for field in match.fields})
    return ComparisonView(
        title=_capital(" and ".join(pairing.labels)),
        labels=pairing.labels,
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


def _details(comparison: Comparison, standalone: bool) -> Details:
    measures, labels = comparison.measures, [_capital(label) for label in comparison.pairing.labels]
    values = (measures.first, measures.second)
    tests = (("Paired t-test", comparison.paired), ("Student’s t-test", comparison.student))
    rows = _rows(comparison, standalone)
    return Details(
        sides=tuple(
            SideRow(label, strength, float(own.mean()))
            for label, strength, own in zip(labels, comparison.strengths, values, strict=True)
        ),
        tests=tuple(TestRow(name, test, wording.p_value(test)) for name, test in tests if test),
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
    )


def _rows(comparison: Comparison, standalone: bool) -> tuple[BoardRow, ...]:
    rows = []
    latest = zip(
        comparison.shared[-_MOST_BOARDS:], comparison.measures.by_board()[-_MOST_BOARDS:], strict=True
    )
    for (fields, boards), (first, second, alpha, beta, gamma, shuffled) in latest:
        sides = tuple(
            BoardSide(
                _capital(label),
                event_link(field.heading, board.anchor, standalone=standalone),
                value,
                tally_text(board.ns_scores).replace("-", "−").replace(" (", "\N{NO-BREAK SPACE}("),
            )
            for label, field, board, value in zip(
                comparison.pairing.labels, fields, boards, (first, second), strict=True
            )
        )
        heading = fields[0].heading
        row_id = f"{heading.address}-{boards[0].anchor}"
        name = f"Board {boards[0].number}, {short_date(heading.date)} {heading.time_of_day or ''}".strip()
        rows.append(BoardRow(row_id, name, sides, alpha, beta, gamma, shuffled))
    return tuple(rows)


def _scatter(rows: tuple[BoardRow, ...], labels: list[str]) -> Chart:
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
        [Series("A board", points)],
        lines=[Line("The same in both fields", slope=1)],
        description=f"Boards above the line had results that were more alike in {labels[0]}.",
    )
