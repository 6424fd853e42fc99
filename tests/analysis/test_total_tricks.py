import pytest

from acblmerge.analysis.par import par
from acblmerge.analysis.total_tricks import total_tricks
from acblmerge.model.cards import Deal, dealer_of, vulnerability_of
from acblmerge.model.double_dummy import TotalTricks, TrickTable
from tests.support.analysis import PUBLISHED, PUBLISHED_TABLE, expected_boards


def test_published_board():
    assert total_tricks(PUBLISHED, PUBLISHED_TABLE) == TotalTricks(tricks=16, trumps=15)


def test_more_tricks_from_either_seat_break_a_tie_in_length_but_never_beat_a_longer_fit():
    # North-South have seven cards in each of hearts, diamonds and clubs, and five spades.
    table = TrickTable.parse("5b777" + "5b787" + "79665" * 2)
    assert total_tricks(PUBLISHED, table) == TotalTricks(tricks=8 + 9, trumps=15)


@pytest.mark.parametrize("day", ["2026-01-19", "2026-01-26"])
def test_real_games_have_the_expected_total_tricks_and_par(corpus, day):
    boards = expected_boards(corpus, day)
    assert len(boards) > 20
    for board in boards:
        table, number = TrickTable.parse(board["double_dummy"]), board["number"]
        expected = TotalTricks(board["total_tricks"], board["total_trumps"])
        assert total_tricks(Deal.parse(board["deal"]), table) == expected
        assert par(table, dealer_of(number), vulnerability_of(number)).ns_score == board["par"]["ns_score"]
