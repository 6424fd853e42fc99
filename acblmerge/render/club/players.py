"""A page for each player. It is made from her own games alone, so that other people's leave it unchanged."""

import datetime as dt
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from acblmerge.analysis.careers import (
    Appearance,
    BoardAverage,
    Career,
    board_averages,
    careers,
    masterpoints_by_color,
    mean,
    partners,
)
from acblmerge.model import paths
from acblmerge.model.people import Player
from acblmerge.model.phrases import counted, fixed
from acblmerge.model.summaries import Summary
from acblmerge.model.tallies import Aspect
from acblmerge.render.club.form import form_chart
from acblmerge.render.club.pages import club_page
from acblmerge.render.club.practice import year_views
from acblmerge.render.club.standings import best_place, color_name, colors_in_order, score_text
from acblmerge.render.theme import Theme

MOST_GAMES_LISTED = 50  # a longer career is split by year, so that each new game rewrites little
_ENOUGH_BOARDS = 20  # boards spread by about 30%, so the mean of this many is still uncertain by 7
_ASPECTS = {
    Aspect.PARTSCORE: "Partscore boards",
    Aspect.GAME: "Game boards",
    Aspect.SLAM: "Slam boards",
}


@dataclass(frozen=True, slots=True)
class PlayerContext:
    """What a player's pages need that is not in her games."""

    notes: Mapping[str, str]  # that tell her, or her partners, from their namesakes
    combined: Mapping[str, str]  # the page of combined standings, by the address of each of its sessions
    season: bool = False  # the site has season pages, and so ratings


class GameRow(Struct, frozen=True, gc=False):
    date: dt.date
    event: str
    path: str
    partners: Sequence[Player]
    score: str
    over_average: str  # percentage points above 50, for the bar
    place: str
    award: str
    combined: str  # the path of the event's combined standings


class YearRow(NamedTuple):
    year: int
    games: int
    masterpoints: Decimal
    colors: Sequence[tuple[str, Decimal]]


class AspectRow(NamedTuple):
    label: str
    average: BoardAverage
    enough: bool


def earlier_years(career: Career) -> list[int]:
    """The years that have a page of their own, from the earliest. The latest is on the player's page."""
    games, years, start = career.games, [], 0
    while len(games) > max(MOST_GAMES_LISTED, start):
        years.append(_year_of(games[start]))
        start = bisect_right(games, years[-1], key=_year_of)
    return years[:-1]


def render_player(theme: Theme, career: Career, context: PlayerContext) -> paths.Files:
    player = career.player
    person = player.person
    scored = [
        (game.summary.heading.date, percent) for game in career.games if (percent := game.percent) is not None
    ]
    percents = [percent for _, percent in scored]
    by_year = _by_year(career.games)
    earlier = by_year[: len(earlier_years(career))]
    listed = career.games[sum(len(games) for _, games in earlier) :]
    averages = board_averages(career.games)
    return club_page(
        theme,
        "player",
        paths.player_page(person),
        player.name,
        f"Scores, partners and masterpoints in {counted(len(career.games), 'game')} at {theme.look.name}.",
        player=player,
        context=context,
        games=len(career.games),
        masterpoints=career.masterpoints,
        awarded=any(standing.masterpoints for game in career.games for standing in game.summary.standings),
        scored=len(percents),
        average=mean(percents) if percents else None,
        best=max(percents, default=None),
        years=[_year_row(year, games) for year, games in reversed(by_year)],
        form=form_chart(scored),
        partners=partners(career.games),
        aspects=[
            AspectRow(label, averages[aspect], averages[aspect].boards >= _ENOUGH_BOARDS)
            for aspect, label in _ASPECTS.items()
            if aspect in averages
        ],
        practice=year_views(career.games, context.notes),
        enough_boards=_ENOUGH_BOARDS,
        rows=[_row(game, context) for game in reversed(listed)],
        year_pages=[(year, year_page(person, year), len(games)) for year, games in reversed(earlier)],
    )


def render_year(
    theme: Theme, person: str, name: str, year: int, summaries: Sequence[Summary], context: PlayerContext
) -> paths.Files:
    """Render a player's year from her games in it, and any later session that takes over an award."""
    [career] = careers(summaries, person)
    rows = [_row(game, context) for game in reversed(dict(_by_year(career.games))[year])]
    path, title = year_page(person, year), f"{name} in {year}"
    about = f"{counted(len(rows), 'game')} at {theme.look.name}, with each score and partner."
    return club_page(theme, "year", path, title, about, person=person, rows=rows, context=context)


def year_page(person: str, year: int) -> str:
    return paths.player_page(f"{person}-{year}")


def _by_year(games: Sequence[Appearance]) -> list[tuple[int, list[Appearance]]]:
    return [(year, list(in_year)) for year, in_year in groupby(games, key=_year_of)]


def _year_of(game: Appearance) -> int:
    return game.summary.heading.date.year


def _year_row(year: int, games: Sequence[Appearance]) -> YearRow:
    won = masterpoints_by_color(games)
    colors = [(color_name(color), won[color]) for color in colors_in_order(won) if color or len(won) > 1]
    return YearRow(year, len(games), sum(won.values(), Decimal(0)), colors)


def _row(game: Appearance, context: PlayerContext) -> GameRow:
    heading, standing = game.summary.heading, game.standing
    return GameRow(
        date=heading.date,
        event=heading.name,
        path=paths.scorecard(heading.address, standing.id),
        partners=[other for other in game.companions if other.name],
        score=score_text(standing, heading),
        over_average="" if standing.percent is None else fixed(standing.percent - 50, 0),
        place=best_place(standing, game.summary),
        award=_award(game),
        combined=context.combined.get(heading.address, ""),
    )


def _award(game: Appearance) -> str:
    """Word a game's award. Each is printed once, so that the list adds up to the total."""
    heading = game.summary.heading
    if not game.standing.masterpoints:
        return ""
    if game.carried:
        return "Award counted with the next session"
    whole = " for the event" if heading.session_number > 1 else ""
    so_far = " so far" if heading.session_number < heading.session_count else ""
    return f"{fixed(game.standing.masterpoints)} masterpoints{so_far or whole}"
