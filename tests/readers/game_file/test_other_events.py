"""Kinds of event of which no real file is known: each is read if it agrees with itself, or else refused."""

from dataclasses import replace
from decimal import Decimal

import pytest

from acblmerge.model.events import Kind, Scoring
from acblmerge.support.problems import Severity
from sample_data.simulation import BoardAMatchGame, IndividualGame, PairsGame, TeamGame
from tests.support.game_bytes import GameBytes

OTHER = PairsGame(name="Side Game", sections=("Z",), tables=3).play()
GAMES = {
    "swiss": TeamGame(teams=6, rounds=3, team_sizes={2: 6, 3: 5}),
    "byes": TeamGame(teams=5, rounds=3),
    "three-way": TeamGame(teams=7, rounds=2, three_way_rounds=(1, 2)),
    "win-loss": TeamGame(teams=4, rounds=3, scoring=Scoring.WIN_LOSS),
    "knockout": TeamGame(teams=8, rounds=3, scoring=Scoring.KNOCKOUT),
    "board-a-match": BoardAMatchGame(teams=5, boards_per_round=2),
    "imp-pairs": PairsGame(tables=5, boards_per_round=2, scoring=Scoring.IMPS),
    "individual": IndividualGame(tables=2),
    "handicap": PairsGame(tables=3, handicaps={"A1N": Decimal("2.5")}),
}
EVENTS = {name: replace(game, name="Main Game").play() for name, game in GAMES.items()}


def facts(event):
    entries = {
        (e.id, tuple(p.name for p in e.players), e.score, e.handicap, e.matches, e.overall_ranks, e.awards)
        for e in event.entries
    }
    boards = [(board.number, set(board.outcomes())) for board in event.boards()]
    return event.heading, event.handicapped, entries, boards


@pytest.mark.parametrize("kind", EVENTS)
def test_an_event_that_agrees_with_itself_is_read(kind):
    game = GameBytes(EVENTS[kind])
    assert facts(*game.read()) == facts(EVENTS[kind])
    assert game.codes == []


def test_a_team_event_has_as_many_empty_boards_as_a_team_played():
    (group,) = GameBytes(EVENTS["knockout"]).read()[0].groups
    assert [(board.number, board.results) for board in group.boards] == [(n, ()) for n in range(1, 19)]


def test_a_round_that_is_drawn_but_not_played_is_left_out():
    event = TeamGame(teams=4, rounds=2).play()
    zero = Decimal(0)
    teams = []
    for team in event.entries:
        first, second = team.matches
        drawn = replace(second, imps=0, victory_points=zero, wins=zero)
        teams.append(
            replace(team, matches=(first, drawn), score=first.victory_points, total=first.victory_points)
        )
    (read,) = GameBytes(replace(event, entries=tuple(teams))).read()
    assert [len(team.matches) for team in read.entries] == [1, 1, 1, 1]


def test_home_style_pairs_have_matches():
    event = EVENTS["win-loss"]
    game = GameBytes(event)
    game.put(0xDA, "B", 3)
    (read,) = game.read()
    assert (read.heading.kind, read.heading.scoring) == (Kind.PAIRS, Scoring.WIN_LOSS)
    assert [(len(e.players), e.matches, e.wins) for e in read.entries] == [
        (2, t.matches, t.wins) for t in event.entries
    ]


def _add(game, offset, layout, amount):
    game.put(offset, layout, game.get(offset, layout) + amount)


@pytest.mark.parametrize(
    ("kind", "damage", "reason"),
    [
        ("swiss", lambda g: _add(g, g.match(1) + 8, "h", 3), "do not agree about their match"),
        ("swiss", lambda g: g.put(g.match(1) + 2, "H", 40), "A1 and A40 do not agree"),
        ("swiss", lambda g: _add(g, g.match(1) + 0xA, "H", 100), "matches of A1 do not add up"),
        ("win-loss", lambda g: _add(g, g.entry(1) + 0xC, "i", 100), "the total of A1"),
        ("win-loss", lambda g: _add(g, g.entry(1) + 4, "i", 100), "matches of A1 do not add up"),
        ("knockout", lambda g: _add(g, g.match(1) + 8, "h", 1), "do not agree about their match"),
        (
            "board-a-match",
            lambda g: g.put(g.row() + 4, "hiHh", 700, 0, g.get(g.row() + 10, "H"), -700),
            "follow",
        ),
        ("board-a-match", lambda g: g.put(g.row() + 10, "H", g.get(g.row(1) + 10, "H")), "only one table"),
        ("board-a-match", lambda g: _add(g, g.entry(2) + 4, "i", 100), "boards of A2 do not add up"),
        ("imp-pairs", lambda g: _add(g, g.row() + 6, "i", 50), "board 1"),
        ("imp-pairs", lambda g: _add(g, g.entry(2) + 0xC, "i", 500), "boards of A2N do not add up"),
        ("individual", lambda g: _add(g, g.entry(1) + 0x1C, "H", 100), "percentage"),
        ("individual", lambda g: _add(g, g.row() + 20, "h", 1), "two partners have different scores"),
        ("handicap", lambda g: _add(g, g.entry(1) + 0x18, "i", 100), "boards of A1N do not add up"),
    ],
)
def test_an_event_that_disagrees_with_itself_is_refused_by_name(kind, damage, reason):
    game = GameBytes(EVENTS[kind], OTHER)
    damage(game)
    assert [event.heading.name for event in game.read()] == ["Side Game"]
    (problem,) = game.problems
    assert problem.severity is Severity.ERROR
    assert '260302.ACA: "Main Game" is left out' in problem.message
    assert reason in problem.message


@pytest.mark.parametrize(
    ("offset", "code", "named"), [(0xDA, 5, "series"), (0x10C, 99, "scoring 99"), (0x10C, 7, "type 0")]
)
def test_an_unknown_kind_of_event_is_named(offset, code, named):
    game = GameBytes(EVENTS["imp-pairs"], OTHER)
    game.put(offset, "B", code)
    assert len(game.read()) == 1
    assert game.codes == ["event-kind-unknown"]
    assert named in game.said
