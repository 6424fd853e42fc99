"""What a phone shows of a scorecard and its review, and how far it must scroll."""

import pytest
from playwright.sync_api import expect

from tests.support.coaching import unsolved_event
from tests.support.event_pages import go_to, publish, shown_text
from tests.support.layout import large_text_faults

PHONE = {"width": 390, "height": 740}
AS_IT_IS = [(390, 100)]


def test_the_first_screen_has_the_result_and_every_board_and_the_whole_is_short(complete_page, look_at):
    page = look_at(f"{complete_page.as_uri()}#pair-A2E", **PHONE)
    expect(page.locator(".summary .figures")).to_contain_text("58.35%")
    squares = page.locator(".strip a")
    expect(squares).to_have_count(27)
    for part in (page.locator(".summary .figures"), squares.first, squares.last):
        expect(part).to_be_in_viewport(ratio=1)
    assert [" ".join(squares.nth(n).inner_text().split()) for n in (11, 16)] == ["12▼ 7%", "17▲ 93%"]
    assert page.evaluate("document.documentElement.scrollHeight") <= 3500
    assert large_text_faults(page, AS_IT_IS) == []

    *lines, total = (float(row[-1]) for row in shown_text(page, "#account tr"))
    assert len(lines) == 5
    assert sum(lines) == pytest.approx(total) == pytest.approx(8.35, abs=0.06)
    assert page.locator("#worth-a-look a").count() == 3

    squares.nth(11).click()
    expect(page.locator(".own .why")).to_contain_text("bid game")
    for scrolled in (0, 10_000):
        page.evaluate("y => scrollTo(0, y)", scrolled)
        expect(page.get_by_role("link", name="Next")).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="Was it a good contract?").click()
    assert "#odds-12-3HE" in page.url


def test_imps_stand_clear_of_their_unit(corpus, look_at, tmp_path):
    path = publish(tmp_path, unsolved_event(corpus / "usebio/cross-imp-pairs.xml"))
    page = look_at(f"{path.as_uri()}#pair-2", **PHONE)
    page.locator(".scorecard").wait_for()
    assert large_text_faults(page, [*AS_IT_IS, (360, 100)]) == []


def test_a_team_s_review_has_both_tables_and_its_scorecard_takes_one_sheet(corpus, look_at, tmp_path):
    path = publish(tmp_path, unsolved_event(corpus / "usebio/multiple-teams.xml"))
    page = look_at(f"{path.as_uri()}#pair-3", **PHONE)
    page.locator("#sheet .match-sheet").first.wait_for()
    assert page.evaluate("document.documentElement.scrollHeight") <= 3500
    for paper in ("Letter", "A4"):
        assert page.pdf(format=paper).count(b"/Type /Page\n") == 1

    go_to(page, "#review-3-12")
    expect(page.locator(".own .other-table")).to_contain_text("3♠ N -1 -100")
    scores = [int(row[1]) for row in shown_text(page, ".field tbody tr")]
    assert scores == sorted(scores, reverse=True)
    assert {500, 100} <= set(scores)

    go_to(page, "#standings")
    page.get_by_role("searchbox").fill("jeff snow")
    page.keyboard.press("Enter")
    expect(page.locator("#board_results12 .my-result")).to_have_text(
        ["Lavell & O'Farrell, E-W: -620 for -12 IMPs", "You, N-S: -100 for -12 IMPs"]
    )
    go_to(page, "#review-3-12")
    expect(page.locator(".own .seated")).to_contain_text("Your teammates’ table")
