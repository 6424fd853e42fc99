"""The races of a year or a month: who has won, scored and played the most."""

import datetime as dt
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from itertools import groupby, takewhile
from math import ceil
from operator import attrgetter
from typing import NamedTuple

from acblmerge.analysis.careers import (
    DAYS_BETWEEN_SESSIONS,
    Appearance,
    Career,
    careers,
    masterpoints_by_color,
    matchpoint_percent,
    mean,
)
from acblmerge.analysis.improvement import Gain, improved
from acblmerge.analysis.ranking import Placing, rank
from acblmerge.model.events import TimeOfDay
from acblmerge.model.people import Player
from acblmerge.model.summaries import Summary

BRACKET_LIMITS = (5, 20, 50, 100, 200, 300, 500, 1000, 1500, 2500, 3500, 5000, 7500, 10_000)  # ACBL's
BIG_GAME = 70
_SHARE_TO_QUALIFY = 3  # one in so many of a weekly game's sessions


class Period(NamedTuple):
    year: int
    month: int = 0  # 0 for the whole year

    def holds(self, date: dt.date) -> bool:
        return date.year == self.year and self.month in (0, date.month)

    @property
    def last_day(self) -> dt.date:
        if self.month in (0, 12):
            return dt.date(self.year, 12, 31)
        return dt.date(self.year, self.month + 1, 1) - dt.timedelta(days=1)


class WeeklyGame(NamedTuple):
    """Directors rename a game from week to week, so it is known by when it is played and who may play."""

    weekday: int
    time_of_day: TimeOfDay | None
    limit: int | None

    @property
    def order(self) -> tuple[int, int, bool, int]:
        time = tuple(TimeOfDay).index(self.time_of_day) if self.time_of_day else -1
        return (self.weekday, time, self.limit is not None, -(self.limit or 0))


@dataclass(frozen=True, slots=True, eq=False)
class Totals:
    """One player's figures for a period."""

    player: Player
    games: int
    colors: Mapping[str, Decimal]
    masterpoints: Decimal
    big_games: int
    best: Decimal | None
    slams: int


class PlayerAverage(NamedTuple):
    player: Player
    games: int
    average: Decimal


@dataclass(frozen=True, slots=True)
class AverageRace:
    game: WeeklyGame
    held: int
    least: int  # games needed to be ranked
    placings: Sequence[Placing[PlayerAverage]]


@dataclass(frozen=True, slots=True)
class Races:
    period: Period
    games: int
    latest: dt.date
    totals: Sequence[Totals]  # of everyone who played, by surname
    masterpoints: Sequence[Placing[Totals]]
    brackets: Mapping[int, Sequence[Placing[Totals]]]  # by how many of the limits the holding has reached
    averages: Sequence[AverageRace]
    improved: Sequence[Placing[Gain]]  # never for a month, which is too short to tell
    big_games: Sequence[Placing[Totals]]
    slams: Sequence[Placing[Totals]]
    attendance: Sequence[Placing[Totals]]
    monthly_leaders: Mapping[Period, tuple[Decimal, Sequence[Player]]]  # in masterpoints, from the latest


def weekly_game(summary: Summary) -> WeeklyGame:
    return WeeklyGame(summary.heading.date.weekday(), summary.heading.time_of_day, summary.limit)


def games_needed(summaries: Sequence[Summary], period: Period) -> list[Summary]:
    """Pick the games that a period's races depend on. `summaries` are from the earliest.

    A month needs its year's earlier games for the first holdings, and a year needs the one before for
    improvement.
    """
    return with_later_sessions(summaries, period.year if period.month else period.year - 1, period)


def with_later_sessions(summaries: Sequence[Summary], first_year: int, until: Period) -> list[Summary]:
    """The games from one year to the end of a period, and the sessions soon after that may continue one."""

    last_day = until.last_day
    start = bisect_left(summaries, first_year, key=attrgetter("heading.date.year"))
    end = bisect_right(summaries, last_day, key=attrgetter("heading.date"))
    soon = takewhile(lambda s: (s.heading.date - last_day).days <= DAYS_BETWEEN_SESSIONS, summaries[end:])
    return [*summaries[start:end], *(summary for summary in soon if summary.heading.session_number > 1)]


def run_races(summaries: Sequence[Summary], period: Period, *, full: bool) -> Races:
    """Work out a period's races from its `games_needed`. With `full`, name the lower halves too."""
    in_period = [summary for summary in summaries if period.holds(summary.heading.date)]
    everyone = careers(_for_awards(summaries, period) if period.month else summaries, with_hidden=True)
    played = _within(everyone, period)
    totals = [_totals(career) for career in played]
    holdings = _first_holdings(summaries, period)
    brackets: defaultdict[int, list[Totals]] = defaultdict(list)
    for each in totals:
        if (holding := holdings.get(each.player.person)) is not None:
            brackets[bisect_right(BRACKET_LIMITS, holding)].append(each)

    race = partial(_race, full=full)
    gains = [] if period.month else improved(everyone, period.year)
    return Races(
        period=period,
        games=len(in_period),
        latest=in_period[-1].heading.date,
        totals=totals,
        masterpoints=race(totals, lambda each: each.masterpoints),
        brackets={n: race(brackets[n], lambda each: each.masterpoints) for n in sorted(brackets)},
        averages=_average_races(in_period, played, full),
        improved=rank({gain: round(gain.points, 1) for gain in gains}, full=True),
        big_games=race(sorted(totals, key=lambda each: -(each.best or 0)), lambda each: each.big_games),
        slams=race(totals, lambda each: each.slams),
        attendance=race(totals, lambda each: each.games) if len({t.games for t in totals}) > 1 else [],
        monthly_leaders=_monthly_leaders(played, period.year),
    )


