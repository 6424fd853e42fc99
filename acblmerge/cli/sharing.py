"""`share` and `join`."""

import os
import sys
from dataclasses import replace
from pathlib import Path

import click

from acblmerge.build.pipeline import BuildOptions, BuiltSite
from acblmerge.cli.console import Console
from acblmerge.cli.shared import PATH, report_build
from acblmerge.cli.upload import current_club, with_login
from acblmerge.club import sharing
from acblmerge.club.actions import ClubActions
from acblmerge.club.folder import SETTINGS, Club, open_club, settings_file
from acblmerge.club.upload import Website
from acblmerge.settings.edit import edited
from acblmerge.settings.read import parse_settings
from acblmerge.settings.values import Settings
from acblmerge.support.problems import InputError

CODE_VARIABLE = "ACBLMERGE_CODE"


@click.command()
@click.option("--new-code", is_flag=True, help="Change the code, as when a director leaves.")
@click.pass_obj
def share(console: Console, new_code: bool) -> None:
    """Share the club with its other computers, and print its code.

    Its games, decisions and settings go to the website's server too, encrypted.
    """
    club, problems = open_club(Path()), console.problems
    website = Website(club, problems)
    with_login(
        console,
        website,
        lambda word: sharing.share(club, problems, console.bars_only, word, new_code=new_code),
    )
    try:
        _build_and_upload(console)
    except InputError as error:  # sharing is on all the same
        problems.add(error.problem)
    if new_code:
        console.answer("The old code opens nothing new. Change the server's password too.")
    console.answer(f'On each other computer, run: acblmerge join "{sharing.address_to_join(club)}"')
    console.answer("Keep the club's code on paper, away from this computer. It is:")
    console.answer(sharing.club_code(club))


@click.command()
@click.argument("destination", required=False)
@click.option("--branch", default="", help="The git branch, if it is not gh-pages.")
@click.option("--key-file", type=PATH, metavar="FILE", help="An SSH key, in place of a password.")
@click.pass_obj
def join(console: Console, destination: str | None, branch: str, key_file: Path | None) -> None:
    """Make this folder another computer of the club that uploads to DESTINATION.

    Asks for the club's code, or takes ACBLMERGE_CODE. In a club folder, DESTINATION may be left out.
    """
    folder, problems = Path(), console.problems
    trial = open_club(folder) if settings_file(folder) else Club(folder, Settings())
    if destination:
        given = {"to": destination, "branch": branch, "key_file": str(key_file or "")}
        try:
            typed = edited(b"", Path(SETTINGS), {"upload": {k: v for k, v in given.items() if v}})
        except InputError as error:
            raise click.UsageError(error.problem.message.rpartition("`to` ")[2]) from None
        upload = parse_settings(typed.decode("utf-8"), folder / SETTINGS).upload
        trial = replace(trial, settings=replace(trial.settings, upload=upload))
    elif not trial.settings.upload.to:
        raise click.UsageError("Give the address that the club uploads to. It is on the sheet with its code.")
    code = os.environ.get(CODE_VARIABLE) or _ask_for_code()
    with_login(console, Website(trial, problems), lambda word: sharing.join(trial, code, problems, word))
    club = current_club(console)
    console.answer(f"This computer has joined {club.settings.name or 'the club'}.")
    if (folder / sharing.BEFORE_JOINING).exists():
        console.answer(f"It now has the club's settings. Its own are kept in {sharing.BEFORE_JOINING}.")
    _build_and_upload(console)


def _ask_for_code() -> str:
    if sys.stdin and sys.stdin.isatty():
        return str(click.prompt("The club's code", err=True))
    if sys.stdin and (line := sys.stdin.readline().strip()):
        return line
    raise click.UsageError(f"Give the club's code in {CODE_VARIABLE}, or run this at a terminal.")


def _build_and_upload(console: Console) -> None:
    def build() -> BuiltSite:
        return ClubActions(open_club(Path()), console.problems, console.progress).build(
            BuildOptions(focus=())
        )

    report_build(console, build(), None, again=build)
