"""A page of races for each year and each month, and a page for each of the club's series."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from acblmerge.analysis.races import Period, Races, run_races
from acblmerge.exports.tsv import Cell, write_tsv
from acblmerge.model import paths
from acblmerge.model.people import name_key
from acblmerge.model.phrases import MONTHS, short_date
from acblmerge.model.summaries import Summary
from acblmerge.render.club.standings import colors_in_order
from acblmerge.render.races.tables import RaceTable, race_tables, series_table
from acblmerge.render.theme import Link, Theme
from acblmerge.settings.values import SeriesRules

SeriesGames = tuple[SeriesRules, str, Sequence[Summary]]  # with the path of its page


@dataclass(frozen=True, slots=True)
class RaceStyle:
    full: bool  # the club asks for full rankings
    notes: Mapping[str, str]  # that tell namesakes apart


def render_month_races(
    theme: Theme, period: Period, games: Sequence[Summary], neighbours: Sequence[Period], style: RaceStyle
) -> paths.Files:
    """`games` are those of `games_needed`, and `neighbours` the months before and after that have games."""
    races = run_races(games, period, full=style.full)
    links = [_link(other) for other in (*neighbours, Period(period.year))]
    return _period_page(
        theme, paths.races_page(*period), races, style, tables=race_tables(races), links=links
    )


def render_year_races(
    theme: Theme,
    period: Period,
    games: Sequence[Summary],
    series: Sequence[SeriesGames],
    neighbours: Sequence[Period],
    style: RaceStyle,
) -> paths.Files:
    """The latest year is also the page that the menu opens."""
    races = run_races(games, period, full=style.full)
    tables, own_series = race_tables(races), _series_tables(series, style)
    view = {
        "tables": tables,
        "series": own_series,
        "links": [
            *map(_link, neighbours),
            *([Link("Past winners", paths.PAST_WINNERS)] if neighbours else []),
        ],
        "months": [(_link(month), *won) for month, won in races.monthly_leaders.items()],
    }
    files = {
        f"races/{period.year}/masterpoints.tsv": _masterpoints_download(races),
        paths.places_script(period.year): _places_script(races, [*tables, *own_series]),
    }
    is_latest = all(other < period for other in neighbours)
    for path in (paths.races_page(period.year), *([paths.RACES] if is_latest else [])):
        files |= _period_page(theme, path, races, style, **view)
    return files


def render_past_winners(
    theme: Theme, years: Sequence[tuple[Period, Sequence[Summary], Sequence[SeriesGames]]], style: RaceStyle
) -> paths.Files:
    """The winners of every race, in each year but the latest."""
    found = []
    for year, games, series in reversed(years):
        tables = (*race_tables(run_races(games, year, full=False)), *_series_tables(series, style))
        found.append((_link(year), [table for table in tables if table.rows]))
    return _page(theme, "winners", paths.PAST_WINNERS, "Past winners", "", years=found, style=style)


def render_series(theme: Theme, series: SeriesGames, style: RaceStyle) -> paths.Files:
    rules, path, games = series
    table = series_table(games, rules, path, full=style.full)
    return _page(theme, "series", path, rules.name, table.note, table=table, games=games, style=style)


def render_no_races(theme: Theme) -> paths.Files:
    return _page(theme, "early", paths.RACES, "Races", "")


def series_paths(all_series: Iterable[SeriesRules]) -> list[str]:
    """From the year in which each starts and its name, so that a yearly series keeps its old pages."""
    uses: Counter[str] = Counter()
    found = []
    for rules in all_series:
        name = "-".join((str(rules.start.year), *re.findall("[a-z0-9]+", name_key(rules.name))))[:60]
        uses[name] += 1
        found.append(f"races/series/{name}{f'--{uses[name]}' if uses[name] > 1 else ''}.html")
    return found


def _series_tables(series: Sequence[SeriesGames], style: RaceStyle) -> list[RaceTable]:
    return [series_table(games, rules, path, full=style.full) for rules, path, games in series]


def _link(period: Period) -> Link:
    name = f"{MONTHS[period.month - 1]} {period.year}" if period.month else str(period.year)
    return Link(name, paths.races_page(*period))


def _page(
    theme: Theme, template: str, path: str, title: str, description: str, **view: object
) -> paths.Files:
    html = theme.page(
        f"races/{template}.html", path, bundle="club", title=title, description=description, **view
    )
    return {path: html} | theme.assets("club")


def _period_page(theme: Theme, path: str, races: Races, style: RaceStyle, **view: object) -> paths.Files:
    title = f"Races of {_link(races.period).label}"
    about = "Who has won the most masterpoints, and who has the best averages."
    view = {"series": (), "months": (), **view}
    return _page(theme, "period", path, title, about, races=races, style=style, **view)


def _masterpoints_download(races: Races) -> bytes:
    """Everyone who won any, by surname, so that nobody comes last."""
    winners = [each for each in races.totals if each.masterpoints]
    colors = colors_in_order(color for each in winners for color in each.colors)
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
        "players": {public_id: list(lines[public_id].values()) for public_id in sorted(lines)},
    }
    # A script, because a page opened from disk may not fetch JSON.
    data = json.dumps(places, separators=(",", ":"))
    return (
        f"(window.acblmergePlaces = window.acblmergePlaces || {{}})[{races.period.year}] = {data};\n".encode()
    )
