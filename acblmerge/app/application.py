"""The window as a Flask application: its routes, its headers, and a plain page for every failure."""

from functools import partial

import flask
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge
from werkzeug.wrappers import Response

from acblmerge.app import tasks
from acblmerge.app.jobs import as_problem
from acblmerge.app.routes import (
    attendance,
    backups,
    games,
    history,
    notice,
    players,
    series,
    settings,
    sharing,
    today,
    upload,
    work,
)
from acblmerge.app.window import BUNDLE, Window, go_to, this_window
from acblmerge.club.folder import settings_file
from acblmerge.club.membership import is_shared
from acblmerge.club.sharing import catch_up
from acblmerge.support import limits
from acblmerge.support.problems import InputError, Problems

_SCREENS = (
    today,
    games,
    history,
    notice,
    players,
    series,
    settings,
    sharing,
    upload,
    work,
    backups,
    attendance,
)
_OVERVIEWS = ("today.new_games", "games.listed", "players.players", "settings.settings", "sharing.overview")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    # The address holds the token, so only the origin is told. With no-referrer, forms would send no Origin.
    "Referrer-Policy": "strict-origin",
    "X-Content-Type-Options": "nosniff",
}


def make_application(window: Window) -> flask.Flask:
    application = flask.Flask(__name__, static_folder=None)
    application.config["MAX_CONTENT_LENGTH"] = limits.UPLOAD_BYTES
    application.config["MAX_FORM_MEMORY_SIZE"] = limits.TEXT_BYTES  # a form may carry a logo
    application.extensions["acblmerge"] = window
    for screens in _SCREENS:
        application.register_blueprint(screens.routes)
    application.add_url_rule("/assets/<name>", "asset", _asset)
    application.before_request(_first_things_first)
    application.after_request(_with_headers)
    application.register_error_handler(Exception, _failure)
    return application


def _asset(name: str) -> Response:
    data = this_window().theme().assets(BUNDLE).get(f"assets/{name}") or flask.abort(404)
    kind = "text/css" if name.endswith(".css") else "text/javascript"
    return Response(data, mimetype=kind, headers={"Cache-Control": "private, max-age=86400"})


def _first_things_first() -> Response | None:
    window, request = this_window(), flask.request
    if request.endpoint in (None, "asset") or request.blueprint == work.routes.name:
        return None
    if window.jobs.busy:
        return go_to("work.progress", busy="yes") if request.method == "POST" else go_to("work.progress")
    if request.blueprint == backups.routes.name:
        return None
    if window.settings_are_lost():
        return window.page("lost", "The club’s settings have been lost")
    if request.endpoint in ("settings.welcome", "sharing.join"):
        return None
    if settings_file(window.folder) is None:
        return go_to("settings.welcome")
    return _catch_up(window) if is_shared(window.folder) else None


def _catch_up(window: Window) -> Response | None:
    """Take in what the club's other computers have done. Every job does that for itself."""
    request = flask.request
    if request.method == "POST" and request.blueprint == players.routes.name:  # these decide before their job
        catch_up(window.club(), Problems())
    elif request.method == "GET" and request.endpoint in _OVERVIEWS and window.jobs.should_catch_up:
        task = partial(tasks.update, "Caught up with the other computers", "")
        return window.start("Looking for what the others did", task, flask.url_for(request.endpoint))
    return None


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _failure(error: Exception) -> Response:
    status = (error.code or 400) if isinstance(error, HTTPException) else 409
    if isinstance(error, RequestEntityTooLarge):
        error = InputError(
            "upload-too-large",
            f"That is more than can be dropped at once ({limits.UPLOAD_BYTES // 2**20} MB, or 1,000 files). "
            "For a whole old website, give its address under Published games, Add past games.",
        )
    elif isinstance(error, HTTPException):
        error = InputError("page-out-of-date", "There is no such page.")
    elif isinstance(error, InputError) and flask.request.method == "GET":
        status = 200  # the page is there, and says what to mend
    window = this_window()
    return window.page(
        "trouble", "That did not work", status=status, told=window.messages([as_problem(error)])
    )
