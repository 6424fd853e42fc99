import datetime as dt
import re
from dataclasses import replace

import pytest

from acblmerge.merge.assemble import assemble
from acblmerge.model.cards import Deal
from acblmerge.model.double_dummy import TrickTable
from acblmerge.model.events import TimeOfDay
from acblmerge.model.sources import HandRecord, Role, Unusable
from acblmerge.support.problems import Problem, Remedy, Severity
from sample_data.simulation import PairsGame, TeamGame
from tests.support.matching import (
    bws_file,
    chosen,
    codes,
    deals_of,
    entries_of,
    hands_file,
    message,
    record,
    results_file,
    source,
)
from tests.support.sessions import MONDAY, deals, first, only_game, played

TABLE = TrickTable((7,) * 20)


@pytest.fixture
def game_file():
    return results_file("260302.ACA", played())


def with_north_and_south_exchanged(originals):
    """Other deals, which no score can tell from the originals."""
    return {n: Deal(deal.south, deal.east, deal.north, deal.west) for n, deal in originals.items()}


def test_deals_stop_at_the_highest_board_played(game_file):
    game = only_game(game_file, hands_file("hands.pbn", deals()))
    assert (deals_of(game.events[0]), codes(game)) == (first(21), [])
    assert game.companions[0].reason == "kept with the results, and the deals fit the scores"


@pytest.mark.parametrize("together", [False, True])
def test_another_days_deals_are_left_off(game_file, together):
    wrong = hands_file("260302.pbn", deals(1))
    game = only_game(game_file, wrong, together=together)
    assert (deals_of(game.events[0]), game.doubtful_hands, game.companions) == ({}, (wrong,), ())
    assert all(word in message(game, "deals-do-not-fit") for word in ("260302.pbn", "Open Pairs"))
    assert game.problems[0].remedy is Remedy.TRUST_HANDS


def test_the_deals_inside_a_bws_stand_in_for_a_wrong_file_unless_it_is_trusted(game_file):
    files = (
        game_file,
        bws_file("g.bws", entries_of(played()), record(deals())),
        hands_file("h.pbn", deals(1)),
    )
    game, trusting = only_game(*files), only_game(*files, trust_hands=True)
    assert (deals_of(game.events[0]), codes(game)) == (first(21), ["deals-do-not-fit"])
    assert (deals_of(trusting.events[0]), codes(trusting)) == (first(21, seed=1), ["deals-trusted"])


def test_trust_does_not_reach_for_a_strangers_deals(game_file):
    files = [game_file, results_file("260303.ACA", played(1, 1)), hands_file("other.pbn", deals(2))]
    assert not any(game.companions for game in assemble(files, trust_hands=True).games)


def test_one_set_in_several_formats_is_no_tie_and_trick_tables_win(game_file):
    solved = HandRecord(tuple(replace(board, table=TABLE) for board in record(deals()).boards))
    log = bws_file("260302A.bws", entries_of(played()), solved)
    game = only_game(game_file, log, hands_file("260302.dup", deals()), source("z.pbn", solved))
    assert (chosen(game, Role.HANDS), codes(game)) == (["z.pbn"], [])
    assert {board.given_table for board in game.events[0].boards()} == {TABLE}


def test_a_real_tie_is_reported_and_a_name_settles_it(game_file):
    one, other = hands_file("a.pbn", deals()), hands_file("b.pbn", with_north_and_south_exchanged(deals()))
    game = only_game(game_file, one, other)
    assert (deals_of(game.events[0]), codes(game), set(game.doubtful_hands)) == (
        {},
        ["hands-tie"],
        {one, other},
    )
    assert chosen(only_game(game_file, hands_file("260302.pbn", deals()), other), Role.HANDS) == [
        "260302.pbn"
    ]


def test_leads_tell_north_from_south():
    event = played(leads=True)
    turned = hands_file("a.pbn", with_north_and_south_exchanged(deals()))
    game = only_game(
        results_file("g.ACA", event),
        bws_file("g.bws", entries_of(event)),
        turned,
        hands_file("b.pbn", deals()),
    )
    assert chosen(game, Role.HANDS) == ["b.pbn"]


