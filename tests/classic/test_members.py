"""Holdings, faces and ACBL numbers appear only under their flags."""

import json
import shutil
from decimal import Decimal
from statistics import fmean, geometric_mean

import pytest
from msgspec import structs

from acblmerge.model.people import Player
from sample_data.simulation import invent_players
from tests.support.browsing import scrolls_sideways
from tests.support.classic import GAME, REPORT, classic, dealt_game, lay_out, links, page_data, players, read
from tests.support.running import SAMPLE_CLUB, save, small_game

SEATS = [
    Player("Ann", "Abel", "1000001", Decimal(5000)),
    Player("Bo", "<b>&Co", "", None),
    Player("Ann", "Abel", "2000002", Decimal(20)),
    Player("Maximiliana", "Featherstonehaw", "3000003", Decimal(300)),
    *(
        structs.replace(p, number=f"40000{n}0", masterpoints=Decimal(100))
        for n, p in enumerate(invent_players(8, 1))
    ),
]


@pytest.fixture
def folder(tmp_path):
    return lay_out(tmp_path, small_game(players=SEATS))


def add_face(folder, name):
    folder.mkdir(parents=True)
    shutil.copy(min((SAMPLE_CLUB / "photos").iterdir()), folder / name)


@pytest.mark.parametrize("results", ["260302A.txt", "260302.ACA"])
def test_nothing_personal_appears_without_its_flag(folder, results):
    add_face(folder / "faces", "1000001.jpg")
    html = classic(folder, "-r", results, "-dm", "out.json").out
    assert page_data(html)["tips"] == {}
    assert 'id="fsbar"' not in html
    assert "fs" not in json.loads(read(folder / "out.json"))["event"]


@pytest.mark.parametrize("results", ["260302A.txt", "260302.ACA"])
def test_no_acbl_number_is_published_without_cgip(folder, results):
    add_face(folder / "faces", "1000001.jpg")
    html = classic(folder, "-r", results, "-fs", "-mp", "-fc", "-dm", "out.json", "-txt", "out.txt").out
    published = html + read(folder / "out.json") + (folder / "out.txt").read_text(encoding="cp1252")
    assert "Ann Abel" in (folder / "out.txt").read_text(encoding="cp1252")
    assert [seat.number for seat in SEATS if seat.number and seat.number in published] == []


def test_namesakes_and_long_names_keep_their_own_holdings(folder):
    """The original matched players by printed name alone."""
    tips = page_data(classic(folder, *REPORT, "-mp").out)["tips"]
    assert [tips[seat]["lines"] for seat in ("A1N.0", "A2N.0", "A2N.1")] == [
        ["About 5,000 masterpoints"],
        ["About 20 masterpoints"],
        ["About 300 masterpoints"],
    ]


def test_names_are_escaped(folder):
    html = classic(folder, *REPORT).out
    assert "Bo &lt;b&gt;&amp;Co" in html
    assert "<b>&Co" not in html


def test_field_strength_comes_from_a_named_game_file(folder):
    (folder / "260302.ACA").rename(folder / "elsewhere.dat")
    html = classic(folder, *REPORT, "-fs", "elsewhere.dat", "-dm").out
    holdings = [5000, 20, 300, *[100] * 8]
    assert json.loads(read(folder / "260302A.json"))["event"]["fs"] == {
        "mean": round(fmean(holdings), 2),
        "geomean": round(geometric_mean(holdings), 2),
        "ndata": 11,
        "nFail": 0,
        "nNonMember": 1,
    }
    assert 'id="fsbar"' in html
    assert page_data(html)["tips"] == {}


def test_a_renamed_report_finds_the_game_file_by_its_date(folder):
    (folder / "260302A.txt").rename(folder / "monday.txt")
    assert 'id="fsbar"' in classic(folder, "-r", "monday.txt", "-fs").out


def test_another_games_file_gives_no_field_strength(folder):
    save(folder, small_game(seed=9))
    result = classic(folder, *REPORT, "-fs")
    assert "[game-file-differs]" in result.err
    assert "[no-holdings]" not in result.err
    assert 'id="fsbar"' not in result.out


def test_a_club_without_holdings_is_told_so(tmp_path):
    lay_out(tmp_path, small_game(players=[structs.replace(seat, masterpoints=None) for seat in SEATS]))
    assert "[no-holdings]" in classic(tmp_path, *REPORT, "-fs").err


def test_cgip_links_by_number_or_else_by_name(folder):
    html = classic(folder, *REPORT, "-cgip", "/cgi/who", "-dm").out
    assert '"/cgi/who?pnum=1000001"' in html
    assert '"/cgi/who?pnum=2000002"' in html
    assert links(html)["Bo &lt;b&gt;&amp;Co"] == "/cgi/who?pname=Bo%20%3Cb%3E%26Co"
    assert json.loads(read(folder / "260302A.json"))["pairs"]["A2N"]["pnum1"] == "2000002"


@pytest.mark.parametrize(("place", "flags"), [("Images/Faces", ()), ("data/faces", ("-appdir", "data"))])
def test_faces_are_embedded(folder, place, flags):
    add_face(folder / place, "2000002.jpg")
    tips = page_data(classic(folder, *REPORT, "-fc", *flags).out)["tips"]
    assert list(tips) == ["A2N.0"]
    assert tips["A2N.0"]["photo"].startswith("data:image/jpeg;base64,/9j/")


def test_without_a_folder_of_faces_the_page_is_still_made(folder, monkeypatch):
    for variable in ("HOME", "APPDATA"):
        monkeypatch.setenv(variable, str(folder))
    assert "[faces-missing]" in classic(folder, *REPORT, "-fc").err


def test_the_page_stands_alone_in_a_browser(tmp_path, visit):
    folder = lay_out(tmp_path / "club", dealt_game())
    member = next(player for player in players(dealt_game()) if player.number)
    add_face(folder / "faces", f"{member.number}.jpg")
    classic(folder, *GAME, "-b", "-w", "-fs", "-mp", "-fc", "-o", tmp_path / "alone.htm")
    page = visit(tmp_path / "alone.htm", width=360)
    anchors = "board_results4 board4 results4 ACBLmerge topinfo fsbar showfacesCB main_table tooltip"
    assert [anchor for anchor in anchors.split() if page.locator(f"#{anchor}").count() != 1] == []
    page.check("#showfacesCB")
    page.locator("#standings [data-tip]", has_text=member.name).last.click()
    page.wait_for_function("document.querySelector('#tooltip img')?.naturalWidth > 0")
    assert page.evaluate("performance.getEntriesByType('resource').length") == 0
    assert not scrolls_sideways(page)
