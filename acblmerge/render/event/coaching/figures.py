"""Rounding parts so that, as printed, they still add up."""

from collections.abc import Sequence
from math import floor


def adding_up(values: Sequence[float], total: float, places: int) -> list[float]:
    """Round each value, then move those nearest to a half until they make the rounded total."""
    scale = 10**places
    units = [floor(value * scale + 0.5) for value in values]
    while short := floor(total * scale + 0.5) - sum(units):
        step = 1 if short > 0 else -1
        units[max(range(len(units)), key=lambda at: step * (values[at] * scale - units[at]))] += step
    return [each / scale for each in units]


def signed_figure(value: float, places: int) -> str:
    return f"{value:+.{places}f}" if round(value, places) else f"{0:.{places}f}"
