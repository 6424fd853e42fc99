"""The printed page, read back from Chromium's PDF."""

import io
import re
import shutil
import subprocess
from dataclasses import replace

import pytest
from PIL import Image, ImageChops

from tests.conftest import missing
from tests.support import small_events
from tests.support.event_pages import publish

pytestmark = pytest.mark.parametrize("paper", ["Letter", "A4"])


def poppler(program, *arguments, pdf):
    if not shutil.which(program):
        missing(f"{program} is not on PATH")
    return subprocess.run([program, *arguments], input=pdf, capture_output=True, check=True).stdout


def sheets(pdf):
    return poppler("pdftotext", "-layout", "-", "-", pdf=pdf).decode().split("\f")[:-1]


@pytest.fixture(scope="module")
def longest_game(howell, tmp_path_factory):
    (group,) = howell.groups
    boards = [replace(group.boards[0], number=number) for number in range(1, 37)]
    return publish(tmp_path_factory.mktemp("print"), small_events.event(howell.entries, boards, top=3))


def test_no_board_is_split_and_all_is_black_and_white(paper, complete_page, look_at):
    pdf = look_at(complete_page, color_scheme="dark").pdf(format=paper, print_background=True)
    standings, *travellers = sheets(pdf)
    assert len(re.findall(r"\d\d\.\d\d%", standings)) == 8 + 20
    boards = [part for sheet in travellers for part in re.split(r"Board \d+ ", sheet)[1:]]
    assert len(boards) == 27
    # Ten tables, two pairs at each, and the last line under the diagram.
    assert all(board.count(" & ") == 20 and "LoTT" in board for board in boards)
    image = Image.open(io.BytesIO(poppler("pdftoppm", "-r", "40", "-f", "2", "-l", "2", "-", pdf=pdf)))
    red, green, blue = image.split()
    assert ImageChops.difference(red, green).getbbox() is ImageChops.difference(red, blue).getbbox() is None
    assert image.getpixel((image.width // 2, image.height - 30)) == (255, 255, 255)


def test_the_standings_print_alone(paper, howell_page, look_at):
    page = look_at(howell_page)
    page.evaluate("window.print = () => {}")
    page.get_by_role("button", name="Print standings").click()
    (sheet,) = sheets(page.pdf(format=paper))
    assert "Pam Park" in sheet
    assert "Board 4" not in sheet


def test_a_scorecard_of_36_boards_takes_one_sheet(paper, longest_game, look_at):
    (sheet,) = sheets(look_at(f"{longest_game.as_uri()}#pair-A1").pdf(format=paper))
    assert sheet.count("Núñez & Dunn") == 36
    assert "As defenders" in sheet


def test_the_hand_record_has_18_boards_to_a_sheet(paper, longest_game, look_at):
    printed = sheets(look_at(f"{longest_game.as_uri()}#hand-record").pdf(format=paper))
    numbers = [sorted(map(int, re.findall(r"Board (\d+)", sheet))) for sheet in printed]
    assert numbers == [list(range(1, 19)), list(range(19, 37))]
