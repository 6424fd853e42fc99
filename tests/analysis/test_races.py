import re
from dataclasses import replace
from decimal import Decimal

import pytest

from acblmerge.analysis.careers import careers, partners
from acblmerge.analysis.races import Period, games_needed, run_races
from acblmerge.model.events import Kind, Scoring
from acblmerge.render.club.players import PlayerContext, render_player
from acblmerge.render.theme import Look, Theme
from tests.support.seasons import game, pair, person

HIDDEN = person("H", hidden=True)


def session(day, number, *pairs, of=2, name="Cup"):
    return game(day, pairs, name=name, session_number=number, session_count=of)


def races(games, year=2026, month=0):
    period = Period(year, month)
    return run_races(games_needed(games, period), period, full=True)


def won(games, *period):
    return {p.key.player.last_name: float(p.key.masterpoints) for p in races(games, *period).masterpoints}


def test_every_kind_of_event_counts_and_a_hidden_player_keeps_her_place():
    games = [
        game(0, [pair(["A", HIDDEN], 71, masterpoints=1), pair("CD", 29)]),
        game(1, [pair("ABCD", None, masterpoints=2)], kind=Kind.TEAMS, scoring=Scoring.VICTORY_POINTS),
        game(2, [pair("A", 70, masterpoints=0.25)], kind=Kind.INDIVIDUAL),
        game(3, [pair("AB", 80, masterpoints=0.5)], scoring=Scoring.IMPS),
    ]
    assert won(games) == {"A": 3.75, "B": 2.5, "C": 2, "D": 2, "H": 1}
    assert [(p.key.player.last_name, p.key.big_games) for p in races(games).big_games] == [("A", 2), ("H", 1)]
    assert [each.player.last_name for each in races(games).totals] == list("ABCDH")
    found = partners(careers(games)[0].games)
    assert [(p.player.last_name, p.games, p.team_games, p.matchpoint_games) for p in found] == [
        ("B", 1, 1, 0),
        ("C", 0, 1, 0),
        ("D", 0, 1, 0),
    ]


def test_a_player_s_page_says_how_many_games_a_partner_s_average_is_of():
    games = [game(0, [pair("AB", 60)]), game(1, [pair("AB", 80)], scoring=Scoring.IMPS)]
    files = render_player(Theme(Look(name="Club")), careers(games, "ida")[0], PlayerContext({}, {}))
    assert re.search(r"1 at matchpoints<.*?>2<.*?>60.00%<", files["players/ida.html"].decode(), re.DOTALL)


def test_an_event_that_spans_the_new_year_counts_once_where_it_ends():
    games = [
        session(-7, 1, pair("AB", masterpoints=1), pair("CD", masterpoints=0.5)),
        session(0, 2, pair("AB", masterpoints=3)),
    ]
    assert won(games, 2025) == won(games, 2025, 12) == {"C": 0.5, "D": 0.5}
    assert won(games, 2026) == won(games, 2026, 1) == {"A": 3, "B": 3}
    [(most, leaders)] = races(games, 2025).monthly_leaders.values()
    assert (most, [player.last_name for player in leaders]) == (0.5, ["C", "D"])


@pytest.mark.parametrize(
    ("sessions", "total"),
    [
        ([(0, 1, "AB", 1, "Cup"), (7, 2, "AB", 2, "Cup"), (14, 3, "AB", 4, "Cup")], 4),
        ([(0, 1, "AB", 1, "Cup"), (14, 3, "AB", 4, "Cup")], 4),
        ([(0, 1, "AB", 1, "Cup"), (3, 1, "AB", 2, "Plate"), (7, 2, "AB", 4, "Cup")], 6),
        ([(0, 1, "AB", 1, "Cup"), (7, 2, "AC", 0.25, "Cup")], 1.25),
        ([(0, 1, "AB", 1, "Cup"), (70, 2, "AB", 2, "Cup")], 3),
    ],
    ids=["three-sessions", "one-missing", "two-events-at-once", "new-partner-afresh", "months-apart"],
)
def test_a_later_session_takes_over_only_its_own_event_s_award(sessions, total):
    games = [
        session(day, n, pair(who, masterpoints=points), of=3, name=name)
        for day, n, who, points, name in sessions
    ]
    assert won(games)["A"] == total


def test_a_bracket_is_set_by_the_first_holding_known_in_the_year():
    def seated(day, **holdings):
        players = [
            person(name, masterpoints=points and Decimal(points), holding_step=points)
            for name, points in holdings.items()
        ]
        return game(day, [pair([player], masterpoints=1) for player in players])

    games = [seated(-7, A=3), seated(0, A=5, B=None, C=4, D=10_000), seated(35, A=25, B=19, C=6, E=None)]
    for month, expected in ((0, {0: "C", 1: "AB", 14: "D"}), (2, {0: "C", 1: "AB"})):
        brackets = races(games, 2026, month).brackets
        assert {n: "".join(p.key.player.last_name for p in own) for n, own in brackets.items()} == expected


def test_each_weekly_game_has_its_own_average_with_a_least_number_of_games():
    mondays = [game(7 * week, [pair("AB", 50 + week)], name=f"Week {week}") for week in range(7)]
    mondays[0] = game(0, [pair("AB", 50), pair("CD", 75)])
    mondays[1] = game(7, [pair("AB", 51), pair("CD", 75)])
    limited = [replace(game(day, [pair("EF", 60)]), limit=300) for day in (0, 7)]
    games = sorted([*mondays, *limited, game(5, [pair("AB", 20)])], key=lambda each: each.heading.order)
    found = [
        (race.game.limit, race.least, [(p.key.player.last_name, p.key.average) for p in race.placings])
        for race in races(games).averages
    ]
    assert found == [(None, 3, [("A", 53), ("B", 53)]), (300, 2, [("E", 60), ("F", 60)])]
