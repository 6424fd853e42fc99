"""A USEBIO session's travellers, and the matches that they may lie within.

Unverified, since no real file that was to hand has them: a match of pairs (`NS_PAIR_NUMBER`, `NS_SCORE` and
their E-W twins within `MATCH`), `NS_SCORE`, `NS_BUTLER_POINTS` and `NS_IMPS` on a traveller line,
`OPPOSING_TEAM_POINTS`, and a match's `..._VICTORY_POINTS`. Where they are absent the figures are left out.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from functools import cached_property

from acblmerge.model.cards import Side, dealer_of
from acblmerge.model.entries import Match
from acblmerge.model.events import Kind, Scoring
from acblmerge.model.scoring import imps
from acblmerge.model.sources import DealtBoard
from acblmerge.readers.exchange import notation
from acblmerge.readers.exchange.notation import Score
from acblmerge.readers.exchange.online import OnlineTable, read_online_table
from acblmerge.readers.exchange.travellers import (
    HIGHEST_BOARD,
    Competitor,
    TravellerLine,
    Travellers,
)
from acblmerge.readers.exchange.usebio_entries import Participants
from acblmerge.readers.exchange.usebio_xml import Node
from acblmerge.readers.hands.collector import Collector

POINTS_PER_WIN = 2
MATCHPOINT_TAGS = ("MATCH_POINTS",)
IMP_TAGS = ("CROSS_IMP_POINTS", "BUTLER_POINTS", "IMPS")


class UsebioResults:
    def __init__(
        self, people: Participants, kind: Kind, board_scoring: Scoring, holders: list[Node], name: str
    ) -> None:
        self._people, self._kind, self._board_scoring, self._holders = people, kind, board_scoring, holders
        self.travellers = Travellers(name, board_scoring)
        self.online_deals = Collector(name)
        self.has_unlisted_partners = False
        self.unread_matches = 0
        self._matches: dict[str, dict[tuple[int, str], Match]] = defaultdict(dict)
        self._boards_of_matches: set[tuple[str, str, frozenset[int]]] = set()
        self._times_met: Counter[tuple[str, int]] = Counter()

    def read(self, section: str, holder: Node) -> None:
        for match in holder.each("MATCH"):
            self._read_match(section, match)
        self._read_boards(section, holder)

    def _read_boards(self, section: str, holder: Node) -> None:
        for number, board in _boards(holder):
            for line in board.each("TRAVELLER_LINE"):
                self._add(section, number, line, self._sides(section, line))

    def matches_of(self, entry: str) -> tuple[Match, ...]:
        return tuple(sorted(self._matches[entry].values(), key=lambda match: match.round))

    def _sides(self, section: str, line: Node, ids: dict[Side, str] | None = None) -> dict[Side, Competitor]:
        """Read both sides of a traveller's line. `ids` says who sat where, if the match shows that."""
        scores = _scores(line)
        was_played = isinstance(scores[0], int) and scores[0] != 0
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
                written = line.code(f"{second}_PLAYER_NUMBER") if self._names_partners else ""
                partner = self._people.find(section, written)
                self.has_unlisted_partners |= not partner
            units = (
                MATCHPOINT_TAGS if self._board_scoring is not Scoring.IMPS else (*IMP_TAGS, *MATCHPOINT_TAGS)
            )
            points = line.figure(*(f"{side}_{unit}" for unit in units))
            cross_imps = (
                line.figure(*(f"{side}_{unit}" for unit in IMP_TAGS)) if self._kind is Kind.TEAMS else None
            )
            seats = self._people.seats_of(entry, label)
            sides[side] = Competitor(entry, scores[index], points, partner, seats, cross_imps)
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
        ns, ew = (self._with_seat(sides[side], side, online) for side in Side)
        if seated := self._people.entries.get(ns.entry or ew.entry):
            section = seated.section
        self.travellers.add(
            TravellerLine(
                section,
                board,
                ns,
                ew,
                contract=line.text("CONTRACT"),
                declarer=line.text("PLAYED_BY"),
                tricks=line.text("TRICKS"),
                lead=line.text("LEAD"),
                online=online,
                round=round_ or line.whole("ROUND_NUMBER") or None,
                foul_group=met,
            )
        )

    def _with_seat(self, pair: Competitor, side: Side, online: OnlineTable) -> Competitor:
        entry = self._people.entries.get(pair.entry)
        seat = online.seat_of(entry.players[0]) if entry and len(entry.players) == 2 else None
        return replace(pair, first_seat=seat) if seat in side.seats else pair

    def _read_match(self, section: str, match: Node) -> None:
        teams = self._kind is Kind.TEAMS
        labels = ("TEAM", "OPPOSING_TEAM") if teams else ("NS_PAIR_NUMBER", "EW_PAIR_NUMBER")
        figures = _score_tags(match, ("TEAM", "OPPOSING_TEAM") if teams else ("NS", "EW"))
        home, away = (self._people.find(section, match.code(label)) for label in labels)
        if not (home or away):
            self.unread_matches += 1
            if not teams:
                self._read_boards(section, match)
            return
        round_ = match.whole("ROUND_NUMBER") or 1 + max(len(self._matches[home]), len(self._matches[away]))
        numbers = frozenset(number for number, _ in _boards(match))
        mirrored = numbers and (away, home, numbers) in self._boards_of_matches
        if mirrored or (round_, away) in self._matches[home] or home == away:
            return  # some programs list a match again from the other team's side
        self._boards_of_matches.add((home, away, numbers))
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
        if any(own and match.figure(tag) is None for own, tag in zip((home, away), figures, strict=True)):
            # Either drawn up and not yet played, or with a result that we cannot find.
            self.unread_matches += bool(swings)
            return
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
        of_home = [one for sides in tables for one in sides.values() if one.entry == home]
        if self._board_scoring is Scoring.IMPS:
            swing = board.figure("IMPS")
            if self._kind is Kind.PAIRS:
                swing = of_home[0].points if of_home and of_home[0].points is not None else swing
            elif len(of_home) == 2 and all(isinstance(one.score, int) for one in of_home):
                # Some programs write the size of the swing and not its sign, and some leave it out.
                by_law = imps(sum(int(one.score or 0) for one in of_home))
                swing = Decimal(by_law) if swing is None or swing == -by_law else swing
            return {} if swing is None else {home: swing, "": 0 - swing}
        points, theirs = board.figure("TEAM_POINTS"), board.figure("OPPOSING_TEAM_POINTS")
        if points is None:
            return {}
        return {home: points, "": self._points_on_a_board - points if theirs is None else theirs}

    @cached_property
    def _names_partners(self) -> bool:
        """Say whether the lines really name South and West. If most are nobody, the rest match by chance."""
        lines = (line for holder in self._holders for line in holder.within("TRAVELLER_LINE"))
        known = [self._people.has(line.code(f"{seat}_PLAYER_NUMBER")) for line in lines for seat in "SW"]
        return 2 * sum(known) >= len(known)

    @cached_property
    def _points_on_a_board(self) -> Decimal:
        """At point-a-board: the most that any team got, which is 1 or 2."""
        given = (board.figure("TEAM_POINTS") for holder in self._holders for board in holder.within("BOARD"))
        return max(filter(None, given), default=Decimal(POINTS_PER_WIN))


def names_victory_points(match: Node) -> bool:
    """Whether a match gives its victory points apart from its score, which is then something else."""
    return any(match.raw(f"{side}_VICTORY_POINTS") for side in ("NS", "EW", "TEAM", "OPPOSING_TEAM"))


def _score_tags(match: Node, sides: tuple[str, str]) -> list[str]:
    return [f"{side}_{'VICTORY_POINTS' if names_victory_points(match) else 'SCORE'}" for side in sides]


def _scores(line: Node) -> tuple[Score | None, Score | None]:
    if line.raw("SCORE"):
        return notation.both_scores(line.raw("SCORE")) or (None, None)
    return notation.paired_scores(line.raw("NS_SCORE"), line.raw("EW_SCORE"))


def _boards(holder: Node) -> Iterator[tuple[int, Node]]:
    for board in holder.each("BOARD"):
        if 1 <= (number := board.whole("BOARD_NUMBER") or 0) <= HIGHEST_BOARD:
            yield number, board
