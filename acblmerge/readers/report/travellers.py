"""The travellers: under `RESULTS OF BOARD 4`, a line for each table that played it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from acblmerge.model.boards import Mark
from acblmerge.readers.report.lines import (
    SCORE,
    UNSCORED,
    ReportLine,
    UnreadableLineError,
    is_possible,
    read_score,
)

HEADING = re.compile(r" *RESULTS OF BOARD +([0-9]{1,3})\b", re.IGNORECASE)
_TITLES = re.compile(r" *SCORES\b")
_DIRECTIONS = re.compile(r" *N-S(?= +E-W)")
_RULE = re.compile(r" *---")
# Surnames can hold spaces and hyphens, so only the pairs' sections and numbers are read.
_PAIR = r"([A-Z]{0,2})([0-9]{1,3})-"
_NS_PAIR, _EW_PAIR = re.compile(f" {_PAIR}"), re.compile(f" VS +{_PAIR}")
_FIGURE = re.compile(rf"(-?[0-9]{{0,3}}\.[0-9]{{2}})|({SCORE})|\S")


@dataclass(frozen=True, slots=True)
class Half:
    """One side of a traveller's line."""

    section: str
    pair: int
    score: int | Mark
    matchpoints: Decimal | None


@dataclass(frozen=True, slots=True)
class ReportTraveller:
    board: int
    rows: tuple[tuple[Half, Half], ...]  # N-S, then E-W


def read_travellers(lines: Sequence[ReportLine], section: str) -> list[ReportTraveller]:
    """`section` is the one whose header they follow: a one-section report does not repeat it."""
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
        elif row := ns_edge and _row(text, ns_edge, section):
            rows.append(row)
        else:
            raise UnreadableLineError(line, f"a result on board {board}")
    if board:
        raise UnreadableLineError(lines[-1], f"the end of board {board}")
    return travellers


def _row(text: str, ns_edge: int, section: str) -> tuple[Half, Half] | None:
    ns_pair = _NS_PAIR.search(text)
    ew_pair = ns_pair and _EW_PAIR.search(text, ns_pair.end())
    if not ns_pair or not ew_pair:
        return None
    figures = list(_FIGURE.finditer(text, 0, ns_pair.start()))
    points = [Decimal(figure[1]) for figure in figures if figure[1]]
    printed = [figure for figure in figures if figure[2]]
    if len(points) + len(printed) < len(figures) or len(printed) not in (1, 2):
        return None
    ns_score, ew_score = read_score(printed[0][2]), read_score(printed[-1][2])
    if len(printed) == 1 and isinstance(ns_score, int):
        # An ordinary score is printed once, under the side that scored it.
        ns_score = ns_score if printed[0].start() < ns_edge else -ns_score
        ew_score = -ns_score
    elif len(printed) == 1 and ns_score not in UNSCORED:
        return None
    if len(points) < 2:
        # Where a side has no score, its matchpoints may be blank.
        for index, score in enumerate((ns_score, ew_score)):
            if score in UNSCORED:
                points.insert(index, Decimal(0))
    if len(points) != 2 or not (is_possible(ns_score) and is_possible(ew_score)):
        return None
    ns, ew = (
        Half(pair[1] or section, int(pair[2]), score, None if score in UNSCORED else earned)
        for pair, score, earned in ((ns_pair, ns_score, points[0]), (ew_pair, ew_score, points[1]))
    )
    return ns, ew
