from dataclasses import replace

import pytest
from msgspec import structs

from acblmerge.merge.repeats import repeated_deals
from acblmerge.model.boards import Mark
from acblmerge.model.cards import SUITS, Seat, Side
from acblmerge.model.contracts import Contract, Play
from acblmerge.model.people import Player
from acblmerge.model.summaries import summarise
from acblmerge.support.problems import Severity
from sample_data.simulation import PairsGame, Special
from tests.support.matching import bws_file, codes, entries_of, hands_file, message, results_file, with_boards
from tests.support.sessions import deals, only_game, played


def checked(*specials):
    return only_game(results_file("260302.ACA", PairsGame(deals=deals(), specials=specials).play()))


def test_an_impossible_score_is_named_with_its_file_event_and_board():
    game = checked(Special(1, 620, -620), Special(4, 50, -50))
    text = message(game, "score-impossible")
    assert all(part in text for part in ("260302.ACA", "Open Pairs", "board 1,", "+620", "board 4,"))


def test_a_split_ruling_may_be_any_score():
    assert codes(checked(Special(1, 620, Mark.AVERAGE))) == []


@pytest.mark.parametrize(("odd_score", "suspect"), [(-420, True), (-500, False), (-50, False)])
def test_a_game_for_the_wrong_side_is_suspect_but_a_penalty_is_not(odd_score, suspect):
    field = [Special(1, 420, -420, nth=nth) for nth in range(1, 7)]
    assert codes(checked(Special(1, odd_score, -odd_score), *field)) == ["direction-reversed"] * suspect


@pytest.mark.parametrize("with_hands", [False, True])
def test_a_declarer_in_the_opponents_suit_is_suspect(with_hands):
    number, suit = next((n, s) for n, deal in deals().items() for s in SUITS if deal.fit(Side.NS, s) >= 9)
    by_seat = [Play(Contract(2, suit), Seat.NORTH if nth else Seat.EAST, 8) for nth in range(7)]
    event = PairsGame(
        deals=deals(), specials=[Special(number, play=p, nth=n) for n, p in enumerate(by_seat)]
    ).play()
    files = [results_file("g.ACA", event), bws_file("g.bws", entries_of(event))]
    game = only_game(*files, *[hands_file("h.pbn", deals())] * with_hands)
    text = message(game, "direction-reversed")
    assert f"board {number}," in text and f"2{suit} by East" in text and ("trumps" in text) is with_hands


def test_many_missing_results_make_one_short_warning():
    game = checked(*(Special(board) for board in range(1, 22)))
    assert codes(game) == ["results-missing"]
    assert "21 results" in game.problems[0].message and len(game.problems[0].message) < 400


def test_a_late_play_is_only_a_note():
    (problem,) = checked(Special(9, Mark.LATE, Mark.LATE)).problems
    assert (problem.severity, problem.code) == (Severity.NOTE, "late-play")
    assert "board 9" in problem.message and "provisional" in problem.message


def test_unnamed_players():
    one, *others = played().entries
    event = replace(
        played(), entries=(structs.replace(one, players=(one.players[0], Player("", ""))), *others)
    )
    assert f"pair {one.id}." in message(only_game(results_file("g.ACA", event)), "players-unnamed")


class TestRepeatedDeals:
    def summary(self, days_later, seed=0, shift=0, **details):
        event = played(days_later=days_later, **details)
        return summarise(
            with_boards(event, lambda board: structs.replace(board, deal=deals(seed)[board.number + shift]))
        )

    @pytest.mark.parametrize("shift", [0, 4])
    def test_only_the_later_game_is_warned_of_whatever_the_board_numbers(self, shift):
        later = self.summary(14, shift=shift)
        warnings = repeated_deals([later, self.summary(7, seed=1), self.summary(0)])
        assert list(warnings) == [later.address]
        assert warnings[later.address].code == "deals-repeated"
        assert f"boards 1-{21 - shift} in Open Pairs of March 2, 2026" in warnings[later.address].message

    def test_events_of_one_date_may_share_deals(self):
        assert repeated_deals([self.summary(0), self.summary(0, sections=("B",))]) == {}

    def test_games_without_deals_repeat_nothing(self):
        games = (results_file("g.ACA", played(days_later=days)).content.events[0] for days in (0, 7))
        assert repeated_deals(map(summarise, games)) == {}
