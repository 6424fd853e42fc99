import pytest

from acblmerge.analysis.ranking import rank


@pytest.mark.parametrize(
    ("merits", "field", "named"),
    [
        ([4, 3, 2, 1], 0, [1, 2]),
        ([5, 4, 3, 2, 1], 0, [1, 2, 3]),
        ([3, 2, 2, 1], 0, [1, 2, 2]),
        ([3, 1, 1, 1], 0, [1]),
        ([2, 2], 0, [1, 1]),
        ([3, 2, 1], 10, [1, 2, 3]),
    ],
    ids=["even", "odd", "tie-on-the-line", "tie-for-last", "all-first", "most-have-nothing"],
)
def test_only_the_upper_half_is_named(merits, field, named):
    placings = rank(dict(enumerate(merits)), full=False, field=field)
    assert [each.place for each in placings if each.named] == named


def test_a_club_can_have_everyone_named():
    placings = rank({"a": 1, "b": 3, "c": 3}, full=True)
    assert [(p.key, p.place, p.tied, p.named) for p in placings] == [
        ("b", 1, True, True),
        ("c", 1, True, True),
        ("a", 3, False, True),
    ]
