import datetime as dt
import random

import pytest

from acblmerge.render.charts import (
    Axis,
    Line,
    PlotSeries,
    Point,
    Values,
    date_axis,
    fitted_line,
    histogram,
    line_chart,
    scatter,
)
from acblmerge.render.charts.axes import fit_scale
from acblmerge.render.theme import Look, Theme
from tests.support.browsing import scrolls_sideways, write_files
from tests.support.charts import chart_faults

PAGE = """{% extends "base.html" %}{% from "charts.html" import chart %}
{% block content %}<h1>Charts</h1><div class="charts">
{% for one in charts %}{{ chart(one) }}{% endfor %}</div>{% endblock %}"""


def write_page(folder, charts):
    (folder / "page.html").write_text(PAGE, encoding="utf-8")
    theme = Theme(Look(templates=folder))
    page = theme.page("page.html", "index.html", bundle="none", title="Charts", charts=charts)
    return write_files(folder, {"index.html": page, **theme.assets("none")}) / "index.html"


def gallery():
    chance = random.Random(2)
    points = [
        Point(10 ** chance.uniform(1, 4.3), chance.gauss(50, 5), f"Pair {n}", f"#pair-{n}") for n in range(40)
    ]
    days = [dt.date(2025, 1, 6) + dt.timedelta(weeks=3 * n) for n in range(20)]
    trend = [Point(day.toordinal(), chance.gauss(52, 6), str(day)) for day in days]
    groups = [Values(name, [chance.gauss(5, 1.5) for _ in range(90)]) for name in ("Open", "Limited")]
    return [
        scatter(
            "Scatter",
            Axis("Masterpoints of the partnership, as a geometric mean", log=True),
            Axis("Average score", suffix="%"),
            [PlotSeries("Regulars", points[:25]), PlotSeries("Visitors", points[25:])],
            lines=[fitted_line("Best fit", points, log_x=True), Line("Average", intercept=50)],
        ),
        scatter(
            "Wide numbers", Axis("Points"), Axis("Score"), [PlotSeries("", [Point(0, -1430), Point(23e3, 9)])]
        ),
        line_chart("Trend", date_axis(days), Axis("Score", suffix="%"), [PlotSeries("", trend)]),
        histogram("Histogram", Axis("Results"), "Boards", groups, centred=True),
    ]


@pytest.mark.parametrize(
    ("axis", "values", "labels"),
    [
        (Axis(""), [0.3, 9.2], ["0", "2", "4", "6", "8", "10"]),
        (Axis(""), [0.1, 0.3], ["0.10", "0.15", "0.20", "0.25", "0.30"]),
        (Axis("", suffix="%", include=(50,)), [56, 68], ["50%", "55%", "60%", "65%", "70%"]),
        (Axis("", whole=True), [0, 2], ["0", "1", "2"]),
        (Axis(""), [-12, 7], ["−15", "−10", "−5", "0", "5", "10"]),
        (Axis("", log=True), [9, 12000], ["10", "100", "1,000", "10,000"]),
    ],
)
def test_ticks_are_round(axis, values, labels):
    assert [tick.label for tick in fit_scale(axis, values).drawn().ticks] == labels


def test_any_values_fall_inside_an_axis_that_has_ticks():
    chance = random.Random(3)
    for _ in range(1000):
        log = chance.random() < 0.5
        first = 10 ** chance.uniform(-2, 5) * (1 if log else chance.choice([1, -1, 0]))
        values = [first, first * chance.choice([1, 1.01, 1.5, 4, 30, 1e4])]
        scale = fit_scale(Axis("", log=log), values, upright=chance.random() < 0.5)
        ticks = scale.drawn().ticks
        assert all(0 <= at <= 100 for at in [*map(scale.position, values), *(t.at for t in ticks)])
        assert len({tick.label for tick in ticks}) == len(ticks) > 0, values


def test_points_and_lines_are_placed_by_their_values():
    points = [Point(0, 0), Point(5, 2.5), Point(10, 5)]
    chart = scatter(
        "", Axis(""), Axis("", include=(10,)), [PlotSeries("", points)], lines=[fitted_line("", points)]
    )
    assert [(dot.x, dot.y) for dot in chart.layers[0].dots] == [(0, 100), (50, 75), (100, 50)]
    assert chart.layers[1].path == "M0,100 100,50"


def test_a_fit_on_a_log_axis_rises_by_its_slope_for_each_power_of_ten():
    line = fitted_line("", [Point(10, 45), Point(100, 50), Point(1000, 55)], log_x=True)
    assert (line.intercept, line.slope) == pytest.approx((40, 5))
    assert fitted_line("", [Point(1, 2), Point(1, 3)]) is None


def test_histograms_share_their_bins():
    groups = [Values("", [0.5, 1, 1.4, 1.2, 1.5]), Values("", [2.4, 2])]
    bars, outline = histogram("", Axis(""), "", groups, centred=True).layers
    assert bars.path == "M0,100V0H50V100ZM50,100V75H100V100Z"
    assert outline.path == "M0,100V100H50V50H100V100"


def test_charts_of_nothing_or_of_one_point_are_drawn(tmp_path):
    day = dt.date(2026, 1, 5)
    charts = [
        scatter("", Axis("", log=True), Axis(""), [PlotSeries("", [])]),
        line_chart("", date_axis([day]), Axis(""), [PlotSeries("", [Point(day.toordinal(), 50)])]),
        histogram("", Axis(""), "", [Values("", [])], percent=True),
    ]
    html = write_page(tmp_path, charts).read_text(encoding="utf-8")
    assert html.count("<figure") == 3
    assert '<circle cx="50.0%" cy="50.0%"' in html


def test_text_stays_text(tmp_path):
    text = '"><script>'
    chart = scatter(
        text, Axis(text), Axis(text), [PlotSeries(text, [Point(1, 1, text, text)])], description=text
    )
    assert "<script>" not in write_page(tmp_path, [chart]).read_text(encoding="utf-8")


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
def test_charts_are_readable_and_points_are_links(tmp_path, visit, width, scheme):
    page = visit(write_page(tmp_path, gallery()), width=width, color_scheme=scheme)
    assert chart_faults(page) == []
    assert not scrolls_sideways(page)
    page.get_by_role("link", name="Pair 39").click()
    assert page.url.endswith("#pair-39")
