"""The first page: games that are waiting, dropped files, choosing hands, and Publish."""

from functools import partial

from flask import Blueprint, request
from werkzeug.wrappers import Response

from acblmerge.app import tasks
from acblmerge.app.cards import card
from acblmerge.app.files import file_id, files_by_id, source_files
from acblmerge.app.other_hands import other_hands
from acblmerge.app.waiting import find_waiting
from acblmerge.app.window import go_to, this_window
from acblmerge.build.pipeline import merge_files
from acblmerge.club.planning import AddOptions
from acblmerge.readers.sources import read_source
from acblmerge.support import limits
from acblmerge.support.problems import InputError, Problems

routes = Blueprint("today", __name__)


@routes.get("/")
def new_games() -> Response:
    window = this_window()
    club, dropped = window.club(), window.tray.files()
    waiting = find_waiting(club, dropped)
    window.jobs.background.solve_waiting(
        [e for addition in waiting.current for e in addition.game.events], club.settings
    )
    as_card = partial(card, tray=window.tray.folder, publish_pdf=club.settings.publish_pdf)
    current = list(map(as_card, waiting.current))
    together = [each for each in current if each.needs_no_look]
    return window.page(
        "today",
        "New games",
        current=current,
        together=together if len(together) > 1 else [],
        earlier=list(map(as_card, waiting.earlier)),
        unread=waiting.unread,
        latest=tasks.named(*waiting.latest) if waiting.latest else "",
        told=window.messages(waiting.problems),
        site_is_behind=waiting.site_is_behind or window.jobs.failed,
        sources=club.settings.sources,
        used=[path.name for path in dropped if path not in waiting.unused],
        unused=[path.name for path in waiting.unused],
        upload_bytes=limits.UPLOAD_BYTES,
    )


@routes.post("/drop")
def drop() -> Response:
    uploads = [upload for upload in request.files.getlist("files") if upload.filename]
    this_window().tray.receive((upload.filename or "", upload.stream) for upload in uploads)
    if "file" in request.args:
        return go_to(
            ".hands", **{name: request.args.getlist(name) for name in ("file", "hold", "was_held", "only")}
        )
    return go_to(".new_games")


@routes.post("/forget")
def forget() -> Response:
    this_window().tray.clear()
    return go_to(".new_games")


@routes.get("/hands")
def hands() -> Response:
    window, only = this_window(), request.args.get("only", "")
    club, ids = window.club(), request.args.getlist("file")
    games = merge_files(files_by_id(ids, club, window.tray), together=True).games
    events = [event for game in games[:1] for event in game.events if only in ("", event.address)]
    if not events:
        raise InputError("page-out-of-date", "This game's results can no longer be read. Go back and look.")
    offers = other_hands(games[0], events, window.tray.files(), source_files(club, Problems()))
    was_held, hold = "was_held" in request.args, "hold" in request.args
    if only:
        chosen = [event for event in club.events() if event.address == only]
        was_held = hold = any(
            e.decisions.hold_hands or (club.settings.hold_hands and not e.summary.has_hands) for e in chosen
        )
    return window.page(
        "hands",
        "Choose the hands",
        game=tasks.named(*(event.heading for event in events)),
        offers=[(offer, [file_id(path) for path in offer.files]) for offer in offers],
        files=ids,
        only=only,
        hold=hold,
        was_held=was_held,
        tray=window.tray.folder,
        archive=club.games,
        upload_bytes=limits.UPLOAD_BYTES,
    )


@routes.post("/publish")
def publish() -> Response:
    """Publish the chosen files.

    `hands` is `none`, `trusted`, `chosen` or `choose`. Without it, a game's hands stay as they were.
    """
    window, given = this_window(), request.values
    wish, ids, was_held = given.get("hands"), given.getlist("file"), "was_held" in given
    is_ticked = not {"yes", *ids[:1]}.isdisjoint(given.getlist("hold"))
    if wish == "choose":
        return go_to(".hands", file=ids, hold=["yes"] * is_ticked, was_held=["yes"] * was_held)
    options = AddOptions(
        # Only clearing a box that was ticked releases anything.
        hold_hands=True if is_ticked else False if was_held else None,
        trust_hands=wish == "trusted" if wish else None,
        no_hands=wish == "none" if wish else None,
        only=given.get("only", ""),
        trust_date=True,  # the game's card has shown any doubt
    )
    files = files_by_id(
        ids + (given.getlist("refused") if wish == "trusted" else []), window.club(), window.tray
    )
    return window.start("Publishing", partial(tasks.publish, files, options, window.tray))


@routes.post("/publish-all")
def publish_all() -> Response:
    """Publish the games of the cards that go `together`, or else all that is new in the source folders."""
    window, ticked = this_window(), request.form.getlist("hold")
    ids = request.form.get("together", "").split()
    files = files_by_id(ids, window.club(), window.tray) if ids else []
    held = files_by_id(ticked, window.club(), window.tray) if ticked else []
    options = AddOptions(hold_in=frozenset(e.address for path in held for e in read_source(path).events))
    return window.start("Publishing every game", partial(tasks.publish, files, options, window.tray))
