"""How often "Your year" names the right part of a pair's game: `python -m benchmarks.practice [YEARS]`.

Twenty equal pairs play 40 games of 24 boards, at ten tables, with contracts but no hand records. Three of
them have a weakness, whose cost is found by matchpointing each game with and without it.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from random import Random

from acblmerge.analysis.coaching.differences import Zone
from acblmerge.analysis.coaching.sessions import summarise_with_accounts
from acblmerge.analysis.coaching.yardstick import Unit
from acblmerge.analysis.coaching.years import weakest_topic
from acblmerge.model.accounts import Account, Topic
from acblmerge.model.boards import Board, Group, Outcome, Result
from acblmerge.model.cards import Side, Strain, vulnerability_of
from acblmerge.model.contracts import Contract, PassOut, Play
from acblmerge.model.scoring import ns_score
from sample_data.simulation import PairsGame
from sample_data.simulation.prospects import unseen_prospects
from sample_data.simulation.scoring import matchpoints

_TABLES, _BOARDS, _GAMES = 10, 24, 40
_EMPTY = PairsGame(tables=_TABLES, howell=True, rounds=1).play()
_GAME_LEVEL = {Strain.NOTRUMP: 3, Strain.SPADES: 4, Strain.HEARTS: 4, Strain.DIAMONDS: 5, Strain.CLUBS: 5}
WEAK_PAIRS = {"A1": Topic.BIDDING, "A2": Topic.DECLARER_PLAY, "A3": Topic.DEFENSE}
# How often the weakness shows, when it can. These make each cost about three points a game.
_LAPSES = {Topic.BIDDING: 0.24, Topic.DECLARER_PLAY: 0.245, Topic.DEFENSE: 0.245}

_Seating = Mapping[Side, str]


def play_year(seed: int, games: int = _GAMES) -> tuple[dict[str, list[Account]], dict[str, float]]:
    """Return each pair's accounts, and the points a game that each weakness cost."""
    rng = Random(f"practice {seed}")
    accounts: defaultdict[str, list[Account]] = defaultdict(list)
    costs: defaultdict[str, float] = defaultdict(float)
    for game in range(games):
        boards = []
        for number, tables in enumerate(_seatings(rng), 1):
            prospects = unseen_prospects(f"{seed} {game}", number, vulnerability_of(number))
            sound = [prospects.draw(rng, 0, 0)[1] for _ in tables]
            real = [_with_lapses(rng, *each) for each in zip(sound, tables, strict=True)]
            boards.append(board := _scored(number, tables, real))
            for sign, outcomes in ((1, _scored(number, tables, sound).outcomes()), (-1, board.outcomes())):
                for outcome in outcomes:
                    percent = 100 * float(outcome.matchpoints or 0) / (_TABLES - 1)
                    costs[outcome.entry] += sign * percent / _BOARDS / games
        event = replace(_EMPTY, groups=(Group(("A",), Decimal(_TABLES - 1), tuple(boards)),))
        for standing in summarise_with_accounts(event).standings:
            accounts[standing.id] += filter(None, [standing.account])
    return accounts, {pair: costs[pair] for pair in WEAK_PAIRS}


def _seatings(rng: Random) -> Iterator[list[_Seating]]:
    pairs = [entry.id for entry in _EMPTY.entries]
    for board in range(_BOARDS):
        if board % 3 == 0:
            rng.shuffle(pairs)
        yield [{Side.NS: ns, Side.EW: ew} for ns, ew in zip(pairs[::2], pairs[1::2], strict=True)]


def _with_lapses(rng: Random, play: Play | PassOut, seating: _Seating) -> Play | PassOut:
    """A weak declarer drops a trick, weak defenders give one, and weak bidders misjudge the level."""
    if not isinstance(play, Play):
        return play
    declarers, defenders = (
        WEAK_PAIRS.get(seating[side]) for side in (play.declarer.side, play.declarer.side.other)
    )
    if declarers is Topic.DECLARER_PLAY and rng.random() < _LAPSES[declarers]:
        play = replace(play, tricks_taken=max(play.tricks_taken - 1, 0))
    if defenders is Topic.DEFENSE and rng.random() < _LAPSES[defenders]:
        play = replace(play, tricks_taken=min(play.tricks_taken + 1, 13))
    if declarers is Topic.BIDDING and rng.random() < _LAPSES[declarers]:
        strain = play.contract.strain
        level = _GAME_LEVEL[strain] - (Zone.of(play.contract) is Zone.GAME)
        play = replace(play, contract=Contract(level, strain))
    return play


def _scored(number: int, tables: list[_Seating], plays: list[Play | PassOut]) -> Board:
    scores = [ns_score(play, vulnerability_of(number)) for play in plays]
    points = matchpoints(scores, _TABLES - 1), matchpoints([-score for score in scores], _TABLES - 1)
    results = (
        Result("A", Outcome(at[Side.NS], Side.NS, score, ns), Outcome(at[Side.EW], Side.EW, -score, ew), play)
        for at, play, score, ns, ew in zip(tables, plays, scores, *points, strict=True)
    )
    return Board.numbered(number, tuple(results))


def main() -> None:
    years = int(sys.argv[1]) if sys.argv[1:] else 100
    named: defaultdict[tuple[int, Topic | None], Counter[Topic | None]] = defaultdict(Counter)
    mean_cost: defaultdict[Topic, float] = defaultdict(float)
    for seed in range(years):
        accounts, costs = play_year(seed)
        for pair, own in accounts.items():
            for games in (10, 20, _GAMES):
                named[games, WEAK_PAIRS.get(pair)][weakest_topic(own[:games], Unit.PERCENT)] += 1
        for pair, cost in costs.items():
            mean_cost[WEAK_PAIRS[pair]] += cost / years
    for (games, weakness), counts in named.items():
        kind = "No weakness" if weakness is None else f"{weakness.name}, costing {mean_cost[weakness]:.2f}"
        shares = (
            f"{'none' if t is None else t.name} {n / counts.total():.1%}" for t, n in counts.most_common()
        )
        print(f"{kind}, {games} games. Named: {', '.join(shares)}")


if __name__ == "__main__":
    main()
