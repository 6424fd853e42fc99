"""The field protection section: all of it, or one short page while a site has a single game."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, chain, groupby, islice

from acblmerge.analysis.field.comparison import ComparedYear, compare, compared_years, measure
from acblmerge.analysis.field.fields import Field, fields_of
from acblmerge.analysis.field.pairing import (
    FieldLink,
    FieldPairing,
    find_matches,
    recurring,
    session_links,
    stronger_against_weaker,
)
from acblmerge.analysis.field.subsampling import TwoFieldMeasures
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
from acblmerge.support.store import Derived, Store, key_of

_MOST_PAIRINGS = 24  # a club that names each week's games afresh would otherwise get a page a week
_MOST_SHEET_BOARDS = 500  # the workbook is written and uploaded again with every game


@dataclass(frozen=True, slots=True)
class _Study:
    """A club's fields, and the pairings of them that get a page."""

    fields: Sequence[Field]
    pairings: Sequence[tuple[FieldPairing, list[ComparedYear]]]
    unlisted: int  # smaller pairings
    store_key: str


def field_pages(
    summaries: Sequence[Summary], options: FieldOptions, menu: str, store: Store
) -> Iterator[Page]:
    """List the section's pages in a site. Each year's figures are stored, and have downloads of their own."""
    years = {y: list(games) for y, games in groupby(summaries, key=lambda summary: summary.heading.date.year)}
    names = _download_names("boards", years)
    for year, name in names.items():
        yield page(f"field/{name}", _boards_file, f"field/{name}", years.get(year, []))
    links = [Derived(f"field links {games[0].address}", _links, (games,)) for games in years.values()]
    study, measured = _study(summaries, options, store.loaded(links)), []
    for pairing, compared in study.pairings:
        measured.append([Derived(f"field {pairing.stem} {each.year}", measure, (each,)) for each in compared])
        for n, name in enumerate(_download_names(pairing.stem, [each.year for each in compared]).values()):
            inputs = (f"field/{name}", compared[n : n + 1], measured[-1][n : n + 1])
            yield Page(f"field/{name}", _comparison_file, inputs)
    yield Page(paths.FIELD, _render_section, (study, measured, options, False, [*names.items()][:-1]), menu)


def render_field_alone(theme: Theme, summaries: Sequence[Summary], options: FieldOptions) -> paths.Files:
    """Render the section outside any site, with every year in each download."""
    study = _study(summaries, options, [_links(summaries)])
    measured = [list(map(measure, compared)) for _, compared in study.pairings]
    files = _render_section(theme, study, measured, options, True, [])
    for (pairing, compared), measures in zip(study.pairings, measured, strict=True):
        files |= _comparison_file(theme, f"{pairing.stem}.tsv", compared, measures)
    return files | _boards_file(theme, "boards.tsv", summaries)


def _download_names(stem: str, years: Iterable[int]) -> dict[int, str]:
    """Name each year's file. The latest has the plain name, so that the others never change."""
    *earlier, latest = list(years) or [0]
    return {year: f"{stem}-{year}.tsv" for year in earlier} | {latest: f"{stem}.tsv"}


def _study(
    summaries: Sequence[Summary], options: FieldOptions, links_by_year: Sequence[tuple[int, list[FieldLink]]]
) -> _Study:
    fields = fields_of(summaries)
    years = zip(accumulate((count for count, _ in links_by_year), initial=0), links_by_year, strict=False)
    matches = find_matches(
        fields, [(n + one, n + two, numbers) for n, (_, links) in years for one, two, numbers in links]
    )
    named = recurring(matches)
    pairings = named[:_MOST_PAIRINGS]
    if len(named) > 1 and (overall := stronger_against_weaker(matches)).size > named[0].size:
        pairings.insert(0, overall)
    compared = [(pairing, compared_years(pairing, options)) for pairing in pairings]
    return _Study(fields, compared, len(named[_MOST_PAIRINGS:]), key_of(summaries, options))


def _comparison_file(
    theme: Theme, path: str, years: Sequence[ComparedYear], measured: Sequence[TwoFieldMeasures]
) -> paths.Files:
    return {path: write_tsv(COMPARISON_COLUMNS, chain.from_iterable(map(comparison_rows, years, measured)))}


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
    study: _Study,
    measured: Sequence[Sequence[TwoFieldMeasures]],
    options: FieldOptions,
    standalone: bool,
    earlier_boards: Sequence[tuple[int, str]],
) -> paths.Files:
    section = SiteSection(paths.FIELD, theme, standalone=standalone)
    fields = study.fields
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

    views, answers, sheets = [], [], []
    for (pairing, years), measures in zip(study.pairings, measured, strict=True):
        comparison = compare(pairing, options, measures)
        names = {} if standalone else _download_names(pairing.stem, [each.year for each in years])
        view = comparison_view(comparison, standalone=standalone)
        views.append(view := replace(view, earlier_downloads=[*names.items()][:-1]))
        section.add_page("comparison", view.page, view.title, view.finding.text, comparison=view)
        if comparison.enough and comparison.stronger_side is not None:
            answers.append((plain_answer(comparison), view.page))
        rows = list(comparison_rows(years[-1], measures[-1])) if years else []
        sheets.append(worksheet(f"Comparison {len(views)}", COMPARISON_COLUMNS, rows[-_MOST_SHEET_BOARDS:]))
    archive = survey_view(survey(fields, options), standalone=standalone)
    return finish(
        "index",
        [*_summary_sheets(archive, views), board_sheet, *sheets],
        survey=archive,
        # The same deals are the fairest test of strength, so where there are enough they give the answer.
        answer=next(iter(answers), None),
        comparisons=views,
        unlisted=study.unlisted,
        options=options,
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
