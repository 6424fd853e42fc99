"""What a PBN file says about the game that it is for."""

import datetime as dt
import re
from collections.abc import Sequence

from acblmerge.readers.hands.pbn_syntax import PbnRecord

TAGS = ("event", "date")

_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4})[./-](\d\d?)[./-](\d\d?)(?!\d)", re.A)
_RUN_TOGETHER = re.compile(r"(\d{4})(\d\d)(\d\d)(?!\d)", re.A)
_YEAR_LAST = re.compile(r"(?<!\d)(\d\d?)[./-] ?(\d\d?)[./-] ?(\d{4})(?!\d)", re.A)
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_WEEKDAY = re.compile(rf"\b({'|'.join(_WEEKDAYS)})(?:s|sday|nesday|r|rs|rsday|urday|day)?\b")
_LONGEST_TITLE = 200


def title(headers: Sequence[str], records: Sequence[PbnRecord]) -> str:
    written = _header(headers, "HRTitleEvent") or _shared(records, "event")
    return " ".join("".join(char if char.isprintable() else " " for char in written[:_LONGEST_TITLE]).split())


def date_of_play(headers: Sequence[str], records: Sequence[PbnRecord]) -> dt.date | None:
    """Find the day of play. `%Created` is when the set was dealt, which can be months before."""
    american = "thecommongame" in _header(headers, "HRTitleSite").lower()
    if printed := _date_in(_header(headers, "HRTitleEvent"), month_first=american):
        return printed
    # Where the others disagree, one is the day of dealing or the start of a series, and nothing says which.
    others = (_header(headers, "HRTitleDate"), _shared(records, "event"), _shared(records, "date"))
    dates = set(map(_date_in, others)) - {None}
    return dates.pop() if len(dates) == 1 else None


def _header(headers: Sequence[str], name: str) -> str:
    prefix = f"{name.lower()} "
    values = (line[len(prefix) :] for line in headers if line[: len(prefix)].lower() == prefix)
    return next(values, "").strip().strip('"').strip()


def _shared(records: Sequence[PbnRecord], tag: str) -> str:
    """The value on which all boards that have one agree, leaving aside a time of day."""
    values = {record.get(tag) for record in records} - {""}
    if tag == "date":
        values = {re.sub(r"[ T]\d\d?:\d\d.*", "", value) for value in values}
    return values.pop() if len(values) == 1 else ""


def _date_in(text: str, *, month_first: bool = False) -> dt.date | None:
    """01/02/2026 is taken only where its source or a day of the week settles which day is meant."""
    if found := _YEAR_FIRST.search(text) or _RUN_TOGETHER.match(text):
        return _date(*map(int, found.groups()))
    if not (found := _YEAR_LAST.search(text)):
        return None
    first, second, year = map(int, found.groups())
    readings = [_date(year, first, second), None if month_first else _date(year, second, first)]
    dates = {date for date in readings if date}
    if len(dates) > 1 and (weekday := _WEEKDAY.search(text.lower())):
        dates = {date for date in dates if _WEEKDAYS[date.weekday()] == weekday[1]}
    return dates.pop() if len(dates) == 1 else None


def _date(year: int, month: int, day: int) -> dt.date | None:
    try:
        return dt.date(year, month, day) if 1950 <= year < 2200 else None
    except ValueError:
        return None
