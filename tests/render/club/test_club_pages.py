"""The home page, archive, players and combined standings, as a player finds them."""

import datetime as dt
import json
import re
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal

import pytest
from playwright.sync_api import expect

from acblmerge.model.people import Player
from sample_data.simulation import invent_players
from tests.support.browsing import accessibility_faults, scrolls_sideways, served
from tests.support.corpus import expected_events
from tests.support.exchange_files import usebio_pairs
from tests.support.running import QUICK, address, new_club, ok, save, small_game

ZOE = Player("Zoë", "O'Dea <b>&", "1234567", Decimal(300))
OTHERS = invent_players(12, 1)


@pytest.fixture(scope="module")
def events():
    weekly = [small_game(day, players=[ZOE, *OTHERS[day:], *OTHERS[:day]][:12]) for day in (2, 3, 4)]
    first = small_game(5, players=OTHERS, session_count=2, name="Spring Cup", rating="Club championship")
    second = small_game(
        6, players=OTHERS, previous=first, name="Spring Cup Final", rating="Club championship"
    )
    april = small_game(9, players=OTHERS)
    return [
        *weekly,
        first,
        second,
        replace(april, heading=replace(april.heading, date=april.heading.date.replace(month=4))),
    ]


@pytest.fixture(scope="module")
def site(tmp_path_factory, events):
    club = new_club(tmp_path_factory.mktemp("club"), "color: '#ffe000'")
    ok("add", *(save(club / "in", event) for event in events), cwd=club)
    return club / "site"


def zoes(event):
    return next(entry for entry in event.entries if entry.players[0] == ZOE)


def test_the_home_page_lists_the_latest_game_first_with_its_winners(visit, site, events):
    card = visit(site / "index.html", java_script_enabled=False).locator(".game").first
    expect(card).to_contain_text("Thursday afternoon, April 9, 2026")
    for side in ("NS", "EW"):
        best = max(
            (entry for entry in events[-1].entries if entry.side == side), key=lambda entry: entry.score
        )
        expect(card).to_contain_text(f"{best.players[0].name} & {best.players[1].name} {best.percent}%")


def test_the_archive_goes_by_month_and_a_game_links_to_its_neighbours(visit, site):
    page = visit(site / "archive" / "index.html")
    page.get_by_role("link", name="April 1 game").click()
    page.get_by_role("link", name="March 2026").click()
    expect(page.locator(".game")).to_have_count(5)
    expect(page.locator(".calendar .event", has_text="Spring Cup")).to_have_text(
        ["Spring Cup, session 1", "Spring Cup Final, session 2"]
    )
    page.locator(".game", has_text="March 3,").click()
    for neighbour in (2, 4):
        expect(page.locator(f"a[href='../{address(neighbour)}/index.html']").first).to_be_visible()


def test_the_archive_folds_all_but_the_latest_two_years(visit, tmp_path):
    club = new_club(tmp_path)
    for year in (2024, 2025, 2026):
        save(club / "games", small_game(date=dt.date(year, 3, 2)))
    ok("build", cwd=club)
    page = visit(club / "site" / "archive" / "index.html")
    expect(page.locator(".months a:visible")).to_have_count(2)
    page.get_by_text("2024", exact=True).click()
    page.locator(".months a").last.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("March 2024")


def test_a_player_finds_her_page_and_is_then_greeted_with_her_results(visit, site, events):
    percents = [zoes(event).percent for event in events[:3]]
    with served(site) as url:
        page = visit(url, width=360)
        page.get_by_label("Find a player").fill("zoe odea")
        page.keyboard.press("Enter")
        expect(page.get_by_role("status")).to_have_text("1 found")
        page.get_by_role("link", name=ZOE.name).click()
        expect(page.get_by_role("heading", level=1)).to_have_text(ZOE.name)
        mean = (sum(percents) / 3).quantize(Decimal("0.01"), ROUND_HALF_UP)
        won = sum(zoes(event).masterpoints for event in events[:3])
        figures = page.locator(".figures dd:visible")
        expect(figures).to_contain_text(["3", f"{mean}%", f"{max(percents)}%", f"{won:.2f}"])
        expect(page.locator("#games .result b")).to_have_text(
            [f"{percent}%" for percent in reversed(percents)]
        )
        expect(page.locator(".form-columns i")).to_have_count(3)
        expect(page.locator("#rating dd")).to_have_text(re.compile(r"\d\d\.\d% ± \d\.\d"))
        expect(page.locator("#partners tr", has_text="Their game")).to_have_count(3)

        page.get_by_role("button", name="This is me").click()
        page.get_by_role("link", name="Latest", exact=True).click()
        expect(page.locator("#welcome")).to_contain_text(ZOE.name)
        expect(page.locator(".own-result")).to_contain_text([f"{percent}%" for percent in reversed(percents)])
        page.locator(".own-result").first.click()
        expect(page).to_have_url(re.compile(f"{address(4)}/index.html#pair-{zoes(events[2]).id}$"))
        page.go_back()
        page.get_by_role("button", name="Not me").click()
        expect(page.locator(".own-result")).to_have_count(0)


