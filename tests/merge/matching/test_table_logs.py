from dataclasses import replace

from acblmerge.merge.assemble import assemble
from acblmerge.model.events import TimeOfDay
from acblmerge.model.sources import Role, TableLog, Unusable
from acblmerge.support.problems import Problem, Severity
from sample_data.simulation import PairsGame, TeamGame
from tests.support.matching import bws_file, chosen, codes, entries_of, message, record, results_file, source
from tests.support.sessions import MONDAY, deals, only_game, played, plays


def test_each_game_finds_its_bws_under_misleading_names():
    events = [played(seed, seed) for seed in range(3)]
    files = [results_file(f"26030{2 + n}.ACA", event) for n, event in enumerate(events)]
    files += [bws_file(f"26030{2 + (n + 1) % 3}A.BWS", entries_of(event)) for n, event in enumerate(events)]
    games = assemble(files).games
    assert [plays(game.events[0]) for game in games] == list(map(plays, events))
    assert [codes(game) for game in games] == [["bws-does-not-fit"]] * 3


def test_another_days_bws_gets_one_message_even_if_it_holds_deals():
    other = played(1, 7)
    log = bws_file("x.bws", entries_of(other), record(deals(1)), date=other.heading.date)
    game = only_game(results_file("260302.ACA", played()), log)
    assert (codes(game), game.companions) == (["bws-does-not-fit"], ())
    assert all(part in message(game, "bws-does-not-fit") for part in ("x.bws", "March 9, 2026"))


def test_one_bws_serves_two_events():
    events = (played(), played(1, name="Rookies", sections=("B",)))
    game = only_game(results_file("g.ACA", *events), bws_file("g.bws", entries_of(*events)))
    assert list(map(plays, game.events)) == list(map(plays, events))
    assert [companion.sections for companion in game.companions] == [("A",), ("B",)]


def test_a_section_without_scoring_units_does_not_borrow_the_contracts_of_another():
    event = PairsGame(deals=deals(), sections=("A", "B")).play()
    log = bws_file("g.bws", [entry for entry in entries_of(event) if entry.section == "A"])
    game = only_game(results_file("g.ACA", event), log)
    assert [companion.sections for companion in game.companions] == [("A",)]


def test_a_game_restarted_in_a_second_file_uses_both_and_ignores_a_backup():
    entries = entries_of(played())
    early = bws_file("early.bws", [entry for entry in entries if entry.round <= 4])
    late = bws_file("late.bws", [entry for entry in entries if entry.round > 4])
    backup = bws_file("backup.bws", [entry for entry in entries if entry.round <= 2])
    game = only_game(results_file("g.ACA", played()), early, late, backup)
    assert plays(game.events[0]) == plays(played())
    assert (chosen(game, Role.CONTRACTS), codes(game)) == (["early.bws", "late.bws"], [])


def test_a_lone_section_may_have_another_letter():
    log = bws_file("g.bws", [replace(entry, section="N") for entry in entries_of(played())])
    assert plays(only_game(results_file("g.ACA", played()), log).events[0]) == plays(played())


def test_an_empty_bws_is_named():
    assert codes(only_game(results_file("g.ACA", played()), bws_file("g.bws", []))) == ["bws-empty"]


def test_a_damaged_bws_is_an_error_only_for_its_own_game():
    problem = Problem(Severity.ERROR, "file-empty", "It is empty.")
    damaged = [
        replace(source(name, Unusable(TableLog)), digest="", problems=(problem,))
        for name in ("190101M.BWS", "260302A.BWS")
    ]
    assembly = assemble(
        [results_file("260302.ACA", played()), results_file("260303.ACA", played(1, 1)), *damaged]
    )
    assert [game.problems for game in assembly.games] == [(problem,), ()]
    assert [p.severity for p in assembly.problems] == [Severity.NOTE]


def test_the_mornings_bws_is_not_held_against_the_afternoon():
    morning = played(1, time_of_day=TimeOfDay.MORNING)
    files = [results_file("260302.ACM", morning), results_file("260302.ACA", played())]
    games = assemble([*files, bws_file("game.bws", entries_of(morning), date=MONDAY)]).games
    assert [(chosen(game, Role.CONTRACTS), codes(game)) for game in games] == [(["game.bws"], []), ([], [])]


def test_a_bws_whose_contracts_are_all_unreadable_says_why_and_is_not_called_empty():
    problem = Problem(Severity.WARNING, "bws-contract-unreadable", "Declarer is given as NS.")
    log = bws_file("g.bws", [replace(entry, play=None) for entry in entries_of(played())])
    game = only_game(results_file("g.ACA", played()), replace(log, problems=(problem,)))
    assert game.problems == (problem,)


def test_a_bws_given_with_a_swiss_is_accounted_for():
    assembly = assemble([results_file("g.ACA", TeamGame().play()), bws_file("g.bws", entries_of(played()))])
    assert (codes(assembly), codes(assembly.games[0])) == ([], ["bws-without-scores"])
