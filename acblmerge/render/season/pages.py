"""The season's section: all of it, or one short page until there is something to average."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from acblmerge.analysis.season.figures import SeasonFigures, alphabetical, ranking, work_out
from acblmerge.analysis.season.ledger import SeasonEvents, select
from acblmerge.analysis.season.payoff import find_trend
from acblmerge.model import paths
from acblmerge.model.paths import Files
from acblmerge.model.phrases import counted
from acblmerge.model.summaries import Summary
from acblmerge.render.season import overview
from acblmerge.render.season.downloads import COLUMNS, downloads
from acblmerge.render.season.partnerships import (
    MatrixRow,
    SessionRecord,
    full_names,
    matrix,
    record_of,
    rivalries,
)
from acblmerge.render.section import SiteSection
from acblmerge.render.theme import Theme
from acblmerge.settings.values import SeasonOptions


@dataclass(frozen=True, slots=True)
class SeasonListRow:
    name: str
    record: SessionRecord
    public_id: str = ""  # a player's
    path: str = ""  # a partnership's page within the season's folder, if it has one


@dataclass(frozen=True, slots=True)
class SeasonList:
    title: str
    noun: str
    items: Sequence[SeasonListRow]


def render_season(
    summaries: Sequence[Summary], options: SeasonOptions, theme: Theme, *, standalone: bool
) -> Files:
    """Render under `season/`; or if `standalone` at the root, with no links to events or players."""
    section = SiteSection(paths.SEASON, theme, standalone=standalone)
    asked_for = standalone or options.min_sessions is not None
    season = work_out(select(summaries, options), options, however_early=asked_for)
    section.add_files(downloads(season))
    add_page = partial(
        section.add_page,
        season=season,
        linked=not standalone,
        left_out=_left_out(season.selection),
        columns=COLUMNS,
    )
    if season.too_early or not season.selection.events:
        add_page(
            "early", paths.HOME, "The season", "How each partnership has done, once there are enough games."
        )
        return section.files
    rows = matrix(season)
    trend = find_trend(season.payoffs, options.few_boards)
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
    )
    add_page(
        "players",
        "players.html",
        "The season’s players",
        "Every player’s average and masterpoints.",
        listings=_listings(season, rows),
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
    return section.files


def _left_out(selection: SeasonEvents) -> str:
    reasons = (
        (selection.not_matchpoint_pairs, "other than matchpoint pairs"),
        (selection.without_percentages, "without percentages"),
        (selection.filtered_out, "outside the chosen dates or games"),
    )
    return "; ".join(f"{counted(events, 'event')} {reason}" for events, reason in reasons if events)


def _listings(season: SeasonFigures, rows: Sequence[MatrixRow]) -> list[SeasonList]:
    people, sessions, minimum = season.ledger.people, season.players.sessions.count, season.minimum
    ranked = [number for number in ranking(season.players).tolist() if not people[number].hidden]
    # A short record is not ranked: one lucky or unlucky game would put it at an end of the table.
    others = sorted((n for n in ranked if sessions[n] < minimum), key=lambda n: alphabetical(people[n]))

    def players(title: str, numbers: Sequence[int]) -> SeasonList:
        items = [
            SeasonListRow(people[n].name, record_of(season.players, n), people[n].public_id) for n in numbers
        ]
        return SeasonList(title, "Player", items)

    found = [
        players(
            f"With at least {minimum} sessions, by average" if minimum > 1 else "By average",
            [number for number in ranked if sessions[number] >= minimum],
        ),
        players(f"With fewer than {minimum} sessions, by surname", others),
        _partnerships(season, rows),
    ]
    return [listing for listing in found if listing.items]


def _partnerships(season: SeasonFigures, rows: Sequence[MatrixRow]) -> SeasonList:
    names = full_names(season.partners)
    pages = dict(zip(season.shown.tolist(), (row.partnership.path for row in rows), strict=True))
    repeated = sorted(
        (number for number, sessions in enumerate(season.partnerships.sessions.count) if sessions > 1),
        key=lambda number: [alphabetical(player) for player in season.partners[number]],
    )
    items = [
        SeasonListRow(names[n], record_of(season.partnerships, n), path=pages.get(n, "")) for n in repeated
    ]
    return SeasonList("Partnerships that have played more than once", "Partnership", items)
