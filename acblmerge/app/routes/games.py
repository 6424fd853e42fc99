"""Published games: their hands, names and notes, withdrawing them and bringing them back."""

import re
from functools import partial

from flask import Blueprint, request
from werkzeug.wrappers import Response

from acblmerge.app import tasks
from acblmerge.app.files import file_id
from acblmerge.app.window import go_to, this_window
from acblmerge.build.catalogue import CataloguedEvent
from acblmerge.club.naming import why_held
from acblmerge.model.events import Heading
from acblmerge.model.phrases import when
from acblmerge.support import limits
from acblmerge.support.problems import InputError

routes = Blueprint("games", __name__)

_MOST_LISTED = 30
_LONGEST_SEARCH = 200


@routes.get("/games")
def listed() -> Response:
    window = this_window()
    club, search = window.club(), request.args.get("search", "")
    events = club.events()
    gone = [h for h in reversed(club.withdrawn()) if all(h.address != event.address for event in events)]
    # The events of one session stay in the order of their sections, as on the site.
    latest_first = sorted(events, key=lambda event: event.summary.heading.order[:-1], reverse=True)
    games = [game for game in latest_first if _matches(game.summary.heading, search)]
    # However old it is, a game whose hands are held must not be forgotten.
    shown = [game for n, game in enumerate(games) if n < _MOST_LISTED or game.hands_are_held]
    return window.page(
        "games",
        "Published games",
        games=shown,
        more=len(games) - len(shown),
        withdrawn=[heading for heading in gone if _matches(heading, search)],
        search=search,
    )


@routes.get("/game")
def game() -> Response:
    chosen = _chosen()
    return this_window().page(
        "game",
        chosen.summary.heading.name,
        game=chosen,
        why_held=why_held,
        boards=sorted({board.number for board in chosen.summary.boards}),
        upload_bytes=limits.UPLOAD_BYTES,
    )


@routes.get("/game-hands")
def hands() -> Response:
    chosen = _chosen()
    files = chosen.batch.files if chosen.batch.filed_in else (chosen.results_file, *chosen.companions)
    return go_to("today.hands", file=list(map(file_id, files)), only=chosen.address)


@routes.post("/release")
def release() -> Response:
    return this_window().start("Releasing the hands", partial(tasks.release, _known_address()))


@routes.post("/hands-off")
def hands_off() -> Response:
    task = tasks.remove_hands if request.form.get("for") == "good" else tasks.hold
    return this_window().start("Taking the hands off the page", partial(task, _chosen().address))


@routes.post("/rename")
def rename() -> Response:
    task = partial(tasks.rename, _chosen().address, request.form.get("name", ""))
    return this_window().start("Renaming the game", task)


@routes.post("/note")
def note() -> Response:
    board, text = request.form.get("board", 0, type=int), request.form.get("text")
    return this_window().start("Saving the note", partial(tasks.annotate, _chosen().address, board, text))


@routes.post("/withdraw")
def withdraw() -> Response:
    return this_window().start("Withdrawing the game", partial(tasks.withdraw, _chosen().summary.heading))


@routes.post("/bring-back")
def bring_back() -> Response:
    window, address = this_window(), request.form.get("address", "")
    if all(heading.address != address for heading in window.club().withdrawn()):
        raise InputError("page-out-of-date", "That game is no longer withdrawn. Go back, and look again.")
    return window.start("Bringing the game back", partial(tasks.restore, address))


@routes.post("/accept")
def accept() -> Response:
    window = this_window()
    before = window.jobs.latest.outcome if window.jobs.latest else None
    return window.start("Updating the site", partial(tasks.accept, request.form.getlist("key"), before))


@routes.post("/accept-loss")
def accept_loss() -> Response:
    return this_window().start("Going on without the lost decisions", tasks.accept_loss)


@routes.post("/update")
def update() -> Response:
    return this_window().start("Updating the site", partial(tasks.update, "Site updated", ""))


@routes.post("/prune")
def prune() -> Response:
    return this_window().start("Taking the lost games off the site", tasks.prune)


def _chosen() -> CataloguedEvent:
    for event in this_window().club().events():
        if event.address == request.values.get("address"):
            return event
    raise InputError("page-out-of-date", "That game is no longer on the site. Go back, and choose again.")


def _known_address() -> str:
    """Return the address of the chosen game, which may be a withdrawn one."""
    address = request.form.get("address", "")
    is_withdrawn = any(heading.address == address for heading in this_window().club().withdrawn())
    return address if is_withdrawn else _chosen().address


def _matches(heading: Heading, search: str) -> bool:
    day = heading.date
    name, date = (re.findall(r"\w+", text.casefold()) for text in (heading.name, when(heading)))

    def has(part: str) -> bool:
        if numbers := re.fullmatch(r"(\d{1,4})[-/.](\d\d?)(?:[-/.](\d{1,4}))?", part):
            typed = tuple(int(number) for number in numbers.groups() if number)
            month_first, day_first = (day.month, day.day), (day.day, day.month)
            dates = [
                (*order, year) for order in (month_first, day_first) for year in (day.year, day.year % 100)
            ]
            return typed in (*dates, month_first, (day.year, *month_first), (day.year, day.month))
        if number := re.fullmatch(r"(\d+)(?:st|nd|rd|th)?", part):
            # Only a whole number counts: 2 is a day of the month, and not the start of 2026 or of 299er.
            its_numbers = re.findall(r"\d+", " ".join((*name, *date, f"{day:%y%m%d}")))
            return int(number[1]) in map(int, its_numbers)
        typed_words = re.findall(r"\w+", part)
        return all(any(word.startswith(typed) for word in (*name, *date)) for typed in typed_words)

    parts = search[:_LONGEST_SEARCH].casefold().replace(",", " ").split()
    return all(has(part.strip(".")) for part in parts if part not in ("the", "of", "on"))
