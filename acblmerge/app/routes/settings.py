"""The first run, the club's name, logo, color, folders and what it publishes."""

from dataclasses import replace
from functools import partial

from flask import Blueprint, request
from werkzeug.wrappers import Response

from acblmerge.app import desktop, forms, tasks
from acblmerge.app.window import go_to, this_window
from acblmerge.club.folder import make_club, settings_file
from acblmerge.club.membership import is_shared
from acblmerge.support.problems import InputError

routes = Blueprint("settings", __name__)


@routes.route("/welcome", methods=["GET", "POST"])
def welcome() -> Response:
    window = this_window()
    if settings_file(window.folder):
        return go_to("today.new_games")
    form, told = forms.ClubForm(sources=(desktop.usual_source(),)), []
    if request.method == "POST":
        form = forms.submitted(request.form)
        try:
            changes = forms.first_settings(form, window.folder)
            make_club(window.folder)
            forms.save(window.club(), changes)
            return go_to("today.new_games")
        except InputError as error:
            told = window.messages([error.problem])
    return window.page("welcome", "Welcome", form=form, folder=window.folder, told=told)


@routes.route("/settings", methods=["GET", "POST"])
def settings() -> Response:
    window = this_window()
    club = window.club()
    form, told = forms.as_saved(club.settings), []
    if request.method == "POST":
        form = forms.submitted(request.form)
        try:
            # A browser never fills in a file again, so the picture waits here in case of a slip below.
            if logo := request.files.get("logo"):
                form = replace(form, new_logo=forms.small_logo(logo.read()))
            changes = forms.changed_settings(form, club)
            if form.new_logo:
                changes["logo"] = forms.keep_logo(form.new_logo, club)
            elif "no_logo" in request.form:
                changes["logo"] = ""
            forms.save(club, changes)
            for_others = changes.keys() - {"sources"} and is_shared(club.folder)
            if for_others or (changes.keys() - {"sources", "hold_hands"} and club.events()):
                return window.start("Updating the site", partial(tasks.update, "Settings saved", ""))
            return go_to(".settings", saved="yes")
        except InputError as error:
            told = window.messages([error.problem])
    return window.page(
        "settings",
        "Settings",
        form=form,
        logo=club.settings.logo,
        folder=window.folder,
        told=told,
        saved="saved" in request.args,
    )
