"""Going over the game with partner."""

from playwright.sync_api import expect

from tests.support import small_events
from tests.support.event_pages import go_to, publish, table_text

FROM_THE_TOP = """hands => hands
  .map(hand => [hand.getBoundingClientRect(), hand.getAttribute("aria-label")])
  .sort(([one], [other]) => one.top - other.top || one.left - other.left).map(([, seat]) => seat)"""


def review(look_at, page, address):
    page = look_at(f"{page.as_uri()}#review-{address}", width=360, height=640)
    page.locator(".review").wait_for()
    return page


def test_a_step_is_from_the_pairs_own_side(howell_page, look_at):
    page = review(look_at, howell_page, "A4-4")
    assert page.locator(".review .hand").evaluate_all(FROM_THE_TOP) == ["West", "South", "North", "East"]
    assert page.text_content(".review .compass .seat-S") == "E"
    assert page.text_content(".review .hcp .seat-N") == "9"
    expect(page.locator(".own")).to_contain_text("+140 for 33%")
    expect(page.locator(".own")).to_contain_text("Their lead ♥3")
    assert [row[:4] for row in table_text(page, ".field tr")] == [
        ["Contract", "E-W score", "Tables", "%"],
        ["3♠ W +1", "+170", "2", "83%"],
        ["3♠ W =", "+140", "1", "33%"],
        ["4♠ W -1", "-100", "1", "0%"],
    ]
    expect(page.locator(".field .mine")).to_contain_text("+140")
    assert page.get_attribute(".field .mine a", "href") == "#play-4-3SW"
    page.get_by_role("link", name="Play it again").click()
    page.locator("#card-table").wait_for()
    assert page.url.endswith("#play-4-3SW-H3")
    page.go_back()
    expect(page.get_by_role("link", name="Play it again")).to_be_focused()
    page.locator(".review .par a").first.click()
    expect(page.locator(".holding.at-bottom")).to_contain_text("East")
    go_to(page, "#review-A3-4")
    expect(page.locator(".own")).to_contain_text("Our lead ♥3")
    assert page.locator(".review .hand").evaluate_all(FROM_THE_TOP) == ["North", "West", "East", "South"]


def test_the_steps_go_in_order_or_worst_first_and_back_leaves_them(howell_page, look_at):
    page = look_at(f"{howell_page.as_uri()}#pair-A1", width=360, height=640)
    page.get_by_role("link", name="Go over the game with partner").click()
    title = page.locator("#sheet h1")
    expect(title).to_have_text("Board 4")
    page.get_by_role("link", name="Next").click()
    page.keyboard.press("Enter")
    expect(title).to_have_text("Board 6")
    expect(page.locator(".review")).to_contain_text("was fouled")
    assert page.locator('.review [href^="#play"]').count() == 0
    page.get_by_role("link", name="Worst first").click()
    # 0.5, 1.8 and 3 matchpoints, and a late play.
    for number in (6, 5, 4, 7):
        expect(title).to_have_text(f"Board {number}")
        page.keyboard.press("ArrowRight")
    expect(page.get_by_role("link", name="Finish")).to_be_visible()
    page.go_back()
    expect(title).to_have_text("Ann Abel & Bob Baker")


def test_a_board_that_a_team_played_twice_has_two_steps(look_at, tmp_path):
    page = review(look_at, publish(tmp_path, small_events.board_a_match()), "A1")
    first = page.inner_text("#sheet h1"), page.inner_text(".field thead")
    page.get_by_role("link", name="Next").click()
    page.reload()
    expect(page.locator("#sheet h1")).to_have_text(first[0])
    assert page.inner_text(".field thead") != first[1]


def test_the_analysis_stays_under_the_deal_however_long_her_table_s_story(howell_page, look_at):
    page = look_at(f"{howell_page.as_uri()}#review-A1-4")
    page.locator(".played").evaluate("part => part.style.height = '900px'")
    deal, analysis = (page.locator(f".review .{part}").bounding_box() for part in ("dealt", "analysis"))
    assert 0 < analysis["y"] - deal["y"] - deal["height"] < 30
