"""A page of races for each year and each month, and a page for each of the club's series."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from acblmerge.analysis.races import Period, Races, run_races
from acblmerge.analysis.series import Series
from acblmerge.exports.tsv import Cell, write_tsv
from acblmerge.model import paths
from acblmerge.model.phrases import MONTHS, short_date
from acblmerge.model.summaries import Summary
from acblmerge.render.club.standings import colors_in_order
from acblmerge.render.races.series import series_table, table_and_accounts
from acblmerge.render.races.tables import RaceTable, race_tables
from acblmerge.render.theme import Link, Theme

SeriesAndPath = tuple[Series, str]


@dataclass(frozen=True, slots=True)
class RaceStyle:
    full: bool  # the club asks for full rankings
    notes: Mapping[str, str]  # that tell namesakes apart


def render_month_races(
    theme: Theme, period: Period, games: Sequence[Summary], neighbours: Sequence[Period], style: RaceStyle
) -> paths.Files:
    """Render a month's races from its `games_needed`. `neighbours` are the nearest months with games."""
    races = run_races(games, period, full=style.full)
    links = [_link(other) for other in (*neighbours, Period(period.year))]
    return _period_page(
        theme, paths.races_page(*period), races, style, tables=race_tables(races), links=links
    )


def render_year_races(
    theme: Theme,
    period: Period,
    games: Sequence[Summary],
    series: Sequence[SeriesAndPath],
    neighbours: Sequence[Period],
    style: RaceStyle,
) -> paths.Files:
    """Render a year's races. The latest year is also the page that the menu opens."""
    races = run_races(games, period, full=style.full)
    tables, own_series = race_tables(races), _series_tables(series, style)
    view = {
        "tables": tables,
        "series": own_series,
        "months": [
            (_link(month), most, [(player,) for player in players])
            for month, (most, players) in races.monthly_leaders.items()
        ],
    }
    files = {
        f"races/{period.year}/masterpoints.tsv": _masterpoints_download(races),
        paths.places_script(period.year): _places_script(races, [*tables, *own_series]),
    }
    links = [_link(other) for other in (*races.monthly_leaders, *neighbours)]
    links += [Link("Past winners", paths.PAST_WINNERS)] if neighbours else []
    is_latest = all(other < period for other in neighbours)
    for path in (paths.races_page(period.year), *([paths.RACES] if is_latest else [])):
        files |= _period_page(theme, path, races, style, links, **view)
    return files


def render_past_winners(
    theme: Theme, years: Sequence[tuple[Period, Sequence[Summary], Sequence[SeriesAndPath]]], style: RaceStyle
) -> paths.Files:
    """The winners of every race, in each year but the latest."""
    found = []
    for year, games, series in reversed(years):
        tables = (*race_tables(run_races(games, year, full=False)), *_series_tables(series, style))
        found.append((_link(year), [table for table in tables if table.rows]))
    return races_page(theme, "winners", paths.PAST_WINNERS, "Past winners", "", years=found, style=style)


def render_series(theme: Theme, series: Series, path: str, style: RaceStyle) -> paths.Files:
    table, accounts = table_and_accounts(series, path, full=style.full)
    view = {"series": series, "table": table, "accounts": accounts, "style": style}
    return races_page(theme, "series", path, table.title, table.note, **view)


def render_no_races(theme: Theme) -> paths.Files:
    return races_page(theme, "early", paths.RACES, "Races", "")


def _series_tables(series: Sequence[SeriesAndPath], style: RaceStyle) -> list[RaceTable]:
    return [series_table(each, path, full=style.full) for each, path in series]


def _link(period: Period) -> Link:
    name = f"{MONTHS[period.month - 1]} {period.year}" if period.month else str(period.year)
    return Link(name, paths.races_page(*period))


def races_page(
    theme: Theme, template: str, path: str, title: str, description: str, **view: object
) -> paths.Files:
    html = theme.page(
        f"races/{template}.html", path, bundle="club", title=title, description=description, **view
    )
    return {path: html} | theme.assets("club")


def _period_page(
    theme: Theme, path: str, races: Races, style: RaceStyle, links: Sequence[Link], **view: object
) -> paths.Files:
    title = f"Races of {_link(races.period).label}"
    about = "Who has won the most masterpoints, and who has the best averages."
    root = "../" * path.count("/")
    view = {"series": (), "months": (), "links": [(k.label, root + k.path, False) for k in links], **view}
    return races_page(theme, "period", path, title, about, races=races, style=style, **view)


def _masterpoints_download(races: Races) -> bytes:
    """Everyone shown who won any, by surname, so that nobody comes last."""
    winners = [each for each in races.totals if each.masterpoints and each.player.public_id]
    colors = colors_in_order(color for each in races.totals for color in each.colors)
    rows: Iterable[Sequence[Cell]] = (
        (
            each.player.name,
            f"{each.masterpoints:.2f}",
            *(f"{each.colors.get(color, 0):.2f}" for color in colors),
            each.games,
            paths.player_page(each.player.public_id),
        )
        for each in winners
    )
    return write_tsv(
        ("player", "masterpoints", *(color or "other" for color in colors), "games", "page"), rows
    )


def _places_script(races: Races, tables: Sequence[RaceTable]) -> bytes:
    """Every game moves everybody's places. Kept here, they do not make every player's page change."""
    lines: defaultdict[str, dict[int, tuple[int, str, str]]] = defaultdict(dict)
    for number, table in enumerate(tables):
        for row in (*table.rows, *table.unnamed):
            for player in row.players:
                lines[player.public_id].setdefault(number, (number, row.place_text, row.cells[0]))
    page = paths.races_page(races.period.year)
    places = {
        "until": short_date(races.latest),
        "races": [(table.label, table.path or f"{page}#{table.anchor}") for table in tables],
        "players": {public_id: list(lines[public_id].values()) for public_id in sorted(lines) if public_id},
    }
    # A script, because a page opened from disk may not fetch JSON.
    data = json.dumps(places, separators=(",", ":"))
    return (
        f"(window.acblmergePlaces = window.acblmergePlaces || {{}})[{races.period.year}] = {data};\n".encode()
    )
