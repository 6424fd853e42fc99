"""The parts into which a result's distance from average is split."""

from collections.abc import Mapping, Sequence

from msgspec import Struct


class Parts(Struct, frozen=True, gc=False):
    """For N-S, in percentage points or IMPs. E-W's are the same with the opposite sign."""

    contract: float
    lead: float | None  # None where the lead or the deal is unknown: it is then within `play`
    play: float
    # In teams the three parts compare this table with the whole field. This is the rest of the team's result.
    other_table: float | None = None

    @property
    def tricks(self) -> float:
        """The lead and the play together."""
        return (self.lead or 0.0) + self.play

    @property
    def total(self) -> float:
        """What this table earned against the field."""
        return self.contract + self.tricks


BoardKey = tuple[tuple[str, ...], int]  # a group's sections, and a board's number
# For each board, in the order of its results; None for a result that cannot be split.
EventParts = Mapping[BoardKey, Sequence[Parts | None]]
