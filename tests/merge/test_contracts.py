import json
from dataclasses import replace

import pytest
from msgspec import structs

from acblmerge.analysis.analyser import Analyser
from acblmerge.model.boards import Mark
from acblmerge.model.cards import Seat, Strain, Vulnerability
from acblmerge.model.contracts import Contract, PassOut, Play
from acblmerge.model.sources import HandRecord, Layout
from acblmerge.readers.sources import read_source
from acblmerge.support.problems import Problems
from acblmerge.support.store import Store
from sample_data.simulation import PairsGame, Special
from tests.support.corpus import expected_events
from tests.support.event_pages import publish
from tests.support.matching import (
    bws_file,
    codes,
    entries_of,
    message,
    record,
    results_file,
    source,
    with_boards,
)
from tests.support.sessions import deals, only_game, played, plays

TWO_SPADES_PLUS_ONE = Play(Contract(2, Strain.SPADES), Seat.SOUTH, 9)


def first_result_with(special, entered, **entry_details):
    """Merge a game whose first result of board 1 is `special` in ACBLscore and `entered` in the BWS."""
    event = PairsGame(deals=deals(), specials=[special]).play()
    first = min(next(event.boards()).results, key=lambda result: result.round)
    entries = [
        replace(entry, play=entered, **entry_details)
        if (entry.board, entry.round) == (1, first.round)
        else entry
        for entry in entries_of(event)
    ]
    game = only_game(results_file("g.ACA", event), bws_file("g.bws", entries))
    (result,) = (r for r in next(game.events[0].boards()).results if r.round == first.round)
    return result, game


def test_two_spades_plus_one_by_south_goes_with_plus_140():
    result, game = first_result_with(Special(1, 140, -140), TWO_SPADES_PLUS_ONE)
    assert result.play == TWO_SPADES_PLUS_ONE and "contract-disagrees" not in codes(game)


@pytest.mark.parametrize(("official", "reversed_"), [(110, False), (-140, True)])
def test_a_corrected_score_is_kept_and_its_contract_left_out(official, reversed_):
    result, game = first_result_with(Special(1, official, -official), TWO_SPADES_PLUS_ONE)
    assert (result.ns.score, result.play) == (official, None)
    text = message(game, "contract-disagrees")
    assert (
        "g.bws" in text and "board 1" in text and "2S by South" in text and ("reversed" in text) is reversed_
    )


@pytest.mark.parametrize(
    "scores",
    [
        (140, Mark.AVERAGE_PLUS),
        (140, -110),
        (Mark.AVERAGE, Mark.AVERAGE),
        (Mark.NOT_PLAYED,) * 2,
        (Mark.LATE,) * 2,
    ],
)
def test_a_ruling_or_an_unplayed_board_gets_no_contract_and_no_warning(scores):
    result, game = first_result_with(Special(1, *scores), TWO_SPADES_PLUS_ONE)
    assert (result.ns.score, result.ew.score, result.play) == (*scores, None)
    assert "contract-disagrees" not in codes(game)


def test_a_blank_entry_is_a_pass_out_only_where_the_score_is_zero():
    assert first_result_with(Special(1, 0, 0), None)[0].play == PassOut()
    result, game = first_result_with(Special(1, 140, -140), None)
    assert result.play is None and "board 1" in message(game, "contracts-missing")
    assert first_result_with(Special(1, Mark.NOT_PLAYED, Mark.NOT_PLAYED), PassOut())[0].play is None


def test_a_howell_joins_even_where_pairs_sat_the_wrong_way():
    event = played(tables=4, howell=True)
    entries = [
        replace(e, ns_pair=e.ew_pair, ew_pair=e.ns_pair, remark="Wrong direction") if e.round == 2 else e
        for e in entries_of(event)
    ]
    game = only_game(results_file("g.ACA", event), bws_file("g.bws", entries))
    assert (plays(game.events[0]), codes(game)) == (plays(event), [])


def test_a_pair_twice_on_one_board_gets_each_contract_against_the_right_opponents():
    def twice(board):
        one, other, *rest = board.results
        return structs.replace(
            board,
            results=(one, structs.replace(other, ns=structs.replace(other.ns, entry=one.ns.entry)), *rest),
        )

    event = with_boards(played(), twice)
    game = only_game(results_file("g.ACA", event), bws_file("g.bws", entries_of(event)))
    assert plays(game.events[0]) == plays(event)


def test_a_fouled_board_keeps_its_contracts():
    event = PairsGame(deals=deals(), fouled={4: 3}).play()
    game = only_game(results_file("g.ACA", event), bws_file("g.bws", entries_of(event)))
    assert (plays(game.events[0]), codes(game)) == (plays(event), [])


