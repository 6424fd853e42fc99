"""The field protection section: all of it, or one short page while a site has a single game."""

from collections.abc import Sequence

from acblmerge.analysis.field.comparison import compare
from acblmerge.analysis.field.fields import Field, fields_of
from acblmerge.analysis.field.pairing import find_matches, recurring, stronger_against_weaker
from acblmerge.analysis.field.survey import survey
from acblmerge.model import paths
from acblmerge.model.summaries import Summary
from acblmerge.render.field.boards import BOARDS_FILE, boards_tsv, latest_game
from acblmerge.render.field.comparison import comparison_tsv, comparison_view
from acblmerge.render.field.survey import survey_view
from acblmerge.render.section import SiteSection
from acblmerge.render.theme import Theme
from acblmerge.settings.values import FieldOptions

_MOST_PAIRINGS = 24  # a club that names each week's games afresh would otherwise get a page a week


def render_field(
    summaries: Sequence[Summary], options: FieldOptions, theme: Theme, *, standalone: bool
) -> paths.Files:
    """Render the section from summaries in date order: under `field/`, or if `standalone` at the root."""
    section = SiteSection(paths.FIELD, theme, standalone=standalone)
    fields = fields_of(summaries)
    section.add_files({BOARDS_FILE: boards_tsv(fields)})
    games = len({field.heading.address for field in fields})
    asked_for = standalone or options.sample is not None
    template, findings = "early", {}
    if games > 1 or (games and asked_for):
        template, findings = "index", _add_findings(section, fields, options)
    section.add_page(
        template,
        paths.HOME,
        "Field protection",
        "How varied the results are on each board, and whether stronger fields are more alike.",
        games=games,
        latest=latest_game(fields, standalone=standalone) if fields else None,
        boards_file=BOARDS_FILE,
        **findings,
    )
    return section.files


def _add_findings(section: SiteSection, fields: Sequence[Field], options: FieldOptions) -> dict[str, object]:
    """Add each comparison's page and download, and return what the front page shows."""
    matches = find_matches(fields)
    named = recurring(matches)
    pairings = named[:_MOST_PAIRINGS]
    if len(named) > 1 and (overall := stronger_against_weaker(matches)).size > named[0].size:
        pairings.insert(0, overall)
    views = []
    for pairing in pairings:
        comparison = compare(pairing, options)
        view = comparison_view(comparison, standalone=section.standalone)
        section.add_files({view.download: comparison_tsv(comparison)})
        section.add_page("comparison", view.page, view.title, view.finding.text, comparison=view)
        views.append(view)
    return {
        "survey": survey_view(survey(fields, options), standalone=section.standalone),
        "comparisons": views,
        "unlisted": len(named[_MOST_PAIRINGS:]),
        "options": options,
    }
