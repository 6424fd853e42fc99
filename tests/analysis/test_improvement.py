from random import Random

import pytest

from acblmerge.analysis.careers import careers
from acblmerge.analysis.improvement import improved
from benchmarks.improvement import IMPROVER, make_club, named
from tests.support.seasons import MONDAY, game, pair


def test_where_nobody_improves_somebody_is_named_in_at_most_one_year_in_ten():
    assert sum(bool(named(careers(make_club(seed, pairs=10)))) for seed in range(40)) <= 4


def test_a_planted_gain_is_found():
    assert all(IMPROVER in named(careers(make_club(seed, gain=8))) for seed in range(5))


def weekly(partner_and_mean):
    rng = Random(0)
    return careers(
        game(7 * week, [pair(["A", partner], round(rng.gauss(mean, 4), 2))])
        for week, (partner, mean) in enumerate(partner_and_mean)
    )


def test_a_gain_within_a_club_s_first_year_is_found():
    gain, _ = improved(weekly([("B", 45)] * 20 + [("B", 55)] * 20), 2026)
    assert (gain.points, gain.games, (gain.since - MONDAY).days) == (pytest.approx(10, abs=2.5), 40, 140)


def test_a_stronger_partner_is_no_improvement():
    assert improved(weekly([("B", 45)] * 20 + [("C", 60)] * 20), 2026) == []
