"""Who comes to play: tables against last year, newcomers, and regulars who have stopped coming.

Everything is reckoned back from the latest game, not from today.
"""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from acblmerge.analysis.careers import Career, careers
from acblmerge.analysis.races import WeeklyGame, weekly_game
from acblmerge.model.summaries import Summary

NEW_FOR = dt.timedelta(weeks=13)
MISSED_FOR = dt.timedelta(weeks=6)
REGULAR_OVER = dt.timedelta(weeks=26)  # up to her last game; she is missed for as long again
REGULAR_DAYS = 6
_FEWEST_WEEKLY_DAYS = 4  # a game held on fewer days is listed with the other games

YearMonth = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Turnout:
    games: int
    tables: int


@dataclass(frozen=True, slots=True)
class MonthTurnout:
    month: YearMonth
    now: Turnout
    year_before: Turnout | None  # None if the archive does not cover that month


@dataclass(frozen=True, slots=True)
class Attendance:
    latest: dt.date
    club: list[MonthTurnout]  # the latest twelve months, from the earliest
    games: dict[WeeklyGame | None, list[MonthTurnout]]  # None for those that are not weekly
    newcomers: list[Career] | None  # from the latest; None while everyone is new to the archive
    missed: list[tuple[Career, int]]  # with the days that each played as a regular, from the most


def attendance(summaries: Sequence[Summary]) -> Attendance:
    """Count who has come, and when. `summaries` are from the earliest, and there is at least one."""
    first, latest = summaries[0].heading.date, summaries[-1].heading.date
    counted_months = (divmod(12 * latest.year + latest.month - 1 - back, 12) for back in range(11, -1, -1))
    months = [(year, n + 1) for year, n in counted_months if (year, n + 1) >= (first.year, first.month)]
    # The month in progress is set against as much of last year's.
    cut = (latest.year - 1, latest.month)
    counted = [
        summary
        for summary in summaries
        if (day := summary.heading.date)
        and (day.year, day.month) >= (months[0][0] - 1, months[0][1])
        and not ((day.year, day.month) == cut and day.day > latest.day)
    ]
    days = Counter(game for game, _ in {(weekly_game(summary), summary.heading.date) for summary in counted})
    by_game: defaultdict[WeeklyGame | None, list[Summary]] = defaultdict(list)
    for summary in counted:
        by_game[weekly_game(summary) if days[weekly_game(summary)] >= _FEWEST_WEEKLY_DAYS else None].append(
            summary
        )
    everyone = careers(summaries)
    newcomers = [career for career in everyone if latest - _day(career, 0) < NEW_FOR]
    return Attendance(
        latest=latest,
        club=_by_month(counted, months, first),
        games={
            game: _by_month(by_game[game], months, first)
            for game in sorted(by_game, key=lambda game: game.order if game else (7,))
        },
        newcomers=(
            sorted(newcomers, key=lambda career: _day(career, 0), reverse=True)
            if latest - first >= NEW_FOR + MISSED_FOR
            else None
        ),
        missed=_missed(everyone, latest),
    )


def _by_month(
    summaries: Sequence[Summary], months: Sequence[YearMonth], first: dt.date
) -> list[MonthTurnout]:
    tables: defaultdict[YearMonth, list[int]] = defaultdict(list)
    for summary in summaries:
        tables[summary.heading.date.year, summary.heading.date.month].append(summary.tables)

    def turnout(year: int, month: int) -> Turnout:
        return Turnout(len(tables[year, month]), sum(tables[year, month]))

    # An archive that starts after a month's first week has only part of that month.
    return [
        MonthTurnout((y, m), turnout(y, m), turnout(y - 1, m) if first <= dt.date(y - 1, m, 7) else None)
        for y, m in months
    ]


def _missed(everyone: Sequence[Career], latest: dt.date) -> list[tuple[Career, int]]:
    missed = []
    for career in everyone:
        last = _day(career, -1)
        if MISSED_FOR <= latest - last < MISSED_FOR + REGULAR_OVER:
            days = {day for game in career.games if last - (day := game.summary.heading.date) < REGULAR_OVER}
            if len(days) >= REGULAR_DAYS:
                missed.append((career, len(days)))
    return sorted(missed, key=lambda each: -each[1])


def _day(career: Career, position: int) -> dt.date:
    return career.games[position].summary.heading.date
