"""The Website page, uploading what is waiting, and the zips for a club that does not upload."""

import re
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import flask
from flask import Blueprint, request
from werkzeug.wrappers import Response

from acblmerge.app import forms, tasks
from acblmerge.app.jobs import JobOutcome
from acblmerge.app.messages import REMEDIES, Message, messages
from acblmerge.app.website import WAYS, WebsiteForm, looked_for
from acblmerge.app.window import go_to, this_window
from acblmerge.build.pipeline import BuildOptions
from acblmerge.club.actions import ClubActions
from acblmerge.club.folder import SETTINGS, Club
from acblmerge.club.upload import Website
from acblmerge.model.phrases import counted
from acblmerge.publish import passwords
from acblmerge.publish.changes import write_zip, zip_delivered
from acblmerge.publish.manifest import read_manifest
from acblmerge.publish.upload import UploadOptions
from acblmerge.render.club.announcements import embed_line
from acblmerge.settings.edit import edited
from acblmerge.settings.read import parse_settings
from acblmerge.settings.values import Settings
from acblmerge.support.problems import InputError, Problems, Remedy

routes = Blueprint("upload", __name__)

_ADDRESSES = ("server", "user", "repository", "site_address")
_BESIDE_THE_FORM = {Remedy.GIVE_PASSWORD: "Type it below.", Remedy.ACCEPT_HOST_KEY: ""}


@routes.route("/website", methods=["GET", "POST"])
def website() -> Response:
    window = this_window()
    club, problems = window.club(), Problems()
    form, action, verdict = WebsiteForm.as_saved(club.settings), request.form.get("action", "test"), ""
    if request.method == "POST":
        form = WebsiteForm.submitted(request.form)
        try:
            trial = as_typed(form, club)
            if trial.settings.upload.to and action != "save-anyway":
                test = partial(Website(trial, problems).test, make_folder=action == "make-folder")
                try_login(trial, problems, test)
                verdict = "works"
            if action.startswith("save"):
                forms.save(club, form.changes())
                before, club, verdict = club.settings, window.club(), "saved"
                if _needs_new_pages(before, club):
                    return window.start("Updating the site", partial(_readdress, problems))
                form = WebsiteForm.as_saved(club.settings)
        except InputError as error:
            problems.add(error.problem)
            form = without_passwords(form, error)
    return window.page(
        "website",
        "Website",
        form=form,
        ways=WAYS,
        verdict=verdict,
        told=told_beside_form(problems),
        has_password=_has_password(form, club),
        has_games=bool(read_manifest(club.site).games),
        embed=club.settings.site_address and embed_line(club.settings.site_address),
    )


def without_passwords(form: WebsiteForm, error: InputError) -> WebsiteForm:
    """Return the form to show again. An address that was refused may hold a password."""
    names = _ADDRESSES if error.problem.code == "entry-invalid" else ()
    return replace(form, **{name: re.sub(r":[^/].*@", "@", getattr(form, name)) for name in names})


def told_beside_form(problems: Problems) -> list[Message]:
    """Word these problems for a page that has the fields to mend them."""
    return messages(problems, this_window().tray.folder, remedies=REMEDIES | _BESIDE_THE_FORM)


def _needs_new_pages(before: Settings, club: Club) -> bool:
    """Say whether the site must be built again for a new address.

    The address is in the QR codes and the feed. A new server gets them when she clicks Upload now.
    """
    now = club.settings
    is_new_server = now.upload.to is not None and now.upload != before.upload
    return (
        now.site_address != before.site_address and not is_new_server and bool(read_manifest(club.site).games)
    )


def _readdress(of_the_trial: Problems, actions: ClubActions) -> JobOutcome:
    # The upload that follows looks at the address again.
    actions.problems.extend(problem for problem in of_the_trial if problem.code != "upload-not-live")
    return tasks.update("Address saved", "", actions)


def as_typed(form: WebsiteForm, club: Club) -> Club:
    """The club as it would be if the form were saved."""
    changes, path = form.changes(), club.folder / SETTINGS
    for key, name in (("site_address", "The address on the web"), ("upload", "The branch or the key’s file")):
        try:
            edited(b"", path, {key: changes[key]})
        except InputError:
            raise InputError("entry-invalid", f"{name} cannot be used as it is typed. Check it.") from None
    typed = parse_settings(edited(b"", path, changes).decode("utf-8"), path)
    return replace(
        club, settings=replace(club.settings, upload=typed.upload, site_address=typed.site_address)
    )


