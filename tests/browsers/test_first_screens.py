"""What a phone shows before she scrolls: the answer that she came for."""

import json

import pytest

from tests.support.page_kinds import one_of_each_kind

PHONE = {"width": 390, "height": 740}


def ends_at(page, selector, nth=0):
    box = page.locator(f"{selector} >> visible=true").nth(nth).bounding_box()
    return box["y"] + box["height"]


def test_every_kind_of_game_opens_on_its_winners_and_find_me_or_her_own_result(whole_site, visit):
    page = visit(whole_site / "index.html", **PHONE)
    for path in (path for path in one_of_each_kind(whole_site) if path[0].isdigit()):
        page.goto((whole_site / path).as_uri())
        assert ends_at(page, "#topinfo") <= PHONE["height"], path
        assert page.locator("#topinfo").get_by_role("searchbox").is_visible()

    pairs = {
        each: json.loads(each.read_bytes()).get("pairs", []) for each in whole_site.glob("*/results.json")
    }
    results = max(pairs, key=lambda each: sum(pair["id"].endswith("E") for pair in pairs[each]))
    page.goto(results.with_name("index.html").as_uri())
    in_order = sorted(pairs[results], key=lambda pair: -pair["percent"])
    for direction in "NE":
        winners = next(pair for pair in in_order if pair["id"].endswith(direction))
        assert ends_at(page, f"text={winners['players'][0]['name']}") <= PHONE["height"]
    page.get_by_role("searchbox").fill(in_order[-1]["players"][0]["name"])
    page.keyboard.press("Enter")
    page.reload()
    assert ends_at(page, f"text={in_order[-1]['percent']:.2f}%") <= PHONE["height"]


@pytest.mark.parametrize(
    ("path", "answer", "count"),
    [
        ("index.html", ".game .winners", 1),
        ("season/2026/index.html", "#partnerships tbody tr", 5),
        ("races/index.html", "tbody tr", 5),
    ],
)
def test_a_page_opens_on_its_main_table(whole_site, visit, path, answer, count):
    assert ends_at(visit(whole_site / path, **PHONE), answer, count - 1) <= PHONE["height"]


def test_a_players_page_opens_on_her_chart_and_is_short(whole_site, visit):
    careers = (path for path in (whole_site / "players").glob("*.html") if path.stem != "index")
    page = visit(max(careers, key=lambda path: path.stat().st_size), **PHONE)
    assert ends_at(page, ".form") <= PHONE["height"]
    assert page.evaluate("document.documentElement.scrollHeight") <= 4000


def test_back_to_the_players_keeps_the_search(whole_site, visit):
    page = visit(whole_site / "players" / "index.html", **PHONE)
    surname = page.locator(".players b").last.inner_text()
    page.get_by_role("searchbox").fill(surname)
    found = page.locator(".players a:visible").all_inner_texts()
    page.locator(".players a:visible").first.click()
    page.wait_for_selector("#this-is-me")
    page.go_back()
    assert page.get_by_role("searchbox").input_value() == surname
    assert page.locator(".players a:visible").all_inner_texts() == found


def test_back_to_the_races_keeps_show_all(whole_site, visit):
    page = visit(whole_site / "races" / "index.html", **PHONE)
    page.locator("#masterpoints").get_by_role("button", name="Show all").click()
    page.locator("#masterpoints .name").last.click()
    page.wait_for_selector("#this-is-me")
    page.go_back()
    assert page.locator("#masterpoints .name").last.is_visible()
