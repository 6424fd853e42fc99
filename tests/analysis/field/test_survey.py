import pytest

from acblmerge.analysis.field.fields import fields_of
from acblmerge.analysis.field.survey import survey
from acblmerge.render.field import wording
from acblmerge.settings.values import FieldOptions
from tests.support.fields import game, group, play, two_fields


def surveyed(games, **options):
    return survey(fields_of(games), FieldOptions(**options))


def test_a_planted_trend_with_strength_is_found():
    result = surveyed(two_fields(8))
    assert result.slope.estimate < 0
    assert "stronger fields had results that were more alike" in wording.strength_finding(result).text


def test_strong_games_that_are_merely_larger_show_no_trend():
    result = surveyed([game(group(play(n, 5 + n)), day=n, points=100 * (n + 1)) for n in range(30)])
    assert "no trend either way" in wording.strength_finding(result).text


@pytest.mark.parametrize(
    ("points", "reason"),
    [([100, 2000] * 3, "too little data"), ([None] * 9, "there are none"), (range(500, 509), "too close")],
)
def test_the_page_says_when_strength_cannot_be_judged(points, reason):
    games = [game(group(play(n, 8)), day=n, points=mp) for n, mp in enumerate(points)]
    assert reason in wording.strength_finding(surveyed(games)).text


def test_the_curve_follows_the_same_boards_at_every_size():
    all_different = game(group({number: range(0, 120, 10) for number in range(1, 25)}))
    flat_and_small = game(group(dict.fromkeys(range(1, 25), (420,) * 4)), day=1)
    curve = surveyed([all_different, flat_and_small]).curve
    assert curve.boards == 24
    assert curve.means == pytest.approx({size: size for size in range(1, 13)})


def test_fouled_and_short_boards_are_left_out():
    result = surveyed(
        [game(group({1: (1, 2, 3), 2: (1, 2), 3: (4, 4, 4), 4: (1, 1, 2)}, fouled={4}))], sample=3
    )
    assert result.boards == 4
    assert result.effective_results == pytest.approx([3, 1])
