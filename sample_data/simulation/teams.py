"""Team games: Swiss, knockout and board-a-match."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import combinations

from msgspec import structs

from acblmerge.model.boards import Board, Group, Result
from acblmerge.model.entries import Entry, Match, entry_id
from acblmerge.model.events import Event, Kind, Scoring, Section
from sample_data.simulation.game import Game
from sample_data.simulation.movements import board_set
from sample_data.simulation.people import skill
from sample_data.simulation.scoring import imps
from sample_data.simulation.travellers import BoardGame, Table, with_scores

_VICTORY_STEPS = (1, 3, 5, 8, 11, 14, 17, 20, 24, 28)  # the least IMPs worth 11, 12... of 20 victory points
_BYE_POINTS = Decimal(12)

Record = dict[int, list[Match]]  # by team number


def _teams(game: Game, section: str, sizes: Sequence[int]) -> list[Entry]:
    return [
        Entry(entry_id(section, number, None), section, number, None, players, game.stratum_of(players))
        for number, players in enumerate(game.line_ups(sizes), 1)
    ]


@dataclass(frozen=True, kw_only=True)
class TeamGame(Game):
    """With an odd number of teams, a Swiss has a three-way of half-length matches each round, or a bye."""

    name: str = "Swiss Teams"
    section: str = "A"
    teams: int = 8  # a power of two for a knockout
    team_sizes: Mapping[int, int] = field(default_factory=dict)  # by team number, where it is not 4
    rounds: int = 4
    boards_per_round: int = 6
    scoring: Scoring = Scoring.VICTORY_POINTS  # or WIN_LOSS or KNOCKOUT
    three_way_rounds: Sequence[int] = ()

    def play(self) -> Event:
        teams = _teams(self, self.section, [self.team_sizes.get(n, 4) for n in range(1, self.teams + 1)])
        skills = {team.number: skill(team.players) for team in teams}
        record: Record = {team.number: [] for team in teams}
        for round_number in range(1, self.rounds + 1):
            for meeting in self._draw(record, round_number):
                self._meet(record, skills, meeting, round_number)
        scored = []
        for team in teams:
            matches = record[team.number]
            wins = sum((match.wins for match in matches), Decimal(0))
            score = self._score(matches)
            scored.append(structs.replace(team, matches=tuple(matches), wins=wins, score=score, total=score))
        last_round = max(match.round for team in scored for match in team.matches)
        numbers = range(1, last_round * self.boards_per_round + 1)
        boards = tuple(
            structs.replace(Board.numbered(number), deal=self.deals.get(number)) for number in numbers
        )
        sections = [Section(self.section, True, (self.teams + 1) // 2)]
        return self.event(Kind.TEAMS, self.scoring, sections, scored, [Group((self.section,), None, boards)])

    def _score(self, matches: Sequence[Match]) -> Decimal:
        by_points = self.scoring is Scoring.VICTORY_POINTS
        return sum((match.victory_points if by_points else match.wins for match in matches), Decimal(0))

    def _draw(self, record: Record, round_number: int) -> list[tuple[int, ...]]:
        if self.scoring is Scoring.KNOCKOUT:
            alive = [team for team, matches in record.items() if all(match.wins for match in matches)]
            return list(zip(alive[::2], alive[1::2], strict=False))
        order = sorted(record, key=lambda team: -self._score(record[team]))
        met = {(team, match.opponent) for team, matches in record.items() for match in matches}
        left_over = 0 if self.teams % 2 == 0 else 3 if round_number in self.three_way_rounds else 1
        for draw in _pairings(order, met, left_over):
            return draw
        raise ValueError(f"{self.teams} teams cannot play round {round_number} without meeting again")

    def _meet(
        self, record: Record, skills: Mapping[int, float], teams: tuple[int, ...], round_number: int
    ) -> None:
        by_points = self.scoring is Scoring.VICTORY_POINTS
        if len(teams) == 1:
            record[teams[0]].append(Match(round_number, None, 0, _BYE_POINTS * by_points, Decimal(1), 0))
            return
        opponents = len(teams) - 1
        boards = board_set(round_number, self.boards_per_round)[: self.boards_per_round // opponents]
        for home, away in combinations(teams, 2):
            rng = self.random(f"match {home} {away}")
            margin = 0
            for prospects in map(self.prospects, boards):
                home_ns, _ = prospects.draw(rng, skills[home], skills[away])
                away_ns, _ = prospects.draw(rng, skills[away], skills[home])
                margin += imps(home_ns - away_ns)
            if self.scoring is Scoring.KNOCKOUT:
                margin = margin or 1  # a tie is played off
            for team, other, net in ((home, away, margin), (away, home, -margin)):
                sign = (net > 0) - (net < 0)
                points = Decimal(10 + sign * bisect_right(_VICTORY_STEPS, abs(net))) * by_points
                wins = Decimal(1 + sign) / 2
                record[team].append(
                    Match(round_number, other, net, points / opponents, wins / opponents, len(boards))
                )


def _pairings(
    order: Sequence[int], met: set[tuple[int, int | None]], left_over: int
) -> Iterator[list[tuple[int, ...]]]:
    """Yield draws without a rematch or a second bye, those that pair neighbours in the standings first."""
    if not order:
        yield []
        return
    leader, *rest = order
    sizes = [2] if len(order) > left_over else []
    for size in sizes + ([left_over] if left_over else []):
        for others in combinations(rest, size - 1):
            meeting = (leader, *others)
            if met.isdisjoint(combinations(meeting, 2) if others else [(leader, None)]):
                remaining = [team for team in rest if team not in others]
                for draw in _pairings(remaining, met, left_over if size == 2 else 0):
                    yield [meeting, *draw]


@dataclass(frozen=True, kw_only=True)
class BoardAMatchGame(BoardGame):
    """E-W pairs move two tables at a time and boards one, so teammates play each board against one team."""

    name: str = "Board-a-Match"
    section: str = "A"
    teams: int = 7  # odd
    boards_per_round: int = 4

    def play(self) -> Event:
        teams = _teams(self, self.section, [4] * self.teams)
        tables = [
            Table(
                self.section,
                step,
                table + 1,
                (teams[table],),
                (teams[(table - 2 * step) % self.teams],),
                board_set((table - step) % self.teams + 1, self.boards_per_round),
            )
            for step in range(1, self.teams)
            for table in range(self.teams)
        ]
        played = self.play_group(tables)
        boards = tuple(
            structs.replace(board, results=_head_to_head(board.results)) for board in played.boards
        )
        # Each table shows the whole board's point, so a team's two tables count it twice.
        group = replace(played, top=Decimal(1), boards=boards)
        scored = with_scores(teams, [group], (self.teams - 1) * self.boards_per_round)
        sections = [Section(self.section, True, self.teams)]
        return self.event(Kind.TEAMS, Scoring.BOARD_A_MATCH, sections, scored, [replace(group, top=None)])


def _head_to_head(results: Sequence[Result]) -> tuple[Result, ...]:
    """Score 1 for beating the other table, and a half for a tie or where there is nothing to compare."""
    ns_scores = {(result.ns.entry, result.ew.entry): result.played_ns_score for result in results}
    scored = []
    for result in results:
        here, there = result.played_ns_score, ns_scores.get((result.ew.entry, result.ns.entry))
        sign = 0 if here is None or there is None else (here > there) - (here < there)
        ns = structs.replace(result.ns, matchpoints=Decimal(1 + sign) / 2)
        scored.append(
            structs.replace(result, ns=ns, ew=structs.replace(result.ew, matchpoints=Decimal(1 - sign) / 2))
        )
    return tuple(scored)
