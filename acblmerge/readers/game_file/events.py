"""One event of a game file, put together from its blocks."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum

from acblmerge import limits
from acblmerge.model.boards import Board, Group
from acblmerge.model.entries import Entry
from acblmerge.model.events import Event, Heading, Kind, Scoring, Section, Stratum
from acblmerge.readers.game_file.blocks import Block, DamageError, Heap, TooLargeError
from acblmerge.readers.game_file.boards import read_boards
from acblmerge.readers.game_file.entries import Totals, read_entry, read_totals
from acblmerge.readers.game_file.matches import read_matches
from acblmerge.readers.game_file.ratings import RATINGS
from acblmerge.readers.game_file.seating import Seating, places, seat_pairs, seat_teams
from acblmerge.readers.game_file.sections import StoredSection, chains, read_sections
from acblmerge.readers.headings import english_date, first_section, time_of_day


class EventType(IntEnum):
    PAIRS = 0
    TEAMS = 1
    INDIVIDUAL = 2
    HOME_STYLE = 3
    BOARD_A_MATCH = 4


class Method(IntEnum):
    """ACBLscore's ways of scoring."""

    MATCHPOINTS = 0
    DATUM_IMPS = 1
    AVERAGE_IMPS = 2
    TOTAL_IMPS = 3
    INSTANT_MATCHPOINTS = 4
    BOARD_A_MATCH = 5
    WIN_LOSS = 6
    VICTORY_POINTS = 7
    KNOCKOUT = 8
    BOARD_A_MATCH_MATCHPOINTS = 16
    COMPACT_KNOCKOUT = 18


_KINDS = {
    EventType.PAIRS: Kind.PAIRS,
    EventType.TEAMS: Kind.TEAMS,
    EventType.INDIVIDUAL: Kind.INDIVIDUAL,
    EventType.HOME_STYLE: Kind.PAIRS,
    EventType.BOARD_A_MATCH: Kind.TEAMS,
}
_SCORINGS = {
    Method.MATCHPOINTS: Scoring.MATCHPOINTS,
    Method.DATUM_IMPS: Scoring.IMPS,
    Method.AVERAGE_IMPS: Scoring.IMPS,
    Method.TOTAL_IMPS: Scoring.IMPS,
    Method.INSTANT_MATCHPOINTS: Scoring.MATCHPOINTS,
    Method.BOARD_A_MATCH: Scoring.BOARD_A_MATCH,
    Method.WIN_LOSS: Scoring.WIN_LOSS,
    Method.VICTORY_POINTS: Scoring.VICTORY_POINTS,
    Method.KNOCKOUT: Scoring.KNOCKOUT,
    Method.BOARD_A_MATCH_MATCHPOINTS: Scoring.BOARD_A_MATCH,
    Method.COMPACT_KNOCKOUT: Scoring.KNOCKOUT,
}
MATCH_SCORINGS = (Scoring.WIN_LOSS, Scoring.VICTORY_POINTS, Scoring.KNOCKOUT)


class UnknownKindError(Exception):
    """The text completes "it is ..."."""


@dataclass(frozen=True, slots=True)
class StoredEvent:
    """An event, with the stored figures that only serve to check it."""

    event: Event
    method: Method
    sections: dict[str, StoredSection]
    totals: dict[str, Totals]  # by entry id


def event_name(block: Block) -> str:
    return block.text(4, 25)


