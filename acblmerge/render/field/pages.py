"""The field protection section: all of it, or one short page while a site has a single game."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, islice

from acblmerge.analysis.field.comparison import compare
from acblmerge.analysis.field.fields import Field, fields_of
from acblmerge.analysis.field.pairing import (
    FieldLink,
    FieldPairing,
    find_matches,
    recurring,
    session_links,
    stronger_against_weaker,
)
from acblmerge.analysis.field.survey import survey
from acblmerge.exports.tsv import tsv_lines, write_tsv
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
from acblmerge.render.section import SiteSection
from acblmerge.render.theme import Theme
from acblmerge.settings.values import FieldOptions

_MOST_PAIRINGS = 24  # a club that names each week's games afresh would otherwise get a page a week
_MOST_SHEET_BOARDS = 2000  # the workbook is written and uploaded again with every game


@dataclass(frozen=True, slots=True)
class _FieldYear:
    board_lines: bytes
    links: list[FieldLink]


@dataclass(frozen=True, slots=True)
class _Compared:
    """All that the section takes from one pairing."""

    view: FieldComparisonView
    answer: str  # to whether a stronger field protects you, if it can give one
    download: bytes
    sheet: Worksheet


def render_field(
    summaries: Sequence[Summary],
    options: FieldOptions,
    theme: Theme,
    *,
    standalone: bool,
) -> paths.Files:
    """Render the section from summaries in date order: under `field/`, or if `standalone` at the root."""
    section = SiteSection(paths.FIELD, theme, standalone=standalone)
    fields = fields_of(summaries)
    games = len({field.heading.address for field in fields})
    boards = sum(len(field.boards) for field in fields)
    lines, links = _by_year(fields)
    section.add_files({"boards.tsv": write_tsv(BOARD_COLUMNS, ()) + lines})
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
            latest=latest_game(fields, standalone=standalone) if fields else None,
            sheet_boards=_MOST_SHEET_BOARDS if boards > _MOST_SHEET_BOARDS else None,
            **view,
        )
        return section.files

    if games < (1 if standalone or options.sample is not None else 2):
        return finish("early", [board_sheet])

    matches = find_matches(fields, links)
    named = recurring(matches)
    pairings = named[:_MOST_PAIRINGS]
    if len(named) > 1 and (overall := stronger_against_weaker(matches)).size > named[0].size:
        pairings.insert(0, overall)
    compared = [_compare(pairing, options, standalone) for pairing in pairings]
    views = [each.view for each in compared]
    for each in compared:
        view = each.view
        section.add_files({view.download: each.download})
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


def _by_year(fields: Sequence[Field]) -> tuple[bytes, list[FieldLink]]:
    """Return the rows of `boards.tsv`, and the fields' `session_links`."""
    lines, links, start = [], [], 0
    for _, year in groupby(fields, key=lambda field: field.heading.date.year):
        own = list(year)
        worked_out = _field_year(own)
        lines.append(worked_out.board_lines)
        links += [(start + one, start + two, numbers) for one, two, numbers in worked_out.links]
        start += len(own)
    return b"".join(lines), links


def _field_year(fields: Sequence[Field]) -> _FieldYear:
    return _FieldYear(tsv_lines(row for field in fields for row in board_rows(field)), session_links(fields))


def _compare(pairing: FieldPairing, options: FieldOptions, standalone: bool) -> _Compared:
    comparison = compare(pairing, options)
    rows = list(comparison_rows(comparison))
    return _Compared(
        comparison_view(comparison, standalone=standalone),
        plain_answer(comparison) if comparison.enough and comparison.stronger_side is not None else "",
        write_tsv(COMPARISON_COLUMNS, rows),
        worksheet("Comparison", COMPARISON_COLUMNS, rows[-_MOST_SHEET_BOARDS:]),
    )


def _summary_sheets(archive: DiversitySurveyView, views: Sequence[FieldComparisonView]) -> list[Worksheet]:
    kinds = [(str(kind), boards, mean) for kind, boards, mean in archive.kinds]
    slams = [
        (field, strain, own.slams, own.boards, own.percent)
        for field, strains in archive.slams.items()
        for strain, own in strains.items()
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
