"""The board grid: for each board, a line of matchpoints over a line of scores. It names no opponents."""

import re
from collections.abc import Sequence
from decimal import Decimal

from acblmerge.model.boards import Outcome
from acblmerge.model.cards import Side
from acblmerge.model.entries import entry_id
from acblmerge.readers.report.lines import (
    SCORE,
    UNSCORED,
    ReportLine,
    UnreadableLineError,
    read_score,
)

HEADING = re.compile(r" *BOARD(?: +[0-9]{1,3})+$", re.IGNORECASE)
_COLUMN_WIDTH = 6
_BOARD = re.compile(r" *([0-9]{1,3})>")
_CELL = re.compile(rf"(----)|((?:{SCORE})(?![^ *-])|[^ *]+)(\*?)|\S")
_POINTS = re.compile(r"(-?[0-9]{1,3}\.[0-9]{2})|([0-9]{0,3})(-?)")

Grid = dict[int, list[Outcome]]  # by board


def read_grid(lines: Sequence[ReportLine], section: str, side: Side | None) -> Grid:
    grid: Grid = {}
    pairs: list[str] = []
    width = 0
    seen: set[tuple[int, str]] = set()
    for index, line in enumerate(lines):
        if HEADING.match(line.text):
            pairs = [entry_id(section, int(number), side) for number in line.text.split()[1:]]
            width = len(line.text)
            if width < _COLUMN_WIDTH * len(pairs) or len(set(pairs)) < len(pairs):
                raise UnreadableLineError(line, "a column for each pair")
        elif pairs and (board := _BOARD.match(line.text)):
            number = int(board[1])
            if not number or (number, pairs[0]) in seen or index + 1 == len(lines):
                raise UnreadableLineError(line, "a new board with its scores below it")
            seen.add((number, pairs[0]))
            below = lines[index + 1]
            # The scores stand one place right of the pair numbers, so a line cut in its last one shows.
            if len(below.text.rstrip("*")) <= width:
                raise UnreadableLineError(below, "a whole line of scores")
            points = _points(line, line.text[board.end() :])
            grid.setdefault(number, []).extend(_outcomes(pairs, side, points, below))
    if pairs and not grid:
        raise UnreadableLineError(lines[-1], "followed by any board")
    return grid


def _points(line: ReportLine, text: str) -> list[Decimal]:
    """Read a line of matchpoints. A trailing dash is one half: `3-` is 3.5, and `-` alone is 0.5."""
    points = []
    for word in text.split():
        found = _POINTS.fullmatch(word)
        if not found:
            raise UnreadableLineError(line, "a line of matchpoints")
        points.append(Decimal(found[1] or f"{found[2] or 0}.{'50' if found[3] else '00'}"))
    return points


def _outcomes(
    pairs: Sequence[str], side: Side | None, points: list[Decimal], line: ReportLine
) -> list[Outcome]:
    cells = list(_CELL.finditer(line.text.upper()))
    if len(cells) != len(pairs) or not all(cell[1] or cell[2] for cell in cells):
        raise UnreadableLineError(line, "a score for each pair")
    # A star marks a pair that sat E-W in a one-winner game; `----`, a board that was not in its movement.
    scores = [
        (pair, Side.EW if cell[3] else side or Side.NS, read_score(cell[2]))
        for pair, cell in zip(pairs, cells, strict=True)
        if cell[2]
    ]
    if len(points) != sum(printed.score not in UNSCORED for _, _, printed in scores):
        raise UnreadableLineError(line, "in step with the matchpoints above it")
    earned = iter(points)
    return [
        Outcome(pair, sat, p.score, None if p.score in UNSCORED else next(earned), ruling=p.ruling)
        for pair, sat, p in scores
    ]
