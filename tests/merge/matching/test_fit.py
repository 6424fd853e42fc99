from math import exp
from statistics import mean

import pytest

from acblmerge.merge.matching.fit import expectations
from acblmerge.merge.matching.implied import implied_by_score, is_possible
from acblmerge.model.cards import Side, Strain, Vulnerability
from benchmarks.wrong_deals import WHOLE, measure, other_records, random_records, real_games
from sample_data.simulation import shuffled_deals
from tests.support.sessions import played


@pytest.mark.parametrize("with_bws", [False, True])
def test_real_games_keep_their_deals_and_refuse_others(corpus, with_bws):
    games = real_games(corpus)
    tally = measure(games, other_records(corpus) + random_records(10), WHOLE, with_bws=with_bws)
    assert (tally.right, tally.right_refused) == (2, 0)
    assert tally.wrong > 60 and tally.wrong_caught >= 0.95 * tally.wrong
    small = measure(games, [], (3, 12), with_bws=with_bws)
    assert (small.right, small.right_refused) == (36, 0)


def test_a_random_deal_has_a_mean_likelihood_ratio_of_one():
    """The bound on false matches rests on this."""
    random = shuffled_deals(400, "ratio").values()
    boards = expectations(played().groups[0]).values()
    assert mean(exp(board.card_evidence(deal)) for board in boards for deal in random) == pytest.approx(
        1, abs=0.1
    )


def test_a_score_implies_a_side_a_strength_and_a_strain():
    game = implied_by_score(-620, Vulnerability.EW)
    majors = [
        chance
        for side, strain, chance in game.declared
        if side is Side.EW and strain in (Strain.HEARTS, Strain.SPADES)
    ]
    assert sum(majors) > 0.9 and game.ns_hcp < 17
    # Fifty to N-S means that E-W bid and failed, so the plus score is no sign of strength.
    assert implied_by_score(50, Vulnerability.NONE).ns_hcp < 20


@pytest.mark.parametrize(
    ("ns_score", "vulnerability", "possible"),
    [
        (420, Vulnerability.NONE, True),
        (420, Vulnerability.NS, False),
        (50, Vulnerability.EW, False),
        (-50, Vulnerability.EW, True),
        (-7600, Vulnerability.NS, True),
        (0, Vulnerability.BOTH, True),
        (10, Vulnerability.NONE, False),
    ],
)
def test_possible_scores_follow_law_77(ns_score, vulnerability, possible):
    assert is_possible(ns_score, vulnerability) is possible
