"""The partnerships that are regulars in some part of the season. Each has one page, for all its games."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from acblmerge.analysis.season.figures import busiest_regulars
from acblmerge.analysis.season.selection import SeasonPart, has_session
from acblmerge.model.summaries import Standing, Summary
from acblmerge.settings.values import SeasonOptions

Persons = tuple[str, str]  # of two players, in order


@dataclass(frozen=True, slots=True)
class Regular:
    persons: Persons
    key: str  # names its page
    parts: tuple[SeasonPart, ...]  # those whose table it is in
    rivals: tuple[tuple[Persons, str], ...]  # everyone else in those tables, with their keys


def persons_of(standing: Standing) -> Persons | None:
    """Return who makes the partnership; None for a pair with a blank seat, or with no session."""
    if len(standing.players) < 2 or not has_session(standing):
        return None
    first, second = standing.players[0].person, standing.players[1].person
    if not first or not second or first == second:
        return None
    return (first, second) if first < second else (second, first)


def find_regulars(
    events: Sequence[Summary], parts: Sequence[SeasonPart], options: SeasonOptions
) -> list[tuple[Regular, list[Summary]]]:
    """Return each with its games. `events` are the season's, from the earliest."""
    games: defaultdict[Persons, list[Summary]] = defaultdict(list)
    seated: defaultdict[int | None, list[tuple[Summary, Persons, int]]] = defaultdict(list)
    keys: dict[Persons, str] = {}
    uses: Counter[str] = Counter()
    for event in events:
        for standing in event.standings:
            if persons := persons_of(standing):
                if persons not in keys:
                    # Hidden players share one word, so their partnerships are numbered as they first play.
                    key = "-".join(sorted(player.public_id or "hidden" for player in standing.players[:2]))
                    uses[key] += 1
                    keys[persons] = key if uses[key] == 1 else f"{key}-{uses[key]}"
                if not games[persons] or games[persons][-1] is not event:
                    games[persons].append(event)
                seated[event.heading.date.year].append((event, persons, standing.boards))
    seated[None] = [seat for year in seated.values() for seat in year]
    tables = {part: _table(seated[part.year], part, options) for part in parts}
    found = []
    for persons in sorted(set().union(*tables.values())):
        regular_in = [part for part in parts if persons in tables[part]]
        rivals = sorted(set().union(*(tables[part] for part in regular_in)) - {persons}, key=keys.__getitem__)
        plain_parts = tuple(SeasonPart(part.year, part.limited) for part in regular_in)
        regular = Regular(persons, keys[persons], plain_parts, tuple((each, keys[each]) for each in rivals))
        found.append((regular, games[persons]))
    return found


def _table(
    seats: Sequence[tuple[Summary, Persons, int]], part: SeasonPart, options: SeasonOptions
) -> set[Persons]:
    totals: defaultdict[Persons, list[int]] = defaultdict(lambda: [0, 0])
    for event, persons, boards in seats:
        if part.limited is None or part.covers(event):
            total = totals[persons]
            total[0] += 1
            total[1] += boards
    everyone = list(totals)
    sessions, all_boards = np.array(list(totals.values()), dtype=np.int64).reshape(-1, 2).T
    return {everyone[number] for number in busiest_regulars(sessions, all_boards, options).tolist()}
