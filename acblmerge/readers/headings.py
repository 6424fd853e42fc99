"""The parts of an event's address. A game file and a report must agree on them, so both read them here."""

import datetime as dt
import re
from collections.abc import Iterable

from acblmerge.model.events import TimeOfDay

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE = re.compile(r"([a-z]{3})[a-z]*\.? +([0-9]{1,2}), *([0-9]{4})")


def english_date(text: str) -> dt.date | None:
    """Read `July 24, 2017`, whatever the computer's own language."""
    found = _DATE.fullmatch(text.strip().lower())
    if not found:
        return None
    try:
        return dt.date(int(found[3]), _MONTHS.index(found[1]) + 1, int(found[2]))
    except ValueError:
        return None


def time_of_day(session_name: str) -> TimeOfDay | None:
    """Read a session's name, such as `Wednesday Mor`: the one sign of the time that a report has too."""
    for word in re.findall(r"[a-z]{3,}", session_name.lower()):
        for time in TimeOfDay:
            if time.value.startswith(word):
                return time
    return None


def first_section(names: Iterable[str]) -> str:
    """First in the alphabet, which does not depend on the order in which sections were printed."""
    return min(names)
