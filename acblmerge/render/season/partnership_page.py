"""A partnership's page. It is made from their own games alone, so that other people's leave it unchanged."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import groupby
from math import sqrt
from zlib import crc32

import numpy as np

from acblmerge.analysis.season.averages import partnership_averages
from acblmerge.analysis.season.figures import partners_in
from acblmerge.analysis.season.ledger import SeasonLedger, make_ledger
from acblmerge.analysis.season.regulars import Persons, Regular, persons_of
from acblmerge.analysis.season.selection import SeasonPart
from acblmerge.model import paths
from acblmerge.model.people import Player
from acblmerge.model.phrases import fixed
from acblmerge.model.summaries import Summary
from acblmerge.render.season.partnerships import Margin, SessionRecord, full_names, record_of, short_names
from acblmerge.render.season.plain_files import boards_file, pair_key
from acblmerge.render.section import SiteSection
from acblmerge.render.theme import Theme
from acblmerge.settings.values import SeasonOptions


@dataclass(frozen=True, slots=True)
class PartRecord:
    label: str
    record: SessionRecord
    table: str  # the address of their row in that part's table, if they have one


@dataclass(frozen=True, slots=True)
class BoardsAgainst:
    label: str
    boards: int
    lead: Margin
    error: str  # "" after one board

    @property
    def percent(self) -> Decimal:
        return 50 + self.lead.tenths


@dataclass(frozen=True, slots=True)
class Rival:
    key: str
    name: str
    short_name: str
    total: BoardsAgainst
    parts: Sequence[BoardsAgainst]  # none if they would only repeat the total
    seats: Sequence[str]  # what they go by in the monthly files of boards


def partnership_page(key: str) -> str:
    """Within the season's folder."""
    return f"partnerships/{key}.html"


def render_ways_in(
    theme: Theme, key: str, parts: Sequence[SeasonPart], standalone: bool = False
) -> paths.Files:
    """Make the partnership's address within each of these parts of the season lead to their page."""
    section, page = SiteSection(paths.SEASON, theme, standalone=standalone), partnership_page(key)
    for folder in (part.folder for part in parts if part.year):
        target = "../" * (folder.count("/") + 1) + page
        section.add_files({folder + page: theme.render("season/forward.html", target=target)})
    return section.files


def render_partnership(
    theme: Theme, regular: Regular, games: Sequence[Summary], options: SeasonOptions, standalone: bool = False
) -> paths.Files:
    ledger = make_ledger(games)
    players = dict(zip(_persons(ledger), partners_in(ledger), strict=True))
    rivals = sorted(
        _rivals(ledger, regular, players), key=lambda r: (-r.total.lead.tenths, -r.total.boards, r.key)
    )
    alone = [
        replace(
            game, standings=tuple(s for s in game.standings if persons_of(s) == regular.persons), boards=()
        )
        for game in games
    ]
    our_keys = _seats(games, regular.persons, regular.key, players[regular.persons])
    # A browser may keep an old copy of a month's file. Its version changes only with these games.
    versions: dict[str, int] = {}
    first = crc32(" ".join(sorted(rival.key for rival in rivals)).encode())
    for game in games:
        name, boards = boards_file(game.heading.date), b"".join(b.packed_meetings for b in game.boards)
        versions[name] = crc32(boards, versions.get(name, first))
    section = SiteSection(paths.SEASON, theme, standalone=standalone)
    section.add_page(
        "partnership",
        partnership_page(regular.key),
        full_names([players[regular.persons]])[0],
        "Their record, and how they have done against each regular partnership.",
        key=regular.key,
        players=players[regular.persons],
        record=_part_record(SeasonPart(), alone, regular).record,
        part_records=[_part_record(part, alone, regular) for part in _parts(games)],
        rivals=rivals,
        options=options,
        linked=not standalone,
        script_data={
            "keys": our_keys,
            "opponents": {rival.key: [rival.total.boards, rival.seats] for rival in rivals},
            "files": [*versions.items()][::-1],
        },
    )
    return section.files


def _parts(games: Sequence[Summary]) -> Iterator[SeasonPart]:
    """Yield each year of these games from the latest, with its open and limited games if it has both."""
    kinds = {(game.heading.date.year, game.limit is not None) for game in games}
    for year in sorted({year for year, _ in kinds}, reverse=True):
        has_both = {(year, False), (year, True)} <= kinds
        yield from (SeasonPart(year, limited) for limited in (None, False, True)[: 3 if has_both else 1])


def _label(part: SeasonPart) -> str:
    return f"{part.year}{'' if part.limited is None else ' limited' if part.limited else ' open'}"


def _part_record(part: SeasonPart, games: Sequence[Summary], regular: Regular) -> PartRecord:
    record = record_of(partnership_averages(make_ledger(list(filter(part.covers, games)))), 0)
    table = f"../{part.folder}{paths.HOME}#pair-{regular.key}" if part in regular.parts else ""
    return PartRecord(_label(part), record, table)


def _persons(ledger: SeasonLedger) -> list[Persons]:
    pairs = ((ledger.people[a].person, ledger.people[b].person) for a, b in ledger.members.tolist())
    return [(min(pair), max(pair)) for pair in pairs]


def _rivals(
    ledger: SeasonLedger, regular: Regular, players: dict[Persons, tuple[Player, Player]]
) -> Iterator[Rival]:
    numbers, results = {persons: number for number, persons in enumerate(players)}, ledger.results
    ns, ew = (ledger.entries.partnership[entry] for entry in (results.ns_entry, results.ew_entry))
    us = numbers[regular.persons]
    played = np.flatnonzero((ns == us) | (ew == us))
    results_against: defaultdict[int, list[tuple[Summary, float]]] = defaultdict(list)
    for opponents, event, percent in zip(
        np.where(ns == us, ew, ns)[played].tolist(),
        ledger.entries.event[results.ns_entry[played]].tolist(),
        np.where(ns == us, results.ns_percent, 100 - results.ns_percent)[played].tolist(),
        strict=True,
    ):
        results_against[opponents].append((ledger.events[event], percent))
    # Namesakes without numbers are taken for one person, who then seems to be on both sides.
    met = [(p, key) for p, key in regular.rivals if p in numbers and set(p).isdisjoint(regular.persons)]
    pairs = [players[persons] for persons, _ in met]
    for (persons, key), name, short_name in zip(met, full_names(pairs), short_names(pairs), strict=True):
        if against := results_against[numbers[persons]]:
            games = list({id(game): game for game, _ in against}.values())
            total = _boards_against("", [percent for _, percent in against])
            by_year = {
                year: list(of_year) for year, of_year in groupby(against, lambda a: a[0].heading.date.year)
            }
            parts = [
                _boards_against(_label(part), [p for game, p in by_year[part.year or 0] if part.covers(game)])
                for part in _parts(games)
            ]
            seats = _seats(games, persons, key, players[persons])
            yield Rival(key, name, short_name, total, parts if len(parts) > 1 else (), seats)


def _boards_against(label: str, percents: Sequence[float]) -> BoardsAgainst:
    count, mean = len(percents), sum(percents) / len(percents)
    squares = sum((percent - mean) ** 2 for percent in percents)
    error = fixed(sqrt(squares / (count - 1) / count), 1) if count > 1 else ""
    return BoardsAgainst(label, count, Margin.of(mean - 50), error)


def _seats(games: Sequence[Summary], persons: Persons, key: str, players: Sequence[Player]) -> list[str]:
    if not any(player.hidden for player in players):
        return [key]
    return [pair_key(g, n) for g in games for n, s in enumerate(g.standings) if persons_of(s) == persons]
