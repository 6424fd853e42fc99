"""The pages that list a club's games and players."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from acblmerge.model import paths
from acblmerge.model.events import TimeOfDay
from acblmerge.model.phrases import MONTHS, when
from acblmerge.model.summaries import Summary
from acblmerge.render.club.cards import GameCard, game_card, own_results
from acblmerge.render.club.players import Career
from acblmerge.render.club.sessions import combined_page, combined_rows, linked_sessions
from acblmerge.render.theme import Theme

_LATEST = 12
_IN_FEED = 30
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
    games: tuple[GameCard, ...]

    @property
    def name(self) -> str:
        return MONTHS[self.number - 1]

    @property
    def path(self) -> str:
        return f"archive/{self.year}-{self.number:02}.html"


def render_club_pages(summaries: Sequence[Summary], careers: Sequence[Career], theme: Theme) -> paths.Files:
    """`summaries` are from the earliest."""
    files = theme.assets("club")

    def add(template: str, path: str, title: str, description: str = "", **view: object) -> None:
        files[path] = theme.page(
            f"club/{template}", path, bundle="club", title=title, description=description, **view
        )

    # The latest session first, but the events of one session in their own order.
    latest_first = sorted(summaries, key=lambda summary: summary.heading.order[:3], reverse=True)
    several_clubs = len({summary.heading.club_number for summary in summaries} - {""}) > 1
    cards = [game_card(summary, name_club=several_clubs) for summary in latest_first]
    by_month = groupby(cards, key=lambda card: (card.heading.date.year, card.heading.date.month))
    months = [Month(year, number, tuple(games)) for (year, number), games in by_month]
    years = [(year, list(own)) for year, own in groupby(months, key=lambda month: month.year)]

    latest = [
        (card, own_results(summary)) for card, summary in zip(cards[:_LATEST], latest_first, strict=False)
    ]
    add(
        "home.html",
        paths.HOME,
        theme.look.name,
        "Duplicate bridge results.",
        latest=latest,
        years=years,
        games=len(cards),
    )
    add("archive.html", paths.ARCHIVE, "Archive", years=years, games=len(cards))
    for later, month, earlier in zip([None, *months], months, [*months[1:], None], strict=False):
        add("month.html", month.path, f"{month.name} {month.year}", month=month, earlier=earlier, later=later)
    add("players.html", paths.PLAYERS, "Players", careers=careers)
    for sessions in linked_sessions(summaries):
        heading = sessions[-1].heading
        title = f"{heading.name}: combined standings"
        add(
            "sessions.html",
            combined_page(sessions),
            title,
            when(heading),
            sessions=sessions,
            rows=combined_rows(sessions),
        )
    add("help.html", paths.HELP, "How to read the results")
    if theme.look.site_address:
        entries = [
            (card, f"{card.heading.date}T{_FEED_HOUR[card.heading.time_of_day]}:00:00Z")
            for card in cards[:_IN_FEED]
        ]
        files[paths.FEED] = theme.render("club/feed.xml", entries=entries)
    return files
