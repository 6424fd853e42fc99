"""What a score is worth against the other tables of a board, in percentage points or IMPs."""

from collections import Counter
from collections.abc import Callable, Sequence
from decimal import Decimal
from enum import Enum
from functools import lru_cache

from acblmerge.model.boards import Outcome
from acblmerge.model.events import Scoring
from acblmerge.model.matchpoints import percent_of
from acblmerge.model.scoring import imps


class Unit(Enum):
    PERCENT = "percent"
    IMPS = "imps"

    @classmethod
    def of(cls, scoring: Scoring) -> "Unit | None":
        """None for total points, and for units that we cannot name."""
        if scoring is Scoring.IMPS:
            return cls.IMPS
        return cls.PERCENT if scoring in (Scoring.MATCHPOINTS, Scoring.BOARD_A_MATCH) else None

    @property
    def notable(self) -> float:
        """The least gain or loss on a board that is worth a remark."""
        return 8.0 if self is Unit.PERCENT else 0.75

    @property
    def large(self) -> float:
        """Enough on a board to speak of a gift, or of being fixed."""
        return 20.0 if self is Unit.PERCENT else 3.0

    @property
    def against(self) -> Callable[[int, int], float]:
        """What one score would earn, above average, if another were the whole field."""
        return _imps_against if self is Unit.IMPS else _percent_against

    def above_average(self, outcome: Outcome, top: Decimal | None) -> float | None:
        """What the scoring program gave. None for a board that has no points yet."""
        if self is Unit.IMPS:
            return None if outcome.matchpoints is None else float(outcome.matchpoints)
        return _above_half(outcome.matchpoints, top)


def _imps_against(score: int, other: int) -> float:
    return imps(score - other)


def _percent_against(score: int, other: int) -> float:
    return 50 if score > other else -50 if score < other else 0


@lru_cache(maxsize=4096)
def _above_half(matchpoints: Decimal | None, top: Decimal | None) -> float | None:
    percent = percent_of(matchpoints, top)
    return None if percent is None else float(percent) - 50


class Yardstick:
    """Values any score as if it had been made at one of these tables, in place of that table's own.

    Scoring programs factor boards that were played less often, and IMP against a datum or against every
    table. So the plain comparison is scaled to fit `stored`: scores, each with the points it was given.
    """

    def __init__(self, unit: Unit, scores: Sequence[int], stored: Sequence[tuple[int, float]]) -> None:
        self.unit, self._against = unit, unit.against
        self.counts = Counter(scores)
        self._sums: dict[int, float] = {}
        self.per_table = 1 / max(len(scores) - 1, 1)  # what a comparison with one other table counts for
        plain = [(self.worth(score, score), points) for score, points in stored]
        if squares := sum(worth**2 for worth, _ in plain):
            self.per_table *= max(sum(worth * points for worth, points in plain) / squares, 0)

    def worth(self, score: int, in_place_of: int) -> float:
        against = self._against
        if score not in self._sums:
            self._sums[score] = sum(count * against(score, other) for other, count in self.counts.items())
        return self.per_table * (self._sums[score] - against(score, in_place_of))
