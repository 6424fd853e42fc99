"""A game file's section block, with its seats, its movement and a team event's matches."""

from collections import Counter
from collections.abc import Sequence

from acblmerge.model.cards import Side
from acblmerge.model.entries import Entry
from acblmerge.model.events import Event, Kind
from sample_data.writers.game_boards import write_boards
from sample_data.writers.game_entry import PLAYER_SLOTS, link_sessions, write_entry
from sample_data.writers.heap import Block, Heap, hundredths
from sample_data.writers.schedule import Schedule

_BYE = 888
_MOST_ROUNDS = 25  # that a movement block holds

Place = tuple[int, int]  # starting table, and direction: 1 N-S, 2 E-W; in an individual 3 South, 4 West


def perfect_score(schedule: Schedule) -> int:
    """Return the divisor that gave the percentages; it may have been scaled to match other sections."""
    scored = [(e.score, e.percent) for e in schedule.entries.values() if e.score and e.percent]
    if scored:
        return round(100 * sum(score for score, _ in scored) / sum(percent for _, percent in scored))
    return schedule.top * schedule.rounds * schedule.boards_per_round


def write_section(
    heap: Heap, event: Event, schedule: Schedule, slot: int, other_sessions: Sequence[Event]
) -> tuple[Block, Block | None]:
    """Return the section's block and its board index, which a Swiss or a knockout lacks."""
    section, phantom = schedule.section, schedule.phantom
    block = heap.allocate(804)
    plays = Counter(board for sitting in schedule.sittings for board in sitting.results)
    highest = max(schedule.numbers.values(), default=0)
    top = schedule.top
    block.put(2, "H", slot)
    block.put(0x18, "BHHBH", section.one_winner, len(plays), highest, schedule.boards_per_round, top)
    block.put(0x2D, "B", min(schedule.rounds * schedule.boards_per_round, 255))
    block.put(0x35, "H", schedule.rounds)
    if section.movement == "Howell":
        block.text(0x37, 11, f"H{section.tables:02}{schedule.rounds:02}.HOW")
    if phantom:
        block.put(0x43, "h", -phantom.number if phantom.side is Side.EW else phantom.number)
    block.put(0x45, "B", 1)
    block.text(0x50, 6, "WHITE")
    block.put(0x48, "H", section.tables)
    block.put(0x4E, "H", perfect_score(schedule))
    block.put(0x61, "B", max(plays.values(), default=0))
    if event.changed:
        block.stamp(0xBD, event.changed)
    for position in range(len(event.strata)):
        letters = [stratum.letter for stratum in event.strata[position:]]
        eligible = sum(e.eligible and e.stratum in letters for e in schedule.entries.values())
        block.put(0x241 + 2 * position, "H", eligible)

    if schedule.kind is Kind.TEAMS:
        _write_teams(heap, block, event, schedule)
    else:
        _write_seats(heap, block, event, schedule, other_sessions)
    if not plays:
        return block, None
    block.point(0x14, _movement(heap, schedule, slot))
    return block, write_boards(heap, schedule, slot)


