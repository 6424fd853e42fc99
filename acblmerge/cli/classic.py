"""`classic`: the original ACBLmerge's command line, whose flags click cannot parse."""

import sys
from pathlib import Path

import click

from acblmerge import __version__
from acblmerge.classic.flags import FlagError, help_text, parse_flags
from acblmerge.classic.run import run_classic
from acblmerge.cli.console import Console
from acblmerge.club.folder import open_club, settings_file
from acblmerge.support.problems import Problems, Severity, no_progress


@click.command(add_help_option=False, options_metavar="", context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="FLAGS")
@click.pass_obj
def classic(console: Console, arguments: tuple[str, ...]) -> None:
    """Make one page, with the original ACBLmerge's flags."""
    try:
        flags = parse_flags(arguments, console.problems)
        if not arguments or "help" in flags:
            console.answer(help_text())
        elif flags.keys() == {"v"}:
            console.answer(f"acblmerge, version {__version__}")
        else:
            _run(console, dict(flags))
    except FlagError as error:
        raise click.UsageError(str(error)) from None


def _run(console: Console, flags: dict[str, str]) -> None:
    quiet = "q" in flags
    if "v" in flags:
        console.say(f"acblmerge, version {__version__}")
    problems = Problems()
    folder = next(filter(settings_file, (Path.cwd(), *Path.cwd().parents)), None)
    club = open_club(folder) if folder else None
    try:
        made = run_classic(flags, problems, no_progress if quiet else console.progress, club)
    finally:
        console.problems.extend(p for p in problems if not quiet or p.severity is not Severity.NOTE)
    console.flush()
    if made.page:
        # As bytes where possible: the page says that it is UTF-8, whatever the console's code page.
        click.echo(made.page if hasattr(sys.stdout, "buffer") else made.page.decode("utf-8"), nl=False)
    if made.written and not quiet:
        console.say(f"Wrote {', '.join(map(str, made.written))}.")
