"""`upload`, and how every command that changes a site sends it on: `--zip` and `--no-upload`."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from acblmerge.cli.console import Console
from acblmerge.club.folder import Club, open_club, settings_file
from acblmerge.club.membership import is_shared
from acblmerge.model import paths
from acblmerge.model.phrases import counted
from acblmerge.publish.changes import Changes, check_zip_is_ours, to_tell, unsent, write_zip, zip_delivered
from acblmerge.settings.read import read_settings
from acblmerge.support.problems import InputError, Problem, Severity

if TYPE_CHECKING:
    from acblmerge.club.upload import Website

_Command = TypeVar("_Command", bound=Callable[..., Any])
_T = TypeVar("_T")
_PAGES_SECONDS = 90  # how long a person at a terminal waits for GitHub Pages


def _a_zips_name(_context: click.Context, _option: click.Parameter, path: Path | None) -> Path | None:
    """Refuse a name for --zip that would overwrite the director's file, as in `add --zip 260126.ACM`."""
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
@click.option("--overwrite", is_flag=True, help="Put back pages that someone has replaced on the server.")
@_zip("--whole-zip", "whole_zip", "Do not connect: write the whole site as a zip.")
@click.pass_obj
def upload(console: Console, dry_run: bool, force: bool, overwrite: bool, whole_zip: Path | None) -> None:
    """Bring site/ up to date, and make the website equal to it."""
    if whole_zip and (dry_run or force):
        raise click.UsageError("--whole-zip does not connect, so it takes neither --dry-run nor --force.")
    from acblmerge.build.pipeline import BuildOptions  # slow to load, as below
    from acblmerge.club.actions import ClubActions

    club = open_club(Path()) if dry_run or whole_zip else current_club(console)
    if not dry_run:  # else a name that was just put under `hide:` would go up, with "up to date"
        ClubActions(club, console.problems, console.progress).build(BuildOptions(focus=()))
    if whole_zip:
        _zip_up(console, club.site, whole_zip, whole=True)
    else:
        _upload(console, club, dry_run=dry_run, force=force, overwrite=overwrite, check_all=True)


def current_club(console: Console) -> Club:
    """Open the club in this folder, having taken in what its other computers have done."""
    if is_shared(Path()):
        from acblmerge.club.sharing import catch_up  # slow to load, as below

        catch_up(open_club(Path()), console.problems, console.bars_only)
    return open_club(Path())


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

    website, options = Website(club, console.problems, console.bars_only), UploadOptions(**wishes)
    uploaded = with_login(console, website, lambda password: website.upload(options, password))
    label = website.destination.label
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
    if not (sent or deleted or uploaded.question):
        console.answer(f"{label} is up to date.")
    if not options.dry_run and (uploaded.news or not uploaded.question):
        page = paths.event_page(uploaded.news[0]) if uploaded.news else paths.HOME
        patience = _PAGES_SECONDS if website.destination.is_git and sys.stderr.isatty() else 0
        if patience and club.settings.site_address:
            console.say("Waiting for it to appear on the web. Ctrl+C does no harm now.")
        if address := website.live_address(page, patience):
            console.answer(f"It is live at {address}")


def with_login(console: Console, website: "Website", work: Callable[[str], _T]) -> _T:
    """Do work that takes a password, "" for the one that is kept. At a terminal, ask for what it lacks.

    A password is kept once it has worked.
    """
    from acblmerge.publish.passwords import VARIABLE, keep_password

    at_terminal, password = bool(sys.stdin and sys.stdin.isatty()), ""
    while True:
        try:
            result = work(password)
            break
        except InputError as error:
            code, label = error.problem.code, website.destination.label
            if code == "upload-password" and at_terminal and not password:
                console.flush()
                password = click.prompt(f"Password or token for {label}", hide_input=True, err=True)
            elif code == "upload-unencrypted":
                # A script cannot be asked, and whoever wrote its address chose plain FTP.
                risk = f"{label} cannot encrypt, so others on the same network can read the password."
                if not at_terminal:
                    console.problems.add(Problem(Severity.WARNING, code, f"{risk} Ask the host for SFTP."))
                elif not click.confirm(f"{risk} Send it all the same, now and in future?", err=True):
                    raise
                website.allow_unencrypted()
            else:
                raise
    if password and not keep_password(website.destination, password):
        console.say(f"This computer has no password store. To avoid being asked again, set {VARIABLE}.")
    return result
