"""A director's first evening, in a real browser."""

import json
import shutil
import zipfile

from tests.support.browsing import accessibility_faults, scrolls_sideways
from tests.support.running import QUICK, SAMPLE_CLUB, ok, save, set_up, small_game
from tests.support.window import opened_window

DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def click(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def test_from_an_empty_folder_through_wrong_hands_to_a_correction(corpus, tmp_path, source, visit):
    real = corpus / "complete" / "2026-01-19"
    (expected,) = json.loads(next(corpus.glob("expected/**/260119*.json")).read_bytes())
    for name in ("260119.ACM", "260119M.BWS"):
        shutil.copyfile(real / name, source / name)
    shutil.copyfile(corpus / "complete" / "2026-01-26" / "hands.pbn", source / "260119.pbn")
    club = tmp_path / "empty"
    with opened_window(club) as server:
        page = visit(server.address)
        page.get_by_label("Club name").fill("Elm Bridge Club")
        page.get_by_label("ACBLscore’s game files").fill(f'"{source}"')
        click(page, "Start")
        page.get_by_text("These may be the wrong hands").wait_for()
        set_up(club, QUICK)

        click(page, "Choose other hands")
        page.get_by_text("None of these fits").wait_for()
        page.wait_for_load_state()
        page.evaluate(DROP, ["260119HandRecord.pbn", list((real / "260119HandRecord.pbn").read_bytes())])
        click(page, "Publish with these hands")
        page.get_by_role("heading", name="Published").wait_for(timeout=120_000)
        (results,) = club.glob("site/*/results.json")
        boards = json.loads(results.read_bytes())["boards"]
        assert [board["deal"] for board in boards] == [board["deal"] for board in expected["boards"]]
        first_address = page.locator("iframe").get_attribute("src")

        name = json.loads(results.read_bytes())["pairs"][0]["players"][0]["name"].split()[-1]
        corrected = name[:-2] + "zq"
        game_file = source / "260119.ACM"
        game_file.write_bytes(game_file.read_bytes().replace(name.encode(), corrected.encode()))
        page.get_by_role("link", name="New games").click()
        page.get_by_text("Correction", exact=True).wait_for()
        assert page.locator(".message:visible").count() == 0
        click(page, "Publish")
        page.get_by_role("heading", name="Updated").wait_for(timeout=120_000)
        assert page.locator("iframe").get_attribute("src") == first_address
        page.frame_locator("iframe").get_by_text(corrected).locator("visible=true").first.wait_for()
        assert list(club.glob("site/*/results.json")) == [results]
        assert json.loads(results.read_bytes())["boards"] == boards

        with page.expect_download() as download:
            page.get_by_role("link", name="Download the changes").click()
        with zipfile.ZipFile(download.value.path()) as changes:
            assert changes.read(f"{results.parent.name}/results.json") == results.read_bytes()
        page.context.add_init_script("print = () => { document.title = 'printed'; }")
        with page.context.expect_page() as opened:
            page.get_by_role("link", name="Print", exact=True).click()
        opened.value.wait_for_function("document.title === 'printed'")
        click(page, "Quit")
        page.get_by_text("You can close this tab").wait_for()


def test_the_everyday_pages_are_accessible_and_fit_a_small_window(director, club, source, visit):
    ok("add", save(source, small_game()), cwd=club)
    set_up(club, "hide: [Ann Example]")
    shutil.copy(SAMPLE_CLUB / "games" / "2026-03-19" / "260319.ACE", source)
    shutil.copy(SAMPLE_CLUB / "games" / "2026-03-09" / "260309.pbn", source / "260319.pbn")
    page = visit(director.server.address, width=360, color_scheme="dark")
    for label in (
        "Choose other hands",
        "Published games",
        "Change or withdraw",
        "Players",
        "Settings",
        "",
    ):
        assert (accessibility_faults(page), scrolls_sideways(page)) == ([], False), page.url
        if label:
            with page.expect_navigation():
                page.get_by_text(label, exact=True).click()
