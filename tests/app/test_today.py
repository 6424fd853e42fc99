"""The first page, and publishing from it."""

import datetime as dt
import io
import json
import os
import shutil
import threading
import zipfile

import pytest

from acblmerge.build import games
from acblmerge.club import offers
from acblmerge.club.actions import ClubActions
from acblmerge.readers.sources import read_source
from sample_data.simulation import Special
from tests.support.running import SAMPLE_CLUB, address, contents, ok, save, set_up, small_game, without_log
from tests.support.window import ask

HOWELL = SAMPLE_CLUB / "games" / "2026-03-19"
OTHER_HANDS = SAMPLE_CLUB / "games" / "2026-03-09" / "260309.pbn"


def deals(club):
    (results,) = club.glob("site/*/results.json")
    return [board["deal"] for board in json.loads(results.read_bytes())["boards"] if "deal" in board]


def is_from(hand_record, shown):
    hands = (hand for deal in shown for hand in deal[2:].split())
    return bool(shown) and all(hand in hand_record.read_text(encoding="latin-1") for hand in hands)


@pytest.fixture
def wrong_hands(source):
    shutil.copy(HOWELL / "260319.ACE", source)
    shutil.copy(OTHER_HANDS, source / "260319.pbn")


@pytest.mark.usefixtures("unsolved")
def test_a_card_counts_the_contracts_of_both_its_events(director, club, source):
    for name in ("260413.ACA", "260413A.BWS"):
        shutil.copy(SAMPLE_CLUB / "games" / "2026-04-13" / name, source)
    text = director.go().text
    director.click("Publish")
    events = [json.loads(path.read_bytes()) for path in club.glob("site/*/results.json")]
    shown = sum(
        "contract" in row for event in events for board in event["boards"] for row in board["results"]
    )
    assert len(events) == 2
    assert f"all of its {shown} contracts give the official scores" in text


def test_one_click_gives_the_site_that_add_gives(director, club, source, tmp_path):
    shutil.copytree(HOWELL, source, dirs_exist_ok=True)
    twin = shutil.copytree(club, tmp_path / "twin")
    text = director.go().text
    assert "260319.pbn Same date, and the deals fit the scores." in text
    assert "260319E.BWS Named for this game" in text
    assert director.click("Publish").codes == []
    ok("add", cwd=twin)
    assert without_log(club) == without_log(twin)
    assert "No new games" in director.go().text


def test_years_of_old_games_are_neither_read_nor_put_first(director, club, source, monkeypatch):
    tonight = save(source, small_game(9))
    save(source, small_game(2))
    old = save(source, small_game(date=dt.date(2011, 12, 30)))
    for number in range(200):
        copy = source / f"{dt.date(2015, 1, 1) + dt.timedelta(7 * number):%y%m%d}.ACA"
        os.utime(shutil.copy(old, copy), (1.6e9, 1.6e9))
    os.utime(old, (1.5e9, 1.5e9))
    os.utime(tonight, (1.8e9, 1.8e9))
    read = []
    monkeypatch.setenv("ACBLMERGE_CORES", "1")  # so that every reading is seen
    for module in (offers, games):
        monkeypatch.setattr(module, "read_source", lambda path: read.append(path) or read_source(path))
    first, _, folded = director.go().text.partition("earlier games not on the site")
    assert "March 9, 2026" in first
    assert "March 2, 2026" not in first
    assert "March 2, 2026" in folded
    assert tonight in read
    assert len(read) <= 16
    director.click("Publish")
    assert [path.parent.name for path in club.glob("site/*/results.json")] == [address(9)]
    assert "No new games" in director.go().text
    assert "2 games went on the site" in director.click("Publish every game in the folders").text


def test_a_game_with_a_mistyped_year_does_not_bury_tonights(director, club, source):
    ok("add", save(source, small_game(date=dt.date(2062, 3, 2))), cwd=club)
    save(source, small_game(date=dt.date.today()))
    text = director.go().text
    assert "Ready to publish" in text
    assert "earlier game" not in text


def test_wrong_hands_come_with_their_remedies(director, wrong_hands):
    page = director.go()
    assert page.codes == ["deals-do-not-fit"]
    assert {"Choose other hands", "Publish without hands", "Publish anyway"} <= set(page.buttons)
    assert "Publish" not in page.buttons
    assert "--" not in page.text


def test_publish_anyway_shows_the_refused_hands(director, club, wrong_hands):
    director.go()
    director.click("Publish anyway")
    assert is_from(OTHER_HANDS, deals(club))
    assert "No new games" in director.go().text


def test_a_game_published_without_hands_takes_the_right_ones_later(director, club, wrong_hands):
    director.go()
    director.click("Publish without hands")
    assert deals(club) == []
    assert "No new games" in director.go().text
    assert "More for a published game" in director.drop(HOWELL / "260319.pbn").text
    director.click("Publish")
    assert is_from(HOWELL / "260319.pbn", deals(club))


