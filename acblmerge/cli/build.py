"""`build`."""

from pathlib import Path

import click

from acblmerge.build.pipeline import BuildOptions, BuiltSite, Pipeline
from acblmerge.cli.console import Console
from acblmerge.cli.shared import (
    PATH,
    club_for,
    config_option,
    describe,
    report_build,
    settings_for,
    trust_option,
    zip_option,
)
from acblmerge.cli.upload import current_club
from acblmerge.club.actions import ClubActions
from acblmerge.model import paths

_MOST_DESCRIBED = 6


@click.command()
@click.argument("inputs", nargs=-1, type=PATH, metavar="[PATH]...")
@click.option("-o", "--output", type=PATH, metavar="DIR", help="The site's folder.  [default: site]")
@config_option
@click.option("--strict", is_flag=True, help="Publish nothing if there is any warning.")
@click.option("--prune", is_flag=True, help="Drop the site's games that are not in these files.")
@trust_option
@zip_option
@click.pass_obj
def build(
    console: Console,
    inputs: tuple[Path, ...],
    output: Path | None,
    config: Path | None,
    strict: bool,
    prune: bool,
    trust_hands: bool,
    zip_file: Path | None,
) -> None:
    """Build a site from files and folders.

    With no PATH, builds the club folder's games/ into its site/.
    """
    club = None if inputs else club_for(config) if config else current_club(console)
    settings = club.settings if club else settings_for(inputs, config)
    site = output or (club.site if club else Path("site"))
    options = BuildOptions(strict=strict, prune=prune, trust_hands=trust_hands)

    def build_site() -> BuiltSite:
        if club:
            return ClubActions(club_for(config), console.problems, console.progress).build(options, output)
        return Pipeline(inputs, settings, console.progress).build_site(site, console.problems, options)

    built = build_site()
    # Say which files were put together. In a long run, only where there was something to choose.
    rendered = [event for event in built.events if paths.event_page(event.address) in built.rendered]
    for event in rendered:
        if len(rendered) <= _MOST_DESCRIBED or len(event.choices) > 1:
            console.answer(describe(event.summary.heading, event.choices))
    report_build(console, built, zip_file, config, again=build_site)
