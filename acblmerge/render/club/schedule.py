"""The games to come: for the home page, whose script knows today's date, and for a calendar program."""

import datetime as dt
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from acblmerge.model import paths
from acblmerge.model.phrases import WEEKDAYS
from acblmerge.render.theme import Theme
from acblmerge.settings.schedule import ClubSchedule, ScheduledGame
from acblmerge.support.digests import digest

_YEAR_WITHOUT_GAMES = 2026  # any past year would do
_YEARS_AHEAD = 10  # for which the changes of the clocks are listed
_GAME_LENGTH = dt.timedelta(hours=3, minutes=30)


@dataclass(frozen=True, slots=True)
class ScheduleView:
    weekly: list[tuple[str, str, str]]  # when, the game's name, and the path of its calendar file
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
    words = [
        (f"{WEEKDAYS[each.weekday]} {_clock(each.time)}", each.name, path)
        for each, path in zip(schedule.weekly, _weekly_files(schedule), strict=True)
    ]
    return ScheduleView(words, {"weekly": weekly, "extra": extra}) if schedule else None


def render_calendar_files(
    theme: Theme, schedule: ClubSchedule, time_zone: str, latest_year: int | None
) -> paths.Files:
    """One file of all the games, and one for each weekly game, from the start of the latest game's year.

    Without a zone, times are the reader's local ones.
    """
    import icalendar  # slow to load, and few builds change the schedule

    club, year = theme.look.name, latest_year or _YEAR_WITHOUT_GAMES
    new_year, zone = dt.date(year, 1, 1), ZoneInfo(time_zone) if time_zone else None
    zones = (
        [icalendar.Timezone.from_tzinfo(zone, time_zone, new_year, dt.date(year + _YEARS_AHEAD, 1, 1))]
        if zone
        else []
    )

    def event(
        day: dt.date, time: dt.time, name: str, identity: object, **repetition: object
    ) -> icalendar.Event:
        start, made = dt.datetime.combine(day, time, zone), icalendar.Event()
        # With the same uid, a second import replaces the first.
        uid = f"{digest(f'{club} {identity} {time} {name}'.encode())[:24]}@acblmerge"
        stamp = dt.datetime(year, 1, 1, tzinfo=dt.UTC)
        facts = {"uid": uid, "dtstamp": stamp, "dtstart": start, "dtend": start + _GAME_LENGTH}
        for key, value in (facts | {"summary": name, "location": club} | repetition).items():
            if value:
                made.add(key, value)
        return made

    def calendar(title: str, events: list[icalendar.Event]) -> bytes:
        made = icalendar.Calendar()
        facts = {
            "prodid": "-//acblmerge//EN",
            "version": "2.0",
            "x-wr-calname": title,
            "x-wr-timezone": time_zone,
        }
        for key, value in facts.items():
            if value:
                made.add(key, value)
        for component in (*zones, *events):
            made.add_component(component)
        return bytes(made.to_ical())

    files, events = {}, []
    for game, path in zip(schedule.weekly, _weekly_files(schedule), strict=True):
        off = [
            dt.datetime.combine(day, game.time, zone) for day in _days_off(game, schedule) if day.year >= year
        ]
        first = _next(game.weekday, new_year)
        events.append(event(first, game.time, game.name, game.weekday, rrule={"freq": "weekly"}, exdate=off))
        files[path] = calendar(f"{club}: {WEEKDAYS[game.weekday]} {game.name}", events[-1:])
    for extra in dict.fromkeys(schedule.extra):
        events.append(event(extra.start.date(), extra.start.time(), extra.name, extra.start.date()))
    return files | {paths.CALENDAR: calendar(club, events)}


def _weekly_files(schedule: ClubSchedule) -> list[str]:
    """`schedule/monday-1230-open-pairs.ics` for each weekly game."""
    stems = (paths.slug(f"{WEEKDAYS[game.weekday]} {game.time:%H%M} {game.name}") for game in schedule.weekly)
    return [f"schedule/{stem}.ics" for stem in paths.numbered(stems)]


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
