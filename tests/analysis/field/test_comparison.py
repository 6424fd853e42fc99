import pytest

from acblmerge.analysis.field.comparison import compare
from acblmerge.analysis.field.fields import fields_of
from acblmerge.analysis.field.pairing import find_matches, recurring
from acblmerge.render.field import wording
from acblmerge.settings.values import FieldOptions
from tests.support.fields import game, group, play, two_fields


def compared(games, **options):
    (pairing,) = recurring(find_matches(fields_of(games)))
    return compare(pairing, FieldOptions(**options))


def session(first, second, **options):
    games = game(group(first, hands="x"), "One"), game(group(second, "B", hands="x"), "Two")
    return compared(games, **options)


def test_a_planted_difference_is_found_and_put_the_right_way_round():
    for spread, verdict in ((0.7, "More alike in Open Pairs"), (0.3, "More alike in 499er Pairs")):
        comparison = compared(two_fields(4, limited_spread=spread))
        assert comparison.paired.p < 0.001
        assert comparison.paired.p < comparison.student.p
        assert wording.comparison_verdict(comparison) == verdict
        assert f"{verdict.replace('More', 'more')} than in" in wording.comparison_finding(comparison).text


def test_with_no_difference_the_tests_fire_about_one_time_in_twenty():
    # The fields differ in size, which must not pass for a difference in diversity.
    trials = [session(play(n, 13), play(n, 7), seed=n) for n in range(600)]
    assert 0.03 <= sum(trial.paired.significant for trial in trials) / 600 <= 0.07
    assert 0.03 <= sum(trial.beta_excess.significant for trial in trials) / 600 <= 0.08
    # Ignoring the pairing makes Student's test timid.
    assert sum(trial.student.significant for trial in trials) / 600 < 0.03


def test_luck_alone_gives_a_beta_above_zero_and_the_shuffle_shows_how_much():
    comparison = compared(two_fields(10, limited_spread=0.5))
    assert comparison.measures.beta.mean() > 0.15
    assert comparison.measures.shuffled_beta.mean() == pytest.approx(
        comparison.measures.beta.mean(), abs=0.015
    )


def test_fields_equally_varied_but_with_different_scores_show_in_beta():
    comparison = session(play(1, 9), play(2, 9))
    assert "more often than luck explains" in wording.beta_finding(comparison)


def test_strength_covers_every_seat_of_every_session():
    first, second = compared(two_fields(2)).strengths
    assert (first.geometric_mean, first.mean, first.players) == pytest.approx(
        ((1500 * 1501) ** 0.5, 2250.75, 80)
    )
    assert second.geometric_mean == pytest.approx((120 * 121) ** 0.5)


def test_boards_with_too_few_results_in_either_field_are_left_out():
    comparison = session(play(1, 9) | {1: (420,) * 4}, play(1, 8) | {2: (420,) * 4}, sample=5)
    assert [shared.boards[0].number for shared in comparison.shared] == list(range(3, 28))


@pytest.mark.parametrize(
    ("tables", "boards", "sample"), [(9, 12, None), (2, 27, None), (1, 27, None), (9, 27, 32)]
)
def test_too_little_data_gives_no_verdict(tables, boards, sample):
    comparison = session(play(1, 9, spread=0.1), play(1, tables, spread=0.9, boards=boards), sample=sample)
    assert wording.comparison_verdict(comparison) == "Too little data"
    assert "too little data" in wording.comparison_finding(comparison).text
