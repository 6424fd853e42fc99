"""What one partnership did in one year. Its page adds these up, so a new game redoes only the latest."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import sqrt
from typing import NamedTuple
from zlib import crc32

import numpy as np

from acblmerge.analysis.season.averages import SessionAverages, partnership_averages
from acblmerge.analysis.season.figures import partners_in
from acblmerge.analysis.season.ledger import NOBODY, SeasonLedger, make_ledger
from acblmerge.analysis.season.regulars import Persons, persons_of
from acblmerge.analysis.season.selection import SeasonPart
from acblmerge.model.people import Player
from acblmerge.model.summaries import Summary


class BoardTotals(NamedTuple):
    """Sums over some boards, of a partnership's percentage less 50."""

    boards: int
    points: float
    squares: float

    @property
    def lead(self) -> float:
        return self.points / self.boards

    @property
    def error(self) -> float | None:
        """The standard error of `lead`; None after one board."""
        spread = max(0, self.squares - self.points * self.lead)
        return sqrt(spread / (self.boards - 1) / self.boards) if self.boards > 1 else None


def added_up(totals: Iterable[BoardTotals]) -> BoardTotals:
    return BoardTotals(*map(sum, zip(*totals, strict=True)))


class PairMet(NamedTuple):
    """A partnership as it appears in these games."""

    players: tuple[Player, Player]
    totals: Mapping[bool, BoardTotals]  # against them, by whether the game was limited
    seats: Sequence[tuple[str, int]]  # if one is hidden: each game's address, and their place in its list


@dataclass(frozen=True, slots=True)
class YearTogether:
    year: int
    games: Sequence[Summary]  # with only the partnership's own standing, and no boards
    checksums: Sequence[int]  # of each game's results
    averages: Mapping[SeasonPart, SessionAverages]
    pairs: Mapping[Persons, PairMet]  # the partnership itself, and all whom it played against


def year_together(persons: Persons, games: Sequence[Summary]) -> YearTogether:
    """`games` are all that the partnership played in one year."""
    year = games[0].heading.date.year
    alone = [
        replace(game, standings=tuple(s for s in game.standings if persons_of(s) == persons), boards=())
        for game in games
    ]
    has_both_kinds = len({game.limit is None for game in games}) > 1
    parts = [SeasonPart(year, limited) for limited in ((None, False, True) if has_both_kinds else (None,))]
    return YearTogether(
        year,
        alone,
        [crc32(b"".join(board.packed_meetings for board in game.boards)) for game in games],
        {part: partnership_averages(make_ledger(list(filter(part.covers, alone)))) for part in parts},
        dict(_pairs_met(make_ledger(games), persons)),
    )


def _pairs_met(ledger: SeasonLedger, persons: Persons) -> Iterator[tuple[Persons, PairMet]]:
    entries, results, partners = ledger.entries, ledger.results, partners_in(ledger)
    everyone = [(min(a.person, b.person), max(a.person, b.person)) for a, b in partners]
    us = everyone.index(persons)
    ns, ew = (entries.partnership[entry] for entry in (results.ns_entry, results.ew_entry))
    played = np.flatnonzero(((ns == us) | (ew == us)) & (ns != NOBODY) & (ew != NOBODY))
    leads: dict[int, dict[bool, list[float]]] = defaultdict(lambda: defaultdict(list))
    for opponents, event, lead in zip(
        np.where(ns == us, ew, ns)[played].tolist(),
        entries.event[results.ns_entry[played]].tolist(),
        np.where(ns == us, results.ns_percent - 50, 50 - results.ns_percent)[played].tolist(),
        strict=True,
    ):
        leads[opponents][ledger.events[event].limit is not None].append(lead)
    for number in (us, *leads):
        totals = {
            limited: BoardTotals(len(each), sum(each), sum(lead * lead for lead in each))
            for limited, each in leads.get(number, {}).items()
        }
        seats = [
            (game.address, place)
            for game in (ledger.events if any(player.hidden for player in partners[number]) else ())
            for place, standing in enumerate(game.standings)
            if persons_of(standing) == everyone[number]
        ]
        yield everyone[number], PairMet(partners[number], totals, seats)
