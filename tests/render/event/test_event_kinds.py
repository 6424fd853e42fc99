"""Teams, other forms of scoring, and games with less than everything."""

from dataclasses import replace

from acblmerge.model.people import Strength
from tests.support import small_events
from tests.support.event_pages import go_to, publish, shown_text, table_text, with_player


def open_scorecard(page, entry_id):
    go_to(page, f"#pair-{entry_id}")
    page.locator(".summary").wait_for()


def test_a_swiss_with_a_bye_and_a_three_way(look_at, tmp_path):
    page = look_at(publish(tmp_path, small_events.swiss()))
    rows = table_text(page, ".rounds tbody tr")
    assert [row[1] for row in rows] == ["28", "21", "20", "18", "15"]
    assert rows[3] == ["5 Reed, Shaw, Todd, Usher", "18", "Bye 12 VP", "v3 -8 2 VP v1 -2 4 VP"]
    assert page.locator("#board4 .hand").count() == 4
    open_scorecard(page, "A5")
    assert [[row[0], *row[2:]] for row in table_text(page, ".match-list tbody tr")] == [
        ["1", "", "12 VP"],
        ["2", "-8", "2 VP"],
        ["2", "-2", "4 VP"],
    ]


def test_a_knockout_goes_by_wins_and_stops_at_a_loss(look_at, tmp_path):
    rows = table_text(look_at(publish(tmp_path, small_events.knockout())), ".rounds tbody tr")
    assert [[row[0][0], *row[1:]] for row in rows] == [
        ["3", "2", "v4 +1 Won", "v1 +5 Won"],
        ["1", "1", "v2 +30 Won", "v3 -5 Lost"],
        ["2", "0", "v1 -30 Lost", ""],
        ["4", "0", "v3 -1 Lost", ""],
    ]


def test_imp_pairs_have_signed_imps_and_no_percentages(look_at, tmp_path):
    page = look_at(publish(tmp_path, small_events.imp_pairs()))
    assert table_text(page, ".traveller tr")[:2] == [
        ["N-S score", "N-S", "IMPs", "E-W", "IMPs"],
        ["+420", "3 East & Frost", "+6.00", "4 Grant & Hart", "-6.00"],
    ]
    open_scorecard(page, "A1")
    assert shown_text(page, "#account tfoot tr") == [["On 1 board", "-6.0"]]
    assert "%" not in page.inner_text("main")


def test_an_individual_has_four_players_in_a_row_and_a_partner_on_the_scorecard(look_at, tmp_path):
    page = look_at(publish(tmp_path, small_events.individual()))
    names = page.locator(".traveller tbody tr").first.get_by_role("link").all_inner_texts()
    assert names == ["1 Abel", "3 Núñez", "2 Baker", "4 Dunn"]
    open_scorecard(page, "A3")
    headings, line = shown_text(page, ".scorecard tr")
    assert (headings[2], line[2], line[4]) == ("Partner", "1 Abel", "+420")


def test_a_board_a_match_team_has_both_tables(look_at, tmp_path):
    page = look_at(publish(tmp_path, small_events.board_a_match()))
    open_scorecard(page, "A1")
    assert [[row[1], row[3]] for row in shown_text(page, ".scorecard tbody tr")] == [
        ["N-S", "+430"],
        ["E-W", "-420"],
    ]
    assert "listed twice" not in page.inner_text("main")


def test_a_board_grid_names_no_opponents(look_at, tmp_path):
    page = look_at(publish(tmp_path, small_events.grid_report()))
    assert table_text(page, ".unpaired tbody tr") == [
        ["3 East & Frost", "+420", "1.00"],
        ["1 Abel & Baker", "-50", "0.00"],
        ["2 Núñez & Dunn", "+50", "1.00"],
        ["4 Grant & Hart", "-420", "0.00"],
    ]
    open_scorecard(page, "A2")
    assert shown_text(page, ".scorecard tr") == [
        ["Board", "Side", "Score", "MP", "Percent", "Bottom to top", "Why"],
        [
            "1",
            "E-W",
            "+50",
            "1.00",
            "100%",
            "",
            "You scored +50, where the other pair had a game made against them.",
        ],
    ]


def test_standings_alone_with_a_handicap_and_an_unnamed_seat(look_at, tmp_path):
    pairs = [small_events.entry(1, score="50", percent="40", handicap="12.5"), small_events.entry(2)]
    event = with_player(
        replace(small_events.event(pairs), handicapped=True), "A1", 1, first_name="", last_name=""
    )
    page = look_at(publish(tmp_path, event))
    assert page.locator("h2").all_inner_texts() == ["Standings"]
    headings, first, _ = table_text(page, ".standings tr")
    assert dict(zip(headings, first, strict=True)) == {
        "Pair": "1",
        "Players": "Ann Abel Unnamed",
        "Percent": "40.00%",
        "Score": "50.00",
        "Handicap": "12.50",
        "": "Scorecard",
    }
    open_scorecard(page, "A1")
    assert page.locator(".scorecard, #account").count() == 0


def test_winners_give_rank_basis_points_and_colour(howell_page, look_at):
    assert table_text(look_at(howell_page), ".winners tbody tr")[0] == [
        *("Ann Abel Bob Baker", "1", "58.89%"),
        *("1/2nd SA", "0.56", "0.45 black + 0.11 red"),
    ]


def test_the_field_strength_bar_is_logarithmic(howell, look_at, tmp_path):
    halfway = Strength(mean=1210.42, geometric_mean=20_000**0.5, players=13, left_out=3)
    page = look_at(publish(tmp_path, replace(howell, field_strength=halfway)))
    assert page.locator("#field-strength b").all_inner_texts() == ["141", "1,210"]
    assert "Covers 13 players; 3 left out" in page.inner_text("#field-strength")
    assert page.get_attribute("#fsbar > div > div", "style") == "width:50.0%"
