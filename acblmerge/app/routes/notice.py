"""The notice at the top of the home page."""

import datetime as dt
from functools import partial

from flask import Blueprint, request
from werkzeug.wrappers import Response

from acblmerge.app import forms, tasks
from acblmerge.app.window import this_window
from acblmerge.model.phrases import long_date
from acblmerge.support.problems import InputError

routes = Blueprint("notice", __name__)


@routes.route("/notice", methods=["GET", "POST"])
def notice() -> Response:
    window, today = this_window(), dt.date.today()
    club = window.club()
    saved = club.settings.notice
    is_up = bool(saved.text) and (saved.until or today) >= today
    text, until = (saved.text, str(saved.until or "")) if is_up else ("", str(today + dt.timedelta(weeks=1)))
    told = []
    if request.method == "POST":
        text = "" if "remove" in request.form else " ".join(request.form.get("text", "").split())
        until = request.form.get("until", "")
        try:
            outcome = ("Notice saved", _how_long(until, today)) if text else ("There is no notice now", "")
            forms.save(club, {"notice": {"text": text, "until": until} if text else ""})
            return window.start("Updating the site", partial(tasks.update, *outcome))
        except InputError as error:
            told = window.messages([error.problem])
    return window.page("notice", "Notice", text=text, until=until, is_up=is_up, told=told)


def _how_long(until: str, today: dt.date) -> str:
    if not until:
        return "It stays on the home page until you take it down."
    try:
        last_day = dt.date.fromisoformat(until)
    except ValueError:
        raise InputError("entry-invalid", "Choose the notice's last day.") from None
    if last_day < today:
        raise InputError("entry-invalid", f"{long_date(last_day)} has passed. Choose a later last day.")
    return f"It is on the home page through {long_date(last_day)}."
