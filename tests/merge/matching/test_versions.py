import datetime as dt
from dataclasses import replace

import pytest
from msgspec import structs

from acblmerge.merge.assemble import assemble
from acblmerge.model.sources import Layout, Results, Role, Unusable
from acblmerge.support.problems import Problem, Severity
from tests.support.matching import chosen, codes, hands_file, message, results_file, source
from tests.support.sessions import deals, only_game, played


def corrected(event, hours_later):
    entries = (structs.replace(event.entries[0], score=event.entries[0].score + 1), *event.entries[1:])
    return replace(event, entries=entries, changed=event.changed + dt.timedelta(hours=hours_later))


def test_identical_copies_count_once_and_each_lends_its_neighbours():
    original = results_file("a/260302.ACA", played(tables=3, rounds=1))
    copy = source("b/copy.ACA", original.content, same_bytes_as="a/260302.ACA")
    other = results_file("c/260303.ACA", played(1, 1))
    game, _ = assemble([copy, original, other, hands_file("b/hands.pbn", deals())]).games
    assert (codes(game), chosen(game, Role.HANDS)) == ([], ["b/hands.pbn"])


@pytest.mark.parametrize("order", [1, -1])
def test_the_later_change_wins_whatever_the_order(order):
    files = [
        results_file("old/260302.ACA", played()),
        results_file("new/260302.ACA", corrected(played(), 20)),
    ]
    game = only_game(*files[::order])
    assert game.results is files[1]
    assert [(p.severity, p.code) for p in game.problems] == [(Severity.NOTE, "results-replaced")]
    assert "new" in game.problems[0].message and "changed later" in game.problems[0].message


def test_a_game_file_beats_a_report_but_a_later_report_earns_a_warning():
    report = results_file("260302A.txt", corrected(played(), 20), layout=Layout.TRAVELLER_REPORT)
    game = only_game(report, results_file("260302.ACA", played()))
    assert (game.results.path.name, codes(game)) == ("260302.ACA", ["report-newer"])


def test_a_report_that_lacks_part_of_the_address_is_still_the_same_event():
    event = replace(played(), heading=replace(played().heading, club_number=""))
    game = only_game(results_file("r.txt", event, layout=Layout.GRID_REPORT), results_file("g.ACA", played()))
    assert (game.results.path.name, codes(game)) == ("g.ACA", ["results-replaced"])


def test_a_real_tie_is_reported_and_settled_alike_in_any_order():
    files = [results_file("a.ACA", played()), results_file("b.ACA", corrected(played(), 0))]
    game = only_game(*files)
    assert game == only_game(*reversed(files))
    assert codes(game) == ["results-tie"]


def test_two_different_events_cannot_share_an_address():
    game = only_game(results_file("a.ACA", played(0)), results_file("b.ACA", played(1, name="Rookies")))
    assert [(p.severity, p.code) for p in game.problems] == [(Severity.ERROR, "address-shared")]
    assert "a.ACA" in message(game, "address-shared") and "b.ACA" in message(game, "address-shared")


def test_a_damaged_game_file_is_an_error_and_the_other_games_are_made():
    problem = Problem(Severity.ERROR, "file-empty", "260303.ACA is empty.")
    damaged = replace(source("260303.ACA", Unusable(Results)), problems=(problem,))
    assembly = assemble([damaged, results_file("260302.ACA", played())])
    assert (len(assembly.games), assembly.problems) == (1, (problem,))


def test_a_second_session_is_not_taken_for_a_correction_of_the_first():
    def session(number, name):
        heading = replace(played().heading, time_of_day=None, session_number=number, session_count=2)
        return results_file(name, replace(corrected(played(), number), heading=heading, session_name=name))

    game = only_game(session(1, "Qualifying"), session(2, "Final"))
    assert "another session" in message(game, "address-shared")
