"""The field protection section: its front page, a page for each comparison, and the downloads."""

from collections.abc import Sequence

from acblmerge.field.comparison import compare
from acblmerge.field.comparison_view import comparison_view
from acblmerge.field.downloads import BOARDS_FILE, boards_tsv, comparison_tsv
from acblmerge.field.fields import fields_of
from acblmerge.field.pairing import find_matches, recurring, stronger_against_weaker
from acblmerge.field.survey import survey
from acblmerge.field.survey_view import survey_view
from acblmerge.model.summaries import Summary
from acblmerge.render import paths
from acblmerge.render.theme import Theme
from acblmerge.settings.values import FieldOptions

_BUNDLE = "field"
_MOST_PAIRINGS = 24  # a club that names each week's games afresh would otherwise get a page a week


def render_field(
    summaries: Sequence[Summary], options: FieldOptions, theme: Theme, *, standalone: bool
) -> paths.Files:
    """Render the section from summaries in date order: under `field/`, or if `standalone` at the root."""
    folder = "" if standalone else paths.FIELD.removesuffix(paths.HOME)
    fields = fields_of(summaries)
    matches = find_matches(fields)
    named = recurring(matches)
    pairings = named[:_MOST_PAIRINGS]
    if len(named) > 1 and (overall := stronger_against_weaker(matches)).size > named[0].size:
        pairings.insert(0, overall)
    comparisons = [compare(pairing, options) for pairing in pairings]
    views = [comparison_view(comparison, standalone=standalone) for comparison in comparisons]

    files = {} if theme.look.self_contained else theme.assets(_BUNDLE)
    files[folder + BOARDS_FILE] = boards_tsv(fields)
    for comparison, view in zip(comparisons, views, strict=True):
        files[folder + view.download] = comparison_tsv(comparison)
        files[folder + view.page] = theme.page(
            "field/comparison.html",
            folder + view.page,
            bundle=_BUNDLE,
            title=view.title,
            description=view.finding.text,
            comparison=view,
        )
    files[folder + paths.HOME] = theme.page(
        "field/index.html",
        folder + paths.HOME,
        bundle=_BUNDLE,
        title="Field protection",
        description="How varied the results are on each board, and whether stronger fields are more alike.",
        survey=survey_view(survey(fields, options), fields, standalone=standalone) if fields else None,
        games=len({field.heading.address for field in fields}),
        comparisons=views,
        unlisted=len(named[_MOST_PAIRINGS:]),
        boards_file=BOARDS_FILE,
        options=options,
    )
    return files
