"""What a board shows, on a game scored by hand."""

import re
from dataclasses import replace
from decimal import Decimal
from urllib.parse import parse_qs, urlsplit

import pytest
from msgspec import structs

from acblmerge.analysis.par import par
from acblmerge.model.boards import Board
from acblmerge.model.cards import Deal, Seat, Side, Vulnerability
from acblmerge.model.double_dummy import Analysis, TotalTricks, TrickTable
from acblmerge.model.events import Scoring
from acblmerge.render.event.diagram import analysis_view, hand_views, par_words
from acblmerge.render.event.play_links import PlayLinks
from acblmerge.render.event.traveller import ordered_results
from acblmerge.render.event.variety import variety
from tests.support import small_events
from tests.support.event_pages import publish, table_text
from tests.support.small_events import PUBLISHED_DEAL, play, result

DEALT = structs.replace(Board.numbered(4), deal=PUBLISHED_DEAL)
LINKS = PlayLinks(DEALT, "4")


def test_the_published_board(howell_page, look_at):
    board = look_at(f"{howell_page.as_uri()}#board_results4").locator("#board_results4")
    assert board.locator(".conditions span").all_inner_texts() == ["West deals", "Both vulnerable"]
    assert board.get_by_role("group", name="West").inner_text().splitlines() == [
        "♠ A 10 9 5 3 2",
        "♥ A J",
        "♦ 9 2",
        "♣ 7 3 2",
    ]
    assert board.locator(".hcp").text_content().split() == ["HCP", "11", "10", "10", "9"]
    assert board.locator(".analysis dt").all_inner_texts() == ["N-S", "E-W", "Par", "LoTT"]
    assert board.locator(".analysis dd").all_inner_texts() == [
        "1♣ 1♦ 1♥ ♠3 NT5",
        "3♠ 1NT ♣5 ♦6 ♥6",
        "N-S -140, 3♠ by E-W",
        "16 - 15 = +1 (tricks - trumps)",
    ]


def test_the_traveller_marks_impossible_leads_by_sign_as_well_as_colour(howell_page, look_at):
    page = look_at(howell_page)
    assert [row[:1] + row[2:] for row in table_text(page, "#results4 tbody tr")] == [
        ["4♠ W -1", "+100", "1 Abel & Baker", "3.00", "2 Núñez & Dunn", "0.00"],
        ["3♠ W =", "-140", "3 East & Frost", "2.00", "4 Grant & Hart", "1.00"],
        ["3♠ W +1", "-170", "7 Moss & Nash", "0.50", "8 Owen & Park", "2.50"],
        ["3♠ W +1", "-170", "5 Ives & Jones", "0.50", "6 King & Lamb", "2.50"],
    ]
    marks = page.locator("#results4 td mark").evaluate_all(
        "marks => marks.map(mark => [mark.textContent, getComputedStyle(mark).backgroundColor])"
    )
    assert marks == [["♠A ✗", "rgb(251, 217, 213)"], ["♦A ?", "rgb(253, 240, 181)"]]
    assert "partner held this card" in page.inner_text("#results4")


def test_leads_show_their_cost_and_those_that_give_nothing_away(howell, look_at, tmp_path):
    board = howell.groups[0].boards[0]
    (solved,) = board.analysis.leads
    made_up = {"H3": 9, "HQ": 9, "S4": 11, "DQ": 9, "D3": 9}
    after = tuple((card, made_up.get(str(card), 10)) for card, _ in solved.tricks_after)
    board = structs.replace(
        board, analysis=replace(board.analysis, leads=(replace(solved, tricks_after=after),))
    )
    page = look_at(publish(tmp_path, small_events.event(howell.entries, [board], top=3)))
    assert [row[1] for row in table_text(page, "#results4 tbody tr")][:2] == ["♠4 cost 2", "♥3"]
    best = " ".join(page.inner_text(".best-leads p").split())
    assert best == "Against ♠ by West: ♥Q 3, any ♦ (declarer takes 9)"