def test_other_hands_are_listed_with_the_best_fit_first(director, club, source, wrong_hands):
    director.go()
    assert "None of these fits" in director.click("Choose other hands").text
    shutil.copy(HOWELL / "260319.pbn", source / "set 47.pbn")
    director.go()
    text = director.click("Choose other hands", hold="yes").text
    assert text.index("set 47.pbn") < text.index("260319.pbn The deals do not fit")
    assert "held back" in director.click("Publish with these hands").text
    assert deals(club) == []
    director.go("games")
    director.click("Release the hands")
    assert is_from(HOWELL / "260319.pbn", deals(club))


def test_hands_that_were_played_before_are_questioned_before_publishing(director, source):
    shutil.copytree(HOWELL, source, dirs_exist_ok=True)
    director.go()
    director.click("Publish")
    same_deals = {board.number: board.deal for board in read_source(HOWELL / "260319.pbn").content.boards}
    again = save(source.parent / "stick", small_game(26, tables=7, deals=same_deals))
    page = director.drop(again, ("hands.pbn", (HOWELL / "260319.pbn").read_bytes() + b"\n"))
    assert "deals-repeated" in page.codes
    assert {"Choose other hands", "Publish without hands", "Publish anyway"} <= set(page.buttons)


def test_a_game_that_may_not_be_over_is_offered_with_its_hands_held(director, club, source):
    dealt = {board.number: board.deal for board in read_source(HOWELL / "260319.pbn").content.boards}
    unscored = [Special(number, nth=nth) for number in range(1, 22) for nth in range(2)]
    save(source, small_game(19, tables=7, deals=dealt, specials=unscored))
    shutil.copy(HOWELL / "260319.pbn", source)
    page = director.go()
    assert "still-in-play" in page.codes
    assert "260319.pbn Same date" in page.text
    assert "held back" in director.click("Publish anyway").text
    assert deals(club) == []


def test_dropped_files_are_published_and_then_forgotten(director, club):
    page = director.drop(*HOWELL.iterdir(), ("minutes.doc", b"Present: everyone"))
    assert page.codes == ["file-not-recognised"]
    assert "Not used: minutes.doc" in page.text
    assert str(director.window.tray.folder) not in page.text
    director.click("Publish")
    assert {path.name for path in club.glob("games/2*/*")} == {*contents(HOWELL)}
    assert director.window.tray.files() == []
    assert "Not used: 260319.ACE" in director.drop(HOWELL / "260319.ACE").text
    assert "You dropped" not in director.click("Forget the dropped files").text


def test_a_dropped_game_finds_its_hands_in_the_folders(director, source):
    shutil.copy(HOWELL / "260319.pbn", source)
    assert "260319.pbn Same date" in director.drop(HOWELL / "260319.ACE").text


def test_the_zip_holds_every_change_since_the_window_opened(director, club, source):
    ok("add", save(source, small_game(2)), cwd=club)
    website = contents(club / "site")
    for day in (9, 16):
        save(source, small_game(day))
        director.go()
        director.click("Publish")
    director.post("withdraw", {"address": address(2)})
    with zipfile.ZipFile(io.BytesIO(director.click("Download the changes (zip)").body)) as changes:
        website |= {name: changes.read(name) for name in changes.namelist()}
    for name in website.pop("files-to-delete.txt").decode().split():
        website.pop(name, None)
    assert website == contents(club / "site")


def test_progress_is_shown_and_a_second_click_waits(director, club, source, monkeypatch):
    reached, carry_on, add = threading.Event(), threading.Event(), ClubActions.add

    def slow_add(desk, *arguments):
        desk.progress("deals", 3, 24)
        reached.set()
        carry_on.wait(30)
        return add(desk, *arguments)

    monkeypatch.setattr(ClubActions, "add", slow_add)
    save(source, small_game())
    port, root = director.server.port, director.root
    ask(port, root + "publish-all", "POST")
    assert reached.wait(30)
    assert "Analyzing the deals: 3 of 24" in ask(port, root + "progress").text
    assert json.loads(ask(port, root + "step").body)["done"] == 3
    for action in ("publish-all", "quit"):
        assert ask(port, root + action, "POST").headers["Location"] == root + "progress?busy=yes"
    carry_on.set()
    assert director.window.jobs.latest.finished.wait(60)
    assert "Print" in director.go("progress").buttons


def test_a_club_that_holds_its_hands_can_show_one_games(director, club, source):
    set_up(club, "hold_hands: true")
    shutil.copytree(HOWELL, source, dirs_exist_ok=True)
    assert " checked> Hold" in director.go().html
    director.click("Publish", hold=[])
    assert deals(club)
