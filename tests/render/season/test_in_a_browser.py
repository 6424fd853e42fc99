"""The season's pages as a player meets them: by mouse, keyboard and touch, and without scripts."""

import json
import re
from pathlib import Path
from statistics import fmean

import pytest

from acblmerge.model.people import Player
from benchmarks.made_seasons import Club, make_season
from benchmarks.ratings import read_games
from tests.support.browsing import accessibility_faults, scrolls_sideways, served, write_files
from tests.support.layout import SIZES, large_text_faults
from tests.support.seasons import board, duel, game, pair, person, rendered

DEMO_GAMES = Path(__file__).parents[3] / "sample_data" / "club" / "games"
BLUE, GREY, YELLOW = "rgb(23, 79, 196)", "rgb(216, 223, 220)", "rgb(255, 214, 10)"
WHITE = "rgb(255, 255, 255)"
MARKUP = "</script><img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """Two sessions either side of a mean give the article's 56.96 ± 1.56 and 56.15 ± 0.97."""
    odd = [person("E", MARKUP, person="ide"), Player("", "Name withheld", person="secret", hidden=True)]
    boards = [*duel(*[70, 90] * 5), board(11, (0, 2, 1, 1))]
    games = [
        game(0, [pair("AB", 58.52), pair("CD", 57.12), pair(odd, 50)], boards),
        game(1, [pair("AB", 55.40), pair("CD", 55.18)]),
        game(2, [pair("AF", 40)]),
    ]
    return write_files(tmp_path_factory.mktemp("small"), rendered(games, full_rankings=True)) / "index.html"


@pytest.fixture(scope="module")
def fifty(tmp_path_factory):
    season = make_season(Club(games=24, partnerships=50, swaps=0), seed=0)
    return (
        write_files(tmp_path_factory.mktemp("fifty"), rendered(season.summaries, min_sessions=1))
        / "index.html"
    )


def square(page, row, column):
    return page.locator(".season-view:visible tbody tr").nth(row).locator("td").nth(column)


def style(element, name):
    return element.evaluate("(element, name) => getComputedStyle(element)[name]", name)


def tooltip(page):
    return " ".join(page.get_by_role("tooltip").inner_text().split())


def test_both_views_and_their_tooltips(visit, small):
    page = visit(small)
    places = [(0, 1), (1, 0), (0, 2), (1, 2), (0, 3), (1, 1)]
    squares = [square(page, *place) for place in places]
    assert [each.inner_text() for each in squares] == ["80", "20", "50", "", "–", "–"]
    assert [style(each, "backgroundColor") for each in squares] == [YELLOW, BLUE, WHITE, WHITE, GREY, GREY]
    assert [style(each, "fontStyle") for each in squares[:3]] == ["normal", "normal", "italic"]

    squares[0].hover()
    # Ten boards, each 10 from the mean: the error is sqrt(1000 / 9 / 10). The averages are 0.81 apart.
    assert tooltip(page) == (
        "Pat A & Pat B Average 56.96% ± 1.56 against Pat C & Pat D Average 56.15% ± 0.97 "
        "80.0% ± 3.3 over 10 boards Over-performance +29.2 (expected 50.8%) "
        "The difference is more than chance."
    )
    for each, words in zip(
        squares[2:], ["Too few boards", "never met", "player in common", "themselves"], strict=True
    ):
        each.hover()
        assert words in tooltip(page)

    page.get_by_role("button", name="Against expected").click()
    assert page.get_by_role("tooltip").count() == 0
    assert [each.inner_text() for each in squares[:3]] == ["+29", "−29", "−7"]
    assert [style(each, "backgroundColor") for each in squares[:2]] == [YELLOW, BLUE]
    squares[1].hover()
    assert "20.0% ± 3.3 over 10 boards Over-performance −29.2 (expected 49.2%)" in tooltip(page)
    square(page, 2, 0).hover()
    assert tooltip(page).startswith(f"{MARKUP} E & Name withheld Average 50.00%")


def test_who_is_stronger(visit, small):
    page = visit(small)
    verdict = page.locator("#stronger [role=status]")
    article = "We can be 67% sure that Pat A & Pat B are stronger than Pat C & Pat D."
    assert article in verdict.inner_text()
    page.get_by_label("One partnership").select_option("1")
    assert "two different" in verdict.inner_text()
    page.get_by_label("Another partnership").select_option("0")
    assert article in verdict.inner_text()
    page.get_by_label("Another partnership").select_option("3")
    assert "too soon to say" in verdict.inner_text()


