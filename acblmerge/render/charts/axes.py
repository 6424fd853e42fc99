"""Choosing an axis's range and its round ticks."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log10

from acblmerge.model.phrases import MONTHS
from acblmerge.render.charts.views import DrawnAxis, Tick

_MOST_STEPS = 6
_LABEL_CHARACTERS = 26  # tick labels and the gaps between them that fit across a phone
SLACK = 1e-9  # so that 0.3 / 0.1 counts as 3

Labels = tuple[tuple[float, str], ...]


@dataclass(frozen=True, slots=True)
class Axis:
    """What to show on an axis. It always reaches far enough to hold the data."""

    title: str
    include: tuple[float, ...] = ()  # values to keep in view besides the data, such as 0 or 50
    suffix: str = ""  # after each tick's number, such as "%"
    whole: bool = False  # ticks only at whole numbers
    log: bool = False  # for positive values that span powers of ten
    labels: Labels = ()  # values and their labels, in place of round numbers


@dataclass(frozen=True, slots=True)
class Scale:
    """An Axis fitted to its data."""

    axis: Axis
    low: float
    high: float
    labels: Labels
    upright: bool

    def position(self, value: float) -> float:
        """Percent of the way across the plot, or down it."""
        if self.axis.log:
            share = log10(value / self.low) / log10(self.high / self.low)
        else:
            share = (value - self.low) / (self.high - self.low)
        return round(100 * (1 - share if self.upright else share), 1) + 0.0

    def drawn(self) -> DrawnAxis:
        return DrawnAxis(self.axis.title, tuple(Tick(self.position(at), text) for at, text in self.labels))


def fit_scale(axis: Axis, values: Sequence[float], *, upright: bool = False, tight: bool = False) -> Scale:
    """The axis ends at round numbers, or if `tight` where the values do."""
    spanned = [*values, *axis.include, *(at for at, _ in axis.labels)] or [1]
    low, high = min(spanned), max(spanned)
    if high - low < SLACK:
        low, high = (low / 2, high * 2) if axis.log else (low - 1 if low else 0, high + 1)
    if axis.labels:
        margin = (high - low) / 25
        return Scale(axis, low - margin, high + margin, axis.labels, upright)
    if axis.log:
        low, high = low / 1.15, high * 1.15
        return Scale(axis, low, high, _log_labels(axis, low, high), upright)
    for most in range(_MOST_STEPS, 1, -1):
        step = round_step((high - low) / most, whole=axis.whole)
        first, last = floor(low / step + SLACK), ceil(high / step - SLACK)
        labels = _labelled(axis, [index * step for index in range(first, last + 1)])
        if upright or _fits(labels):
            break
    if tight:
        inside = tuple(label for label in labels if low - SLACK <= label[0] <= high + SLACK)
        return Scale(axis, low, high, inside, upright)
    return Scale(axis, labels[0][0], labels[-1][0], labels, upright)


def round_step(at_least: float, *, whole: bool = False) -> float:
    """The smallest of 1, 2, 5, 10, 20 and so on, or of their tenths, that is large enough."""
    power = 10.0 ** floor(log10(at_least))
    step = next(digit * power for digit in (1, 2, 5, 10) if digit * power >= at_least * (1 - SLACK))
    return max(step, 1) if whole else step


def date_axis(dates: Sequence[dt.date], title: str = "") -> Axis:
    """An axis for values of `date.toordinal()`, labelled at its first, middle and last days."""
    first, last = min(dates), max(dates)
    days = sorted({first, first + (last - first) // 2, last} if (last - first).days > 5 else {first, last})
    if (last - first).days > 300:
        labels = [f"{MONTHS[day.month - 1][:3]} ’{day.year % 100:02}" for day in days]
    else:
        labels = [f"{MONTHS[day.month - 1][:3]} {day.day}" for day in days]
    return Axis(title, labels=tuple(zip(map(dt.date.toordinal, days), labels, strict=True)))


def _log_labels(axis: Axis, low: float, high: float) -> Labels:
    powers = range(floor(log10(low)), ceil(log10(high)) + 1)
    # From close ticks to distant ones: the digits to mark, and at every how many powers of ten.
    for digits, stride in ((range(1, 10), 1), ((1, 2, 5), 1), ((1, 3), 1), ((1,), 1), ((1,), 2)):
        marks = [digit * 10.0**power for power in powers[::stride] for digit in digits]
        labels = _labelled(axis, [mark for mark in marks if low <= mark <= high])
        if len(labels) < 2:
            return fit_scale(Axis("", suffix=axis.suffix), [low, high], tight=True).labels
        closest = log10(labels[-1][0] / labels[-2][0]) / log10(high / low)
        if _fits(labels) and closest * _LABEL_CHARACTERS >= len(labels[-1][1]):
            break
    return labels


def _labelled(axis: Axis, marks: Sequence[float]) -> Labels:
    places = next((n for n in range(9) if all(abs(round(mark, n) - mark) < SLACK for mark in marks)), 9)
    return tuple((mark, f"{mark:z,.{places}f}{axis.suffix}".replace("-", "−")) for mark in marks)


def _fits(labels: Labels) -> bool:
    return (len(labels) - 1) * (1 + max(len(text) for _, text in labels)) <= _LABEL_CHARACTERS
