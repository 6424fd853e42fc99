import numpy as np
import pytest

from acblmerge.analysis.season.circles import circle_positions
from acblmerge.analysis.season.ledger import make_ledger
from acblmerge.analysis.season.ratings import FittedStrengths
from acblmerge.model.people import Player
from benchmarks.made_seasons import Club, make_season
from benchmarks.ratings import held_out, read_games, recovery
from tests.support.seasons import board, game, pair


def dense_ratings(summaries):
    """The documented model, by the textbook formulas for a normal prior and dense matrices.

    Return the partnerships' ratings, their covariance, and each player's error.
    """
    pairs = list(
        dict.fromkeys(frozenset(p.person for p in s.players) for e in summaries for s in e.standings)
    )
    people = sorted(frozenset().union(*pairs))
    members = np.array([[person in each for person in people] for each in pairs], dtype=float)
    seats = [
        (n, people.index(p.person)) for n, e in enumerate(summaries) for s in e.standings for p in s.players
    ]
    circles = 1.1 * circle_positions(*np.array(seats).T, len(people))
    of_players = 3.2**2 * np.eye(len(people)) + circles.T @ circles
    usual = members @ of_players @ members.T + 1.9**2 * np.eye(len(pairs))
    rows, leads, boards = [], [], np.zeros(len(pairs))
    for event in summaries:
        seats = np.eye(len(pairs))[
            [pairs.index(frozenset(p.person for p in s.players)) for s in event.standings]
        ]
        for each in event.boards:
            ns, ew, won, lost = np.array(each.meetings).T
            edges = seats[ns] - seats[ew]
            rows.append(edges - edges.mean(axis=0))
            leads.append((100 * won / (won + lost) - 50) * (len(edges) - 1) / len(edges))
            boards += np.abs(edges).sum(axis=0)
    design = np.vstack(rows)
    squares = (design**2).sum(axis=0)
    lead, luck = design.T @ np.concatenate(leads) / squares, 30**2 / squares
    spread = np.average([*(lead**2 - luck) / 24.09, 1], weights=[*(24.09 / (24.09 + luck)) ** 2, 4])
    covariance = np.linalg.inv(design.T @ design / 30**2 + np.linalg.inv(spread * usual))
    centre = np.eye(len(pairs)) - boards / boards.sum()
    strengths = centre @ covariance @ design.T @ np.concatenate(leads) / 30**2
    gain = of_players @ members.T @ np.linalg.inv(usual)
    players_covariance = spread * of_players - gain @ (spread * usual - covariance) @ gain.T
    less_the_average = np.eye(len(people)) - 1 / len(people)
    errors = np.sqrt(np.diag(less_the_average @ players_covariance @ less_the_average))
    return (
        50 + strengths,
        centre @ covariance @ centre.T + 0.18**2 * np.outer(strengths, strengths),
        dict(zip(people, errors, strict=True)),
    )


def test_the_sparse_solution_equals_the_dense_one():
    summaries = [
        *make_season(Club(games=30, partnerships=24, tables=4, sorting=1), seed=3).summaries,
        *make_season(Club(games=3, partnerships=24, tables=6), seed=4).summaries,
    ]
    percents, covariance, _ = dense_ratings(summaries)
    ratings = FittedStrengths(make_ledger(summaries)).of_partnerships(np.arange(len(percents)))
    assert ratings.percent == pytest.approx(percents, abs=1e-6)
    assert ratings.error == pytest.approx(np.sqrt(np.diag(covariance)), abs=0.005)
    gap = np.eye(len(percents))[0] - np.eye(len(percents))
    assert ratings.gap_error[0] == pytest.approx(np.sqrt(np.diag(gap @ covariance @ gap.T)), abs=0.01)


def test_two_games_with_different_players_are_two_circles():
    event, player = np.array([(day, 10 * (day % 2) + seat) for day in range(6) for seat in range(10)]).T
    positions = circle_positions(event, player, 20)
    assert np.linalg.norm(positions[:, 0] - positions[:, 10]) == pytest.approx(2)
    assert positions[:, 0] == pytest.approx(positions[:, 9])
    assert circle_positions(event, player % 10, 10) == pytest.approx(0, abs=1e-9)


def test_where_a_strong_and_a_weak_game_seldom_mix_ratings_beat_averages_and_their_errors_hold():
    (raw, shrunk, rating), covered = recovery(Club(sorting=1), seasons=8)
    assert rating < 0.6 * min(raw, shrunk)
    assert 0.62 <= covered <= 0.75


def test_two_ratings_in_three_are_within_their_error_bars():
    (raw, _, rating), covered = recovery(Club(), seasons=6)
    assert rating < raw
    assert covered == pytest.approx(0.68, abs=0.08)


def test_ratings_predict_real_held_out_sessions_better_than_averages(corpus):
    misses = np.vstack(list(held_out(read_games(corpus / "gamefiles" / "long-beach-bridge"))))
    flat, raw, _, rating = (misses**2).mean(axis=0)
    assert rating < min(flat, raw)


def test_boards_against_guests_count_and_fouled_boards_do_not():
    guests = pair([Player("", "Guest")] * 2)
    pairs = [pair("AB"), guests, pair("CD"), guests]
    top = board(1, (0, 1, 1, 0), (2, 3, 0, 1))
    fouled = board(2, (0, 1, 0, 1), (2, 3, 1, 0), fouled=True)
    ratings = FittedStrengths(make_ledger([game(0, pairs, [top, fouled])])).of_partnerships(np.arange(2))
    # One comparison of four pairs: a lead of 50, with luck of 2 x 30 x 30. It says little of the spread,
    # so each pair's variance stays near the usual 24.09.
    lead = 50 * 24.09 / (4 * 24.09 + 2 * 30**2)
    assert ratings.percent == pytest.approx([50 + lead, 50 - lead], abs=0.01)


def test_there_is_no_rating_without_board_results():
    assert np.isnan(
        FittedStrengths(make_ledger([game(0, [pair("AB", 60), pair("CD", 40)])]))
        .of_partnerships(np.arange(2))
        .percent
    ).all()


def test_players_ratings_follow_their_true_skill_and_their_errors_are_near_the_exact_ones():
    made = make_season(Club(games=30, partnerships=20, tables=6, swaps=0.5), seed=1)
    ledger = make_ledger(made.summaries)
    ratings = FittedStrengths(ledger).of_players()

    # True strengths are of partnerships: the two players' ratings should add up to them.
    truth = [made.strengths[frozenset(ledger.people[n].person for n in two)] for two in ledger.members]
    assert np.corrcoef(ratings.percent[ledger.members].sum(axis=1), truth)[0, 1] > 0.7
    assert ratings.percent.mean() == pytest.approx(50, abs=0.3)

    *_, exact = dense_ratings(made.summaries)
    np.testing.assert_allclose(ratings.error, [exact[player.person] for player in ledger.people], rtol=0.08)
