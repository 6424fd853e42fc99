"""The pages and downloads of a season that has something to show."""

from functools import partial

from acblmerge.model import paths
from acblmerge.render.section import Section
from acblmerge.season import directory, overview, views
from acblmerge.season.columns import COLUMNS
from acblmerge.season.downloads import downloads
from acblmerge.season.figures import work_out
from acblmerge.season.rival_boards import rivalries
from acblmerge.season.selection import Selection
from acblmerge.season.trend import find_trend
from acblmerge.settings.values import SeasonOptions


def add_season(section: Section, selection: Selection, options: SeasonOptions) -> None:
    season = work_out(selection, options)
    rows = views.matrix(season)
    trend = find_trend(season.payoffs, options.few_boards)
    section.add_files(downloads(season))
    add_page = partial(section.add_page, season=season, linked=not section.standalone)
    add_page(
        "index",
        paths.HOME,
        "The season",
        "How each partnership has done, against the field and against each other.",
        rows=rows,
        contest=overview.leading_contest(rows),
        stand_outs=overview.stand_outs(rows),
        trend=trend,
        trend_chart=trend and overview.trend_chart(season, rows, trend),
        script_data=overview.script_data(rows),
        columns=COLUMNS,
    )
    add_page(
        "players",
        "players.html",
        "The season’s players",
        "Every player’s average and masterpoints.",
        listings=directory.listings(season, rows),
    )
    for row in rows:
        add_page(
            "partnership",
            row.partnership.path,
            row.partnership.name,
            "Their season, and how they have done against each regular partnership.",
            row=row,
            rivalries=list(rivalries(season, row)),
        )