def test_rulings_show_both_sides_and_only_a_pass_out_is_zero(howell_page, look_at):
    page = look_at(howell_page)
    assert [[row[0], row[2], row[4], row[6]] for row in table_text(page, "#results5 tbody tr")] == [
        ["", "N-S +300 E-W AVE+", "2.50", "1.80"],
        ["", "N-S AVE- E-W AVE+", "1.20", "1.80"],
        ["Passed out", "0", "0.50", "1.50"],
        ["", "Not played", "", ""],
    ]
    assert page.inner_text("#board5") == "No hand record for this board."


def test_fouled_and_unfinished_boards_say_so(howell_page, look_at):
    page = look_at(howell_page)
    scores = [row[2] for row in table_text(page, "#results6 tbody tr")]
    assert scores == ["+450 group 1", "+420 group 1", "-100 group 2", "-620 group 2"]
    assert "was fouled" in page.inner_text("#results6")
    assert "No score was entered for N-S 3 against E-W 4." in page.inner_text("#results7")
    assert page.inner_text("#topinfo .notice").startswith("Provisional.")


def test_every_contract_opens_the_card_table(howell_page):
    # West is the declarer in spades, as at the tables. The last two leads were not in North's hand.
    assert re.findall('href="#play-(.*?)"', howell_page.read_text(encoding="utf-8")) == [
        *("4-1CN", "4-1DS", "4-1HN", "4-3SW", "4-1NTE"),
        "4-3SW",
        "4",
        *("4-4SW-S4", "4-3SW-H3", "4-3SW", "4-3SW"),
    ]


def test_the_lead_tells_which_of_a_side_declared_and_a_fouled_table_has_no_link():
    played = result("A1", "A2", -140, 1, 2, replace(play("3S W 9", "DA"), declarer=Side.EW))
    assert LINKS.of_result(played) == "#play-4-3SE-DA"
    assert LINKS.of_result(structs.replace(played, foul_group=1)) == ""


def test_the_hand_viewer_always_gets_a_contract(howell):
    played = howell.groups[0].boards[0]
    unplayed = structs.replace(played, results=(), dealer=Seat.NORTH)
    links = [PlayLinks(board, "4").on_bridge_base() for board in (played, unplayed, DEALT)]
    assert [parse_qs(urlsplit(link).query)["a"] for link in links] == [["3sppp"], ["p3sppp"], ["1nppp"]]


def test_only_a_board_with_many_results_counts_its_scores(howell, look_at, tmp_path):
    lines = [(450, 10.5)] * 2 + [(420, 5)] * 9 + [(-50, 0)]
    results = tuple(result("A1", "A2", score, points, 11 - points) for score, points in lines)
    boards = [Board.numbered(1, results), Board.numbered(2, results[1:])]
    page = look_at(publish(tmp_path, small_events.event(howell.entries, boards, top=11)))
    assert table_text(page, ".frequencies tbody tr") == [
        ["+450", "2", "10.50", "0.50"],
        ["+420", "9", "5.00", "6.00"],
        ["-50", "1", "0.00", "11.00"],
    ]


def test_flattest_and_wildest_boards_and_the_luck_of_a_small_game(howell, look_at, tmp_path):
    scores = {1: [420, 420, 420, -50], 2: [420] * 4, 3: [420, 450, 170, -50]}
    boards = [Board.numbered(n, tuple(result("A1", "A2", s, 1, 2) for s in own)) for n, own in scores.items()]
    page = look_at(publish(tmp_path, small_events.event(howell.entries, boards, top=3)))
    extremes = [" ".join(text.split()) for text in page.locator(".extremes dl").all_inner_texts()]
    assert extremes == ["Flattest Board 2 1.0 Board 1 1.8", "Wildest Board 3 4.0"]
    assert "only 4 results on a board" in page.inner_text(".luck")
    assert "33 percentage points" in page.inner_text(".luck")


def test_a_large_game_has_no_sentence_about_luck(complete):
    assert variety(complete.groups[0]).luck == ""


def test_equal_matchpoints_go_by_strain_level_declarer_and_lead():
    in_order = [
        ("3NT N 10", "C2"),
        ("5S N 11", "C2"),
        ("4S N 11", "HA"),
        ("4S N 11", "H2"),
        ("4S N 11", "CA"),
        ("4S S 11", "SA"),
        ("4H N 11", "SA"),
    ]
    results = [result("A1", "A2", 450, Decimal(3), Decimal(3), play(*line)) for line in in_order]
    assert ordered_results(Board.numbered(1, tuple(reversed(results)))) == results


