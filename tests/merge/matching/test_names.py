import datetime as dt

import pytest

from acblmerge.merge.matching.names import read_label
from acblmerge.model.events import TimeOfDay
from acblmerge.model.phrases import board_list, listed


@pytest.mark.parametrize(
    "name",
    [
        *("260119", "260119HandRecord", "20260119", "2026-01-19", "hands_2026_1_19", "01-19-2026", "1.19.26"),
        *("011926", "19.01.2026", "Monday Jan 19, 2026", "19th January 2026", "1234567890-ab@260119M"),
    ],
)
def test_a_date_is_read_as_people_write_it(name):
    assert dt.date(2026, 1, 19) in read_label(name).dates


@pytest.mark.parametrize("name", ["hands", "set 12", "2601501", "269999", "market 19 26"])
def test_other_numbers_are_no_date(name):
    assert not read_label(name).dates


@pytest.mark.parametrize(
    ("name", "time"),
    [
        ("260119M", TimeOfDay.MORNING),
        ("260119e hands", TimeOfDay.EVENING),
        ("Mon Aft 260119", TimeOfDay.AFTERNOON),
        ("260119Monday", None),
        ("260119Export", None),
        ("morning and evening", None),
    ],
)
def test_the_session_comes_from_a_letter_or_a_word(name, time):
    assert read_label(name).time_of_day is time


def test_lists_in_messages_stay_short():
    assert board_list([4]) == "board 4"
    assert board_list([7, 1, 2, 3]) == "boards 1-3 and 7"
    assert listed(list("abcdefghij")) == "a, b, c, d, e and 5 more"
