"""Which seats a roster's holdings reach."""

from dataclasses import replace
from decimal import Decimal

import pytest
from msgspec import structs

from acblmerge.model.people import Player
from acblmerge.readers.roster import read_roster, with_holdings
from acblmerge.support.problems import Problems
from sample_data.simulation import PairsGame

EVENT = PairsGame(tables=3, boards_per_round=1).play()
ROSTER = read_roster(
    b"ACBL,Name,MPs\n1234567,Ann Abel,100\n2345678,Bob Baker,200\n3456789,Bob Baker,300\n4567890,Cy Cole,\n",
    "members.csv",
    Problems(),
)


def seated(*players, override=False):
    event = replace(EVENT, entries=(structs.replace(EVENT.entries[0], players=players),))
    return [
        (p.number, p.masterpoints) for p in with_holdings(event, ROSTER, override=override).entries[0].players
    ]


@pytest.mark.parametrize(
    ("stored", "override", "expected"), [(None, False, 100), (7, False, 7), (0, False, 0), (7, True, 100)]
)
def test_a_roster_fills_in_or_overrides(stored, override, expected):
    player = Player("Annie", "Abel-Eddy", "1234567", None if stored is None else Decimal(stored))
    assert seated(player, override=override) == [("1234567", expected)]


def test_a_blank_in_the_roster_overrides_nothing():
    assert seated(Player("Cy", "Cole", "4567890", Decimal(7)), override=True) == [("4567890", 7)]


def test_a_seat_without_a_number_is_matched_by_name_and_becomes_a_member():
    assert seated(Player("ANN", "ABEL")) == [("1234567", 100)]


def test_a_seat_with_another_number_is_another_person():
    assert seated(Player("Ann", "Abel", "9876543")) == [("9876543", None)]


def test_a_name_that_could_be_two_people_is_not_matched():
    assert seated(Player("Bob", "Baker"), Player("", "")) == [("", None)] * 2
    assert seated(Player("Ann", "Abel"), Player("Ann", "Abel")) == [("", None)] * 2
    assert seated(Player("Ann", "Abel"), Player("Annie", "Abel", "1234567")) == [("", None), ("1234567", 100)]
