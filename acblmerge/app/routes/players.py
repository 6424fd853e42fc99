"""Hiding a player, and joining two spellings of a name."""

from dataclasses import replace
from functools import partial

from flask import Blueprint, request
from werkzeug.wrappers import Response

from acblmerge.app import forms, tasks
from acblmerge.app.window import this_window
from acblmerge.archive.entries import ShownAgain
from acblmerge.archive.games import Archive, opened
from acblmerge.build.hiding import club_people
from acblmerge.club.folder import Club
from acblmerge.model.people import name_key
from acblmerge.support.problems import InputError

routes = Blueprint("players", __name__)


@routes.route("/players", methods=["GET", "POST"])
def players() -> Response:
    window = this_window()
    club, who = window.club(), _typed("who")
    if not who:
        return _page(club)
    people = club_people([e.summary for e in club.events()], replace(club.settings, hide=(who,)), None)
    if not people.is_anybody(who) and "anyway" not in request.form:
        return _page(club, who=who, stranger=True, suggested=people.names_like(who))
    try:
        forms.save(club, {"hide": list(dict.fromkeys((*club.settings.hide, who)))})
    except InputError as error:
        return _page(club, who=who, told=window.messages([error.problem]))
    said = ("Name hidden", f"{who} now appears as “Name withheld”, in past games too.")
    if not people.is_anybody(who):
        said = ("Name noted", f"Nobody on the site is called {who}, so nobody has been hidden yet.")
    return window.start("Hiding the name", partial(tasks.update, *said))


@routes.post("/show-player")
def show() -> Response:
    window = this_window()
    club, who = window.club(), request.form.get("who", "")
    others = tuple(entry for entry in club.settings.hide if entry != who)
    hidden = club_people(
        [event.summary for event in club.events()], club.settings, Archive(club.games)
    ).hidden
    forms.save(club, {"hide": list(others)})
    with opened(club.games) as archive:
        if who in archive.state.hidden:
            archive.decide((), also=[ShownAgain(who, archive.state.hidden[who])])
    same = [entry for entry in others if who in hidden and hidden[entry].overlaps(hidden[who])]
    said = ("Still hidden", f"{who} is also on the list as {same[0]}.") if same else ("Name shown again", who)
    return window.start("Showing the name", partial(tasks.update, *said))


@routes.post("/join-names")
def join() -> Response:
    """With no name to show, the two are parted again."""
    window = this_window()
    club, other, shown = window.club(), _typed("other"), _typed("shown")
    aliases = {a: b for a, b in club.settings.aliases if name_key(a) != name_key(other)}
    said = ("Names parted", f"{other} is a name of its own again.")
    if "part" not in request.form:
        if (
            not shown
            or name_key(other) == name_key(shown)
            or name_key(other) not in map(name_key, _names(club))
        ):
            problem = InputError(
                "entry-invalid", "Choose a name from the list, and type another to show for it."
            )
            return _page(club, told=window.messages([problem.problem]))
        # No name may lead to one that leads on to a third.
        aliases = {a: shown if name_key(b) == name_key(other) else b for a, b in aliases.items()}
        aliases = {a: b for a, b in aliases.items() if name_key(a) != name_key(shown)} | {other: shown}
        said = ("Names joined", f"{other} now appears as {shown}.")
    forms.save(club, {"aliases": aliases})
    return window.start("Updating the site", partial(tasks.update, *said))


def _typed(field: str) -> str:
    return " ".join(request.form.get(field, "").split())


def _names(club: Club) -> list[str]:
    summaries = [event.summary for event in club.events()]
    people = club_people(summaries, club.settings, Archive(club.games))
    seats = {player for summary in summaries for standing in summary.standings for player in standing.players}
    return sorted({player.name for player in map(people.published, seats) if player.public_id})


def _page(club: Club, **view: object) -> Response:
    shown: dict[str, object] = {"who": "", "stranger": False, "suggested": [], "told": []}
    return this_window().page(
        "players",
        "Players",
        200,
        hidden=club.settings.hide,
        aliases=club.settings.aliases,
        names=_names(club),
        **shown | view,
    )
