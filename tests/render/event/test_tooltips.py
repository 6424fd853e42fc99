from dataclasses import replace
from decimal import Decimal

import pytest
from msgspec import structs
from PIL import Image
from playwright.sync_api import expect

from acblmerge.render.event.names import approximate_holding
from tests.support import small_events
from tests.support.event_pages import publish, with_player


@pytest.fixture
def page_with_a_face(howell, tmp_path):
    Image.new("RGB", (120, 150)).save(tmp_path / "face.jpg")
    return publish(tmp_path, with_player(howell, "A3", 0, masterpoints=Decimal("1234.56"), photo="face.jpg"))


def test_by_hover_and_by_keyboard(page_with_a_face, look_at):
    page = look_at(page_with_a_face)
    name, tooltip = page.get_by_role("button", name="Eve East"), page.get_by_role("tooltip")
    name.hover()
    assert tooltip.inner_text().splitlines() == [
        "Eve East",
        "About 1,200 masterpoints",
        "All games",
        "Scorecard",
    ]
    expect(tooltip.get_by_role("img")).to_have_js_property("naturalWidth", 120)
    assert tooltip.get_by_role("link").first.get_attribute("href") == "../players/id4.html"
    page.mouse.move(0, 0)
    expect(tooltip).to_be_hidden()

    name.focus()
    page.keyboard.press("Tab")
    expect(tooltip.get_by_role("link").first).to_be_focused()
    page.keyboard.press("Escape")
    expect(tooltip).to_be_hidden()
    expect(name).to_be_focused()
    page.keyboard.press("Enter")
    expect(tooltip).to_be_visible()
    assert "1234" not in page.content().replace(",", "")


def test_by_tap_with_faces_off_at_first_on_a_phone(page_with_a_face, visit):
    page = visit(page_with_a_face, width=360, height=640, has_touch=True)
    name, tooltip = page.get_by_role("button", name="Eve East"), page.get_by_role("tooltip")
    name.tap()
    expect(tooltip).to_be_in_viewport(ratio=1)
    assert tooltip.get_by_role("img").count() == 0
    name.tap()
    expect(tooltip).to_be_hidden()
    page.get_by_label("Show faces").tap()
    page.reload()
    name.tap()
    expect(tooltip.get_by_role("img")).to_be_visible()
    page.touchscreen.tap(3, 300)
    expect(tooltip).to_be_hidden()


def test_without_photos_there_is_no_switch(howell_page):
    assert "Show faces" not in howell_page.read_text(encoding="utf-8")


def test_an_opponents_number_gives_members_means_and_seed(look_at, tmp_path):
    swiss = with_player(small_events.swiss(), "A3", 0, first_name="", last_name="Name withheld", hidden=True)
    page = look_at(publish(tmp_path, swiss))
    page.get_by_role("button", name="v2").first.hover()
    assert page.inner_text("#tooltip").splitlines() == [
        *("Team 2", "Eve East", "Fay Frost", "Gus Grant", "Hal Hart"),
        *("Mean 3,001 masterpoints", "Geometric mean 1,625", "Seeded 4th", "Scorecard"),
    ]
    page.get_by_role("button", name="v3").first.focus()
    assert page.inner_text("#tooltip").startswith("Team 3\nName withheld")
    assert "mean" not in page.inner_text("#tooltip").lower()


def test_a_mean_of_one_holding_is_not_published(tmp_path):
    swiss = small_events.swiss()
    team = swiss.entries[0]
    alone = structs.replace(
        team, strength=replace(team.strength, mean=777.0, geometric_mean=777.0, players=1)
    )
    page = publish(tmp_path, replace(swiss, entries=(alone, *swiss.entries[1:])))
    assert "ean 777" not in page.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("holding", "expected"),
    [
        ("0", "Under 1 masterpoint"),
        ("1.2", "About 1 masterpoint"),
        ("7.5", "About 8 masterpoints"),
        ("547", "About 550 masterpoints"),
        ("996", "About 1,000 masterpoints"),
        ("15499", "About 15,000 masterpoints"),
    ],
)
def test_holdings_have_two_significant_figures(holding, expected):
    assert approximate_holding(Decimal(holding)) == expected
