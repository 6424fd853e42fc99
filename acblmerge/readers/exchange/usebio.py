"""USEBIO, the XML in which scoring programs and online games outside North America hand on their results."""

import datetime as dt
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from decimal import Decimal

from msgspec import structs

from acblmerge.model.boards import Board, Group
from acblmerge.model.cards import SEATS, SUITS, Side
from acblmerge.model.entries import Entry
from acblmerge.model.events import Event, Heading, Kind, Scoring, Stratum
from acblmerge.model.handicaps import with_scratch_percents
from acblmerge.model.phrases import MONTHS
from acblmerge.model.sources import OVERALL, DealtBoard, HandRecord, Layout, Results
from acblmerge.readers.exchange import notation
from acblmerge.readers.exchange.travellers import (
    table_log,
    too_large,
    with_own_addresses,
)
from acblmerge.readers.exchange.usebio_entries import STRATUM, Participants
from acblmerge.readers.exchange.usebio_names import is_named_overall, named_session, named_time
from acblmerge.readers.exchange.usebio_results import (
    IMP_TAGS,
    MATCHPOINT_TAGS,
    POINTS_PER_WIN,
    UsebioResults,
    names_victory_points,
)
from acblmerge.readers.exchange.usebio_xml import EXPORT_AGAIN, Node, parse
from acblmerge.readers.hands.collector import Collector
from acblmerge.readers.hands.notation import make_deal, make_hand
from acblmerge.readers.headings import first_section
from acblmerge.support import limits
from acblmerge.support.problems import InputError, Problems

_DATE = re.compile(r"([0-9]{1,4})(?:st|nd|rd|th)?[/. -]+([0-9]{1,2}|[a-z]{3,9})[/., -]+([0-9]{1,4})(?![0-9])")


@dataclass(frozen=True, slots=True)
class _Part:
    """Where results are found: a section, or a session or event that has no sections."""

    section: str
    node: Node


def read_usebio(data: bytes, name: str, problems: Problems) -> Results | HandRecord:
    """Read a USEBIO file. One with a hand set and no event is a hand record."""
    root = parse(data, name)
    handsets = list(root.within("HANDSET"))
    sessions = [
        (event, *numbered) for event in root.each("EVENT") for numbered in enumerate(_sessions(event), 1)
    ]
    if len(sessions) > limits.SESSIONS or len(handsets) > limits.SECTIONS:
        raise too_large(name, f"{limits.SESSIONS} sessions or {limits.SECTIONS} sets of deals")
    records = [HandRecord(boards) for handset in handsets if (boards := _deals(handset, name, problems))]
    events = []
    for event_node, number, holders in sessions:
        count = sum(other is event_node for other, _, _ in sessions)
        reader = _UsebioSession(root, event_node, holders, name, problems)
        if event := reader.event(number, count):
            events.append(event)
            if boards := reader.results.online_deals.boards(problems):
                records.append(HandRecord(boards))
    if events:
        dated = tuple(replace(record, date=events[0].heading.date) for record in records)
        return Results(Layout.USEBIO, with_own_addresses(events), dated, table_log(events))
    if len(records) == 1 and not any(root.within("TRAVELLER_LINE")):
        return records[0]
    raise InputError("usebio-empty", f"{name} is a USEBIO file, but lists no pairs or teams. {EXPORT_AGAIN}")


def _sessions(event: Node) -> list[list[Node]]:
    """Group an event's sessions into games.

    Sessions with one list of players and no board number in common are one game, as a long match is.
    """
    sessions = event.each("SESSION")
    if len(sessions) < 2:
        return [sessions or [event]]
    numbers = [
        {b.whole("BOARD_NUMBER") for b in s.within("BOARD") if b.each("TRAVELLER_LINE")} for s in sessions
    ]
    repeated = sum(map(len, numbers)) > len(set().union(*numbers))
    listed = sum(any(session.within("PARTICIPANTS")) for session in sessions)
    has_matches = any(event.within("MATCH"))
    return [[session] for session in sessions] if listed > 1 or (repeated and not has_matches) else [sessions]


def _deals(handset: Node, name: str, problems: Problems) -> tuple[DealtBoard, ...]:
    collector = Collector(name)
    for board in handset.each("BOARD"):
        number = board.whole("BOARD_NUMBER") or 0
        hands = {notation.seat(hand.raw("DIRECTION")): hand for hand in board.each("HAND")}
        holdings = [[hands[s].text(suit.name) for suit in SUITS] if s in hands else [] for s in SEATS]
        if any(holding.strip("-") for hand in holdings for holding in hand):
            try:
                collector.add(DealtBoard(number, make_deal([make_hand(h) if h else None for h in holdings])))
            except ValueError as fault:
                collector.reject(number, str(fault))
    return collector.boards(problems)


