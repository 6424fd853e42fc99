"""Search every hand record for those worth a close look, whatever their names and dates."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from heapq import nlargest
from math import log

from acblmerge.merge.matching.fit import Expectation, hcp_evidence
from acblmerge.model.cards import Side
from acblmerge.model.sources import Source

_NO_DEAL = 255
_ZERO, _STEPS = 128, 16  # evidence as a byte: its zero, and how many steps make one unit
_WORST = -4.0  # one odd board must not hide a set
_MOST_FOUND = 12


class HandIndex:
    """Holds a column of bytes for each board number: the N-S HCP of that board in every set.

    One `translate` then weighs a board against all the sets at once.
    """

    def __init__(self, sources: Iterable[Source]) -> None:
        records = [(source, record) for source in sources for record in source.hand_records]
        self._sources = [source for source, _ in records]
        columns: dict[int, bytearray] = defaultdict(lambda: bytearray([_NO_DEAL]) * len(records))
        for place, (_, record) in enumerate(records):
            for board in record.boards:
                columns[board.number][place] = board.deal.hcp(Side.NS)
        self._columns = dict(columns)

    def __len__(self) -> int:
        return len(self._sources)

    @property
    def needed(self) -> float:
        """The evidence that identifies a set by itself. The more sets are tried, the more it takes."""
        return 9 + log(len(self) or 1)

    def resembling(self, expected: Mapping[int, Expectation]) -> list[Source]:
        weighed = [
            self._columns[number].translate(_evidence_bytes(round(board.ns_hcp, 1), round(board.spread, 1)))
            for number, board in expected.items()
            if number in self._columns
        ]
        totals = map(sum, zip(*weighed, strict=True))
        neutral = _ZERO * len(weighed)
        promising = [(total, place) for place, total in enumerate(totals) if total > neutral]
        found = (self._sources[place] for _, place in nlargest(_MOST_FOUND, promising))
        # A file of results belongs to its own game, and cannot be kept with another.
        return [source for source in found if not source.events]


@cache
def _evidence_bytes(expected_hcp: float, spread: float) -> bytes:
    evidence = (max(_WORST, hcp_evidence(hcp, expected_hcp, spread)) for hcp in range(41))
    return bytes(min(255, _ZERO + round(_STEPS * value)) for value in evidence).ljust(256, bytes([_ZERO]))
