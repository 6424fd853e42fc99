"""The travellers: under `RESULTS OF BOARD 4`, a line for each table that played it."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from decimal import Decimal

from acblmerge.model.boards import Mark, Outcome, Result
from acblmerge.model.cards import Side
from acblmerge.model.contracts import PassOut
from acblmerge.model.entries import entry_id
from acblmerge.readers.report.lines import (
    UNSCORED,
    PrintedScore,
    ReportLine,
    UnreadableLineError,
    read_score,
)

HEADING = re.compile(r" *RESULTS OF BOARD +([0-9]{1,3})\b", re.IGNORECASE)
_TITLES = re.compile(r" *SCORES\b")
_DIRECTIONS = re.compile(r" *N-S(?= +E-W)")  # its end is the right edge of N-S's scores
_RULE = re.compile(r" *---")
_PAIR = r"([A-Z]{0,2})([0-9]{1,3})-"
_NS_PAIR, _EW_PAIR = re.compile(f" {_PAIR}", re.IGNORECASE), re.compile(f" VS +{_PAIR}", re.IGNORECASE)
# Matchpoints, or else a score, whose letter may stand apart.
_FIGURE = re.compile(r"(-?[0-9]{0,3}\.[0-9]{2})[^ 0-9-]?|[^ ]+(?: [^ 0-9](?![^ ]))?")


@dataclass(frozen=True, slots=True)
class PrintedPair:
    section: str  # "" where the traveller has only one
    number: int
    surnames: str  # joined by a hyphen, though each may have hyphens of its own


@dataclass(frozen=True, slots=True)
class Half:
    """One side of a traveller's line."""

    pair: PrintedPair
    printed: PrintedScore
    matchpoints: Decimal | None


@dataclass(frozen=True, slots=True)
class ReportTraveller:
    board: int
    rows: tuple[tuple[Half, Half], ...]  # N-S, then E-W

    def by_section(self) -> dict[str, list[tuple[Half, Half]]]:
        rows: dict[str, list[tuple[Half, Half]]] = {}
        for ns, ew in self.rows:
            rows.setdefault(ns.pair.section, []).append((ns, ew))
        return rows


def read_travellers(lines: Sequence[ReportLine], section: str) -> list[ReportTraveller]:
    """Read the travellers after one section's header, which a one-section report does not repeat."""
    travellers = []
    board, ns_edge = 0, 0
    rows: list[tuple[Half, Half]] = []
    for line in lines:
        text = line.text.upper()
        if heading := HEADING.match(text):
            if board or not int(heading[1]):
                raise UnreadableLineError(line, "where a board can start")
            board, ns_edge, rows = int(heading[1]), 0, []
        elif not board or _TITLES.match(text):
            continue
        elif directions := _DIRECTIONS.match(text):
            ns_edge = directions.end()
        elif _RULE.match(text):
            travellers.append(ReportTraveller(board, tuple(rows)))
            board = 0
        elif row := ns_edge and read_row(line.text, ns_edge, section):
            rows.append(row)
        else:
            raise UnreadableLineError(line, f"a result on board {board}")
    if board:
        raise UnreadableLineError(lines[-1], f"the end of board {board}")
    return travellers


def read_row(text: str, ns_edge: int, section: str) -> tuple[Half, Half] | None:
    """Read one line, or return None if it lacks its pairs, its matchpoints or any score."""
    ns_pair = _NS_PAIR.search(text)
    ew_pair = ns_pair and _EW_PAIR.search(text, ns_pair.end())
    if not ns_pair or not ew_pair:
        return None
    figures = list(_FIGURE.finditer(text, 0, ns_pair.start()))
    points: list[Decimal | None] = [Decimal(figure[1]) for figure in figures if figure[1]]
    printed = [figure for figure in figures if not figure[1]]
    if len(printed) == 1:
        cells = [printed[0][0], ""] if printed[0].start() < ns_edge else ["", printed[0][0]]
    elif len(cells := [figure[0] for figure in printed]) != 2:
        return None
    scores = both_scores(*cells)
    if len(points) < 2:
        # Where a side has no score, its matchpoints may be blank.
        for index, side_score in enumerate(scores):
            if side_score.score in UNSCORED:
                points.insert(index, None)
    if len(points) != 2:
        return None
    surnames = text[ns_pair.end() : ew_pair.start()], text[ew_pair.end() :].partition("  ")[0]
    ns, ew = (
        Half(PrintedPair(pair[1].upper() or section, int(pair[2]), names.strip()), score, earned)
        for pair, names, score, earned in zip((ns_pair, ew_pair), surnames, scores, points, strict=True)
    )
    return ns, ew


def both_scores(ns_text: str, ew_text: str) -> tuple[PrintedScore, PrintedScore]:
    """Read the two columns of scores. An ordinary score is printed once, under the side that scored it."""
    ns, ew = (read_score(text.upper().replace(" ", "")) for text in (ns_text, ew_text))
    if ns_text and not ew_text:
        return ns, _opponents(ns)
    return (_opponents(ew), ew) if ew_text and not ns_text else (ns, ew)


def _opponents(printed: PrintedScore) -> PrintedScore:
    if isinstance(printed.score, int):
        return PrintedScore(-printed.score, printed.letter)
    return printed if printed.score in UNSCORED else PrintedScore(Mark.UNKNOWN)


def result_of(ns: Half, ew: Half, one_winner: Container[str]) -> Result:
    """Make a line's result. `one_winner` has the sections whose pair numbers have no direction."""

    def outcome(half: Half, side: Side) -> Outcome:
        section, score = half.pair.section, half.printed.score
        pair = entry_id(section, half.pair.number, None if section in one_winner else side)
        points = None if score in UNSCORED else half.matchpoints
        return Outcome(pair, side, score, points, ruling=half.printed.ruling)

    return Result(
        ns.pair.section,
        outcome(ns, Side.NS),
        outcome(ew, Side.EW),
        PassOut() if ns.printed.score == ew.printed.score == 0 else None,
        foul_group=int(ns.printed.fouled or ew.printed.fouled),
    )