class _UsebioSession:
    def __init__(self, root: Node, event: Node, holders: list[Node], name: str, problems: Problems) -> None:
        self._root, self._event, self._holders = root, event, holders
        self._name, self._problems = name, problems
        self._parts = self._find_parts()
        self._lines = [line for holder in holders for line in holder.within("TRAVELLER_LINE")]
        self._lists = [
            (part.section, found) for part in self._parts for found in part.node.each("PARTICIPANTS")
        ]
        self._has_own_list = bool(self._lists)
        self._lists = self._lists or [(self._parts[0].section, found) for found in event.each("PARTICIPANTS")]
        self._kind = self._find_kind()
        self._has_matches = any(part.node.each("MATCH") for part in self._parts)
        self._board_scoring = self._find_board_scoring()
        in_percent = self._board_scoring in (Scoring.MATCHPOINTS, Scoring.BOARD_A_MATCH)
        self._people = Participants(self._kind, name, in_percent=in_percent)
        self.results = UsebioResults(self._people, self._kind, self._board_scoring, holders, name)

    def _find_parts(self) -> list[_Part]:
        sections = [section for holder in self._holders for section in holder.each("SECTION")]
        written = list(
            dict.fromkeys(section.text("SECTION_ID") or str(n) for n, section in enumerate(sections))
        )
        if len(written) > limits.SECTIONS:
            raise too_large(self._name, f"{limits.SECTIONS} sections")
        names = dict(zip(written, notation.section_names(written, unnamed="A"), strict=True))
        parts = [_Part(names[s.text("SECTION_ID") or str(n)], s) for n, s in enumerate(sections)]
        return parts + [_Part(parts[0].section if parts else "", holder) for holder in self._holders]

    def _find_kind(self) -> Kind:
        """By who is listed, since the event's type has many names."""
        for tag, kind in (("TEAM", Kind.TEAMS), ("PAIR", Kind.PAIRS), ("PLAYER", Kind.INDIVIDUAL)):
            if any(listed.each(tag) for _, listed in self._lists):
                return kind
        return Kind.PAIRS

    def _find_board_scoring(self) -> Scoring:
        method = self._event.code("BOARD_SCORING_METHOD") or self._event.code("EVENT_TYPE")
        if "AGGREGATE" in method:
            return Scoring.TOTAL_POINTS
        if self._kind is Kind.TEAMS:
            by_board = any(word in method for word in ("PAB", "BAM", "MATCH", "HYBRID"))
            boards = [board for holder in self._holders for board in holder.within("BOARD")]
            by_board |= any(b.raw("TEAM_POINTS") for b in boards) and not any(b.raw("IMPS") for b in boards)
            return Scoring.BOARD_A_MATCH if by_board else Scoring.IMPS
        in_imps = any(line.raw(*(f"NS_{tag}" for tag in IMP_TAGS)) for line in self._lines)
        in_matchpoints = any(line.raw(*(f"NS_{tag}" for tag in MATCHPOINT_TAGS)) for line in self._lines)
        if "IMP" in method or "BUTLER" in method or (in_imps and not in_matchpoints):
            return Scoring.IMPS
        return Scoring.MATCHPOINTS

    def event(self, number: int, count: int) -> Event | None:
        sat: dict[str, set[Side]] = defaultdict(set)
        for line in self._lines:
            for side in Side:
                sat[line.code(f"{side}_PAIR_NUMBER")].add(side)
        self._people.read(self._lists, self._event.whole("WINNER_TYPE"), sat)
        if not self._people.entries:
            return None
        for part in self._parts:
            self.results.read(part.section, part.node)
        self.results.travellers.report(self._problems)
        self._report_gaps()
        names = sorted({entry.section for entry in self._people.entries.values()})
        sections, entries = self._people.ranked(names)
        entries = tuple(
            structs.replace(entry, matches=self.results.matches_of(entry.id)) for entry in entries
        )
        if count > 1 and not self._has_own_list:
            entries = tuple(_over_all_sessions(entry, last=number == count) for entry in entries)
        heading = self._heading(names, number, count, entries)
        if count == 1 and is_named_overall(heading.name) and not (self._lines or self._has_matches):
            entries = tuple(_over_all_sessions(entry, last=True) for entry in entries)
            ending = f"{heading.first_section}-{OVERALL}".lstrip("-")
            heading = replace(heading, first_section=ending, session_number=1, session_count=1)
        entries = tuple(_in_units(entry, heading.scoring) for entry in entries)
        event = Event(heading, sections, (Stratum(STRATUM),), entries, self._groups(names), acbl_awards=False)
        return with_scratch_percents(replace(event, handicapped=any(entry.handicap for entry in entries)))

    def _heading(self, sections: list[str], number: int, count: int, entries: tuple[Entry, ...]) -> Heading:
        written = self._holders[0].text("DATE") or self._event.text("DATE")
        date = _date(written)
        if date is None:
            raise InputError(
                "usebio-damaged",
                f"{self._name} has {f'the date {written}' if written else 'no date'}, where a day, month and "
                f"year are needed. {EXPORT_AGAIN}",
            )
        name = self._event.text("EVENT_DESCRIPTION")
        time = named_time(name) if number == 1 else None
        if count == 1:
            number = count = named_session(name)
        club = (self._root.each("CLUB") or [self._root])[0]
        in_points = self._has_matches and self._has_victory_points(entries)
        return Heading(
            name=name or self._kind.title(),
            date=date,
            time_of_day=time,
            club_name=club.text("CLUB_NAME"),
            club_number=re.sub("[^A-Z0-9]", "", club.code("CLUB_ID_NUMBER"))[:12],
            first_section=first_section(sections),
            kind=self._kind,
            scoring=Scoring.VICTORY_POINTS if in_points else self._board_scoring,
            session_number=number,
            session_count=count,
        )

    def _has_victory_points(self, entries: tuple[Entry, ...]) -> bool:
        """Otherwise a match's score is just what its boards came to."""
        if any(names_victory_points(match) for part in self._parts for match in part.node.each("MATCH")):
            return True
        if method := self._event.code("MATCH_SCORING_METHOD", "SCORING_METHOD"):
            return method.startswith("V")
        if self._board_scoring is not Scoring.IMPS:
            return self._kind is Kind.PAIRS
        # Victory points are shared out: most matches' two scores come to the same total.
        totals: dict[object, Decimal] = defaultdict(Decimal)
        for entry in entries:
            for match in entry.matches:
                totals[match.round, frozenset((entry.number, match.opponent))] += match.victory_points
        commonest = Counter(totals.values()).most_common(1)
        return any(total > 0 and count >= 0.6 * len(totals) for total, count in commonest)

    def _groups(self, names: list[str]) -> tuple[Group, ...]:
        by_points = self._board_scoring in (Scoring.MATCHPOINTS, Scoring.BOARD_A_MATCH)
        scale = POINTS_PER_WIN if by_points else None
        if not self._has_matches:
            return self.results.travellers.groups(names, scale)
        groups = tuple(self.results.travellers.group([name], scale) for name in names)
        if any(group.boards for group in groups):
            return groups
        # Matches without their boards: make empty ones for a hand record to be attached to.
        ends = (
            match.whole("END_BOARD_NUMBER") or 0 for part in self._parts for match in part.node.each("MATCH")
        )
        numbers = range(1, min(max(ends), limits.BOARDS) + 1)
        return (Group(tuple(names), None, tuple(map(Board.numbered, numbers))),)

    def _report_gaps(self) -> None:
        if count := self.results.unread_matches:
            self._problems.warn(
                "matches-unread",
                f"{self._name}: the sides or the score cannot be found for {count} of its matches, so they "
                "are not listed. The standings are the file's own. Please report this, with the file.",
            )
        if self.results.has_unlisted_partners:
            self._problems.warn(
                "players-unlisted",
                f"{self._name}: the travelers give some partners a number that no player has, so those "
                f"results are shown without the partner. The standings are the file's own. {EXPORT_AGAIN}",
            )


