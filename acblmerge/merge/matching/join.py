"""Line up the entries of one section of a BWS file with the official results of one section."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from acblmerge.model.boards import Board, Outcome, Result
from acblmerge.model.cards import Side, Vulnerability
from acblmerge.model.contracts import PassOut, Play
from acblmerge.model.entries import Entry
from acblmerge.model.events import Section
from acblmerge.model.scoring import ns_score
from acblmerge.model.sources import TableEntry

Sheet = Mapping[int, list[TableEntry]]  # one section's entries, by board


@dataclass(frozen=True, slots=True)
class Meeting:
    """An official result, and what was entered for it at the table."""

    board: int
    result: Result  # from a grid report, made of two unpaired outcomes
    entry: TableEntry
    agrees: bool  # the entry's contract gives the official score

    @property
    def comparable(self) -> bool:
        return self.entry.play is not None and self.result.played_ns_score is not None

    @property
    def key(self) -> tuple[int, Outcome, Outcome]:
        return (self.board, self.result.ns, self.result.ew)


def known_parts(play: Play | PassOut | None) -> set[str]:
    """Return which of contract, seat, lead and play are known. Of two accounts, the fuller is shown."""
    known = {
        "contract": play,
        "seat": isinstance(play, Play) and play.seat,
        "lead": isinstance(play, Play) and play.lead,
        "auction and play": play and play.record,
    }
    return {part for part, value in known.items() if value}


def sheets_of(entries: Iterable[TableEntry]) -> dict[str, Sheet]:
    sheets: dict[str, dict[int, list[TableEntry]]] = {}
    for entry in entries:
        sheets.setdefault(entry.section, defaultdict(list))[entry.board].append(entry)
    return {letter: sheets[letter] for letter in sorted(sheets)}


def meetings(
    boards: Iterable[Board], section: Section, pairs: Mapping[str, Entry], sheet: Sheet
) -> Iterator[Meeting]:
    """Join on board and N-S pair. `pairs` holds the section's entries by id."""
    for board in boards:
        if entries := sheet.get(board.number):
            for result in (*board.results, *_grid_results(board, section, pairs, entries)):
                if result.ns.entry in pairs and result.ew.entry in pairs:
                    seated = (pairs[result.ns.entry].number, pairs[result.ew.entry].number)
                    if meeting := _meeting(board, result, seated, entries, section.one_winner):
                        yield meeting


def _meeting(
    board: Board, result: Result, seated: tuple[int, int], entries: list[TableEntry], one_winner: bool
) -> Meeting | None:
    # Where pairs sat the wrong way round, the director may have exchanged them in ACBLscore only.
    found = [
        entry
        for entry in entries
        if entry.ns_pair == seated[0] or (one_winner and (entry.ew_pair, entry.ns_pair) == seated)
    ]
    if not found:
        return None
    entry = found[0]
    if len(found) > 1:
        # A pair can meet a board twice. Its opponents tell the two apart, or else the score or the round.
        entry = max(
            found,
            key=lambda entry: (
                seated in ((entry.ns_pair, entry.ew_pair), (entry.ew_pair, entry.ns_pair)),
                _agrees(entry, result, board.vulnerability),
                entry.round == result.round,
            ),
        )
    return Meeting(board.number, result, entry, _agrees(entry, result, board.vulnerability))


def _agrees(entry: TableEntry, result: Result, vulnerability: Vulnerability) -> bool:
    return entry.play is not None and ns_score(entry.play, vulnerability) == result.played_ns_score


def _grid_results(
    board: Board, section: Section, pairs: Mapping[str, Entry], entries: list[TableEntry]
) -> Iterator[Result]:
    """A grid names no opponents, but the table entries do. Pair two outcomes where they bear that out."""
    if not board.unpaired:
        return
    free = {(o.side, pairs[o.entry].number): o for o in board.unpaired if o.entry in pairs}
    for entry in entries:
        seatings = [(entry.ns_pair, entry.ew_pair)]
        if section.one_winner:
            seatings.append((entry.ew_pair, entry.ns_pair))
        for ns_pair, ew_pair in seatings:
            ns, ew = free.get((Side.NS, ns_pair)), free.get((Side.EW, ew_pair))
            if ns and ew:
                result = Result(section.name, ns, ew, round=entry.round, table=entry.table)
                both_scored = isinstance(ns.score, int) and isinstance(ew.score, int)
                if result.played_ns_score is not None or not both_scored:
                    del free[Side.NS, ns_pair], free[Side.EW, ew_pair]
                    yield result
