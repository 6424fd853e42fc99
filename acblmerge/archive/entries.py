"""The kinds of decision that the log holds, and an entry as one line of text. See docs/stored-formats.md.

Each decision is about one `subject`, and replaces the earlier ones about that subject that its writer had
seen. Of several that were made unaware of each other, the one with the highest `precedence` counts.
"""

import datetime as dt
import hashlib
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from acblmerge.model.people import KnownAs
from acblmerge.support.formats import check_format

FORMAT = 1
_ID_DIGITS = 16
# These become paths, so anything else is damage.
Address = Annotated[str, Meta(pattern=r"^\d{4}-\d\d-\d\d[a-z0-9-]*\Z")]
FileName = Annotated[str, Meta(pattern=r"^[^\x00/]+\Z")]
FolderName = Annotated[str, Meta(pattern=r"^(?![./])(?!.*/\.)[^\x00]+\Z")]
Subject = tuple[str, ...]


class _Decision(Struct, frozen=True, tag=True, tag_field="kind", omit_defaults=True):
    @property
    def subject(self) -> Subject:
        raise NotImplementedError

    @property
    def precedence(self) -> int:
        """Higher for the decision that shows less."""
        return 0


class GameDecision(_Decision, frozen=True):
    """A decision about one event. `game` is the address that it first had, and stays if its date changes."""

    game: str


class Filed(GameDecision, frozen=True):
    """This copy is the game."""

    address: Address
    folder: FolderName  # within games/, unless it has since been sorted into another
    results: FileName  # the game file or report in that folder
    passed_over: tuple[Address, ...] = ()  # the events in that file that it is not to supply
    former_addresses: tuple[Address, ...] = ()
    trust_hands: bool = False
    corrected: dt.datetime | None = None  # for the page to show
    saved: int = 0  # when the scoring program last changed the file, as YYYYMMDDHHMMSS

    @property
    def subject(self) -> Subject:
        return ("copy", self.game)

    @property
    def precedence(self) -> int:
        """Neither of two copies shows less, so the scoring program's later one counts."""
        return self.saved


class Withdrawn(GameDecision, frozen=True):
    precedence = 1

    @property
    def subject(self) -> Subject:
        return ("listing", self.game)


class BroughtBack(GameDecision, frozen=True):
    @property
    def subject(self) -> Subject:
        return ("listing", self.game)


class Held(GameDecision, frozen=True):
    unplayed_only: bool = False  # just the boards that are still to be played, for as long as they are

    @property
    def subject(self) -> Subject:
        return ("hold", self.game)

    @property
    def precedence(self) -> int:
        return 1 if self.unplayed_only else 2


class HeldDeals(GameDecision, frozen=True):
    """The deals of a game that is held, so that they stay off the site even if its files are lost."""

    ids: tuple[str, ...]

    @property
    def subject(self) -> Subject:
        return ("deals", self.game)


class Released(GameDecision, frozen=True):
    @property
    def subject(self) -> Subject:
        return ("hold", self.game)


class HandsRemoved(GameDecision, frozen=True):
    precedence = 1

    @property
    def subject(self) -> Subject:
        return ("hands", self.game)


class HandsPutBack(GameDecision, frozen=True):
    @property
    def subject(self) -> Subject:
        return ("hands", self.game)


class Renamed(GameDecision, frozen=True):
    name: str  # "" for the scoring program's

    @property
    def subject(self) -> Subject:
        return ("name", self.game)


class Noted(GameDecision, frozen=True):
    board: int  # 0 is the game as a whole
    text: str  # "" takes the note away

    @property
    def subject(self) -> Subject:
        return ("note", self.game, str(self.board))


class Hidden(_Decision, frozen=True):
    who: str  # as the director gave it: a line of `hide:`
    person: KnownAs
    precedence = 1

    @property
    def subject(self) -> Subject:
        return ("person", self.who)


class ShownAgain(_Decision, frozen=True):
    who: str  # as in the `Hidden` that it ends
    person: KnownAs

    @property
    def subject(self) -> Subject:
        return ("person", self.who)


class Accepted(_Decision, frozen=True):
    """The director has answered a doubt or read a warning, and is not to be asked again."""

    key: str

    @property
    def subject(self) -> Subject:
        return ("doubt", self.key)


class Setting(_Decision, frozen=True):
    """In a club that is shared: a line of `club.yaml`, or a file that one names, has this value."""

    name: str
    value: str  # "" if it is blank or gone
    shows_less: bool = False

    @property
    def subject(self) -> Subject:
        return ("setting", self.name)

    @property
    def precedence(self) -> int:
        return int(self.shows_less)


class Shared(_Decision, frozen=True):
    """The club has a new code. Codes are known here only by the names of their folders on the server."""

    folder: str
    retires: tuple[str, ...] = ()

    @property
    def subject(self) -> Subject:
        return ("code", self.folder, *self.retires)


# A class's name and fields are stored. A release that meets a kind it does not know refuses the log.
Decision = (
    Filed
    | Withdrawn
    | BroughtBack
    | Held
    | HeldDeals
    | Released
    | HandsRemoved
    | HandsPutBack
    | Renamed
    | Noted
    | Hidden
    | ShownAgain
    | Accepted
    | Setting
    | Shared
)


class LogEntry(Struct, frozen=True, omit_defaults=True):
    """A decision, and what its writer had seen. Entries name one another by the hash of their line."""

    format: int
    decision: Decision
    depth: int  # one more than that of any entry that its writer had seen
    computer: str  # for display only
    time: dt.datetime  # likewise
    after: tuple[str, ...] = ()  # the latest entries that its writer had seen, so that a lost one is noticed
    replaces: tuple[str, ...] = ()  # the entries about its subject that stood until then
    salt: str = ""  # random, so that guessing at an entry cannot be checked against its id on the server


_ENTRY = msgspec.json.Decoder(LogEntry)


def line_of(entry: LogEntry) -> bytes:
    """The entry's id, a space, and the entry as JSON."""
    text = msgspec.json.encode(entry)
    return b"%s %s" % (_hash(text), text)


def id_of(line: bytes) -> str:
    """The id of the entry on this line; "" if the line is damaged."""
    given, _, text = line.partition(b" ")
    return given.decode("ascii") if given == _hash(text) else ""


def entry_of(line: bytes, where: object) -> LogEntry:
    """Read an undamaged line. One that makes no sense to this release was written by a later one."""
    try:
        entry = _ENTRY.decode(line[_ID_DIGITS + 1 :])
    except msgspec.DecodeError:
        check_format(FORMAT + 1, FORMAT, where)
        raise
    check_format(entry.format, FORMAT, where)
    return entry


def _hash(text: bytes) -> bytes:
    return hashlib.sha256(text).hexdigest()[:_ID_DIGITS].encode("ascii")
