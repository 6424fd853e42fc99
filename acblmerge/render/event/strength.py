"""Field strength, and its place on a logarithmic bar."""

from dataclasses import dataclass
from math import log

from acblmerge.model.people import Strength
from acblmerge.model.phrases import counted, fixed
from acblmerge.render.event.names import whole

_BAR_END = 20_000
_TICKS = (1, 10, 100, 1_000, _BAR_END)


@dataclass(frozen=True, slots=True)
class StrengthView:
    mean: str
    geometric_mean: str
    coverage: str
    position: str  # of the geometric mean, in percent of the bar
    ticks: tuple[tuple[str, str], ...]  # label and position


def strength_view(strength: Strength) -> StrengthView:
    coverage = f"Covers {counted(strength.players, 'player')}"
    if strength.left_out:
        coverage += f"; {strength.left_out:,} left out as non-members or unknown"
    return StrengthView(
        mean=whole(strength.mean),
        geometric_mean=whole(strength.geometric_mean),
        coverage=coverage + ".",
        position=_position(strength.geometric_mean),
        ticks=tuple((f"{tick:,}", _position(tick)) for tick in _TICKS),
    )


def _position(holding: float) -> str:
    return fixed(100 * log(min(max(holding, 1), _BAR_END), _BAR_END), 1)
