"""How numbers and dates are printed. Rounding happens here and nowhere earlier."""

import datetime as dt
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from acblmerge.model.entries import Rank
from acblmerge.model.events import Heading

# Spelt out because strftime follows the computer's language, and the same inputs must give the same bytes.
MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def fixed(value: Decimal | Fraction | float, places: int = 2) -> str:
    """Round half up, as ACBLscore does."""
    exact = (
        Decimal(value.numerator) / value.denominator if isinstance(value, Fraction) else Decimal(str(value))
    )
    return f"{exact.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP):zf}"


def ordinal(number: int) -> str:
    suffix = "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def place(rank: Rank) -> str:
    """`1st`, or `3/4th` for a tie."""
    return ordinal(rank.first) if rank.last <= rank.first else f"{rank.first}/{ordinal(rank.last)}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def long_date(date: dt.date) -> str:
    return f"{MONTHS[date.month - 1]} {date.day}, {date.year}"


def short_date(date: dt.date) -> str:
    return f"{MONTHS[date.month - 1][:3]} {date.day}, {date.year}"


def when(heading: Heading) -> str:
    """`Monday morning, January 26, 2026`."""
    day = f"{WEEKDAYS[heading.date.weekday()]} {heading.time_of_day or ''}".strip()
    return f"{day}, {long_date(heading.date)}"
