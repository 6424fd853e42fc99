import numpy as np
import pytest
from scipy import stats

from acblmerge.analysis.field.significance import paired_test, slope_test, tail_probability, two_sample_test


@pytest.mark.parametrize("freedom", [1, 2, 5, 26, 500, 50_000])
def test_the_t_distribution_agrees_with_scipy(freedom):
    for t in (0, 1e-6, 0.3, -1, 1.7, 1.74, 2.5, -9, 30):
        assert tail_probability(t, freedom) == pytest.approx(2 * stats.t.sf(abs(t), freedom), rel=1e-7, abs=0)


@pytest.mark.parametrize("size", [2, 3, 27, 1000])
def test_the_tests_and_their_intervals_agree_with_scipy(size):
    chance = np.random.default_rng(size)
    first = chance.normal(5, 2, size)
    second = first + chance.normal(0.1, 1, size)
    longer = chance.normal(5, 1, size + 9)
    for ours, theirs in (
        (two_sample_test(first, second), stats.ttest_ind(first, second)),
        (two_sample_test(first, longer), stats.ttest_ind(first, longer)),
        (paired_test(first, second), stats.ttest_rel(first, second)),
    ):
        assert (ours.t, ours.p, ours.freedom) == pytest.approx((theirs.statistic, theirs.pvalue, theirs.df))
        assert ours.interval == pytest.approx(tuple(theirs.confidence_interval()), abs=1e-6)


def test_the_slope_agrees_with_scipy():
    x, noise = np.random.default_rng(0).normal(size=(2, 40))
    ours, theirs = slope_test(x, 0.3 * x + noise), stats.linregress(x, 0.3 * x + noise)
    assert (ours.estimate, ours.error, ours.p) == pytest.approx((theirs.slope, theirs.stderr, theirs.pvalue))


@pytest.mark.parametrize("test", [two_sample_test, paired_test, slope_test])
@pytest.mark.parametrize("values", [[], [2.0], [0.1 + 0.2, 0.3, 0.3]], ids=["none", "one", "no-spread"])
def test_there_is_no_test_without_data_that_varies(test, values):
    assert test(np.array(values), np.array(values[::-1])) is None
