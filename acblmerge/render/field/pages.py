"""The field protection section: all of it, or one short page while a site has a single game."""

from collections.abc import Sequence

from acblmerge.analysis.field.comparison import compare
from acblmerge.analysis.field.fields import fields_of
from acblmerge.analysis.field.pairing import find_matches, recurring, stronger_against_weaker
from acblmerge.analysis.field.survey import survey
from acblmerge.exports.tsv import write_tsv
from acblmerge.exports.workbook import Worksheet, write_workbook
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


def render_field(
    summaries: Sequence[Summary], options: FieldOptions, theme: Theme, *, standalone: bool
) -> paths.Files:
    """Render the section from summaries in date order: under `field/`, or if `standalone` at the root."""
    section = SiteSection(paths.FIELD, theme, standalone=standalone)
    fields = fields_of(summaries)
    games = len({field.heading.address for field in fields})
    boards = [row for field in fields for row in board_rows(field)]
    section.add_files({"boards.tsv": write_tsv(BOARD_COLUMNS, boards)})
    board_sheets = [Worksheet("Boards", BOARD_COLUMNS, boards[-_MOST_SHEET_BOARDS:])]

    def finish(template: str, sheets: Sequence[Worksheet], **view: object) -> paths.Files:
        section.add_files({"field.xlsx": write_workbook(sheets)})
        section.add_page(
            template,
            paths.HOME,
            "Field protection",
            "How varied the results are on each board, and whether stronger fields are more alike.",
            games=games,
            latest=latest_game(fields, standalone=standalone) if fields else None,
            sheet_boards=_MOST_SHEET_BOARDS if len(boards) > _MOST_SHEET_BOARDS else None,
            **view,
        )
        return section.files

    if games < (1 if standalone or options.sample is not None else 2):
        return finish("early", board_sheets)

    matches = find_matches(fields)
    named = recurring(matches)
    pairings = named[:_MOST_PAIRINGS]
    if len(named) > 1 and (overall := stronger_against_weaker(matches)).size > named[0].size:
        pairings.insert(0, overall)
    comparisons = [compare(pairing, options) for pairing in pairings]
    views = [comparison_view(comparison, standalone=standalone) for comparison in comparisons]
    for number, (comparison, view) in enumerate(zip(comparisons, views, strict=True), 1):
        rows = list(comparison_rows(comparison))
        section.add_files({view.download: write_tsv(COMPARISON_COLUMNS, rows)})
        section.add_page("comparison", view.page, view.title, view.finding.text, comparison=view)
        board_sheets.append(Worksheet(f"Comparison {number}", COMPARISON_COLUMNS, rows[-_MOST_SHEET_BOARDS:]))
    archive = survey_view(survey(fields, options), standalone=standalone)
    # The same deals are the fairest test of strength, so where there are enough they give the answer.
    answers = (
        (plain_answer(c), view.page)
        for c, view in zip(comparisons, views, strict=True)
        if c.enough and c.stronger_side is not None
    )
    return finish(
        "index",
        [*_summary_sheets(archive, views), *board_sheets],
        survey=archive,
        answer=next(answers, None),
        comparisons=views,
        unlisted=len(named[_MOST_PAIRINGS:]),
        options=options,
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
        Worksheet("Kinds of board", ("kind", "boards", "effective_results"), kinds),
        Worksheet("Slams against", ("field", "strain", "slams", "boards", "defenders_pct"), slams),
        Worksheet("Games", ("game", "typical_masterpoints", "effective_results"), games),
        Worksheet("Comparisons", ("sheet", "A", "B", "kind", "boards", "MP-A", "MP-B", "verdict"), compared),
    ]
