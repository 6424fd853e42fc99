"""The races and a player's places in them, as she finds them."""

import datetime as dt
import json
import re
from decimal import Decimal
from html import unescape

import pytest
from msgspec import structs
from playwright.sync_api import expect

from acblmerge.model.people import Player
from sample_data.simulation import PairsGame, invent_players
from tests.support.browsing import accessibility_faults
from tests.support.layout import large_text_faults
from tests.support.races import race_tables
from tests.support.running import QUICK, broken_links, contents, new_club, ok, save

ZOE = Player("Zoë", "O'Dea </script>", "1234567", Decimal(300))
MEMBERS = [ZOE, *invent_players(27, "races")]
MEMBERS[4] = structs.replace(MEMBERS[4], first_name=MEMBERS[2].first_name, last_name=MEMBERS[2].last_name)
SETTINGS = f"""{QUICK}show_masterpoints: true
series: [{{name: Winter <b>Ladder, start: 2025-12-01, end: 2026-02-28, best: 2, by: partnership}}]
"""


def monday(week, players=MEMBERS, **details):
    date = dt.date(2026, 1, 5) + dt.timedelta(weeks=week)
    return PairsGame(**{"date": date, "boards_per_round": 1, "players": players} | details).play()


GONE = Player("Only", "December", "2345678")
FORMERLY = structs.replace(MEMBERS[7], last_name="Maidenname")
LAST_YEAR = [*MEMBERS[:7], FORMERLY, *MEMBERS[8:-1], GONE]
EVENTS = [monday(-2, LAST_YEAR), monday(0, rating="NAP club"), monday(1, rating="STaC"), monday(5)]


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    club = new_club(tmp_path_factory.mktemp("club"), SETTINGS)
    ok("add", *(save(club / "in", event) for event in EVENTS), cwd=club)
    return club


def this_year(figure):
    """Each pair's players, with the sum of a figure over 2026, from the largest."""
    sums = {}
    for entry in (entry for event in EVENTS[1:] for entry in event.entries):
        sums[entry.players] = sums.get(entry.players, 0) + figure(entry)
    return sorted(sums.items(), key=lambda item: -item[1])


def page_of(club, player):
    heading = f"<h1>{player.name}</h1>".encode()
    return next(
        path for path in sorted((club / "site" / "players").iterdir()) if heading in path.read_bytes()
    )


def test_the_lower_half_is_not_named(club):
    tables = race_tables(club / "site" / "races" / "index.html")
    order = [player.name for pair, _ in this_year(lambda entry: entry.percent) for player in pair]
    assert sorted(row[1] for row in tables["monday-afternoon"]["rows"]) == sorted(order[:14])
    assert len(tables["monday-afternoon"]["unnamed"]) == 14
    places = (club / "site" / "races" / "2026" / "places.js").read_text(encoding="utf-8")
    assert max(map(int, re.findall(r'"(?:tied )?(\d+)(?:st|nd|rd|th)"', places))) <= 14


def test_the_last_player_sees_her_own_line_but_no_place(visit, club):
    (_, last), total = this_year(lambda entry: entry.percent)[-1]
    page = visit(page_of(club, last), width=360)
    own = page.locator(".own-places[open] li", has_text="Average, Monday afternoon")
    expect(own).to_have_text(f"Average, Monday afternoon {total / 3:.2f}%")
    page.get_by_role("button", name="This is me").click()
    own.get_by_role("link").click()
    line = page.locator("#monday-afternoon tbody tr").first
    expect(line).to_be_visible()
    expect(line.locator("th, td")).to_have_text(["", last.name, f"{total / 3:.2f}%", "3"])


def test_a_table_marks_her_folds_and_sorts(visit, club):
    won = this_year(lambda entry: entry.masterpoints)
    (_, second), points = won[1]
    page = visit(page_of(club, second))
    expect(page.locator(".own-places[open] li").first).to_have_text(f"Masterpoints tied 3rd · {points}")
    page.get_by_role("button", name="This is me").click()
    page.get_by_role("link", name="Races", exact=True).click()
    expect(page.locator("#own-places li").first).to_have_text(f"Masterpoints tied 3rd · {points}")
    card = page.locator(".race-wide")
    expect(card.locator(".mine th")).to_contain_text([second.name] * 2)
    totals = card.locator("tbody:last-child tr:visible td:nth-child(3)")
    expected = [str(total) for _, total in won[:7] for _ in range(2)]
    expect(totals).to_have_text(expected[:10])
    card.get_by_role("button", name="Show all 14").click()
    expect(totals).to_have_text(expected)
    page.reload()
    expect(totals).to_have_text(expected)
    card.get_by_role("button", name="Total").click()
    card.get_by_role("button", name="Total").click()
    expect(totals).to_have_text(expected[::-1])


