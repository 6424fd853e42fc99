"""Turns what the releases before the log stored, in `game.json` and `club.json`, into decisions.

Those files and their folders stay as they are. They say nothing of a game or a person that the log knows of,
so an old backup or an old folder that turns up later undoes nothing.
"""

import contextlib
import datetime as dt
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any

import msgspec

from acblmerge.archive.changes import decisions_between, free_name
from acblmerge.archive.decisions import EventDecisions, GameDecisions
from acblmerge.archive.entries import Accepted, Address, Decision, Filed, FileName, Hidden
from acblmerge.archive.folders import FORMAT_FILE, OLD_DECISIONS, SET_ASIDE, as_text, filed_files
from acblmerge.archive.state import ClubState
from acblmerge.model import paths
from acblmerge.model.people import KnownAs
from acblmerge.readers.sources import read_source
from acblmerge.support.files import replace_file
from acblmerge.support.formats import check_format
from acblmerge.support.problems import Problems

_FORMAT = 2  # of `club.json`, which now says no more than that. An earlier release refuses the folder.
_LAST_GAME_FORMAT = 2
_DAMAGE = (FileNotFoundError, ValueError, KeyError, TypeError, RecursionError)
_Text = Annotated[str, msgspec.Meta(pattern=r"^[^\x00\ud800-\udfff]*\Z")]


@dataclass(frozen=True, slots=True)
class _OldEvent:
    address: Address
    withdrawn: bool
    hold_hands: bool
    no_hands: bool
    trust_hands: bool
    name: _Text = ""
    notes: tuple[tuple[int, _Text], ...] = ()
    former_addresses: tuple[Address, ...] = ()
    corrected: dt.datetime | None = None

    def migrated(self) -> EventDecisions:
        return EventDecisions(**{name: getattr(self, name) for name in self.__dataclass_fields__})


@dataclass(frozen=True, slots=True)
class _GameFormat2:
    results: FileName
    events: tuple[_OldEvent, ...]
    passed_over: tuple[Address, ...] = ()

    def migrated(self) -> GameDecisions:
        return GameDecisions(self.results, tuple(event.migrated() for event in self.events), self.passed_over)


@dataclass(frozen=True, slots=True)
class _GameFormat1:
    results: FileName
    events: tuple[Address, ...]
    withdrawn: tuple[Address, ...]
    hold_hands: bool
    trust_hands: bool
    no_hands: bool

    def migrated(self) -> GameDecisions:
        choices = (self.hold_hands, self.no_hands, self.trust_hands)
        events = tuple(EventDecisions(a, a in self.withdrawn, *choices) for a in self.events)
        return GameDecisions(self.results, events, tuple(a for a in self.withdrawn if a not in self.events))


@dataclass(frozen=True, slots=True)
class _ClubFormat1:
    hidden: dict[_Text, KnownAs] = field(default_factory=dict)
    accepted: tuple[_Text, ...] = ()
    events: dict[str, _OldEvent] = field(default_factory=dict)  # a spare copy, and those of loose files


def is_migrated(games: Path) -> bool:
    with contextlib.suppress(*_DAMAGE):
        return bool(_document(games / FORMAT_FILE, _FORMAT)["format"] == _FORMAT)
    return False


def mark_as_migrated(games: Path) -> None:
    """Write the new `club.json`, and keep the old. Call it once the log has been saved."""
    if not is_migrated(games):
        if (games / FORMAT_FILE).is_file() and not (kept := games / f".old-{FORMAT_FILE}").exists():
            replace_file(kept, (games / FORMAT_FILE).read_bytes())
        replace_file(games / FORMAT_FILE, b'{"format": %d}\n' % _FORMAT)


def old_decisions(folder: Path) -> GameDecisions | None:
    """What the folder's `game.json` says; None if that is lost or damaged."""
    with contextlib.suppress(*_DAMAGE):
        document = _document(folder / OLD_DECISIONS, _LAST_GAME_FORMAT)
        if document["format"] == 1:
            return msgspec.convert(document, _GameFormat1).migrated()
        return msgspec.convert(document, _GameFormat2).migrated()
    return None


