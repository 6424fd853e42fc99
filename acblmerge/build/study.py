"""The season page or the field page, written alone."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from acblmerge.build.guards import check_output_folder, no_games
from acblmerge.build.library import load_library
from acblmerge.build.look import lone_look
from acblmerge.build.people import people_of
from acblmerge.model.paths import Files
from acblmerge.model.summaries import Summary
from acblmerge.publish.changes import Changes
from acblmerge.publish.writer import writing
from acblmerge.render.theme import Theme
from acblmerge.settings.values import Settings
from acblmerge.support.cache import Cache
from acblmerge.support.problems import InputError, Problems


class Render(Protocol):
    def __call__(self, summaries: Sequence[Summary], *, theme: Theme) -> Files: ...


def write_study(
    inputs: Sequence[Path],
    folder: Path,
    settings: Settings,
    problems: Problems,
    render: Render,
) -> Changes:
    check_output_folder(folder, inputs, settings)
    cache = Cache.default()
    # Only errors: a warning about one game's contracts belongs to `build` and `check`.
    library = load_library(inputs, settings, cache, problems, focus=())
    if not library.listings:
        raise no_games(inputs, problems)
    as_read = [listing.summary for listing in library.listings]
    people = people_of(as_read, settings)
    people.check_hide_list(problems, every_entry=False)
    look, look_files = lone_look(settings, as_read, cache, problems)
    with writing(folder) as site:
        if site.previous.games:
            raise InputError(
                "folder-is-a-site",
                f"{folder} is a club's site, which `build` and `add` keep current, this page included. "
                "Name another folder with -o.",
            )
        site.put(
            look_files | render([people.published_summary(summary) for summary in as_read], theme=Theme(look))
        )
        return site.commit({}, "")
