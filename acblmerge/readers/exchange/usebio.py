"""USEBIO, the XML in which scoring programs and online games outside North America hand on their results."""

import datetime as dt
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from acblmerge.model.boards import Board, Group
from acblmerge.model.cards import SEATS, SUITS, Side, dealer_of
from acblmerge.model.entries import Entry, Match
from acblmerge.model.events import Event, Heading, Kind, Scoring, Stratum, TimeOfDay
from acblmerge.model.phrases import MONTHS
from acblmerge.model.scoring import imps
from acblmerge.model.sources import DealtBoard, HandRecord, Layout, Results
from acblmerge.readers.exchange import notation
from acblmerge.readers.exchange.online import read_online_table
from acblmerge.readers.exchange.travellers import (
    HIGHEST_BOARD,
    Competitor,
    TravellerLine,
    Travellers,
    table_log,
    too_large,
    with_own_addresses,
)
from acblmerge.readers.exchange.usebio_entries import STRATUM, Participants
from acblmerge.readers.exchange.usebio_xml import EXPORT_AGAIN, Node, parse
from acblmerge.readers.hands.collector import Collector
from acblmerge.readers.hands.notation import make_deal, make_hand
from acblmerge.readers.headings import first_section
from acblmerge.support import limits
from acblmerge.support.problems import InputError, Problems

_POINTS_PER_WIN = 2
_MATCHPOINTS = ("MATCH_POINTS", "MATCHPOINTS")
_IMPS = ("CROSS_IMP_POINTS", "BUTLER_POINTS", "BUTLER_IMPS", "IMPS", "IMP_POINTS")
_TIME_OF_DAY = re.compile(r"\b(morning|afternoon|evening|night)\b")
_DATE = re.compile(r"([0-9]{1,4})(?:st|nd|rd|th)?[/. -]+([0-9]{1,2}|[a-z]{3,9})[/., -]+([0-9]{1,4})(?![0-9])")


@dataclass(frozen=True, slots=True)
class _Part:
    """Where results are found: a section, or a session or event that has no sections."""

    section: str
    node: Node


def read_usebio(data: bytes, name: str, problems: Problems) -> Results | HandRecord:
    """A file with a hand set and no event is a hand record."""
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
            if boards := reader.online_deals.boards(problems):
                records.append(HandRecord(boards))
    if events:
        dated = tuple(replace(record, date=events[0].heading.date) for record in records)
        return Results(Layout.USEBIO, with_own_addresses(events), dated, table_log(events))
    if len(records) == 1:
        return records[0]
    raise InputError("usebio-empty", f"{name} is a USEBIO file, but lists no pairs or teams. {EXPORT_AGAIN}")


