"""Hiding a player, and joining two spellings of a name."""

from functools import partial

from flask import Blueprint, request
from werkzeug.wrappers import Response

from acblmerge.app import tasks
from acblmerge.app.window import this_window
from acblmerge.build.hiding import may_be_meant
from acblmerge.club import hiding
from acblmerge.club.folder import Club
from acblmerge.club.history import join_or_keep_apart, names_to_join
from acblmerge.model.phrases import counted, listed
from acblmerge.support.problems import InputError

routes = Blueprint("players", __name__)


@routes.route("/players", methods=["GET", "POST"])
def players() -> Response:
    window = this_window()
    club, who = window.club(), _typed("who")
    if not who:
        return _page(club)
    try:
        names = hiding.hide(club, who, anyway="anyway" in request.form)
    except hiding.UnclearNameError:
        return _page(club, who)
    except InputError as error:
        return _page(club, who, error)
    said = ("Name noted", f"{who} is in none of the published games. If they play, they will be hidden.")
    if names:
        said = ("Name hidden", f"{listed(names)} now appears as “Name withheld”, in past games too.")
    return window.start("Hiding the name", partial(tasks.update, *said))


@routes.post("/show-player")
def show() -> Response:
    window = this_window()
    names = hiding.show(window.club(), _typed("who"))
    return window.start("Showing the name", partial(tasks.update, "Name shown again", listed(names)))


@routes.post("/join-names")
def join() -> Response:
    window = this_window()
    club, other, shown = window.club(), _typed("other"), _typed("shown")
    try:
        hiding.join_names(club, [(other, shown)])
    except InputError as error:
        return _page(club, error=error)
    return window.start(
        "Updating the site", partial(tasks.update, "Names joined", f"{other} now appears as {shown}.")
    )


@routes.post("/settle-names")
def answer_names() -> Response:
    window, form = this_window(), request.form
    offered = [names for names in names_to_join(window.club()) if names.other in form.getlist("offered")]
    apart = [names for names in offered if names.other not in form.getlist("join")]
    joined = join_or_keep_apart(window.club(), offered, apart)
    headline = f"Joined {counted(joined, 'name')}" if joined else "No names were joined"
    return window.start("Updating the site", partial(tasks.update, headline, ""))


@routes.post("/part-names")
def part() -> Response:
    window, other = this_window(), _typed("other")
    hiding.part_names(window.club(), other)
    return window.start(
        "Updating the site", partial(tasks.update, "Names parted", f"{other} is a name of its own again.")
    )


def _typed(field: str) -> str:
    return " ".join(request.form.get(field, "").split())


def _page(club: Club, who: str = "", error: InputError | None = None) -> Response:
    """Show the Players page. `who` was typed, and could not be hidden as it stands."""
    window = this_window()
    people = hiding.people_of(club, [who] if who and not error else [])
    unclear = {e: near[:3] for e in people.hidden.known_as if (near := may_be_meant(people, e))}
    return window.page(
        "players",
        "Players",
        200,
        who=who,
        told=window.messages([error.problem]) if error else [],
        unclear=unclear,
        hidden={
            e: [name for name in people.hidden.names_of(e) if name != e]
            for e in people.hidden.known_as
            if e != who
        },
        alike=names_to_join(club),
        aliases=club.settings.aliases,
        names=sorted({player.name for player in map(people.published, people.who.seats) if player.public_id}),
    )
