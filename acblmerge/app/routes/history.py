"""Bringing in the club's past games, from a copy of its old website or any folder of them."""

import shutil
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from flask import Blueprint, request
from werkzeug.wrappers import Response

from acblmerge.app.dropped import DroppedFiles
from acblmerge.app.jobs import JobOutcome
from acblmerge.app.window import this_window
from acblmerge.club.actions import ClubActions
from acblmerge.club.folder import Club
from acblmerge.club.history import account_of, names_to_join
from acblmerge.model.phrases import counted
from acblmerge.support import limits
from acblmerge.support.problems import InputError
from acblmerge.support.unzipped import is_zip

routes = Blueprint("history", __name__)

_TITLE = "Bringing in past games"


@routes.route("/history", methods=["GET", "POST"])
def past_games() -> Response:
    window, told = this_window(), []
    typed = request.form.get("copy", "").strip().strip('"')  # File Explorer's "Copy as path" adds quotes
    if request.method == "POST":
        try:
            return window.start(_TITLE, partial(_bring_in, [_copy_at(typed, window.club())]))
        except InputError as error:
            told = window.messages([error.problem])
    return window.page("history", "Add past games", typed=typed, told=told, upload_bytes=limits.UPLOAD_BYTES)


@routes.post("/drop-history")
def drop() -> Response:
    window = this_window()
    copy = DroppedFiles(window.tray.folder / "old site")
    copy.folder.mkdir(exist_ok=True)
    saved = copy.save(
        (file.filename, file.stream) for file in request.files.getlist("files") if file.filename
    )

    def task(actions: ClubActions) -> JobOutcome:
        try:
            return _bring_in([copy.folder, *filter(is_zip, saved)], actions)
        finally:
            shutil.rmtree(copy.folder, ignore_errors=True)

    return window.start(_TITLE, task)


def _copy_at(typed: str, club: Club) -> Path:
    path = club.folder / typed
    if "://" in typed or typed.lower().startswith("www."):
        said = "That is an address on the web. Download the site's files first, and give their folder here."
    elif not typed or not (path.is_dir() or (is_zip(path) and path.is_file())):
        said = f"There is no folder or zip called “{typed}”. Copy its address from the top of File Explorer."
    elif any(path.resolve().is_relative_to(ours) for ours in (club.site, club.games)):
        said = f"{typed} is one of acblmerge's own folders. Give the copy of the old website."
    else:
        return path
    raise InputError("folder-unknown", said)


def _bring_in(paths: Sequence[Path], actions: ClubActions) -> JobOutcome:
    added, built = actions.add(paths)
    account = account_of(paths, [event for game in added for event in game.events], actions.problems)
    new = sum(account.games_by_year.values())
    updated = sum(not event.decisions.withdrawn for game in added for event in game.events) - new
    return JobOutcome(
        f"Added {counted(new, 'game')}" if new else "No new game was found",
        f"Better files were found for {counted(updated, 'game')} already on the site." if updated else "",
        built,
        account=account,
        alike=tuple(names_to_join(actions.club, built.events)),
    )
