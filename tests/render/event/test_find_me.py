"""Finding oneself, by the search box and by the browser's own."""

import json
from dataclasses import replace
from decimal import Decimal

import pytest
from msgspec import structs
from playwright.sync_api import expect

from acblmerge.model.entries import Award, Rank
from acblmerge.model.events import Stratum
from tests.support import small_events
from tests.support.browsing import served
from tests.support.event_pages import publish, with_player

REMEMBERED = "localStorage.getItem('acblmerge:me')"


def find(page, typed):
    page.get_by_label("Find me").fill(typed)
    page.keyboard.press("Enter")


def my_card(page):
    return " ".join(page.inner_text("#me").split())


@pytest.mark.parametrize("from_server", [False, True], ids=["file", "server"])
def test_she_is_remembered_at_another_game_with_another_partner(from_server, howell, look_at, tmp_path):
    zoe, ann = howell.entries[1].players[0], howell.entries[0].players[0]
    later = replace(howell, heading=replace(howell.heading, first_section="B"))
    later = with_player(later, "A2", 0, first_name="Ann", last_name="Abel", person=ann.person)
    later = with_player(later, "A1", 0, first_name="Zoe", last_name="Nunez-Ray", person=zoe.person)
    first, second = (publish(tmp_path / "results", event) for event in (howell, later))
    with served(tmp_path / "results") as site:
        urls = [f"{site}{f.parent.name}/" if from_server else f.as_uri() for f in (first, second)]
        page = look_at(urls[0], width=360, height=640)
        find(page, "nune")
        assert my_card(page).startswith(
            "Zoë Núñez with Dan Dunn · Pair 2 58.89% Percent 1/2nd of 8 0.56 Masterpoints"
        )
        assert json.loads(page.evaluate(REMEMBERED)) == {"id": zoe.person, "name": "Zoë Núñez"}
        assert page.locator(".traveller tr.mine a.mine").all_inner_texts() == ["2 Núñez & Dunn"] * 4
        assert page.inner_text("#board_results5 .my-result") == "You, N-S: +300 for 83%"

        page.goto(urls[1])
        assert my_card(page).startswith("Zoe Nunez-Ray with Bob Baker")
        expect(page.get_by_role("link", name="My scorecard")).to_be_in_viewport()
        page.get_by_role("button", name="Forget me").click()
        assert page.evaluate(REMEMBERED) is None
        assert page.locator(".mine, .my-result").count() == 0
        expect(page.get_by_role("searchbox")).to_be_focused()


def test_typing_lists_those_who_match(howell_page, look_at):
    page = look_at(howell_page)
    for typed, names in {
        "ZOË": ["Zoë"],
        "an": ["Ann", "Dan", "Gus", "Nan"],
        "park p": ["Pam"],
        "xq": [],
    }.items():
        page.get_by_role("searchbox").fill(typed)
        assert [text.split()[0] for text in page.locator("#find-matches button").all_inner_texts()] == names
    expect(page.locator("#find-status")).to_have_text("Nobody of that name played in this game.")


@pytest.mark.parametrize(
    ("stored", "expected"),
    [
        ('{"id": "from-another-key", "name": "Zoe Nunez"}', "Zoë Núñez with"),
        ('{"id": "x", "name": "Val Vine"}', "Val Vine did not play in this game."),
        ('{"id": [', ""),
    ],
    ids=["by-name", "absent", "damaged"],
)
def test_what_was_remembered_may_not_fit_this_game(stored, expected, howell_page, look_at):
    page = look_at(howell_page)
    page.evaluate("value => localStorage.setItem('acblmerge:me', value)", stored)
    page.reload()
    assert my_card(page).startswith(expected)
    assert page.get_by_role("searchbox").is_visible() == (not expected.endswith("with"))


def test_it_works_where_storage_is_refused(howell_page, visit):
    page = visit("about:blank")
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw Error('refused'); }})")
    page.goto(howell_page.as_uri())
    find(page, "abel")
    assert my_card(page).startswith("Ann Abel")


def test_a_link_to_a_board_still_lands_on_it_once_she_is_known(complete, complete_page, look_at):
    page = look_at(complete_page, width=360, height=640)
    find(page, complete.entries[0].players[0].name)
    page.get_by_role("navigation", name="Go to board").get_by_role("link", name="12").click()
    expect(page.locator("#board_results12 .my-result")).to_be_in_viewport()
    page.get_by_role("navigation", name="Boards").get_by_role("link", name="14").click()
    expect(page.locator(".board-strip [aria-current]")).to_have_text("14")
    page.goto("about:blank")
    page.goto(f"{complete_page.as_uri()}#board_results20")
    assert 40 < page.locator("#board_results20").bounding_box()["y"] < 100


def test_she_is_told_which_rank_earned_her_masterpoints(howell, look_at, tmp_path):
    fifth = structs.replace(
        howell.entries[4], section_ranks=(Rank("B", 1, 1),), awards=(Award(Decimal("0.28"), "black", "SB"),)
    )
    entries = (*howell.entries[:4], fifth, *howell.entries[5:])
    page = look_at(publish(tmp_path, replace(howell, entries=entries, strata=(Stratum("A"), Stratum("B")))))
    find(page, "ives")
    assert "5th of 8 0.28 Masterpoints Ranked 1st in the section in strat B." in my_card(page)
    page.get_by_role("link", name="My scorecard").click()
    expect(page.locator(".summary")).to_contain_text("Section rank 1st B")
    assert page.inner_text(".summary").count("1st") == 1
    page.go_back()
    page.get_by_role("button", name="Forget me").click()
    find(page, "abel")
    assert "1/2nd of 8 0.56 Masterpoints My scorecard" in my_card(page)


def test_a_team_is_found_too(look_at, tmp_path):
    page = look_at(publish(tmp_path, small_events.swiss()))
    find(page, "usher")
    assert my_card(page).startswith("Una Usher with Roy Reed, Sue Shaw, Tom Todd · Team 5 18 VPs 4th of 5")
    assert page.locator(".rounds tr.mine").get_attribute("data-entry") == "A5"


def test_the_browsers_search_stops_once_in_the_standings_and_once_on_each_board(howell_page, look_at):
    page = look_at(howell_page)
    page.locator("#pair-A3").get_by_text("Fay Frost").hover()
    page.locator("#pair-A3").get_by_role("link", name="Scorecard").last.click()
    expect(page.locator(".scorecard")).to_be_visible()
    page.go_back()
    expect(page.locator("#standings")).to_be_visible()
    stops = page.evaluate("""() => {
      const stops = [];
      getSelection().collapse(document.body, 0);
      while (find("Frost")) stops.push(getSelection().anchorNode.parentNode.closest("[id]").id);
      return stops;
    }""")
    assert stops == ["leaders", "pair-A3", "results4", "results5", "results6"]
