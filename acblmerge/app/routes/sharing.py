"""Sharing the club between computers: turning it on, the sheet with the code, joining, and what was done."""

import datetime as dt
from dataclasses import replace
from functools import partial

from flask import Blueprint, request
from werkzeug.wrappers import Response

from acblmerge.app import tasks
from acblmerge.app.jobs import JobOutcome
from acblmerge.app.messages import with_games_named
from acblmerge.app.routes.upload import as_typed, told_beside_form, try_login, without_passwords
from acblmerge.app.website import WAYS, WebsiteForm
from acblmerge.app.window import go_to, this_window
from acblmerge.club import sharing
from acblmerge.club.actions import ClubActions
from acblmerge.club.folder import Club, open_club, settings_file
from acblmerge.club.membership import is_shared
from acblmerge.publish.manifest import read_manifest
from acblmerge.settings.values import Settings
from acblmerge.support.problems import InputError, Problems

routes = Blueprint("sharing", __name__)

_MOST_LISTED = 200


@routes.get("/sharing")
def overview() -> Response:
    window = this_window()
    club = window.club()
    games = {heading.address: heading for heading in club.withdrawn()} | read_manifest(club.site).games
    deeds = [replace(d, what=with_games_named(d.what, games)) for d in sharing.deeds(club, _MOST_LISTED)]
    return window.page("sharing", "Sharing", is_shared=is_shared(window.folder), deeds=deeds)


@routes.post("/share")
def share() -> Response:
    return this_window().start("Sharing the club", partial(_share, "new_code" in request.form))


def _share(new_code: bool, actions: ClubActions) -> JobOutcome:
    sharing.share(actions.club, actions.problems, actions.progress, new_code=new_code)
    said = (
        "The club is shared",
        "Print the sheet now. You need its code to add or replace a computer.",
    )
    if new_code:
        said = ("The code is changed", "Print the new sheet. Each other computer must join again with it.")
    outcome = tasks.update(*said, replace(actions, club=open_club(actions.club.folder)))
    return replace(outcome, has_new_code=True)


@routes.get("/sheet")
def sheet() -> Response:
    window = this_window()
    if not is_shared(window.folder):
        return go_to(".overview")
    club = window.club()
    form, code = WebsiteForm.as_saved(club.settings), sharing.club_code(club)
    if form.way == "folder":
        form = replace(form, folder=sharing.address_to_join(club))
    return window.page("sheet", "The club’s code", code=code, form=form, ways=WAYS, today=dt.date.today())


@routes.route("/join", methods=["GET", "POST"])
def join() -> Response:
    window, problems, code = this_window(), Problems(), request.form.get("code", "")
    club = window.club() if settings_file(window.folder) else Club(window.folder, Settings())
    form = WebsiteForm.as_saved(club.settings)
    if request.method == "POST":
        form = WebsiteForm.submitted(request.form)
        try:
            trial = as_typed(form, club)
            try_login(trial, problems, partial(sharing.join, trial, code, problems))
            return window.start("Fetching the club", _joined)
        except InputError as error:
            problems.add(error.problem)
            form = without_passwords(form, error)
    return window.page(
        "join",
        "Join a club",
        form=form,
        code=code,
        ways={way: label for way, label in WAYS.items() if way},
        told=told_beside_form(problems),
        is_new=club.settings.file is None,
    )


def _joined(actions: ClubActions) -> JobOutcome:
    settings = actions.club.settings
    detail = f"This computer is now one of those of {settings.name or 'the club'}."
    if not settings.sources:
        detail += " Under Settings, name the folders where it keeps its game files."
    return tasks.update("Joined", detail, actions)
