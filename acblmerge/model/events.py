"""One session of one event: the value that every reader makes and every page is made from."""

import datetime as dt
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache

from msgspec import structs

from acblmerge.model.boards import Board, Group
from acblmerge.model.entries import Entry
from acblmerge.model.people import Strength


class Kind(StrEnum):
    PAIRS = "pairs"
    TEAMS = "teams"
    INDIVIDUAL = "individual"


class Scoring(StrEnum):
    MATCHPOINTS = "matchpoints"
    IMPS = "imps"
    BOARD_A_MATCH = "board-a-match"
    VICTORY_POINTS = "victory-points"
    WIN_LOSS = "win-loss"
    KNOCKOUT = "knockout"
    TOTAL_POINTS = "total-points"
    UNKNOWN = "unknown"  # the scores are as stored, in units that we cannot name


class TimeOfDay(StrEnum):
    """Listed in order."""

    MORNING = "morning"
    AFTERNOON = "afternoon"
    EVENING = "evening"
    LATE = "late"


_TIMES = tuple(TimeOfDay)


@dataclass(frozen=True, slots=True)
class Stratum:
    letter: str
    limit: int | None = None  # most masterpoints allowed


@dataclass(frozen=True, slots=True)
class Section:
    name: str
    one_winner: bool
    tables: int  # a half table counts as one
    ranked_with: tuple[str, ...] = ()  # other sections that share its section ranks
    movement: str = ""


@dataclass(frozen=True, slots=True)
class Heading:
    """What an event is, and when and where it was played."""

    name: str
    date: dt.date
    time_of_day: TimeOfDay | None
    club_name: str
    club_number: str  # "" if unknown
    first_section: str
    kind: Kind = Kind.PAIRS
    scoring: Scoring = Scoring.MATCHPOINTS
    session_number: int = 1
    session_count: int = 1

    @property
    def address(self) -> str:
        """The event's folder in the site. People link to it, so the rule must never change."""
        return _address(self.date, self.time_of_day or "", self.club_number, self.first_section)

    @property
    def order(self) -> tuple[dt.date, int, int, str]:
        """Sorts events from the earliest."""
        time = _TIMES.index(self.time_of_day) if self.time_of_day else -1
        return (self.date, time, self.session_number, self.address)


@dataclass(frozen=True, slots=True)
class Event:
    heading: Heading
    sections: tuple[Section, ...]
    strata: tuple[Stratum, ...]  # highest first
    entries: tuple[Entry, ...]
    groups: tuple[Group, ...]
    director: str = ""
    rating: str = ""  # such as "Club championship"
    session_name: str = ""  # as ACBLscore has it, such as "Monday Mor"
    sanction: str = ""
    changed: dt.datetime | None = None  # when ACBLscore last changed it
    handicapped: bool = False
    acbl_awards: bool = True  # False for a game played under another nation's scheme
    unconfirmed: bool = False  # shown as stored, though its figures do not all bear one another out
    note: str = ""  # the director's, as plain text
    corrected: dt.datetime | None = None  # when a correction was last published
    stored_name: str = ""  # the scoring program's placeholder, where the heading has a name made for it
    renamed_from: str = ""  # the scoring program's name, where the director has given another
    field_strength: Strength | None = None
    held_boards: tuple[int, ...] = ()  # the numbers of boards that were played, but are left out for now
    has_held_late_play: bool = False

    @property
    def address(self) -> str:
        return self.heading.address

    def boards(self) -> Iterator[Board]:
        for group in self.groups:
            yield from group.boards

    @property
    def board_scoring(self) -> Scoring:
        """What a board's points are: a match may be played at IMPs or at matchpoints."""
        if self.heading.scoring not in (Scoring.VICTORY_POINTS, Scoring.WIN_LOSS, Scoring.KNOCKOUT):
            return self.heading.scoring
        if all(group.top is None for group in self.groups):
            return Scoring.IMPS
        return Scoring.BOARD_A_MATCH if self.heading.kind is Kind.TEAMS else Scoring.MATCHPOINTS

    @property
    def provisional(self) -> bool:
        """A late play is still to be scored."""
        return self.has_held_late_play or any(board.has_late_play for board in self.boards())

    def with_notes(self, notes: Iterable[tuple[int, str]]) -> "Event":
        """Return it with these notes, which go by board number. Board 0 is the game as a whole."""
        if not (texts := dict(notes)) and not self.note and not any(board.note for board in self.boards()):
            return self
        groups = (
            replace(
                group, boards=tuple(structs.replace(b, note=texts.get(b.number, "")) for b in group.boards)
            )
            for group in self.groups
        )
        return replace(self, note=texts.get(0, ""), groups=tuple(groups))

    def anchor_suffix(self, group: Group) -> str:
        """What follows `#board_results4` for this group's boards: nothing for the first, else `-c`."""
        return "" if group.sections == self.groups[0].sections else _suffix(group)

    def hand_files(self) -> dict[tuple[str, ...], str]:
        """Map each group with deals, by its sections, to its downloads' stem: `hands` or `hands-c`.

        Groups that played the same deals share a stem.
        """
        stems: dict[tuple[str, ...], str] = {}
        by_deals: dict[tuple[object, ...], str] = {}
        for group in self.groups:
            if group.has_deals:
                deals = tuple((board.number, board.deal) for board in group.boards if board.deal)
                stems[group.sections] = by_deals.setdefault(deals, "hands" + self.anchor_suffix(group))
        return stems


@cache  # a large site asks for each address hundreds of times
def _address(date: dt.date, *others: str) -> str:
    parts = (re.sub(r"[^a-z0-9-]", "", part.lower()) for part in (date.isoformat(), *others))
    return "-".join(filter(None, parts))


def _suffix(group: Group) -> str:
    return "-" + re.sub(r"[^a-z0-9]", "", group.sections[0].lower())
