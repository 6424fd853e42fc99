"""The rows of the season's tab-separated files."""

from collections.abc import Iterator

import numpy as np

from acblmerge.exports.tsv import Cell, write_tsv
from acblmerge.model.paths import Files
from acblmerge.model.phrases import fixed
from acblmerge.season.arrays import Floats, Ints, known
from acblmerge.season.averages import Averages
from acblmerge.season.columns import COLUMNS
from acblmerge.season.figures import Season, ranking
from acblmerge.season.names import distinct
from acblmerge.season.payoff import find_payoffs


def downloads(season: Season) -> Files:
    rows = {"players.tsv": _players, "partnerships.tsv": _partnerships, "payoff.tsv": _payoffs}
    return {name: write_tsv(list(columns), rows[name](season)) for name, columns in COLUMNS.items()}


def _players(season: Season) -> Iterator[tuple[Cell, ...]]:
    people = season.ledger.people
    names = distinct(player.name for player in people)
    listed = np.array([n for n in ranking(season.players) if not people[n].hidden], dtype=np.int64)
    for person, figures in zip(listed, _averages(season.players, listed), strict=True):
        yield (names[person], *figures)


def _partnerships(season: Season) -> Iterator[tuple[Cell, ...]]:
    listed = season.ranked if season.options.min_sessions is None else season.regulars
    figures = zip(_cells(season.ratings.percent), _cells(season.ratings.error), strict=True)
    ratings = dict(zip(season.shown.tolist(), figures, strict=True))
    for partnership, averages in zip(listed.tolist(), _averages(season.partnerships, listed), strict=True):
        yield (season.names[partnership], *averages, *ratings.get(partnership, (None, None)))


def _payoffs(season: Season) -> Iterator[tuple[Cell, ...]]:
    payoffs = season.payoffs
    if len(season.shown) < len(season.regulars):
        payoffs = find_payoffs(season.ledger, season.regulars, season.partnerships.sessions.mean)
    boards, over = payoffs.boards, payoffs.over_performance
    row, column = np.append(payoffs.row, payoffs.column), np.append(payoffs.column, payoffs.row)
    order = np.lexsort((column, row))
    yield from zip(
        (season.names[partnership] for partnership in season.regulars[row[order]].tolist()),
        (season.names[partnership] for partnership in season.regulars[column[order]].tolist()),
        np.tile(boards.count, 2)[order].tolist(),
        np.append(boards.mean, 100 - boards.mean)[order].tolist(),
        _cells(np.tile(boards.error, 2)[order]),
        np.append(over, -over)[order].tolist(),
        strict=True,
    )


def _averages(averages: Averages, listed: Ints) -> Iterator[tuple[Cell, ...]]:
    sessions = averages.sessions
    return zip(
        sessions.count[listed].tolist(),
        averages.boards[listed].tolist(),
        sessions.mean[listed].tolist(),
        _cells(sessions.deviation[listed]),
        _cells(sessions.error[listed]),
        (fixed(points) for points in averages.masterpoints[listed].tolist()),
        strict=True,
    )


def _cells(values: Floats) -> Iterator[float | None]:
    return map(known, values.tolist())
