"""The originals under `games/`: a folder for each game file. Nothing here is ever deleted."""

import contextlib
import itertools
import shutil
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from acblmerge.archive.club_memory import read_memory
from acblmerge.archive.decisions import EventDecisions, GameDecisions
from acblmerge.archive.folders import DECISIONS, SET_ASIDE, filed_files, filed_name
from acblmerge.archive.listing import FolderListing, with_decisions
from acblmerge.model.sources import Source
from acblmerge.support.cache import digest
from acblmerge.support.files import locked, move, replace_file, write_durably
from acblmerge.support.problems import InputError, Problem, Problems

# New folders are made whole in the first. It is renamed to the second, where they wait to take their places.
_DRAFT, _INCOMING = ".draft", ".incoming"
_WRITERS = 8
COPIED_IN = "-copied-in"  # ends the name under which a loose file is set aside once it has been filed


@dataclass(frozen=True, slots=True)
class FiledGame:
    folder: Path
    decisions: GameDecisions

    @property
    def results_file(self) -> Path:
        return self.folder / self.decisions.results

    @property
    def days(self) -> set[str]:
        return {address[:10] for address in self.decisions.addresses}

    def companion_files(self) -> list[Path]:
        return [path for path in filed_files(self.folder, Problems()) if path != self.results_file]


@dataclass(frozen=True, slots=True)
class Filing:
    """A game to put in the archive."""

    files: tuple[Source, ...]  # the results first
    decisions: GameDecisions
    replaces: tuple[FiledGame, ...]  # on the site, or withdrawn
    survivors: tuple[FiledGame, ...] = field(
        default=(), kw_only=True
    )  # of those, with what they still supply


@dataclass(frozen=True, slots=True)
class _Contents:
    games: list[FiledGame]
    unknown: dict[Path, Problem | None]  # folders whose decisions cannot be read, or are not there


@contextlib.contextmanager
def opened(folder: Path) -> Iterator["Archive"]:
    """Lock the archive, and finish whatever an interrupted run began."""
    folder.mkdir(exist_ok=True)
    with locked(folder):
        archive = Archive(folder)
        archive.finish_filing()
        yield archive


