"""One event of a game file, put together from its blocks."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from acblmerge.model.boards import Board, Group
from acblmerge.model.entries import Entry, Match
from acblmerge.model.events import Event, Heading, Kind, Scoring, Section, Stratum
from acblmerge.model.handicaps import with_scratch_percents
from acblmerge.readers.game_file.blocks import Block, DamageError, Findings, Heap, TooLargeError
from acblmerge.readers.game_file.boards import read_boards
from acblmerge.readers.game_file.entries import award_copies_differ, read_entry
from acblmerge.readers.game_file.kinds import EventForm, EventType, Method, is_matchpoint_pairs, read_form
from acblmerge.readers.game_file.matches import read_matches
from acblmerge.readers.game_file.seating import Seating, places, seat_pairs, seat_teams
from acblmerge.readers.game_file.sections import StoredSection, chains, read_sections
from acblmerge.readers.headings import RATINGS, english_date, first_section, time_of_day
from acblmerge.support import limits


@dataclass(frozen=True, slots=True)
class StoredEvent:
    """An event, with the stored figures that serve only to check it."""

    event: Event
    form: EventForm
    sections: dict[str, StoredSection]
    findings: Findings


def event_name(block: Block) -> str:
    return block.text(4, 25)


def read_event(heap: Heap, header: Block, number: int, block: Block, slots: Sequence[int]) -> StoredEvent:
    findings = Findings()
    sections = read_sections(heap, header, slots)
    form = read_form(heap, header, number, sections, findings)
    heading = _heading(block, form, sections)
    strata = _strata(block)
    seatings = {section.name: _seating(heap, section, form) for section in sections}
    seated = [place for seating in seatings.values() for place in places(seating)]
    if len(seated) > limits.ENTRIES:
        raise TooLargeError(f"more than {limits.ENTRIES:,} pairs or teams in one event")
    if len({place.id for place in seated}) < len(seated):
        raise DamageError("two entries have the same number")
    matches: dict[str, tuple[Match, ...]] = {}
    groups: tuple[Group, ...] = ()
    try:
        if form.by_matches:
            for section in sections:
                matches |= read_matches(heap, section, places(seatings[section.name]), findings)
        else:
            groups = _groups(heap, form, sections, seatings, findings)
    except DamageError:
        if is_matchpoint_pairs(header, number):
            raise
        # We may have the layout of this kind of event wrong. Its standings do not depend on it.
        findings.unknown.append(f"how its {'matches' if form.by_matches else 'boards'} are stored")
    entries = tuple(
        read_entry(place, section, heading, strata, matches.get(place.id, ()), findings)
        for section in sections
        for place in places(seatings[section.name])
    )
    if form.by_matches:
        entries = _teams_that_came(entries)
    event = Event(
        heading=heading,
        sections=_sections(sections, form),
        strata=strata,
        entries=entries,
        groups=groups or _groups_without_results(sections, entries),
        director=block.text(0x2C, 16),
        rating=RATINGS.get(block.u8(0x88), ""),
        session_name=block.text(0x1E, 13),
        sanction=block.text(0x3D, 10),
        changed=block.stamp(0xB7),
        handicapped=block.u8(0x8D) != 0,
    )
    if form.event_type is EventType.PAIRS and not event.handicapped:
        findings.discrepancies.extend(
            f"the masterpoints of {p.id} differ from its players'" for p in seated if award_copies_differ(p)
        )
    return StoredEvent(
        with_scratch_percents(event), form, {section.name: section for section in sections}, findings
    )


def _teams_that_came(teams: Sequence[Entry]) -> tuple[Entry, ...]:
    """A place that was set up but never taken is no team."""
    return tuple(team for team in teams if team.matches or team.score or any(p.name for p in team.players))


def _heading(block: Block, form: EventForm, sections: Sequence[StoredSection]) -> Heading:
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
        kind=form.kind,
        scoring=form.scoring,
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


def _seating(heap: Heap, section: StoredSection, form: EventForm) -> Seating:
    if form.seated_by_movement:
        return seat_pairs(heap, section, individual=form.kind is Kind.INDIVIDUAL)
    return seat_teams(heap, section, home_style=form.event_type is EventType.HOME_STYLE)


def _sections(sections: Sequence[StoredSection], form: EventForm) -> tuple[Section, ...]:
    by_seat = form.seated_by_movement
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
    form: EventForm,
    sections: Sequence[StoredSection],
    seatings: dict[str, Seating],
    findings: Findings,
) -> tuple[Group, ...]:
    groups = []
    for chain in chains(sections, lambda section: section.scored_next_to):
        names = tuple(section.name for section in chain)
        seated = [(section, seatings[section.name]) for section in chain]
        boards = read_boards(heap, seated, findings, individual=form.kind is Kind.INDIVIDUAL)
        top = Decimal(chain[0].top)
        if form.method is Method.EUROPEAN_MATCHPOINTS:
            groups.append(Group(names, _european_top(top, boards), boards, points_per_win=2))
        else:
            groups.append(Group(names, top if form.scoring is Scoring.MATCHPOINTS else None, boards))
    return tuple(groups)


def _european_top(stored_top: Decimal, boards: Sequence[Board]) -> Decimal:
    """Nothing says on which scale the section's top is stored, but a row's two sides add up to the top."""
    rows = [(r.ns.matchpoints or 0) + (r.ew.matchpoints or 0) for board in boards for r in board.results]
    is_half = 2 * sum(2 * total > 3 * stored_top for total in rows) > len(rows)
    return 2 * stored_top if is_half else stored_top


def _groups_without_results(sections: Sequence[StoredSection], entries: Sequence[Entry]) -> tuple[Group, ...]:
    """Matches leave no board results, so make empty boards for a hand record to be attached to."""
    most = max((sum(match.boards for match in entry.matches) for entry in entries), default=0)
    if most > limits.BOARDS:
        raise TooLargeError(f"more than {limits.BOARDS:,} boards in one event")
    boards = tuple(Board.numbered(number) for number in range(1, most + 1))
    return (Group(tuple(section.name for section in sections), None, boards),)