def read_event(heap: Heap, header: Block, number: int, block: Block) -> StoredEvent:
    event_type, method = _type_and_method(header, number)
    sections = read_sections(heap, header, number)
    heading = _heading(block, event_type, method, sections)
    strata = _strata(block)
    seatings = {section.name: _seating(heap, section, event_type) for section in sections}
    if sum(len(places(seating)) for seating in seatings.values()) > limits.ENTRIES:
        raise TooLargeError(f"more than {limits.ENTRIES:,} pairs or teams in one event")

    by_matches = heading.scoring in MATCH_SCORINGS
    entries: list[Entry] = []
    totals: dict[str, Totals] = {}
    for section in sections:
        seated = places(seatings[section.name])
        matches = read_matches(heap, section, seated) if by_matches else {}
        for place in seated:
            totals[place.id] = read_totals(place)
            entry = read_entry(
                place,
                section.name,
                strata,
                totals[place.id],
                matches.get(place.id, ()),
                in_percent=heading.scoring is Scoring.MATCHPOINTS
                or (heading.scoring is Scoring.BOARD_A_MATCH and section.perfect_score > 0),
                team=heading.kind is Kind.TEAMS,
            )
            entries.append(entry)
    if len(totals) < len(entries):
        raise DamageError("two entries have the same number")

    event = Event(
        heading=heading,
        sections=_sections(
            sections, by_seat=event_type in (EventType.PAIRS, EventType.INDIVIDUAL), entries=entries
        ),
        strata=strata,
        entries=tuple(entries),
        groups=_match_groups(sections, entries) if by_matches else _groups(heap, heading, sections, seatings),
        director=block.text(0x2C, 16),
        rating=RATINGS.get(block.u8(0x88), ""),
        session_name=block.text(0x1E, 13),
        sanction=block.text(0x3D, 10),
        changed=block.stamp(0xB7),
        handicapped=block.u8(0x8D) != 0,
    )
    return StoredEvent(event, method, {section.name: section for section in sections}, totals)


def _type_and_method(header: Block, number: int) -> tuple[EventType, Method]:
    type_code, method_code = header.u8(0xDA + number - 1), header.u8(0x10C + number - 1)
    if type_code == 5 or method_code == 10:
        raise UnknownKindError("a series winners' list, not a game")
    unknown = UnknownKindError(f"a kind of event that is not known (type {type_code}, scoring {method_code})")
    if type_code not in _KINDS or method_code not in _SCORINGS:
        raise unknown
    event_type, method = EventType(type_code), Method(method_code)
    if event_type is EventType.BOARD_A_MATCH and method is Method.MATCHPOINTS:
        method = Method.BOARD_A_MATCH_MATCHPOINTS
    scoring = _SCORINGS[method]
    possible: Sequence[Scoring] = {
        EventType.TEAMS: (*MATCH_SCORINGS, Scoring.BOARD_A_MATCH),
        EventType.HOME_STYLE: MATCH_SCORINGS,
        EventType.BOARD_A_MATCH: (Scoring.BOARD_A_MATCH,),
    }.get(event_type, (Scoring.MATCHPOINTS, Scoring.IMPS))
    if scoring not in possible:
        raise unknown
    return event_type, method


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
        kind=_KINDS[event_type],
        scoring=_SCORINGS[method],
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
    if event_type in (EventType.PAIRS, EventType.INDIVIDUAL):
        return seat_pairs(heap, section, individual=event_type is EventType.INDIVIDUAL)
    return seat_teams(heap, section, home_style=event_type is EventType.HOME_STYLE)


def _sections(
    sections: Sequence[StoredSection], *, by_seat: bool, entries: Sequence[Entry]
) -> tuple[Section, ...]:
    ranked_with = {
        section.name: tuple(other.name for other in chain if other is not section)
        for chain in chains(sections, lambda section: section.ranked_next_to)
        for section in chain
    }
    return tuple(
        Section(
            name=section.name,
            one_winner=section.one_winner or not by_seat,
            tables=section.tables or sum(entry.section == section.name for entry in entries),
            ranked_with=ranked_with[section.name],
            movement=section.movement if by_seat else "",
        )
        for section in sections
    )


def _groups(
    heap: Heap, heading: Heading, sections: Sequence[StoredSection], seatings: dict[str, Seating]
) -> tuple[Group, ...]:
    groups = []
    for chain in chains(sections, lambda section: section.scored_next_to):
        seated = [(section, seatings[section.name]) for section in chain]
        groups.append(
            Group(
                sections=tuple(section.name for section in chain),
                top=Decimal(chain[0].top) if heading.scoring is Scoring.MATCHPOINTS else None,
                boards=read_boards(heap, seated, individual=heading.kind is Kind.INDIVIDUAL),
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
