"""An event's rating and the parts of its address. Every source must agree on them, so all read them here."""

import datetime as dt
import re
from collections.abc import Iterable

from acblmerge.model.events import TimeOfDay

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE = re.compile(r"([a-z]{3})[a-z]*\.? +([0-9]{1,2}), *([0-9]{4})")

# What ACBLscore's rating codes stand for. A code that is not here is left unnamed.
RATINGS = {
    1: "Club masterpoint",
    2: "Club championship",
    3: "Charity club championship",
    4: "Unit championship",
    5: "Sectional",
    6: "Regional",
    7: "Club international fund",
    8: "Club membership",
    12: "Upgraded club championship",
    13: "National",
    14: "STaC",
    15: "Bridge Plus",
    16: "Club masterpoint",  # recorded for the monthly report
    17: "Progressive sectional",
    18: "Unit charity",
    19: "Unit extended team",
    20: "NAP club",
    21: "NAP unit",
    22: "GNT club",
    23: "GNT unit",
    24: "ACBL-wide charity",
    25: "ACBL-wide international fund",
    26: "District charity",
    27: "Canada-wide olympiad",
    28: "Worldwide instant matchpoints",
    29: "ACBL-wide instant matchpoints",
    30: "Junior fund",
    32: "ACBL-wide senior",
    33: "COPC club",
    34: "CNTC master/non-master",
    35: "CNTC club",
    36: "CNTC unit",
    37: "CWTC",
    38: "Canada rookie/master",
    39: "Inter-club championship",
    40: "Unit-wide championship",
    41: "NAP 49er pairs",
    43: "Club appreciation",
    47: "Pupil",
    48: "Introductory",
    49: "Club appreciation team",
    50: "NABC fund raiser",
    51: "GNT fund raiser",
    52: "CNTC fund raiser",
    54: "Bridge week",
    55: "Education fund",
    56: "Unit international fund",
    57: "Unit junior fund",
    58: "Unit education fund",
    59: "District international fund",
    60: "District junior fund",
    61: "District education fund",
    62: "CBF simultaneous pairs",
    63: "Grass roots fund",
}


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