class Archive:
    """To change it, get it from `opened`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.listing = FolderListing()
        self._read: dict[bool, _Contents] = {}

    def games(self) -> list[FiledGame]:
        """The filed games, from the earliest."""
        return sorted(self._contents(set_aside=False).games, key=lambda game: game.decisions.addresses)

    def removed(self) -> list[FiledGame]:
        """The games that were withdrawn whole and set aside, from the first to go."""
        games = self._contents(set_aside=True).games
        return [game for game in games if game.decisions.events and not game.decisions.shown]

    def undecided(self, *, set_aside: bool) -> dict[Path, Problem | None]:
        """The games' folders whose `game.json` is not there, or cannot be read and why."""
        unknown = self._contents(set_aside=set_aside).unknown
        return {folder: why for folder, why in unknown.items() if not folder.parent.name.endswith(COPIED_IN)}

    def withdrawn(self) -> dict[str, FiledGame]:
        """The events that could be brought back, by address."""
        games = self.games()
        shown = {address for game in games for address in game.decisions.shown}
        return {a: g for g in (*self.removed(), *games) for a in g.decisions.addresses if a not in shown}

    def off_the_site(self) -> set[str]:
        """The addresses of games that were withdrawn, or that have moved."""
        games = self.games()
        gone = {address for game in (*self.removed(), *games) for address in game.decisions.off_the_site}
        gone.update(event.address for event in read_memory(self.folder).events.values() if event.withdrawn)
        return gone - {address for game in games for address in game.decisions.shown}

    def events(self) -> list[EventDecisions]:
        """Those of the filed games. A withdrawn event comes before any other at its address."""
        events = (event for game in self.games() for event in game.decisions.events)
        return sorted(events, key=lambda event: not event.withdrawn)

    def decided(self) -> list[EventDecisions]:
        """Every event about which something has been decided, whether it is on the site or withdrawn."""
        removed = (event for game in self.removed() for event in game.decisions.events)
        events = read_memory(self.folder).events | {e.address: e for e in (*removed, *self.events())}
        return [event for event in events.values() if not event.is_plain]

    def may_have_held(self, address: str) -> bool:
        """Whether, of the folders that were set aside, the last to speak of this event kept its hands off."""
        earlier = self._contents(set_aside=True)
        latest = {
            g.folder.parent: g.decisions.of(address)
            for g in earlier.games
            if address in g.decisions.addresses
        }
        return any(event.hold_hands or event.no_hands for event in latest.values()) or any(
            folder.parent.name[:10] == address[:10] for folder in self.undecided(set_aside=True)
        )

    def files(self) -> list[Path]:
        """The originals that are in use."""
        return [file for folder in self.listing.under(self.folder, Problems()) for file in folder.files]

    def every_file(self) -> list[Path]:
        """In use or set aside."""
        return [*self.files(), *self.set_aside_files()]

    def set_aside_files(self) -> list[Path]:
        return [path for path in sorted((self.folder / SET_ASIDE).rglob("*")) if path.is_file()]

    def earlier_results(self) -> list[Path]:
        """The files that have been set aside and that hold results, or may."""
        earlier = self._contents(set_aside=True)
        unknown = (path for folder in earlier.unknown for path in filed_files(folder, Problems()))
        return [*(game.results_file for game in earlier.games), *unknown]

    def file_all(self, filings: Sequence[Filing]) -> list[Path]:
        """File each in the folder of a game that it replaces, or in a new one; never in another game's."""
        replaced = dict.fromkeys(old for filing in filings for old in filing.replaces)
        survivors = {game.folder: game.decisions for filing in filings for game in filing.survivors}
        taken = set(self.folder.iterdir()) - {old.folder for old in replaced} | survivors.keys()
        folders: list[Path] = []
        for filing in filings:
            addresses = filing.decisions.addresses
            own = (
                old.folder.name
                for old in filing.replaces
                if old.folder not in survivors and old.folder.name[:10] == addresses[0][:10]
            )
            name = next(own, addresses[0])
            names = itertools.chain([name], (f"{name}_{number}" for number in itertools.count(2)))
            folders.append(next(self.folder / n for n in names if self.folder / n not in taken))
            taken.add(folders[-1])
        self._copy_in([folder.name for folder in folders], filings)
        for old in replaced:
            if old.folder in survivors:
                self.decide(old.folder, survivors[old.folder])
            elif self._is_set_aside(old):
                self.decide(old.folder, GameDecisions(old.decisions.results, (), old.decisions.addresses))
            elif old.folder not in taken:
                self.set_aside(old.folder, old.folder.name)
        return folders

    def bring_back(self, game: FiledGame, address: str) -> Path:
        """Put one withdrawn event on the site again. Return its folder."""
        folder = game.folder
        if self._is_set_aside(game):
            names = itertools.chain([address], (f"{address}_{number}" for number in itertools.count(2)))
            folder = next(self.folder / name for name in names if not (self.folder / name).exists())
            move(game.folder, folder)
        self.decide(folder, game.decisions.changed(address, withdrawn=False))
        return folder

    def decide(self, folder: Path, decisions: GameDecisions) -> None:
        self._changing(folder)
        replace_file(folder / DECISIONS, decisions.to_bytes())

    def decide_afresh(self, folder: Path, decisions: GameDecisions) -> None:
        """For a game whose `game.json` is lost or damaged. What is left of it is kept."""
        if (folder / DECISIONS).exists():
            shutil.copyfile(folder / DECISIONS, folder / f".damaged-{DECISIONS}")
        self.decide(folder, decisions)

    def look_again(self) -> None:
        """Forget what is known of any game that another program has changed."""
        for folder in self.listing.changed_by_others():
            self._changing(folder)

    def finish_filing(self) -> None:
        shutil.rmtree(self.folder / _DRAFT, ignore_errors=True)
        incoming = self.folder / _INCOMING
        if incoming.is_dir():
            for whole in sorted(incoming.iterdir()):
                if (self.folder / whole.name).exists():
                    self.set_aside(self.folder / whole.name, whole.name)
                move(whole, self.folder / whole.name)
                self._changing(self.folder / whole.name)
            incoming.rmdir()

    def set_aside_withdrawn(self) -> None:
        """Only after a build: until then, the decisions are what allow the site to drop the game."""
        for game in self.games():
            if not game.decisions.shown:
                self.set_aside(game.folder, game.folder.name)

    def set_aside(self, path: Path, name: str) -> None:
        """Move a folder or a file to `_set-aside/<name>/<next number>/`."""
        place = self._next_place(name)
        target = place if path.is_dir() else place / path.name
        target.parent.mkdir(parents=True, exist_ok=True)
        self._changing(path)
        move(path, target)

    def _copy_in(self, names: Sequence[str], filings: Sequence[Filing]) -> None:
        """Copy originals into the folders of these names, setting aside what was there."""
        drafts = self.folder / _DRAFT
        try:
            # Making each file durable means waiting for the disk, which can take many at once.
            with ThreadPoolExecutor(_WRITERS) as writers:
                list(writers.map(_write_draft, (drafts / name for name in names), filings))
            if filings:
                move(drafts, self.folder / _INCOMING)
        finally:
            shutil.rmtree(drafts, ignore_errors=True)
        self.finish_filing()

    def _next_place(self, name: str) -> Path:
        used = (int(place.name) for place in _numbered((self.folder / SET_ASIDE / name).glob("*")))
        return self.folder / SET_ASIDE / name / str(max(used, default=0) + 1)

    def _is_set_aside(self, game: FiledGame) -> bool:
        return game.folder.is_relative_to(self.folder / SET_ASIDE)

    def _changing(self, folder: Path) -> None:
        self._read.clear()
        self.listing.forget(folder)

    def _contents(self, *, set_aside: bool) -> _Contents:
        if set_aside not in self._read:
            if set_aside:
                folders = [with_decisions(path) for path in _numbered((self.folder / SET_ASIDE).glob("*/*"))]
            else:
                folders = [each for each in self.listing.under(self.folder, Problems()) if each.is_filed]
            self._read[set_aside] = _Contents(
                [FiledGame(folder.path, folder.decisions) for folder in folders if folder.decisions],
                {folder.path: folder.problem for folder in folders if not folder.decisions},
            )
        return self._read[set_aside]


def _numbered(paths: Iterable[Path]) -> list[Path]:
    numbered = (path for path in paths if path.name.isdecimal() and path.is_dir())
    return sorted(numbered, key=lambda path: (path.parent, int(path.name)))


def _write_draft(folder: Path, filing: Filing) -> None:
    for source in filing.files:
        _copy(source, folder)
    write_durably(folder / DECISIONS, filing.decisions.to_bytes())


def _copy(source: Source, folder: Path) -> None:
    data = source.path.read_bytes()
    if digest(data) != source.digest:
        raise InputError(
            "file-changed",
            f"{source.shown} changed while it was being added. Close the game in ACBLscore and try again.",
        )
    # A name can say which day a file is for, so a namesake gets a sub-folder and keeps its name.
    places = itertools.chain([folder], (folder / str(number) for number in itertools.count(2)))
    name = filed_name(source.path)
    target = next(place / name for place in places if not (place / name).exists())
    target.parent.mkdir(parents=True, exist_ok=True)
    write_durably(target, data)
