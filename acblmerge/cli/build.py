"""`build`."""

from pathlib import Path

import click

from acblmerge.build.last_build import LastBuild
from acblmerge.cli.console import Console
from acblmerge.cli.shared import (
    PATH,
    club_for,
    config_option,
    describe,
    report_site,
    settings_for,
    trust_option,
    zip_option,
)
from acblmerge.publish.changes import Changes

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
    club = None if inputs else club_for(config)
    settings = club.settings if club else settings_for(inputs, config)
    site = output or (club.site if club else Path("site"))
    chosen = {"loose": not club, "strict": strict, "prune": prune, "trust": trust_hands}
    last = LastBuild([club.games] if club else inputs, site, settings, tuple(filter(chosen.get, chosen)))
    if report := last.report():
        console.problems.extend(report.problems)
        report_site(console, report.games, Changes(site, (), (), whole_site=False), zip_file, config)
        return
    # Loading these takes longer than all the rest of a build with nothing to do.
    from acblmerge.build.pipeline import BuildOptions, Pipeline
    from acblmerge.club.actions import ClubActions

    options = BuildOptions(strict=strict, prune=prune, trust_hands=trust_hands)
    if club:
        built = ClubActions(club, console.problems, console.progress).build(options, output)
    else:
        built = Pipeline(settings, console.problems, options, console.progress).build_site(inputs, site)
    # A build that changed the site may have said something that it will not say again.
    if built.is_repeatable and (not built.changes.upload or {*console.problems} <= {*built.in_full}):
        last.record(built.games, console.problems)
    # Say which files were put together. In a long run, only where there was something to choose.
    for event in built.rendered:
        if len(built.rendered) <= _MOST_DESCRIBED or len(event.choices) > 1:
            console.answer(describe(event.summary.heading, event.choices))
    report_site(console, built.games, built.changes, zip_file, config)
