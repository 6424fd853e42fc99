"""The season's pages and downloads."""

from collections.abc import Sequence

from acblmerge.model.summaries import Summary
from acblmerge.render import paths
from acblmerge.render.paths import Files
from acblmerge.render.theme import Theme
from acblmerge.season import directory, overview, views
from acblmerge.season.downloads import COLUMNS, downloads
from acblmerge.season.figures import work_out
from acblmerge.season.rival_boards import rivalries
from acblmerge.season.trend import find_trend
from acblmerge.settings.values import SeasonOptions

_BUNDLE = "season"


def render_season(
    summaries: Sequence[Summary], options: SeasonOptions, theme: Theme, *, standalone: bool
) -> Files:
    """Render under `season/`; or if `standalone` at the root, with no links to events or players."""
    season = work_out(summaries, options)
    rows = views.matrix(season)
    trend = find_trend(season.payoffs, options.few_boards)
    folder = "" if standalone else paths.SEASON.removesuffix("index.html")
    files = {folder + name: data for name, data in downloads(season).items()}

    def add_page(template: str, name: str, title: str, description: str, **view: object) -> None:
        files[folder + name] = theme.page(
            f"season/{template}.html",
            folder + name,
            bundle=_BUNDLE,
            title=title,
            description=description,
            season=season,
            linked=not standalone,
            **view,
        )

    add_page(
        "index",
        "index.html",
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
    if season.selection.events:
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
    return files if theme.look.self_contained else files | theme.assets(_BUNDLE)
