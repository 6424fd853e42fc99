import pytest
from msgspec import structs

from acblmerge.analysis.field.fields import fields_of
from tests.support.fields import game, group, play


def sizes(*groups):
    fields = fields_of([game([board for boards in groups for board in boards])])
    return [{number: len(board.ns_scores) for number, board in field.boards.items()} for field in fields]


def every_board(size):
    return dict.fromkeys(range(1, 28), size)


@pytest.mark.parametrize("hands", [("x", "x"), ("", ""), ("x", ""), ("", "x")])
def test_sections_scored_apart_are_pooled_when_they_played_the_same_deals(hands):
    assert sizes(group(play(1, 7), hands=hands[0]), group(play(1, 6), "B", hands=hands[1])) == [
        every_board(13)
    ]


@pytest.mark.parametrize("hands", [("x", "y"), ("", ""), ("x", "")])
def test_board_number_alone_pools_nothing(hands):
    groups = group(play(1, 7), hands=hands[0]), group(play(2, 6), "B", hands=hands[1])
    assert sizes(*groups) == [every_board(7), every_board(6)]


def test_known_deals_overrule_the_scores():
    assert len(sizes(group(play(1, 7), hands="x"), group(play(1, 6), "B", hands="y"))) == 2
    assert len(sizes(group(play(1, 7), hands="x"), group(play(2, 6), "B", hands="x"))) == 1


def test_a_third_section_joins_the_one_whose_deals_it_played():
    groups = group(play(1, 7)), group(play(2, 6), "B"), group(play(2, 5), "C")
    assert sizes(*groups) == [every_board(7), every_board(11)]


def test_a_board_that_only_one_section_played_stays_in_the_field():
    groups = group(play(1, 7), hands="x"), group(play(1, 6, boards=28), "B", hands="x")
    assert sizes(*groups) == [every_board(13) | {28: 6}]


def test_one_redealt_board_is_kept_apart():
    first, *rest = group(play(1, 6), "B", hands="x")
    groups = group(play(1, 7), hands="x"), [structs.replace(first, deal_id="redealt"), *rest]
    assert sizes(*groups) == [every_board(13) | {1: 7}, {1: 6}]


def test_boards_and_events_without_played_results_are_left_out():
    assert sizes(group({1: (), 2: (420,)})) == [{2: 1}]
    assert sizes(group({1: ()}, hands="x")) == []
