"""An individual, in which everyone partners everyone else and all tables share the boards."""

from dataclasses import dataclass

from acblmerge.model.entries import Entry, entry_id
from acblmerge.model.events import Event, Kind, Scoring, Section
from sample_data.simulation.movements import board_set
from sample_data.simulation.travellers import BoardGame, Table, with_scores


@dataclass(frozen=True, kw_only=True)
class IndividualGame(BoardGame):
    name: str = "Individual"
    section: str = "A"
    tables: int = 3
    boards_per_round: int = 2

    def play(self) -> Event:
        entries = [
            Entry(
                entry_id(self.section, number, None),
                self.section,
                number,
                None,
                player,
                self.stratum_of(player),
            )
            for number, player in enumerate(self.line_ups([1] * 4 * self.tables), 1)
        ]
        fixed, *moving = entries
        rounds = min(len(moving), 27 // self.boards_per_round)
        tables = []
        for step in range(rounds):
            ring = [fixed, *moving[step:], *moving[:step]]
            partners = [(ring[seat], ring[-1 - seat]) for seat in range(2 * self.tables)]
            boards = board_set(step + 1, self.boards_per_round)
            for table in range(self.tables):
                ns, ew = partners[2 * table : 2 * table + 2]
                tables.append(Table(self.section, step + 1, table + 1, ns, ew, boards))
        groups = [self.play_group(tables)]
        scored = with_scores(entries, groups, rounds * self.boards_per_round)
        sections = [Section(self.section, True, self.tables, movement="One winner")]
        return self.event(Kind.INDIVIDUAL, Scoring.MATCHPOINTS, sections, scored, groups)
