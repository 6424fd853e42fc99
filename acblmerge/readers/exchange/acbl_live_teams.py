"""The teams and matches of a team game on ACBL Live.

The keys are known from a schema, not from a real page. So what a match's scores are, victory points or
IMPs, is decided by whether they give the teams' totals.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise

from msgspec import structs

from acblmerge.model.entries import Entry, Match, Rank, entry_id
from acblmerge.model.events import Scoring, Stratum
from acblmerge.readers.exchange.acbl_live_entries import paid_awards, player_awards, read_player, read_ranks
from acblmerge.readers.exchange.acbl_live_page import LiveJson
from acblmerge.readers.exchange.travellers import too_large
from acblmerge.support import limits

_HIGHEST_NUMBER = 999  # a greater id is the database's, and no number that a team knew
_ROUNDING = Decimal("0.011")
_STATED = {"VICTORY": Scoring.VICTORY_POINTS, "WIN": Scoring.WIN_LOSS, "BOARD": Scoring.BOARD_A_MATCH}


@dataclass(frozen=True, slots=True)
class LiveTeams:
    entries: tuple[Entry, ...]
    scoring: Scoring
    doubt: str  # the first thing found that does not agree; "" if all does


@dataclass(frozen=True, slots=True)
class _Meeting:
    """One team's side of a match."""

    round: int
    opponent: int | None
    ours: Decimal
    theirs: Decimal
    confirmed: bool = True

    @property
    def wins(self) -> Decimal:
        return Decimal(1 + (self.ours > self.theirs) - (self.ours < self.theirs)) / 2

    def earned(self, scoring: Scoring) -> Decimal:
        if scoring is Scoring.VICTORY_POINTS:
            return self.ours
        return self.wins if scoring is Scoring.WIN_LOSS else self.ours - self.theirs

    def as_match(self, scoring: Scoring) -> Match:
        in_points = scoring is Scoring.VICTORY_POINTS
        imps = None if in_points or max(self.ours, self.theirs) <= 1 else int(self.ours - self.theirs)
        points = self.ours if in_points else Decimal(0)
        return Match(self.round, self.opponent, imps, points, self.wins, 0, self.confirmed)


def read_teams(game: LiveJson, session: LiveJson, strata: Mapping[int, Stratum], name: str) -> LiveTeams:
    listed = session.each("team_summaries")
    rows = session.each("team_matches") or session.each("teamMatches")
    if len(listed) > limits.ENTRIES or len(rows) > limits.RESULTS:
        raise too_large(name, f"{limits.ENTRIES:,} teams or {limits.RESULTS:,} matches")
    numbers = [team.whole("team_id") or 0 for team in listed]
    if len(set(numbers)) < len(numbers) or not all(0 < number <= _HIGHEST_NUMBER for number in numbers):
        numbers = list(range(1, len(listed) + 1))
    teams = [_team(team, number, strata) for team, number in zip(listed, numbers, strict=True)]
    known_as = {
        team.text(key): number
        for key in ("team_name", "team_id")
        for team, number in zip(listed, numbers, strict=True)
        if team.text(key)
    }
    meetings = _meetings(rows, known_as)
    scoring = _scoring(teams, meetings) if meetings else _stated_scoring(game)
    doubt = next(_doubts(teams, listed, meetings, scoring), "")
    if scoring is not Scoring.UNKNOWN:
        teams = [
            structs.replace(team, matches=tuple(m.as_match(scoring) for m in meetings.get(team.number, ())))
            for team in teams
        ]
    return LiveTeams(tuple(sorted(teams, key=lambda team: team.number)), scoring, doubt)