@pytest.mark.parametrize("howell", [False, True])
def test_a_bws_names_the_opponents_that_a_grid_lacks(howell):
    event = played(tables=5, howell=howell)
    grid = with_boards(
        event, lambda board: structs.replace(board, results=(), unpaired=tuple(board.outcomes()))
    )
    report = results_file("g.txt", grid, layout=Layout.GRID_REPORT)
    (merged,) = only_game(report, bws_file("g.bws", entries_of(event))).events
    assert plays(merged) == plays(event) and not any(board.unpaired for board in merged.boards())


class TestVulnerability:
    def game(self, scored_as, stated, tricks_taken=10):
        """Board 1 is 4S by North at every table, and the hand record states its vulnerability."""
        play = Play(Contract(4, Strain.SPADES), Seat.NORTH, tricks_taken)
        event = PairsGame(
            deals=deals(), specials=[Special(1, scored_as, -scored_as, play, n) for n in range(7)]
        ).play()
        one, *others = record(deals()).boards
        hands = source("h.pbn", HandRecord((replace(one, dealer=Seat.WEST, vulnerability=stated), *others)))
        game = only_game(
            results_file("g.ACA", event), bws_file("g.bws", entries_of(event)), hands, trust_hands=True
        )
        return next(game.events[0].boards()), codes(game)

    def test_the_hand_record_is_followed_and_the_contracts_are_scored_by_it(self):
        board, said = self.game(620, Vulnerability.NS)
        assert (board.dealer, board.vulnerability, said) == (
            Seat.WEST,
            Vulnerability.NS,
            ["conditions-unusual"],
        )
        assert all(result.play for result in board.results)

    def test_a_contract_overrules_it_where_the_score_alone_could_not(self):
        board, said = self.game(-100, Vulnerability.NS, tricks_taken=8)
        assert board.vulnerability is Vulnerability.NONE and "vulnerability-overruled" in said
        assert all(result.play for result in board.results)

    def test_the_scores_overrule_it(self):
        board, said = self.game(420, Vulnerability.NS)
        assert board.vulnerability is Vulnerability.NONE and "vulnerability-overruled" in said


@pytest.mark.parametrize(("seed", "believed"), [(0, False), (1, True)], ids=["fitting", "trusted-misfit"])
def test_a_record_with_one_vulnerability_throughout_is_believed_on_all_boards_or_none(seed, believed):
    stated = (
        replace(b, dealer=Seat.NORTH, vulnerability=Vulnerability.NONE) for b in record(deals(seed)).boards
    )
    hands = source("h.pbn", HandRecord(tuple(stated)))
    game = only_game(results_file("g.ACA", played()), hands, trust_hands=True)
    shown, usual = ([(b.dealer, b.vulnerability) for b in e.boards()] for e in (game.events[0], played()))
    assert shown == ([(Seat.NORTH, Vulnerability.NONE)] * len(usual) if believed else usual)
    assert ("conditions-unusual" in codes(game), "vulnerability-overruled" in codes(game)) == (
        believed,
        not believed,
    )


def test_a_declarer_known_only_by_side_gives_a_contract_and_no_seat(corpus, tmp_path):
    folder = corpus / "complete/2026-01-26"
    sources = {source.path.suffix.lower(): source for source in map(read_source, folder.iterdir())}
    log = sources[".bws"].content
    by_side = tuple(
        replace(e, play=replace(e.play, declarer=e.play.declarer.side)) if isinstance(e.play, Play) else e
        for e in log.entries
    )
    sources[".bws"] = replace(sources[".bws"], content=replace(log, entries=by_side))
    (event,) = only_game(*sources.values()).events
    with Analyser(Store.default(), leads=False) as analyser:
        page = publish(tmp_path, analyser.analyse(event, Problems()))
    (expected,) = expected_events(sources[".acm"].path)
    rows, wanted = (
        {(board["number"], row["ns"]): row for board in document["boards"] for row in board["results"]}
        for document in (json.loads(page.with_name("results.json").read_bytes()), expected)
    )
    declared = [key for key in wanted if "declarer" in wanted[key]]
    assert len(declared) > 250 and not any("declarer" in row for row in rows.values())
    for key in declared:
        assert all(rows[key][name] == wanted[key][name] for name in ("contract", "tricks"))
        assert wanted[key]["declarer"] in rows[key]["declarer_side"]
        assert (rows[key]["lead_check"] == "wrong") == (wanted[key]["lead_check"] == "wrong")
