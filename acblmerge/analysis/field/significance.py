"""Student's t-tests, all two-sided. Each gives None where the data cannot support a test."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, lgamma, log, sqrt

from acblmerge.analysis.field.subsampling import Floats
from acblmerge.analysis.regression import fit_line

LEVEL = 0.05
_NO_SPREAD = 1e-10  # a standard error this small is rounding


@dataclass(frozen=True, slots=True)
class TTest:
    estimate: float
    error: float  # the estimate's standard error
    freedom: int  # degrees of freedom

    @property
    def t(self) -> float:
        return self.estimate / self.error

    @property
    def p(self) -> float:
        """How often luck alone gives an estimate this far from zero. Not the chance that it is zero."""
        return tail_probability(self.t, self.freedom)

    @property
    def significant(self) -> bool:
        return self.p < LEVEL

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% confidence interval."""
        low, high = 1.9, 13.0  # the critical value is 1.96 for a large sample, and 12.7 for the smallest
        for _ in range(35):
            middle = (low + high) / 2
            low, high = (middle, high) if tail_probability(middle, self.freedom) > LEVEL else (low, middle)
        return self.estimate - high * self.error, self.estimate + high * self.error


def two_sample_test(first: Floats, second: Floats) -> TTest | None:
    """The difference of the means, with a pooled variance, as if the samples were unrelated."""
    if min(len(first), len(second)) < 2:
        return None
    freedom = len(first) + len(second) - 2
    variance = (first.var() * len(first) + second.var() * len(second)) / freedom
    return _test(first.mean() - second.mean(), variance * (1 / len(first) + 1 / len(second)), freedom)


def paired_test(first: Floats, second: Floats) -> TTest | None:
    """The mean of the differences, item by item."""
    if len(first) < 2:
        return None
    differences = first - second
    return _test(differences.mean(), differences.var(ddof=1) / len(first), len(first) - 1)


def slope_test(xs: Sequence[float], ys: Sequence[float]) -> TTest | None:
    """The slope of the least-squares line."""
    fit = fit_line(xs, ys)
    return _test(fit.slope, fit.slope_error**2, len(xs) - 2) if fit and fit.slope_error else None


def tail_probability(t: float, freedom: int) -> float:
    """P(|T| >= |t|), which is the regularised incomplete beta function I_x(freedom / 2, 1 / 2)."""
    x, rest = freedom / (freedom + t * t), t * t / (freedom + t * t)
    if not rest:
        return 1.0
    a, b = freedom / 2, 0.5
    front = exp(lgamma(a + b) - lgamma(a) - lgamma(b) + a * log(x) + b * log(rest))
    # The fraction converges quickly on one side of the distribution's peak; symmetry gives the other.
    if x < (a + 1) / (a + b + 2):
        return front / (a * _continued_fraction(x, a, b))
    return 1 - front / (b * _continued_fraction(rest, b, a))


def _continued_fraction(x: float, a: float, b: float) -> float:
    """1 + d1 / (1 + d2 / (1 + ...)) of the incomplete beta function, by Lentz's method."""
    value, above, below = 1.0, 1.0, 0.0
    for index in range(1, 2000):
        m = index // 2
        numerator = -(a + m) * (a + b + m) if index % 2 else m * (b - m)
        term = numerator * x / ((a + index - 1) * (a + index))
        above, below = 1 + term / above, 1 / (1 + term * below)
        value *= above * below
        if abs(above * below - 1) < 1e-14:
            break
    return value


def _test(estimate: float, variance: float, freedom: int) -> TTest | None:
    error = sqrt(variance)
    return TTest(float(estimate), error, freedom) if error > _NO_SPREAD else None
