"""A team event's matches board by board, with both tables side by side."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby

from markupsafe import Markup

from acblmerge.model.boards import Result
from acblmerge.model.entries import Entry
from acblmerge.model.events import Event, Kind, Scoring
from acblmerge.render.event.names import Label, Names
from acblmerge.render.event.notation import play_text, score_text, signed_fixed, trimmed, with_suits


@dataclass(frozen=True, slots=True)
class TableResult:
    contract: Markup
    score: str  # N-S's
    cross_imps: str


@dataclass(frozen=True, slots=True)
class MatchBoard:
    number: int
    key: str
    tables: tuple[TableResult | None, ...]  # where each team sat N-S
    points: tuple[str, ...]  # each team's; blank for the one that lost IMPs


@dataclass(frozen=True, slots=True)
class MatchSide:
    label: Label
    north_south: str  # who sat there for this team, and who sat E-W against them; "" if unknown
    against: str
    total: str
    victory_points: str


@dataclass(frozen=True, slots=True)
class MatchSheet:
    round: int
    sides: tuple[MatchSide, ...]
    boards: tuple[MatchBoard, ...]

    @property
    def has_cross_imps(self) -> bool:
        return any(table and table.cross_imps for board in self.boards for table in board.tables)


@dataclass(frozen=True, slots=True)
class PairRow:
    team: Label
    names: str
    cross_imps: str


@dataclass(frozen=True, slots=True)
class TeamMatches:
    unit: str
    rounds: tuple[tuple[int, tuple[MatchSheet, ...]], ...]
    pairs: tuple[PairRow, ...]  # from the best

    @property
    def has_cross_imps(self) -> bool:
        return any(sheet.has_cross_imps for _, sheets in self.rounds for sheet in sheets)


_Played = tuple[int, str, Result]  # a board's number and key, and its result at one table


def team_matches(event: Event, names: Names) -> TeamMatches | None:
    """None unless the event is of teams whose matches have their boards."""
    if event.heading.kind is not Kind.TEAMS:
        return None
    teams = {entry.id: entry for entry in event.entries if entry.matches}
    order = {id_: position for position, id_ in enumerate(teams)}
    played: dict[tuple[int, str, str], list[_Played]] = defaultdict(list)
    for group in event.groups:
        for board in group.boards:
            for result in board.results:
                if result.round and result.ns.entry in teams and result.ew.entry in teams:
                    first, second = sorted((result.ns.entry, result.ew.entry), key=order.__getitem__)
                    key = f"{board.number}{event.anchor_suffix(group)}"
                    played[result.round, first, second].append((board.number, key, result))
    if not played:
        return None
    sheets = [
        _sheet(event, round_, (teams[first], teams[second]), played[round_, first, second], names)
        for round_, first, second in sorted(played, key=lambda match: (match[0], order[match[1]]))
    ]
    return TeamMatches(
        unit="IMPs" if event.board_scoring is Scoring.IMPS else "Points",
        rounds=tuple(
            (round_, tuple(in_round)) for round_, in_round in groupby(sheets, lambda sheet: sheet.round)
        ),
        pairs=_pairs(event, names),
    )


def _sheet(
    event: Event, round_: int, teams: Sequence[Entry], played: list[_Played], names: Names
) -> MatchSheet:
    in_imps = event.board_scoring is Scoring.IMPS
    boards, totals = [], [Decimal(0), Decimal(0)]
    for (number, key), on_board in groupby(played, lambda one: one[:2]):
        at = {result.ns.entry: result for _, _, result in on_board}
        earned = {o.entry: o.matchpoints for result in at.values() for o in (result.ns, result.ew)}
        points = [earned[team.id] for team in teams]
        if in_imps:
            points = [won if won and won > 0 else None for won in points]
        totals = [total + (won or 0) for total, won in zip(totals, points, strict=True)]
        tables = tuple(_table(at[team.id]) if team.id in at else None for team in teams)
        boards.append(MatchBoard(number, key, tables, tuple("" if p is None else trimmed(p) for p in points)))
    sides = []
    for team, other, total in zip(teams, teams[::-1], totals, strict=True):
        sitting_ns = [result for _, _, result in played if result.ns.entry == team.id]
        match = next((m for m in team.matches if (m.round, m.opponent) == (round_, other.number)), None)
        in_points = match and event.heading.scoring is Scoring.VICTORY_POINTS
        sides.append(
            MatchSide(
                label=names[team.id],
                north_south=_who(names.seated(r.ns).surnames for r in sitting_ns if r.ns.seats),
                against=_who(names.seated(r.ew).surnames for r in sitting_ns if r.ew.seats),
                total=trimmed(total),
                victory_points=trimmed(match.victory_points) if match and in_points else "",
            )
        )
    return MatchSheet(round_, tuple(sides), tuple(boards))


def _table(result: Result) -> TableResult:
    contract = play_text(result.play, american=False) if result.play else ""
    cross_imps = "" if result.ns.cross_imps is None else signed_fixed(result.ns.cross_imps)
    return TableResult(with_suits(contract), score_text(result.ns.score), cross_imps)


def _who(pairs: Iterable[str]) -> str:
    """Name the pairs who sat there in turn, since a team may change its line-up during a match."""
    return ", then ".join(dict.fromkeys(pairs))


def _pairs(event: Event, names: Names) -> tuple[PairRow, ...]:
    rated = [
        (pair.cross_imps, entry, pair.seats)
        for entry in event.entries
        for pair in entry.partnerships
        if pair.cross_imps is not None and pair.seats
    ]
    return tuple(
        PairRow(names[entry.id], " & ".join(entry.players[seat].name for seat in seats), signed_fixed(imps))
        for imps, entry, seats in sorted(rated, key=lambda row: -row[0])
    )
