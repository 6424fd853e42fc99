"""A page to print for the club's board. It says who has stopped coming, so it is never part of the site."""

from flask import Blueprint
from werkzeug.wrappers import Response

from acblmerge.analysis.attendance import MISSED_FOR, NEW_FOR, REGULAR_DAYS, attendance
from acblmerge.analysis.careers import partners
from acblmerge.app.window import this_window
from acblmerge.club.upload import published_summaries
from acblmerge.model.phrases import MONTHS
from acblmerge.render.races.tables import weekly_game_name

routes = Blueprint("attendance", __name__)


@routes.get("/attendance")
def report() -> Response:
    window = this_window()
    summaries = published_summaries(window.club())
    return window.page(
        "attendance",
        "Attendance",
        report=attendance(summaries) if summaries else None,
        game_name=weekly_game_name,
        partners=partners,
        month_names=MONTHS,
        new_weeks=NEW_FOR.days // 7,
        missed_weeks=MISSED_FOR.days // 7,
        regular_days=REGULAR_DAYS,
    )
