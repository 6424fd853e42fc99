"""The field protection section: all of it, or one short page while a site has a single game."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby, islice

from acblmerge.analysis.field.comparison import compare
from acblmerge.analysis.field.fields import fields_of
from acblmerge.analysis.field.pairing import (
    FieldLink,
    FieldPairing,
    find_matches,
    recurring,
    session_links,
    stronger_against_weaker,
)
from acblmerge.analysis.field.survey import survey
from acblmerge.exports.tsv import write_tsv
from acblmerge.exports.workbook import Worksheet, worksheet, write_workbook
from acblmerge.model import paths
from acblmerge.model.summaries import Summary
from acblmerge.render.field.boards import BOARD_COLUMNS, board_rows, latest_game
from acblmerge.render.field.comparison import (
    COMPARISON_COLUMNS,
    FieldComparisonView,
    comparison_rows,
    comparison_view,
)
from acblmerge.render.field.survey import DiversitySurveyView, survey_view
from acblmerge.render.field.wording import plain_answer
from acblmerge.render.page import Page, page
from acblmerge.render.section import SiteSection
from acblmerge.render.theme import Theme
from acblmerge.settings.values import FieldOptions
from acblmerge.support.store import Derived

_MOST_PAIRINGS = 24  # a club that names each week's games afresh would otherwise get a page a week
_MOST_SHEET_BOARDS = 500  # the workbook is written and uploaded again with every game


@dataclass(frozen=True, slots=True)
class _Compared:
    """All that the section takes from one pairing."""

    view: FieldComparisonView
    answer: str  # to whether a stronger field protects you, if it can give one
    downloads: paths.Files
    sheet: Worksheet


def field_pages(summaries: Sequence[Summary], options: FieldOptions, menu: str) -> Iterator[Page]:
    """List the section's pages in a site. An earlier year's boards have a file that then stays as it is."""
    years = {y: list(games) for y, games in groupby(summaries, key=lambda summary: summary.heading.date.year)}
    earlier = {year: f"boards-{year}.tsv" for year in list(years)[:-1]}
    for year, games in years.items() or [(0, [])]:
        path = f"field/{earlier.get(year, 'boards.tsv')}"
        yield page(path, _boards_file, path, games)
    links = [Derived(f"field links {games[0].address}", _links, (games,)) for games in years.values()]
    yield Page(paths.FIELD, _render_section, (summaries, options, False, links, [*earlier.items()]), menu)


def render_field_alone(theme: Theme, summaries: Sequence[Summary], options: FieldOptions) -> paths.Files:
    """Render the section outside any site, with every year's boards in one file."""
    files = _render_section(theme, summaries, options, True, [_links(summaries)], [])
    return files | _boards_file(theme, "boards.tsv", summaries)


def _boards_file(theme: Theme, path: str, summaries: Sequence[Summary]) -> paths.Files:
    return {
        path: write_tsv(BOARD_COLUMNS, (row for field in fields_of(summaries) for row in board_rows(field)))
    }


def _links(summaries: Sequence[Summary]) -> tuple[int, list[FieldLink]]:
    """Return how many fields these games make, and their `session_links`."""
    fields = fields_of(summaries)
    return len(fields), session_links(fields)


