"""Gathers what the races, series and tournaments are worked out from, and lists their pages."""

import datetime as dt
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from math import isnan

from acblmerge.analysis.races import Period, games_needed
from acblmerge.analysis.season.ledger import make_ledger
from acblmerge.analysis.season.ratings import FittedStrengths
from acblmerge.analysis.season.selection import select
from acblmerge.analysis.series import RatingsBefore, Series, series_games
from acblmerge.analysis.tournaments import tournament_games
from acblmerge.model import paths
from acblmerge.model.phrases import fixed
from acblmerge.model.summaries import Summary
from acblmerge.render.club.cards import Tournament
from acblmerge.render.club.namesakes import Namesakes
from acblmerge.render.page import Page, page
from acblmerge.render.races import pages as races
from acblmerge.render.races.tournaments import render_tournament
from acblmerge.settings.values import SeasonOptions, SeriesRules, SeriesScore, Settings
from acblmerge.support.store import Derived, Store

_RATED_FROM = dt.timedelta(days=365)  # before a game. With more, each new game would cost more.


class Competitions:
    def __init__(self, as_read: Sequence[Summary], published: Sequence[Summary], settings: Settings) -> None:
        """Games are chosen as they were read, since hiding a player may change an event's name."""
        self._as_read, self._games, self._settings = as_read, published, settings
        self._at = {summary.address: summary for summary in published}

    def series(self, rules: SeriesRules) -> Series:
        games = self._published(series_games(self._as_read, rules))
        last_day = max([rules.end, *(dt.date.fromisoformat(added[:10]) for added in rules.add)])
        is_over = bool(games) and self._games[-1].heading.date > last_day
        ratings = list(map(self._ratings_before, games)) if rules.score is SeriesScore.HANDICAP else []
        return Series(rules, games, is_over, ratings)

    def tournaments(self) -> list[Tournament]:
        found = tournament_games(self._as_read, self._settings.tournaments)
        stems = paths.numbered(str(games[0].heading.date) for _, games in found)
        return [
            Tournament(name, f"tournaments/{stem}.html", self._published(games))
            for (name, games), stem in zip(found, stems, strict=True)
        ]

    def pages(self, namesakes: Namesakes, combined: Mapping[str, str]) -> Iterator[Page]:
        """List the pages of races, series and tournaments. `combined` has each session's combined page."""

        def style(*lists: Sequence[Summary]) -> races.RaceStyle:
            notes = namesakes.among(game for games in lists for game in games)
            return races.RaceStyle(self._settings.full_rankings, notes)

        for each in self.tournaments():
            combined_pages = {
                game.address: combined[game.address] for game in each.games if game.address in combined
            }
            yield page(each.path, render_tournament, each, combined_pages, style(each.games))

        # Named for the year in which it starts, so that a yearly series keeps its old pages.
        stems = paths.numbered(paths.slug(f"{r.start.year} {r.name}") for r in self._settings.series)
        all_series = [
            (self.series(rules), f"races/series/{stem}.html")
            for rules, stem in zip(self._settings.series, stems, strict=True)
        ]
        for series, path in all_series:
            yield page(path, races.render_series, series, path, style(series.games))

        months = list(dict.fromkeys(Period(s.heading.date.year, s.heading.date.month) for s in self._games))
        for number, month in enumerate(months):
            games, path = games_needed(self._games, month), paths.races_page(*month)
            yield page(path, races.render_month_races, month, games, _beside(months, number), style(games))

        years, past = list(dict.fromkeys(Period(month.year) for month in months)), []
        for number, year in enumerate(years):
            games = games_needed(self._games, year)
            # A series is in each year that it has games in. One that has yet to start is in the latest.
            listed = [each for each in all_series if year.year in (_years(each[0]) or [years[-1].year])]
            notes = style(games, *(series.games for series, _ in listed))
            path, menu = (paths.RACES, "Races") if year == years[-1] else (paths.races_page(year.year), "")
            inputs = (year, games, listed, _beside(years, number), notes)
            yield page(path, races.render_year_races, *inputs, menu=menu)
            if year != years[-1]:
                won = [each for each in listed if each[0].is_over and _years(each[0])[-1] == year.year]
                past.append((year, games, won))
        if past:
            notes = style(*(games for _, games, _ in past))
            yield page(paths.PAST_WINNERS, races.render_past_winners, past, notes)
        if not years:
            yield page(paths.RACES, races.render_no_races, menu="Races")

    def _published(self, as_read: Sequence[Summary]) -> list[Summary]:
        return [self._at[summary.address] for summary in as_read]

    def _ratings_before(self, game: Summary) -> RatingsBefore:
        """Name the ratings as they stood before a game. They are stored, so a new game costs one fit."""
        day, time = game.heading.order[:2]
        first, last = (
            bisect_left(self._games, session, key=lambda summary: summary.heading.order[:2])
            for session in ((day - _RATED_FROM, time), (day, time))
        )
        slot = f"ratings before {day} {time} {game.heading.club_number}"
        return Store.default().value(Derived(slot, _ratings, (list(self._games[first:last]),)))


def _ratings(games: Sequence[Summary]) -> RatingsBefore:
    """Each player's, to a tenth, as on her page."""
    ledger = make_ledger(select(games, SeasonOptions()).events)
    rated = zip(ledger.people, FittedStrengths(ledger).of_players().percent.tolist(), strict=True)
    return {player.person: Decimal(fixed(rating, 1)) for player, rating in rated if not isnan(rating)}


def _years(series: Series) -> list[int]:
    return sorted({game.heading.date.year for game in series.games})


def _beside(periods: Sequence[Period], number: int) -> list[Period]:
    return [*periods[max(number - 1, 0) : number], *periods[number + 1 : number + 2]]
