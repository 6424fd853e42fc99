"""The `LABEL>value` header that starts each section and direction of a report."""

import datetime as dt
import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from acblmerge.model.cards import Side
from acblmerge.model.events import Stratum
from acblmerge.readers.headings import RATINGS, english_date
from acblmerge.readers.report.lines import ReportLine

START = re.compile(r" *EVENT>", re.IGNORECASE)
_MOST_LINES = 12
_FIELD_BREAK = re.compile(r"\|(?= *(?:[A-Z][A-Z ./]{1,12}>|[0-9]{1,2}/))", re.IGNORECASE)
_FIELD = re.compile(r" *([A-Z][A-Z ./]{1,12})>(.*)", re.IGNORECASE)
_STAMP = re.compile(r" *([0-9]{1,2})/([0-9]{1,2})/([0-9]{4}) +([0-9]{1,2}):([0-9]{2})")
_STRATA = re.compile(r" *([A-Z]+) IN STRAT +(\S+)", re.IGNORECASE)
_SECTION = re.compile(r"([A-Z0-9]{1,2})(?: +(N-S|E-W))?")
_NUMBER = re.compile(r"[0-9]{1,5}(?:\.[0-9]{1,2})?")
_RATING_NAMES = {name.casefold(): name for name in RATINGS.values()}


@dataclass(frozen=True, slots=True)
class Header:
    fields: dict[str, str]  # by label, in capitals
    letters: str  # of the strata, highest first; "" in an unstratified game
    changed: dt.datetime | None

    def text(self, label: str) -> str:
        return self.fields.get(label, "")

    def number(self, label: str) -> Decimal | None:
        return Decimal(self.text(label)) if _NUMBER.fullmatch(self.text(label)) else None

    @property
    def date(self) -> dt.date | None:
        return english_date(self.text("DATE"))

    @property
    def club_number(self) -> str:
        """A STaC gives it inside the rating: `RATING>STAC, CLUB>123456`."""
        in_rating = re.search(r"CLUB> *([0-9]+)", self.text("RATING"), re.IGNORECASE)
        return self.text("CLUB NO.") or (in_rating[1] if in_rating else "")

    @property
    def rating(self) -> str:
        name = re.split(r"[,(]", self.text("RATING"))[0].strip()
        return _RATING_NAMES.get(name.casefold(), name)

    @property
    def section(self) -> tuple[str, Side | None] | None:
        found = _SECTION.fullmatch(self.text("SECTION").upper())
        if not found:
            return None
        return found[1], Side(found[2].replace("-", "")) if found[2] else None

    @property
    def strata(self) -> tuple[Stratum, ...]:
        limits = re.findall(r"[^/]+", self.text("MP LIMITS").replace(" ", ""))
        strata = []
        for index, letter in enumerate(self.letters or "A"):
            limit = limits[index] if index < len(limits) else ""
            strata.append(Stratum(letter, int(limit) if re.fullmatch(r"[0-9]{1,6}", limit) else None))
        return tuple(strata)


def read_header(lines: Sequence[ReportLine]) -> Header:
    """Read by label, since a long value pushes the later fields to the right."""
    fields: dict[str, str] = {}
    letters, changed = "", None
    for line in lines[:_MOST_LINES]:
        if strata := _STRATA.match(line.text):
            fields.setdefault(strata[1].upper(), "")
            letters = "".join(dict.fromkeys(re.findall(r"([A-Z0-9])=", strata[2].upper())))[:3]
        for piece in _FIELD_BREAK.split(line.text):
            if field := _FIELD.match(piece):
                fields.setdefault(field[1].upper(), field[2].strip())
            elif stamp := _STAMP.match(piece):
                changed = _time(*map(int, stamp.groups()))
    return Header(fields, letters, changed)


def _time(month: int, day: int, year: int, hour: int, minute: int) -> dt.datetime | None:
    try:
        return dt.datetime(year, month, day, hour, minute)
    except ValueError:
        return None
