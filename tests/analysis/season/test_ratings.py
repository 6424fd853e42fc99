import numpy as np
import pytest

from acblmerge.analysis.season.ledger import make_ledger
from acblmerge.analysis.season.ratings import FittedStrengths
from acblmerge.model.people import Player
from benchmarks.made_seasons import Club, make_season
from benchmarks.ratings import held_out, read_games, recovery
from tests.support.seasons import board, game, pair


def dense_ratings(summaries):
    """The documented model, by the textbook formulas for a normal prior and dense matrices."""
    pairs = list(
        dict.fromkeys(frozenset(p.person for p in s.players) for e in summaries for s in e.standings)
    )
    prior = np.array([[3.0**2 * len(a & b) + 2.5**2 * (a == b) for a in pairs] for b in pairs])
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
    covariance = np.linalg.inv(design.T @ design / 30**2 + np.linalg.inv(prior))
    centre = np.eye(len(pairs)) - boards / boards.sum()
    strengths = covariance @ design.T @ np.concatenate(leads) / 30**2
    return 50 + centre @ strengths, np.sqrt(np.diag(centre @ covariance @ centre.T))


def test_the_sparse_solution_equals_the_dense_one():
    summaries = [
        *make_season(Club(games=30, partnerships=24, tables=4, sorting=1), seed=3).summaries,
        *make_season(Club(games=3, partnerships=24, tables=6), seed=4).summaries,
    ]
    percents, errors = dense_ratings(summaries)
    ratings = FittedStrengths(make_ledger(summaries)).of_partnerships(np.arange(len(percents)))
    assert ratings.percent == pytest.approx(percents, abs=1e-6)
    assert ratings.error == pytest.approx(errors, abs=0.005)


def test_ratings_recover_strengths_better_than_averages_where_fields_differ():
    (raw, shrunk, rating), _ = recovery(Club(sorting=1), seasons=3)
    assert rating < 0.8 * min(raw, shrunk)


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
    # One comparison of four pairs, each with a variance of 24.25: a lead of 50, with luck of 2 x 30 x 30.
    lead = 50 * 24.25 / (4 * 24.25 + 2 * 30**2)
    assert ratings.percent == pytest.approx([50 + lead, 50 - lead])


def test_there_is_no_rating_without_board_results():
    assert np.isnan(
        FittedStrengths(make_ledger([game(0, [pair("AB", 60), pair("CD", 40)])]))
        .of_partnerships(np.arange(2))
        .percent
    ).all()


def test_players_ratings_follow_their_true_skill_and_their_errors_are_near_the_exact_ones():
    made = make_season(Club(games=30, partnerships=20, tables=6, swaps=0.5), seed=1)
    ledger = make_ledger(made.summaries)
    fitted = FittedStrengths(ledger)
    ratings = fitted.of_players()

    # True strengths are of partnerships: the two players' ratings should add up to them.
    truth = [made.strengths[frozenset(ledger.people[n].person for n in two)] for two in ledger.members]
    assert np.corrcoef(ratings.percent[ledger.members].sum(axis=1), truth)[0, 1] > 0.7
    assert ratings.percent.mean() == pytest.approx(50, abs=0.3)

    model = fitted._model
    covariance = np.linalg.inv(model.multiply(np.eye(len(model.diagonal))))[model.pairs :, model.pairs :]
    less_the_average = np.eye(len(covariance)) - 1 / len(covariance)
    exact = np.sqrt(np.diag(less_the_average @ covariance @ less_the_average))
    np.testing.assert_allclose(ratings.error, exact, rtol=0.08)
