"""The originals under `games/`, and which of them the log says are the games.

Each copy of a game has a folder, named for what it holds. Once written, it is never changed or moved.
"""

import contextlib
import itertools
import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from acblmerge.archive import migration
from acblmerge.archive.changes import decisions_between, free_name
from acblmerge.archive.decisions import EventDecisions, GameDecisions
from acblmerge.archive.entries import Decision, Filed, Held
from acblmerge.archive.folders import (
    HASH_DIGITS,
    SET_ASIDE,
    as_text,
    filed_files,
    filed_name,
    is_named_by_contents,
)
from acblmerge.archive.listing import FolderListing, ListedFolder
from acblmerge.archive.log import Log
from acblmerge.archive.state import ClubState
from acblmerge.model.sources import Source
from acblmerge.support.digests import digest, file_digest
from acblmerge.support.files import locked, move, write_durably
from acblmerge.support.problems import InputError, Problems

_DRAFT = ".draft"  # a new folder is made whole here, and then renamed
_NO_LOG = "lost log"


@dataclass(frozen=True, slots=True)
class FiledGame:
    """A folder that is the copy of one or more events."""

    folder: Path
    decisions: GameDecisions

    @property
    def results_file(self) -> Path:
        if (path := self.folder / self.decisions.results).exists():
            return path
        return next((p for p in self.folder.glob("*") if as_text(p.name) == path.name), path)

    @property
    def days(self) -> set[str]:
        return {address[:10] for address in self.decisions.addresses}

    def companion_files(self) -> list[Path]:
        results = self.results_file
        return [path for path in filed_files(self.folder, Problems()) if path != results]


@dataclass(frozen=True, slots=True)
class Filing:
    """A copy of a game to put in the archive."""

    files: tuple[Source, ...]  # the results first
    decisions: GameDecisions  # as they are to stand
    replaces: tuple[FiledGame, ...] = ()  # on the site, or withdrawn
    dropped: tuple[EventDecisions, ...] = ()  # their events that a correction no longer holds


@contextlib.contextmanager
def opened(folder: Path) -> Iterator["Archive"]:
    """Lock the archive, and save its log: mended from the spare, and with an earlier release's decisions."""
    folder.mkdir(exist_ok=True)
    with locked(folder):
        archive = Archive(folder)
        if not archive.damage:
            archive.save()
        yield archive


