"""What players do most, Back included, in WebKit and Firefox. The other page tests use Chromium."""

import json
import re

import pytest
from selenium.webdriver import Keys

from tests.support.page_kinds import one_of_each_kind

WITH_HANDS = "2026-02-02-afternoon-999001-a"
TEAMS = "2026-02-05-afternoon-999001-a"


@pytest.fixture(scope="module")
def her(whole_site):
    """Someone who played in the game with hands, her pair, and its percentage."""
    pairs = json.loads((whole_site / WITH_HANDS / "results.json").read_bytes())["pairs"]
    pair = next(pair for pair in pairs if pair["players"][0]["name"] != "Name withheld")
    return pair["players"][0]["name"], pair["id"], f"{pair['percent']:.2f}"


def test_every_kind_of_page_opens_and_back_leaves_it(player, whole_site):
    paths = one_of_each_kind(whole_site)
    for path in paths:
        player.open(path)
        player.sees("h1")
        assert player.browser.execute_script("return document.body.scrollWidth <= innerWidth"), path
    player.goes_back()
    player.arrives_at(paths[-2])


def test_she_finds_herself_reads_her_scorecard_and_comes_back(player, her):
    name, pair, percent = her
    player.open("index.html")
    player.clicks(f"a[href^='{WITH_HANDS}']")
    player.types("#find-name", name[1:])
    player.clicks("#find-matches button", name)
    player.sees("#me", percent)
    player.clicks("#me a", "My scorecard")
    player.sees("#sheet h1")
    player.clicks("#sheet a[href^='#review-']")
    player.sees("#sheet .review")
    player.goes_back()
    player.clicks("#sheet .scorecard a[href='#board_results3']")
    player.has_in_view("#board_results3")
    player.sees("#board_results3 tr.mine")
    player.goes_back()
    player.arrives_at(f"#pair-{pair}")
    player.sees("#sheet", percent)
    player.goes_back()
    player.sees("#standings")
    player.goes_back()
    player.sees("#welcome", name)
    player.sees(".own-result", percent)


def test_a_board_its_hands_and_the_hand_record(player):
    player.open(f"{WITH_HANDS}/index.html")
    player.clicks(".board-links a", "2")
    player.has_in_view("#board_results2")
    deal, traveller = (player.sees(part).rect for part in ("#board2", "#results2"))
    assert deal["x"] + deal["width"] <= traveller["x"], "the traveller is beside the diagram"
    player.clicks("#board_results2 button", "Copy hands")
    player.clicks("#copy-aid button", "Close")
    player.sees_no("#copy-aid")
    player.clicks("a[href='#hand-record']")
    player.sees("#sheet .record")
    player.goes_back()
    player.sees_no("#sheet")
    player.arrives_at("#board_results2")


def test_the_card_table_solves_plays_and_back_leaves_it(player, whole_site):
    board = json.loads((whole_site / WITH_HANDS / "results.json").read_bytes())["boards"][0]
    player.open(f"{WITH_HANDS}/index.html#board_results1")
    player.browser.execute_script("location.hash = '#play-1-1NTN'")
    player.sees("[data-card][data-tricks]")
    leads = player.shown("[data-card][data-tricks]")
    # The first figure of DDS's table is North's tricks in notrump.
    assert min(int(lead.get_attribute("data-tricks")) for lead in leads) == int(board["double_dummy"][0], 16)
    card = leads[-1].get_attribute("data-card")
    player.clicks(f"[data-card={card}]")
    player.arrives_at(f"#play-1-1NTN-{card}")
    player.goes_back()
    player.sees_no("#card-table")
    player.has_in_view("#board_results1")


def test_a_contracts_chances_are_worked_out_in_workers(player):
    player.open(f"{WITH_HANDS}/index.html#board_results1")
    player.browser.execute_script("location.hash = '#odds-1-7NTN'")
    player.sees("[data-layouts='400'][data-makes='0']", "never made")
    player.goes_back()
    player.sees_no("#card-table")


def test_a_team_game(player):
    player.open(f"{TEAMS}/index.html")
    player.clicks("#rounds [data-tip]")
    player.sees("#tooltip")
    # Its middle is under a name, which has a tooltip.
    player.types("#standings a[href^='#pair-']", Keys.ENTER)
    player.sees("#sheet h1")
    player.goes_back()
    player.has_in_view("#standings")


def test_from_the_home_page_to_a_player_and_her_games(player, her):
    name, *_ = her
    player.open("index.html")
    player.types("#name", name)
    player.clicks("form button", "Find")
    player.sees("#player-count", "1 found")
    player.clicks("#players a", name)
    player.clicks("#this-is-me")
    player.clicks("details.fold summary")
    player.clicks(f".played-games a[href*='{WITH_HANDS}']")
    player.sees("#sheet", name)
    player.goes_back()
    player.sees("#this-is-me[aria-pressed=true]")
    player.goes_back()
    player.sees("#player-count", "1 found")


def test_the_races_unfold_sort_and_put_her_places_first(player):
    player.open("index.html")
    player.clicks("nav a", "Races")
    player.clicks(".race-wide button", "Show all")
    leader = player.sees(".race-wide tbody a").text
    player.clicks(".race-wide tbody a")
    player.clicks("#this-is-me")
    player.sees(".own-places li")
    player.goes_back()
    player.sees("#own-places", leader)
    player.clicks(".race-wide thead button", "Player")
    player.sees(".race-wide [aria-sort=ascending]", "Player")


def test_the_next_games_and_the_archive(player):
    player.open("index.html")
    # The page has only "Mondays". Its script works out the dates.
    player.until(
        lambda: re.search(r"Today|Tomorrow|Mon\w*,? \w+ \d", player.sees("#next-games li").text), "a date"
    )
    player.clicks("nav a", "Archive")
    player.arrives_at("archive/index.html")
    player.clicks("main a[href$='2026-02.html']")
    player.arrives_at("2026-02.html")
    player.clicks(f"main a[href*='{TEAMS}']")
    player.sees("#rounds")
    player.goes_back()
    player.sees("h1", "February")


def test_the_season_a_partnership_and_the_field(player):
    player.open("index.html")
    player.clicks("nav a", "Season")
    player.clicks("button[data-show=over]")
    player.sees_no("[data-view=payoff]")
    season = player.browser.current_url
    player.clicks("[data-view=over] tbody td:not(.same):not(.never)", "+")
    player.clicks(".season-boards a", "Board")
    player.sees(".traveller tr")
    player.goes_back()
    player.sees(".season-boards a", "Board")
    player.goes_back()
    player.arrives_at(season)
    player.clicks(".tabs a", "In depth")
    player.clicks("a[href*='field/']")
    player.clicks("main a[href^='compare-']")
    player.sees("h1", "299er")
    player.goes_back()
    player.sees("#in-short")
