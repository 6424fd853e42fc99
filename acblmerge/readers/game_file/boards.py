"""A section's board index and the result rows behind it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from struct import Struct
from typing import NamedTuple

from acblmerge.model.boards import Board, Mark, Outcome, Result
from acblmerge.model.cards import Side
from acblmerge.model.contracts import PassOut
from acblmerge.readers.game_file.blocks import DamageError, Findings, Heap, hundredths
from acblmerge.readers.game_file.seating import EntryPlace, Seating
from acblmerge.readers.game_file.sections import StoredSection

_INDEX_ROW = Struct("<BBHI")
# Round and table, then number, score code and matchpoints for each competitor: N, E and, if alone, S, W.
_PAIRS_ROW, _INDIVIDUAL_ROW = Struct("<BB" + "Hhi" * 2), Struct("<BB" + "Hhi" * 4)
_NO_RESULT, _ASSIGNED = 999, 20000
_MARKS = {
    900: Mark.LATE,
    950: Mark.NOT_PLAYED,
    _NO_RESULT: Mark.NOT_PLAYED,
    2040: Mark.AVERAGE_MINUS,
    2050: Mark.AVERAGE,
    2060: Mark.AVERAGE_PLUS,
    _ASSIGNED: Mark.ASSIGNED,
}
# Any other code is a tenth of the score, plus a multiple of 2000 that says how the score is to be treated.
_FOUL_GROUPS = {0: 0} | {2000 * (group + 1): group for group in range(1, 8)}
_RULINGS = {22000: Mark.AVERAGE_PLUS, 24000: Mark.AVERAGE_MINUS}
_ASSIGNED_OFFSET = 200_000  # may have been added to assigned matchpoints
_UNSCORED = frozenset((900, 950, _NO_RESULT))
_HIGHEST_SCORE = 7600  # thirteen down, redoubled and vulnerable
_PASS_OUT = PassOut()


class _ScoreCode(NamedTuple):
    score: int | Mark
    foul_group: int = 0
    ruling: Mark | None = None


@dataclass(slots=True)
class Traveller:
    """One board's rows, gathered over the sections that were scored together."""

    results: list[Result] = field(default_factory=list)
    unpaired: list[Outcome] = field(default_factory=list)
    missing: list[tuple[str, str]] = field(default_factory=list)


def read_boards(
    heap: Heap, sections: Sequence[tuple[StoredSection, Seating]], findings: Findings, *, individual: bool
) -> tuple[Board, ...]:
    travellers: dict[int, Traveller] = {}
    for section, seating in sections:
        if section.board_index:
            _SectionReader(heap, section, seating, findings, individual).read_into(travellers)
    return tuple(
        Board.numbered(number, tuple(rows.results), tuple(rows.unpaired), tuple(rows.missing))
        for number, rows in sorted(travellers.items())
        if rows.results or rows.unpaired or rows.missing
    )


class _SectionReader:
    def __init__(
        self, heap: Heap, section: StoredSection, seating: Seating, findings: Findings, individual: bool
    ) -> None:
        self._heap = heap
        self._section = section
        self._seating = seating
        self._findings = findings
        self._individual = individual
        self._where = ""

    def read_into(self, travellers: dict[int, Traveller]) -> None:
        name = self._section.name
        index = self._heap.block(self._section.board_index, f"the list of boards of section {name}")
        listed = index.rows(_INDEX_ROW, 0x26, index.u16(4))
        if index.u16(2) != self._section.slot or len({row[0] for row in listed} - {0}) < len(listed):
            raise DamageError(f"the list of boards of section {name} is garbled")
        if listed != sorted(listed):
            self._findings.discrepancies.append(f"the boards of section {name} are numbered out of order")
        layout, competitors = (_INDIVIDUAL_ROW, 4) if self._individual else (_PAIRS_ROW, 2)
        for number, _, _, pointer in listed:
            self._where = f"board {number} of section {name}"
            block = self._heap.block(pointer, self._where)
            if block.u8(4) != competitors:
                raise DamageError(f"{self._where} is garbled")
            self._heap.count_results(block.u8(5))
            traveller = travellers.setdefault(number, Traveller())
            for row in block.rows(layout, 6, block.u8(5)):
                self._add(row, traveller)

    def _add(self, row: tuple[int, ...], traveller: Traveller) -> None:
        round_number, table, ns_number, ns_code, ns_points, ew_number, ew_code, ew_points = row[:8]
        if ns_code == ew_code == _NO_RESULT:
            north, east = self._seating.get((0, ns_number)), self._seating.get((1, ew_number))
            # A movement that was cut short keeps the rows of its dropped rounds.
            if north and east and round_number <= self._section.rounds:
                traveller.missing.append((north.id, east.id))
            return
        if not (ns_number or ew_number or ns_points or ew_points):
            return
        # The empty side of a sit-out may have no number.
        north = self._place(0, ns_number) if ns_number or ns_points else None
        east = self._place(1, ew_number) if ew_number or ew_points else None
        south, west = self._partners(row) if self._individual else ("", "")
        ns_read, ew_read = _score_code(ns_code), _score_code(ew_code)
        if ns_read.score is Mark.UNKNOWN or ew_read.score is Mark.UNKNOWN:
            self._findings.unknown.append(f"a score on {self._where}")
        ns_award, ew_award = _points(ns_code, ns_points), _points(ew_code, ew_points)
        ns = Outcome(north.id, Side.NS, ns_read.score, ns_award, south, ns_read.ruling) if north else None
        ew = Outcome(east.id, Side.EW, ew_read.score, ew_award, west, ew_read.ruling) if east else None
        if ns and ew:
            play = _PASS_OUT if ns_read.score == ew_read.score == 0 else None
            traveller.results.append(
                Result(
                    self._section.name,
                    ns,
                    ew,
                    play,
                    round_number or None,
                    table or None,
                    ns_read.foul_group or ew_read.foul_group,
                )
            )
        elif (alone := ns or ew) and (alone.matchpoints or (alone.score and alone.matchpoints is not None)):
            # A sit-out is no result, unless the director gave a score for it.
            traveller.unpaired.append(alone)

    def _place(self, direction: int, number: int) -> EntryPlace | None:
        if (direction, number) not in self._seating:
            self._findings.unknown.append(f"a result on {self._where} for number {number}, who is not listed")
        return self._seating.get((direction, number))

    def _partners(self, row: tuple[int, ...]) -> tuple[str, str]:
        if row[3:5] != row[9:11] or row[6:8] != row[12:14]:
            self._findings.discrepancies.append(f"on {self._where}, two partners have different scores")
        south, west = self._place(2, row[8]), self._place(3, row[11])
        return (south.id if south else "", west.id if west else "")


@cache
def _score_code(code: int) -> _ScoreCode:
    if code in _MARKS:
        return _ScoreCode(_MARKS[code])
    base = (code + 1000) // 2000 * 2000
    score = 10 * (code - base)
    if abs(score) > _HIGHEST_SCORE or not (base in _FOUL_GROUPS or base in _RULINGS):
        return _ScoreCode(Mark.UNKNOWN)
    return _ScoreCode(score, _FOUL_GROUPS.get(base, 0), _RULINGS.get(base))


def _points(code: int, stored: int) -> Decimal | None:
    if code in _UNSCORED:
        return None
    # Half the offset, since assigned IMPs can be negative.
    offset = _ASSIGNED_OFFSET if code == _ASSIGNED and stored > _ASSIGNED_OFFSET // 2 else 0
    return hundredths(stored - offset)
