"""Hiding lasts until `show`, and a doubt about who is meant never publishes."""

import shutil
from dataclasses import replace

import pytest
from msgspec import structs

from acblmerge.club.actions import ClubActions
from acblmerge.club.folder import open_club
from acblmerge.club.hiding import join_names
from acblmerge.support.problems import InputError, Problems
from tests.support.exchange_files import NAMES, tags, usebio_pairs
from tests.support.running import address, contents, filed, new_club, ok, run, save, set_up, small_game

NUMBER = "2263181"


def game_with(name, number=NUMBER, day=2, **changes):
    """A small game with this player in its first seat."""
    event = small_game(day, seed=day)
    first, *others = event.entries
    first_name, _, last_name = name.rpartition(" ")
    seat = structs.replace(first.players[0], first_name=first_name, last_name=last_name, number=number)
    return replace(
        event, entries=(structs.replace(first, players=(seat, first.players[1])), *others), **changes
    )


def on_the_site(club, name):
    return any(name.encode() in data for data in contents(club / "site").values())


@pytest.fixture(scope="module")
def first_club(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hiding")
    club = new_club(folder / "club")
    ok("add", save(folder / "in", game_with("Damon Stein")), cwd=club)
    return club


@pytest.fixture
def club(first_club, tmp_path):
    return shutil.copytree(first_club, tmp_path / "club")


def test_only_show_ends_the_hiding(club, tmp_path):
    earlier = (club / "club.yaml").read_bytes()
    set_up(club, "hide: [K263181]")
    assert "does not name Damon Stein" in ok("build", cwd=club).err
    (club / "club.yaml").write_bytes(earlier)
    ok("add", save(tmp_path / "in", game_with("Damon Stein", day=3)), cwd=club)
    assert not on_the_site(club, "Stein")
    assert "Hid Damon Stein" in ok("hide", "Stein, Damon", cwd=club).out
    assert "[not-hidden]" in run("show", "Al Nobody", cwd=club).err
    ok("show", "Damon", "Stein", cwd=club)
    ok("build", cwd=club)
    assert on_the_site(club, "Damon Stein")


@pytest.mark.parametrize(
    "lines",
    [
        "- Damon Stien",
        "- Stein",
        "- Damon J. Stein",
        "- Dave Stein",
        "- Damon and Diana Stein",
        "- 2263118",
        "- #K263181",
        "- Al Nobody\n    Damon Stein",
        "- Al Nobody\n  Damon Stein",
        "Al Nobody\n  Damon Stein",
    ],
)
def test_an_entry_that_may_mean_someone_stops_the_run(club, lines):
    set_up(club, f"name: Changed\nhide:\n  {lines}")
    before = contents(club / "site")
    assert run("build", cwd=club).status == 1
    assert contents(club / "site") == before


def test_she_is_asked_once_when_someone_like_a_hidden_name_first_plays(club, tmp_path):
    assert "has not played yet" in ok("hide", "Vera Quillfeather", cwd=club).out
    later = save(tmp_path / "in", game_with("Verra Quilfeather", "", day=3))
    assert "may mean Verra Quilfeather" in run("add", later, cwd=club).err
    assert not on_the_site(club, "Quilfeather")
    ok("hide", "Vera Quillfeather", "--anyway", cwd=club)
    assert on_the_site(club, "Quilfeather")
    assert "hide-" not in ok("build", cwd=club).err


def test_a_visitor_under_a_members_number_is_asked_about_once(club, tmp_path):
    added = ok("add", save(tmp_path / "in", game_with("Vera Visitor", day=3)), cwd=club)
    assert "Damon Stein and Vera Visitor" in added.err
    players = (club / "site" / "players" / "index.html").read_text(encoding="utf-8")
    assert ("Stein" in players, "Visitor" in players) == (True, True)
    ok("hide", "Damon Stein", cwd=club)
    ok("accept", cwd=club)
    assert not on_the_site(club, "Vera Visitor"), "it may be him"
    assert "run: acblmerge accept number-shared" in ok("build", cwd=club).err
    ok("accept", "number-shared", cwd=club)
    assert "[number-shared]" not in ok("build", cwd=club).err
    assert (on_the_site(club, "Vera Visitor"), on_the_site(club, "Stein")) == (True, False)


@pytest.mark.parametrize(
    ("hidden", "other"), [("Damon Stein", "Vera Visitor"), ("Vera Visitor", "Damon Stein")]
)
def test_one_who_may_be_hidden_stays_so_when_the_game_that_linked_them_is_withdrawn(
    club, tmp_path, hidden, other
):
    games = (game_with("Vera Visitor", day=3), game_with("Vera Visitor", "", day=4))
    ok("add", *(save(tmp_path / "in", game) for game in games), cwd=club)
    ok("hide", hidden, cwd=club)
    ok("remove", address(3), cwd=club)
    assert not on_the_site(club, other)
    assert "run: acblmerge accept number-shared" in ok("build", cwd=club).err
    ok("accept", "number-shared", cwd=club)
    assert (on_the_site(club, other), on_the_site(club, hidden)) == (True, False)


def test_the_old_page_of_a_damaged_game_goes_once_a_name_on_it_is_found_to_be_hidden(club, tmp_path):
    ok("hide", NUMBER, cwd=club)
    ok("add", save(tmp_path / "in", game_with("Day Stein", "", day=3)), cwd=club)
    assert on_the_site(club, "Day Stein")
    next(filed(club, address(3)).iterdir()).write_bytes(b"")
    assert (
        "[page-withdrawn]" in run("add", save(tmp_path / "in", game_with("Day Stein", day=4)), cwd=club).err
    )
    assert ((club / "site" / address(4)).is_dir(), on_the_site(club, "Day Stein")) == (True, False)


def test_a_note_with_a_hidden_surname_waits(club):
    ok("hide", "Damon Stein", cwd=club)
    problems = Problems()
    ClubActions(open_club(club), problems).annotate(address(2), 1, "Stein’s revoke was put right")
    assert "surname-in-note" in [problem.code for problem in problems]
    ok("accept", cwd=club)
    assert not on_the_site(club, "revoke was put right")
    ok("accept", "surname-in-note", cwd=club)
    assert on_the_site(club, "revoke was put right")


def test_the_last_check_finds_a_name_that_hiding_does_not_reach(club):
    set_up(club, "footer_html: Site by Damon Stein\nhide: [K263181]")
    before = contents(club / "site")
    assert "[hidden-name-found]" in run("build", cwd=club).err
    assert contents(club / "site") == before


def test_classic_heeds_the_club_that_it_is_run_in(club, tmp_path):
    ok("hide", "Damon Stein", cwd=club)
    game = save(tmp_path / "in", game_with("Damon Stein", day=3, director="Damon Stein"))
    (out := tmp_path / "out").mkdir()
    ok("classic", "-r", game, "-o", out / "a.htm", "-txt", out / "a.txt", "-dm", out / "a.json", cwd=club)
    assert {
        name: b"Name withheld" in data and b"Stein" not in data for name, data in contents(out).items()
    } == {
        "a.htm": True,
        "a.txt": True,
        "a.json": True,
    }


def test_joined_names_are_one_player_but_namesakes_are_refused(club, tmp_path):
    seats = {9: ("Dee Stone", "2000016"), 16: ("Dee Stone", "2000024"), 23: ("Ida Marsh", "2000032")}
    ok("add", *(save(tmp_path, game_with(*seat, day)) for day, seat in seats.items()), cwd=club)
    with pytest.raises(InputError, match="Several players are called Dee Stone"):
        join_names(open_club(club), [("Ida Marsh", "Dee Stone")])
    pages = len(list(club.glob("site/players/*.html")))
    join_names(open_club(club), [("Ida Marsh", "Damon Stein")])
    ok("build", cwd=club)
    assert len(list(club.glob("site/players/*.html"))) == pages - 1


def test_two_john_smiths_in_one_usebio_game_are_two_people(club, tmp_path):
    data = usebio_pairs()
    for name, number in ((NAMES[0], 401234), (NAMES[2], 405678)):
        seat = tags(player_name="John Smith", national_id_number=number)
        data = data.replace(tags(player_name=name, national_id_number=7654321).encode(), seat.encode())
    (tmp_path / "game.xml").write_bytes(data)
    ok("add", tmp_path / "game.xml", cwd=club)
    pages = (page.read_text("utf-8") for page in club.glob("site/players/*.html"))
    assert sum("<title>John Smith" in page for page in pages) == 2
