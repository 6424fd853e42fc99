"""A series' rules, on games written out by hand."""

import datetime as dt
from dataclasses import replace
from decimal import Decimal

import pytest

from acblmerge.analysis.series import Series, series_games, series_standings
from acblmerge.analysis.tournaments import tournament_games
from acblmerge.model.events import Kind, Scoring, TimeOfDay
from acblmerge.render.races.series import table_and_accounts
from acblmerge.settings.read import parse_settings
from acblmerge.settings.values import SeriesRules, SeriesScore, TournamentRules
from acblmerge.support.problems import InputError
from tests.support.seasons import MONDAY, game, pair, person


def after(days):
    return MONDAY + dt.timedelta(days=days)


def standings(games, rules, *facts):
    placings = series_standings(Series(rules, series_games(games, rules), *facts), full=True).placings
    return {"".join(each.last_name for each in p.key.players): float(p.key.figure) for p in placings}


LADDER = SeriesRules("Ladder", MONDAY, after(14), games=((0, "morning", "open"),), best=2)
GAMES = [
    game(-7, [pair("AB", 90)]),
    game(0, [pair("AB", 40), pair("CD", 70), pair(["E", person("H", hidden=True)], 45)]),
    game(0, [pair("AB", 90)], time_of_day=TimeOfDay.EVENING),
    game(1, [pair("AB", 80)]),
    game(7, [pair("BA", 50), pair("CE", 52)]),
    replace(game(7, [pair("FG", 90)], time_of_day=None), limit=300),
    game(14, [pair("AB", 60)], name="Ladder  FINAL"),
    game(21, [pair("AB", 90)]),
]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, {"C": 61, "A": 55, "B": 55, "E": 48.5}),
        ({"by_partnership": True}, {"AB": 55}),
        ({"by_partnership": True, "best": 1}, {"CD": 70, "AB": 60, "CE": 52, "EH": 45}),
        ({"by_partnership": True, "best": None}, {"AB": 50}),
        ({"by_partnership": True, "best": 9}, {"AB": 50}),
        ({"by_partnership": True, "add": ("2026-01-06",), "omit": ("2026-01-19-morning",)}, {"AB": 65}),
        ({"different_partners": True}, {"C": 61, "E": 48.5}),
        ({"named": "ladder final"}, {"A": 60, "B": 60}),
    ],
)
def test_a_series_counts_the_best_of_its_own_games(changes, expected):
    assert list(standings(GAMES, replace(LADDER, **changes)).items()) == list(expected.items())


@pytest.mark.parametrize(
    ("days", "is_over", "needed"),
    [
        ([0], False, 1),
        (range(0, 42, 7), False, 4),  # 6 of 13 Mondays, and 8 x 6 / 13 is 3.7
        (range(0, 91, 7), False, 8),
        ([0, 7, 14, 28, 35, 42, 49, 56, 84], False, 8),
        (range(0, 63, 7), True, 8),
    ],
    ids=["first-night", "half-way", "last-night", "some-cancelled", "ended-early"],
)
def test_the_games_needed_rise_in_step_with_the_series(days, is_over, needed):
    rules = replace(LADDER, end=after(89), best=8)
    series = Series(rules, [game(day, [pair("AB")]) for day in days], is_over)
    assert series_standings(series, full=True).qualifying.needed == needed


def test_those_with_too_few_games_do_not_push_the_last_into_the_upper_half():
    visitors = {0: ["EF", "GH"], 7: ["IJ"], 14: []}
    games = [game(day, [pair("AB", 60), pair("CD", 40), *map(pair, own)]) for day, own in visitors.items()]
    table, accounts = table_and_accounts(Series(replace(LADDER, by_partnership=True), games), "", full=False)
    assert [row.cells for row in table.rows] == [("60.00%", "2", "3")]
    assert [account.standing for account in accounts[:3]] == [
        "1st.",
        "Only the upper half are given a place.",
        "Needs 1 more game for a place.",
    ]
    assert [row.not_counted for row in accounts[0].games] == ["", "", "Dropped"]


