"""A report is a run of parts: a header, a list of pairs, and perhaps a grid or travellers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from acblmerge.model.cards import Side
from acblmerge.readers.report import grid, travellers
from acblmerge.readers.report.header import START, Header
from acblmerge.readers.report.lines import (
    CutShortError,
    ReportLine,
    ReportTooLargeError,
    UnknownLayoutError,
    UnreadableLineError,
)
from acblmerge.readers.report.standings import ReportStandings, read_standings
from acblmerge.support import limits

_PAIR_SUMMARY = re.compile(r"summary for pair", re.IGNORECASE)
MOST_LINES, MOST_HEADERS = 400_000, 1000
_COPIES = 3  # of an event of the greatest size
_HEADER_LINES = 13  # up to the list's heading


@dataclass(frozen=True, slots=True)
class Part:
    header: Header
    section: str  # "" in a home-style report, which names none
    side: Side | None
    standings: ReportStandings
    grid: grid.Grid
    travellers: list[travellers.ReportTraveller]

    @property
    def label(self) -> str:
        if not self.section:
            return "the list of pairs"
        return f"section {self.section} {self.side.label}" if self.side else f"section {self.section}"


class Tally:
    """Counts what a file's parts hold, repeats included, so that a huge one is refused early."""

    def __init__(self) -> None:
        self._pairs = self._outcomes = 0

    def counted(self, part: Part) -> Part:
        self._pairs += len(part.standings.entries)
        self._outcomes += sum(map(len, part.grid.values())) + 2 * sum(len(t.rows) for t in part.travellers)
        if self._pairs > _COPIES * limits.ENTRIES:
            raise ReportTooLargeError(f"more than {_COPIES * limits.ENTRIES:,} pairs")
        if self._outcomes > 2 * limits.RESULTS:
            raise ReportTooLargeError(f"more than {limits.RESULTS:,} results")
        return part


def split_at_headers(lines: Sequence[ReportLine]) -> list[list[ReportLine]]:
    runs: list[list[ReportLine]] = []
    for line in lines:
        if START.match(line.text):
            runs.append([])
        if runs:
            runs[-1].append(line)
    return runs


def is_home_style(header: Header) -> bool:
    return "GAME" in header.fields


def read_part(header: Header, lines: Sequence[ReportLine], *, last: bool) -> Part:
    """Read what follows one header. `last` says that the file ends with these lines."""
    _refuse_other_layouts(header, lines)
    place = header.section or (("", None) if is_home_style(header) else None)
    boards_start = next((at for at, line in enumerate(lines) if _starts_boards(line)), len(lines))
    standings = read_standings(lines[:boards_start], *(place or ("", None)), header.letters)
    if standings is None:
        if last and len(lines) <= _HEADER_LINES:
            raise CutShortError("it ends in a heading")
        raise UnknownLayoutError(
            "a report without ACBLscore's recap list of pairs, such as a list of leaders"
        )
    if place is None:
        raise UnreadableLineError(lines[0], "a heading that names a section")
    if last and not standings.totals and boards_start == len(lines):
        raise CutShortError("it ends in a list of pairs")
    section, side = place
    boards = lines[boards_start:]
    return Part(
        header,
        section,
        side,
        standings,
        grid.read_grid(boards, section, side),
        travellers.read_travellers(boards, section),
    )


def _starts_boards(line: ReportLine) -> bool:
    return bool(grid.HEADING.match(line.text) or travellers.HEADING.match(line.text))


def _refuse_other_layouts(header: Header, lines: Sequence[ReportLine]) -> None:
    game = header.text("GAME").upper()
    if "KNOCK" in game:
        raise UnknownLayoutError("the report of a knockout")
    if "TEAMS" in header.fields:
        raise UnknownLayoutError("the report of a Swiss team game" if game else "a board-a-match report")
    if "PLAYERS" in header.fields:
        raise UnknownLayoutError("the report of an individual")
    if any(_PAIR_SUMMARY.search(line.text) for line in lines[:_HEADER_LINES]):
        raise UnknownLayoutError('a "Summary for Pair" report')
