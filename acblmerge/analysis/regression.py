"""The straight line that fits some points best, by least squares."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum, sqrt
from statistics import fmean

_NO_SPREAD = 1e-6  # x values this close differ only by rounding


@dataclass(frozen=True, slots=True)
class Fit:
    slope: float
    intercept: float
    # Standard errors, from the scatter about the line. Two points have no scatter to judge by.
    slope_error: float | None
    intercept_error: float | None


def fit_line(xs: Sequence[float], ys: Sequence[float], weights: Sequence[float] | None = None) -> Fit | None:
    """Return None unless the x values differ."""
    if len(xs) < 2 or max(xs) - min(xs) < _NO_SPREAD:
        return None
    weights = weights or [1.0] * len(xs)
    x_mean, y_mean = fmean(xs, weights), fmean(ys, weights)
    centred = [(x - x_mean, y - y_mean, weight) for x, y, weight in zip(xs, ys, weights, strict=True)]
    spread = fsum(weight * x * x for x, _, weight in centred)
    slope = fsum(weight * x * y for x, y, weight in centred) / spread
    intercept = y_mean - slope * x_mean
    if len(xs) < 3:
        return Fit(slope, intercept, None, None)
    scatter = fsum(weight * (y - slope * x) ** 2 for x, y, weight in centred) / (len(xs) - 2)
    intercept_variance = scatter * (1 / fsum(weights) + x_mean**2 / spread)
    return Fit(slope, intercept, sqrt(scatter / spread), sqrt(intercept_variance))
