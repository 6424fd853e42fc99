"""Scatter plots and line charts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from math import log10

from acblmerge.analysis.regression import fit_line
from acblmerge.render.charts.axes import Axis, Scale, fit_scale
from acblmerge.render.charts.views import Chart, Dot, Layer


@dataclass(frozen=True, slots=True)
class Point:
    x: float
    y: float
    title: str = ""  # names the point to a mouse and a screen reader; a link needs one
    href: str = ""  # relative to the page


@dataclass(frozen=True, slots=True)
class PlotSeries:
    """Up to three in a chart can be told apart."""

    label: str  # "" keeps it out of the legend
    points: Sequence[Point]


@dataclass(frozen=True, slots=True)
class Line:
    """y = intercept + slope * x; on a log axis, slope * log10(x). Up to three can be told apart."""

    label: str
    intercept: float = 0
    slope: float = 0
    span: tuple[float, float] | None = None  # the x values to draw between; None crosses the chart


def fitted_line(label: str, points: Sequence[Point], *, log_x: bool = False) -> Line | None:
    """The least-squares line, drawn no further than the points go. None unless their x values differ."""
    xs = [point.x for point in points]
    fit = fit_line([log10(x) for x in xs] if log_x else xs, [point.y for point in points])
    return Line(label, fit.intercept, fit.slope, (min(xs), max(xs))) if fit else None


def scatter(
    title: str,
    x: Axis,
    y: Axis,
    series: Sequence[PlotSeries],
    *,
    lines: Sequence[Line | None] = (),
    description: str = "",
    joined: bool = False,
) -> Chart:
    """Dots, under any lines. A line that is None is passed over."""
    points = [point for one in series for point in one.points]
    levels = [line.intercept for line in lines if line and not line.slope]
    across = fit_scale(x, [point.x for point in points])
    up = fit_scale(y, [*(point.y for point in points), *levels], upright=True)
    layers = [_series(one, index, across, up, joined=joined) for index, one in enumerate(series)]
    layers += [_line(line, index, across, up) for index, line in enumerate(lines) if line]
    return Chart(title, description, across.drawn(), up.drawn(), tuple(layers))


# Joins each series' points in the order given. Only points with a title get a dot.
line_chart = partial(scatter, joined=True)


def _series(series: PlotSeries, index: int, across: Scale, up: Scale, *, joined: bool) -> Layer:
    dots = [Dot(across.position(p.x), up.position(p.y), p.title, p.href) for p in series.points]
    style = f"series series-{index % 3}"
    if not joined or len(dots) < 2:
        return Layer(series.label, style, dots=tuple(dots))
    path = "M" + " ".join(f"{dot.x:g},{dot.y:g}" for dot in dots)
    return Layer(series.label, style, path, tuple(dot for dot in dots if dot.title))


def _line(line: Line, index: int, across: Scale, up: Scale) -> Layer:
    ends = [
        (across.position(x), up.position(line.intercept + line.slope * (log10(x) if across.axis.log else x)))
        for x in line.span or (across.low, across.high)
    ]
    return Layer(line.label, f"guide guide-{index % 3}", "M" + " ".join(f"{x:g},{y:g}" for x, y in ends))
