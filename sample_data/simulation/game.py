"""What every simulated game has: its occasion, its seed and its deals."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from acblmerge.model.boards import Group
from acblmerge.model.cards import Deal, vulnerability_of
from acblmerge.model.double_dummy import TrickTable
from acblmerge.model.entries import Entry
from acblmerge.model.events import Event, Heading, Kind, Scoring, Section, Stratum, TimeOfDay
from acblmerge.model.handicaps import with_scratch_percents
from acblmerge.model.people import Player
from sample_data.simulation.people import invent_players
from sample_data.simulation.prospects import Prospects, unseen_prospects
from sample_data.simulation.standings import with_standings

OPEN_STRATA = (Stratum("A"), Stratum("B", 1500), Stratum("C", 500))
_LAST_CHANGED = dict(
    zip(TimeOfDay, (dt.time(13), dt.time(16, 30), dt.time(22), dt.time(23, 50)), strict=True)
)


@dataclass(frozen=True, kw_only=True)
class Game:
    seed: int | str = 0
    name: str = "Open Pairs"
    date: dt.date = dt.date(2026, 3, 2)
    time_of_day: TimeOfDay = TimeOfDay.AFTERNOON
    club_name: str = "Quillhaven Bridge Club"
    club_number: str = "999001"
    director: str = "Maud Tansywick"
    rating: str = "Club masterpoint"  # any other also pays for overall places
    strata: tuple[Stratum, ...] = OPEN_STRATA
    players: Sequence[Player] = ()  # entry by entry, N-S before E-W; invented if there are too few
    deals: Mapping[int, Deal] = field(default_factory=dict)  # by board; these boards also get contracts
    trick_tables: Mapping[int, TrickTable] = field(default_factory=dict)  # estimated where not given
    hand_set: str = ""  # games with the same set play the same unseen deals; by default, one to a session

    def random(self, purpose: str) -> Random:
        return Random(f"{purpose} {self.seed} {self.name} {self.date} {self.time_of_day}")

    def prospects(self, number: int) -> Prospects:
        if number in self.deals:
            return Prospects(self.deals[number], vulnerability_of(number), self.trick_tables.get(number))
        hand_set = self.hand_set or f"{self.date} {self.time_of_day}"
        return unseen_prospects(hand_set, number, vulnerability_of(number))

    def line_ups(self, sizes: Sequence[int]) -> list[tuple[Player, ...]]:
        """Cut the players into pairs, teams or individuals."""
        waiting = list(self.players)
        if len(waiting) < sum(sizes):
            names = {player.name for player in waiting}
            waiting += [p for p in invent_players(sum(sizes), self.seed) if p.name not in names]
        queue = iter(waiting)
        return [tuple(next(queue) for _ in range(size)) for size in sizes]

    def stratum_of(self, players: Sequence[Player]) -> str:
        """Return the lowest stratum that admits the most experienced of the players."""
        most = max(player.masterpoints or 0 for player in players)
        admitting = [stratum for stratum in self.strata[1:] if most < (stratum.limit or 0)]
        return (admitting[-1] if admitting else self.strata[0]).letter

    def event(
        self,
        kind: Kind,
        scoring: Scoring,
        sections: Sequence[Section],
        entries: Sequence[Entry],
        groups: Sequence[Group],
        session: tuple[int, int] = (1, 1),
    ) -> Event:
        """Put the scored entries into an event, with ranks and awards. `session` is like 1 of 2."""
        club = (self.club_name, self.club_number)
        heading = Heading(
            self.name, self.date, self.time_of_day, *club, sections[0].name, kind, scoring, *session
        )
        event = Event(
            heading,
            tuple(sections),
            self.strata,
            tuple(entries),
            tuple(groups),
            director=self.director,
            rating=self.rating,
            session_name=f"{self.date:%A} {self.time_of_day.title()[:3]}",
            changed=dt.datetime.combine(self.date, _LAST_CHANGED[self.time_of_day]),
            handicapped=any(entry.handicap for entry in entries),
        )
        return with_scratch_percents(with_standings(event))
