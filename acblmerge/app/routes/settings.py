"""The first run, the club's name, logo, colour and folders, and hidden players."""

from functools import partial

from flask import Blueprint, request
from werkzeug.wrappers import Response

from acblmerge.app import desktop, forms, tasks
from acblmerge.app.published import has_played, shown_names
from acblmerge.app.window import go_to, this_window
from acblmerge.club.folder import make_club, settings_file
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
            changes = forms.changed_settings(form, club)
            if logo := request.files.get("logo"):
                changes["logo"] = forms.keep_logo(logo.read(), club)
            elif "no_logo" in request.form:
                changes["logo"] = ""
            forms.save(club, changes)
            if changes.keys() & {"name", "color", "logo"} and club.events():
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


@routes.route("/players", methods=["GET", "POST"])
def players() -> Response:
    window = this_window()
    club = window.club()
    who, told, stranger = " ".join(request.form.get("who", "").split()), [], False
    if who:
        try:
            stranger = "anyway" not in request.form and not has_played(club, who)
            if not stranger:
                forms.hide(club, who)
                detail = f"{who} now appears as “Name withheld”, in past games too."
                return window.start("Hiding the name", partial(tasks.update, "Name hidden", detail))
        except InputError as error:
            told = window.messages([error.problem])
    return window.page(
        "players",
        "Hide a player",
        hidden=club.settings.hide,
        names=shown_names(club),
        who=who,
        stranger=stranger,
        told=told,
    )


@routes.post("/show-player")
def show_player() -> Response:
    window = this_window()
    club, who = window.club(), request.form.get("who", "")
    forms.save(club, {"hide": [entry for entry in club.settings.hide if entry != who]})
    return window.start("Showing the name", partial(tasks.update, "Name shown again", who))
