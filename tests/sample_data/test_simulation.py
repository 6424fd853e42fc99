from collections import Counter
from decimal import Decimal
from statistics import correlation, median

import pytest

from acblmerge.model.boards import Mark
from acblmerge.model.cards import Side
from acblmerge.model.contracts import Play
from acblmerge.model.entries import Entry, Rank
from acblmerge.model.events import Kind, Scoring, Section
from acblmerge.model.people import Player
from acblmerge.model.scoring import ns_score
from sample_data.archive import make_archive
from sample_data.simulation import PairsGame, Special, TeamGame, invent_players, shuffled_deals
from sample_data.simulation.movements import howell, mitchell
from sample_data.simulation.people import skill, with_check_digit
from sample_data.simulation.scoring import imps, matchpoints


def repeats(items):
    return [item for item, times in Counter(items).items() if times > 1]


@pytest.mark.parametrize(("tables", "rounds"), [(3, 3), (8, 7), (9, 9), (12, 9), (12, 11), (14, 13)])
def test_in_a_mitchell_nobody_meets_a_pair_or_a_board_twice(tables, rounds):
    meetings = mitchell(tables, rounds)
    assert len(meetings) == tables * rounds
    for first, second in ("ns", "ew"), ("ns", "board_set"), ("ew", "board_set"), ("round", "ew"):
        assert repeats((getattr(m, first), getattr(m, second)) for m in meetings) == []


@pytest.mark.parametrize("tables", range(2, 9))
def test_in_a_howell_everyone_meets_everyone_and_plays_every_board(tables):
    rounds = 2 * tables - 1
    meetings = howell(tables, rounds)
    assert len({frozenset((m.ns, m.ew)) for m in meetings}) == tables * rounds
    assert len({(pair, m.board_set) for m in meetings for pair in (m.ns, m.ew)}) == 2 * tables * rounds
    assert repeats((pair, m.round) for m in meetings for pair in (m.ns, m.ew)) == []


@pytest.mark.parametrize(
    ("scores", "top", "expected"),
    [
        ([420, 420, 450, -50], 3, ["1.5", "1.5", "3", "0"]),
        # Three results on a board due four: (m + 1/2) x 4/3 - 1/2.
        ([100, 200, 300, Mark.AVERAGE_PLUS], 3, ["0.17", "1.5", "2.83", "1.8"]),
        ([100, Mark.AVERAGE_MINUS, Mark.LATE], 2, ["1.2", "0.8", None]),
    ],
    ids=["ties", "neuberg", "lone-result"],
)
def test_matchpoints(scores, top, expected):
    assert matchpoints(scores, top) == [text and Decimal(text) for text in expected]


def test_imps_follow_law_78():
    assert [imps(points) for points in (10, 20, -420, 430, 3990, 4000)] == [0, 1, -9, 10, 23, 24]


def test_a_pair_that_sits_out_is_scaled_up():
    event = PairsGame(tables=5, half_table=True).play()
    earned = [o.matchpoints for board in event.boards() for o in board.outcomes() if o.entry == "A1N"]
    assert len(earned) == 12
    assert event.entries[0].score == pytest.approx(sum(earned) * 15 / 12, abs=Decimal("0.005"))


def test_tied_pairs_share_their_places_and_awards():
    entries = [
        Entry(f"A{number}", "A", number, None, (), "A", score=Decimal(score))
        for number, score in enumerate((70, 60, 60, 55, 50, 45, 44, 43, 42, 41), 1)
    ]
    event = PairsGame().event(Kind.PAIRS, Scoring.MATCHPOINTS, [Section("A", True, 5)], entries, [])
    assert event.entries[2].section_ranks == (Rank("A", 2, 3),)
    assert [str(entry.masterpoints) for entry in event.entries[:5]] == ["1.00", "0.60", "0.60", "0.35", "0"]


def test_results_fit_their_deals():
    event = PairsGame(tables=9, deals=shuffled_deals(27), leads=True, specials=[Special(1)]).play()
    boards = list(event.boards())
    for board in boards:
        for result in board.results:
            assert result.ns.score == ns_score(result.play, board.vulnerability)
            if isinstance(result.play, Play):
                assert result.play.lead in board.deal.hand(result.play.declarer.left)
    points, scores = [b.deal.hcp(Side.NS) for b in boards], [median(b.played_ns_scores) for b in boards]
    assert correlation(points, scores) > 0.7
    assert boards[0].missing == (("A1N", "A1E"),)


def test_better_pairs_score_better():
    entries = [entry for seed in range(6) for entry in PairsGame(seed=seed, tables=9).play().entries]
    assert correlation([skill(e.players) for e in entries], [float(e.percent) for e in entries]) > 0.2


def test_swiss_opponents_agree_and_never_meet_again():
    event = TeamGame(teams=11, three_way_rounds=(1, 3)).play()
    matches = [(team.number, m.opponent, m.round, m.imps) for team in event.entries for m in team.matches]
    assert repeats(match[:2] for match in matches) == []
    assert all((other, team, round_, -net) in matches for team, other, round_, net in matches if other)
    assert [round_ for _, other, round_, _ in sorted(matches, key=lambda m: m[2]) if not other] == [2, 4]


def test_check_digits():
    # 7x1 + 6x2 + 5x3 + 4x4 + 3x5 + 2x6 is 77, a multiple of 11.
    assert [with_check_digit(start) for start in (123456, 123457, 123451)] == ["1234560", "1234579", ""]


def test_players_that_are_given_keep_their_seats():
    given = [Player("Ann", "Given"), *invent_players(2)]
    event = PairsGame(tables=3, players=given).play()
    assert event.entries[0].players == tuple(given[:2])
    assert repeats(player.name for entry in event.entries for player in entry.players) == []


def test_a_small_archive_begins_a_larger_one(tmp_path):
    small, large, other = (
        [(path.name, path.read_bytes()) for path in make_archive(tmp_path / f"{games}-{seed}", games, seed)]
        for games, seed in ((2, 1), (4, 1), (2, 2))
    )
    assert [name for name, _ in large] == ["200106.ACM", "200107.ACA", "200108.ACE", "200109.ACA"]
    assert small == large[:2] != other