def _sessions(event: Node) -> list[list[Node]]:
    """Sessions with one list of players and no board number in common are one game, as a long match is."""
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
        self._root, self._event, self._holders, self._name, self._problems = (
            root,
            event,
            holders,
            name,
            problems,
        )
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
        in_percent = (
            self._board_scoring in (Scoring.MATCHPOINTS, Scoring.BOARD_A_MATCH) and not self._has_matches
        )
        self._people = Participants(self._kind, name, in_percent=in_percent)
        self._travellers = Travellers(name)
        self._matches: dict[str, dict[tuple[int, str], Match]] = defaultdict(dict)
        self._times_met: Counter[tuple[str, int]] = Counter()
        self._strangers = False
        self.online_deals = Collector(name)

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
            return Scoring.BOARD_A_MATCH if by_board else Scoring.IMPS
        in_imps = any(line.raw(*(f"NS_{tag}" for tag in _IMPS)) for line in self._lines)
        in_matchpoints = any(line.raw(*(f"NS_{tag}" for tag in _MATCHPOINTS)) for line in self._lines)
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
            for match in part.node.each("MATCH"):
                self._read_match(part.section, match)
            for board_number, board in _boards(part.node):
                for line in board.each("TRAVELLER_LINE"):
                    self._add(part.section, board_number, line, self._sides(part.section, line))
        self._travellers.report(self._problems)
        self._report_strangers()
        names = sorted({entry.section for entry in self._people.entries.values()})
        sections, entries = self._people.ranked(names)
        entries = tuple(map(self._with_matches, entries))
        if count > 1 and not self._has_own_list:
            entries = tuple(_over_all_sessions(entry, last=number == count) for entry in entries)
        heading = self._heading(names, number, count, entries)
        return Event(heading, sections, (Stratum(STRATUM),), entries, self._groups(names), acbl_awards=False)

    def _heading(self, sections: list[str], number: int, count: int, entries: tuple[Entry, ...]) -> Heading:
        written = self._holders[0].text("DATE") or self._event.text("DATE", "START_DATE")
        date = _date(written)
        if date is None:
            raise InputError(
                "usebio-damaged",
                f"{self._name} has {f'the date {written}' if written else 'no date'}, where a day, month and "
                f"year are needed. {EXPORT_AGAIN}",
            )
        name = self._event.text("EVENT_DESCRIPTION", "TITLE")
        time = _TIME_OF_DAY.search(name.lower())
        club = (self._root.each("CLUB") or [self._root])[0]
        in_points = self._has_matches and self._has_victory_points(entries)
        return Heading(
            name=name or self._kind.title(),
            date=date,
            time_of_day=TimeOfDay(time[1].replace("night", "evening")) if time and number == 1 else None,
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
        if method := self._event.code("MATCH_SCORING_METHOD", "SCORING_METHOD"):
            return method.startswith("V")
        if self._board_scoring is not Scoring.IMPS:
            return self._kind is Kind.PAIRS
        played = [match for entry in entries for match in entry.matches if match.opponent]
        totals = Counter[tuple[int, frozenset[object]]]()
        for entry in entries:
            for match in entry.matches:
                totals[match.round, frozenset((entry.number, match.opponent))] += int(
                    100 * match.victory_points
                )
        commonest = Counter(totals.values()).most_common(1)
        return bool(played) and commonest[0][0] > 0 and commonest[0][1] >= 0.6 * len(totals)

    def _groups(self, names: list[str]) -> tuple[Group, ...]:
        by_points = self._board_scoring in (Scoring.MATCHPOINTS, Scoring.BOARD_A_MATCH)
        scale = _POINTS_PER_WIN if by_points else None
        if not self._has_matches:
            return self._travellers.groups(names, scale)
        groups = tuple(self._travellers.group([name], scale) for name in names)
        if any(group.boards for group in groups):
            return groups
        # Matches without their boards: make empty ones for a hand record to be attached to.
        ends = (
            match.whole("END_BOARD_NUMBER") or 0 for part in self._parts for match in part.node.each("MATCH")
        )
        numbers = range(1, min(max(ends), limits.BOARDS) + 1)
        return (Group(tuple(names), None, tuple(map(Board.numbered, numbers))),)

    def _sides(self, section: str, line: Node, ids: dict[Side, str] | None = None) -> dict[Side, Competitor]:
        """`ids` says who sat where, if the match has settled that."""
        scores = notation.both_scores(line.raw("SCORE"))
        if not line.raw("SCORE"):
            ns, ew = notation.score(line.raw("NS_SCORE")), notation.score(line.raw("EW_SCORE"))
            ns, ew = (
                (ns, ew) if ns and ew else (ns, notation.opposite(ns)) if ns else (notation.opposite(ew), ew)
            )
            scores = None if ns is None or ew is None else (ns, ew)
        was_played = scores is not None and isinstance(scores[0], int) and scores[0] != 0
        sides = {}
        for index, side in enumerate(Side):
            first, second = side.seats
            label = line.code(f"{side}_PAIR_NUMBER", f"{first}_PLAYER_NUMBER")
            entry, partner = (ids or {}).get(side, ""), ""
            if not entry and self._kind is Kind.TEAMS:
                entry = self._people.team_of(label) or self._people.find(section, label.partition("-")[0])
            elif not entry:
                entry = (self._people.find_or_add if was_played else self._people.find)(section, label, side)
            if self._kind is Kind.INDIVIDUAL:
                partner = self._people.find(section, line.code(f"{second}_PLAYER_NUMBER"))
                self._strangers |= not partner
            units = _MATCHPOINTS if self._board_scoring is not Scoring.IMPS else (*_IMPS, *_MATCHPOINTS)
            points = line.figure(*(f"{side}_{unit}" for unit in units))
            cross_imps = (
                line.figure(*(f"{side}_{unit}" for unit in _IMPS)) if self._kind is Kind.TEAMS else None
            )
            seats = self._people.seats_of(entry, label)
            sides[side] = Competitor(entry, scores and scores[index], points, partner, seats, cross_imps)
        return sides

    def _add(
        self,
        section: str,
        board: int,
        line: Node,
        sides: dict[Side, Competitor],
        round_: int = 0,
        met: int = 0,
    ) -> None:
        online = read_online_table(line.raw("LIN_DATA"), dealer_of(board))
        if online.deal:
            self.online_deals.add(DealtBoard(board, online.deal))
        ns, ew = sides[Side.NS], sides[Side.EW]
        if seated := self._people.entries.get(ns.entry or ew.entry):
            section = seated.section
        self._travellers.add(
            TravellerLine(
                section,
                board,
                ns,
                ew,
                contract=line.text("CONTRACT"),
                declarer=line.text("PLAYED_BY", "DECLARER"),
                tricks=line.text("TRICKS"),
                lead=line.text("LEAD"),
                online=online,
                round=round_ or line.whole("ROUND_NUMBER") or None,
                foul_group=met,
            )
        )

    def _read_match(self, section: str, match: Node) -> None:
        teams = self._kind is Kind.TEAMS
        labels = ("TEAM", "OPPOSING_TEAM") if teams else ("NS_PAIR_NUMBER", "EW_PAIR_NUMBER")
        figures = ("TEAM_SCORE", "OPPOSING_TEAM_SCORE") if teams else ("NS_SCORE", "EW_SCORE")
        home, away = (self._people.find(section, match.code(label)) for label in labels)
        round_ = match.whole("ROUND_NUMBER") or 1 + max(len(self._matches[home]), len(self._matches[away]))
        if (round_, away) in self._matches[home] or home == away:
            return  # some programs list a match again from the other team's side
        swings = []
        for number, board in _boards(match):
            self._times_met.update((entry, number) for entry in (home, away) if entry)
            # Boards that come round again have been dealt afresh.
            again = max(self._times_met[home, number], self._times_met[away, number]) - 1
            lines = board.each("TRAVELLER_LINE")
            tables = [
                self._sides(section, line, self._seating(line, n, home, away)) for n, line in enumerate(lines)
            ]
            points = self._board_points(board, tables, home)
            swings.append(points.get(home))
            for line, sides in zip(lines, tables, strict=True):
                if teams or all(one.points is None for one in sides.values()):
                    earned = {True: points.get(home), False: points.get("")}
                    sides = {
                        side: replace(one, points=earned[one.entry == home]) for side, one in sides.items()
                    }
                self._add(section, number, line, sides, round_, again)
        known = [swing for swing in swings if swing is not None]
        net = sum(known, Decimal(0)) if known and self._board_scoring is Scoring.IMPS else None
        scores = [match.figure(tag) or Decimal(0) for tag in figures]
        if not swings and not any(match.raw(tag) for tag in figures):
            return  # drawn up, but not yet played
        for own, other, sign, (ours, theirs) in ((home, away, 1, scores), (away, home, -1, scores[::-1])):
            if own:
                self._matches[own][round_, other] = Match(
                    round=round_,
                    opponent=self._people.entries[other].number if other else None,
                    imps=sign * int(net) if net is not None and net == int(net) else None,
                    victory_points=ours,
                    wins=Decimal(1 + (ours > theirs) - (ours < theirs)) / 2,
                    boards=len(swings),
                )

    def _seating(self, line: Node, position: int, home: str, away: str) -> dict[Side, str]:
        """Who sat where at one table of a match. A line's direction is that of the match's first team."""
        if self._kind is not Kind.TEAMS:
            return {} if line.raw("NS_PAIR_NUMBER") else {Side.NS: home, Side.EW: away}
        north = self._people.team_of(line.code("NS_PAIR_NUMBER"))
        by_pairs = {home: Side.NS, away: Side.EW}.get(north) if north else None
        side = by_pairs or notation.side(line.raw("DIRECTION")) or (Side.EW if position % 2 else Side.NS)
        return {side: home, side.other: away}

    def _board_points(
        self, board: Node, tables: list[dict[Side, Competitor]], home: str
    ) -> dict[str, Decimal]:
        """What the match's first team earned on a board and, under "", what its opponents did."""
        own = [one for sides in tables for one in sides.values() if one.entry == home]
        if self._board_scoring is Scoring.IMPS:
            swing = board.figure("IMPS")
            if self._kind is Kind.PAIRS:
                swing = own[0].points if own and own[0].points is not None else swing
            elif len(own) == 2 and all(isinstance(one.score, int) for one in own):
                # Some programs write the size of the swing and not its sign, and some leave it out.
                by_law = imps(sum(int(one.score or 0) for one in own))
                swing = Decimal(by_law) if swing is None or swing == -by_law else swing
            return {} if swing is None else {home: swing, "": 0 - swing}
        points, theirs = board.figure("TEAM_POINTS"), board.figure("OPPOSING_TEAM_POINTS")
        if points is None:
            return {}
        return {home: points, "": self._points_on_a_board - points if theirs is None else theirs}

    @cached_property
    def _points_on_a_board(self) -> Decimal:
        """At point-a-board: the most that any team got, which is 1 or 2."""
        given = (board.figure("TEAM_POINTS") for holder in self._holders for board in holder.within("BOARD"))
        return max(filter(None, given), default=Decimal(_POINTS_PER_WIN))

    def _with_matches(self, entry: Entry) -> Entry:
        matches = tuple(sorted(self._matches[entry.id].values(), key=lambda match: match.round))
        return replace(entry, matches=matches)

    def _report_strangers(self) -> None:
        if self._strangers:
            self._problems.warn(
                "players-unlisted",
                f"{self._name}: the travellers give some partners a number that no player has, so those "
                f"results are shown without the partner. The standings are the file's own. {EXPORT_AGAIN}",
            )


def _boards(holder: Node) -> Iterator[tuple[int, Node]]:
    for board in holder.each("BOARD"):
        if 1 <= (number := board.whole("BOARD_NUMBER") or 0) <= HIGHEST_BOARD:
            yield number, board


def _over_all_sessions(entry: Entry, *, last: bool) -> Entry:
    """One list for several sessions gives the event's result, which is no one session's."""
    bare = replace(entry, score=None, percent=None, total=None, section_ranks=(), overall_ranks=())
    if not last:
        return replace(bare, national_points=None)
    total = entry.score if entry.percent is None else entry.percent
    return replace(bare, total=total, overall_ranks=entry.overall_ranks or entry.section_ranks)


def _date(written: str) -> dt.date | None:
    """The day comes first, unless the year does or there is no such month."""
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
