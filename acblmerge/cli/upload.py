"""`upload`, and how every command that changes a site sends it on: `--zip` and `--no-upload`."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from acblmerge.cli.console import Console
from acblmerge.club.folder import Club, open_club, settings_file
from acblmerge.model import paths
from acblmerge.model.phrases import counted
from acblmerge.publish.changes import Changes, check_zip_is_ours, to_tell, unsent, write_zip, zip_delivered
from acblmerge.settings.read import read_settings
from acblmerge.support.problems import InputError

if TYPE_CHECKING:
    from acblmerge.club.upload import Website
    from acblmerge.publish.upload import Uploaded, UploadOptions

_Command = TypeVar("_Command", bound=Callable[..., Any])
_PAGES_SECONDS = 90  # how long a person at a terminal waits for GitHub Pages


def _a_zips_name(_context: click.Context, _option: click.Parameter, path: Path | None) -> Path | None:
    """In `add --zip 260126.ACM` or `add --zip games.zip`, the director's file must not be overwritten."""
    if path and (path.suffix.lower() != ".zip" or path.is_dir()):
        raise click.BadParameter(f"{path} is not the name of a zip file. Give one such as changes.zip.")
    if path:
        check_zip_is_ours(path)
    return path


def _no_upload(context: click.Context, _option: click.Parameter, given: bool) -> None:
    if given:
        context.ensure_object(Console).uploads = False


def _zip(flag: str, name: str, about: str) -> Callable[[_Command], _Command]:
    path = click.Path(path_type=Path, readable=False)
    return click.option(flag, name, type=path, metavar="FILE", callback=_a_zips_name, help=about)


def zip_option(command: _Command) -> _Command:
    """Adds `--zip`, and `--no-upload` with it."""
    about = "Leave the website as it is, for now."
    command = click.option("--no-upload", is_flag=True, expose_value=False, callback=_no_upload, help=about)(
        command
    )
    return _zip("--zip", "zip_file", "Also write all that is unsent as a zip.")(command)


@click.command()
@click.option("--dry-run", is_flag=True, help="Say what would change, and change nothing.")
@click.option("--force", is_flag=True, help="Undo whatever another computer has published since.")
@_zip("--whole-zip", "whole_zip", "Do not connect: write the whole site as a zip.")
@click.pass_obj
def upload(console: Console, dry_run: bool, force: bool, whole_zip: Path | None) -> None:
    """Make the website equal to site/."""
    if whole_zip and (dry_run or force):
        raise click.UsageError("--whole-zip does not connect, so it takes neither --dry-run nor --force.")
    from acblmerge.club.upload import warn_if_not_built  # slow to load, as below

    club = open_club(Path())
    warn_if_not_built(club, console.problems)
    if whole_zip:
        _zip_up(console, club.site, whole_zip, whole=True)
    else:
        _upload(console, club, dry_run=dry_run, force=force, check_all=True)


def deliver(console: Console, changes: Changes, zip_file: Path | None, config: Path | None) -> None:
    """After a build. Only a club's own site is uploaded, and only if its own settings built it."""
    folder = changes.site.parent
    settings = config or (settings_file(folder) if folder.resolve() == Path().resolve() else None)
    is_clubs = changes.site.name == "site" and (folder / "games").is_dir()
    club = Club(folder, read_settings(settings)) if is_clubs and settings else None
    if not club or not club.settings.upload.to:
        console.changes(unsent(changes.site) if zip_file else to_tell(changes))
    if zip_file:
        _zip_up(console, changes.site, zip_file, whole=False)
    if club and club.settings.upload.to:
        if console.uploads:
            _upload(console, club)
        else:
            console.answer("Nothing was uploaded. When you are ready, run: acblmerge upload")


def _zip_up(console: Console, site: Path, zip_file: Path, *, whole: bool) -> None:
    if zipped := write_zip(site, zip_file, whole=whole):
        zip_delivered(site, zipped.manifest)
        changes = zipped.changes
        deletions = (
            f", with a list of {counted(len(changes.delete), 'file')} to delete" if changes.delete else ""
        )
        console.answer(
            f"{'The whole site is' if changes.whole_site else 'The changes are'} in {zip_file}{deletions}."
        )
    else:
        console.answer(f"Nothing is unsent, so {zip_file} was not written.")


def _upload(console: Console, club: Club, **wishes: Any) -> None:
    # A club that does not upload need not wait for the password store and TLS to load.
    from acblmerge.club.upload import Website
    from acblmerge.publish.upload import UploadOptions

    def progress(label: str, done: int, total: int) -> None:
        if total:  # a bar stays on the screen, so it must have an end
            console.progress(label, done, total)

    website, options = Website(club, console.problems, progress), UploadOptions(**wishes)
    uploaded, label = _with_password(console, website, options), website.destination.label
    sent, deleted = uploaded.sent, uploaded.deleted
    if options.dry_run:
        for line in (
            *(f"Would upload {path}" for path in sent),
            *(f"Would delete {path}" for path in deleted),
        ):
            console.answer(line)
    elif sent or deleted:
        console.answer(
            f"Uploaded {counted(len(sent), 'file')} to {label}, and deleted {len(deleted) or 'none'}."
        )
    if not (sent or deleted or uploaded.behind):
        console.answer(f"{label} is up to date.")
    if not options.dry_run and (sent or not uploaded.behind):
        page = paths.event_page(uploaded.news[0]) if uploaded.news else paths.HOME
        patience = _PAGES_SECONDS if website.destination.is_git and sys.stderr.isatty() else 0
        if patience and club.settings.site_address:
            console.say("Waiting for it to appear on the web. Ctrl+C does no harm now.")
        if address := website.live_address(page, uploaded.manifest, patience):
            console.answer(f"It is live at {address}")


def _with_password(console: Console, website: "Website", options: "UploadOptions") -> "Uploaded":
    """At a terminal, ask for a password that is missing or wrong. It is kept once it has worked."""
    from acblmerge.publish.passwords import VARIABLE, keep_password

    try:
        return website.upload(options)
    except InputError as error:
        if error.problem.code != "upload-password" or not (sys.stdin and sys.stdin.isatty()):
            raise
    console.flush()
    password = click.prompt(f"Password or token for {website.destination.label}", hide_input=True, err=True)
    uploaded = website.upload(options, password)
    if not keep_password(website.destination, password):
        console.say(f"This computer has no password store. To avoid being asked again, set {VARIABLE}.")
    return uploaded
