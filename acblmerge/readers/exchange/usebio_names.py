"""What a USEBIO event's name says of it. The format has no time of day, and may have a file a session."""

import re

from acblmerge.model.events import TimeOfDay

_TIME_OF_DAY = re.compile(r"\b(morning|afternoon|evening|night)\b")
_CLOCK = re.compile(
    r"(?<![\w.:/])(?:(1[0-2]|0?[1-9])(?:[.:]?[0-5][0-9])? ?([ap])\.?m|([01]?[0-9]|2[0-3]):[0-5][0-9])\b"
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_CARDINALS = ("one", "two", "three", "four", "five", "six")
_SESSION = re.compile(
    rf"\b(?:([1-9])(?:st|nd|rd|th)|({'|'.join(_ORDINALS)})) session\b"
    rf"|\bsess(?:ion|\.)? ?#?(?:([1-9])(?![.:/]?[0-9]| ?[ap]m)|({'|'.join(_CARDINALS)}))\b"
)
_OVERALL = re.compile(r"\b(?:overalls?|combined|cumulative|(?:both|all) sessions)\b")
_NOON, _EVENING, _EARLIEST = 12, 17, 8  # hours


def named_time(name: str) -> TimeOfDay | None:
    """Read `Monday Evening`, or else a clock time: `9.30am`, `1:15 pm`, `19:00`."""
    if word := _TIME_OF_DAY.search(name.lower()):
        return TimeOfDay(word[1].replace("night", "evening"))
    if not (clock := _CLOCK.search(name.lower())):
        return None
    hour = int(clock[1]) % _NOON if clock[1] else int(clock[3])
    if clock[2] == "p" or (not clock[2] and hour < _EARLIEST):
        hour += _NOON
    return (
        TimeOfDay.MORNING if hour < _NOON else TimeOfDay.AFTERNOON if hour < _EVENING else TimeOfDay.EVENING
    )


def named_session(name: str) -> int:
    """Read `Session 2` or `Second session`. A name that has neither is of the first."""
    found = _SESSION.search(name.lower())
    written = next(filter(None, found.groups())) if found else "1"
    return int(written) if written.isdigit() else (_ORDINALS + _CARDINALS).index(written) % len(_ORDINALS) + 1


def is_named_overall(name: str) -> bool:
    return bool(_OVERALL.search(name.lower()))
