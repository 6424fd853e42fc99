"""The games to come: for the home page, whose script knows today's date, and for a calendar program."""

import datetime as dt
from dataclasses import dataclass

from acblmerge.model import paths
from acblmerge.model.phrases import WEEKDAYS
from acblmerge.render.theme import Theme
from acblmerge.settings.schedule import ClubSchedule, ScheduledGame
from acblmerge.support.digests import digest

_YEAR_WITHOUT_GAMES = 2026  # any past year would do
_GAME_LENGTH = dt.timedelta(hours=3, minutes=30)


@dataclass(frozen=True, slots=True)
class ScheduleView:
    weekly: list[tuple[str, str]]  # when, and the game's name
    script_data: dict[str, object]  # what static/club/next-games.js reads


def schedule_view(schedule: ClubSchedule) -> ScheduleView | None:
    def game(time: dt.time, name: str) -> dict[str, object]:
        return {"minute": 60 * time.hour + time.minute, "time": _clock(time), "name": name}

    weekly = [
        game(each.time, each.name)
        | {"weekday": each.weekday, "off": {str(day): why for day, why in _days_off(each, schedule).items()}}
        for each in schedule.weekly
    ]
    extra = [game(each.start.time(), each.name) | {"date": str(each.start.date())} for each in schedule.extra]
    words = [(f"{WEEKDAYS[each.weekday]} {_clock(each.time)}", each.name) for each in schedule.weekly]
    return ScheduleView(words, {"weekly": weekly, "extra": extra}) if schedule else None


def render_calendar_file(theme: Theme, schedule: ClubSchedule, latest_year: int | None) -> paths.Files:
    """The weekly games repeat from the start of the latest game's year. Times are the reader's local ones."""
    import icalendar  # slow to load, and few builds change the schedule

    club, year = theme.look.name, latest_year or _YEAR_WITHOUT_GAMES
    new_year = dt.datetime(year, 1, 1)
    calendar = icalendar.Calendar()
    for name, value in (("prodid", "-//acblmerge//EN"), ("version", "2.0"), ("x-wr-calname", club)):
        calendar.add(name, value)

    def add(start: dt.datetime, name: str, identity: object, **repetition: object) -> None:
        event = icalendar.Event()
        # With the same uid, a second import replaces the first.
        uid = f"{digest(f'{club} {identity} {start.time()} {name}'.encode())[:24]}@acblmerge"
        stamp = new_year.replace(tzinfo=dt.UTC)
        facts = {"uid": uid, "dtstamp": stamp, "dtstart": start, "dtend": start + _GAME_LENGTH}
        for key, value in (facts | {"summary": name, "location": club} | repetition).items():
            if value:
                event.add(key, value)
        calendar.add_component(event)

    for game in schedule.weekly:
        first = dt.datetime.combine(_next(game.weekday, new_year.date()), game.time)
        off = [dt.datetime.combine(day, game.time) for day in _days_off(game, schedule) if day.year >= year]
        add(first, game.name, game.weekday, rrule={"freq": "weekly"}, exdate=off)
    for extra in dict.fromkeys(schedule.extra):
        add(extra.start, extra.name, extra.start.date())
    return {paths.CALENDAR: calendar.to_ical()}


def _days_off(game: ScheduledGame, schedule: ClubSchedule) -> dict[dt.date, str]:
    """With the reason for each."""
    off = {}
    for cancelled in schedule.cancelled:
        day = _next(game.weekday, cancelled.first)
        while day <= cancelled.last and cancelled.time in (None, game.time):
            off[day] = cancelled.reason
            day += dt.timedelta(weeks=1)
    return dict(sorted(off.items()))


def _next(weekday: int, earliest: dt.date) -> dt.date:
    return earliest + dt.timedelta(days=(weekday - earliest.weekday()) % 7)


def _clock(time: dt.time) -> str:
    return f"{time.hour % 12 or 12}:{time.minute:02}\xa0{'am' if time.hour < 12 else 'pm'}"
