"""A finished chart, as templates/charts.html draws it. Positions are percentages from the top left."""

import textwrap
from dataclasses import dataclass

_TITLE_CHARACTERS = 32  # what fits across a phone; SVG text does not wrap by itself
_MOST_TAB_STOPS = 60


@dataclass(frozen=True, slots=True)
class Tick:
    at: float
    label: str


@dataclass(frozen=True, slots=True)
class DrawnAxis:
    title: str
    ticks: tuple[Tick, ...]

    @property
    def title_lines(self) -> list[str]:
        return textwrap.wrap(self.title, _TITLE_CHARACTERS)

    @property
    def widest_label(self) -> int:
        return max((len(tick.label) for tick in self.ticks), default=0)


@dataclass(frozen=True, slots=True)
class Dot:
    x: float
    y: float
    title: str
    href: str


@dataclass(frozen=True, slots=True)
class Layer:
    """One series, line or histogram. `style` is its CSS classes, which its key in the legend shares."""

    label: str
    style: str
    path: str = ""  # SVG path data in a 100 by 100 box
    dots: tuple[Dot, ...] = ()


@dataclass(frozen=True, slots=True)
class Chart:
    title: str
    description: str  # what it shows, for someone who cannot see it
    x: DrawnAxis
    y: DrawnAxis
    layers: tuple[Layer, ...]

    @property
    def legend(self) -> list[Layer]:
        return [layer for layer in self.layers if layer.label]

    @property
    def links(self) -> int:
        return sum(bool(dot.href) for layer in self.layers for dot in layer.dots)

    @property
    def tabbable(self) -> bool:
        """Say whether its links are few enough to be Tab stops. Hundreds would trap a keyboard's user."""
        return self.links <= _MOST_TAB_STOPS
