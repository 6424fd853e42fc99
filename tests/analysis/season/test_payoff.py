import pytest

from acblmerge.analysis.season.payoff import find_trend
from tests.support.seasons import board, duel, figures, game, pair, rendered, table

AB, CD = "Pat A & Pat B", "Pat C & Pat D"


def payoffs(games, **options):
    return table(rendered(games, **options)["payoff.tsv"], "partnership", "opponents")


def test_a_cell_is_the_mean_over_boards_whichever_way_they_sat():
    games = [
        game(0, [pair("AB", 54), pair("CD", 50)], duel(100, 40)),
        game(1, [pair("DC", 50), pair("BA", 54)], duel(81)),
    ]
    found = payoffs(games)
    # The article's example: 54 against 50 expect 54, so 53 is one under. The variance is 3534 / 2.
    assert list(found[AB, CD].values())[2:] == ["3", "53.0000", "24.2693", "-1.0000"]
    assert list(found[CD, AB].values())[2:] == ["3", "47.0000", "24.2693", "1.0000"]


def test_a_board_is_a_share_of_what_both_sides_got_and_a_top_of_nothing_is_left_out():
    boards = [board(1, (0, 1, 1.2, 0.2)), board(2, (0, 1, 0, 0))]
    row = payoffs([game(0, [pair("AB"), pair("CD")], boards)])[AB, CD]
    assert (row["boards"], row["pct"], row["std_error"]) == ("1", "85.7143", "")


def test_a_person_cannot_meet_themselves():
    assert payoffs([game(0, [pair("AB"), pair("AC")], duel(60))]) == {}


def test_the_trend_counts_each_meeting_once_and_weights_by_error():
    pairs = [pair("AB", 54), pair("CD", 52), pair("EF", 48)]
    # Gaps of 2, 4 and 6. The last meeting has four times the boards, so four times the weight.
    boards = [board(1, (1, 0, 50, 50)), board(2, (1, 2, 60, 40))] + [
        board(n, (0, 2, 58, 42)) for n in range(3, 7)
    ]
    trend = find_trend(figures([game(0, pairs, boards)]).payoffs, few_boards=10)
    assert (len(trend.items), trend.takes_flagged) == (3, True)
    assert (trend.plain.slope, trend.plain.intercept) == pytest.approx((2, 48))
    # The weighted means are 5 and 57, and the sums about them are 22 and 14.
    assert (trend.weighted.slope, trend.weighted.intercept) == pytest.approx((22 / 14, 57 - 5 * 22 / 14))


def test_equal_averages_give_no_trend():
    boards = [board(1, (0, 1, 1, 0)), board(2, (1, 2, 1, 0)), board(3, (2, 0, 1, 0))]
    season = figures([game(0, [pair("AB"), pair("CD"), pair("EF")], boards)])
    assert find_trend(season.payoffs, few_boards=1) is None
