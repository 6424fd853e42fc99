"""A pair's scorecard, as a list of its boards."""

from decimal import Decimal

import pytest
from msgspec import structs
from playwright.sync_api import expect

from acblmerge.analysis.places import places
from acblmerge.model.entries import Rank
from acblmerge.model.held_boards import with_published_boards, without_boards
from acblmerge.model.matchpoints import percent_of
from acblmerge.model.summaries import summarise
from tests.support import small_events
from tests.support.browsing import served
from tests.support.event_pages import go_to, publish, shown_text


def scorecard(page):
    headings, *rows = shown_text(page, ".scorecard tr")
    return [dict(zip(headings, row, strict=True)) for row in rows]


def test_every_board_is_from_the_pairs_own_side(howell_page, look_at):
    lines = scorecard(look_at(f"{howell_page.as_uri()}#pair-A1"))
    columns = ("Board", "Side", "Opponents", "Contract", "Score", "MP", "Percent")
    assert [[line[column] for column in columns] for line in lines] == [
        ["4", "N-S", "2 Núñez & Dunn", "4♠ W -1", "+100", "3.00", "100%"],
        ["5", "E-W", "2 Núñez & Dunn", "", "AVE+", "1.80", "60%"],
        ["6", "N-S", "2 Núñez & Dunn", "", "+420", "0.50", "17%"],
        ["7", "N-S", "2 Núñez & Dunn", "", "Late play", "", ""],
    ]


def test_a_phone_says_in_words_what_the_headings_would(howell_page, look_at):
    page = look_at(f"{howell_page.as_uri()}#pair-A6", width=360)
    row = page.locator(".scorecard tbody tr").first
    assert " ".join(row.inner_text().split()).startswith(
        "4 E-W against Ives & Jones 3♠ W +1 Their lead ♦A ? +170 2.50 MP 83%"
    )


@pytest.mark.parametrize(
    ("points", "top", "expected"),
    [("1.2", "1.4", 85.714), ("4.01", "4", 100), ("-0.1", "4", 0), ("0", "0", 50)],
)
def test_a_percentage_lies_between_0_and_100(points, top, expected):
    assert float(percent_of(Decimal(points), Decimal(top))) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("from_server", [False, True], ids=["file", "server"])
def test_open_sort_follow_a_board_and_come_back(from_server, howell_page, look_at):
    with served(howell_page.parents[1]) as site:
        page = look_at(
            site + howell_page.parent.name + "/" if from_server else howell_page, width=360, height=640
        )
        link = page.locator("#pair-A2").get_by_role("link", name="Scorecard")
        link.scroll_into_view_if_needed()
        place_in_standings = page.evaluate("scrollY")
        link.click()
        expect(page.get_by_role("heading", level=1)).to_have_text("Zoë Núñez & Dan Dunn")
        assert page.url.endswith("#pair-A2")
        assert page.evaluate("scrollY") == 0
        assert "Adjustment +0.30" in page.inner_text(".summary")

        page.get_by_role("button", name="By result").click()
        assert [line["Board"] for line in scorecard(page)] == ["5", "6", "4", "7"]
        page.get_by_role("link", name="Board 6", exact=True).click()
        expect(page.locator("#board_results6 h3")).to_be_in_viewport()

        page.go_back()
        expect(page.get_by_role("link", name="Board 6", exact=True)).to_be_in_viewport()
        assert [line["Board"] for line in scorecard(page)] == ["5", "6", "4", "7"]
        page.go_back()
        expect(link).to_be_in_viewport()
        assert page.evaluate("scrollY") == place_in_standings


def test_a_rank_that_is_the_place_is_said_once(howell_page, look_at):
    summary = look_at(f"{howell_page.as_uri()}#pair-A1").inner_text(".summary")
    assert summary.count("1/2nd") == 1


def test_an_overall_rank_that_is_the_place_is_said_once_on_a_phone(look_at, tmp_path):
    first = small_events.entry(1, percent="60", overall_ranks=(Rank("A", 1, 1),))
    event = small_events.event([first, small_events.entry(2, percent="40")])
    page = look_at(publish(tmp_path, event), width=360)
    assert page.inner_text("#pair-A1").count("1st") == 1
    go_to(page, "pair-A1")
    assert page.inner_text(".summary").count("1st") == 1


def test_held_boards_are_named_and_count_for_nothing_in_the_account(howell, look_at, tmp_path):
    event = with_published_boards(howell, without_boards(summarise(howell), [5, 6, 7]))
    page = look_at(f"{publish(tmp_path, event).as_uri()}#pair-A1")
    expect(page.locator(".summary")).to_contain_text("may still be played")
    assert page.locator(".strip a").count() == 1
    assert shown_text(page, "#account tfoot tr") == [["On 1 board", "+50.0"]]


def test_an_unknown_pair_shows_the_results(howell_page, look_at):
    expect(look_at(f"{howell_page.as_uri()}#pair-Z9").get_by_role("heading", level=1)).to_have_text(
        "Open Game"
    )


def test_places_go_on_below_the_stored_ranks_and_skip_the_ineligible():
    percents = {1: "60", 2: "55", 3: "50", 4: "50", 5: "35"}
    pairs = [small_events.entry(n, percent=percent, eligible=n != 1) for n, percent in percents.items()]
    pairs[1] = structs.replace(pairs[1], section_ranks=(Rank("A", 1, 1),))
    found = {
        id_: (p.rank.first, p.rank.last, p.out_of) for id_, p in places(small_events.event(pairs)).items()
    }
    assert found == {"A2": (1, 1, 4), "A3": (2, 3, 4), "A4": (2, 3, 4), "A5": (4, 4, 4)}


def test_no_place_is_made_up_where_the_scores_contradict_the_stored_ranks():
    pairs = [
        small_events.entry(1, percent="60"),
        small_events.entry(2, percent="55", handicap="9", section_ranks=(Rank("A", 1, 1),)),
    ]
    assert list(places(small_events.event(pairs))) == ["A2"]
