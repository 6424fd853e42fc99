"""`game.json`: what the director decided about each event of a filed game. See docs/stored-formats.md."""

import datetime as dt
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Self

import msgspec

from acblmerge.archive.folders import DECISIONS
from acblmerge.support.problems import InputError, Remedy

FORMAT = 2
# Both become paths, so anything else is damage.
Address = Annotated[str, msgspec.Meta(pattern=r"^\d{4}-\d\d-\d\d[a-z0-9-]*\Z")]
FileName = Annotated[str, msgspec.Meta(pattern=r"^[^\x00/]+\Z")]
Text = Annotated[str, msgspec.Meta(pattern=r"^[^\x00\ud800-\udfff]*\Z")]


@dataclass(frozen=True, slots=True)
class EventDecisions:
    """They stay with the event when it is corrected, withdrawn or given another date."""

    address: Address
    withdrawn: bool = False
    hold_hands: bool = False  # also those that it has yet to get
    no_hands: bool = False
    trust_hands: bool = False
    name: Text = ""  # to show in place of the scoring program's
    notes: tuple[tuple[int, Text], ...] = ()  # by board number; 0 is the game as a whole
    former_addresses: tuple[Address, ...] = ()
    corrected: dt.datetime | None = None
    hold_unplayed: bool = False  # the boards that are still to be played are held
    game: str = ""  # what the log calls it; "" until something is decided about it

    @classmethod
    def new(cls, address: str, *, hold_hands: bool, trust_hands: bool = False) -> "EventDecisions":
        return cls(address, False, hold_hands, False, trust_hands)

    def moved_to(self, address: str) -> "EventDecisions":
        former = {*self.former_addresses, self.address} - {address}
        return replace(self, address=address, former_addresses=tuple(sorted(former)))

    @property
    def is_plain(self) -> bool:
        return self == EventDecisions.new(self.address, hold_hands=False)


@dataclass(frozen=True, slots=True)
class GameDecisions:
    results: FileName  # the game file or report
    events: tuple[EventDecisions, ...]  # those that it supplies
    passed_over: tuple[Address, ...] = ()  # another file has a better account of these, or it has lost them

    @property
    def addresses(self) -> tuple[str, ...]:
        return tuple(event.address for event in self.events)

    @property
    def shown(self) -> tuple[str, ...]:
        return tuple(event.address for event in self.events if not event.withdrawn)

    @property
    def off_the_site(self) -> set[str]:
        """The addresses that have no game's page on purpose."""
        former = (address for event in self.events for address in event.former_addresses)
        return {*self.passed_over, *former, *(event.address for event in self.events if event.withdrawn)}

    def of(self, address: str) -> EventDecisions:
        """An event that was not there when the file was filed is treated as cautiously as any other in it."""
        listed = next((event for event in self.events if event.address == address), None)
        hold = any(event.hold_hands or event.no_hands for event in self.events)
        return listed or EventDecisions.new(address, hold_hands=hold)

    def changed(self, address: str, **changes: Any) -> Self:
        events = {event.address: event for event in self.events}
        return replace(
            self, events=tuple((events | {address: replace(self.of(address), **changes)}).values())
        )

    def to_bytes(self) -> bytes:
        return json.dumps({"format": FORMAT, **msgspec.to_builtins(self)}, indent=2).encode("ascii") + b"\n"


@dataclass(frozen=True, slots=True)
class LooseDecisions(GameDecisions):
    """For files that have no `game.json`. Its events are those that the club has decided on elsewhere."""

    hold_hands: bool = False
    trust_hands: bool = False

    def of(self, address: str) -> EventDecisions:
        listed = next((event for event in self.events if event.address == address), None)
        return listed or EventDecisions.new(address, hold_hands=self.hold_hands, trust_hands=self.trust_hands)

    def knowing(self, decided: Sequence[EventDecisions], *, was_filed: bool) -> Self:
        """A copy of a game keeps what was decided about it, under an earlier date too.

        To copy a withdrawn game in is to bring it back. To lose a `game.json` is not, and holds the hands.
        """
        former = {
            address: EventDecisions.new(address, hold_hands=True)
            for event in decided
            if event.hold_hands or event.no_hands
            for address in event.former_addresses
        }
        own = {
            e.address: replace(
                e,
                withdrawn=e.withdrawn and was_filed,
                trust_hands=e.trust_hands or self.trust_hands,
                former_addresses=(),
            )
            for e in decided
        }
        return replace(self, events=tuple((former | own).values()), hold_hands=self.hold_hands or was_filed)


@dataclass(frozen=True, slots=True)
class _Format1:
    results: FileName
    events: tuple[Address, ...]
    withdrawn: tuple[Address, ...]
    hold_hands: bool
    trust_hands: bool
    no_hands: bool

    def migrated(self) -> GameDecisions:
        choices = (self.hold_hands, self.no_hands, self.trust_hands)
        events = tuple(
            EventDecisions(address, address in self.withdrawn, *choices) for address in self.events
        )
        return GameDecisions(self.results, events, tuple(a for a in self.withdrawn if a not in self.events))


def read_decisions(folder: Path) -> GameDecisions | None:
    """Return None if the file is not there."""
    path = folder / DECISIONS
    try:
        document = json.loads(path.read_bytes())
        if document["format"] > FORMAT:
            raise InputError(
                "newer-format", f"{path} was written by a newer acblmerge. Update acblmerge and try again."
            )
        if document["format"] == 1:
            return msgspec.convert(document, _Format1).migrated()
        return msgspec.convert(document, GameDecisions)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise InputError(
            "file-unreadable",
            f"{path} cannot be opened ({error.strerror}). Close any program that is using it.",
            Remedy.RETRY,
        ) from error
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise InputError(
            "record-damaged",
            f"{path} is damaged, so it is not known whether this game's hands may be shown. Copy that file "
            "back from a backup, or let acblmerge make it again in the club's own folder.",
            Remedy.REBUILD,
        ) from error
