"""One club on several computers, through the commands."""

import re
import shutil
import zlib
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from acblmerge.analysis.solver import Solver
from acblmerge.club.folder import open_club
from acblmerge.settings.edit import edited
from tests.support.computers import Computer, meanwhile
from tests.support.running import (
    QUICK,
    address,
    contents,
    filed,
    new_club,
    save,
    save_with_hands,
    set_up,
    small_game,
    with_a_stranger,
)
from tests.support.servers import served

PLAYER = small_game().entries[0].players[0]
STORED = Path(__file__).parents[1] / "stored"


@pytest.fixture(scope="module")
def first_week(tmp_path_factory):
    """Two computers that share a club of two games."""
    top = tmp_path_factory.mktemp("sharing")
    (top / "www").mkdir()
    desk = Computer(
        new_club(top / "desk", f"{QUICK}name: Elm Club\nsources: [../inbox]\nupload:\n  to: ../www")
    )
    desk.ok("add", *(save(top / "inbox", small_game(day)) for day in (2, 3)))
    code = desk.ok("share").out.splitlines()[-1]
    Computer(top / "laptop").ok("join", "../www", code=code)
    return top, code


class Club:
    def __init__(self, top, code):
        self.top, self.code, self.www = top, code, top / "www"
        self.desk, self.laptop = Computer(top / "desk"), Computer(top / "laptop")

    def game(self, day):
        return save(self.top / "inbox", small_game(day))

    def parcels(self):
        return set(self.www.glob("acblmerge-shared-*/*/*"))

    def games(self):
        return sorted(int(path.parent.name[8:10]) for path in self.www.glob("20*/results.json"))

    def names(self, name):
        return any(name.encode() in data for data in contents(self.www).values())

    def agree(self):
        for computer in (self.desk, self.laptop, self.desk):
            computer.ok("upload")
        assert self.desk.site() == self.laptop.site() == served(self.www)


@pytest.fixture
def club(first_week, tmp_path):
    shutil.copytree(first_week[0], tmp_path, dirs_exist_ok=True)
    return Club(tmp_path, first_week[1])


def test_two_computers_take_turns_and_the_site_counts_every_game(club):
    assert club.laptop.site() == club.desk.site() == served(club.www)
    assert open_club(club.laptop.folder).settings.sources == ()
    club.laptop.ok("add", club.game(9))
    assert "The site has 2 games" in club.desk.ok("remove", address(9)).out
    club.laptop.ok("restore", address(9))
    club.desk.ok("add", club.game(10))
    assert (club.games(), served(club.www)) == ([2, 3, 9, 10], club.desk.site())


def test_a_player_is_hidden_and_shown_again_from_either_computer(club):
    club.desk.ok("hide", PLAYER.name)
    club.laptop.ok("add", club.game(9))
    assert not club.names(PLAYER.name)
    club.laptop.ok("show", PLAYER.name)
    club.agree()
    assert club.names(PLAYER.name)


def test_the_server_learns_nothing_from_the_shared_copy(club):
    key = open_club(club.desk.folder).settings.key
    shared = {path: data for path, data in contents(club.www).items() if path not in served(club.www)}
    names = r"acblmerge-(shared-[0-9a-f]{12}/1/[0-9a-f]{24}|log-[0-9a-f]{16}\.txt)"
    assert shared and all(re.fullmatch(names, path) for path in shared)
    for data in contents(club.www).values():
        assert not any(text.encode() in data for text in (PLAYER.number, key, club.code, "260302"))
    for parcel in club.parcels():
        assert len(zlib.compress(parcel.read_bytes())) > parcel.stat().st_size


def test_offline_each_goes_ahead_and_what_shows_less_stands(club):
    with club.desk.offline():
        told = club.desk.run("remove", address(2))
        assert ("Removed" in told.out, "STILL ON THE WEB" in told.err) == (True, True)
        club.desk.run("add", club.game(9))
    club.laptop.ok("remove", address(2))
    club.laptop.ok("restore", address(2))
    for computer in (club.desk, club.laptop):
        assert re.search("desk withdrew.*laptop brought back", computer.ok("upload").err)
    assert (club.games(), served(club.www)) == ([3, 9], club.laptop.site())


@pytest.mark.parametrize("request_number", [9, 34])
def test_two_that_publish_at_once_lose_nothing(club, request_number):
    with meanwhile(request_number, lambda: club.laptop.ok("hide", PLAYER.name)):
        club.desk.ok("add", club.game(9))
    assert (club.games(), club.names(PLAYER.name), served(club.www)) == ([2, 3, 9], False, club.desk.site())


