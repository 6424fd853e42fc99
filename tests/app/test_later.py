"""The first run, and changes to what is already published."""

import io
import re
import shutil

import pytest
from PIL import Image

from acblmerge.app import desktop
from acblmerge.club.folder import open_club
from tests.support.running import (
    SAMPLE_CLUB,
    address,
    contents,
    ok,
    renamed,
    save,
    showpiece_files,
    small_game,
)
from tests.support.window import Director, opened_window, upload


@pytest.fixture
def game(club, source):
    event = small_game()
    ok("add", save(source, event), cwd=club)
    return event


def test_the_first_run_offers_acblscores_folder_if_it_exists(tmp_path, source, monkeypatch):
    folder = tmp_path / "empty"
    with opened_window(folder) as server:
        director = Director(server)
        monkeypatch.setattr(desktop, "ACBLSCORE_GAMES", tmp_path / "absent")
        assert "absent" not in director.go("games").html
        slip = director.click("Start", name="Elm Club", source=str(tmp_path / "typo"))
        assert (slip.codes, contents(folder)) == (["folder-unknown"], {})
        assert 'value="Elm Club"' in slip.html
        monkeypatch.setattr(desktop, "ACBLSCORE_GAMES", source)
        director.go()
        assert "No new games" in director.click("Start", name="Elm Club").text
    settings = open_club(folder).settings
    assert (settings.name, settings.sources, len(settings.key)) == ("Elm Club", (source,), 32)


def test_a_withdrawn_game_stays_away_until_it_is_dropped_again(director, club, source, game):
    director.go("games")
    director.click("Change or withdraw")
    director.click("Yes, take it off the site")
    assert not (club / "site" / address(2)).exists()
    text = director.go().text
    assert "No new games" in text
    assert "earlier game" not in text
    director.drop(*source.iterdir())
    director.click("Publish")
    assert (club / "site" / address(2) / "index.html").exists()


def test_published_hands_can_be_held_released_removed_and_chosen_again(director, club, source):
    shutil.copytree(SAMPLE_CLUB / "games" / "2026-03-19", source, dirs_exist_ok=True)
    ok("add", cwd=club)
    for clicks, shown in (
        (["Hold the hands back"], False),
        (["Release the hands"], True),
        (["Remove the hands"], False),
        (["Choose the hands", "Publish with these hands"], True),
    ):
        director.go("games")
        for label in ("Change or withdraw", *clicks):
            director.click(label)
        assert bool(list(club.glob("site/*/hands.pbn"))) is shown, clicks
        assert "No new games" in director.go().text


def test_games_are_found_by_date_or_name(director, club, source, game):
    ok("add", save(source, renamed(small_game(23, seed=23), "0-299er Pairs")), cwd=club)
    for search, day in (
        ("mar+2,+2026", 2),
        ("March+2nd", 2),
        ("the+23rd+of+Mar.", 23),
        ("3/23", 23),
        ("260302", 2),
        ("299", 23),
        ("0-299er", 23),
    ):
        assert re.findall(r"March (\d+), 2026", director.go(f"games?search={search}").text) == [str(day)]


def test_a_tab_left_open_is_told_so(director, game):
    for button in ("release", "bring-back", "withdraw"):
        assert director.post(button, {"address": address(9)}).codes == ["page-out-of-date"]


def test_the_club_must_have_a_name(director):
    director.go("settings")
    assert director.click("Save", name="  ").codes == ["entry-invalid"]


def test_a_player_is_hidden_and_shown_again(director, club, game):
    surname = game.entries[0].players[0].last_name.encode()
    names = {
        player.name for e in game.entries for player in e.players if player.last_name.encode() == surname
    }

    def is_on_the_site():
        return any(surname in data for data in contents(club / "site").values())

    assert is_on_the_site()
    for name in names:
        director.go("players")
        assert "Name hidden" in director.click("Hide this player", who=name).text
    assert not is_on_the_site()
    director.go("players")
    director.click("Show again")
    assert is_on_the_site()


def test_a_name_that_only_resembles_a_players_is_questioned(director, club, game):
    director.go("players")
    player = game.entries[0].players[0]
    relative = f"Zebedee {player.last_name}"
    assert f"Hide {player.name}" in director.click("Hide this player", who=relative).buttons
    assert open_club(club).settings.hide == ()
    assert "Name noted" in director.click("Hide anyway").text
    assert open_club(club).settings.hide == (relative,)
    director.go("players")
    assert director.click("Hide this player", who="12345").codes == ["entry-invalid"]


def test_name_logo_and_color_reach_the_site_and_the_rest_of_the_file_stays(director, club, game):
    before = (club / "club.yaml").read_text(encoding="utf-8")
    director.go("settings")
    director.click("Save")
    assert (club / "club.yaml").read_text(encoding="utf-8") == before
    picture = io.BytesIO()
    Image.new("RGB", (40, 20), "red").save(picture, "JPEG")
    director.click(
        "Save", name="Elm: the #1 club", color="#202080", logo=upload("../x.jpg", picture.getvalue())
    )
    after = (club / "club.yaml").read_text(encoding="utf-8").splitlines()
    assert [
        line for line in after if not line.startswith(("name:", "logo:", "color:"))
    ] == before.splitlines()
    home = (club / "site" / "index.html").read_text(encoding="utf-8")
    assert "Elm: the #1 club" in home
    assert "assets/logo." in home
    assert all(b"#202080" in sheet.read_bytes() for sheet in club.glob("site/assets/*.css"))
    director.go("settings")
    director.click("Save", no_logo="on")
    assert list(club.glob("site/assets/logo.*")) == []


def test_a_slip_in_the_settings_saves_nothing(director, club):
    before = contents(club)
    for typed, code in (
        ({"logo": upload("logo.png", b"not a picture")}, "logo-unreadable"),
        ({"color": "green"}, "entry-invalid"),
        ({"source": str(club / "site")}, "folder-unknown"),
        ({"source": "a\0b"}, "folder-unknown"),
    ):
        director.go("settings")
        assert director.click("Save", name="New", **typed).codes == [code]
    assert contents(club) == before


def test_the_sites_folder_is_opened(director, club, monkeypatch):
    opened = []
    monkeypatch.setattr(desktop, "open_folder", opened.append)
    director.go("games")
    assert director.click("Open the site’s folder").status == 204
    assert opened == [club / "site"]


@pytest.mark.usefixtures("unsolved")
def test_two_events_on_the_same_deals_are_both_named_and_both_held(director, club, source):
    hands = showpiece_files(source)[".pbn"]
    right = hands.read_bytes()
    shutil.copy(SAMPLE_CLUB / "games" / "2026-03-09" / "260309.pbn", hands)
    assert re.findall(r"do not fit the scores of (\w+ \w+)", director.go().text) == ["this game"]
    hands.write_bytes(right)
    both = "Spring Championship and 299er Pairs, Monday afternoon, April 13, 2026"
    director.go()
    assert f"For {both}." in director.click("Choose other hands").text
    assert "Copy tonight’s summary" in director.click("Publish with these hands").buttons
    assert f"The latest game on the site is {both}" in director.go().text
    director.go("games")
    assert "Print" in director.click("Change or withdraw").buttons
    held = director.click("Hold the hands back")
    assert "So are the same deals in 299er Pairs, Monday afternoon, April 13, 2026." in held.text
    assert "Copy its summary" in held.buttons
    assert list(club.glob("site/*/hands.pbn")) == []
