"""A page to print for the club's board. It says who has stopped coming, so it is never part of the site."""

from flask import Blueprint
from werkzeug.wrappers import Response

from acblmerge.analysis.attendance import MISSED_FOR, NEW_FOR, REGULAR_DAYS, attendance
from acblmerge.analysis.careers import partners
from acblmerge.app.window import this_window
from acblmerge.archive.games import Archive
from acblmerge.build.hiding import club_people
from acblmerge.model.phrases import MONTHS
from acblmerge.render.races.tables import weekly_game_name

routes = Blueprint("attendance", __name__)


@routes.get("/attendance")
def report() -> Response:
    window = this_window()
    club = window.club()
    as_read = sorted((event.summary for event in club.events()), key=lambda summary: summary.heading.order)
    summaries = list(map(club_people(as_read, club.settings, Archive(club.games)).published_summary, as_read))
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