def test_settings_and_pictures_follow_and_each_computer_keeps_its_folders(club):
    photos = club.top / "My Pictures"
    photos.mkdir()
    for name in (f"{PLAYER.number}.jpg", "grandchild.jpg", "../logo.png"):
        Image.new("RGB", (9, 9), "red").save(photos / name)
    (club.top / "own/2026").mkdir(parents=True)
    (club.top / "own/2026/party.md").write_text("# Party", "utf-8")
    (club.top / "own/about.md").write_text("# About us", "utf-8")
    (club.top / "own.css").write_text("h1 { color: teal }", "utf-8")
    set_up(
        club.laptop.folder, "pages: ../own\nstylesheet: ../own.css\nnotice: {text: Closed, until: 2026-05-01}"
    )
    html = "footer_html: |\n  <p>Café: no. 1</p>\n\n  # <p>Two</p>"
    set_up(club.desk.folder, f"photos: '{photos}'\nlogo: ../logo.png\ncolour: #1b5e8a\n{html}")
    set_up(club.laptop.folder, "links:  # ours\n  Lessons: https://example.org/a\nhold_hands: yes")
    club.agree()
    desk, laptop = (open_club(each.folder).settings for each in (club.desk, club.laptop))
    assert (laptop.color, laptop.footer_html, desk.hold_hands) == ("#1b5e8a", desk.footer_html, True)
    assert (desk.photos, [path.name for path in laptop.photos.iterdir()]) == (
        photos,
        [f"{PLAYER.number}.jpg"],
    )
    assert list(club.www.glob("photos/*.jpg")) and list(club.www.glob("assets/logo.*"))
    (laptop.photos / f"{PLAYER.number}.jpg").rename(laptop.photos / "7654321.jpg")
    club.laptop.ok("build")
    assert not list(club.www.glob("photos/*.jpg"))
    unplugged = photos.rename(club.top / "unplugged")
    club.desk.ok("build")
    unplugged.rename(photos)
    club.desk.ok("build")
    assert sorted(path.name for path in photos.iterdir()) == ["7654321.jpg", "grandchild.jpg"]


def test_deals_are_solved_on_one_computer_only(club, monkeypatch):
    game, hands = save_with_hands(club.top / "inbox", 16)
    with monkeypatch.context() as patch:  # the answers need not be right to be shared
        patch.setattr(Solver, "start", lambda _: None)
        patch.setattr(Solver, "solve", lambda _, work, done: [done(deal, _Sevens()) for deal in work])
        club.desk.ok("add", game, hands)
    monkeypatch.setattr(Solver, "start", lambda _: pytest.fail("solved again"))
    club.agree()


class _Sevens(dict):
    def __missing__(self, _):
        return 7


@pytest.mark.parametrize("harm", ["altered", "swapped"])
def test_a_server_that_harms_the_shared_copy_undoes_no_decision(club, harm):
    (first,) = club.parcels()
    club.desk.ok("hide", PLAYER.name)
    (hiding,) = club.parcels() - {first}
    club.desk.ok("add", club.game(9))
    data = hiding.read_bytes()
    hiding.write_bytes(first.read_bytes() if harm == "swapped" else data[:-1] + bytes([data[-1] ^ 1]))
    told = club.laptop.run("add", club.game(10))
    assert ("Added" in told.out, "[upload-behind]" in told.err) == (True, True)
    assert ("[shared-damaged]" in told.err, club.names(PLAYER.name)) == (True, False)
    club.agree()
    assert (club.games(), club.names(PLAYER.name)) == ([2, 3, 9, 10], False)


def test_a_server_that_goes_back_in_time_is_brought_forward(club):
    earlier = shutil.copytree(club.www, club.top / "earlier")
    club.desk.ok("hide", PLAYER.name)
    club.desk.ok("remove", address(2))
    shutil.rmtree(club.www)
    earlier.rename(club.www)
    club.laptop.ok("add", club.game(9))
    club.agree()
    assert (club.games(), club.names(PLAYER.name)) == ([3, 9], False)


def test_a_damaged_original_and_a_lost_log_come_back_from_the_server(club):
    next(filed(club.desk.folder, address(2)).iterdir()).write_bytes(b"\0")
    for lost in (*club.desk.folder.glob(".acblmerge-log*"), club.desk.folder / "games/_log"):
        shutil.rmtree(lost)
    club.agree()
    assert club.games() == [2, 3]


