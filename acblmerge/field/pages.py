"""The field protection section: all of it, or one short page while a site has a single game."""

from collections.abc import Sequence

from acblmerge.field.board_table import BOARDS_FILE, boards_tsv, latest_game
from acblmerge.field.fields import fields_of
from acblmerge.model import paths
from acblmerge.model.summaries import Summary
from acblmerge.render.section import Section
from acblmerge.render.theme import Theme
from acblmerge.settings.values import FieldOptions


def render_field(
    summaries: Sequence[Summary], options: FieldOptions, theme: Theme, *, standalone: bool
) -> paths.Files:
    """Render the section from summaries in date order: under `field/`, or if `standalone` at the root."""
    section = Section(paths.FIELD, theme, standalone=standalone)
    fields = fields_of(summaries)
    section.add_files({BOARDS_FILE: boards_tsv(fields)})
    games = len({field.heading.address for field in fields})
    asked_for = standalone or options.sample is not None
    template, findings = "early", {}
    if games > 1 or (games and asked_for):
        # Loads numpy, which the build of a club's first game should not wait for.
        from acblmerge.field.findings import add_findings

        template, findings = "index", add_findings(section, fields, options)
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
