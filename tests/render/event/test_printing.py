"""The printed page, read back from Chromium's PDF."""

import io
import re
import shutil
import subprocess
from dataclasses import replace

import pytest
import zxingcpp
from msgspec import structs
from PIL import Image, ImageChops

from acblmerge.analysis.par import par
from acblmerge.model.cards import Seat, Vulnerability
from acblmerge.model.double_dummy import TrickTable
from acblmerge.render.event.context import EventContext
from acblmerge.render.event.files import render_event
from acblmerge.render.theme import Theme
from tests.conftest import missing
from tests.support import small_events
from tests.support.browsing import write_files
from tests.support.event_pages import THEME, first_boards, publish
from tests.support.layout import large_text_faults

PAPERS = ("Letter", "A4")  # the shorter, and the narrower


def poppler(program, *arguments, pdf):
    if not shutil.which(program):
        missing(f"{program} is not on PATH")
    return subprocess.run([program, *arguments], input=pdf, capture_output=True, check=True).stdout


def sheets(pdf):
    return poppler("pdftotext", "-layout", "-", "-", pdf=pdf).decode().split("\f")[:-1]


@pytest.fixture(scope="module")
def longest_game(howell, tmp_path_factory):
    (group,) = howell.groups
    boards = [structs.replace(group.boards[0], number=number) for number in range(1, 37)]
    return publish(tmp_path_factory.mktemp("print"), small_events.event(howell.entries, boards, top=3))


@pytest.mark.parametrize("paper", PAPERS)
def test_no_board_is_split_and_all_is_black_and_white(paper, complete, look_at, tmp_path):
    page = look_at(publish(tmp_path, first_boards(complete, 7)), color_scheme="dark")
    pdf = page.pdf(format=paper, print_background=True)
    standings, *travellers = sheets(pdf)
    assert len(re.findall(r"\d\d\.\d\d%", standings)) == 8 + 20
    boards = [part for sheet in travellers for part in re.split(r"Board \d+ ", sheet)[1:]]
    assert len(boards) == 7 and len(travellers) > 1
    # Ten tables, two pairs at each, and the last line under the diagram.
    assert all(board.count(" & ") == 20 and "LoTT" in board for board in boards)
    image = Image.open(io.BytesIO(poppler("pdftoppm", "-r", "40", "-f", "2", "-l", "2", "-", pdf=pdf)))
    red, green, blue = image.split()
    assert ImageChops.difference(red, green).getbbox() is ImageChops.difference(red, blue).getbbox() is None
    assert image.getpixel((image.width // 2, image.height - 30)) == (255, 255, 255)


def test_the_standings_print_alone(howell_page, look_at):
    page = look_at(howell_page)
    page.evaluate("window.print = () => {}")
    page.get_by_role("button", name="Print standings").click()
    (sheet,) = sheets(page.pdf(format="Letter"))
    assert "Pam Park" in sheet
    assert "Board 4" not in sheet


def test_a_scorecard_of_36_boards_takes_one_sheet(longest_game, look_at):
    page = look_at(f"{longest_game.as_uri()}#pair-A1")
    page.wait_for_selector(".scorecard")
    for paper in PAPERS:
        (sheet,) = sheets(page.pdf(format=paper))
        assert sheet.count("Núñez & Dunn") == 36
        assert "Defense" in sheet


def test_the_hand_record_has_18_boards_to_a_sheet(longest_game, look_at):
    page = look_at(f"{longest_game.as_uri()}#hand-record")
    page.wait_for_selector(".record")
    for paper in PAPERS:
        printed = sheets(page.pdf(format=paper))
        numbers = [sorted(map(int, re.findall(r"Board (\d+)", sheet))) for sheet in printed]
        assert numbers == [list(range(1, 19)), list(range(19, 37))]


def test_each_sheet_of_the_standings_names_the_game(three_sections_page, look_at):
    page = look_at(three_sections_page)
    page.evaluate("document.body.dataset.printing = 'standings'")
    game = f"{page.inner_text('h1')} · {page.inner_text('.event-date')}"
    printed = sheets(page.pdf(format="Letter"))
    assert len(printed) > 1
    for sheet in printed:
        assert game in " ".join(sheet.split())
        assert "%" in sheet.partition("Standings")[2] or "Standings" not in sheet


def test_a_long_par_is_printed_whole(howell, look_at, tmp_path):
    board = howell.groups[0].boards[0]
    raced = par(TrickTable.parse(("53333" + "83333") * 2), Seat.NORTH, Vulnerability.EW)
    board = structs.replace(board, analysis=replace(board.analysis, par=raced))
    page = look_at(
        f"{publish(tmp_path, small_events.event(howell.entries, [board], top=3)).as_uri()}#hand-record"
    )
    page.wait_for_selector(".record")
    for paper in PAPERS:
        (sheet,) = sheets(page.pdf(format=paper))
        assert "first)" in sheet
    page.emulate_media(media="print")
    assert large_text_faults(page, [(720, 100)]) == []
    page.emulate_media(media="null")


def test_the_standings_carry_a_qr_code_of_the_page(complete, look_at, tmp_path):
    address = "https://www.example.org/results/"
    write_files(
        tmp_path,
        render_event(
            Theme(replace(THEME.look, site_address=address)), first_boards(complete, 1), EventContext()
        ),
    )
    page = look_at(tmp_path / complete.address / "index.html", color_scheme="dark")
    assert not page.is_visible("#qr")
    assert len(page.get_attribute("#qr", "src")) < 500  # the page has a size to keep under
    page.evaluate("document.body.dataset.printing = 'standings'")
    pdf = page.pdf(format="Letter")
    assert len(sheets(pdf)) == 1
    image = Image.open(io.BytesIO(poppler("pdftoppm", "-r", "150", "-gray", "-", pdf=pdf)))
    assert [code.text for code in zxingcpp.read_barcodes(image)] == [f"{address}{complete.address}/"]
