"""Charts as inline SVG. Build a `Chart` here, hand it to a template, and draw it there:

    {% from "charts.html" import chart %}
    {{ chart(view.trend) }}

A scatter plot with a fitted line and a given one:

    points = [Point(x, y, title="Abel and Baker", href="#pair-3"), ...]
    scatter(
        "Results against masterpoints",
        Axis("Masterpoints", log=True),
        Axis("Average score", suffix="%"),
        [PlotSeries("Partnerships", points)],
        lines=[fitted_line("Best fit", points, log_x=True), Line("Average", intercept=50)],
        description="Pairs with more masterpoints score a little better.",
    )

A trend over time, whose x values are `date.toordinal()`:

    line_chart("Recent games", date_axis(dates), Axis("Score", suffix="%"), [PlotSeries("", points)])

Positions are percentages of the plot, so a chart stretches with the page while its text and dots keep
their size. Series and lines differ in shape as well as in colour, and those with labels go in a legend.
Put several charts in an element of class `charts` to have them side by side on a wide screen.
"""

from acblmerge.render.charts.axes import Axis, date_axis
from acblmerge.render.charts.histograms import Values, histogram
from acblmerge.render.charts.plots import Line, PlotSeries, Point, fitted_line, line_chart, scatter
from acblmerge.render.charts.views import Chart

__all__ = [
    "Axis",
    "Chart",
    "Line",
    "PlotSeries",
    "Point",
    "Values",
    "date_axis",
    "fitted_line",
    "histogram",
    "line_chart",
    "scatter",
]
