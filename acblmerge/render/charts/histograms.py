"""Histograms, alone or laid over one another."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor

from acblmerge.render.charts.axes import SLACK, Axis, Scale, fit_scale, round_step
from acblmerge.render.charts.views import Chart, Layer

_MOST_BINS = 16


@dataclass(frozen=True, slots=True)
class Values:
    """The first in a histogram is drawn as solid bars, the others as outlines over it."""

    label: str  # "" keeps it out of the legend
    values: Sequence[float]


def histogram(
    title: str,
    x: Axis,
    y_title: str,
    groups: Sequence[Values],
    *,
    narrowest: float = 1,
    centred: bool = False,
    percent: bool = False,
    description: str = "",
) -> Chart:
    """Count each group in the same bins, of a round width. Each holds its lower edge, and the last both.

    Bins start at multiples of that width, or if `centred` lie around them. With `percent` each group is
    shown as shares of itself, so that groups of different sizes can be compared.
    """
    extremes = [pick(group.values) for group in groups if group.values for pick in (min, max)] or [0]
    width = round_step(max(narrowest, (max(extremes) - min(extremes)) / _MOST_BINS))
    shift = 0.5 if centred else 0
    first = floor(min(extremes) / width + shift + SLACK)
    bins = range(first, max(ceil(max(extremes) / width + shift - SLACK), first + 1))
    edges = [(index - shift) * width for index in range(bins.start, bins.stop + 1)]
    heights = []
    for group in groups:
        counts = Counter([floor(value / width + shift + SLACK) for value in group.values])
        counts[bins[-1]] += counts[bins.stop]
        unit = 100 / len(group.values) if percent and group.values else 1
        heights.append([counts[index] * unit for index in bins])

    across = fit_scale(x, edges, tight=True)
    y = Axis(y_title, include=(0,), suffix="%" if percent else "", whole=True)
    up = fit_scale(y, [max(row) for row in heights], upright=True)
    sides = [across.position(edge) for edge in edges]
    layers = tuple(
        Layer(group.label, f"bars bars-{index % 3}", (_outline if index else _bars)(sides, row, up))
        for index, (group, row) in enumerate(zip(groups, heights, strict=True))
    )
    return Chart(title, description, across.drawn(), up.drawn(), layers)


def _bars(sides: Sequence[float], heights: Sequence[float], up: Scale) -> str:
    return "".join(
        f"M{left:g},100V{up.position(height):g}H{right:g}V100Z"
        for left, right, height in zip(sides, sides[1:], heights, strict=False)
        if height
    )


def _outline(sides: Sequence[float], heights: Sequence[float], up: Scale) -> str:
    steps = (f"V{up.position(height):g}H{right:g}" for right, height in zip(sides[1:], heights, strict=True))
    return f"M{sides[0]:g},100{''.join(steps)}V100"
