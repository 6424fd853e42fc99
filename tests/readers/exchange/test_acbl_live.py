"""Pages of ACBL Live, however they were saved and whatever they lack."""

import copy
import html
import json
import plistlib
from urllib.parse import quote

import pytest

from acblmerge.model.boards import Mark
from acblmerge.readers.exchange.acbl_live import read_live_page
from acblmerge.readers.sources import read_source
from acblmerge.support.problems import InputError, Problems
from tests.support.exchange_files import DEAL, LIN, live_game, live_page
from tests.support.running import small_game

EVENT = small_game(boards_per_round=1)


@pytest.fixture
def game():
    return live_game(EVENT)


def read(game):
    return read_live_page(json.dumps(game).encode(), "game.json", Problems())


def section(game):
    return game["sessions"][0]["sections"][0]


def first_line(game, **changes):
    section(game)["boards"][0]["board_results"][0] |= changes
    return next(read(game).events[0].boards()).results[0]


@pytest.mark.parametrize(
    "save",
    [
        live_page,
        lambda game: live_page(game, in_script=False),
        lambda game: json.dumps([game], indent=2).encode("utf-16"),
        lambda game: f"<html><body><pre>{html.escape(json.dumps(game))}</pre>".encode(),
    ],
    ids=["script", "attribute", "json", "json-in-a-browser"],
)
def test_the_game_is_found_and_has_its_game_files_address(game, save):
    (event,) = read_live_page(save(game), "game.html", Problems()).events
    assert event.address == EVENT.address
    assert {e.id: (e.percent, e.section_ranks, e.masterpoints) for e in event.entries} == {
        e.id: (e.percent, e.section_ranks, e.masterpoints) for e in EVENT.entries
    }


@pytest.mark.parametrize("together", [True, False])
def test_the_figures_say_which_sections_were_scored_and_ranked_together(together):
    played = small_game(sections=("A", "B"), scored_together=together, ranked_together=together)
    (event,) = read(live_game(played)).events
    assert [(g.sections, g.top) for g in event.groups] == [(g.sections, g.top) for g in played.groups]
    assert [s.ranked_with for s in event.sections] == [s.ranked_with for s in played.sections]


def test_anything_but_the_pairs_may_be_missing(game):
    del game["strats"], game["sessions"][0]["hand_records"], section(game)["boards"]
    pair = section(game)["pair_summaries"][0]
    pair |= {"strat": None, "percentage": None, "strat_place": None}
    pair["players"] = [
        {"name": "Ann van Dyke", "id_number": "NM"},
        {"name": "Baker Jr, Bob", "id_number": None},
    ]
    entry = read(game).events[0].entries[0]
    assert [(p.first_name, p.last_name, p.number) for p in entry.players] == [
        ("Ann", "van Dyke", ""),
        ("Bob", "Baker Jr", ""),
    ]
    assert entry.score == EVENT.entries[0].score


def test_each_side_keeps_its_own_score(game):
    result = first_line(game, ns_score="300", ew_score="AVE+")
    assert (result.ns.score, result.ew.score) == (300, Mark.AVERAGE_PLUS)


def test_the_side_that_did_not_score_may_have_a_nought(game):
    assert first_line(game, ns_score="0", ew_score="490").played_ns_score == -490


def test_a_game_date_in_another_form_is_not_guessed_at(game):
    game["sessions"][0]["game_date"] = "02/03/2026"
    assert read(game | {"start_date": "03/02/2026"}).events[0].address == EVENT.address


def test_safari_saves_a_page_as_a_web_archive(game, tmp_path):
    saved = {"WebMainResource": {"WebResourceData": live_page(game)}}
    (tmp_path / "Results.webarchive").write_bytes(plistlib.dumps(saved, fmt=plistlib.FMT_BINARY))
    assert read_source(tmp_path / "Results.webarchive").events == read(game).events


def test_a_virtual_game_has_its_auction_play_and_deal_in_a_link(game):
    link = f"https://example.org/viewer.html?bbo=y&lin={quote(LIN)}&x=1"
    play = first_line(game, ns_score="400", ew_score="-400", board_results_addons={"bbo_movie": link}).play
    assert (str(play.contract), str(play.lead), len(play.record.cards)) == ("3NT", "S9", 6)
    assert read(game).hand_records[0].boards[0].deal == DEAL


@pytest.mark.parametrize(
    ("number", "ending"), [(3, "evening-999001-a"), (2, "afternoon-999001-a-2"), (None, "999001-a-2")]
)
def test_a_second_session_has_an_address_of_its_own(game, number, ending):
    game["sessions"].append(copy.deepcopy(game["sessions"][0]) | {"number": 2, "club_session_id": number})
    assert [event.address for event in read(game).events] == [EVENT.address, f"2026-03-02-{ending}"]


def test_what_cannot_be_used_is_refused_by_name(game):
    files = {
        "live-damaged": live_page(game)[:-500],
        "live-kind-unread": live_page(game | {"type": "INDIVIDUAL"}),
        "live-empty": live_page(game | {"sessions": [{"sections": []}]}),
        "file-too-large": live_page(game | {"sessions": [{"number": 1}] * 101}),
    }
    for code, data in (*files.items(), ("live-damaged", b"[" * 100_000)):
        with pytest.raises(InputError, match=r"^game\.html") as caught:
            read_live_page(data, "game.html", Problems())
        assert caught.value.problem.code == code


@pytest.mark.parametrize(("in_a", "in_b", "basis"), [(1, 1, "OA"), (3, 1, "")])
def test_an_award_is_for_the_highest_stratum_unless_a_lower_has_a_better_place(game, in_a, in_b, basis):
    game["strats"] = [{"number": 1, "label": "A"}, {"number": 2, "label": "B"}]
    pair = section(game)["pair_summaries"][0]
    pair["strat_place"] = [
        {"type": "Event", "strat_number": number, "rank": rank} for number, rank in ((1, in_a), (2, in_b))
    ]
    pair["players"] = [{"name": "Ann Abel", "awards_score": [{"type": "event", "total": "2.40"}]}]
    assert [award.basis for award in read(game).events[0].entries[0].awards] == [basis]