def _in_units(entry: Entry, scoring: Scoring) -> Entry:
    """Keep only those of an entry's figures that suit the scoring.

    A match's score is victory points only where the event's is, which then outranks any percentage.
    """
    if scoring is Scoring.VICTORY_POINTS:
        return entry if entry.score is None else structs.replace(entry, percent=None)
    if scoring is Scoring.BOARD_A_MATCH:
        return entry
    return structs.replace(
        entry, matches=tuple(replace(match, victory_points=Decimal(0)) for match in entry.matches)
    )


def _over_all_sessions(entry: Entry, *, last: bool) -> Entry:
    """One list for several sessions gives the event's result, which is no one session's."""
    bare = structs.replace(entry, score=None, percent=None, total=None, section_ranks=(), overall_ranks=())
    if not last:
        return structs.replace(bare, national_points=None)
    total = entry.score if entry.percent is None else entry.percent
    return structs.replace(bare, total=total, overall_ranks=entry.overall_ranks or entry.section_ranks)


def _date(written: str) -> dt.date | None:
    """Read a date. The day comes first, unless the year does or there is no such month."""
    found = _DATE.search(written.lower())
    if not found:
        return None
    first, middle, last = found.groups()
    months = [month[:3].lower() for month in MONTHS]
    month = int(middle) if middle.isdigit() else months.index(middle[:3]) + 1 if middle[:3] in months else 0
    day, year = (int(last), int(first)) if len(first) == 4 else (int(first), int(last))
    if month > 12:
        day, month = month, day
    try:
        date = dt.date(year + 2000 if year < 100 else year, month, day)
    except ValueError:
        return None
    return date if 1900 < date.year < 2200 else None
