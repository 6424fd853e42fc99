"""Surveying the archive and comparing its fields."""

from collections.abc import Sequence

from acblmerge.field.comparison import compare
from acblmerge.field.comparison_view import comparison_view
from acblmerge.field.downloads import comparison_tsv
from acblmerge.field.fields import Field
from acblmerge.field.pairing import find_matches, recurring, stronger_against_weaker
from acblmerge.field.survey import survey
from acblmerge.field.survey_view import survey_view
from acblmerge.render.section import Section
from acblmerge.settings.values import FieldOptions

_MOST_PAIRINGS = 24  # a club that names each week's games afresh would otherwise get a page a week


def add_findings(section: Section, fields: Sequence[Field], options: FieldOptions) -> dict[str, object]:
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
