import re

import numpy as np

from acblmerge.analysis.season.payoff import beyond_chance
from acblmerge.render.season.partnerships import matrix
from acblmerge.render.season.plain_files import SeasonStyle
from benchmarks.made_seasons import Club, make_season
from tests.support.seasons import board, duel, figures, game, pair, rendered


def test_luck_alone_makes_no_rivalry_though_many_cells_look_surprising():
    seasons = [make_season(Club(games=30, partnerships=18, swaps=0), seed) for seed in range(10)]
    payoffs = [figures(season.summaries).payoffs for season in seasons]
    assert all((np.abs(each.over_performance) > 2 * each.boards.error).any() for each in payoffs)
    assert sum(beyond_chance(each, few_boards=10).any() for each in payoffs) <= 1


def test_a_planted_rivalry_is_named():
    club = Club(games=40, partnerships=8, tables=4, swaps=0, hoodoos={((0, 1), (2, 3)): 25})
    page = rendered(make_season(club, seed=0).summaries)["index.html"].decode().replace("&amp;", "&")
    assert re.findall(r"<li>(.*?) scored .* against (.*?), where", page) == [
        ("Pat Player0 & Pat Player1", "Pat Player2 & Pat Player3")
    ]


def test_two_tops_out_of_two_are_no_more_than_chance():
    pairs = [pair("AB"), pair("CD"), pair("EF")]
    page = rendered([game(0, pairs, [*duel(100, 100), board(3, (0, 2, 1, 1))])])["index.html"]
    assert b"every difference from the expected result is no more than chance" in page


def test_best_and_worst_pass_over_flagged_meetings():
    pairs = [pair("AB", 60), pair("CD"), pair("EF"), pair("GH")]
    boards = [*duel(60, 60), board(3, (0, 2, 4, 6)), board(4, (0, 2, 4, 6)), board(5, (0, 3, 1, 0))]
    row = matrix(figures([game(0, pairs, boards)], few_boards=2), SeasonStyle(False, False, {}))[0]
    assert (row.best.opponents.short_name, row.worst.opponents.short_name) == ("C & D", "E & F")
