import hashlib
from decimal import Decimal

import pytest

from acblmerge.build.people import People
from acblmerge.model.people import Player, acbl_number
from acblmerge.settings.values import Settings


def seat(name, number=""):
    first, _, last = name.rpartition(" ")
    return Player(first, last, acbl_number(number), Decimal(1234))


def published(*seats, **settings):
    people = People(seats, Settings(**settings))
    return [people.published(player) for player in seats]


@pytest.mark.parametrize("key", ["", "secret"])
def test_who_is_one_person(key):
    married, maiden, unnumbered, other = published(
        seat("Ann Abel", "1234567"), seat("Ann Zorn", "J234567"), seat("ANN ABEL"), seat("Bo Cole"), key=key
    )
    assert married.person == maiden.person == unnumbered.person != other.person
    namesakes = published(seat("Al Fox", "2222222"), seat("Al Fox", "3333333"), seat("Al Fox"), key=key)
    assert len({player.person for player in namesakes}) == 3


def test_blank_and_guest_seats_are_nobody():
    assert [p.person for p in published(seat(""), seat("Guest"), seat("guest 2"), seat("Guest Guest"))] == [
        ""
    ] * 4
    assert published(seat("Ann Guest"))[0].person


def test_a_public_id_does_not_give_the_number_away():
    ids = [
        published(seat("Ann Abel", number), key=key)[0].person
        for key in ("", "a", "b")
        for number in ("1234567", "7654321")
    ]
    assert ids[0] == ids[1], "without a key it comes from the name alone"
    assert len(set(ids)) == 5
    assert hashlib.sha256(b"1234567").hexdigest()[:12] not in ids


def test_an_id_made_with_a_key_never_changes():
    # HMAC-SHA-256 of "1234567" under "secret", from openssl. Players' pages are linked to by this.
    assert published(seat("Ann Abel", "1234567"), key="secret")[0].person == "505b94fbc3e7"


def test_numbers_are_never_published_and_holdings_only_on_request():
    assert [(p.number, p.masterpoints) for p in published(seat("Ann Abel", "1234567"))] == [("", None)]
    assert published(seat("Ann Abel", "1234567"), show_masterpoints=True)[0].masterpoints == 1234


@pytest.mark.parametrize("entry", ["J234567", "1234567", "ann abel", "Abel, Ann", "Ánn Zorn"])
def test_a_hidden_person_is_hidden_under_every_spelling(entry):
    *hidden, other = published(
        seat("Ann Abel", "1234567"), seat("Ann Zorn", "1234567"), seat("Ann Zorn"), seat("Bo Abel"),
        hide=(entry,), show_masterpoints=True,
    )  # fmt: skip
    assert {(p.name, p.public_id, p.masterpoints) for p in hidden} == {("Name withheld", "", None)}
    assert other.name == "Bo Abel"


def test_hiding_by_number_spares_a_namesake_but_not_a_seat_that_could_be_either():
    players = published(
        seat("Al Fox", "2222222"), seat("Al Fox", "3333333"), seat("Al Fox"), hide=("2222222",)
    )
    assert [player.hidden for player in players] == [True, False, True]


def test_a_name_that_acblscore_cut_short_is_still_hidden():
    assert published(seat("Ida Featherstonehaug"), hide=("Ida Featherstonehaugh-Smith",))[0].hidden


def test_an_old_pages_nickname_or_bare_surname_may_be_a_hidden_person():
    seats = (seat("Robert Dunn", "1234567"), seat("Bob Dunn"), seat("Dunn"), seat("Di Dunn"), seat("Cole"))
    assert [player.hidden for player in published(*seats, hide=("1234567",))] == [True] * 3 + [False] * 2


def test_an_alias_merges_two_spellings():
    bob, robert = published(
        seat("Bob Dunn"), seat("Robert Dunn", "1234567"), aliases=(("bob dunn", "Robert Dunn"),)
    )
    assert (bob.name, bob.person, bob.typed_name) == (robert.name, robert.person, "Bob Dunn")


def test_an_alias_joins_two_names_that_each_have_a_number():
    bob, robert = published(
        seat("Bob Dunn", "7654321"), seat("Robert Dunn", "1234567"), aliases=(("Bob Dunn", "Robert Dunn"),)
    )
    assert (bob.name, bob.person) == (robert.name, robert.person)


@pytest.mark.parametrize(
    ("other", "is_him"),
    [
        ("Bob Dunn", True),
        ("Robert Ames", True),
        ("R. Dunn Jr", True),
        ("Vera Visitor", False),
        ("Al Jr", False),
    ],
)
def test_names_under_one_number_are_one_person_if_they_share_a_word(other, is_him):
    member = seat("Robert Dunn Jr", "1234567")
    first, him, _ = published(seat(other, "1234567"), member, member, key="secret", show_masterpoints=True)
    assert (first.person == him.person, first.masterpoints is not None) == (is_him, is_him)
    assert him.person == "505b94fbc3e7", "the number stays with the one who has used it most"


def test_a_visitor_typed_over_a_member_joins_her_own_games():
    *_, over, own = published(
        seat("Robert Dunn", "1234567"), seat("Vera Visitor", "1234567"), seat("Vera Visitor", "7654321")
    )
    assert over.person == own.person


def test_namesakes_with_different_national_ids_are_two_people():
    seats = [Player("John", "Smith", national_id=number) for number in ("401234", "405678", "401234")]
    one, other, again = published(*seats, key="secret")
    assert one.person == again.person != other.person
    assert one.person == published(seat("John Smith"), key="secret")[0].person, "his page keeps its address"
    assert one.national_id == ""


@pytest.mark.parametrize(
    ("other", "is_hidden"),
    [("Damon Stien", True), ("Damon J. Stein", True), ("D Stein", True), ("Diana Stein", False)],
)
def test_a_seat_that_may_be_a_hidden_players_is_hidden_too(other, is_hidden):
    assert published(seat("Damon Stein", "1234567"), seat(other), hide=("1234567",))[1].hidden == is_hidden
    assert not published(seat("Damon Stein", "1234567"), seat(other, "7654321"), hide=("1234567",))[1].hidden
