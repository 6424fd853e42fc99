"""`build`, `check` and `demo`."""

from pathlib import Path

import click

from acblmerge.build.build import BuildOptions, build_site
from acblmerge.build.library import load_library
from acblmerge.cli.console import Console
from acblmerge.cli.shared import (
    PATH,
    club_for,
    config_option,
    describe,
    report_build,
    report_choices,
    settings_for,
    trust_option,
    zip_option,
)
from acblmerge.club.folder import open_club, settings_file
from acblmerge.model import paths
from acblmerge.model.phrases import counted
from acblmerge.model.summaries import Summary
from acblmerge.support.cache import Cache
from acblmerge.support.problems import Problems, Severity
from acblmerge.support.resources import shipped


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
    options = BuildOptions(strict=strict, prune=prune, trust_hands=trust_hands)
    if inputs:
        settings = settings_for(inputs, config)
        built = build_site(
            inputs, output or Path("site"), settings, console.problems, options, console.progress
        )
    else:
        from acblmerge.club.actions import Desk

        built = Desk(club_for(config), console.problems, console.progress).build(options, output)
    report_choices(console, built)
    report_build(console, built, zip_file)


@click.command()
@click.argument("inputs", nargs=-1, required=True, type=PATH, metavar="PATH...")
@click.option("--strict", is_flag=True, help="Fail if there is any warning.")
@trust_option
@click.pass_obj
def check(console: Console, inputs: tuple[Path, ...], strict: bool, trust_hands: bool) -> None:
    """Say what belongs together and what is wrong. Writes no site."""
    from acblmerge.build.survey import survey

    console.strict = strict
    problems = Problems()
    found = survey(inputs, _club_games(), problems, trust_hands=trust_hands)
    for heading, choices in found.events:
        console.answer(describe(heading, choices))
    for path, what in found.unused:
        console.answer(f"Not used: {path} ({what})")
    console.problems.extend(problems)
    counts = (counted(problems.count(severity), severity) for severity in (Severity.WARNING, Severity.ERROR))
    console.answer(f"{counted(len(found.events), 'game')}, {', '.join(counts)}.")


def _club_games() -> list[Summary]:
    """Those of the club folder that we are in, if we are in one."""
    if not settings_file(Path()) or not (club := open_club(Path())).games.is_dir():
        return []
    library = load_library([club.games], club.settings, Cache.default(), Problems())
    return [listing.summary for listing in library.listings]


@click.command()
@click.option(
    "-o",
    "--output",
    type=PATH,
    metavar="DIR",
    default="acblmerge-demo",
    show_default=True,
    help="The site's folder.",
)
@click.pass_obj
def demo(console: Console, output: Path) -> None:
    """Build an invented club's site, with every feature on."""
    club = open_club(shipped("sample_data/club"))
    # With no game in focus, the notes that its director once read are not repeated.
    options = BuildOptions(focus=())
    built = build_site([club.games], output, club.settings, console.problems, options, console.progress)
    console.say(f"Built {counted(built.games, 'game')} of {club.settings.name}. Open this page in a browser:")
    console.answer(str((output / paths.HOME).resolve()))


COMMANDS = (demo, build, check)
