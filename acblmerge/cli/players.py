"""`hide` and `show`."""

from pathlib import Path

import click

from acblmerge.build.pipeline import BuildOptions
from acblmerge.cli.console import Console
from acblmerge.cli.shared import report_build, zip_option
from acblmerge.cli.upload import current_club
from acblmerge.club import hiding
from acblmerge.club.actions import ClubActions
from acblmerge.club.folder import open_club
from acblmerge.model.phrases import listed


@click.command()
@click.argument("name", nargs=-1, required=True, metavar="NAME")
@click.option("--anyway", is_flag=True, help="It is not the player whose name it resembles.")
@zip_option
@click.pass_obj
def hide(console: Console, name: tuple[str, ...], anyway: bool, zip_file: Path | None) -> None:
    """Take a player's name off the site, in past games too.

    NAME may be an ACBL number.
    """
    who = " ".join(" ".join(name).split())
    names = hiding.hide(current_club(console), who, anyway=anyway)
    console.answer(f"Hid {listed(names)}." if names else f"{who} has not played yet, and will be hidden.")
    _update_site(console, zip_file)


@click.command()
@click.argument("name", nargs=-1, required=True, metavar="NAME")
@zip_option
@click.pass_obj
def show(console: Console, name: tuple[str, ...], zip_file: Path | None) -> None:
    """Show a hidden player's name again."""
    console.answer(f"No longer hiding {listed(hiding.show(current_club(console), ' '.join(name)))}.")
    _update_site(console, zip_file)


def _update_site(console: Console, zip_file: Path | None) -> None:
    actions = ClubActions(open_club(Path()), console.problems, console.progress)
    report_build(console, actions.build(BuildOptions(focus=())), zip_file)
