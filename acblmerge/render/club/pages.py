"""The pages that list a club's games and players. Games are given from the latest."""

import calendar
import datetime as dt
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from acblmerge.model import paths
from acblmerge.model.events import Heading, TimeOfDay
from acblmerge.model.people import Player, name_key
from acblmerge.model.phrases import MONTHS
from acblmerge.model.summaries import Summary
from acblmerge.render.club.cards import Tournament, game_card, own_results, tournament_card
from acblmerge.render.club.schedule import schedule_view
from acblmerge.render.theme import Theme
from acblmerge.settings.schedule import ClubSchedule
from acblmerge.settings.values import Notice

# One of these makes a feed reader refuse the whole feed.
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_LATEST = 12
IN_FEED = 30
_ONE_LIST = 60  # players
# A feed needs a time, and the clock would make every build differ. These keep a day's games in order.
_FEED_HOUR = {
    None: 12,
    TimeOfDay.MORNING: 13,
    TimeOfDay.AFTERNOON: 17,
    TimeOfDay.EVENING: 22,
    TimeOfDay.LATE: 23,
}


@dataclass(frozen=True, slots=True)
class Month:
    year: int
    number: int

    @property
    def name(self) -> str:
        return MONTHS[self.number - 1]

    @property
    def path(self) -> str:
        return f"archive/{self.year}-{self.number:02}.html"

    def weeks(self, games: Sequence[Summary]) -> list[list[tuple[int, list[Heading]]]]:
        """From Sunday, each day with its games. A day of another month is 0."""
        headings = sorted((game.heading for game in games), key=lambda heading: heading.order)
        weeks = calendar.Calendar(calendar.SUNDAY).monthdayscalendar(self.year, self.number)
        return [[(day, [h for h in headings if h.date.day == day]) for day in week] for week in weeks]


def by_month(games: Sequence[Summary]) -> dict[Month, list[Summary]]:
    months = groupby(games, key=lambda game: Month(game.heading.date.year, game.heading.date.month))
    return {month: list(in_month) for month, in_month in months}


def club_page(
    theme: Theme, template: str, path: str, title: str, description: str = "", **view: object
) -> paths.Files:
    html = theme.page(
        f"club/{template}.html", path, bundle="club", title=title, description=description, **view
    )
    return {path: html} | theme.assets("club")


def latest_entries(games: Sequence[Summary], tournaments: Sequence[Tournament]) -> list[Summary | Tournament]:
    """What the home page lists. A tournament stands once for all its games."""
    part_of = {game.address: each for each in tournaments for game in each.games}
    entries: dict[str, Summary | Tournament] = {}
    for game in games:
        tournament = part_of.get(game.address)
        entries.setdefault(tournament.path if tournament else game.address, tournament or game)
        if len(entries) == _LATEST:
            break
    return list(entries.values())


def render_home(
    theme: Theme,
    entries: Sequence[Summary | Tournament],
    counts: Sequence[tuple[Month, int]],
    name_club: bool,
    combined: Mapping[str, str],
    schedule: ClubSchedule,
    notice: Notice,
) -> paths.Files:
    latest = [
        (tournament_card(each, combined), [])
        if isinstance(each, Tournament)
        else (game_card(each, name_club=name_club, combined=combined), own_results(each))
        for each in entries
    ]
    about = f"Duplicate bridge at {theme.look.name}: the latest results, hands, races and players."
    # The page hides it on the day. A later game shows that it can be left out for good.
    is_over = bool(latest and notice.until and latest[0][0].heading.date > notice.until)
    view = {"latest": latest, "schedule": schedule_view(schedule), **_years(counts)}
    notice = Notice() if is_over else notice
    return club_page(theme, "home", paths.HOME, theme.look.name, about, notice=notice, **view)


def render_archive(
    theme: Theme, counts: Sequence[tuple[Month, int]], latest: Sequence[Summary]
) -> paths.Files:
    """Render the list of months. `latest` are the games of the latest month."""
    month = counts[0][0] if counts else None
    weeks = month.weeks(latest) if month else []
    about = f"Every game at {theme.look.name}, by month."
    return club_page(
        theme, "archive", paths.ARCHIVE, "Archive", about, month=month, weeks=weeks, **_years(counts)
    )


def render_month(
    theme: Theme,
    month: Month,
    games: Sequence[Summary],
    earlier: Month | None,
    later: Month | None,
    name_club: bool,
    combined: Mapping[str, str],
    tournaments: Sequence[Tournament],
) -> paths.Files:
    cards = [game_card(game, name_club=name_club, combined=combined) for game in games]
    title = f"{month.name} {month.year}"
    view = {
        "cards": cards,
        "month": month,
        "weeks": month.weeks(games),
        "earlier": earlier,
        "later": later,
        "tournaments": tournaments,
    }
    return club_page(theme, "month", month.path, title, f"The winners of each game in {title}.", **view)


def render_players(
    theme: Theme, players: Sequence[tuple[Player, int, list[str]]], notes: Mapping[str, str]
) -> paths.Files:
    """Each comes with their number of games and former names. A long list is split by initial."""

    def initial(item: tuple[Player, int, list[str]]) -> str:
        letter = name_key(item[0].last_name)[:1].upper()[:1]
        return letter if len(players) > _ONE_LIST and letter.isalpha() else ""

    groups = [(letter, list(under)) for letter, under in groupby(players, key=initial)]
    about = f"Find a player's games and scores at {theme.look.name}."
    return club_page(
        theme, "players", paths.PLAYERS, "Players", about, groups=groups, count=len(players), notes=notes
    )


def render_help(theme: Theme) -> paths.Files:
    about = "What the standings, travellers, par and ratings mean, and how to find your own results."
    return club_page(theme, "help", paths.HELP, "How to read the results", about)


def render_feed(theme: Theme, games: Sequence[Summary], name_club: bool) -> paths.Files:
    entries = [
        (game_card(game, name_club=name_club, combined={}), _updated(game), game.corrected) for game in games
    ]
    feed = theme.render("club/feed.xml", entries=entries).decode("utf-8")
    return {paths.FEED: _NOT_XML.sub("", feed).encode("utf-8")}


def _updated(game: Summary) -> str:
    played = f"{game.heading.date}T{_FEED_HOUR[game.heading.time_of_day]}:00:00Z"
    return (
        max(played, f"{game.corrected.astimezone(dt.UTC):%Y-%m-%dT%H:%M:%SZ}") if game.corrected else played
    )


def _years(counts: Sequence[tuple[Month, int]]) -> dict[str, object]:
    years = [(year, list(in_year)) for year, in_year in groupby(counts, key=lambda item: item[0].year)]
    return {"years": years, "games": sum(count for _, count in counts)}
