import datetime as dt

import pytest

from acblmerge.analysis.season.selection import season_parts, select
from acblmerge.model.events import Kind, Scoring, TimeOfDay
from acblmerge.settings.values import SeasonOptions
from tests.support.seasons import game, pair, rendered

GAMES = [
    game(0, [pair("AB")], name="Open Pairs"),
    game(1, [pair("AB")], name="499er  Pairs", time_of_day=TimeOfDay.EVENING),
    game(7, [pair("AB")], name="Open Pairs", time_of_day=TimeOfDay.EVENING),
]


@pytest.mark.parametrize(
    ("options", "days"),
    [
        ({}, [5, 6, 12]),
        ({"start": dt.date(2026, 1, 6)}, [6, 12]),
        ({"end": dt.date(2026, 1, 6)}, [5, 6]),
        ({"event": "OPEN"}, [5, 12]),
        ({"event": "499er pairs"}, [6]),
        ({"event": "tuesday"}, [6]),
        ({"event": "evening"}, [6, 12]),
        ({"event": "Monday evening"}, [12]),
        ({"event": "teams"}, []),
    ],
)
def test_dates_are_inclusive_and_the_filter_reads_name_weekday_and_time(options, days):
    selection = select(GAMES, SeasonOptions(**options))
    assert [event.heading.date.day for event in selection.events] == days
    assert selection.filtered_out == 3 - len(days)


def test_other_kinds_of_event_are_left_out_and_counted():
    others = [
        game(1, [pair("ABCD", 90)], kind=Kind.TEAMS, scoring=Scoring.BOARD_A_MATCH),
        game(2, [pair("A", 90)], kind=Kind.INDIVIDUAL),
        game(3, [pair("AB", 90)], scoring=Scoring.IMPS),
        game(4, [pair("AB", None)]),
    ]
    files = rendered([GAMES[0], *others])
    assert files["partnerships.tsv"] == rendered(GAMES[:1])["partnerships.tsv"]
    assert b"3 events other than matchpoint pairs" in files["index.html"]
    assert b"1 event without percentages" in files["index.html"]


def test_a_new_game_is_an_input_of_only_its_own_year_and_kind_and_of_the_whole_history():
    games = [game(day, [pair("AB")], limit=limit) for day in (-7, 0) for limit in (None, 300)]
    before, after = (dict(season_parts(each, SeasonOptions())) for each in (games, [*games, GAMES[2]]))
    assert len(after) == 7
    assert [part.folder for part in after if before.get(part) != after[part]] == ["", "2026/", "2026/open/"]
