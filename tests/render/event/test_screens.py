"""Every view at every width, in light and dark, and without JavaScript."""

from dataclasses import replace

import pytest
from msgspec import structs

from acblmerge.model.entries import Rank
from acblmerge.model.events import Stratum
from acblmerge.model.people import Strength
from tests.support import small_events
from tests.support.browsing import accessibility_faults, scrolls_sideways
from tests.support.corpus import CORPUS, expected_events
from tests.support.event_pages import first_boards, go_to, publish, with_player
from tests.support.layout import large_text_faults

WIDTHS = (360, 768, 1280)
SHEETS = {"#pair-A2": ".summary", "#review-A2": ".review", "#hand-record": ".record"}
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("body :not(script)")]
  .filter(element => [...element.childNodes].some(node => node.nodeType === 3 && node.data.trim()))
  .map(element => parseFloat(getComputedStyle(element).fontSize)))"""


def show(page, anchor, awaited):
    go_to(page, anchor)
    page.locator(awaited).first.wait_for()


def assert_fits(page):
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 800})
        assert not scrolls_sideways(page), width
        assert page.evaluate(SMALLEST_TEXT) >= 16, width


@pytest.fixture(scope="module")
def longest_names(corpus):
    files = CORPUS.glob("gamefiles/*/*")
    names = {
        p["name"] for f in files for e in expected_events(f) for pair in e["pairs"] for p in pair["players"]
    }
    return [*sorted(names, key=len)[-3:], f"{'W' * 16} {'W' * 16}"]


@pytest.mark.parametrize("kind", ["howell", "swiss", "grid_report"])
def test_the_longest_names_fit_every_view(kind, longest_names, look_at, tmp_path):
    event = getattr(small_events, kind)()
    seats = [(entry.id, seat) for entry in event.entries for seat in range(len(entry.players))]
    for (entry_id, seat), name in zip(seats, reversed(longest_names), strict=False):
        first, _, last = name.partition(" ")
        event = with_player(event, entry_id, seat, first_name=first, last_name=last)
    page = look_at(publish(tmp_path, event))
    page.get_by_role("searchbox").fill("www")
    page.keyboard.press("Enter")
    assert_fits(page)
    show(page, "#pair-A2", ".summary")
    assert_fits(page)
    if event.groups[0].has_deals:
        show(page, "#hand-record", ".record")
        assert_fits(page)


@pytest.mark.parametrize("game", ["complete_page", "three_sections_page"])
def test_real_games_fit(game, request, look_at):
    page = look_at(request.getfixturevalue(game))
    assert_fits(page)
    show(page, "#pair-A2E", ".summary")
    assert_fits(page)


@pytest.mark.parametrize("kind", ["howell", "swiss", "imp_pairs", "grid_report"])
def test_large_text_overlaps_nowhere_once_she_is_found(kind, look_at, tmp_path):
    """Scorecards, reviews and hand records are in tests/browsers/test_large_text.py."""
    event = getattr(small_events, kind)()
    page = look_at(publish(tmp_path, replace(event, field_strength=Strength(9, 8, 7, 0))))
    page.get_by_role("searchbox").fill("dunn")
    page.keyboard.press("Enter")
    assert large_text_faults(page) == []


def test_large_text_overlaps_nowhere_in_a_real_game_or_its_dialogs(complete, look_at, tmp_path):
    page = look_at(publish(tmp_path, first_boards(complete, 3)))
    assert large_text_faults(page, [(288, 100), (240, 100), (360, 200)]) == []
    for name in ("Copy hands", "Key"):
        page.get_by_role("button", name=name).first.click()
        page.get_by_role("dialog").wait_for()
        assert large_text_faults(page, [(280, 200)]) == []
        page.keyboard.press("Escape")
        page.get_by_role("dialog").wait_for(state="detached")


def test_standings_with_every_column_leave_room_for_the_names(howell, look_at, tmp_path):
    ranks = (Rank("A", 10, 12), Rank("B", 10, 11))
    figures = {"adjustment": "-12", "handicap": "12.5", "carryover": "1234.5", "total": "1456.77"}
    full = small_events.entry(
        1, score="222.27", percent="50", section_ranks=ranks, overall_ranks=ranks, **figures
    )
    entries = (structs.replace(full, stratum="B"), *howell.entries[1:])
    page = look_at(publish(tmp_path, replace(howell, entries=entries, strata=(Stratum("A"), Stratum("B")))))
    for width in (1024, 1152, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        assert not scrolls_sideways(page)
        assert page.locator("#pair-A1 .names").bounding_box()["width"] > 100


def test_diagram_and_traveller_are_side_by_side_on_a_desktop(howell_page, look_at):
    page = look_at(howell_page, width=1280)
    deal, results = (page.locator(part).bounding_box() for part in ("#board4", "#results4"))
    assert deal["y"] == results["y"]
    assert deal["x"] + deal["width"] < results["x"]


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
def test_axe_finds_nothing_in_any_view(width, scheme, howell, look_at, tmp_path):
    (group,) = howell.groups
    crowded = structs.replace(group.boards[0], number=8, results=group.boards[0].results * 3)
    event = replace(
        howell, groups=(replace(group, boards=(*group.boards, crowded)),), field_strength=Strength(9, 8, 7, 0)
    )
    page = look_at(publish(tmp_path, event), width=width, color_scheme=scheme)
    background = page.evaluate("getComputedStyle(document.body).backgroundColor")
    assert background == {"dark": "rgb(16, 20, 19)", "light": "rgb(243, 245, 244)"}[scheme]
    page.get_by_role("searchbox").fill("ives")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Pam Park").hover()
    assert accessibility_faults(page) == []
    page.get_by_role("button", name="Copy hands").first.click()
    page.get_by_role("dialog").wait_for()
    assert accessibility_faults(page, "#copy-aid") == []
    for anchor, awaited in SHEETS.items():
        show(page, anchor, awaited)
        assert accessibility_faults(page) == []


@pytest.mark.parametrize(("width", "scheme"), [(360, "light"), (1280, "dark")])
def test_axe_finds_nothing_in_a_team_event(width, scheme, look_at, tmp_path):
    page = look_at(publish(tmp_path, small_events.swiss()), width=width, color_scheme=scheme)
    assert accessibility_faults(page) == []


def test_without_javascript_everything_to_read_is_there_and_nothing_is_dead(howell_page, visit):
    page = visit(howell_page, width=360, java_script_enabled=False)
    assert page.locator(".standings tbody tr:visible").count() == 8
    assert page.locator(".hand:visible").count() == 4
    assert page.locator(".traveller tbody tr:visible").count() == 13
    assert page.locator("button:visible, input:not(#details):visible").count() == 0
