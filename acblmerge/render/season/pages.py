"""The pages of each part of the season, or one short page until there is something to average."""

from collections.abc import Sequence
from functools import partial

from acblmerge.analysis.careers import careers
from acblmerge.analysis.season.figures import work_out
from acblmerge.analysis.season.payoff import find_trend
from acblmerge.analysis.season.selection import SeasonEvents, SeasonPart, season_parts, select
from acblmerge.analysis.season.stronger import chances_of_being_stronger
from acblmerge.model import paths
from acblmerge.model.phrases import counted
from acblmerge.model.summaries import Summary
from acblmerge.render.club.namesakes import Namesakes
from acblmerge.render.season import overview
from acblmerge.render.season.downloads import COLUMNS, downloads, ratings_script
from acblmerge.render.season.partnerships import boards_data, matrix
from acblmerge.render.season.plain_files import SeasonStyle, by_month, render_month_boards
from acblmerge.render.season.players import season_lists
from acblmerge.render.section import SiteSection
from acblmerge.render.theme import Theme
from acblmerge.settings.values import SeasonOptions

_KINDS = {None: "All games", False: "Open", True: "Limited"}


def render_season(
    summaries: Sequence[Summary],
    options: SeasonOptions,
    theme: Theme,
    *,
    standalone: bool,
    full_rankings: bool = False,
) -> paths.Files:
    """Every part: under `season/`, or if `standalone` at the root, with no links to events or players."""
    files: paths.Files = {}
    style = SeasonStyle(full_rankings, False, Namesakes(careers(summaries)).notes)
    for part, own in season_parts(summaries, options):
        files |= render_season_part(part, own, options, theme, style, standalone=standalone)
    for month in by_month(select(summaries, options).events):
        files |= render_month_boards(theme, month, standalone)
    return files


def render_season_part(
    part: SeasonPart,
    summaries: Sequence[Summary],
    options: SeasonOptions,
    theme: Theme,
    style: SeasonStyle,
    *,
    standalone: bool = False,
) -> paths.Files:
    section = SiteSection(paths.SEASON, theme, standalone=standalone, within=part.folder)
    season = work_out(summaries, part, options, however_early=standalone or options.min_sessions is not None)
    selection = season.selection
    section.add_files(downloads(season))
    title = _title(part)
    up = "../" * part.folder.count("/")
    add_page = partial(section.add_page, season=season, part=part, part_title=title, linked=not standalone)
    front = {
        "left_out": _left_out(selection),
        "columns": COLUMNS,
        "switches": _switches(part, up),
        "with_field": style.links_to_field,
    }
    rows = matrix(season, full_rankings=style.full_rankings)
    if part.year is None and not standalone:
        section.files[paths.RATINGS_SCRIPT] = ratings_script(season, rows)
    if season.too_early or not selection.events:
        add_page(
            "early", paths.HOME, title, "How each partnership has done, once there are enough games.", **front
        )
        return section.files
    chances = chances_of_being_stronger(season)
    trend = find_trend(season.payoffs, options.few_boards)
    add_page(
        "index",
        paths.HOME,
        title,
        "How each partnership has done, against the field and against each other.",
        rows=rows,
        contest=overview.leading_contest(rows, chances),
        stand_outs=overview.stand_outs(rows),
        trend=trend,
        trend_chart=trend and overview.trend_chart(season, rows, trend),
        script_data=overview.script_data(rows, chances),
        **front,
    )
    add_page(
        "players",
        "players.html",
        f"{title}: players",
        "Every player’s average and masterpoints.",
        listings=season_lists(season, rows, style),
    )
    for row, data in zip(rows, boards_data(season, rows), strict=True):
        add_page(
            "partnership",
            row.partnership.path,
            row.partnership.name,
            "Their season, and how they have done against each regular partnership.",
            row=row,
            script_data=data | {"season": f"../{up}", "limited": part.limited},
        )
    return section.files


def _title(part: SeasonPart) -> str:
    if part.year is None:
        return "All years" if len(part.years) > 1 else "The season"
    return (
        f"The {part.year} season" if part.limited is None else f"{_KINDS[part.limited]} games of {part.year}"
    )


def _switches(part: SeasonPart, up: str) -> dict[str, list[tuple[str, str, bool]]]:
    """Rows of links to the other parts: each link's words, its address, and whether it is this part."""

    def link(words: str, year: int | None, limited: bool | None, chosen: bool) -> tuple[str, str, bool]:
        return words, f"{up}{SeasonPart(year, limited).folder}{paths.HOME}", chosen

    switches = {}
    if len(part.years) > 1 or (part.years and part.year is None):
        switches["Year"] = [link(str(y or "All years"), y, None, y == part.year) for y in (*part.years, None)]
    if part.has_both_kinds:
        switches["Games"] = [
            link(name, part.year, kind, kind is part.limited) for kind, name in _KINDS.items()
        ]
    return switches


def _left_out(selection: SeasonEvents) -> str:
    reasons = (
        (selection.not_matchpoint_pairs, "other than matchpoint pairs"),
        (selection.without_percentages, "without percentages"),
        (selection.filtered_out, "outside the chosen dates or games"),
    )
    return "; ".join(f"{counted(events, 'event')} {reason}" for events, reason in reasons if events)
