"""What a file's name says about the day and the session that it belongs to."""

import datetime as dt
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from acblmerge.model import phrases
from acblmerge.model.events import TimeOfDay

MONTHS = tuple(month.lower() for month in phrases.MONTHS)
SESSION_WORDS = {
    **dict.fromkeys(("am", "mor", "morn", "morning"), TimeOfDay.MORNING),
    **dict.fromkeys(("aft", "afternoon"), TimeOfDay.AFTERNOON),
    **dict.fromkeys(("eve", "evening", "night"), TimeOfDay.EVENING),
}
_SESSION_LETTERS = {time.value[0]: time for time in TimeOfDay}  # as ACBLscore names its files

_MONTH = "(?<![a-z])(?P<m>" + "|".join(f"{name[:3]}(?:{name[3:]})?" for name in MONTHS) + "|sept)"
_DAY = r"(?P<d>\d\d?)(?:st|nd|rd|th)?"
_GAP = "[-_., ]"
_SPELLINGS = tuple(
    re.compile(rf"(?<!\d){spelling}(?!\d)")
    for spelling in (
        r"(?P<y>\d\d|\d{4})(?P<m>\d\d)(?P<d>\d\d)",
        r"(?P<m>\d\d)(?P<d>\d\d)(?P<y>\d\d|\d{4})",
        rf"(?P<y>\d\d|\d{{4}}){_GAP}(?P<m>\d\d?){_GAP}(?P<d>\d\d?)",
        rf"(?P<m>\d\d?){_GAP}(?P<d>\d\d?){_GAP}(?P<y>\d\d|\d{{4}})",
        rf"(?P<d>\d\d?){_GAP}(?P<m>\d\d?){_GAP}(?P<y>\d{{4}})",
        rf"{_MONTH}{_GAP}*{_DAY}{_GAP}+(?P<y>\d\d|\d{{4}})",
        rf"{_DAY}{_GAP}*{_MONTH}{_GAP}*(?P<y>\d\d|\d{{4}})",
    )
)
_YEARS = range(1990, 2070)


@dataclass(frozen=True, slots=True)
class NamedDate:
    dates: frozenset[dt.date]  # every way to read it: 010226 is a day of 2001 or of 2026
    time_of_day: TimeOfDay | None


def read_label(name: str) -> NamedDate:
    """Read a folder's name, or a file's without its extension."""
    name = name.lower()
    times = {SESSION_WORDS[word] for word in words(name) if word in SESSION_WORDS}
    if letter := re.search(r"\d{6}([mael])(?![a-z])", name):
        times.add(_SESSION_LETTERS[letter[1]])
    return NamedDate(frozenset(_dates(name)), times.pop() if len(times) == 1 else None)


def words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", name.lower())


def _dates(name: str) -> Iterator[dt.date]:
    for spelling in _SPELLINGS:
        for found in spelling.finditer(name):
            year = int(found["y"])
            if len(found["y"]) == 2:
                year += 1900 if year >= 90 else 2000
            if year in _YEARS:
                with suppress(ValueError):
                    yield dt.date(year, _month(found["m"]), int(found["d"]))


def _month(text: str) -> int:
    return int(text) if text.isdigit() else 1 + [name[:3] for name in MONTHS].index(text[:3])
