import datetime as dt

from acblmerge.analysis.attendance import Turnout, attendance
from acblmerge.model.people import Player
from tests.support.seasons import MONDAY, game, pair


def weekly(first, last, players):
    weeks = range((last - first).days // 7 + 1)
    return [game((first - MONDAY).days + 7 * week, [pair(two) for two in players(week)]) for week in weeks]


def test_tables_are_set_against_the_same_days_of_last_year():
    games = weekly(dt.date(2025, 1, 6), dt.date(2025, 12, 29), lambda _: ["AB", "CD"] * 2)
    games += weekly(dt.date(2026, 1, 5), dt.date(2026, 2, 9), lambda _: ["AB", "CD"] * 3)
    games.insert(-1, game(31, [pair("AB"), pair("CD")]))  # one Thursday
    report = attendance(games)
    months = {each.month: (each.now, each.year_before) for each in report.club}
    assert len(months) == 12 and months[2025, 3] == (Turnout(5, 10), None)
    assert months[2026, 1] == (Turnout(4, 12), Turnout(4, 8))
    # By February 9, 2025 there had been one Monday.
    assert months[2026, 2] == (Turnout(3, 7), Turnout(1, 2))
    assert [(each and each.weekday, own[-1].now.tables) for each, own in report.games.items()] == [
        (0, 6),
        (None, 1),
    ]


def test_newcomers_and_regulars_who_have_stopped():
    hidden = Player("", "Name withheld", person="secret", hidden=True)
    weeks = {"AB": range(60), "CD": range(54), "EF": range(55), "GH": range(40, 45), "IJ": range(20)}
    weeks |= {"KL": range(47, 49), "MN": range(46, 60), (hidden, "O"): range(30, 40)}
    games = weekly(
        MONDAY, MONDAY + dt.timedelta(weeks=59), lambda n: [two for two in weeks if n in weeks[two]]
    )
    report = attendance(games)
    assert [career.player.last_name for career in report.newcomers] == ["K", "L"]
    assert [(career.player.last_name, days) for career, days in report.missed] == [
        ("C", 26),
        ("D", 26),
        ("O", 10),
    ]
    assert attendance(games[:10]).newcomers is None
