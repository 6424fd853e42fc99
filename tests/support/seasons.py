"""Small seasons written out by hand, and reading what the season writes."""

import csv
import datetime as dt
import io
from decimal import Decimal

from acblmerge.analysis.season.figures import work_out
from acblmerge.analysis.season.selection import SeasonPart
from acblmerge.model.events import Heading, TimeOfDay
from acblmerge.model.people import Player
from acblmerge.model.summaries import BoardSummary, Standing, Summary, pack_meetings
from acblmerge.render.season.pages import render_season
from acblmerge.render.theme import Look, Theme
from acblmerge.settings.values import SeasonOptions

MONDAY = dt.date(2026, 1, 5)


def person(last_name, first_name="Pat", **changes):
    return Player(first_name, last_name, **{"person": f"id{last_name.lower()}"} | changes)


def pair(players, percent=50, *, masterpoints=0, boards=24):
    """`players` are Players, or a letter for each: "AB" is Pat A and Pat B."""
    seated = tuple(person(player) if isinstance(player, str) else player for player in players)
    exact = None if percent is None else Decimal(str(percent))
    won = Decimal(str(masterpoints))
    return Standing(
        "A1", "A", None, seated, None, exact, None, (), (), won, boards, (("black", int(100 * won)),)
    )


def board(number, *results, fouled=False):
    """Each result is the N-S and E-W places among the game's pairs, then their matchpoints."""
    meetings = pack_meetings((ns, ew, round(100 * won), round(100 * lost)) for ns, ew, won, lost in results)
    return BoardSummary(number, ("A",), f"board_results{number}", "", fouled, (), meetings)


def duel(*ns_percents):
    """Boards on which the game's first pair sat N-S against its second."""
    return [board(number, (0, 1, percent, 100 - percent)) for number, percent in enumerate(ns_percents, 1)]


def game(day, pairs, boards=(), name="Open Pairs", time_of_day=TimeOfDay.MORNING, limit=None, **heading):
    when = Heading(name, MONDAY + dt.timedelta(days=day), time_of_day, "Club", "100000", "A", **heading)
    return Summary(when, tuple(pairs), tuple(boards), len(pairs) // 2, None, False, False, limit=limit)


# Shared, so that the templates are compiled once.
_THEME = Theme(Look(name="Club"))


def rendered(games, *, standalone=True, full_rankings=False, **options):
    return render_season(_THEME, games, SeasonOptions(**options), full_rankings, standalone)


def figures(games, **options):
    return work_out(games, SeasonPart(), SeasonOptions(**options))


def table(data, *key):
    """A download's rows by their first column, or by the columns named."""
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig")), delimiter="\t"))
    found = {tuple(row[column] for column in key) if key else next(iter(row.values())): row for row in rows}
    assert len(found) == len(rows), "two rows have one name"
    return found