def test_a_long_career_is_listed_in_full_by_year(visit, tmp_path, monkeypatch, events):
    monkeypatch.setattr("acblmerge.render.club.players.MOST_GAMES_LISTED", 2)
    heading = replace(events[0].heading, date=events[0].heading.date.replace(year=2025))
    club = new_club(tmp_path)
    ok("add", *(save(club / "in", e) for e in (replace(events[0], heading=heading), *events[1:3])), cwd=club)
    page = visit(club / "site" / "players" / "index.html")
    page.get_by_role("link", name=ZOE.name).click()
    expect(page.locator(".figures dd").first).to_have_text("3")
    expect(page.locator(".result b")).to_have_count(2)
    page.get_by_role("link", name="2025 1 game").click()
    expect(page.locator(".result b")).to_have_text([f"{zoes(events[0]).percent}%"])


def test_one_game_without_masterpoints_makes_a_page_without_empty_figures(visit, tmp_path):
    club = new_club(tmp_path)
    (club / "game.xml").write_bytes(usebio_pairs())
    ok("add", "game.xml", cwd=club)
    page = visit(club / "site" / "players" / "index.html")
    page.locator(".players a").first.click()
    page.wait_for_load_state()
    expect(page.locator(".figures dt")).to_contain_text(["Games", "Average"])
    assert not re.findall("Masterpoints|Best|Too few", page.inner_text("main"))


def test_two_sessions_link_to_each_other_and_to_the_combined_standings(visit, site, events):
    page = visit(site / address(5) / "index.html")
    page.get_by_role("link", name="Session 2").first.click()
    page.get_by_role("link", name="Combined standings").first.click()
    totals = sorted(
        (one.score + two.score for one, two in zip(events[3].entries, events[4].entries, strict=True)),
        reverse=True,
    )
    expect(page.locator(".result .total")).to_have_text([f"Total {total:.2f}" for total in totals])
    page.set_viewport_size({"width": 360, "height": 640})
    award = page.get_by_text(f"{max(entry.masterpoints for entry in events[4].entries)} masterpoints").first
    assert award.bounding_box()["height"] < 30  # one line


def test_the_real_unit_finals_are_joined_flight_by_flight(corpus, tmp_path):
    finals = corpus / "gamefiles" / "2017-unit-finals"
    ok("build", finals, "-o", tmp_path, "--config", new_club(tmp_path.with_name("finals")) / "club.yaml")
    pages = [page.read_text(encoding="utf-8") for page in (tmp_path / "sessions").iterdir()]
    for event in expected_events(finals / "171015.ACA"):
        [page] = [page for page in pages if f"<h1>{event['event']['name']}</h1>" in page]
        assert all(f"Session 2: {pair['percent']:.2f}%" in page for pair in event["pairs"])
        assert page.count("Session 1: ") == len(event["pairs"])


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
def test_every_kind_of_page_fits_and_is_accessible(visit, site, width, scheme):
    player = next(path for path in (site / "players").iterdir() if b"<h1>Zo" in path.read_bytes())
    names = (
        "index.html",
        "help.html",
        "archive/2026-03.html",
        "players/index.html",
        f"sessions/{address(5)}.html",
    )
    page = visit(player, width=width, color_scheme=scheme)
    for path in (player, *(site / name for name in names)):
        page.goto(path.as_uri())
        assert not scrolls_sideways(page), path.name
        assert accessibility_faults(page) == [], path.name


def test_a_game_without_ranks_shows_its_top_score(corpus, tmp_path):
    (tmp_path / "club.yaml").write_text(QUICK, encoding="utf-8")
    ok("build", corpus / "reports" / "081218.txt", cwd=tmp_path)
    pairs = json.loads(next(tmp_path.glob("site/*/results.json")).read_bytes())["pairs"]
    home = (tmp_path / "site" / "index.html").read_text(encoding="utf-8")
    assert [pair["score"] for pair in pairs if pair["players"][0]["name"] in home] == [2]