def _team(team: LiveJson, number: int, strata: Mapping[int, Stratum]) -> Entry:
    players, places = team.each("team_players")[: limits.PLAYERS], team.each("team_strat_places")
    ranks = read_ranks(places, strata)
    if not any(ranks.values()):
        ranks = read_ranks([LiveJson({"type": "Event", "rank": team.raw("rank")})], strata)
    numbered = strata.get(team.whole("strat") or 0)
    letter = numbered.letter if numbered else team.text("strat").upper()
    return Entry(
        entry_id("", number, None),
        "",
        number,
        None,
        tuple(player for player in map(read_player, players) if player.name),
        stratum=letter if letter in {stratum.letter for stratum in strata.values()} else "",
        score=team.figure("total_score"),
        total=team.figure("total_score"),
        section_ranks=ranks["S"],
        overall_ranks=ranks["O"],
        awards=paid_awards(team.each("score_awards"), ranks) or player_awards(players, ranks),
        eligible=team.whole("is_eligible") != 0,
        wins=team.figure("number_of_wins"),
        name=team.text("team_name"),
    )


def _meetings(rows: Sequence[LiveJson], numbers: Mapping[str, int]) -> dict[int, list[_Meeting]]:
    """By team. A match may be listed once, or once from each side."""
    found: dict[tuple[int, int, int], _Meeting] = {}
    for is_own_row in (True, False):
        for row in rows:
            teams = [numbers.get(row.text(key), 0) for key in ("team", "opposing_team")]
            scores = [row.figure(key) for key in ("team_score", "opposing_team_score")]
            team, opponent = teams if is_own_row else teams[::-1]
            ours, theirs = scores if is_own_row else scores[::-1]
            if team and team != opponent and ours is not None:
                round_ = min(max(row.whole("round_number") or 1, 1), limits.BOARDS)
                meeting = _Meeting(round_, opponent or None, ours, theirs or Decimal(0))
                if (first := found.setdefault((team, round_, opponent), meeting)) != meeting:
                    found[team, round_, opponent] = replace(first, confirmed=False)
    meetings: dict[int, list[_Meeting]] = {}
    for (team, _, _), meeting in sorted(found.items()):
        meetings.setdefault(team, []).append(meeting)
    return meetings


def _adds_up(team: Entry, meetings: Mapping[int, list[_Meeting]], scoring: Scoring) -> bool:
    played = meetings.get(team.number, [])
    return abs(sum((m.earned(scoring) for m in played), Decimal(0)) - (team.score or 0)) <= _ROUNDING * len(
        played
    )


def _scoring(teams: Sequence[Entry], meetings: Mapping[int, list[_Meeting]]) -> Scoring:
    """The way of counting the matches that gives most teams their totals."""
    ways = (Scoring.WIN_LOSS, Scoring.VICTORY_POINTS, Scoring.IMPS)
    agreeing = {way: sum(_adds_up(team, meetings, way) for team in teams) for way in ways}
    best = max(ways, key=agreeing.__getitem__)
    return best if 2 * agreeing[best] >= len(teams) else Scoring.UNKNOWN


def _stated_scoring(game: LiveJson) -> Scoring:
    method = game.text("board_scoring_method").upper()
    return next((scoring for word, scoring in _STATED.items() if method.startswith(word)), Scoring.UNKNOWN)


def _doubts(
    teams: Sequence[Entry],
    listed: Sequence[LiveJson],
    meetings: Mapping[int, list[_Meeting]],
    scoring: Scoring,
) -> Iterator[str]:
    if meetings and scoring is Scoring.UNKNOWN:
        yield "its matches do not give the teams' totals, so they are left out"
    for team, summary in zip(teams, listed, strict=True) if meetings else ():
        its_meetings = meetings.get(team.number, [])
        if not _adds_up(team, meetings, scoring):
            yield f"the matches of team {team.number} do not add up to its total"
        if not all(meeting.confirmed for meeting in its_meetings):
            yield f"a match of team {team.number} is listed with two different scores"
        played = sum(meeting.opponent is not None for meeting in its_meetings)
        if summary.whole("matches_played") not in (None, played, len(its_meetings)) or (team.wins or 0) > len(
            its_meetings
        ):
            yield f"team {team.number} has not as many matches as its summary says"
    placed = sorted(
        (rank.stratum, rank.first, -(team.score or 0), team.number) for team in teams for rank in _best(team)
    )
    for (stratum, _, less, _), (same, _, more, number) in pairwise(placed):
        if stratum == same and more < less:
            yield f"team {number} is ranked below a team with a lower total"


def _best(team: Entry) -> tuple[Rank, ...]:
    return team.overall_ranks or team.section_ranks
