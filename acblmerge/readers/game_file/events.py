"""One event of a game file, put together from its blocks."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from acblmerge.model.boards import Board, Group
from acblmerge.model.entries import Entry
from acblmerge.model.events import Event, Heading, Kind, Scoring, Section, Stratum
from acblmerge.readers.game_file.blocks import Block, DamageError, Heap, TooLargeError
from acblmerge.readers.game_file.boards import read_boards
from acblmerge.readers.game_file.entries import award_copies_differ, read_entry
from acblmerge.readers.game_file.kinds import (
    KINDS,
    MATCH_SCORINGS,
    SCORINGS,
    EventType,
    Method,
    type_and_method,
)
from acblmerge.readers.game_file.matches import read_matches
from acblmerge.readers.game_file.ratings import RATINGS
from acblmerge.readers.game_file.seating import Seating, places, seat_pairs, seat_teams
from acblmerge.readers.game_file.sections import StoredSection, chains, read_sections
from acblmerge.readers.headings import english_date, first_section, time_of_day
from acblmerge.support import limits

_SEATED_BY_MOVEMENT = (EventType.PAIRS, EventType.INDIVIDUAL)


@dataclass(frozen=True, slots=True)
class StoredEvent:
    """An event, with the stored figures that serve only to check it."""

    event: Event
    method: Method
    sections: dict[str, StoredSection]
    doubts: tuple[str, ...]  # discrepancies that were met while reading


def event_name(block: Block) -> str:
    return block.text(4, 25)


def read_event(heap: Heap, header: Block, number: int, block: Block, slots: Sequence[int]) -> StoredEvent:
    event_type, method = type_and_method(header, number)
    sections = read_sections(heap, header, slots)
    heading = _heading(block, event_type, method, sections)
    strata = _strata(block)
    seatings = {section.name: _seating(heap, section, event_type) for section in sections}
    seated = [place for seating in seatings.values() for place in places(seating)]
    if len(seated) > limits.ENTRIES:
        raise TooLargeError(f"more than {limits.ENTRIES:,} pairs or teams in one event")
    if len({place.id for place in seated}) < len(seated):
        raise DamageError("two entries have the same number")
    entries = tuple(
        entry
        for section in sections
        for entry in _entries(heap, section, seatings[section.name], heading, strata)
    )
    doubts: list[str] = []
    if heading.scoring in MATCH_SCORINGS:
        groups = _match_groups(sections, entries)
    else:
        groups = _groups(heap, heading, sections, seatings, doubts)
    event = Event(
        heading=heading,
        sections=_sections(sections, event_type),
        strata=strata,
        entries=entries,
        groups=groups,
        director=block.text(0x2C, 16),
        rating=RATINGS.get(block.u8(0x88), ""),
        session_name=block.text(0x1E, 13),
        sanction=block.text(0x3D, 10),
        changed=block.stamp(0xB7),
        handicapped=block.u8(0x8D) != 0,
    )
    if event_type is EventType.PAIRS and not event.handicapped:
        doubts += [
            f"the masterpoints of {p.id} differ from its players'" for p in seated if award_copies_differ(p)
        ]
    return StoredEvent(event, method, {section.name: section for section in sections}, tuple(doubts))


def _entries(
    heap: Heap, section: StoredSection, seating: Seating, heading: Heading, strata: Sequence[Stratum]
) -> list[Entry]:
    seated = places(seating)
    if heading.scoring not in MATCH_SCORINGS:
        return [read_entry(place, section, heading, strata, ()) for place in seated]
    matches = read_matches(heap, section, seated)
    teams = (read_entry(place, section, heading, strata, matches.get(place.id, ())) for place in seated)
    # A place that was set up but never taken is no team.
    return [team for team in teams if team.matches or team.score or any(p.name for p in team.players)]


def _heading(
    block: Block, event_type: EventType, method: Method, sections: Sequence[StoredSection]
) -> Heading:
    date = english_date(block.text(0x48, 19))
    if date is None:
        raise DamageError("its date is unreadable")
    session_number = block.u8(0x8C) or 1
    return Heading(
        name=event_name(block),
        date=date,
        time_of_day=time_of_day(block.text(0x1E, 13)),
        club_name=block.text(0x5C, 25),
        club_number=block.text(0xB0, 6),
        first_section=first_section(section.name for section in sections),
        kind=KINDS[event_type],
        scoring=SCORINGS[method],
        session_number=session_number,
        session_count=max(block.u8(0x9F), session_number),
    )


def _strata(block: Block) -> tuple[Stratum, ...]:
    count = block.u8(0x9E) or 1
    if count > 3:
        raise DamageError(f"it claims {count} strata")
    strata = []
    for index in range(count):
        offset = 0xD4 + 95 * index
        letter = block.raw(offset + 0x22, 1)
        strata.append(
            Stratum(
                letter.decode("ascii") if letter.isalnum() else "ABC"[index], block.u16(offset + 0x20) or None
            )
        )
    if len({stratum.letter for stratum in strata}) < count:
        raise DamageError("two strata have the same letter")
    return tuple(strata)


def _seating(heap: Heap, section: StoredSection, event_type: EventType) -> Seating:
    if event_type in _SEATED_BY_MOVEMENT:
        return seat_pairs(heap, section, individual=event_type is EventType.INDIVIDUAL)
    return seat_teams(heap, section, home_style=event_type is EventType.HOME_STYLE)


def _sections(sections: Sequence[StoredSection], event_type: EventType) -> tuple[Section, ...]:
    by_seat = event_type in _SEATED_BY_MOVEMENT
    ranked_with = {
        section.name: tuple(other.name for other in chain if other is not section)
        for chain in chains(sections, lambda section: section.ranked_next_to)
        for section in chain
    }
    return tuple(
        Section(
            name=section.name,
            one_winner=section.one_winner or not by_seat,
            tables=section.tables,
            ranked_with=ranked_with[section.name],
            movement=section.movement if by_seat else "",
        )
        for section in sections
    )


def _groups(
    heap: Heap,
    heading: Heading,
    sections: Sequence[StoredSection],
    seatings: dict[str, Seating],
    doubts: list[str],
) -> tuple[Group, ...]:
    groups = []
    for chain in chains(sections, lambda section: section.scored_next_to):
        seated = [(section, seatings[section.name]) for section in chain]
        groups.append(
            Group(
                sections=tuple(section.name for section in chain),
                top=Decimal(chain[0].top) if heading.scoring is Scoring.MATCHPOINTS else None,
                boards=read_boards(heap, seated, doubts, individual=heading.kind is Kind.INDIVIDUAL),
            )
        )
    return tuple(groups)


def _match_groups(sections: Sequence[StoredSection], entries: Sequence[Entry]) -> tuple[Group, ...]:
    """Matches leave no board results, so make empty boards for a hand record to be attached to."""
    most = max((sum(match.boards for match in entry.matches) for entry in entries), default=0)
    if most > limits.BOARDS:
        raise TooLargeError(f"more than {limits.BOARDS:,} boards in one event")
    boards = tuple(Board.numbered(number) for number in range(1, most + 1))
    return (Group(tuple(section.name for section in sections), None, boards),)
