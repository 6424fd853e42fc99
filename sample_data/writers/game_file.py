"""Write events as an ACBLscore binary game file: its header and its event blocks."""

import datetime as dt
from collections.abc import Sequence

from acblmerge.model.events import Event, Heading, Kind, Scoring, TimeOfDay
from sample_data.writers.game_section import perfect_score, write_section
from sample_data.writers.heap import Block, Heap
from sample_data.writers.schedule import Schedule

RATINGS = {
    "club masterpoint": 1,
    "club championship": 2,
    "charity club championship": 3,
    "unit championship": 4,
    "sectional": 5,
    "regional": 6,
    "stac": 14,
    "nap club": 20,
    "nap unit": 21,
}
_KINDS = {Kind.PAIRS: 0, Kind.TEAMS: 1, Kind.INDIVIDUAL: 2}
_BOARD_A_MATCH_KIND = 4
_SCORINGS = {
    Scoring.MATCHPOINTS: 0,
    Scoring.IMPS: 1,
    Scoring.BOARD_A_MATCH: 5,
    Scoring.WIN_LOSS: 6,
    Scoring.VICTORY_POINTS: 7,
    Scoring.KNOCKOUT: 8,
}
_WEEKLY_SESSIONS = {TimeOfDay.MORNING: 1, TimeOfDay.AFTERNOON: 2, TimeOfDay.EVENING: 3}
_SLOTS, _SLOT_SIZE = 0x13E, 22


def game_file_name(heading: Heading) -> str:
    """Return ACBLscore's name for the file of that session, such as `260126.ACM`."""
    return f"{heading.date:%y%m%d}.AC{(heading.time_of_day or 'a')[0].upper()}"


def write_game_file(events: Sequence[Event], *, other_sessions: Sequence[Event] = ()) -> bytes:
    """Store the events' figures as they stand, right or wrong.

    `other_sessions` lets the pairs of a two-session event point to their seats in the other session.
    """
    heap = Heap()
    header = heap.allocate(2580)
    header.text(2, 3, "AC3")
    header.put(0x9DB, "H", 815)
    header.stamp(0x9DD, dt.datetime.combine(events[0].heading.date, dt.time(9)))
    header.put(0x9E1, "H", 747)
    header.put(0xA13, "B", any(r.play for event in events for b in event.boards() for r in b.results))
    slots_used = 0
    for position, event in enumerate(events):
        heading = event.heading
        schedules = [Schedule(event, section) for section in event.sections]
        header.point(0x12 + 4 * position, _event_block(heap, event, position + 1, schedules[0]))
        by_board = heading.scoring is Scoring.BOARD_A_MATCH
        header.put(0xDA + position, "B", _BOARD_A_MATCH_KIND if by_board else _KINDS[heading.kind])
        header.put(0x10C + position, "B", _SCORINGS[heading.scoring])
        slots = {section.name: slots_used + n for n, section in enumerate(event.sections, 1)}
        slots_used += len(slots)
        for schedule in schedules:
            slot = slots[schedule.section.name]
            offset = _SLOTS + _SLOT_SIZE * (slot - 1)
            block, board_index = write_section(heap, event, schedule, slot, other_sessions)
            header.put(offset, "B", position + 1)
            header.point(offset + 4, block)
            if board_index:
                header.point(offset + 8, board_index)
            _describe_slot(header, offset, schedule, slots)
    header.put(6, "I", heap.size)
    return heap.to_bytes()


def _describe_slot(header: Block, offset: int, schedule: Schedule, slots: dict[str, int]) -> None:
    section = schedule.section
    slot = slots[section.name]
    header.text(offset + 1, 2, section.name)
    header.put(offset + 0xC, "HB", perfect_score(schedule), 7 if schedule.has_late_play else 3)
    for chain, names in ((0xF, schedule.group.sections), (0x11, section.ranked_with)):
        linked = [slots[name] for name in names]
        before = max((other for other in linked if other < slot), default=0)
        after = min((other for other in linked if other > slot), default=0)
        header.put(offset + chain, "BB", before, after)
    header.put(offset + 0x13, "BB", schedule.rounds, schedule.rounds)


def _event_block(heap: Heap, event: Event, number: int, first: Schedule) -> Block:
    heading, date = event.heading, event.heading.date
    block = heap.allocate(742)
    block.put(2, "H", number)
    block.text(4, 25, heading.name)
    block.text(0x1E, 13, event.session_name)
    block.text(0x2C, 16, event.director)
    block.text(0x3D, 10, event.sanction)
    block.text(0x48, 19, f"{date:%B} {date.day}, {date.year}")
    block.text(0x5C, 25, heading.club_name)
    block.put(0x88, "B", RATINGS.get(event.rating.lower(), 0))
    block.put(0x8C, "Bb", heading.session_number, -2 if event.handicapped else 0)  # matchpoints, ranked once
    if heading.time_of_day in _WEEKLY_SESSIONS:
        block.put(0x95, "B", 3 * date.weekday() + _WEEKLY_SESSIONS[heading.time_of_day])
    block.put(0x98, "HH", perfect_score(first), first.top)
    block.put(0x9E, "BB", max(len(event.strata), 1), heading.session_count)
    block.text(0xB0, 6, heading.club_number)
    if event.changed:
        block.stamp(0xB7, event.changed)
    for position, stratum in enumerate(event.strata):
        block.put(0xD4 + 95 * position + 0x20, "Hc", stratum.limit or 0, stratum.letter.encode("ascii"))
    block.text(0x244, 8, "SHUFFLE")
    block.put(0x254, "B", 13)
    return block
