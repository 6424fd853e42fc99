"""What an input file holds, before it is matched with any other."""

import datetime as dt
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from pathlib import Path

from acblmerge.model.cards import Deal, Seat, Vulnerability
from acblmerge.model.contracts import PassOut, Play
from acblmerge.model.double_dummy import TrickTable
from acblmerge.model.events import Event
from acblmerge.support.problems import Problem
from acblmerge.support.unzipped import shown_path

OVERALL = "overall"  # ends the address of a result over several sessions, which is no session itself


class Role(StrEnum):
    CONTRACTS = "contracts"
    HANDS = "hands"
    OVERALL = "overall result"
    PDF = "printed hand record"


class Authority(IntEnum):
    """Of two files with one event, the higher rules, however old it is."""

    NONE = 0  # it holds no results
    PRINTOUT = 1
    EXPORT = 2  # what the scoring program sent elsewhere
    SCORING_PROGRAM = 3


class Layout(StrEnum):
    """Listed from the fullest account of an event to the thinnest."""

    GAME_FILE = "game file"
    LIVE_PAGE = "ACBL Live page"
    USEBIO = "USEBIO file"
    TRAVELLER_REPORT = "traveller report"
    GRID_REPORT = "grid report"
    OLD_PAGE = "old results page"  # it lends a report its contracts and opponents, but has no ACBL numbers
    STANDINGS_REPORT = "standings report"


@dataclass(frozen=True, slots=True)
class DealtBoard:
    number: int
    deal: Deal
    dealer: Seat | None = None  # None where the file does not say
    vulnerability: Vulnerability | None = None
    table: TrickTable | None = None  # only from a producer known to be complete


@dataclass(frozen=True, slots=True)
class HandRecord:
    """The complete deals of one set, each board number once."""

    boards: tuple[DealtBoard, ...]
    date: dt.date | None = None  # of play, where the file says
    title: str = ""
    sections: tuple[str, ...] = ()  # where the file ties the set to sections, as a BWS does


@dataclass(frozen=True, slots=True)
class TableEntry:
    """The last word entered at a table about one board."""

    section: str
    table: int
    round: int
    board: int
    ns_pair: int
    ew_pair: int
    play: Play | PassOut | None  # None for not played, an artificial score or an unreadable contract
    remark: str = ""


@dataclass(frozen=True, slots=True)
class TableLog:
    """A BWS file, with erased and replaced entries left out."""

    entries: tuple[TableEntry, ...]
    date: dt.date | None = None
    hand_records: tuple[HandRecord, ...] = ()


@dataclass(frozen=True, slots=True)
class Results:
    """A file of scored events. Deals and contracts that come with them are matched like any others."""

    layout: Layout
    events: tuple[Event, ...]
    hand_records: tuple[HandRecord, ...] = ()
    table_log: TableLog | None = None


@dataclass(frozen=True, slots=True)
class Pdf:
    """A PDF, which may be a printed hand record. Its bytes stay on disk."""

    vouched: bool = False  # the director gave this very file, so its name need not speak for it


@dataclass(frozen=True, slots=True)
class Unusable:
    """A file that is one of ours, by content or by name, but cannot be read. Its problems say why."""

    expected: type[Results] | type[HandRecord] | type[TableLog]


@dataclass(frozen=True, slots=True)
class Foreign:
    """A file that has nothing to do with a bridge game."""


Content = Results | HandRecord | TableLog | Pdf | Unusable | Foreign


@dataclass(frozen=True, slots=True)
class Source:
    path: Path
    digest: str  # SHA-256 of its bytes
    content: Content
    problems: tuple[Problem, ...] = ()  # met while reading; worth telling only if the file matters
    label: str = ""  # of its format
    authority: Authority = Authority.NONE

    @property
    def shown(self) -> Path:
        """Its path, for a message."""
        return shown_path(self.path)

    @property
    def events(self) -> tuple[Event, ...]:
        return self.content.events if isinstance(self.content, Results) else ()

    @property
    def hand_records(self) -> tuple[HandRecord, ...]:
        if isinstance(self.content, Results | TableLog):
            return self.content.hand_records
        return (self.content,) if isinstance(self.content, HandRecord) else ()

    @property
    def table_log(self) -> TableLog | None:
        if isinstance(self.content, Results):
            return self.content.table_log
        return self.content if isinstance(self.content, TableLog) else None