def test_leads_keyed_in_at_random_do_not_cost_the_page_its_hands(game_file):
    card = deals()[1].north.cards[0]
    entries = [
        replace(e, play=replace(e.play, lead=card)) for e in entries_of(played()) if hasattr(e.play, "lead")
    ]
    game = only_game(game_file, bws_file("g.bws", entries), hands_file("h.pbn", deals()))
    assert (deals_of(game.events[0]), codes(game)) == (first(21), ["leads-do-not-fit"])
    assert {getattr(r.play, "lead", None) for b in game.events[0].boards() for r in b.results} == {None}


def test_hands_in_the_wrong_seats_are_given_away_by_the_leads():
    event, turned = played(leads=True), hands_file("h.pbn", with_north_and_south_exchanged(deals()))
    game = only_game(results_file("g.ACA", event), bws_file("g.bws", entries_of(event)), turned)
    assert (game.events[0].groups[0].has_deals, codes(game)) == (False, ["deals-do-not-fit"])


def test_two_sections_may_have_different_deals_for_board_1():
    a, b = played(), played(1, sections=("B",))
    event = replace(
        a, sections=a.sections + b.sections, entries=a.entries + b.entries, groups=a.groups + b.groups
    )
    files = [results_file("g.ACA", event), hands_file("x.pbn", deals(1)), hands_file("y.pbn", deals())]
    game = only_game(*files, together=True)
    assert [deals_of(game.events[0], group) for group in (0, 1)] == [first(21), first(21, seed=1)]
    assert codes(game) == []
    half = only_game(*files[:2])
    assert "section A" in message(half, "deals-do-not-fit") and half.doubtful_hands == ()


def test_boards_from_another_set_lose_only_their_own_hands():
    event = PairsGame(deals=deals() | {n: deals(1)[n] for n in (1, 2, 3)}, leads=True).play()
    files = (results_file("g.ACA", event), bws_file("g.bws", entries_of(event)), hands_file("h.pbn", deals()))
    game = only_game(*files)
    assert sorted(deals_of(game.events[0])) == list(range(4, 22))
    assert codes(game) == ["board-does-not-fit"] and "boards 1-3" in message(game, "board-does-not-fit")
    assert deals_of(only_game(*files, trust_hands=True).events[0]) == first(21)


def test_a_record_numbered_from_33_is_not_taken_for_boards_from_1(game_file):
    game = only_game(game_file, hands_file("h.pbn", {number + 32: deal for number, deal in deals().items()}))
    assert "no deal for boards 1-21" in message(game, "deals-do-not-fit")


def test_a_partial_record_is_used_and_a_second_completes_it(game_file):
    start = hands_file("start.pbn", first(12))
    game = only_game(game_file, start)
    assert deals_of(game.events[0]) == first(12) and "boards 13-21" in message(game, "deals-missing")
    rest = hands_file("rest.pbn", {number: deal for number, deal in deals().items() if number > 12})
    game = only_game(game_file, start, rest)
    assert (deals_of(game.events[0]), codes(game)) == (first(21), ["deals-combined"])


def test_boards_of_two_weeks_ago_are_found_and_the_days_own_record_is_named():
    earlier, later = played(tables=9), played(days_later=14, tables=9)
    files = [results_file("260302.ACA", earlier), results_file("260316.ACA", later)]
    _, game = assemble([*files, hands_file("260302.pbn", deals()), hands_file("260316.pbn", deals(1))]).games
    assert (chosen(game, Role.HANDS), codes(game)) == (["260302.pbn"], ["deals-do-not-fit"])


def test_a_small_evening_game_does_not_take_the_afternoons_deals(game_file):
    evening = results_file("260302.ACE", played(1, tables=3, rounds=1, time_of_day=TimeOfDay.EVENING))
    games = assemble([game_file, evening, hands_file("set.pbn", deals(), MONDAY)]).games
    assert [(chosen(game, Role.HANDS), codes(game)) for game in games] == [(["set.pbn"], []), ([], [])]


def test_last_weeks_record_under_this_weeks_name_is_caught(game_file):
    original = hands_file("260302.pbn", deals())
    copy = source("260309.pbn", original.content, same_bytes_as="260302.pbn")
    games = assemble([game_file, results_file("260309.ACA", played(1, 7)), original, copy]).games
    assert [codes(game) for game in games] == [[], ["deals-do-not-fit"]]


