"""The club's weekly games and the exceptions to them, as `schedule:` gives them, one to a line."""

import datetime as dt
import re
from dataclasses import dataclass

import yaml

from acblmerge.model.phrases import WEEKDAYS
from acblmerge.settings import kinds

_DATE = r"\d{4}-\d\d?-\d\d?"
_TIME = r"(?P<hour>\d\d?)(?:[:.](?P<minute>\d\d))?(?: ?(?P<half>[ap])\.?m\b\.?)?"
_WORDS = r"(?:,? (?P<words>.*))?"
_LATEST_UNCLEAR_HOUR = 8  # a game at 7:30 is in the evening at one club, and at dawn at another


@dataclass(frozen=True, slots=True)
class ScheduledGame:
    weekday: int  # Monday is 0
    time: dt.time
    name: str


@dataclass(frozen=True, slots=True)
class ExtraGame:
    start: dt.datetime
    name: str


@dataclass(frozen=True, slots=True)
class Cancellation:
    """Days without their weekly games. An extra game is still played."""

    first: dt.date
    last: dt.date
    time: dt.time | None  # of the one game that is off; None for all
    reason: str


@dataclass(frozen=True, slots=True)
class ClubSchedule:
    weekly: tuple[ScheduledGame, ...] = ()
    extra: tuple[ExtraGame, ...] = ()
    cancelled: tuple[Cancellation, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.weekly or self.extra)


def weekly_games(node: yaml.Node) -> tuple[ScheduledGame, ...]:
    expected = "lines such as `- Monday 12:30 pm Open Pairs`"
    games = []
    for item, found in _lines(node, rf"(?P<day>[a-z]{{3,}})\.?,? (?:at )?{_TIME}{_WORDS}", expected):
        typed = found["day"].lower()
        days = [n for n, day in enumerate(WEEKDAYS) if f"{day.lower()}s".startswith(typed)]
        if not days:
            raise kinds.BadValueError(item, expected)
        games.append(ScheduledGame(days[0], _time(item, found), found["words"] or "Bridge"))
    return tuple(sorted(dict.fromkeys(games), key=lambda game: (game.weekday, game.time)))


def extra_games(node: yaml.Node) -> tuple[ExtraGame, ...]:
    expected = "lines such as `- 2026-12-31 7:30 pm Holiday Party`"
    return tuple(
        ExtraGame(
            dt.datetime.combine(_date(item, found["day"]), _time(item, found)), found["words"] or "Bridge"
        )
        for item, found in _lines(node, rf"(?P<day>{_DATE}),? (?:at )?{_TIME}{_WORDS}", expected)
    )


def cancellations(node: yaml.Node) -> tuple[Cancellation, ...]:
    expected = "lines such as `- 2026-12-25 Christmas`, `- 2026-03-02 7 pm` or `- 2026-07-06 to 2026-07-10`"
    days = rf"(?P<first>{_DATE})(?: (?:to|-|–|through) (?P<last>{_DATE}))?"
    cancelled = []
    for item, found in _lines(node, rf"{days}(?:,? (?:at )?{_TIME})?{_WORDS}", expected):
        first, last = _date(item, found["first"]), _date(item, found["last"] or found["first"])
        if not 0 <= (last - first).days <= 366:
            raise kinds.BadValueError(item, "from an earlier day to a later one, at most a year apart")
        if re.search(_DATE, found["words"] or ""):
            raise kinds.BadValueError(item, expected)
        time = _time(item, found) if found["hour"] else None
        cancelled.append(Cancellation(first, last, time, found["words"] or ""))
    return tuple(cancelled)


def _lines(node: yaml.Node, pattern: str, expected: str) -> list[tuple[yaml.Node, re.Match[str]]]:
    lines = []
    for item in kinds.items(node):
        found = re.fullmatch(pattern, " ".join(kinds.text(item).split()), re.IGNORECASE | re.ASCII)
        if not found:
            raise kinds.BadValueError(item, expected)
        lines.append((item, found))
    return lines


def _date(item: yaml.Node, text: str) -> dt.date:
    try:
        day = dt.datetime.strptime(text, "%Y-%m-%d").date()
    except ValueError:
        day = dt.date.min
    if not 1900 < day.year < 3000:
        raise kinds.BadValueError(item, "a real date with the year first, such as 2026-01-31")
    return day


def _time(item: yaml.Node, found: re.Match[str]) -> dt.time:
    hour, minute, half = int(found["hour"]), int(found["minute"] or 0), (found["half"] or "").lower()
    unclear = not found["minute"] or (len(found["hour"]) == 1 and hour <= _LATEST_UNCLEAR_HOUR)
    if minute > 59 or (not 1 <= hour <= 12 if half else hour > 23 or unclear):
        raise kinds.BadValueError(item, "at a time such as 10 am, 7:30 pm or 19:30")
    return dt.time(hour % 12 + 12 * (half == "p") if half else hour, minute)