def test_the_rule_says_why_averages_that_look_equal_are_not_tied():
    def note(last):
        games = [
            game(day, [pair("AB", 60), pair("CD", score)]) for day, score in ((0, 60), (7, 60), (14, last))
        ]
        return table_and_accounts(Series(replace(LADDER, best=3), games), "", full=True)[0].note

    assert "further decimals" in note(Decimal("60.01")) and "further decimals" not in note(60)


def test_a_handicap_is_how_far_a_pair_s_ratings_are_below_the_game_s_average():
    ratings = {"ida": Decimal(55), "idb": Decimal(51), "idc": Decimal(44)}  # which average 50
    games = [game(0, [pair("AB", 58), pair("CD", 47), pair("EF", 45)])]
    rules = replace(LADDER, score=SeriesScore.HANDICAP, by_partnership=True)
    assert standings(games, rules, True, [ratings]) == {"CD": 53, "AB": 52, "EF": 45}


def test_a_tie_shares_its_places_points():
    games = [game(0, [pair("AB", 60), pair("CD", 50), pair("EF", 50), pair("GH", 40)])]
    rules = replace(LADDER, score=SeriesScore.PLACES, points=(5, 3), by_partnership=True)
    assert standings(games, rules) == {"AB": 5, "CD": 1.5, "EF": 1.5}


def test_masterpoints_come_from_every_kind_of_game_and_an_event_counts_once():
    games = [
        game(0, [pair("AB", masterpoints=1)], session_count=2),
        game(7, [pair("AB", masterpoints=3)], session_count=2, session_number=2),
        game(14, [pair("ACDE", None, masterpoints=0.5)], kind=Kind.TEAMS, scoring=Scoring.VICTORY_POINTS),
    ]
    rules = replace(LADDER, score=SeriesScore.MASTERPOINTS, best=None)
    assert standings(games, rules) == {"A": 3.5, "B": 3, "C": 0.5, "D": 0.5, "E": 0.5}


def test_a_limit_goes_by_the_first_holding_and_admits_nobody_who_may_be_over_it():
    def members(**steps):
        return [pair([person(name, holding_step=step, is_member=True)]) for name, step in steps.items()]

    games = [game(0, [*members(A=200, B=300, C=None, D=None), pair("N")]), game(7, members(A=300, C=5))]
    rules = replace(LADDER, limit=300, best=1)
    assert list(standings(games, rules)) == ["A", "C", "N"]
    printed = [
        game(0, [pair("AB")]),
        replace(game(7, [pair("CD")]), limit=300),
    ]  # with no numbers or holdings
    assert list(standings(printed, replace(rules, games=()))) == ["C", "D"]


def test_a_tournament_is_known_by_its_rating_or_named_by_the_club():
    ratings = {
        0: "STaC",
        2: "Club masterpoint",
        6: "STaC",
        13: "STaC",
        30: "Sectional",
        31: "Sectional",
        60: "",
    }
    games = [replace(game(day, []), rating=rating) for day, rating in ratings.items()]
    found = tournament_games(games, [TournamentRules("Spring Fling", after(30), after(60))])
    assert [(name, [(g.heading.date - MONDAY).days for g in own]) for name, own in found] == [
        ("Spring Fling", [30, 31, 60]),
        ("STaC week", [0, 6]),
    ]


@pytest.mark.parametrize(
    "slip",
    [
        "omit: 2026-02-30",
        "add: March 2",
        "limit: 321",
        "points: '1, 2'",
        "score: average, points: 3",
        "by: partnership, different_partners: yes",
    ],
)
def test_a_rule_that_cannot_be_followed_is_refused(slip, tmp_path):
    with pytest.raises(InputError, match="line 1"):
        parse_settings(
            f"series: {{name: Cup, start: 2026-01-01, end: 2026-03-31, {slip}}}", tmp_path / "club.yaml"
        )
