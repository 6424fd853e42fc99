"""The season's files that need no statistics: the menu's way in, and the boards.

The boards behind the matrix are in a data file for each month, which static/season/boards.js loads on
request. A file holds every result of its month, whoever the regulars are, so a new game changes only one.
"""

import datetime as dt
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from acblmerge.analysis.season.selection import SeasonPart
from acblmerge.model import paths
from acblmerge.model.people import Player
from acblmerge.model.phrases import short_date
from acblmerge.model.summaries import BoardSummary, Summary
from acblmerge.render.theme import Theme


@dataclass(frozen=True, slots=True)
class SeasonStyle:
    full_rankings: bool
    links_to_field: bool
    notes: Mapping[str, str]  # that tell namesakes apart, by public id
    keys: tuple[tuple[tuple[str, str], str], ...] = ()  # of the regulars who have a hidden player

    def key_of(self, pair: Sequence[Player]) -> str:
        """Return what names a partnership's page."""
        first, second = sorted(player.person for player in pair)
        return dict(self.keys).get((first, second), f"{first}-{second}")


def by_month(events: Sequence[Summary]) -> list[list[Summary]]:
    return [list(month) for _, month in groupby(events, key=lambda event: boards_file(event.heading.date))]


def boards_file(date: dt.date) -> str:
    """Within the season's folder."""
    return f"{date.year}/boards-{date.month:02}.js"


def pair_key(event: Summary, position: int) -> str:
    """What a pair is known by in the file: their public ids, or if they lack one, only where they sat."""
    ids = sorted(player.public_id for player in event.standings[position].players[:2])
    return "-".join(ids) if all(ids) else seat_key(event.address, position)


def seat_key(address: str, position: int) -> str:
    return f"{address}/{position}"


def render_current(theme: Theme, year: int | None) -> paths.Files:
    latest = SeasonPart(year).folder + paths.HOME
    return {paths.CURRENT_SEASON: theme.render("season/forward.html", target=latest)}


def render_month_boards(theme: Theme, events: Sequence[Summary], standalone: bool = False) -> paths.Files:
    """Write the script that holds every result of the season's `events` in one month."""
    name = boards_file(events[0].heading.date)
    games = [
        {
            "date": short_date(event.heading.date),
            "name": event.heading.name
            + (f", session {event.heading.session_number}" if event.heading.session_count > 1 else ""),
            "page": "" if standalone else paths.event_page(event.address),
            "pairs": [pair_key(event, position) for position in range(len(event.standings))],
            "boards": [[board.number, board.anchor, _results(board)] for board in event.boards],
        }
        for event in events
    ]
    script = f'window.acblmergeBoards["{name}"] = {json.dumps(games, separators=(",", ":"))};\n'
    return {name if standalone else f"season/{name}": script.encode("ascii")}


def _results(board: BoardSummary) -> list[float]:
    """Three numbers for each: N-S and E-W among the pairs, and N-S's percentage."""
    numbers: list[float] = []
    for ns, ew, won, lost in board.meetings:
        if won + lost > 0:
            percent = round(100 * won / (won + lost), 2)
            numbers += (ns, ew, percent if percent % 1 else int(percent))
    return numbers
