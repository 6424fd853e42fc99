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
from acblmerge.club.planning import HandWishes
from acblmerge.support import limits
from acblmerge.support.problems import InputError, Problems

routes = Blueprint("today", __name__)


@routes.get("/")
def new_games() -> Response:
    window = this_window()
    club, dropped = window.club(), window.tray.files()
    waiting = find_waiting(club, dropped)
    as_card = partial(card, tray=window.tray.folder, publish_pdf=club.settings.publish_pdf)
    return window.page(
        "today",
        "New games",
        current=list(map(as_card, waiting.current)),
        earlier=list(map(as_card, waiting.earlier)),
        unread=waiting.unread,
        latest=waiting.latest,
        told=window.messages(waiting.problems),
        site_is_behind=waiting.site_is_behind or window.jobs.failed,
        sources=club.settings.sources,
        dropped=[path.name for path in dropped],
        unused=[path.name for path in waiting.unused],
        upload_bytes=limits.UPLOAD_BYTES,
    )


@routes.post("/drop")
def drop() -> Response:
    uploads = [upload for upload in request.files.getlist("files") if upload.filename]
    this_window().tray.receive((upload.filename or "", upload.stream) for upload in uploads)
    if game := request.args.getlist("file"):
        return go_to(".hands", file=game, hold=request.args.getlist("hold"))
    return go_to(".new_games")


@routes.post("/forget")
def forget() -> Response:
    this_window().tray.clear()
    return go_to(".new_games")


@routes.get("/hands")
def hands() -> Response:
    window = this_window()
    club, ids = window.club(), request.args.getlist("file")
    games = merge_files(files_by_id(ids, club, window.tray), together=True).games
    if not games:
        raise InputError("page-out-of-date", "This game's results can no longer be read. Go back and look.")
    offers = other_hands(games[0], window.tray.files(), source_files(club, Problems()))
    return window.page(
        "hands",
        "Choose the hands",
        heading=games[0].events[0].heading,
        offers=[(offer, [file_id(path) for path in offer.files]) for offer in offers],
        files=ids,
        hold=request.args.getlist("hold"),
        tray=window.tray.folder,
        upload_bytes=limits.UPLOAD_BYTES,
    )


@routes.post("/publish")
def publish() -> Response:
    """`hands` is `none`, `trusted` or `chosen`; without it, and without `hold`, a game stays as it was."""
    window, form = this_window(), request.form
    wish, holds = form.get("hands"), form.getlist("hold")
    ids = form.getlist("file") + (form.getlist("refused") if wish == "trusted" else [])
    choices = HandWishes(
        hold_hands="yes" in holds if holds else None,
        trust_hands=wish == "trusted" if wish else None,
        no_hands=wish == "none" if wish else None,
    )
    files = files_by_id(ids, window.club(), window.tray)
    return window.start("Publishing", partial(tasks.publish, files, choices, window.tray))


@routes.post("/publish-all")
def publish_all() -> Response:
    window = this_window()
    return window.start("Publishing every game", partial(tasks.publish, [], HandWishes(), window.tray))
