"""The game in a saved page of ACBL Live for Clubs, or in its JSON. Nothing is ever fetched."""

import datetime as dt
import re
from dataclasses import replace
from decimal import Decimal

from msgspec import structs

from acblmerge.model.boards import Group, Mark
from acblmerge.model.cards import SEATS, SUITS, Side, Vulnerability, dealer_of
from acblmerge.model.entries import Entry, entry_id
from acblmerge.model.events import Event, Heading, Kind, Scoring, Section, Stratum, TimeOfDay
from acblmerge.model.handicaps import with_scratch_percents
from acblmerge.model.sources import DealtBoard, HandRecord, Layout, Results
from acblmerge.readers.exchange import notation
from acblmerge.readers.exchange.acbl_live_entries import is_overall, player_awards, read_player, read_ranks
from acblmerge.readers.exchange.acbl_live_page import SAVE_AGAIN, LiveJson, find_game
from acblmerge.readers.exchange.acbl_live_teams import read_teams
from acblmerge.readers.exchange.online import read_online_table
from acblmerge.readers.exchange.travellers import (
    HIGHEST_BOARD,
    Competitor,
    TravellerLine,
    Travellers,
    placed_across_sections,
    table_log,
    too_large,
    with_own_addresses,
)
from acblmerge.readers.hands.collector import Collector
from acblmerge.readers.hands.notation import make_deal, make_hand
from acblmerge.readers.headings import RATINGS, first_section, time_of_day
from acblmerge.support import limits
from acblmerge.support.problems import InputError, Problems

_VULNERABILITIES = {
    **dict.fromkeys(("NONE", "-", "O", "LOVE"), Vulnerability.NONE),
    **dict.fromkeys(("NS", "N-S", "N/S"), Vulnerability.NS),
    **dict.fromkeys(("EW", "E-W", "E/W"), Vulnerability.EW),
    **dict.fromkeys(("ALL", "BOTH"), Vulnerability.BOTH),
}


def read_live_page(data: bytes, name: str, problems: Problems) -> Results:
    game = find_game(data, name)
    sessions = game.each("sessions")
    if len(sessions) > limits.SESSIONS:
        raise too_large(name, f"{limits.SESSIONS} sessions")
    if "INDIVIDUAL" in game.text("type").upper():
        raise InputError(
            "live-kind-unread",
            f"{name} is ACBL Live's page of an individual, which is not read. Add ACBLscore's game file.",
        )
    events, records = [], []
    for position, session in enumerate(sessions, 1):
        reader = _LiveSession(game, session, position, name, problems)
        if event := reader.event():
            events.append(with_scratch_percents(event))
            records += [HandRecord(reader.deals, event.heading.date)] if reader.deals else []
    if not events:
        raise InputError("live-empty", f"{name} is from ACBL Live, but lists no pairs or teams. {SAVE_AGAIN}")
    return Results(Layout.LIVE_PAGE, with_own_addresses(events), tuple(records), table_log(events))


