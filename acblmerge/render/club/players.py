"""A page for each player: their games and their trend."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from acblmerge.model import paths
from acblmerge.model.events import Kind, Scoring
from acblmerge.model.people import Player, name_key
from acblmerge.model.phrases import counted, fixed, short_date
from acblmerge.model.summaries import Standing, Summary
from acblmerge.render.charts import Axis, Chart, Line, Point, Series, date_axis, line_chart
from acblmerge.render.club.pages import club_page
from acblmerge.render.club.standings import best_place, is_stratified, score_text
from acblmerge.render.theme import Theme

_TREND_GAMES = 40  # more dots than this cannot be told apart on a phone
_RUNNING = 5
_LISTED = 50  # a longer career is split by year, so that each new game rewrites little


class Appearance(NamedTuple):
    summary: Summary
    standing: Standing
    player: Player
    stratified: bool

    @property
    def percent(self) -> Decimal | None:
        """Only matchpoint percentages are averaged."""
        heading = self.summary.heading
        matchpointed = heading.scoring is Scoring.MATCHPOINTS and heading.kind is not Kind.TEAMS
        return (
            self.standing.percent
            if matchpointed and (self.standing.boards or self.standing.percent)
            else None
        )


@dataclass(frozen=True, slots=True)
class Career:
    games: Sequence[Appearance]  # from the earliest

    @property
    def player(self) -> Player:
        """Under the latest name."""
        return next(game.player for game in reversed(self.games) if game.player.name)

    def earlier_years(self) -> list[tuple[int, list[Appearance]]]:
        """The years that have a page of their own, from the earliest. The latest is on the player's page."""
        by_year = groupby(self.games, key=lambda game: game.summary.heading.date.year)
        return [(year, list(games)) for year, games in by_year][:-1] if len(self.games) > _LISTED else []


@dataclass(frozen=True, slots=True)
class GameRow:
    date: str
    event: str
    path: str
    partners: tuple[Player, ...]
    score: str
    place: str
    masterpoints: str
    cumulative: bool  # the award includes earlier sessions


def careers(summaries: Sequence[Summary]) -> list[Career]:
    """Everyone who has a page, in order of surname."""
    games: dict[str, list[Appearance]] = defaultdict(list)
    for summary in summaries:
        stratified = is_stratified(summary)
        for standing in summary.standings:
            for player in standing.players:
                if public_id := player.public_id:
                    games[public_id].append(Appearance(summary, standing, player, stratified))
    return sorted(map(Career, games.values()), key=lambda career: _name_order(career.player))


def _career_of(person: str, summaries: Sequence[Summary]) -> Career:
    seats = ((summary, s, player) for summary in summaries for s in summary.standings for player in s.players)
    return Career([Appearance(*seat, is_stratified(seat[0])) for seat in seats if seat[2].person == person])


def render_player(theme: Theme, person: str, summaries: Sequence[Summary]) -> paths.Files:
    career = _career_of(person, summaries)
    player = career.player
    scored = [(game, percent) for game in career.games if (percent := game.percent) is not None]
    percents = [percent for _, percent in scored]
    earlier = career.earlier_years()
    path = paths.player_page(player.public_id)
    page = theme.page(
        "club/player.html",
        path,
        bundle="club",
        title=player.name,
        description=f"{counted(len(career.games), 'game')} of duplicate bridge.",
        player=player,
        games=len(career.games),
        rows=[_row(game) for game in reversed(career.games[sum(len(games) for _, games in earlier) :])],
        years=[(year, year_page(person, year), len(games)) for year, games in reversed(earlier)],
        scored=len(percents),
        average=sum(percents, Decimal(0)) / len(percents) if percents else None,
        best=max(percents, default=None),
        trend=_trend(scored),
    )
    return {path: page}


def render_year(theme: Theme, person: str, name: str, summaries: Sequence[Summary]) -> paths.Files:
    career, year = _career_of(person, summaries), summaries[0].heading.date.year
    path, rows = year_page(person, year), [_row(game) for game in reversed(career.games)]
    return club_page(theme, "year", path, f"{name} in {year}", person=person, rows=rows)


def year_page(person: str, year: int) -> str:
    return paths.player_page(f"{person}-{year}")


def _name_order(player: Player) -> tuple[str, str, str]:
    return (name_key(player.last_name), name_key(player.first_name), player.person)


def _row(game: Appearance) -> GameRow:
    heading, standing = game.summary.heading, game.standing
    return GameRow(
        date=short_date(heading.date),
        event=heading.name,
        path=paths.scorecard(heading.address, standing.id),
        partners=tuple(p for p in standing.players if p.person != game.player.person and p.name),
        score=score_text(standing, heading),
        place=best_place(standing, game.stratified),
        masterpoints=fixed(standing.masterpoints) if standing.masterpoints else "",
        cumulative=heading.session_number > 1,
    )


def _trend(scored: Sequence[tuple[Appearance, Decimal]]) -> Chart | None:
    dates = [game.summary.heading.date for game, _ in scored]
    if len(set(dates[-_TREND_GAMES:])) < 3:
        return None
    percents = [float(percent) for _, percent in scored]
    shown = range(len(scored))[-_TREND_GAMES:]
    games = [
        Point(dates[n].toordinal(), percents[n], f"{short_date(dates[n])}: {fixed(scored[n][1])}%")
        for n in shown
    ]
    running = [
        Point(dates[n].toordinal(), fmean(percents[n - _RUNNING + 1 : n + 1]))
        for n in shown
        if n >= _RUNNING - 1
    ]
    series = [Series("Each game", games)]
    if len(running) > 2:
        series.append(Series(f"Average of the last {_RUNNING}", running))
    return line_chart(
        f"The last {len(games)} games",
        date_axis(dates[-_TREND_GAMES:]),
        Axis("Score", suffix="%"),
        series,
        lines=[Line("50%", intercept=50)],
        description="The same scores are in the list of games below.",
    )
