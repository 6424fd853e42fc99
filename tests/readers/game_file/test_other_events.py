"""Kinds of event of which no real file is known: each is shown, with a warning where it is in doubt."""

from dataclasses import replace
from decimal import Decimal

import pytest
from msgspec import structs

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
            structs.replace(
                team, matches=(first, drawn), score=first.victory_points, total=first.victory_points
            )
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
        ("swiss", lambda g: _add(g, g.match(1) + 8, "h", 3), "A1's match in round 1"),
        ("swiss", lambda g: g.put(g.match(1) + 2, "H", 40), "team 40's list"),
        ("swiss", lambda g: _add(g, g.match(1) + 0xA, "H", 100), "matches of A1 do not add up"),
        ("win-loss", lambda g: _add(g, g.entry(1) + 0xC, "i", 100), "the total of A1"),
        ("win-loss", lambda g: _add(g, g.entry(1) + 4, "i", 100), "matches of A1 do not add up"),
        ("knockout", lambda g: _add(g, g.match(1) + 8, "h", 1), "does not mirror"),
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
def test_an_event_that_disagrees_with_itself_is_shown_with_a_warning(kind, damage, reason):
    game = GameBytes(EVENTS[kind], OTHER)
    damage(game)
    assert [event.unconfirmed for event in game.read()] == [True, False]
    assert {problem.severity for problem in game.problems} == {Severity.WARNING}
    assert '260302.ACA: "Main Game" is shown' in game.said
    assert reason in game.said


def standings(event):
    return {(e.id, e.score, e.overall_ranks, e.awards) for e in event.entries}


def test_a_three_way_stored_as_one_match_keeps_its_standings_and_marks_its_matches():
    event = EVENTS["three-way"]
    three = [team.number for team in event.entries if sum(m.round == 1 for m in team.matches) == 2]
    left_hand = dict(zip(three, [*three[1:], three[0]], strict=True))

    def as_one(team):
        if team.number not in three:
            return team
        one, two, *rest = team.matches
        points = one.victory_points + two.victory_points
        both = replace(one, opponent=left_hand[team.number], imps=one.imps + two.imps, victory_points=points)
        return structs.replace(team, matches=(both, *rest))

    game = GameBytes(replace(event, entries=tuple(map(as_one, event.entries))))
    (read,) = game.read()
    assert standings(read) == standings(event)
    marked = [(team.number, m.round) for team in read.entries for m in team.matches if not m.confirmed]
    assert (sorted(marked), game.codes) == ([(n, 1) for n in sorted(three)], ["event-partly-understood"])


@pytest.mark.parametrize(
    ("kind", "code", "scoring"),
    [
        ("knockout", 9, Scoring.KNOCKOUT),
        ("board-a-match", 12, Scoring.IMPS),
        ("imp-pairs", 13, Scoring.IMPS),
        ("imp-pairs", 15, Scoring.TOTAL_POINTS),
        ("swiss", 16, Scoring.BOARD_A_MATCH),
        ("individual", 10, Scoring.UNKNOWN),
        ("handicap", 5, Scoring.BOARD_A_MATCH),
        ("handicap", 19, Scoring.BOARD_A_MATCH),
    ],
)
def test_every_way_of_scoring_that_acblscore_names_is_read(kind, code, scoring):
    game = GameBytes(EVENTS[kind])
    game.put(0x10C, "B", code)
    (read,) = game.read()
    assert (read.heading.scoring, facts(read)[1:]) == (scoring, facts(EVENTS[kind])[1:])
    assert "event-partly-understood" not in game.codes


def test_teams_of_two_pairs_are_teams():
    game = GameBytes(EVENTS["swiss"])
    game.put(0xDA, "B", 5)
    assert (facts(*game.read()), game.codes) == (facts(EVENTS["swiss"]), [])


@pytest.mark.parametrize("kind", ["imp-pairs", "swiss"])
@pytest.mark.parametrize(("offset", "named"), [(0xDA, "kind of event"), (0x10C, "way of scoring")])
def test_an_unknown_kind_of_event_is_shown_and_named(kind, offset, named):
    game = GameBytes(EVENTS[kind])
    game.put(offset, "B", 99)
    assert facts(*game.read())[1:] == facts(EVENTS[kind])[1:]
    assert game.codes == ["event-partly-understood"] and f"{named} (code 99)" in game.said


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("swiss", lambda g: g.put(g.section() + 0x23D, "I", 7)),
        ("board-a-match", lambda g: g.put(g.board() + 4, "B", 3)),
    ],
)
def test_standings_are_shown_though_the_results_are_laid_out_unexpectedly(kind, change):
    game = GameBytes(EVENTS[kind])
    change(game)
    assert (standings(*game.read()), game.codes) == (standings(EVENTS[kind]), ["event-partly-understood"])


def test_a_kind_that_cannot_be_read_at_all_is_not_called_damaged():
    game = GameBytes(EVENTS["swiss"], OTHER)
    game.put(game.seat_index() + 0x14, "H", 0)
    assert (len(game.read()), game.codes) == (1, ["event-kind-unknown"])


@pytest.mark.parametrize("code", [11, 17])
def test_a_list_that_is_no_game_is_passed_over(code):
    game = GameBytes(EVENTS["swiss"], OTHER)
    game.put(0x10C, "B", code)
    assert (len(game.read()), [problem.severity for problem in game.problems]) == (1, [Severity.NOTE])