def test_a_void_is_a_dash():
    north = hand_views(Deal.parse("N:KT74..Q853.AJ962 .Q853.AJ962.KT74 Q853.AJ962.KT74. AJ962.KT74..Q853"))[0]
    assert [ranks for _, ranks in north.suits] == ["K 10 7 4", "—", "Q 8 5 3", "A J 9 6 2"]


def test_partners_who_take_different_tricks():
    table = TrickTable.parse("5a965" + "6aa75" + "33333" * 2)
    analysis = Analysis(table, par(table, Seat.NORTH, Vulnerability.NONE), TotalTricks(15, 17))
    view = analysis_view(analysis, LINKS)
    makes = [(side.making.striptags(), side.failing.striptags()) for side in view.makes]
    assert makes == [("-/1♦ 3/4♥ 4♠", "♣5 NT5/6"), ("", "♣3 ♦3 ♥3 ♠3 NT3")]
    assert re.findall('#play-4-(.*?)"', view.makes[0].making) == ["1DS", "3HN", "4HS", "4SS"]
    assert view.total_tricks == "15 - 17 = -2"


@pytest.mark.parametrize(
    ("ns_tricks", "ew_tricks", "expected"),
    [
        ("66666", "66666", "0, pass out"),
        ("76666", "76666", "±90, 1NT by N-S or 1NT by E-W, whichever side bids first"),
        ("6aa66", "33333", "N-S +420, 4♥ or 4♠ by N-S"),
        ("65a66", "38333", "N-S +300, 4♠X by E-W down 2"),
    ],
    ids=["par-zero", "first-to-bid", "two-games", "sacrifice"],
)
def test_par_in_words(ns_tricks, ew_tricks, expected):
    table = TrickTable.parse(ns_tricks * 2 + ew_tricks * 2)
    assert par_words(par(table, Seat.NORTH, Vulnerability.NONE), LINKS).striptags() == expected


@pytest.mark.parametrize(
    ("dealer", "expected"),
    [
        (Seat.NORTH, "N-S +120, 2NT by South (N-S -100, 3NTX by South down 1, if E-W bid first)"),
        (Seat.EAST, "N-S +120, 2NT by South (N-S -100, 3NTX by South down 1, if E-W bid first)"),
        (Seat.WEST, "N-S -100, 3NTX by South down 1 (N-S +120, 2NT by South, if N-S bid first)"),
    ],
)
def test_a_race_for_par_names_the_side_that_would_gain(dealer, expected):
    # South and West each make 2NT, and their partners do not. Only South, not vulnerable, has a cheap save.
    table = TrickTable.parse(("53333" + "83333") * 2)
    assert par_words(par(table, dealer, Vulnerability.EW), LINKS).striptags() == expected


def test_par_never_breaks_a_side_across_lines(howell_page, look_at):
    par = look_at(howell_page).locator(".par")
    lines = par.evaluate("""par => {
      Object.assign(par.style, {width: "1px", wordBreak: "normal", overflowWrap: "normal"});
      const unbroken = [...par.querySelectorAll(":scope > span")];
      return unbroken.map(words => [words.textContent, words.getClientRects().length]);
    }""")
    assert lines == [["N-S -140,", 1], ["by E-W", 1]]


def test_a_card_that_names_no_board_is_not_headed_flat_and_wild(howell_page, look_at):
    card = look_at(howell_page).locator("#variety")
    assert (card.locator("h2").inner_text(), card.locator("a").count()) == ("Luck", 0)


def test_a_large_swing_in_imps_fits_its_column(howell, look_at, tmp_path):
    boards = [Board.numbered(1, (result("A1", "A2", 980, 10.86, -10.86),))]
    page = look_at(publish(tmp_path, small_events.event(howell.entries, boards, scoring=Scoring.IMPS)))
    cell = page.locator("td.ns-points", has_text="+10.86")
    assert cell.evaluate("cell => cell.scrollWidth <= cell.clientWidth")
