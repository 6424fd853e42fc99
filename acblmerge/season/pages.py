"""The season's section: all of it, or one short page until there is something to average."""

from collections.abc import Sequence

from acblmerge.model import paths
from acblmerge.model.paths import Files
from acblmerge.model.summaries import Summary
from acblmerge.render.section import Section
from acblmerge.render.theme import Theme
from acblmerge.season.columns import COLUMNS
from acblmerge.season.first_games import first_downloads, nobody_has_played_twice
from acblmerge.season.selection import select
from acblmerge.settings.values import SeasonOptions


def render_season(
    summaries: Sequence[Summary], options: SeasonOptions, theme: Theme, *, standalone: bool
) -> Files:
    """Render under `season/`; or if `standalone` at the root, with no links to events or players."""
    section = Section(paths.SEASON, theme, standalone=standalone)
    selection = select(summaries, options)
    asked_for = standalone or options.min_sessions is not None
    if selection.events and (asked_for or not nobody_has_played_twice(selection.events)):
        # Loads numpy, which the build of a club's first game should not wait for.
        from acblmerge.season.full_pages import add_season

        add_season(section, selection, options)
    else:
        section.add_files(first_downloads(selection.events))
        description = "How each partnership has done, once there are enough games."
        section.add_page("early", paths.HOME, "The season", description, selection=selection, columns=COLUMNS)
    return section.files