class _LiveSession:
    def __init__(
        self, game: LiveJson, session: LiveJson, position: int, name: str, problems: Problems
    ) -> None:
        self._game, self._session, self._name, self._problems = game, session, name, problems
        self._number = min(max(session.whole("number") or position, 1), limits.SESSIONS)
        self._strata = _strata(game)
        self._scoring = _scoring(game.text("board_scoring_method").upper())
        self._names_overall_awards = any(
            is_overall(award)
            for each in game.each("sessions")
            for section in each.each("sections")
            for pair in section.each("pair_summaries")
            for player in pair.each("players")
            for award in player.each("awards_score")
        )
        self._entries: dict[str, Entry] = {}
        self._travellers = Travellers(name, self._scoring)
        self._collector = Collector(name)
        self._vulnerabilities: dict[int, Vulnerability | None] = {}
        self.deals: tuple[DealtBoard, ...] = ()

    def event(self) -> Event | None:
        return self._team_event() if self._session.each("team_summaries") else self._pairs_event()

    def _team_event(self) -> Event:
        """Read a team game, whose page names no section and has no boards."""
        teams = read_teams(self._game, self._session, self._strata, self._name)
        if teams.doubt:
            self._problems.warn(
                "live-inconsistent",
                f"{self._name}: the standings are shown as ACBL Live has them, but {teams.doubt}. "
                "If you have ACBLscore's game file, add that.",
            )
        heading = self._heading([""], Kind.TEAMS, teams.scoring)
        sections, groups = (Section("", True, len(teams.entries)),), (Group(("",), None, ()),)
        return replace(self._event(heading, sections, teams.entries, groups), unconfirmed=bool(teams.doubt))

    def _pairs_event(self) -> Event | None:
        for record in self._session.each("hand_records"):
            self._add_deal(record)
        listed = [section for section in self._session.each("sections") if section.each("pair_summaries")]
        if len(listed) > limits.SECTIONS:
            raise too_large(self._name, f"{limits.SECTIONS} sections")
        names = notation.section_names([section.text("name") for section in listed], unnamed="A")
        sections = [self._section(section, name) for section, name in zip(listed, names, strict=True)]
        if not self._entries:
            return None
        self._travellers.report(self._problems)
        self.deals = self._collector.boards(self._problems)
        return self._event(
            self._heading(names, Kind.PAIRS, self._scoring),
            self._ranked_together(sorted(sections, key=lambda section: section.name)),
            tuple(sorted(self._entries.values(), key=lambda e: (e.section, e.side is Side.EW, e.number))),
            self._travellers.groups(sorted(names), 1 if self._scoring is Scoring.MATCHPOINTS else None),
        )

    def _event(
        self,
        heading: Heading,
        sections: tuple[Section, ...],
        entries: tuple[Entry, ...],
        groups: tuple[Group, ...],
    ) -> Event:
        game = self._game
        return Event(
            heading=heading,
            sections=sections,
            strata=tuple(self._strata.values()),
            entries=entries,
            groups=groups,
            director=game.text("club_director_name"),
            rating=RATINGS.get(game.whole("rating") or 0) or game.part("game_type").text("type_name"),
            session_name=game.text("club_session"),
            changed=_moment(game.part("latest_upload").text("created_at") or game.text("updated_at")),
            handicapped=any(entry.handicap for entry in self._entries.values()),
        )

    def _heading(self, sections: list[str], kind: Kind, scoring: Scoring) -> Heading:
        game = self._game
        played = _moment(self._session.text("game_date")) or _moment(game.text("start_date"), "%m/%d/%Y")
        if played is None:
            raise InputError(
                "live-damaged",
                f"{self._name} is from ACBL Live, but has no date that can be read. {SAVE_AGAIN}",
            )
        name, club = game.text("name"), game.part("club")
        if name.lower() in ("", "event name"):  # as ACBLscore has it until the director types one
            name = f"{game.text('club_session')} {kind.title()}".strip()
        # The page's own name for the club is cut short as ACBLscore's is.
        names = (game.text("club_name"), club.text("name"))
        return Heading(
            name=name,
            date=played.date(),
            time_of_day=self._time_of_day(played),
            club_name=names[1] if names[1].startswith(names[0]) else names[0],
            club_number=str(abs(game.whole("club_id_number") or club.whole("id") or 0) or ""),
            first_section=first_section(sections),
            scoring=scoring,
            kind=kind,
            session_number=self._number,
            session_count=max(min(game.whole("number_of_sessions") or 1, limits.SESSIONS), self._number),
        )

    def _time_of_day(self, played: dt.datetime) -> TimeOfDay | None:
        """The event names one session of the club's week. A later one has only its number: three to a day."""
        named = time_of_day(self._game.text("club_session"))
        weekday, part = divmod((self._session.whole("club_session_id") or 0) - 1, 3)
        numbered = tuple(TimeOfDay)[part] if weekday == played.weekday() else None
        return (named or numbered) if self._number == 1 else numbered

    def _add_deal(self, record: LiveJson) -> None:
        number = record.whole("board") or 0
        holdings = [[record.text(f"{seat.name}_{suit.name}".lower()) for suit in SUITS] for seat in SEATS]
        if not any(holding.strip("- ") for hand in holdings for holding in hand):
            return
        try:
            deal = make_deal([make_hand(hand) for hand in holdings])
        except ValueError as fault:
            self._collector.reject(number, str(fault))
            return
        vulnerability = _VULNERABILITIES.get(record.text("vulnerability").upper())
        self._vulnerabilities[number] = vulnerability
        self._collector.add(DealtBoard(number, deal, notation.seat(record.text("dealer")), vulnerability))

    def _section(self, section: LiveJson, name: str) -> Section:
        pairs = section.each("pair_summaries")
        numbers = [_pair_number(pair.text("pair_number")) for pair in pairs]
        directed = all(notation.side(pair.text("direction")) for pair in pairs)
        by_side = directed and (self._game.whole("winner_type") != 1 or len(set(numbers)) < len(numbers))
        for pair, number in zip(pairs, numbers, strict=True):
            side = notation.side(pair.text("direction")) if by_side else None
            if not number or entry_id(name, number, side) in self._entries:
                raise InputError(
                    "live-damaged",
                    f"{self._name}: the pairs of section {name} do not each have a number. {SAVE_AGAIN}",
                )
            self._keep(self._entry(pair, Entry(entry_id(name, number, side), name, number, side, ())))
        for board in section.each("boards"):
            number = board.whole("board_number") or 0
            for row in board.each("board_results") if 1 <= number <= HIGHEST_BOARD else ():
                self._add_line(row, name, number, by_side)
        sides = [notation.side(pair.text("direction")) for pair in pairs]
        return Section(name, not by_side, max(map(sides.count, Side)) if by_side else (len(pairs) + 1) // 2)

    def _keep(self, entry: Entry) -> None:
        self._entries[entry.id] = entry
        if len(self._entries) > limits.ENTRIES:
            raise too_large(self._name, f"{limits.ENTRIES:,} pairs")

    def _entry(self, pair: LiveJson, entry: Entry) -> Entry:
        players = pair.each("players")[: limits.PLAYERS]
        ranks = read_ranks(pair.each("strat_place"), self._strata)
        score = pair.figure("score")
        stratum = self._strata.get(pair.whole("strat") or 0)
        awards = player_awards(players, ranks)
        if ranks["O"] and not self._names_overall_awards:
            # Some pages type every award as a session's, so this one may be for either place.
            awards = tuple(structs.replace(award, basis="") for award in awards)
        return structs.replace(
            entry,
            players=tuple(map(read_player, players)),
            stratum=stratum.letter if stratum else "",
            score=score,
            percent=notation.percentage(pair.raw("percentage"))
            if self._scoring is Scoring.MATCHPOINTS
            else None,
            adjustment=pair.figure("adjustment") or Decimal(0),
            handicap=pair.figure("handicap") or Decimal(0),
            total=score,
            section_ranks=ranks["S"],
            overall_ranks=ranks["O"],
            awards=awards,
            eligible=pair.whole("is_eligible") != 0,
        )

    def _add_line(self, row: LiveJson, section: str, board: int, by_side: bool) -> None:
        ns, ew = notation.paired_scores(row.raw("ns_score"), row.raw("ew_score"))
        sides = []
        for side, score in ((Side.NS, ns), (Side.EW, ew)):
            number = _pair_number(row.text(f"{side.lower()}_pair"))
            seated_as = side if by_side else None
            entry = entry_id(section, number, seated_as)
            if entry not in self._entries:
                if number and isinstance(score, int) and (ns or ew) and Mark.NOT_PLAYED not in (ns, ew):
                    self._keep(Entry(entry, section, number, seated_as, (), eligible=False))
                else:
                    entry = ""
            sides.append(Competitor(entry, score, row.figure(f"{side.lower()}_match_points")))
        movies = (row.part(key).raw("bbo_movie") for key in ("board_results_add_ons", "board_results_addons"))
        online = read_online_table("".join(movies), dealer_of(board))
        if online.deal and board not in self._vulnerabilities:
            self._collector.add(DealtBoard(board, online.deal))
        self._travellers.add(
            TravellerLine(
                section,
                board,
                sides[0],
                sides[1],
                contract=row.text("contract"),
                declarer=row.text("declarer"),
                tricks=row.text("tricks_taken"),
                lead=row.text("opening_lead"),
                online=online,
                round=row.whole("round_number") or None,
                table=row.whole("table_number") or None,
                vulnerability=self._vulnerabilities.get(board),
            )
        )

    def _ranked_together(self, sections: list[Section]) -> tuple[Section, ...]:
        """Sections share their section ranks if one of them lacks its winner, or a later place."""
        top, entries = next(iter(self._strata.values())).letter, self._entries.values()
        places = [
            ((e.section, e.side), r.first) for e in entries for r in e.section_ranks if r.stratum == top
        ]
        unranked = {(entry.section, entry.side) for entry in entries} - {pool for pool, _ in places}
        if not (places and unranked) and not placed_across_sections(places):
            return tuple(sections)
        return tuple(replace(s, ranked_with=tuple(o.name for o in sections if o is not s)) for s in sections)


def _scoring(method: str) -> Scoring:
    if not method or method.startswith("MATCH"):
        return Scoring.MATCHPOINTS
    return Scoring.IMPS if "IMP" in method or "BUTLER" in method else Scoring.UNKNOWN


def _strata(game: LiveJson) -> dict[int, Stratum]:
    """By number, from the highest stratum."""
    listed = {stratum.whole("number") or 0: stratum for stratum in game.each("strats")}
    numbers = [number for number in sorted(listed) if 1 <= number <= 9]
    letters = [listed[number].text("label").upper()[:1] for number in numbers]
    if len(set(letters)) < len(letters) or not all(map(str.isalnum, letters)):
        letters = ["ABCDEFGHI"[number - 1] for number in numbers]
    strata = {
        n: Stratum(letter, listed[n].whole("limit") or None)
        for n, letter in zip(numbers, letters, strict=True)
    }
    return strata or {1: Stratum("A")}


def _pair_number(text: str) -> int:
    found = re.search("[0-9]{1,4}", text)
    return int(found[0]) if found else 0


def _moment(text: str, day: str = "%Y-%m-%d") -> dt.datetime | None:
    """Read `2026-04-20T21:13:34Z`. Only `start_date` is known to have the month first."""
    plain = text.replace("T", " ")[:19]
    for pattern in (f"{day} %H:%M:%S", day):
        try:
            found = dt.datetime.strptime(plain, pattern)
        except ValueError:
            continue
        return found if 1900 < found.year < 2200 else None
    return None
