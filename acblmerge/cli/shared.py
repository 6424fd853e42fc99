"""Options and reports that several commands have."""

from collections.abc import Callable, Sequence
from pathlib import Path

import click

from acblmerge.build.pipeline import BuiltSite
from acblmerge.build.solving import SECONDS_BETWEEN_UPDATES, solve
from acblmerge.cli.console import Console
from acblmerge.cli.upload import deliver
from acblmerge.cli.upload import zip_option as zip_option
from acblmerge.club.folder import Club, open_club, settings_file
from acblmerge.model import paths
from acblmerge.model.events import Heading
from acblmerge.model.phrases import counted, when
from acblmerge.settings.read import read_settings
from acblmerge.settings.values import Settings

PATH = click.Path(path_type=Path, readable=False)

config_option = click.option(
    "--config", type=PATH, metavar="FILE", help="The settings to use, in place of club.yaml."
)
trust_option = click.option(
    "--trust-hands", is_flag=True, help="Show hands even if they do not fit the results."
)


def settings_for(inputs: Sequence[Path], config: Path | None) -> Settings:
    """Use a club's settings whenever its games are read, so that whoever it hides stays hidden."""
    real = [path.resolve() for path in inputs]
    clubs = [folder.parent for path in real for folder in (path, *path.parents) if folder.name == "games"]
    found = (settings_file(folder) for folder in (*inputs, *clubs, Path()))
    path = config or next(filter(None, found), None)
    return read_settings(path) if path else Settings()


def club_for(config: Path | None) -> Club:
    """The club in this folder or, if there are no games here, the one that holds the --config file."""
    if config is None:
        return open_club(Path())
    return Club(Path() if Path("games").is_dir() else config.parent, read_settings(config))


def describe(heading: Heading, choices: Sequence[str]) -> str:
    return "\n  ".join((f"{heading.name}, {when(heading)} ({heading.address})", *choices))


def report_build(
    console: Console,
    built: BuiltSite,
    zip_file: Path | None,
    config: Path | None = None,
    again: Callable[[], BuiltSite] | None = None,
) -> None:
    """Say how the site stands, and send it on its way. With `again`, go on until every game is solved."""
    home = (built.changes.site / paths.HOME).resolve()
    console.answer(f"The site has {counted(built.games, 'game')}. Open {home}")
    before = built.games + 1
    while again and 0 < len(built.unsolved) < before:  # a store that keeps nothing would never get there
        before = len(built.unsolved)
        deliver(console, built.changes, None, config)
        console.answer(
            f"The results are ready. Now solving the deals of {counted(before, 'older game')}. "
            "You may stop with Ctrl+C: `acblmerge build` carries on from there."
        )
        solve(built.unsolved, built.settings, console.problems, console.progress, SECONDS_BETWEEN_UPDATES)
        built = again()
    if built.unsolved:
        waiting = counted(len(built.unsolved), "older game")
        console.answer(f"To add the double dummy analysis of {waiting}, run: acblmerge build")
    deliver(console, built.changes, zip_file, config)
