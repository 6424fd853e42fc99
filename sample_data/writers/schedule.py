"""A section's movement, worked out from its results.

An Event keeps only what was played. Its files also record the sit-outs and the rounds never scored.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

from acblmerge.model.boards import Group, Mark, Result
from acblmerge.model.cards import Side
from acblmerge.model.entries import Entry, entry_id
from acblmerge.model.events import Event, Kind, Scoring, Section


@dataclass(slots=True)
class Sitting:
    """What one table did in one round."""

    round: int
    table: int
    ns: str  # entry ids
    ew: str
    results: dict[int, Result | None] = field(default_factory=dict)  # by board; None if never scored
    sit_out: bool = False


class Schedule:
    def __init__(self, event: Event, section: Section) -> None:
        self.section = section
        self.kind = event.heading.kind
        empty = Group((section.name,), None, ())
        self.group = next((group for group in event.groups if section.name in group.sections), empty)
        self.top = 1 if event.heading.scoring is Scoring.BOARD_A_MATCH else int(self.group.top or 0)
        self.entries = {entry.id: entry for entry in event.entries if entry.section == section.name}
        self.numbers = {entry.id: entry.number for entry in self.entries.values()}
        self.sittings: list[Sitting] = []
        self._seat_results()
        self._seat_missing()
        self.phantom = self._find_phantom()
        if self.phantom:
            self.numbers[self.phantom.id] = self.phantom.number
            self._seat_sit_outs(self.phantom)
        self.sittings.sort(key=lambda sitting: (sitting.round, sitting.table))

    @property
    def rounds(self) -> int:
        matches = (match.round for entry in self.entries.values() for match in entry.matches)
        return max((*matches, *(sitting.round for sitting in self.sittings)), default=0)

    @property
    def boards_per_round(self) -> int:
        matches = (match.boards for entry in self.entries.values() for match in entry.matches)
        return max((*matches, *(len(sitting.results) for sitting in self.sittings)), default=0)

    @property
    def has_late_play(self) -> bool:
        results = (result for sitting in self.sittings for result in sitting.results.values())
        return any(result and result.ns.score is Mark.LATE for result in results)

    def _seat_results(self) -> None:
        seated: dict[tuple[str, str, int | None], Sitting] = {}
        for board in self.group.boards:
            for result in board.results:
                if result.section == self.section.name:
                    key = (result.ns.entry, result.ew.entry, result.round)
                    if key not in seated:
                        seated[key] = self._seat(*key, result.table)
                    seated[key].results[board.number] = result

    def _seat_missing(self) -> None:
        for board in self.group.boards:
            for ns, ew in board.missing:
                if ns in self.entries:
                    met = next((s for s in self.sittings if (s.ns, s.ew) == (ns, ew)), None)
                    (met or self._seat(ns, ew)).results[board.number] = None

    def _find_phantom(self) -> Entry | None:
        """Return a blank entry for the first pair number that nobody has."""
        if self.kind is not Kind.PAIRS:
            return None
        name, tables = self.section.name, self.section.tables
        places: Sequence[tuple[int, Side | None]] = (
            [(number, None) for number in range(1, 2 * tables + 1)]
            if self.section.one_winner
            else [(number, side) for side in Side for number in range(1, tables + 1)]
        )
        for number, side in places:
            if entry_id(name, number, side) not in self.entries:
                return Entry(entry_id(name, number, side), name, number, side, ())
        return None

    def _seat_sit_outs(self, phantom: Entry) -> None:
        """Give the phantom each round's idle pair, with boards that the pair never plays."""
        sets = sorted({tuple(sorted(sitting.results)) for sitting in self.sittings})
        opponents = [e.id for e in self.entries.values() if e.side is None or e.side is not phantom.side]
        for round_number in range(1, self.rounds + 1):
            now = [sitting for sitting in self.sittings if sitting.round == round_number]
            busy = {pair for sitting in now for pair in (sitting.ns, sitting.ew)}
            idle = [pair for pair in opponents if pair not in busy]
            if len(idle) != 1 or len(now) >= self.section.tables:
                continue
            played = {b for s in self.sittings if idle[0] in (s.ns, s.ew) for b in s.results}
            in_use = {board for sitting in now for board in sitting.results}
            if unplayed := [boards for boards in sets if played.isdisjoint(boards)]:
                ns, ew = (phantom.id, idle[0]) if phantom.side is Side.NS else (idle[0], phantom.id)
                sitting = self._seat(ns, ew, round_number)
                sitting.sit_out = True
                sitting.results = dict.fromkeys(min(unplayed, key=lambda boards: boards[0] in in_use))

    def _seat(self, ns: str, ew: str, round_number: int | None = None, table: int | None = None) -> Sitting:
        """Add a sitting. Where the round or table is not known, take the first that is free."""
        if not round_number:
            taken = {s.round for s in self.sittings if {s.ns, s.ew} & {ns, ew}}
            round_number = next(_numbers_outside(taken))
        if not table:
            table = next(_numbers_outside({s.table for s in self.sittings if s.round == round_number}))
        self.sittings.append(Sitting(round_number, table, ns, ew))
        return self.sittings[-1]


def _numbers_outside(taken: set[int]) -> Iterator[int]:
    return (number for number in count(1) if number not in taken)