def _write_seats(
    heap: Heap, section: Block, event: Event, schedule: Schedule, other_sessions: Sequence[Event]
) -> None:
    tables, players = schedule.section.tables, PLAYER_SLOTS[schedule.kind]
    places = _starting_places(schedule)
    scored = _boards_scored(schedule)
    for direction in range(1, 4 // players + 1):
        index = heap.allocate(0x14 + 8 * tables)
        section.point(4 * direction, index)
        index.put(2, "HHH", direction, players, tables)
        for table in range(1, tables + 1):
            entry = places.get((table, direction))
            block = write_entry(heap, event, entry, table, scored.get(entry.id, []) if entry else [])
            index.put(0xC + 8 * table, "HHI", 0, players, block.address)
            if not entry:
                continue
            link_sessions(block, event, entry, other_sessions)
            if schedule.section.one_winner:
                seated = 0 if entry is schedule.phantom else direction
                section.put(0x12D + 2 * (entry.number - 1), "BB", table, seated)
            else:
                section.put(0x17D + 4 * (entry.number - 1) + direction - 1, "B", table)


def _starting_places(schedule: Schedule) -> dict[Place, Entry]:
    entries = dict(schedule.entries)
    if schedule.phantom:
        entries[schedule.phantom.id] = schedule.phantom
    if not schedule.section.one_winner:
        return {(entry.number, 2 if entry.side is Side.EW else 1): entry for entry in entries.values()}
    places: dict[Place, Entry] = {}
    for sitting in schedule.sittings:
        if sitting.round == 1:
            result = next(filter(None, sitting.results.values()), None)
            partners = (result.ns.partner, result.ew.partner) if result else ()
            for direction, seated in enumerate((sitting.ns, sitting.ew, *partners), 1):
                if seated in entries:
                    places[sitting.table, direction] = entries.pop(seated)
    directions = range(1, 4 // PLAYER_SLOTS[schedule.kind] + 1)
    seats = [(table, d) for table in range(1, schedule.section.tables + 1) for d in directions]
    free = [seat for seat in seats if seat not in places]
    return places | dict(zip(free, entries.values(), strict=False))


def _boards_scored(schedule: Schedule) -> dict[str, list[int]]:
    """Return each entry's matchpoints, in hundredths, on every board that has them."""
    scored: dict[str, list[int]] = {}
    for sitting in schedule.sittings:
        for result in filter(None, sitting.results.values()):
            for outcome in (result.ns, result.ew):
                if outcome.matchpoints is not None:
                    for entry in filter(None, (outcome.entry, outcome.partner)):
                        scored.setdefault(entry, []).append(hundredths(outcome.matchpoints))
    return scored


def _movement(heap: Heap, schedule: Schedule, slot: int) -> Block:
    tables = max(schedule.section.tables, *(sitting.table for sitting in schedule.sittings))
    block = heap.allocate(8 + 3 * _MOST_ROUNDS * tables)
    block.put(2, "HBB", slot, tables, schedule.rounds)
    for sitting in schedule.sittings:
        if sitting.round <= _MOST_ROUNDS:
            offset = 7 + 3 * (_MOST_ROUNDS * (sitting.table - 1) + sitting.round - 1)
            ns, ew = schedule.numbers[sitting.ns], schedule.numbers[sitting.ew]
            block.put(offset, "BBB", ns, ew, min(sitting.results))
    return block


def _write_teams(heap: Heap, section: Block, event: Event, schedule: Schedule) -> None:
    teams, slots = list(schedule.entries.values()), PLAYER_SLOTS[Kind.TEAMS]
    scored = _boards_scored(schedule)
    index = heap.allocate(0x14 + 8 * len(teams))
    section.point(4, index)
    index.put(2, "HHH", 1, slots, len(teams))
    for position, team in enumerate(teams):
        block = write_entry(heap, event, team, team.number, scored.get(team.id, []))
        index.put(0x14 + 8 * position, "HHI", team.number, slots, block.address)
    if any(team.matches for team in teams):
        match_index = heap.allocate(0x56 + 4 * len(teams))
        section.point(0x23D, match_index)
        match_index.put(4, "HH", len(teams), schedule.rounds)
        for position, team in enumerate(teams):
            match_index.point(0x56 + 4 * position, _match_list(heap, team))


def _match_list(heap: Heap, team: Entry) -> Block:
    block = heap.allocate(0x22 + 32 * len(team.matches))
    block.put(4, "B", len(team.matches))
    block.put(7, "B", len(team.matches))
    for position, match in enumerate(team.matches):
        offset = 0x22 + 32 * position
        block.put(offset + 1, "BH", match.round, _BYE if match.opponent is None else match.opponent)
        block.put(offset + 8, "hH", match.imps or 0, hundredths(match.victory_points))
        block.put(offset + 0xD, "B", match.boards)
        block.put(offset + 0x16, "H", hundredths(match.wins))
    return block
