from dataclasses import replace

import pytest
from msgspec import structs

from acblmerge.analysis.field.fields import fields_of
from acblmerge.analysis.field.pairing import find_matches, recurring, stronger_against_weaker
from acblmerge.model.events import TimeOfDay
from acblmerge.render.field.wording import labels
from tests.support.fields import game, group, play, two_fields


def matches(*games):
    return find_matches(fields_of(games))


@pytest.mark.parametrize(
    ("deals", "where", "paired"),
    [
        (1, {}, True),
        (1, {"club": "200000"}, True),
        (1, {"time": None}, True),
        (2, {}, False),
        (2, {"club": "200000"}, False),
        (1, {"time": TimeOfDay.EVENING}, False),
        (1, {"day": 1}, False),
    ],
)
def test_without_hands_it_takes_the_same_session_and_scores_that_agree(deals, where, paired):
    assert len(matches(game(group(play(1, 9))), game(group(play(deals, 6), "B"), **where))) == paired


def test_known_deals_pair_boards_whatever_their_day_or_number():
    renumbered = [
        structs.replace(b, number=b.number - 32) for b in group(play(1, 6, boards=34), hands="x")[32:]
    ]
    (match,) = matches(game(group(play(1, 9, boards=34), hands="x")), game(renumbered, day=3))
    assert [(one.number, two.number) for one, two in match.boards] == [(33, 1), (34, 2)]


def test_a_fouled_board_is_not_compared():
    (match,) = matches(game(group(play(1, 9), fouled={4})), game(group(play(1, 6), "B")))
    assert {*range(1, 28)} - {one.number for one, _ in match.boards} == {4}


def test_a_weekly_pairing_is_one_comparison_with_the_stronger_field_first():
    games = two_fields(5)
    games[2:4] = games[3], games[2]
    (pairing,) = recurring(matches(*games))
    assert (labels(pairing), pairing.size) == (("Open Pairs", "499er Pairs"), 5 * 27)
    assert {match.fields[0].heading.name for match in pairing.matches} == {"Open Pairs"}
    assert pairing.stem == "compare-499er-pairs-open-pairs"


@pytest.mark.parametrize("kept_as", ["stored_name", "renamed_from"])
def test_a_game_shown_under_another_name_stays_in_its_pairing(kept_as):
    first, *others = two_fields(2)
    first = replace(first, heading=replace(first.heading, name="Flag Day"), **{kept_as: "Open Pairs"})
    [pairing] = recurring(matches(first, *others))
    assert (pairing.stem, len(pairing.matches)) == ("compare-499er-pairs-open-pairs", 2)


def test_the_day_in_an_events_name_does_not_split_a_pairing():
    names = ["Monday Morning Open", "Mon Morn 299er", "Thurs. Eve Open", "Thursday 299er"]
    games = [
        replace(g, heading=replace(g.heading, name=n)) for g, n in zip(two_fields(2), names, strict=True)
    ]
    assert [labels(pairing) for pairing in recurring(matches(*games))] == [("Open", "299er")]


@pytest.mark.parametrize(
    ("other", "notes"),
    [
        ({"points": 900}, ["stronger", "weaker"]),
        ({}, ["first", "second"]),
        ({"club": "200000"}, ["Club 100000", "Club 200000"]),
    ],
)
def test_events_of_one_name_are_told_apart(other, notes):
    (pairing,) = recurring(matches(game(group(play(1, 9)), points=50), game(group(play(1, 6), "B"), **other)))
    assert list(labels(pairing)) == [f"Open Pairs ({note})" for note in notes]


def test_pairings_never_share_a_file():
    names = ["../A", "B?", "A!", "B"]
    games = [
        replace(g, heading=replace(g.heading, name=n)) for g, n in zip(two_fields(2), names, strict=True)
    ]
    assert [pairing.stem for pairing in recurring(matches(*games))] == ["compare-a-b", "compare-a-b-2"]


def test_of_three_flights_the_overall_comparison_takes_the_two_furthest_apart():
    flights = [("B", 900), ("C", 80), ("A", 4000)]
    found = matches(*(game(group(play(1, 8, seed=name), name), name, points=mp) for name, mp in flights))
    assert len(recurring(found)) == 3
    (match,) = stronger_against_weaker(found).matches
    assert [field.heading.name for field in match.fields] == ["A", "C"]


def test_one_hand_record_filed_with_every_game_counts_each_deal_once():
    found = matches(*(game(group(play(1, 8, seed=day), hands="x"), day=day) for day in range(40)))
    assert len(found) < 40 * 5
    assert [pairing.size for pairing in recurring(found)] == [27]
