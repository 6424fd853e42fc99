from itertools import combinations, product
from statistics import fmean, pstdev

import numpy as np
import pytest

from acblmerge.analysis.diversity import effective_results, entropy
from acblmerge.analysis.field.subsampling import sample_size, subsample_two_fields, subsampled_results
from acblmerge.settings.values import FieldOptions
from tests.support.fields import play

BOARDS = [
    (420, -50, 420, 420, 170, -50, 450, 420),
    (0, 110, -110, 140, 50),
    (620,) * 6,
    (50, 50, -7600, 7600),
]


@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_subsampling_agrees_with_enumerating_every_sample(size):
    draws = 20_000
    for scores, mean in zip(BOARDS, subsampled_results(BOARDS, size, draws, seed=1), strict=True):
        every = [effective_results(sample) for sample in combinations(scores, size)]
        assert mean == pytest.approx(fmean(every), abs=4 * pstdev(every) / draws**0.5 + 1e-9)


def test_drawing_every_result_gives_each_boards_own_figure():
    boards = list(play(1, 9, boards=900).values())
    assert subsampled_results(boards, 9, 100, seed=0) == pytest.approx(list(map(effective_results, boards)))


def test_no_result_is_drawn_twice():
    assert subsampled_results([range(52)], 32, 100, seed=0) == pytest.approx([32])


def test_a_board_cannot_give_more_results_than_it_has():
    with pytest.raises(ValueError, match="cannot draw 5"):
        subsampled_results(BOARDS, 5, 100, seed=0)


def test_the_seed_alone_decides_the_draws():
    first, again, other = (subsampled_results(BOARDS, 3, 100, seed).tolist() for seed in (7, 7, -7))
    assert first == again != other


def test_the_luck_of_the_draws_averages_out_over_many_like_boards():
    exact = fmean(effective_results(sample) for sample in combinations(BOARDS[0], 4))
    for seed in range(3):
        assert subsampled_results([BOARDS[0]] * 5000, 4, 100, seed).mean() == pytest.approx(exact, abs=0.012)


def test_kidds_slam_example_has_alpha_1_gamma_2_beta_1():
    both = subsample_two_fields([[980, -50] * 4], [[450, 480] * 4], 8, 100, seed=0)
    assert np.concatenate([both.alpha, both.gamma, both.beta]) == pytest.approx([1, 2, 1])
    assert np.concatenate([both.first, both.second]) == pytest.approx([2, 2])
    assert 0 < both.shuffled_beta[0] < 0.3


def test_two_fields_with_the_same_scores_have_no_beta():
    both = subsample_two_fields([[420, 420, -50]], [[-50, 420, 420]], 3, 100, seed=0)
    assert both.beta == pytest.approx([0])


def test_alpha_beta_gamma_and_the_shuffle_agree_with_enumeration():
    first, second = (420, 420, 450, -50, 420), (170, 420, -50, 170)

    def beta(one, two):
        return entropy(one + two) - (entropy(one) + entropy(two)) / 2

    samples = list(product(combinations(first, 3), combinations(second, 3)))
    pool = first + second
    shuffles = [
        (tuple(pool[i] for i in one), tuple(pool[i] for i in two))
        for one, two in product(combinations(range(9), 3), repeat=2)
        if not set(one) & set(two)
    ]
    expected = [
        fmean(effective_results(one) for one, _ in samples),
        fmean(effective_results(two) for _, two in samples),
        fmean((entropy(one) + entropy(two)) / 2 for one, two in samples),
        fmean(beta(*both) for both in samples),
        fmean(entropy(one + two) for one, two in samples),
        fmean(beta(*both) for both in shuffles),
    ]
    (measured,) = subsample_two_fields([first], [second], 3, 50_000, seed=0).by_board()
    assert measured == pytest.approx(expected, abs=0.012)


@pytest.mark.parametrize(
    ("sizes", "asked", "size"),
    [
        ([13] * 25 + [12, 4], None, 13),
        ([13] * 20 + [5] * 7, None, 5),
        ([60] * 9, None, 32),
        ([1], None, 2),
        ([9], 20, 20),
    ],
    ids=["a-few-short-boards", "a-small-game", "a-regional", "nothing-usable", "asked-for"],
)
def test_the_sample_size_suits_the_club(sizes, asked, size):
    assert sample_size(sizes, FieldOptions(sample=asked)) == size
