"""`init`, `add`, `remove` and `release`: the commands of a club folder."""

from pathlib import Path

import click

from acblmerge.cli.console import Console
from acblmerge.cli.shared import PATH, describe, report_build, trust_option, zip_option
from acblmerge.club.actions import ClubActions
from acblmerge.club.folder import SETTINGS, make_club, open_club
from acblmerge.club.planning import HandWishes


@click.command()
@click.argument("folder", type=PATH, default=".", metavar="[DIR]")
@click.pass_obj
def init(console: Console, folder: Path) -> None:
    """Make a club folder: club.yaml, games/ and site/."""
    if make_club(folder):
        console.answer(f"Made a club folder in {folder.resolve()}.")
        console.answer(
            f"Put your club's name in {SETTINGS}. Then run `acblmerge add` there, with a game's files."
        )
    else:
        console.answer(f"{folder.resolve()} is already a club folder. Its {SETTINGS} is unchanged.")


@click.command()
@click.argument("inputs", nargs=-1, type=PATH, metavar="[PATH]...")
@click.option("--hold-hands", is_flag=True, help="Keep the hands back until `acblmerge release`.")
@click.option("--no-hands", is_flag=True, help="Publish the game without hands.")
@trust_option
@zip_option
@click.pass_obj
def add(
    console: Console,
    inputs: tuple[Path, ...],
    hold_hands: bool,
    no_hands: bool,
    trust_hands: bool,
    zip_file: Path | None,
) -> None:
    """Publish a game, or correct one.

    Copies the game's files into games/ and updates the site. With no PATH, takes whatever is new or changed
    in the folders that club.yaml lists under `sources:`.
    """
    from acblmerge.build.games import choices

    asked = HandWishes(
        hold_hands=hold_hands or None, trust_hands=trust_hands or None, no_hands=no_hands or None
    )
    additions, built = _actions(console).add(inputs, asked)
    for addition in additions:
        for event in addition.game.events:
            verb = (
                "Updated"
                if any(event.address in old.decisions.shown for old in addition.replaces)
                else "Added"
            )
            if event.address in addition.decisions.shown:
                console.answer(f"{verb} {describe(event.heading, choices(addition.game, event.address))}")
            else:
                console.answer(
                    f"{event.address} stays off the site. To bring it back, add its game file once more."
                )
        if addition.decisions.hold_hands:
            console.answer(
                f"  Its hands are held back until: acblmerge release {addition.decisions.events[0]}"
            )
    if not additions:
        console.answer("No game was added or changed.")
    report_build(console, built, zip_file)


@click.command()
@click.argument("game")
@zip_option
@click.pass_obj
def remove(console: Console, game: str, zip_file: Path | None) -> None:
    """Take a game off the site, and set its files aside.

    GAME is its folder in the site, such as 2026-01-26-morning-100000-a, or just its date.
    """
    addresses, built = _actions(console).remove(game)
    console.answer(f"Removed {', '.join(addresses)}. The originals are still under games/.")
    report_build(console, built, zip_file)


@click.command()
@click.argument("game", required=False)
@zip_option
@click.pass_obj
def release(console: Console, game: str | None, zip_file: Path | None) -> None:
    """Show hands that were held back: one GAME's, or all."""
    addresses, built = _actions(console).release(game)
    console.answer(
        f"Released the hands of {', '.join(addresses)}." if addresses else "No hands were being held."
    )
    report_build(console, built, zip_file)


def _actions(console: Console) -> ClubActions:
    return ClubActions(open_club(Path()), console.problems, console.progress)


COMMANDS = (init, add, remove, release)
