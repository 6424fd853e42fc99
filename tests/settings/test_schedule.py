import datetime as dt
from pathlib import Path

import pytest

from acblmerge.settings.read import parse_settings
from acblmerge.support.problems import InputError


def read(text):
    return parse_settings(text, Path("club.yaml"))


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Monday 12:30 pm Open Pairs", (0, dt.time(12, 30), "Open Pairs")),
        ("tues. 7PM 299er Pairs", (1, dt.time(19), "299er Pairs")),
        ("Wednesdays at 9.30 a.m., Amateur Hour", (2, dt.time(9, 30), "Amateur Hour")),
        ("Thu 10:00 Amis du Bridge à Québec", (3, dt.time(10), "Amis du Bridge à Québec")),
        ("Sunday 19:15", (6, dt.time(19, 15), "Bridge")),
    ],
)
def test_a_weekly_game_is_read_as_a_director_would_write_it(line, expected):
    (game,) = read(f"schedule:\n  weekly:\n    - {line}").schedule.weekly
    assert (game.weekday, game.time, game.name) == expected


@pytest.mark.parametrize(
    ("key", "line", "advice"),
    [
        ("weekly", "Monday 7:30 Pairs", "7:30 pm or 19:30"),
        ("weekly", "Monday 13 pm Pairs", "7:30 pm or 19:30"),
        ("weekly", "Monday Pairs", "Monday 12:30 pm Open Pairs"),
        ("weekly", "Month 7 pm Pairs", "Monday 12:30 pm Open Pairs"),
        ("extra", "2026-02-30 7 pm", "a real date"),
        ("extra", "2026-02-03 Party", "Holiday Party"),
        ("cancelled", "12/25/2026", "2026-12-25 Christmas"),
        ("cancelled", "2026-07-10 to 2026-07-06", "from an earlier day"),
        ("cancelled", "2026-07-06, 2026-07-13", "2026-07-06 to 2026-07-10"),
        ("cancelled", "2026-07-06 7:30 Pairs", "7:30 pm or 19:30"),
    ],
)
def test_a_doubtful_line_is_refused_with_an_example(key, line, advice):
    with pytest.raises(InputError, match=f"line 3: `{key}` must be .*{advice}"):
        read(f"schedule:\n  {key}:\n    - {line}")


def test_links_are_web_or_mail_addresses():
    links = read("links:\n  Lessons: example.org/learn\n  Write to us: mailto:club@example.org").links
    assert links == (("Lessons", "https://example.org/learn"), ("Write to us", "mailto:club@example.org"))
    for wrong in ("Lessons: javascript:alert(1)", "Lessons:", "- example.org"):
        with pytest.raises(InputError, match="line 2: `links` must be"):
            read(f"links:\n  {wrong}")
