"""Zips and PDFs that are dropped on the window."""

import datetime as dt

import pytest

from sample_data.writers.game_file import write_game_file
from tests.support.hand_files import zipped
from tests.support.running import address, set_up, small_game

GAME = ("260302.ACA", write_game_file([small_game()]))
LESSON = ("L260302A.pdf", b"%PDF-1.4")


def filed(club):
    return {path.name for path in club.glob("games/2*/*")}


@pytest.mark.parametrize("dropped", [True, False], ids=["dropped", "in-a-source-folder"])
def test_a_zip_is_published_without_its_other_papers(director, club, source, dropped):
    data = zipped(dict([GAME, LESSON, ("game.json", b"{}")]))
    if dropped:
        director.drop(("Monday.zip", data))
    else:
        (source / "Monday.zip").write_bytes(data)
        director.go()
    director.click("Publish")
    assert (filed(club), director.window.tray.files()) == ({"260302.ACA"}, [])


def test_a_dropped_zip_that_is_cut_short_gets_a_message(director):
    assert director.drop(("Monday.zip", zipped(dict([GAME]))[:-30])).codes == ["zip-unreadable"]


@pytest.mark.parametrize("later", [False, True])
def test_dropping_a_pdf_says_that_it_is_the_hand_record(director, club, later):
    set_up(club, "publish_pdf: true")
    for files in ([GAME], [LESSON]) if later else ([GAME, LESSON],):
        director.drop(*files)
        director.click(next(label for label in director.page.buttons if label.split()[:1] == ["Publish"]))
    assert filed(club) == {"260302.ACA", "L260302A.pdf"}


def test_many_games_go_in_one_click_but_a_doubtful_one_waits(director, club):
    games = [small_game(day, seed=day) for day in range(2, 7)] + [small_game(date=dt.date(2062, 3, 9))]
    director.drop(*((f"{game.heading.date:%y%m%d}.ACA", write_game_file([game])) for game in games))
    assert "5 games went on the site" in director.click("Publish all 5 games that look right").text
    assert {path.parent.name for path in club.glob("site/*/results.json")} == set(map(address, range(2, 7)))
    assert director.go().codes == ["date-in-future"]