def test_a_folder_for_one_day_holds_the_hands_of_that_day():
    small = results_file("day/g.ACE", played(1, tables=3, time_of_day=TimeOfDay.EVENING))
    files = [
        results_file("day/g.ACA", played()),
        hands_file("day/x.pbn", deals()),
        hands_file("day/y.pbn", deals(1)),
    ]
    assert [chosen(game, Role.HANDS) for game in assemble([small, *files]).games] == [
        ["day/x.pbn"],
        ["day/y.pbn"],
    ]


def test_a_damaged_record_is_an_error_and_the_game_is_still_made(game_file):
    problem = Problem(Severity.ERROR, "file-empty", "hands.pbn is empty.")
    game = only_game(game_file, replace(source("hands.pbn", Unusable(HandRecord)), problems=(problem,)))
    assert game.problems == (problem,)


def test_two_records_of_one_name_are_told_apart_by_their_folders(game_file):
    game = only_game(game_file, hands_file("old/hands.pbn", deals(1)), hands_file("new/hands.pbn", deals()))
    assert re.match(r"old.hands\.pbn: .* come from new.hands\.pbn", message(game, "deals-do-not-fit"))


def test_nothing_is_called_unused_where_there_is_no_game():
    assert codes(assemble([hands_file("hands.pbn", deals())])) == []


def test_reading_problems_are_told_only_for_the_files_that_are_used(game_file):
    ours, theirs = (Problem(Severity.WARNING, "deal-incomplete", name) for name in ("ours", "theirs"))
    files = [
        replace(hands_file("260302.pbn", deals()), problems=(ours,)),
        replace(hands_file("250101.pbn", deals(1)), problems=(theirs,)),
    ]
    assembly = assemble([game_file, results_file("260303.ACA", played(2, 1)), *files])
    assert [game.problems for game in assembly.games] == [(ours,), ()]
    assert codes(assembly) == ["files-unmatched"]


class TestTeams:
    @pytest.fixture
    def swiss(self):
        return results_file("swiss/260302.ACA", TeamGame(rounds=4, boards_per_round=6).play())

    @pytest.mark.parametrize(
        ("path", "date", "used"),
        [
            ("swiss/hands.pbn", None, True),
            ("dealer/260302.pbn", None, True),
            ("dealer/set7.pbn", MONDAY, True),
            ("dealer/260302E.pbn", None, False),
            ("dealer/hands.pbn", None, False),
        ],
    )
    def test_deals_go_by_folder_name_and_date(self, swiss, path, date, used):
        game, _ = assemble(
            [swiss, results_file("260303.ACA", played(1, 1)), hands_file(path, deals(), date)]
        ).games
        assert [board.number for board in game.events[0].boards()] == (list(range(1, 25)) if used else [])
        assert codes(game) == []

    def test_two_sets_tie(self, swiss):
        assert codes(only_game(swiss, hands_file("a.pbn", deals()), hands_file("b.pbn", deals(1)))) == [
            "hands-tie"
        ]

    def test_a_set_of_another_date_is_shown_only_on_trust(self, swiss):
        files = swiss, hands_file("a.pbn", deals(), dt.date(2026, 3, 9))
        game = only_game(*files)
        assert not game.events[0].groups[0].has_deals
        assert "dated for another day" in message(game, "deals-do-not-fit")
        assert deals_of(only_game(*files, trust_hands=True).events[0]) == first(24)

    def test_the_set_that_fits_the_pairs_leaves_the_other_to_the_teams(self):
        both = results_file("g.ACA", played(), TeamGame(section="T").play())
        game = only_game(both, hands_file("a.pbn", deals(1)), hands_file("b.pbn", deals()))
        assert ([deals_of(event) for event in game.events], codes(game)) == (
            [first(21), first(24, seed=1)],
            [],
        )

    def test_the_pairs_deals_are_shown_for_the_teams_only_on_trust(self):
        files = (results_file("g.ACA", played(), TeamGame(section="T").play()), hands_file("a.pbn", deals()))
        game = only_game(*files)
        assert (deals_of(game.events[1]), codes(game)) == ({}, ["deals-not-shared"])
        assert deals_of(only_game(*files, trust_hands=True).events[1]) == first(24)