def test_without_scripts_both_views_and_the_leaders_are_there(visit, small):
    page = visit(small, width=360, java_script_enabled=False)
    assert page.locator(".season-grid:visible").count() == 2
    assert page.locator("button:visible, select:visible").count() == 0
    assert "67% sure" in page.locator("#stronger").inner_text()
    assert "rough guess" in page.locator("#stronger").inner_text()


def test_the_keyboard_reaches_every_corner_of_fifty_partnerships(visit, fifty):
    page = visit(fifty)
    names = page.locator("#partnerships tbody a").all_inner_texts()
    assert len(names) == 50
    page.get_by_role("button", name="Against expected").focus()
    moves = [
        ("Tab", 0, 1),
        ("End", 0, 49),
        ("ArrowRight", 0, 49),
        ("PageDown", 10, 49),
        ("Control+End", 49, 49),
    ]
    for key, row, column in [*moves, ("ArrowUp", 48, 49), ("Home", 48, 0)]:
        page.keyboard.press(key)
        assert tooltip(page).startswith(names[row]) and names[column] in tooltip(page)
        # Neither scrolled out of sight nor under the names.
        assert square(page, row, column).evaluate(
            """square => {
                const box = square.getBoundingClientRect();
                const middle = [box.x + box.width / 2, box.y + box.height / 2];
                return square.contains(document.elementFromPoint(...middle));
            }"""
        )
    assert min(square(page, 0, 0).bounding_box()[side] for side in ("width", "height")) >= 24
    assert not scrolls_sideways(page)
    page.keyboard.press("Escape")
    assert page.get_by_role("tooltip").count() == 0
    page.keyboard.press("Tab")
    assert page.locator("#matrix :focus").count() == 0


def test_a_phone_gets_her_own_row_as_a_list_and_the_grid_by_touch(visit, small):
    page = visit(small, width=360, height=700, has_touch=True, is_mobile=True)
    page.evaluate(
        "me => localStorage.setItem('acblmerge:me', me)", json.dumps({"id": "idd", "name": "Pat D"})
    )
    page.reload()
    assert "Pat C & Pat D" in page.locator("#partnerships .mine").inner_text()
    assert page.locator(".season-grid:visible").count() == 0
    items = page.locator(".season-list li")
    assert " ".join(items.inner_text().split()).startswith(
        "20.0% ± 3.3 Pat A & Pat B 10 boards. Expected 49.2%."
    )
    page.locator(".season-one-row select").select_option("0")
    page.get_by_role("button", name="Against expected").tap()
    assert [item.is_visible() for item in items.all()] == [True, False]
    page.get_by_text("1 with too few boards to tell").tap()
    assert [text.split()[0] for text in items.all_inner_texts()] == ["+29.2", "−7.0"]

    page.get_by_role("button", name="Show the whole grid").tap()
    square(page, 1, 2).tap()
    assert "never met" in tooltip(page)
    assert not scrolls_sideways(page)
    page.get_by_role("tooltip").tap()
    assert page.get_by_role("tooltip").count() == 0


def open_boards(page):
    links = page.locator("details[open] .season-boards dd > *")
    links.first.wait_for()
    return links.all_inner_texts()


def test_a_square_or_a_line_opens_its_boards_and_back_keeps_her_choices(visit, small):
    page = visit(small, width=360)
    page.get_by_label("Another partnership").select_option("2")
    page.locator(".season-one-row select").select_option("1")
    page.get_by_role("button", name="Against expected").click()
    shown = page.locator("#stronger [role=status], .season-list").all_inner_texts()
    page.locator(".season-list a").click()
    assert open_boards(page) == [f"Board {n}: {10 + 20 * (n % 2)}%" for n in range(1, 11)]
    page.go_back()
    assert [select.input_value() for select in page.locator("select").all()] == ["1", "0", "2"]
    assert page.locator("#stronger [role=status], .season-list").all_inner_texts() == shown

    page.get_by_role("button", name="Show the whole grid").click()
    square(page, 2, 0).click()  # of the pair with a hidden player
    assert open_boards(page) == ["Board 11: 50%"]
    assert f"The scores of {MARKUP} E & Name withheld, against Pat A & Pat B." in page.inner_text(":target")
    page.go_back()
    square(page, 0, 1).focus()
    page.keyboard.press("Enter")
    assert open_boards(page)[:2] == ["Board 1: 70%", "Board 2: 90%"]


