"""The pages of each part of the season, or one short page until there is something to average."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from acblmerge.analysis.careers import careers
from acblmerge.analysis.season.figures import work_out
from acblmerge.analysis.season.payoff import find_trend
from acblmerge.analysis.season.regulars import find_regulars
from acblmerge.analysis.season.selection import SeasonEvents, SeasonPart, has_session, season_parts, select
from acblmerge.analysis.season.stronger import chances_of_being_stronger
from acblmerge.analysis.season.together import year_together
from acblmerge.model import paths
from acblmerge.model.phrases import counted
from acblmerge.model.summaries import Summary
from acblmerge.render.club.namesakes import Namesakes
from acblmerge.render.page import Page, page
from acblmerge.render.season import overview
from acblmerge.render.season.downloads import COLUMNS, downloads, ratings_script
from acblmerge.render.season.partnership_page import partnership_page, render_partnership, render_ways_in
from acblmerge.render.season.partnerships import matrix
from acblmerge.render.season.plain_files import SeasonStyle, boards_file, by_month, render_month_boards
from acblmerge.render.season.players import season_lists
from acblmerge.render.section import SiteSection
from acblmerge.render.theme import Theme
from acblmerge.settings.values import SeasonOptions
from acblmerge.support.store import Derived, Store

_KINDS = {None: "All games", False: "Open", True: "Limited"}


def render_season(
    theme: Theme,
    summaries: Sequence[Summary],
    options: SeasonOptions,
    full_rankings: bool = False,
    standalone: bool = True,
) -> paths.Files:
    """Render every part: if `standalone` at the root, with no links to events or players."""
    style = SeasonStyle(full_rankings, False, Namesakes(careers(summaries)).notes)
    pages = season_pages(summaries, options, style, lambda _: style.notes, standalone=standalone)
    loaded = Store.default().loaded
    return {path: data for page in pages for path, data in page.render(theme, *loaded(page.inputs)).items()}


def season_pages(
    summaries: Sequence[Summary],
    options: SeasonOptions,
    style: SeasonStyle,
    notes_among: Callable[[Sequence[Summary]], Mapping[str, str]],
    *,
    standalone: bool = False,
) -> Iterator[Page]:
    """List the pages of each part, of each regular partnership, and of each month's boards."""
    events, parts = select(summaries, options).events, list(season_parts(summaries, options))
    any_time = standalone or options.min_sessions is not None
    in_time = [
        part
        for part, its_games in parts
        if any_time or _somebody_played_twice(filter(part.covers, its_games), options)
    ]
    regulars = find_regulars(events, in_time, options)
    hidden = tuple((each.persons, each.key) for each, _ in regulars if each.key != "-".join(each.persons))
    for part, its_games in parts:
        notes = notes_among(its_games) if part.year else style.notes
        keys = [] if part.year else [each.key for each, _ in regulars]
        path, own_style = f"season/{part.folder}{paths.HOME}", replace(style, notes=notes, keys=hidden)
        yield page(path, render_season_part, part, its_games, options, own_style, keys, standalone)
    for regular, games in regulars:
        path = f"season/{partnership_page(regular.key)}"
        years = [
            Derived(f"together {regular.key} {year}", year_together, (regular.persons, list(its_games)))
            for year, its_games in groupby(games, key=lambda game: game.heading.date.year)
        ]
        yield Page(path, render_partnership, (regular, years, options, standalone))
        yield page(f"ways into {path}", render_ways_in, regular.key, regular.parts, standalone)
    for month in by_month(events):
        yield page(f"season/{boards_file(month[0].heading.date)}", render_month_boards, month, standalone)


def _somebody_played_twice(summaries: Iterable[Summary], options: SeasonOptions) -> bool:
    seen: set[str] = set()
    for event in select(list(summaries), options).events:
        for standing in filter(has_session, event.standings):
            persons = {player.person for player in standing.players[:2]} - {""}
            if persons & seen:
                return True
            seen |= persons
    return False


def render_season_part(
    theme: Theme,
    part: SeasonPart,
    summaries: Sequence[Summary],
    options: SeasonOptions,
    style: SeasonStyle,
    with_pages: Sequence[str],
    standalone: bool,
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
    rows = matrix(season, style, up)
    if part.year is None:
        section.add_files({"ratings.js": ratings_script(season, rows, with_pages)})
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
    return section.files


def _title(part: SeasonPart) -> str:
    if part.year is None:
        return "All years" if len(part.years) > 1 else "The season"
    return (
        f"The {part.year} season" if part.limited is None else f"{_KINDS[part.limited]} games of {part.year}"
    )


def _switches(part: SeasonPart, up: str) -> list[tuple[str, str, bool]]:
    """Links to the other parts: each link's words, its address, and whether it is this part."""
    years = [*sorted(part.years, reverse=True), None] if len(part.years) > 1 or not part.year else part.years
    links = []
    for year in years if part.years else ():
        for limited in _KINDS if year == part.year and part.has_both_kinds else (None,):
            words = str(year or "All years") if limited is None else f"{year} {_KINDS[limited].lower()} games"
            chosen = (year, limited) == (part.year, part.limited)
            links.append((words, f"{up}{SeasonPart(year, limited).folder}{paths.HOME}", chosen))
    return links if links[1:] else []


def _left_out(selection: SeasonEvents) -> str:
    reasons = (
        (selection.not_matchpoint_pairs, "other than matchpoint pairs"),
        (selection.without_percentages, "without percentages"),
        (selection.filtered_out, "outside the chosen dates or games"),
    )
    return "; ".join(f"{counted(events, 'event')} {reason}" for events, reason in reasons if events)
