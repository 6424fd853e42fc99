"""The commands of a club folder."""

from collections.abc import Sequence
from pathlib import Path

import click

from acblmerge.build.pipeline import BuildOptions, BuiltSite
from acblmerge.cli.console import Console
from acblmerge.cli.history import leave_out_the_routine, report_account
from acblmerge.cli.shared import PATH, describe, report_build, trust_option, zip_option
from acblmerge.cli.upload import current_club
from acblmerge.club.actions import ClubActions, Decided
from acblmerge.club.folder import SETTINGS, make_club, open_club
from acblmerge.club.history import account_of
from acblmerge.club.naming import why_held
from acblmerge.club.planning import AddedEvent, AddedGame, Addition, AddOptions, EventChange
from acblmerge.model.phrases import counted

_MOST_LISTED = 5  # days of new games. Of more, only the number is told.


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
@click.option("--trust-date", is_flag=True, help="Publish the game even if its date has not come yet.")
@click.option("--dry-run", is_flag=True, help="Say what would be added or changed, and stop.")
@trust_option
@zip_option
@click.pass_obj
def add(
    console: Console,
    inputs: tuple[Path, ...],
    hold_hands: bool,
    no_hands: bool,
    trust_date: bool,
    dry_run: bool,
    trust_hands: bool,
    zip_file: Path | None,
) -> None:
    """Publish a game, or correct one.

    Copies the game's files into games/ and updates the site. With no PATH, takes whatever is new or changed
    in the folders that club.yaml lists under `sources:`. A folder or zip may hold years of games, such as a
    copy of the club's old website.
    """
    options = AddOptions(hold_hands or None, trust_hands or None, no_hands or None, trust_date=trust_date)
    if dry_run:
        actions = ClubActions(open_club(Path()), console.problems, console.progress)
        _report_additions(console, inputs, actions.plan(inputs, options), None)
        console.answer("Nothing was changed, because of --dry-run.")
    else:
        additions, built = _actions(console).add(inputs, options)
        _report_additions(console, inputs, additions, built)
        added = {event.heading.address for addition in additions for event in addition.events}
        for event in built.events:
            if event.address in added and event.hands_are_held and not event.decisions.hold_hands:
                console.answer(f"{event.address}: {why_held(event)}")
                console.answer(f"To show them now: acblmerge release {event.held.by[0].address}")
        report_build(console, built, zip_file, again=lambda: _actions(console).build(BuildOptions(focus=())))


def _report_additions(
    console: Console,
    inputs: Sequence[Path],
    additions: Sequence[Addition | AddedGame],
    built: BuiltSite | None,
) -> None:
    """Say what was added or, in a dry run, which has `built` nothing, what would be."""
    events = [event for addition in additions for event in addition.events]
    account = account_of(inputs, events, console.problems)
    new = [event for event in events if event.change is EventChange.ADDED]
    is_long = account.days > _MOST_LISTED
    if is_import := account.days > 1 or account.unread_count > 1:
        console.pass_over(account.covers)
    if built and is_long:
        leave_out_the_routine(console, built.doubts)
        if held := sum(event.has_deals and event.decisions.hold_hands for event in new):
            console.answer(f"The hands of {counted(held, 'game')} are held back until: acblmerge release")
    for event in events:
        if not (built and is_long and event.change is EventChange.ADDED):
            _report_event(console, event, "" if built else "Would be ")
    if not events:
        console.answer("No game was added or changed.")
    if is_import:
        report_account(console, account, built)


def _report_event(console: Console, event: AddedEvent, prefix: str) -> None:
    address = event.heading.address
    if event.change is EventChange.STILL_WITHDRAWN:
        console.answer(f"{address} stays off the site. To bring it back: acblmerge restore {address}")
        return
    lines = [*event.choices, *(f"changed: {line}" for line in event.differences)]
    if event.decisions.hold_hands and not event.decisions.no_hands:
        which = "Its hands are" if event.has_deals else "It has no hands yet. Any that come will be"
        lines.append(f"{which} held back until: acblmerge release {address}")
    console.answer(
        f"{prefix}{event.change.lower() if prefix else event.change} {describe(event.heading, lines)}"
    )


@click.command()
@click.argument("game")
@zip_option
@click.pass_obj
def remove(console: Console, game: str, zip_file: Path | None) -> None:
    """Take a game off the site. Its files are kept.

    GAME is its folder in the site, such as 2026-01-26-morning-100000-a, or just its date.
    """
    decided = _actions(console).remove(game)
    console.answer(f"Removed {', '.join(decided.addresses)}. `acblmerge restore` brings a game back.")
    report_build(console, decided.built, zip_file)


@click.command()
@click.argument("game")
@zip_option
@click.pass_obj
def restore(console: Console, game: str, zip_file: Path | None) -> None:
    """Bring back a game that was removed, as it was."""
    decided = _actions(console).restore(game)
    for event in decided.events:
        console.answer(f"Brought back {event.address}.{' Its hands are still held.' * event.hands_are_held}")
    report_build(console, decided.built, zip_file)


@click.command()
@click.argument("game")
@zip_option
@click.pass_obj
def hold(console: Console, game: str, zip_file: Path | None) -> None:
    """Take a published game's hands off the site until `release`."""
    decided = _actions(console).hold(game)
    for event in decided.events:
        outcome = (
            "has its hands held back" if event.hands_are_held else "has no hands. Any that come will be held"
        )
        console.answer(f"{event.address} {outcome}.")
    _report_sharing(console, decided)
    report_build(console, decided.built, zip_file)


@click.command()
@click.argument("game", required=False)
@zip_option
@click.pass_obj
def release(console: Console, game: str | None, zip_file: Path | None) -> None:
    """Show hands that were held back: one GAME's, or all."""
    decided = _actions(console).release(game)
    released = ", ".join(decided.addresses)
    if released or not any(problem.code == "held-elsewhere" for problem in console.problems):
        console.answer(f"Released the hands of {released}." if released else "No hands were being held.")
    _report_sharing(console, decided)
    report_build(console, decided.built, zip_file)


@click.command()
@click.argument("game")
@click.argument("name")
@zip_option
@click.pass_obj
def rename(console: Console, game: str, name: str, zip_file: Path | None) -> None:
    """Give a game another name. With "" it has ACBLscore's again."""
    decided = _actions(console).rename(game, name)
    for event in decided.events:
        console.answer(f"{event.address} is now called {event.summary.heading.name}.")
    report_build(console, decided.built, zip_file)


@click.command()
@click.argument("codes", nargs=-1, metavar="[CODE]...")
@zip_option
@click.pass_obj
def accept(console: Console, codes: tuple[str, ...], zip_file: Path | None) -> None:
    """Stop repeating the club's warnings: those with these codes, or all.

    One that keeps a name or a note off the site is accepted only by its CODE.
    """
    if loss := _actions(console).accept_loss():
        count, built = loss
        console.answer(f"Going on. Held or withdrawn, to be safe: {counted(count, 'game')}.")
    else:
        count, built = _actions(console).accept(codes)
        said = f"{counted(count, 'message')} will not be repeated."
        console.answer(said if count else "There is nothing to accept.")
    report_build(console, built, zip_file)


def _report_sharing(console: Console, decided: Decided) -> None:
    if decided.sharing:
        console.answer(f"That goes for the same deals in {', '.join(decided.sharing)} too.")


def _actions(console: Console) -> ClubActions:
    return ClubActions(current_club(console), console.problems, console.progress)
