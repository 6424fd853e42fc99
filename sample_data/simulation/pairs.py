"""A session of a pairs game."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from msgspec import structs

from acblmerge.model.cards import Side
from acblmerge.model.entries import Entry, entry_id
from acblmerge.model.events import Event, Kind, Scoring, Section
from sample_data.simulation.movements import board_set, howell, mitchell
from sample_data.simulation.travellers import BoardGame, Table, with_scores


@dataclass(frozen=True, kw_only=True)
class PairsGame(BoardGame):
    tables: int = 7  # in each section
    sections: Sequence[str] = ("A",)
    scored_together: bool = True
    ranked_together: bool = False
    howell: bool = False  # one winner; otherwise a Mitchell
    half_table: bool = False  # the last section lacks its last pair
    boards_per_round: int = 3
    rounds: int | None = None  # by default as many as the movement allows, up to 27 boards
    scoring: Scoring = Scoring.MATCHPOINTS  # or IMPS
    adjustments: Mapping[str, Decimal] = field(default_factory=dict)  # by entry id, such as "A3N"
    handicaps: Mapping[str, Decimal] = field(default_factory=dict)  # part of the session's score
    session_count: int = 1
    previous: Event | None = None  # the session before; pairs with the same players carry their totals over

    def play(self) -> Event:
        entries = self._entries()
        tables = {name: self._tables(name, entries) for name in self.sections}
        fields = [self.sections] if self.scored_together else [[name] for name in self.sections]
        groups = [
            self.play_group(
                [t for name in names for t in tables[name]], imp_scoring=self.scoring is Scoring.IMPS
            )
            for names in fields
        ]
        rounds_played = Counter(side[0].id for name in tables for t in tables[name] for side in (t.ns, t.ew))
        scored = with_scores(entries, groups, max(rounds_played.values()) * self.boards_per_round)
        number = self.previous.heading.session_number + 1 if self.previous else 1
        session = (number, max(number, self.session_count))
        return self.event(Kind.PAIRS, self.scoring, self._sections(), scored, groups, session)

    def _rounds(self) -> int:
        most = 2 * self.tables - 1 if self.howell else self.tables - (self.tables % 2 == 0)
        return self.rounds or min(most, 27 // self.boards_per_round)

    def _sections(self) -> list[Section]:
        movement = "Howell" if self.howell else "Mitchell"
        together = self.sections if self.ranked_together else ()
        return [
            Section(name, self.howell, self.tables, tuple(n for n in together if n != name), movement)
            for name in self.sections
        ]

    def _entries(self) -> list[Entry]:
        sides = (None,) if self.howell else tuple(Side)
        numbers = range(1, 2 * self.tables // len(sides) + 1)
        places = [(name, number, side) for name in self.sections for side in sides for number in numbers]
        if self.half_table:
            places.pop()
        earlier = {entry.players: entry for entry in self.previous.entries} if self.previous else {}
        entries = []
        for place, players in zip(places, self.line_ups([2] * len(places)), strict=True):
            pair = entry_id(*place)
            entry = Entry(
                pair,
                *place,
                players,
                self.stratum_of(players),
                adjustment=self.adjustments.get(pair, Decimal(0)),
                handicap=self.handicaps.get(pair, Decimal(0)),
            )
            if before := earlier.get(players):
                entry = structs.replace(
                    entry, carryover=before.total or Decimal(0), earlier_awards=before.awards
                )
            entries.append(entry)
        return sorted(entries, key=lambda entry: (self.sections.index(entry.section), entry.number))

    def _tables(self, section: str, entries: Sequence[Entry]) -> list[Table]:
        seated = {(entry.number, entry.side): entry for entry in entries if entry.section == section}
        tables = []
        for meeting in (howell if self.howell else mitchell)(self.tables, self._rounds()):
            ns = seated.get((meeting.ns, None if self.howell else Side.NS))
            ew = seated.get((meeting.ew, None if self.howell else Side.EW))
            if ns and ew:
                boards = board_set(meeting.board_set, self.boards_per_round)
                tables.append(Table(section, meeting.round, meeting.table, (ns,), (ew,), boards))
        return tables
