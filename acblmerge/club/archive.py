"""The originals under `games/`: a folder for each game file. Nothing here is ever deleted."""

import contextlib
import itertools
import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from acblmerge.build.inputs import SET_ASIDE, filed_files
from acblmerge.club import record
from acblmerge.club.folder import Club, replace_file, write_durably
from acblmerge.club.record import Record, read_record
from acblmerge.model.sources import Source
from acblmerge.publish.lock import locked
from acblmerge.support.cache import digest
from acblmerge.support.problems import InputError, Problems

# A new folder is made whole in the first, then renamed to the second, where it waits to take its place.
_DRAFT, _INCOMING = ".draft", ".incoming"


@dataclass(frozen=True, slots=True)
class Filed:
    folder: Path
    record: Record

    @property
    def results_file(self) -> Path:
        return self.folder / self.record.results

    @property
    def days(self) -> set[str]:
        return {address[:10] for address in self.record.events}

    def companion_files(self) -> list[Path]:
        return [path for path in filed_files(self.folder, Problems()) if path != self.results_file]


@contextlib.contextmanager
def opened(club: Club) -> Iterator["Archive"]:
    """Lock the archive, and finish whatever an interrupted run began."""
    club.games.mkdir(exist_ok=True)
    with locked(club.games):
        archive = Archive(club.games)
        archive.finish_filing()
        yield archive


class Archive:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._games: list[Filed] | None = None  # as last read; whatever changes the folder forgets it

    def games(self) -> list[Filed]:
        """The filed games, from the earliest. Building reports any whose record is damaged."""
        if self._games is None:
            self._games = sorted(_readable(_game_folders(self.folder)), key=lambda game: game.record.events)
        return list(self._games)

    def removed(self) -> list[Filed]:
        """The games that were taken off the site and set aside."""
        folders = (path.parent for path in sorted((self.folder / SET_ASIDE).glob(f"*/*/{record.NAME}")))
        return [game for game in _readable(folders) if not game.record.shown]

    def file(self, name: str, sources: Sequence[Source], decided: Record) -> Path:
        """Copy originals into the folder `name`, setting aside what was there."""
        draft = self.folder / _DRAFT
        try:
            for source in sources:
                _copy(source, draft)
            write_durably(draft / record.NAME, decided.to_bytes())
            (self.folder / _INCOMING).mkdir(exist_ok=True)
            draft.rename(self.folder / _INCOMING / name)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        self.finish_filing()
        return self.folder / name

    def finish_filing(self) -> None:
        shutil.rmtree(self.folder / _DRAFT, ignore_errors=True)
        incoming = self.folder / _INCOMING
        if incoming.is_dir():
            for whole in sorted(incoming.iterdir()):
                if (self.folder / whole.name).exists():
                    self.set_aside(self.folder / whole.name, whole.name)
                whole.rename(self.folder / whole.name)
                self._games = None
            incoming.rmdir()

    def decide(self, game: Filed, decided: Record) -> None:
        self._games = None
        replace_file(game.folder / record.NAME, decided.to_bytes())

    def withdraw(self, game: Filed, addresses: Sequence[str]) -> None:
        self.decide(game, replace(game.record, withdrawn=tuple(sorted({*game.record.withdrawn, *addresses}))))

    def set_aside_withdrawn(self) -> None:
        """Only after a build: until then, the record is what allows the site to drop the game."""
        for game in self.games():
            if not game.record.shown:
                self.set_aside(game.folder, game.folder.name)

    def set_aside(self, path: Path, name: str) -> None:
        """Move a folder or a file to `_set-aside/<name>/<next number>/`."""
        places = (self.folder / SET_ASIDE / name / str(number) for number in itertools.count(1))
        place = next(place for place in places if not place.exists())
        target = place if path.is_dir() else place / path.name
        target.parent.mkdir(parents=True, exist_ok=True)
        self._games = None
        path.rename(target)


def _game_folders(top: Path) -> Iterator[Path]:
    """At any depth, since a club may sort its games into years."""
    for folder, subfolders, names in os.walk(top):
        is_game = record.NAME in names
        subfolders[:] = [] if is_game else sorted(s for s in subfolders if not s.startswith((".", SET_ASIDE)))
        if is_game:
            yield Path(folder)


def _readable(folders: Iterable[Path]) -> Iterator[Filed]:
    for folder in folders:
        with contextlib.suppress(InputError):
            yield Filed(folder, read_record(folder))


def _copy(source: Source, folder: Path) -> None:
    data = source.path.read_bytes()
    if digest(data) != source.digest:
        raise InputError(
            "file-changed",
            f"{source.path} changed while it was being added. Close the game in ACBLscore and try again.",
        )
    # A name can say which day a file is for, so a namesake gets a sub-folder and keeps its name.
    places = itertools.chain([folder], (folder / str(number) for number in itertools.count(2)))
    name = filed_name(source.path)
    target = next(place / name for place in places if not (place / name).exists())
    target.parent.mkdir(parents=True, exist_ok=True)
    write_durably(target, data)


def filed_name(path: Path) -> str:
    """The file's own name, unless a build would pass over it."""
    return f"_{path.name}" if path.name.startswith(".") or path.name.lower() == record.NAME else path.name