class Archive:
    """To change it, get it from `opened`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.listing = FolderListing()
        self._games: tuple[ClubState, list[FiledGame]] | None = None

    @cached_property
    def log(self) -> Log:
        log = Log(self.folder)
        if log.state.history or not migration.is_migrated(self.folder):
            old = [folder for folder in self._unnamed(log.state) if not is_named_by_contents(folder)]
            log.assume(migration.migrate(self.folder, old, log.state))
        return log

    @property
    def state(self) -> ClubState:
        return self.log.state

    @property
    def damage(self) -> set[str]:
        """As `Log.damage`, and also if the whole log is gone."""
        if self.state.history or self.log.damage:
            return self.log.damage
        was_built = any(self.folder.parent.glob("site/*/results.json"))
        had_a_log = migration.is_migrated(self.folder) or (was_built and self.unnamed_folders())
        return {_NO_LOG} if had_a_log else set()

    def save(self) -> None:
        self.log.save()
        if self.state.history:
            migration.mark_as_migrated(self.folder)

    def games(self) -> list[FiledGame]:
        """The copies that are the games, from the earliest. Withdrawn games are among them."""
        if self._games is None or self._games[0] is not self.state:
            self._games = self.state, self._filed_games(self.state)
        return self._games[1]

    def by_address(self) -> dict[str, EventDecisions]:
        """What stands decided at each address. A withdrawn game gives its address up to any other."""
        events = sorted(self.state.events.values(), key=lambda event: not event.withdrawn)
        return {event.address: event for event in events}

    def withdrawn(self) -> dict[str, FiledGame]:
        """The events that could be brought back, by address."""
        gone = {event.game for event in self.by_address().values() if event.withdrawn}
        return {e.address: game for game in self.games() for e in game.decisions.events if e.game in gone}

    def off_the_site(self) -> set[str]:
        """The addresses of games that were withdrawn, or that have moved."""
        events = self.state.events.values()
        named = {address for event in events for address in (event.address, *event.former_addresses)}
        return named - {event.address for event in events if not event.withdrawn}

    def files(self) -> list[Path]:
        """The originals of the games on the site, and the files that were copied in by hand."""
        loose = (folder for folder in self._listed() if not folder.is_filed)
        shown = (self.listed(game, Problems()) for game in self.games() if game.decisions.shown)
        return [file for folder in (*shown, *loose) for file in folder.files]

    def has_loose_files(self) -> bool:
        return any(folder.files for folder in self._listed() if not folder.is_filed)

    def listed(self, game: FiledGame, problems: Problems) -> ListedFolder:
        return self.listing.filed(game.folder, problems)

    def every_file(self) -> list[Path]:
        """Every original that the club has had, replaced and withdrawn ones too."""
        unnamed = set(self.unnamed_folders())
        set_aside = (path for path in sorted((self.folder / SET_ASIDE).rglob("*")) if path.is_file())
        return [*(file for f in self._listed() if f.path not in unnamed for file in f.files), *set_aside]

    def earlier_results(self) -> list[Path]:
        """The files that are not on the site and that hold results, or may."""
        names = {copy.results for copy in _copies(self.state)}
        earlier = sorted({*self.every_file()} - {*self.files()})
        return [path for path in earlier if path.name in names or SET_ASIDE in path.parts]

    def unnamed_folders(self) -> list[Path]:
        """The games' folders that no entry names. A run that was killed may have left one."""
        return self._unnamed(self.state)

    def record(self, decisions: Iterable[Decision]) -> None:
        self.log.append(decisions)
        self.save()

    def decide(self, wanted: Iterable[EventDecisions], also: Iterable[Decision] = ()) -> None:
        """Record whatever it takes for these events to stand as given."""
        named = (
            replace(event, game=event.game or free_name(event.address, self.state.events)) for event in wanted
        )
        self.record([*(decision for event in named for decision in self._changes(event)), *also])

    def games_at(self, address: str) -> list[str]:
        """Return what the log calls the game that is shown there. Two computers may each have filed one."""
        events = self.state.events
        shown = [game for game, event in events.items() if event.address == address and not event.withdrawn]
        # The site may still show one that another computer has withdrawn, or given another date.
        gone = [game for game, event in events.items() if address in (event.address, *event.former_addresses)]
        return shown or gone or [free_name(address, events)]

    def file_all(self, filings: Iterable[Filing]) -> list[Path]:
        """Copy in the originals, and then record that they are the games. Return their folders."""
        names, folders = set(self.state.events), []
        decisions: list[Decision] = []
        try:
            for filing in filings:
                folders.append(self._copy_in(filing))
                decisions += list(self._filing_decisions(filing, folders[-1], names))
        finally:  # an import that is stopped keeps the games that it has copied
            self.record(decisions)
        return folders

    def adopt(self, folder: Path, event: EventDecisions) -> None:
        """Record that a filed copy supplies one more event, which the release that filed it missed."""
        copy = next(copy for copy in self.state.copies.values() if self._folder_of(copy) == folder)
        game = free_name(event.address, self.state.events)
        held = [Held(game)] if event.hold_hands else []
        self.record([*held, Filed(game, event.address, copy.folder, copy.results, copy.passed_over)])

    def _filing_decisions(self, filing: Filing, folder: Path, names: set[str]) -> Iterator[Decision]:
        """Yield what the log must say of one filing. A new game's name is added to `names`."""
        for wanted in filing.decisions.events:
            event = replace(wanted, game=wanted.game or free_name(wanted.address, names))
            names.add(event.game)
            yield from self._changes(event)
            yield from self._refiling(event, filing, folder)
        yield from (d for e in filing.dropped for d in self._changes(replace(e, withdrawn=True)))

    def _changes(self, event: EventDecisions) -> Iterator[Decision]:
        return decisions_between(self.state.events.get(event.game), event)

    def _refiling(self, event: EventDecisions, filing: Filing, folder: Path) -> Iterator[Decision]:
        times = (each.changed for each in filing.files[0].events if each.changed)
        copy = Filed(
            event.game,
            event.address,
            folder.name if is_named_by_contents(folder) else _path_within(folder, self.folder),
            filed_name(filing.files[0].path),
            filing.decisions.passed_over,
            event.former_addresses,
            event.trust_hands,
            event.corrected,
            max((int(f"{time:%Y%m%d%H%M%S}") for time in times), default=0),
        )
        if copy != self.state.copies.get(event.game):
            if event.hold_hands and self.state.events.get(event.game, EventDecisions("")).hold_hands:
                yield Held(event.game)  # said again, since another computer may be releasing the old hands
            yield copy

    def _copy_in(self, filing: Filing) -> Path:
        """Return the folder that holds just these files, having made or mended it if need be."""
        given = {source.path for source in filing.files}
        for old in filing.replaces:
            if (
                old.results_file == filing.files[0].path
                and {old.results_file, *old.companion_files()} == given
            ):
                return old.folder
        places = _places(filing.files)
        contents = ascii(sorted((place.as_posix(), source.digest) for place, source in places.items()))
        name = f"{filing.decisions.addresses[0]}_{digest(contents.encode('ascii'))[:HASH_DIGITS]}"
        folder = self._folders.setdefault(name, self.folder / name)
        draft = self.folder / _DRAFT
        try:
            shutil.rmtree(draft, ignore_errors=True)
            lacking = [place for place in places if file_digest(folder / place) != places[place].digest]
            for place in lacking:
                _copy(places[place], draft / place)
            if not folder.exists():
                return move(draft, folder)
            for place in lacking:
                (folder / place).parent.mkdir(exist_ok=True)
                if (folder / place).exists():
                    move(folder / place, (folder / place).with_name(f".damaged-{place.name}"))
                move(draft / place, folder / place)
            self.listing.forget(folder)
            return folder
        finally:
            shutil.rmtree(draft, ignore_errors=True)

    def _listed(self) -> Iterator[ListedFolder]:
        return self.listing.under(self.folder, Problems()) if self.folder.is_dir() else iter(())

    @cached_property
    def _folders(self) -> dict[str, Path]:
        """Each game's folder by its path within `games/`, and by its name, in case it has been moved."""
        filed = [folder.path for folder in self._listed() if folder.is_filed]
        by_name = {as_text(folder.name): folder for folder in reversed(filed)}
        return by_name | {_path_within(folder, self.folder): folder for folder in filed}

    def _folder_of(self, copy: Filed) -> Path:
        found = self._folders.get(copy.folder) or self._folders.get(copy.folder.rpartition("/")[2])
        return found or self.folder / copy.folder

    def _unnamed(self, state: ClubState) -> list[Path]:
        return sorted({*self._folders.values()} - {self._folder_of(copy) for copy in _copies(state)})

    def _filed_games(self, state: ClubState) -> list[FiledGame]:
        supplied: dict[Path, list[Filed]] = defaultdict(list)
        for copy in state.copies.values():
            supplied[self._folder_of(copy)].append(copy)
        ever: dict[str, set[str]] = defaultdict(set)
        for copy in _copies(state):
            ever[copy.folder].update((copy.address, *copy.passed_over))
        games = []
        for folder, copies in supplied.items():
            events = sorted(
                (state.events[copy.game] for copy in copies), key=lambda e: (e.address, e.withdrawn)
            )
            passed_over = tuple(sorted(ever[copies[0].folder] - {event.address for event in events}))
            # If a later release finds another event in the file, that is held if any other is.
            is_held = any(event.hold_hands or event.no_hands for event in events)
            games.append(
                FiledGame(folder, GameDecisions(copies[0].results, tuple(events), passed_over, is_held))
            )
        return sorted(games, key=lambda game: game.decisions.addresses)


def _copies(state: ClubState) -> Iterator[Filed]:
    """Every copy that has been filed, the replaced ones too."""
    return (entry.decision for entry in state.history.values() if isinstance(entry.decision, Filed))


def _path_within(folder: Path, games: Path) -> str:
    return as_text(folder.name if folder.parent == games else folder.relative_to(games).as_posix())


def _places(sources: Sequence[Source]) -> dict[Path, Source]:
    """Where each file goes. A name can say which day a file is for, so a namesake gets a sub-folder."""
    places: dict[Path, Source] = {}
    for source in sources:
        folders = itertools.chain([Path()], (Path(str(number)) for number in itertools.count(2)))
        taken = {place.as_posix().lower() for place in places}
        options = (folder / filed_name(source.path) for folder in folders)
        places[next(place for place in options if place.as_posix().lower() not in taken)] = source
    return places


def _copy(source: Source, target: Path) -> None:
    data = source.path.read_bytes()
    if digest(data) != source.digest:
        raise InputError(
            "file-changed",
            f"{source.shown} changed while it was being added. Close the game in ACBLscore and try again.",
        )
    target.parent.mkdir(parents=True, exist_ok=True)
    write_durably(target, data)