def test_a_long_history_of_boards_comes_a_year_at_a_time(visit, tmp_path):
    one, other = (Player("", "Name withheld", person=secret, hidden=True) for secret in "xy")
    games = [game(31 * month, [pair("AB"), pair([one, "C"])], duel(month)) for month in range(14)]
    games += [
        game(410, [pair([other, "C"]), pair("AB")], duel(25)),
        game(411, [pair([one, "C"]), pair("AB")], duel(1), limit=300),
    ]
    site = write_files(tmp_path, rendered(games, standalone=False, min_sessions=1)) / "season"
    line = "partnerships/ida-idb.html#against-hidden-idc"
    page = visit(f"{site.as_uri()}/{line}")
    assert open_boards(page) == [f"Board 1: {percent}%" for percent in (99, *range(13, 1, -1))]
    page.get_by_role("button", name="Show earlier games (2 more boards)").click()
    link = page.get_by_role("link", name="Board 1: 0%")
    assert link.get_attribute("href") == f"../../{games[0].address}/index.html#board_results1"
    page.get_by_text("1 with too few boards to tell").click()
    page.locator("#against-hidden-idc-2 summary").click()
    page.get_by_role("link", name="Board 1: 75%").wait_for()
    page.goto(f"{site.as_uri()}/2027/open/{line}")
    page.wait_for_url(f"{site.as_uri()}/{line}")
    assert open_boards(page)[0] == "Board 1: 99%"


def test_every_square_leads_to_the_boards_that_give_its_figure(visit, tmp_path):
    site = write_files(
        tmp_path, rendered(make_season(Club(games=12, partnerships=8, tables=4), seed=0).summaries)
    )
    page = visit(site / "index.html")
    squares = page.locator("[data-view=payoff] td[class^=s]:not(.same)")
    links = squares.evaluate_all(
        "squares => squares.map(square => square.querySelector('a').getAttribute('href'))"
    )
    assert len(links) > 40
    for path, _, anchor in (link.partition("#") for link in links):
        assert f'id="{anchor}"' in (site / path).read_text(encoding="utf-8")
    page.goto(f"{site.as_uri()}/{links[0]}")
    page.evaluate("document.querySelectorAll('details').forEach(one => { one.open = true; })")
    page.wait_for_function("[...document.querySelectorAll('details[id]')].every(d => d.querySelector('dd'))")
    for line in page.locator("details[id]").all_inner_texts():
        percent, boards = re.match(r"([\d.]+)%.*?(\d+) boards?", line, re.DOTALL).groups()
        percents = [int(each) for each in re.findall(r"Board \d+: (\d+)%", line)]
        assert (len(percents), fmean(percents)) == (int(boards), pytest.approx(float(percent), abs=0.55))


def test_a_player_finds_herself_and_her_partnerships(visit, small):
    page = visit(small.with_name("players.html"))
    page.evaluate(
        "me => localStorage.setItem('acblmerge:me', me)", json.dumps({"id": "idb", "name": "Pat B"})
    )
    page.reload()
    assert "Pat B: place 1, average 56.96%, 0.00 masterpoints." in page.locator(".season-search").inner_text()
    page.get_by_role("button", name="Sessions").click()
    assert page.locator("tbody th").first.text_content() == "4 Pat A"
    page.get_by_label("Find a name").fill("pat b")
    assert page.locator("tbody th:visible").all_text_contents() == ["1 Pat B", "Pat A & Pat B"]


def test_the_demo_fills_its_matrix():
    page = rendered(read_games(DEMO_GAMES))["index.html"].decode()
    met, never = page.count('<td class="s') - page.count('<td class="same'), page.count('<td class="never')
    assert met > max(400, 3 * never)
    assert met > 2 * page.count(" few")


@pytest.mark.parametrize(
    ("width", "scheme", "others"),
    [(360, "dark", ["players.html", "partnerships/ida-idb.html"]), (1280, "light", [])],
)
def test_every_page_is_accessible(visit, small, width, scheme, others):
    with served(small.parent) as address:
        page = visit(address, width=width, color_scheme=scheme)
        for path in ("index.html", *others):
            page.goto(address + path)
            assert accessibility_faults(page) == []
            assert not scrolls_sideways(page)


def test_every_page_takes_large_text(visit, tmp_path):
    games = make_season(Club(games=6, partnerships=6, tables=3, swaps=0), seed=0).summaries
    site = write_files(tmp_path, rendered(games))
    page = visit(site / "index.html")
    for path in ("index.html", "players.html", "partnerships/p0-p1.html#against-p2-p3"):
        page.goto(f"{site.as_uri()}/{path}")
        assert large_text_faults(page, SIZES[:3]) == []
