"""“Your year” on a player's page, and its boards to try again."""

import re

import pytest
from playwright.sync_api import expect

from acblmerge.analysis.careers import careers
from acblmerge.analysis.coaching.sessions import summarise_with_accounts
from acblmerge.model.held_boards import without_boards
from acblmerge.render.club.players import PlayerContext, render_player
from acblmerge.render.club.practice import year_views
from tests.support.browsing import accessibility_faults, write_files
from tests.support.event_pages import THEME, events_at, go_to, publish, shown_text
from tests.support.layout import large_text_faults


@pytest.fixture(scope="module")
def event(corpus):
    return events_at(corpus / "complete/2026-01-26")[0]


def career_of(summary, pair="A2E"):
    [standing] = (each for each in summary.standings if each.id == pair)
    return careers([summary], standing.players[0].person)[0]


def test_she_alone_sees_her_year_which_adds_up_her_scorecards_and_leads_to_a_board(event, visit, tmp_path):
    game = publish(tmp_path, event)
    files = render_player(THEME, career_of(summarise_with_accounts(event)), PlayerContext({}, {}))
    [path] = (path for path in files if path.endswith(".html"))
    places = {"races/2026/places.js": b""}
    page = visit(write_files(tmp_path, files | places) / path, width=390)
    expect(page.locator("#practice")).to_be_hidden()
    expect(page.locator("#practice-offer")).to_be_visible()
    page.get_by_role("button", name="This is me").click()
    page.reload()
    expect(page.locator("#practice .verdict")).to_contain_text("too early")
    year = {row[0]: float(row[2].split()[0]) for row in shown_text(page, "#practice tr")}
    assert [fault for fault in accessibility_faults(page) if "races" not in fault] == []  # it has no places
    assert large_text_faults(page, [(280, 200)]) == []

    # On board 21 they took ten tricks in 5♠ by West, where most took eleven.
    page.get_by_role("link", name=re.compile("Play 5♠.*board.21.*Can you find 11", re.S)).click()
    assert page.url.startswith(f"{game.as_uri()}#play-21-5SW-H3")
    page.locator("#card-table [data-card]").first.wait_for()
    go_to(page, "#pair-A2E")
    page.locator("#account").wait_for()
    session = {row[0]: float(row[2]) for row in shown_text(page, "#account tbody tr")}
    assert year == pytest.approx(session, abs=0.11)


def test_a_game_with_a_held_board_is_left_out(event):
    summary = summarise_with_accounts(event)
    assert year_views(career_of(summary).games, {})
    assert year_views(career_of(without_boards(summary, [3])).games, {}) == []