def _render_section(
    theme: Theme,
    summaries: Sequence[Summary],
    options: FieldOptions,
    standalone: bool,
    links_by_year: Sequence[tuple[int, list[FieldLink]]],
    earlier_boards: Sequence[tuple[int, str]],
) -> paths.Files:
    section = SiteSection(paths.FIELD, theme, standalone=standalone)
    fields = fields_of(summaries)
    games = len({field.heading.address for field in fields})
    boards = sum(len(field.boards) for field in fields)
    latest_rows = (row for field in reversed(fields) for row in list(board_rows(field))[::-1])
    board_sheet = worksheet("Boards", BOARD_COLUMNS, list(islice(latest_rows, _MOST_SHEET_BOARDS))[::-1])

    def finish(template: str, sheets: Sequence[Worksheet], **view: object) -> paths.Files:
        section.add_files({"field.xlsx": write_workbook(sheets)})
        section.add_page(
            template,
            paths.HOME,
            "Field protection",
            "How varied the results are on each board, and whether stronger fields are more alike.",
            games=games,
            earlier_boards=earlier_boards,
            latest=latest_game(fields, standalone=standalone) if fields else None,
            sheet_boards=_MOST_SHEET_BOARDS if boards > _MOST_SHEET_BOARDS else None,
            **view,
        )
        return section.files

    if games < (1 if standalone or options.sample is not None else 2):
        return finish("early", [board_sheet])

    starts = accumulate((count for count, _ in links_by_year), initial=0)
    years = zip(starts, links_by_year, strict=False)
    matches = find_matches(
        fields, [(n + one, n + two, numbers) for n, (_, links) in years for one, two, numbers in links]
    )
    named = recurring(matches)
    pairings = named[:_MOST_PAIRINGS]
    if len(named) > 1 and (overall := stronger_against_weaker(matches)).size > named[0].size:
        pairings.insert(0, overall)
    compared = [_compare(pairing, options, standalone) for pairing in pairings]
    views = [each.view for each in compared]
    for each in compared:
        view = each.view
        section.add_files(each.downloads)
        section.add_page("comparison", view.page, view.title, view.finding.text, comparison=view)
    sheets = (each.sheet._replace(name=f"Comparison {number}") for number, each in enumerate(compared, 1))
    archive = survey_view(survey(fields, options), standalone=standalone)
    return finish(
        "index",
        [*_summary_sheets(archive, views), board_sheet, *sheets],
        survey=archive,
        # The same deals are the fairest test of strength, so where there are enough they give the answer.
        answer=next(((each.answer, each.view.page) for each in compared if each.answer), None),
        comparisons=views,
        unlisted=len(named[_MOST_PAIRINGS:]),
        options=options,
    )


def _compare(pairing: FieldPairing, options: FieldOptions, standalone: bool) -> _Compared:
    comparison = compare(pairing, options)
    rows = list(comparison_rows(comparison))
    view = comparison_view(comparison, standalone=standalone)
    by_year = defaultdict(list)
    for board, row in zip(comparison.shared, rows, strict=True):
        by_year[0 if standalone else board.fields[0].heading.date.year].append(row)
    *years, latest = sorted(by_year) or [0]
    names = {year: f"{pairing.stem}-{year}.tsv" for year in years}
    return _Compared(
        replace(view, earlier_downloads=[*names.items()]),
        plain_answer(comparison) if comparison.enough and comparison.stronger_side is not None else "",
        {names.get(y, view.download): write_tsv(COMPARISON_COLUMNS, by_year[y]) for y in (*years, latest)},
        worksheet("Comparison", COMPARISON_COLUMNS, rows[-_MOST_SHEET_BOARDS:]),
    )


def _summary_sheets(archive: DiversitySurveyView, views: Sequence[FieldComparisonView]) -> list[Worksheet]:
    kinds = [(str(kind), boards, mean) for kind, boards, mean in archive.kinds]
    slams = [
        (field, strain, cost.slams, cost.boards, cost.percent)
        for field, strains in archive.slams.items()
        for strain, cost in strains.items()
    ]
    games = [(game.name, game.strength, game.effective_results) for game in archive.game_rows]
    compared = [
        (f"Comparison {number}", *view.labels, str(kind.kind), kind.boards, *kind.means, verdict)
        for number, view in enumerate(views, 1)
        for kind, verdict in (view.details.kinds if view.details else ())
    ]
    return [
        worksheet("Kinds of board", ("kind", "boards", "effective_results"), kinds),
        worksheet("Slams against", ("field", "strain", "slams", "boards", "defenders_pct"), slams),
        worksheet("Games", ("game", "typical_masterpoints", "effective_results"), games),
        worksheet("Comparisons", ("sheet", "A", "B", "kind", "boards", "MP-A", "MP-B", "verdict"), compared),
    ]
