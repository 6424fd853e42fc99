import random
from collections import Counter
from math import log2

import pytest

from acblmerge.analysis.diversity import effective_results, entropy


@pytest.mark.parametrize(
    ("scores", "bits"),
    [
        ([420] * 8, 0),
        ([420] * 4 + [-50] * 4, 1),
        ([420] * 6 + [-50] * 2, 0.8113),
        ([420] * 92 + [-50] * 8, 0.4022),
    ],
    ids=["flat", "even-split", "one-score-dominates", "92-to-8"],
)
def test_entropy_matches_kidds_worked_examples(scores, bits):
    assert entropy(scores) == pytest.approx(bits, abs=5e-5)


def test_equally_common_scores_count_as_themselves():
    assert entropy(range(331)) == pytest.approx(8.37, abs=0.005)
    assert effective_results(range(331)) == pytest.approx(331)


@pytest.mark.parametrize("scores", [[], [0], [420] * 7, [420] * 49])
def test_a_flat_or_unplayed_board_has_exactly_one_effective_result(scores):
    assert str(entropy(scores)) == "0.0"
    assert effective_results(scores) == 1


def test_entropy_agrees_with_the_formula_in_frequencies_whatever_the_order():
    chance = random.Random(1)
    for _ in range(200):
        scores = chance.choices([420, 450, 170, -50, -100, 0], k=chance.randint(1, 60))
        total = len(scores)
        bits = log2(total) - sum(count * log2(count) for count in Counter(scores).values()) / total
        assert entropy(scores) == pytest.approx(bits, abs=1e-12)
        assert entropy(sorted(scores)) == entropy(scores)
