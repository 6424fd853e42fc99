"""Back up and restore. These pages work in an empty folder, and when club.yaml cannot be read."""

import datetime as dt
import secrets
import shutil
import tempfile
from functools import partial
from pathlib import Path

import flask
from flask import Blueprint, request
from werkzeug.wrappers import Response

from acblmerge.app.jobs import JobOutcome
from acblmerge.app.window import go_to, this_window
from acblmerge.archive.games import Archive
from acblmerge.build.pipeline import BuildOptions
from acblmerge.club.actions import ClubActions
from acblmerge.club.backup import Backup, left_out, read_backup, restore_settings, write_backup
from acblmerge.club.folder import Club, open_club, settings_file
from acblmerge.model.phrases import counted
from acblmerge.publish.manifest import read_manifest
from acblmerge.settings.values import Settings
from acblmerge.support import limits
from acblmerge.support.problems import InputError

routes = Blueprint("backups", __name__)


@routes.get("/backup")
def choose() -> Response:
    window = this_window()
    try:
        can_back_up, outside = True, left_out(window.club())
    except InputError:
        can_back_up, outside = False, []
    return window.page(
        "backup",
        "Back up or restore" if can_back_up else "Restore a backup",
        can_back_up=can_back_up,
        outside=outside,
        folder=window.folder,
        most_bytes=limits.BACKUP_BYTES,
    )


@routes.get("/backup.zip")
def download() -> Response:
    file = tempfile.TemporaryFile()  # noqa: SIM115  (the response closes it)
    write_backup(this_window().club(), file)
    size = file.tell()
    file.seek(0)
    response = flask.send_file(
        file, as_attachment=True, download_name=f"acblmerge-backup-{dt.date.today()}.zip"
    )
    response.content_length = size  # so that the browser knows if it is cut short
    response.headers["Cache-Control"] = "no-store"
    return response


@routes.post("/backup")
def receive() -> Response:
    window = this_window()
    request.max_content_length = limits.BACKUP_BYTES
    # The upload is closed with the request. The copy has no name, and goes when it is let go.
    file = tempfile.TemporaryFile()  # noqa: SIM115
    if upload := request.files.get("files"):
        shutil.copyfileobj(upload.stream, file)
    backup = read_backup(file, window.folder)
    if settings_file(window.folder) is None and not (window.folder / "games").exists():
        return _start(backup)
    ticket = secrets.token_hex(8)
    flask.current_app.extensions[routes.name] = {ticket: backup}
    return window.page(
        "restore",
        "Restore this backup?",
        name=upload.filename if upload else "",
        club=backup.settings.name,
        since=backup.games_since(),
        ticket=ticket,
    )


@routes.post("/restore")
def restore() -> Response:
    backup = flask.current_app.extensions.get(routes.name, {}).pop(request.form.get("ticket"), None)
    if backup is None:
        raise InputError("page-out-of-date", "That backup is no longer waiting. Go back and choose it again.")
    return _start(backup)


@routes.post("/last-settings")
def last_settings() -> Response:
    window = this_window()
    if window.settings_are_lost():
        restore_settings(window.folder)
    return go_to("today.new_games")


def _start(backup: Backup) -> Response:
    window = this_window()
    # With no settings, the job does not upload: she sees what was restored first.
    started = window.jobs.start("Restoring", Club(window.folder, Settings()), partial(_restore, backup))
    return go_to("work.progress") if started else go_to("work.progress", busy="yes")


def _restore(backup: Backup, before: ClubActions) -> JobOutcome:
    withdrawn = set(Archive(before.club.games).withdrawn())
    kept = _kept(backup.restore(before.progress))
    try:
        actions = ClubActions(open_club(backup.folder), before.problems, before.progress)
        withdrawn -= read_manifest(actions.club.site).games.keys()
        built = actions.build(BuildOptions(prune=True, focus=()))
        # A game that was copied into `games/` by hand has no decisions of its own to keep it off.
        for address in sorted(withdrawn & {event.address for event in built.events}):
            built = actions.remove(address).built
    except (InputError, OSError):
        before.problems.warn(
            "restored-not-built", f"The games and settings were restored, but the site was not made. {kept}"
        )
        raise
    detail = f"The site on this computer has {counted(built.games, 'game')}. {kept}"
    return JobOutcome("Restored", detail.strip(), built)


def _kept(replaced: Path | None) -> str:
    return f"What was here before is in {replaced}." if replaced else ""