def test_a_series_that_crosses_the_new_year_stays_on_her_page_and_opens_at_her_games(visit, club):
    [entry] = (entry for entry in EVENTS[0].entries if GONE.name in [p.name for p in entry.players])
    page = visit(page_of(club, GONE), width=360)
    page.locator(".own-places[open] a", has_text="Winter <b>Ladder").click()
    own = page.locator(".account[open]")
    expect(own).to_be_in_viewport()
    expect(own).to_contain_text("Needs 1 more game for a place.")
    expect(own.locator("td")).to_have_text(["Dec 22", "", f"{entry.percent}%"])
    assert large_text_faults(page) == []
    assert "Ladder" not in (club / "site" / "races" / "winners.html").read_text(encoding="utf-8")


def test_find_a_player_finds_a_name_that_she_used_to_play_under(visit, club):
    page = visit(club / "site" / "players" / "index.html")
    page.get_by_role("searchbox").fill("maidenname")
    found = page.locator("#players li:visible")
    expect(found).to_have_count(1)
    expect(found).to_contain_text(f"{MEMBERS[7].name} has played as {FORMERLY.name}")


def test_last_year_s_winners_are_kept(club):
    best = max(entry.masterpoints for entry in EVENTS[0].entries)
    winners = [p.name for entry in EVENTS[0].entries if entry.masterpoints == best for p in entry.players]
    html = (club / "site" / "races" / "winners.html").read_text(encoding="utf-8")
    line = unescape(re.search(r'2025/index.html#masterpoints">(.*?)</a>', html, re.DOTALL)[1])
    assert str(best) in line and all(name in line for name in winners)
    shown = re.sub("<details.*?</details>", "", html, flags=re.DOTALL)
    assert "#masterpoints" in shown and "#bracket" in html and "#bracket" not in shown
    assert broken_links(club / "site") == []


def test_two_players_of_one_name_are_told_apart_by_their_partners(club):
    for path in ("players/index.html", "races/2026/index.html"):
        html = (club / "site" / path).read_text(encoding="utf-8")
        notes = set(re.findall(r"\(plays with (.*?)\)", html))
        assert notes and notes <= {MEMBERS[3].name, MEMBERS[5].name}
    assert (club / "site" / "players" / "index.html").read_bytes().count(b"(plays with") == 2


def test_the_pages_fit_and_are_accessible(visit, club):
    site, player = club / "site", page_of(club, MEMBERS[1])
    page = visit(player, width=360, color_scheme="dark")
    page.get_by_role("button", name="This is me").click()
    for path in (player, site / "races" / "index.html"):
        page.goto(path.as_uri())
        expect(page.locator(".own-places li").first).to_be_visible()
        page.evaluate(
            "document.querySelectorAll('main details:not(.chooser)').forEach((each) => each.open = true)"
        )
        assert large_text_faults(page) == [], path.name
    assert accessibility_faults(page) == []


def test_a_new_game_changes_only_its_own_year_s_races_and_its_own_players_pages(club, tmp_path):
    copy = new_club(tmp_path, SETTINGS)
    ok("add", club / "in", cwd=copy)
    before = contents(copy / "site")
    ok("add", save(copy / "in", monday(6, MEMBERS[8:20], tables=3)), cwd=copy)
    after = contents(copy / "site")
    changed = {path for path in after if after[path] != before.get(path)}
    [new] = (json.loads(after[path]) for path in changed if path.startswith("2026-02-16") and "json" in path)
    assert sum(path.startswith("players/") for path in changed) == 2 * len(new["pairs"]) + 1
    assert {path.removeprefix("races/") for path in changed if path.startswith("races/")} == {
        "index.html",
        "series/2025-winter-bladder.html",
        "2025/index.html",
        "2025/places.js",
        *(f"2026/{name}" for name in ("index.html", "02.html", "masterpoints.tsv", "places.js")),
    }