def old_site_had_a_key(games: Path) -> bool:
    """The first release kept no copy of the settings, but a key gave its manifest a longer hash."""
    manifest = _old_manifest(games)
    return manifest.get("format") == 1 and len(str(manifest.get("privacy", ""))) > len("4a7f")


def set_aside_folders(games: Path) -> list[Path]:
    """The copies that were replaced or withdrawn before the log; of each game, from the earliest."""
    numbered = (p for p in (games / SET_ASIDE).glob("*/*") if p.name.isdecimal() and p.is_dir())
    return sorted(numbered, key=lambda path: (path.parent, int(path.name)))


def migrate(games: Path, folders: Sequence[Path], state: ClubState) -> list[Decision]:
    """The decisions that the log lacks. `folders` are an earlier release's, and no entry names them."""
    club, set_aside = _ClubFormat1(), []
    if not is_migrated(games):
        set_aside = set_aside_folders(games)[::-1]
        with contextlib.suppress(*_DAMAGE):
            club = msgspec.convert(_document(games / FORMAT_FILE, 1), _ClubFormat1)
    spare = {event.address: event.migrated() for event in club.events.values()}
    found = [(folder, old_decisions(folder) or _cautious(folder, spare, games)) for folder in folders]
    withdrawn = ((folder, old_decisions(folder)) for folder in set_aside)
    found += [(folder, old) for folder, old in withdrawn if old and not old.shown]

    known = {a for event in state.events.values() for a in (event.address, *event.former_addresses)}
    names, shown = set(state.events), set[str]()
    decisions: list[Decision] = []
    events = [(event, folder, old) for folder, old in found for event in old.events]
    for event, folder, old in sorted(events, key=lambda each: each[0].withdrawn):
        if known.isdisjoint((event.address, *event.former_addresses)) and (
            event.withdrawn or event.address not in shown
        ):
            shown.add(event.address)
            names.add(game := free_name(event.address, names))
            decisions += decisions_between(None, replace(event, game=game))
            decisions.append(_filed(game, event, as_text(folder.relative_to(games).as_posix()), old))
    known.update(a for event, *_ in events for a in (event.address, *event.former_addresses))
    decisions += _of_loose_files(event for event in spare.values() if event.address not in known)
    people = {*state.hidden, *state.shown_again}
    decisions += (Hidden(who, person) for who, person in club.hidden.items() if who not in people)
    # Last filed is first in line, so the withdrawn copies go in from the earliest.
    return [*decisions[::-1], *(Accepted(key) for key in club.accepted if key not in state.accepted)]


def _filed(game: str, event: EventDecisions, folder: str, old: GameDecisions) -> Filed:
    return Filed(
        game,
        event.address,
        folder,
        as_text(old.results),
        old.passed_over,
        event.former_addresses,
        event.trust_hands,
        event.corrected,
    )


def _of_loose_files(events: Iterable[EventDecisions]) -> Iterator[Decision]:
    for event in events:
        yield from decisions_between(None, replace(event, game=event.address))


def _cautious(folder: Path, spare: dict[str, EventDecisions], games: Path) -> GameDecisions:
    """For a folder whose `game.json` is lost or damaged: show nothing that the site does not show already."""
    sources = [read_source(path) for path in filed_files(folder, Problems()) if path.parent == folder]
    results = max(sources, key=lambda source: (bool(source.events), source.authority), default=None)
    site = _old_manifest(games).get("files", {})
    events = []
    for address in (event.address for event in results.events) if results else ():
        event = spare.get(address, EventDecisions(address))
        is_off = bool(site) and f"{address}/results.json" not in site
        is_held = f"{address}/hands.pbn" not in site and any(source.hand_records for source in sources)
        events.append(
            replace(event, withdrawn=event.withdrawn or is_off, hold_hands=event.hold_hands or is_held)
        )
    return GameDecisions(results.path.name if results else "", tuple(events))


def _old_manifest(games: Path) -> dict[str, Any]:
    with contextlib.suppress(*_DAMAGE):
        return msgspec.json.decode((games.parent / "site" / paths.MANIFEST).read_bytes(), type=dict)
    return {}


def _document(path: Path, known: int) -> Any:
    document = json.loads(path.read_bytes())
    check_format(document["format"], known, path)
    return document
