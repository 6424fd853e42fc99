from collections import defaultdict
from itertools import combinations
from statistics import fmean, pstdev

import pytest

from acblmerge.analysis.field.fields import CONVINCING, likeness
from tests.support.corpus import expected_events
from tests.support.fields import play


@pytest.fixture(scope="module")
def real_groups(corpus):
    """Each group's file, date, and played scores by board."""
    groups = []
    for path in sorted(corpus.glob("gamefiles/*/*")):
        for event in expected_events(path):
            by_sections = defaultdict(dict)
            for board in event["boards"]:
                both = [(result["ns_score"], result["ew_score"]) for result in board["results"]]
                if played := [ns for ns, ew in both if isinstance(ns, int) and ew == -ns]:
                    by_sections[tuple(board["sections"])][board["number"]] = played
            groups += [(path, event["event"]["date"], scores) for scores in by_sections.values()]
    return groups


def test_real_games_of_different_days_are_never_taken_for_the_same_deals(real_groups):
    unrelated = [likeness(one[2], two[2]) for one, two in combinations(real_groups, 2) if one[1] != two[1]]
    assert len(unrelated) > 2500
    assert max(unrelated) < CONVINCING
    # Equal vulnerability must not pass for likeness.
    assert abs(fmean(unrelated)) < 0.1
    assert pstdev(unrelated) < 1.05


def test_real_full_length_games_of_one_session_are_recognised(real_groups):
    together = [
        likeness(one[2], two[2])
        for one, two in combinations(real_groups, 2)
        if one[0] == two[0] and len(one[2].keys() & two[2].keys()) >= 24
    ]
    assert len(together) == 17
    assert min(together) > CONVINCING


def test_the_same_deals_are_told_from_others():
    for deals in range(20):
        assert likeness(play(deals, 9), play(deals, 5)) > CONVINCING > likeness(play(deals, 9), play("x", 5))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({}, {}),
        ({1: [420]}, {2: [420]}),
        (play(1, 9, boards=3), play(1, 8, boards=3)),
        ({n: [0, 0] for n in range(1, 28)}, {n: [0] for n in range(1, 28)}),
    ],
    ids=["no-boards", "no-common-board", "three-boards", "all-passed-out"],
)
def test_little_evidence_never_convinces(first, second):
    assert likeness(first, second) < CONVINCING
