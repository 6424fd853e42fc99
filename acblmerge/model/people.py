"""Players, and the strength of a group of them."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from msgspec import Struct

_NUMBER = re.compile(r"[1-9J-R][0-9]{6}")
# Letters that Unicode does not split into a plain letter and an accent. static/base/people.js has them too.
PLAIN_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
_FOLDED = str.maketrans(PLAIN_LETTERS | {"-": " "})
WITHHELD = "Name withheld"
# The masterpoint limits that races and series may have.
HOLDING_STEPS = (
    0, 5, 10, 20, 50, 100, 150, 200, 300, 400, 500, 750, 1000, 1250, 1500, 2000, 2500, 3000, 3500, 4000, 5000,
    7500, 10000,
)  # fmt: skip


def acbl_number(text: str) -> str:
    """Return the all-digit ACBL number in `text`, or "" if it is none (blank, `NM`, a club's own `#12`)."""
    text = text.strip().upper()
    if not _NUMBER.fullmatch(text):
        return ""
    # A Life Master's first digit is written as a letter: J is 1, R is 9.
    return text if text[0].isdigit() else f"{ord(text[0]) - ord('I')}{text[1:]}"


@lru_cache(maxsize=2**15)  # a club's few thousand names come up in every game
def name_key(name: str) -> str:
    """Return a name without case, accents, punctuation or extra spaces, for comparing two names."""
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(_FOLDED)
    return " ".join("".join(c for c in letters if c.isalnum() or c.isspace()).split())


class Player(Struct, frozen=True, gc=False, array_like=True):
    """One seat. Readers fill in the first four fields, and `national_id`.

    Before anything is rendered, `People.published` clears both numbers, clears `masterpoints` unless the
    settings show holdings, and fills in the rest.
    """

    first_name: str
    last_name: str
    number: str = ""  # all-digit ACBL number; "" for a non-member
    masterpoints: Decimal | None = None  # None is unknown; 0 is under one point
    person: str = ""  # public id; "" for a blank or guest seat
    hidden: bool = False  # the name is a placeholder, and `person` is only for statistics: never print it
    photo: str = ""  # path within the site
    national_id: str = ""  # the number that another nation's bridge union gave
    holding_step: int | None = None  # the highest of HOLDING_STEPS reached; for competitions: never print it
    typed_name: str = ""  # this seat's own spelling, where an alias shows another
    is_member: bool = False  # she has an ACBL number, so an unknown holding may be large

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()

    @property
    def public_id(self) -> str:
        """The id that may appear in a page, or "" if this player has no page."""
        return "" if self.hidden else self.person


@dataclass(frozen=True, slots=True)
class Strength:
    """Masterpoint holdings of a field or a team."""

    mean: float
    geometric_mean: float
    players: int  # how many the figures cover
    left_out: int  # non-members and unknown holdings


@dataclass(frozen=True, slots=True)
class KnownAs:
    """Every name, as its key, and every ACBL number that has been tied to one person."""

    names: tuple[str, ...] = ()
    numbers: tuple[str, ...] = ()

    def overlaps(self, other: "KnownAs") -> bool:
        if self.numbers and other.numbers:
            return not set(self.numbers).isdisjoint(other.numbers)
        return not set(self.names).isdisjoint(other.names)
