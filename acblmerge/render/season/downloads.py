"""The season's downloads and what their columns mean. People script against them, so they never change."""

import json
from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal

import numpy as np

from acblmerge.analysis.season.averages import SessionAverages
from acblmerge.analysis.season.figures import SeasonFigures, alphabetical, ranking
from acblmerge.analysis.season.ledger import Floats, Ints
from acblmerge.analysis.season.payoff import find_payoffs
from acblmerge.exports.tsv import Cell, write_tsv
from acblmerge.exports.workbook import worksheet, write_workbook
from acblmerge.model.paths import Files
from acblmerge.model.phrases import fixed
from acblmerge.render.season.partnerships import MatrixRow, distinct, full_names, known

_AVERAGES = {
    "sessions": "Sessions of matchpoint pairs played.",
    "boards": "Boards that earned matchpoints, averages included.",
    "mean_pct": "The mean of the session percentages.",
    "std_dev": "Their standard deviation. Empty after one session.",
    "std_error": "The standard error of the mean. Empty after one session.",
}
COLUMNS = {
    "players.tsv": {
        "player": "The player’s latest name.",
        **_AVERAGES,
        "masterpoints": "Masterpoints won in games of every kind.",
    },
    "partnerships.tsv": {
        "partnership": "The two players’ names.",
        **_AVERAGES,
        "masterpoints": "Masterpoints won in these sessions.",
        "rating": "The rating that allows for opposition. Only for partnerships in the matrix.",
        "rating_error": "The rating’s standard error.",
    },
    "payoff.tsv": {
        "partnership": "The partnership whose result this is.",
        "opponents": "The partnership that they played against.",
        "boards": "Boards played against each other, without averages and split scores.",
        "pct": "The partnership’s mean percentage on those boards.",
        "std_error": "The standard error of that mean. Empty after one board.",
        "over_performance": "The result less the expected 50 + (X − Y), where X and Y are the two averages.",
    },
}


def downloads(season: SeasonFigures) -> Files:
    rows = dict(
        zip(COLUMNS, (list(table(season)) for table in (_players, _partnerships, _payoffs)), strict=True)
    )
    sheets = [
        worksheet(name.removesuffix(".tsv").title(), list(COLUMNS[name]), rows[name]) for name in COLUMNS
    ]
    files = {name: write_tsv(list(columns), rows[name]) for name, columns in COLUMNS.items()}
    return files | {"season.xlsx": write_workbook(sheets)}


def ratings_script(season: SeasonFigures, rows: Sequence[MatrixRow], with_pages: Collection[str]) -> bytes:
    """What players' and partnerships' pages load, so that they do not change whenever a rating moves."""
    rated = season.strengths.of_players()
    figures = zip(season.ledger.people, rated.percent.tolist(), rated.error.tolist(), strict=True)
    ratings = {
        p.public_id: [round(mean, 1), round(error, 1)]
        for p, mean, error in figures
        if p.public_id and known(mean)
    }
    pairs = {
        pair.key: [fixed(pair.rating, 1), fixed(pair.rating_error or 0, 1)]
        for pair in (row.partnership for row in rows)
        if pair.rating is not None
    }
    pages = {key: f"season/partnerships/{key}.html" for key in with_pages}
    for number in np.flatnonzero(season.partnerships.sessions.count > 1).tolist():
        if all(ids := sorted(player.public_id for player in season.partners[number])):
            pages.setdefault("-".join(ids), f"season/players.html#{'-'.join(ids)}")
    values = (
        ("acblmergeRatings", ratings),
        ("acblmergePairRatings", pairs),
        ("acblmergePartnerships", pages),
    )
    return "".join(
        f"window.{name} = {json.dumps(value, sort_keys=True)};\n" for name, value in values
    ).encode()


def _players(season: SeasonFigures) -> Iterator[tuple[Cell, ...]]:
    people = season.ledger.people
    averaged = {player.person for player in people}
    others = sorted((p for p in season.everyone.values() if p.person not in averaged), key=alphabetical)
    names = distinct(player.name for player in (*people, *others))
    listed = np.array([n for n in ranking(season.players) if not people[n].hidden], dtype=np.int64)
    for person, figures in zip(listed, _averages(season.players, listed), strict=True):
        yield (names[person], *figures)
    for player, name in zip(others, names[len(people) :], strict=True):
        yield (name, 0, 0, None, None, None, Decimal(fixed(season.won.get(player.person, 0))))


def _partnerships(season: SeasonFigures) -> Iterator[tuple[Cell, ...]]:
    names = full_names(season.partners)
    listed = season.ranked if season.options.min_sessions is None else season.regulars
    figures = zip(_cells(season.ratings.percent), _cells(season.ratings.error), strict=True)
    ratings = dict(zip(season.shown.tolist(), figures, strict=True))
    for partnership, averages in zip(listed.tolist(), _averages(season.partnerships, listed), strict=True):
        yield (names[partnership], *averages, *ratings.get(partnership, (None, None)))


def _payoffs(season: SeasonFigures) -> Iterator[tuple[Cell, ...]]:
    names, payoffs = full_names(season.partners), season.payoffs
    if len(season.shown) < len(season.regulars):
        payoffs = find_payoffs(season.ledger, season.regulars, season.partnerships.sessions.mean)
    boards, over = payoffs.boards, payoffs.over_performance
    row, column = np.append(payoffs.row, payoffs.column), np.append(payoffs.column, payoffs.row)
    order = np.lexsort((column, row))
    yield from zip(
        (names[partnership] for partnership in season.regulars[row[order]].tolist()),
        (names[partnership] for partnership in season.regulars[column[order]].tolist()),
        np.tile(boards.count, 2)[order].tolist(),
        np.append(boards.mean, 100 - boards.mean)[order].tolist(),
        _cells(np.tile(boards.error, 2)[order]),
        np.append(over, -over)[order].tolist(),
        strict=True,
    )


def _averages(averages: SessionAverages, listed: Ints) -> Iterator[tuple[Cell, ...]]:
    sessions = averages.sessions
    return zip(
        sessions.count[listed].tolist(),
        averages.boards[listed].tolist(),
        sessions.mean[listed].tolist(),
        _cells(sessions.deviation[listed]),
        _cells(sessions.error[listed]),
        (Decimal(fixed(points)) for points in averages.masterpoints[listed].tolist()),
        strict=True,
    )


def _cells(values: Floats) -> Iterator[float | None]:
    return map(known, values.tolist())