def try_login(club: Club, problems: Problems, work: Callable[[str], object]) -> None:
    """Do work with the form's password. One that may be right is kept, since the page never holds it."""
    website = Website(club, problems)
    password, action = request.form.get("password", ""), request.form.get("action")
    if action == "accept-key":
        website.forget_host_key()
    if action == "save-unencrypted":
        website.allow_unencrypted()
    try:
        work(password)
    except InputError as error:
        code = error.problem.code
        untried = code in ("upload-offline", "upload-certificate", "upload-host-key", "upload-unencrypted")
        if code == "upload-password" or (untried and passwords.find_password(website.destination)):
            password = ""
        raise
    finally:
        if (
            password
            and website.destination.host
            and not passwords.keep_password(website.destination, password)
        ):
            problems.warn(
                "upload-no-store",
                "This computer has no password store, so the password is kept only until you quit. To avoid "
                f"typing it each time, put it in the environment variable {passwords.VARIABLE}.",
            )


def _has_password(form: WebsiteForm, club: Club) -> bool:
    with suppress(InputError):
        destination = as_typed(form, club).settings.upload.to
        return bool(destination and passwords.find_password(destination))
    return False


@routes.post("/upload")
def upload() -> Response:
    """Every job ends with an upload."""
    task = partial(tasks.update, "Site updated", "")
    if request.form.keys() & {"force", "overwrite", "check"}:
        options = UploadOptions(force="force" in request.form, overwrite="overwrite" in request.form)
        task = partial(_make_equal, replace(options, check_all=True))
    if "unencrypted" in request.form:
        Website(this_window().club(), Problems()).allow_unencrypted()
    return this_window().start("Updating the website", task)


def _make_equal(options: UploadOptions, actions: ClubActions) -> JobOutcome:
    outcome = tasks.update("Website checked", "", actions)
    done = Website(actions.club, actions.problems, actions.progress).upload(options)
    if options.force or options.overwrite:
        return replace(outcome, headline="Site updated", detail="The website now matches this computer.")
    mended = len(done.sent) + len(done.deleted)
    detail = f"{counted(mended, 'file')} had to be put right." if mended else "Every file is in place."
    return replace(outcome, detail="" if done.question else detail)


@routes.get("/live")
def live() -> Response:
    """Look again for the page that the last job uploaded."""
    window = this_window()
    job = window.jobs.latest
    if job and job.arrival and job.arrival.doubt:
        job.arrival = looked_for(job.arrival, window.club())
    if request.accept_mimetypes.best == "application/json":
        return flask.jsonify(live=not (job and job.arrival and job.arrival.doubt))
    return go_to("work.progress")


@routes.get("/changes.zip")
def changes() -> Response:
    return _zip("site-changes.zip", whole=False)


@routes.get("/site.zip")
def whole_site() -> Response:
    return _zip("whole-site.zip", whole=True)


def _zip(name: str, *, whole: bool) -> Response:
    window = this_window()
    club = window.club()
    # A name may have been hidden since the last build, or that build may have been refused.
    ClubActions(club, Problems()).build(BuildOptions(focus=()))
    site, folder = club.site, tempfile.TemporaryDirectory(prefix="acblmerge-zip-")
    path = Path(folder.name) / name
    zipped = write_zip(site, path, whole=whole, again=window.jobs.zipped)
    if zipped is None:
        folder.cleanup()
        return go_to("work.progress")

    def blocks() -> Iterator[bytes]:
        with folder, path.open("rb") as file:
            block = file.read(2**20)
            while following := file.read(2**20):
                yield block
                block = following
        # Not reached if the download is given up.
        zip_delivered(site, zipped.manifest)
        window.jobs.zipped = zipped.changes
        yield block

    headers = {
        "Content-Disposition": f"attachment; filename={name}",
        "Content-Length": str(path.stat().st_size),
    }
    return Response(blocks(), mimetype="application/zip", headers=headers)