def test_a_new_code_shuts_out_the_old(club):
    with club.laptop.offline():
        club.laptop.run("add", club.game(9))
    old, code = club.parcels(), club.desk.ok("share", "--new-code").out.splitlines()[-1]
    assert (code != club.code, club.parcels() & old) == (True, set())
    before, stranger = contents(club.www), Computer(club.top / "stranger")
    for result in (club.laptop.run("upload"), stranger.run("join", club.www, code=club.code)):
        assert (result.status, "[code-wrong]" in result.err) == (1, True)
    assert (contents(club.www), list(stranger.folder.iterdir())) == (before, [])
    club.laptop.ok("join", code=code.lower().replace("-", " ").replace("0", "o"))
    assert club.games() == [2, 3, 9]


def test_a_slip_in_joining_is_named_and_leaves_nothing(club):
    new, slip = Computer(club.top / "new"), club.code[:-1] + "AB"[club.code.endswith("A")]
    assert "[code-mistyped]" in new.run("join", club.www, code=slip).err
    assert "[not-shared]" in new.run("join", club.top / "inbox", code=club.code).err
    assert new.run("join", code=club.code).status == 2
    assert list(new.folder.iterdir()) == []


def test_computers_that_went_their_own_ways_become_one_club(club):
    spare = Computer(new_club(club.top / "spare", f"{QUICK}name: Other\nupload:\n  to: ../www"))
    assert "[upload-behind]" in spare.run("add", club.game(2), club.game(9)).err
    spare.run("hide", PLAYER.name)
    assert "[code-wrong]" in spare.run("share").err
    spare.ok("join", code=club.code)
    club.agree()
    assert (club.games(), club.names(PLAYER.name), spare.site()) == ([2, 3, 9], False, served(club.www))
    assert open_club(spare.folder).settings.name == "Elm Club"


def test_a_file_that_is_replaced_by_hand_is_a_correction(club):
    loose = club.desk.folder / "games/by hand"
    save(loose, small_game(9))
    club.agree()
    save(loose, with_a_stranger(small_game(9)))
    club.agree()
    assert club.names("Zelda Stranger")


@pytest.mark.usefixtures("unsolved")
@pytest.mark.parametrize("stored", ["format-1-choices", "format-2"])
def test_a_club_from_an_earlier_release_is_shared_whole(tmp_path, stored):
    (tmp_path / "www").mkdir()
    desk, laptop = (
        Computer(shutil.copytree(STORED / stored, tmp_path / "desk")),
        Computer(tmp_path / "laptop"),
    )
    settings = desk.folder / "club.yaml"
    settings.write_bytes(
        edited(settings.read_bytes(), settings, {"site_address": "", "upload": {"to": "../www"}})
    )
    laptop.ok("join", "../www", code=desk.ok("share").out.splitlines()[-1])
    assert laptop.site() == desk.site() == served(tmp_path / "www")
    assert open_club(laptop.folder).withdrawn() == open_club(desk.folder).withdrawn()


def test_a_game_that_another_has_just_withdrawn_can_still_be_held_and_brought_back(club):
    club.laptop.ok("remove", address(2))
    club.desk.ok("hold", address(2))
    club.desk.ok("restore", address(2))
    assert [event.decisions.hold_hands for event in open_club(club.desk.folder).events()] == [True, False]


def test_another_clubs_folder_cannot_join(club):
    other = Computer(new_club(club.top / "other"))
    game = small_game(9)
    other.ok(
        "add", save(club.top / "theirs", replace(game, heading=replace(game.heading, club_number="999002")))
    )
    before = contents(other.folder)
    assert "[another-club]" in other.run("join", club.www, code=club.code).err
    assert contents(other.folder) == before


def test_what_is_lost_for_good_can_be_done_without(club):
    before = club.parcels()
    club.desk.ok("rename", address(2), "Lost Cup")
    (lost,) = club.parcels() - before
    club.desk.ok("hide", PLAYER.name)
    lost.unlink()
    assert "[log-damaged]" in club.laptop.run("upload", "--force").err
    club.laptop.ok("accept")
    new = Computer(club.top / "new")
    new.ok("join", club.www, code=club.code)
    assert (club.games(), club.names(PLAYER.name), new.site()) == ([2, 3], False, served(club.www))
