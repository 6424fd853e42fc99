"""Progress, the finished page and what to do with it, and Quit."""

import flask
from flask import Blueprint, request
from werkzeug.wrappers import Response

from acblmerge.app import desktop
from acblmerge.app.jobs import Job
from acblmerge.app.website import WebsiteState
from acblmerge.app.window import go_to, this_window
from acblmerge.support.problems import Severity

routes = Blueprint("work", __name__)

_STEPS = {"deals": "Analyzing the deals", "opening leads": "Analyzing the opening leads"}
_PATIENCE_SECONDS = 0.3  # a request for progress waits this long for the end, and so sees it at once


@routes.get("/progress")
def progress() -> Response:
    window = this_window()
    job = window.jobs.latest
    if job is None:
        return go_to("today.new_games")
    turned_away = "busy" in request.args
    if not job.finished.is_set():
        done = job.outcome if job.waits_on_upload else None
        return window.page("progress", job.title, step=_step(job), done=done, turned_away=turned_away)
    games = [event.summary for event in job.outcome.built.events] if job.outcome else []
    in_account = job.outcome.account.covers if job.outcome and job.outcome.account else ()
    problems = (p for p in job.problems if p.severity is not Severity.NOTE and p not in in_account)
    told = window.messages(problems, (game.heading for game in games))
    has_news = any(job.outcome or message.severity is Severity.ERROR for message in told)
    if job.returns_to and not has_news:
        return flask.redirect(job.returns_to, 303)
    if job.outcome is None:
        return window.page("trouble", "That did not work", told=told)
    return window.page(
        "done",
        job.outcome.headline,
        outcome=job.outcome,
        job=job,
        told=told,
        can_accept={problem.code for problem in job.outcome.built.doubts},
        turned_away=turned_away,
    )


@routes.get("/step")
def step() -> Response:
    job = this_window().jobs.latest
    if job is None or job.finished.wait(_PATIENCE_SECONDS):
        return flask.jsonify(finished=True)
    return flask.jsonify(_step(job))


@routes.post("/open-site")
def open_site() -> Response:
    desktop.open_folder(this_window().club().site)
    return Response(status=204)


@routes.post("/open-club")
def open_club() -> Response:
    desktop.open_folder(this_window().folder)
    return Response(status=204)


@routes.post("/quit")
def close() -> Response:
    window = this_window()
    if window.jobs.busy:
        return go_to(".progress", busy="yes")
    website = WebsiteState(window.folder, None)
    if "anyway" not in request.form and (website.backlog or website.waits_for_zip):
        return window.page("unsent", "The website is not up to date")
    response = window.page("closed", "acblmerge has stopped")
    response.call_on_close(window.quit.set)
    return response


def _step(job: Job) -> dict[str, object]:
    label, done, total = job.step
    text = _STEPS.get(label.lower(), label) + (f": {done} of {total}" if total > 1 else "")
    return {"text": text, "done": done, "total": total if total > 1 else 0, "waits": job.waits_on_upload}
