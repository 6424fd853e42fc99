"""Moving between the views: who is marked, which board is lit, and keeping her place."""

from dataclasses import replace

import pytest
from msgspec import structs
from playwright.sync_api import expect

from tests.support import small_events
from tests.support.event_pages import event_at, go_to, publish, with_player
from tests.support.small_events import PUBLISHED_DEAL

PHONE = {"width": 360, "height": 640}


def find(page, typed):
    page.get_by_role("searchbox").fill(typed)
    page.keyboard.press("Enter")


def test_a_board_opened_from_a_scorecard_marks_that_pair(howell_page, look_at):
    page = look_at(howell_page, **PHONE)
    find(page, "ives")
    go_to(page, "#pair-A4")
    page.get_by_role("link", name="Board 4", exact=True).click()
    own = page.locator("#board_results4 .my-result")
    expect(own).to_have_text("Grant & Hart, E-W: +140 for 33%")
    expect(page.locator("#results4 tr.mine")).to_contain_text("Grant & Hart")
    page.locator(".board-strip").get_by_role("link", name="6").click()
    page.reload()
    expect(page.locator("#results6 tr.mine")).to_contain_text("Grant & Hart")
    page.get_by_role("link", name="↑ Top").click()
    expect(own).to_have_text("You, N-S: -170 for 17%")


@pytest.mark.parametrize("way", ["All results", "Back"])
def test_she_returns_to_the_link_that_she_left_by(way, howell_page, look_at):
    page = look_at(howell_page, **PHONE)
    link = page.locator("#pair-A6 .open a")
    link.scroll_into_view_if_needed()
    place = link.bounding_box()["y"]
    link.click()
    page.locator(".scorecard").wait_for()
    page.go_back() if way == "Back" else page.get_by_role("link", name=way).click()
    expect(link).to_be_focused()
    assert link.bounding_box()["y"] == pytest.approx(place, abs=1)
    page.keyboard.press("Tab")
    expect(page.locator("#pair-A7 [data-tip]").first).to_be_focused()


@pytest.mark.parametrize(("name", "words"), [("Copy hands", "Board 4. West deals."), ("Key", "2/-♦")])
def test_back_closes_a_dialog_and_nothing_else(name, words, howell_page, look_at):
    page = look_at(f"{howell_page.as_uri()}#board_results4", **PHONE)
    opener = page.get_by_role("button", name=name)
    opener.scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    opener.click()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text(words)
    page.keyboard.press("Shift+Tab")
    assert dialog.locator(":focus").count() == 1
    page.go_back()
    expect(dialog).to_have_count(0)
    expect(opener).to_be_focused()
    assert (page.url.partition("#")[2], page.evaluate("scrollY")) == ("board_results4", place)


def test_a_link_lights_its_own_board_of_two_in_a_row(howell, look_at, tmp_path):
    fouled = howell.groups[0].boards[2]
    boards = [structs.replace(fouled, number=number) for number in range(1, 15)]
    path = publish(tmp_path, small_events.event(howell.entries, boards, top=3))
    page = look_at(f"{path.as_uri()}#board_results10")
    assert len({page.locator(f"#board_results{n}").bounding_box()["y"] for n in (9, 10)}) == 1
    expect(page.locator(".board-strip [aria-current]")).to_have_text("10")
    go_to(page, "#board_results14")
    expect(page.locator(".board-strip [aria-current]")).to_have_text("14")


def test_the_hand_record_leads_to_her_own_section(corpus, look_at, tmp_path):
    event = event_at(corpus / "gamefiles/agile-bridge-club/170718.ACA", "A")
    groups = [replace(g, boards=(structs.replace(g.boards[0], deal=PUBLISHED_DEAL),)) for g in event.groups]
    path = publish(tmp_path, replace(event, groups=tuple(groups)))
    assert len(groups) > 1
    for group in groups:
        entry = next(e for e in event.entries if e.id == group.boards[0].results[0].ns.entry)
        page = look_at(path)
        page.evaluate("localStorage.clear()")
        page.reload()
        find(page, entry.players[0].name)
        page.get_by_role("link", name="Hand record").click()
        href = f"#board_results1{event.anchor_suffix(group)}"
        expect(page.locator(".record h3 a")).to_have_attribute("href", href)


def test_a_familiar_or_mistaken_first_name_still_finds_her(howell, look_at, tmp_path):
    event = with_player(howell, "A3", 0, first_name="Margaret", last_name="Thistlequay")
    page = look_at(publish(tmp_path, event))
    for typed, words in [
        ("Maggie Thistlequay", "Choose"),
        ("peggy", "Choose"),
        ("Mragaret Thistle", "Is one"),
    ]:
        page.get_by_role("searchbox").fill(typed)
        expect(page.locator("#find-matches button")).to_contain_text(["Margaret Thistlequay"])
        expect(page.locator("#find-status")).to_contain_text(words)
