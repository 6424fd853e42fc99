"""A season in which nobody has played twice: there is nothing to average, and nobody is a regular."""

from collections.abc import Iterator, Sequence

from acblmerge.exports.tsv import Cell, write_tsv
from acblmerge.model.paths import Files
from acblmerge.model.people import Player
from acblmerge.model.phrases import fixed
from acblmerge.model.summaries import Standing, Summary
from acblmerge.season import names
from acblmerge.season.columns import COLUMNS
from acblmerge.season.selection import has_session


def nobody_has_played_twice(events: Sequence[Summary]) -> bool:
    seen: set[str] = set()
    for _, players in _sessions(events):
        people = {player.person for player in players}
        if not seen.isdisjoint(people):
            return False
        seen |= people
    return True


def first_downloads(events: Sequence[Summary]) -> Files:
    sessions = list(_sessions(events))
    seats = [(standing, player) for standing, players in sessions for player in players if not player.hidden]
    pairs = [(standing, sorted(two, key=names.alphabetical)) for standing, two in sessions if len(two) == 2]
    players = _rows(names.distinct(player.name for _, player in seats), [standing for standing, _ in seats])
    partnerships = _rows(names.full_names((a, b) for _, (a, b) in pairs), [standing for standing, _ in pairs])
    rows = {"players.tsv": players, "partnerships.tsv": [(*row, None, None) for row in partnerships]}
    return {name: write_tsv(list(columns), rows.get(name, ())) for name, columns in COLUMNS.items()}


def _sessions(events: Sequence[Summary]) -> Iterator[tuple[Standing, list[Player]]]:
    """Each pair that was scored, with those of its players who are somebody."""
    for event in events:
        for standing in filter(has_session, event.standings):
            yield standing, list({p.person: p for p in standing.players[:2] if p.person}.values())


def _rows(labels: Sequence[str], standings: Sequence[Standing]) -> list[tuple[Cell, ...]]:
    ranked = sorted(zip(labels, standings, strict=True), key=lambda row: -(row[1].percent or 0))
    return [
        (label, 1, one.boards, float(one.percent or 0), None, None, fixed(one.masterpoints))
        for label, one in ranked
    ]
