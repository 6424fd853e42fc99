import numpy as np
import pytest

from acblmerge.analysis.regression import Fit, fit_line


@pytest.mark.parametrize("weighted", [False, True])
def test_the_line_and_its_errors_agree_with_numpy(weighted):
    x, noise, sizes = np.random.default_rng(0).uniform(1, 9, size=(3, 12))
    weights = sizes if weighted else np.ones(12)
    fit = fit_line(x.tolist(), (x + noise).tolist(), weights.tolist() if weighted else None)
    line, covariance = np.polyfit(x, x + noise, 1, w=np.sqrt(weights), cov=True)
    assert (fit.slope, fit.intercept) == pytest.approx(line)
    assert (fit.slope_error, fit.intercept_error) == pytest.approx(np.sqrt(covariance.diagonal()))


def test_two_points_have_a_line_but_no_errors_and_one_x_value_has_no_line():
    assert fit_line([1, 3], [5, 9]) == Fit(2, 3, None, None)
    assert fit_line([0.3, 0.1 + 0.2, 0.3], [1, 2, 3]) is None
    assert fit_line([], []) is None
