"""Games that are on the site: correcting one, holding or releasing its hands, withdrawing it."""

from functools import partial

from flask import Blueprint, request
from werkzeug.wrappers import Response

from acblmerge.app import tasks
from acblmerge.app.files import file_id
from acblmerge.app.published import published_game
from acblmerge.app.window import go_to, this_window
from acblmerge.build.catalogue import CataloguedEvent
from acblmerge.model.phrases import when
from acblmerge.support import limits

routes = Blueprint("games", __name__)

_MOST_LISTED = 30


@routes.get("/games")
def listed() -> Response:
    window = this_window()
    search = request.args.get("search", "")
    games = [game for game in reversed(window.club().events()) if _matches(game, search)]
    # However old it is, a game whose hands are held must not be forgotten.
    shown = [game for n, game in enumerate(games) if n < _MOST_LISTED or game.origin.decisions.hold_hands]
    return window.page("games", "Published games", games=shown, more=len(games) - len(shown), search=search)


@routes.get("/game")
def game() -> Response:
    event = _chosen()
    return this_window().page(
        "game",
        event.summary.heading.name,
        game=event,
        upload_bytes=limits.UPLOAD_BYTES,
    )


@routes.get("/game-hands")
def hands() -> Response:
    return go_to("today.hands", file=_file_ids(_chosen()))


@routes.post("/release")
def release() -> Response:
    heading = _chosen().summary.heading
    return this_window().start("Releasing the hands", partial(tasks.release, heading))


@routes.post("/hands-off")
def hands_off() -> Response:
    heading = _chosen().summary.heading
    task = partial(tasks.keep_hands_off, heading, for_good=request.form.get("for") == "good")
    return this_window().start("Taking the hands off the page", task)


@routes.post("/withdraw")
def withdraw() -> Response:
    heading = _chosen().summary.heading
    return this_window().start("Withdrawing the game", partial(tasks.withdraw, heading))


@routes.post("/update")
def update() -> Response:
    return this_window().start("Updating the site", partial(tasks.update, "The site is up to date", ""))


def _chosen() -> CataloguedEvent:
    return published_game(this_window().club(), request.values.get("address", ""))


def _matches(game: CataloguedEvent, search: str) -> bool:
    heading = game.summary.heading
    words = f"{heading.name} {when(heading)} {heading.date}".casefold().replace(",", "").split()
    wanted = search.casefold().replace(",", " ").split()
    # As a whole word, 2 is a day of the month and not the start of every year.
    return all(any(w == part if part.isdigit() else w.startswith(part) for w in words) for part in wanted)


def _file_ids(game: CataloguedEvent) -> list[str]:
    batch = game.origin.batch
    return [file_id(path) for path in (batch.files if batch.filed_in else [game.results_file])]