def masterpoint_race(games: Sequence[Summary], *, full: bool) -> tuple[list[Totals], list[Placing[Totals]]]:
    """Return everyone's totals in just these games, and their places by masterpoints."""
    totals = [_totals(career) for career in careers(games, with_hidden=True)]
    return totals, _race(totals, lambda each: each.masterpoints, full=full)


def _race(field: Sequence[Totals], merit: Callable[[Totals], object], *, full: bool) -> list[Placing[Totals]]:
    """Everyone who played is in the field, but nobody is placed for having nothing."""
    return rank({each: merit(each) for each in field if merit(each)}, full=full, field=len(field))


def _monthly_leaders(played: Sequence[Career], year: int) -> dict[Period, tuple[Decimal, list[Player]]]:
    won: defaultdict[int, dict[Player, Decimal]] = defaultdict(dict)
    for career in played:
        player = career.player
        for month, games in groupby(career.games, key=lambda game: game.summary.heading.date.month):
            won[month][player] = sum((g.standing.masterpoints for g in games if not g.carried), Decimal(0))
    leaders = {}
    for month in sorted(won, reverse=True):
        most = max(won[month].values())
        leaders[Period(year, month)] = (
            most,
            [p for p, points in won[month].items() if points == most and most],
        )
    return leaders


def _for_awards(summaries: Sequence[Summary], period: Period) -> list[Summary]:
    """The period's games, and any that may be sessions of the same events."""
    return [
        summary
        for summary in summaries
        if period.holds(summary.heading.date)
        or max(summary.heading.session_count, summary.heading.session_number) > 1
    ]


def _within(everyone: Sequence[Career], period: Period) -> list[Career]:
    def when(game: Appearance) -> Period:
        date = game.summary.heading.date
        return Period(date.year, date.month if period.month else 0)

    spans = (
        each.games[bisect_left(each.games, period, key=when) : bisect_right(each.games, period, key=when)]
        for each in everyone
    )
    return [Career(games) for games in spans if games]


def _totals(career: Career) -> Totals:
    percents = _percents(career.games)
    colors = masterpoints_by_color(career.games)
    return Totals(
        player=career.player,
        games=len(career.games),
        colors=colors,
        masterpoints=sum(colors.values(), Decimal(0)),
        big_games=sum(percent >= BIG_GAME for percent in percents),
        best=max(percents, default=None),
        slams=sum(game.standing.slams for game in career.games),
    )


def _percents(games: Sequence[Appearance]) -> list[Decimal]:
    return [percent for game in games if (percent := game.percent) is not None]


def _first_holdings(summaries: Sequence[Summary], period: Period) -> dict[str, int]:
    """Return each player's first holding of the year, which sets her bracket, if holdings are shown."""
    last_day = period.last_day
    players = [
        player
        for summary in reversed(summaries)
        if summary.heading.date.year == period.year and summary.heading.date <= last_day
        for standing in summary.standings
        for player in standing.players
    ]
    if all(player.masterpoints is None for player in players):
        return {}
    return {player.person: player.holding_step for player in players if player.holding_step is not None}


def _average_races(summaries: Sequence[Summary], played: Sequence[Career], full: bool) -> list[AverageRace]:
    dates: defaultdict[WeeklyGame, set[dt.date]] = defaultdict(set)
    game_at: dict[int, WeeklyGame] = {}
    for summary in summaries:
        if any(matchpoint_percent(summary.heading, standing) is not None for standing in summary.standings):
            game_at[id(summary)] = weekly_game(summary)
            dates[weekly_game(summary)].add(summary.heading.date)
    averages: defaultdict[WeeklyGame, list[PlayerAverage]] = defaultdict(list)
    for career in played:
        percents: defaultdict[WeeklyGame, list[Decimal]] = defaultdict(list)
        for appearance in career.games:
            if (percent := appearance.percent) is not None:
                percents[game_at[id(appearance.summary)]].append(percent)
        for game, in_game in percents.items():
            averages[game].append(PlayerAverage(career.player, len(in_game), mean(in_game)))
    races = []
    for game in sorted(dates, key=lambda game: game.order):
        held = len(dates[game])
        least = max(2, ceil(held / _SHARE_TO_QUALIFY))
        qualified = {each: each.average for each in averages[game] if each.games >= least}
        if qualified and held >= least:
            races.append(AverageRace(game, held, least, rank(qualified, full=full)))
    return races
