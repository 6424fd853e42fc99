"""A page of ACBL Live or a USEBIO file among a club's other files."""

from dataclasses import replace

import pytest

from acblmerge.merge.assemble import assemble
from acblmerge.model.contracts import Play
from acblmerge.model.sources import Role
from acblmerge.readers.sources import read_source
from tests.support.exchange_files import board, line, live_game, live_page, pair, usebio, usebio_teams
from tests.support.hand_files import made_deal
from tests.support.matching import bws_file, chosen, codes, deals_of, entries_of, results_file
from tests.support.running import small_game

DEALS = {number: made_deal(number) for number in range(1, 10)}
EVENT = small_game(deals=DEALS)


@pytest.fixture
def saved(tmp_path):
    def save(name, data):
        (tmp_path / name).write_bytes(data)
        return read_source(tmp_path / name)

    return save


def plays(event):
    return [r.play for board in event.boards() for r in board.results if isinstance(r.play, Play)]


def without_leads(event):
    return [replace(play, lead=None) for play in plays(event)]


def test_the_game_file_rules_and_the_page_fills_in_contracts_and_hands(saved):
    page = saved("saved 2026-04-30.html", live_page(live_game(EVENT, DEALS) | {"name": "Old Name"}))
    (game,) = assemble([page, results_file("260302.ACA", EVENT)]).games
    (event,) = game.events
    assert (event.heading.name, deals_of(event), plays(event)) == ("Open Pairs", DEALS, without_leads(EVENT))
    assert codes(game) == ["results-replaced"]


@pytest.mark.parametrize("others", [[], [results_file("260302.ACA", EVENT)]], ids=["page", "game-file"])
def test_a_bws_adds_its_leads_even_if_it_lacks_some_results(saved, others):
    page = saved("game.html", live_page(live_game(EVENT, DEALS)))
    (game,) = assemble([page, bws_file("260302A.bws", entries_of(EVENT)[1:]), *others]).games
    assert plays(game.events[0]) == [without_leads(EVENT)[0], *plays(EVENT)[1:]]


def test_only_the_later_of_two_pages_is_drawn_on(saved):
    game = live_game(EVENT, DEALS)
    later = game | {"name": "Corrected", "latest_upload": {"created_at": "2026-03-03T09:00:00Z"}}
    (game,) = assemble([saved("b.html", live_page(game)), saved("a.html", live_page(later))]).games
    assert {companion.source.path.name for companion in game.companions} == {"a.html"}


def test_another_clubs_page_lends_nothing(saved):
    other = small_game(deals=DEALS, club_number="999002", seed=5)
    page = saved("game.html", live_page(live_game(other, DEALS)))
    ours, theirs = assemble([page, results_file("260302.ACA", EVENT)]).games
    assert (ours.companions, chosen(theirs, Role.HANDS)[0][-9:]) == ((), "game.html")


def test_a_pages_own_deals_must_fit_its_scores(saved):
    deals = {number: made_deal(number) for number in range(1, 25)}
    wrong = {number: made_deal(100 + number) for number in deals}
    page = live_page(live_game(small_game(boards_per_round=8, deals=deals), wrong))
    (game,) = assemble([saved("game.html", page)]).games
    assert (deals_of(game.events[0]), "deals-do-not-fit" in codes(game)) == ({}, True)


def _pairs(score, **heading):
    boards = (board(n, line(1, 2, score, 2, 0), line(3, 4, -score, 0, 2)) for n in (1, 8, 11, 14))
    return usebio([pair(number) for number in (1, 2, 3, 4)], *boards, **heading)


@pytest.mark.parametrize("other", [_pairs(110), usebio_teams()], ids=["scores", "kind"])
def test_the_same_members_second_game_of_the_day_is_no_correction(saved, other):
    (game,) = assemble([saved("a.xml", _pairs(420)), saved("b.xml", other)]).games
    assert "address-shared" in codes(game)
    named = saved("a.xml", _pairs(420, event_description="Monday Evening"))
    assert len(assemble([named, saved("b.xml", other)]).games) == 2


def test_one_game_exported_with_and_without_the_clubs_number_is_one_game(saved):
    online = _pairs(420).replace(b"200999", b"").replace(b"<PARTICIPANTS>", b"<SECTION><PARTICIPANTS>")
    online = online.replace(b"</EVENT>", b"</SECTION></EVENT>")
    assert len(assemble([saved("a.xml", _pairs(420)), saved("b.xml", online)]).games) == 1


def test_other_pages_and_xml_are_passed_over_but_a_page_without_its_game_is_not(saved):
    assert saved("news.html", b"<html><body>See <USEBIO> and pair_summaries</body></html>").label == ""
    assert saved("app.js", b'(()=>{"use strict";show(data["pair_summaries"])})()').label == ""
    assert saved("feed.xml", b'<?xml version="1.0"?><feed/>').label == ""
    bare = b"<!-- saved from url=(0050)https://my.acbl.org/club-results/details/1 --><html></html>"
    assert [problem.code for problem in saved("game.html", bare).problems] == ["live-damaged"]
