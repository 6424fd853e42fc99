"""Which names are offered as one person's."""

from dataclasses import replace

import pytest
from msgspec import structs

from acblmerge.merge.alike_names import alike_names
from acblmerge.merge.who_is_who import WhoIsWho
from acblmerge.model.people import Player
from acblmerge.model.summaries import summarise
from tests.support.running import small_game

GAME = summarise(small_game())


def offered(*games):
    """Each game is its players, such as `Ann Abel 1234567, Bob Baker`."""

    def player(text):
        name, number = text.rstrip("0123456789 "), text[-7:] * text[-1].isdigit()
        return Player(*name.rpartition(" ")[::2], number)

    summaries = [
        replace(
            GAME,
            heading=replace(GAME.heading, date=GAME.heading.date.replace(day=day)),
            standings=(structs.replace(GAME.standings[0], players=tuple(map(player, game.split(", ")))),),
        )
        for day, game in enumerate(games, 1)
    ]
    who = WhoIsWho(p for summary in summaries for p in summary.standings[0].players)
    return [(names.other, names.shown) for names in alike_names(summaries, who)]


@pytest.mark.parametrize(
    ("other", "shown"),
    [
        ("Bob Baker", "Robert Baker"),
        ("Pat Cole", "Patricia Cole"),
        ("A Abel", "Ann Abel"),
        ("Ann Abel", "Ann M. Abel"),
        ("Di DeLuca", "Di De Luca"),
        ("Ed Thomson", "Ed Thompson"),
        ("Alexandra Featherstone", "Alexandra Featherstonehaugh"),
    ],
)
def test_a_short_form_or_a_slip_is_offered_unless_both_played_at_once(other, shown):
    assert offered(other, shown) == [(other, shown)]
    assert offered(other, shown, f"{other}, {shown}") == []


@pytest.mark.parametrize(
    "games",
    [
        ("Joan Smith", "John Smith"),
        ("J Smith", "Joan Smith", "John Smith"),
        ("Bob Baker 1234567", "Robert Baker 2345678"),
        ("Bob Baker", "Robert Baker 1234567", "Robert Baker 2345678"),
        ("Bob Baker Jr", "Bob Baker"),
        ("Ann B Abel", "Ann M Abel"),
        ("Baker", "Bob Baker"),
        ("Ann Baker", "Ann Barker") * 3,
        ("Emil Bramblevale", "Cecil Bramblevale"),
    ],
)
def test_two_people_are_not_offered(games):
    assert offered(*games) == []


def test_the_name_with_a_number_is_kept_and_two_who_met_are_not_both_joined_to_it():
    games = ("Christine Cole", "Christine Cole, Christopher Cole", "Chris Cole 1234567")
    assert offered(*games) == [("Christine Cole", "Chris Cole")]
