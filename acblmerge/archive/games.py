"""The originals under `games/`: a folder for each game file. Nothing here is ever deleted."""

import contextlib
import itertools
import shutil
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from acblmerge.archive.decisions import GameDecisions, read_decisions
from acblmerge.archive.folders import DECISIONS, SET_ASIDE, filed_files, filed_name, walk
from acblmerge.model.sources import Source
from acblmerge.support.cache import digest
from acblmerge.support.files import locked, move, replace_file, write_durably
from acblmerge.support.problems import InputError, Problems

# A new folder is made whole in the first, then renamed to the second, where it waits to take its place.
_DRAFT, _INCOMING = ".draft", ".incoming"


@dataclass(frozen=True, slots=True)
class FiledGame:
    folder: Path
    decisions: GameDecisions

    @property
    def results_file(self) -> Path:
        return self.folder / self.decisions.results

    @property
    def days(self) -> set[str]:
        return {address[:10] for address in self.decisions.events}

    @property
    def decisions_file(self) -> Path:
        return self.folder / DECISIONS

    def companion_files(self) -> list[Path]:
        return [path for path in filed_files(self.folder, Problems()) if path != self.results_file]


@contextlib.contextmanager
def opened(folder: Path) -> Iterator["Archive"]:
    """Lock the archive, and finish whatever an interrupted run began."""
    folder.mkdir(exist_ok=True)
    with locked(folder):
        archive = Archive(folder)
        archive.finish_filing()
        yield archive


class Archive:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._games: list[FiledGame] | None = None  # as last read; whatever changes the folder forgets it

    def games(self) -> list[FiledGame]:
        """The filed games, from the earliest. Building reports any whose record is damaged."""
        if self._games is None:
            folders = (folder for folder, _, is_filed in walk(self.folder, Problems()) if is_filed)
            self._games = sorted(_readable(folders), key=lambda game: game.decisions.events)
        return list(self._games)

    def removed(self) -> list[FiledGame]:
        """The games that were taken off the site and set aside."""
        folders = (path.parent for path in sorted((self.folder / SET_ASIDE).glob(f"*/*/{DECISIONS}")))
        return [game for game in _readable(folders) if not game.decisions.shown]

    def files(self) -> list[Path]:
        """The originals that are in use."""
        return filed_files(self.folder, Problems())

    def set_aside_files(self) -> list[Path]:
        return list((self.folder / SET_ASIDE).rglob("*"))

    def file_all(
        self, games: Sequence[tuple[Sequence[Source], GameDecisions, Sequence[FiledGame]]]
    ) -> list[Path]:
        """File each in the folder of a game that it replaces, or in a new one; never in another game's."""
        replaced = dict.fromkeys(old.folder for _, _, replaces in games for old in replaces)
        taken = {game.folder for game in self.games()} - replaced.keys()
        folders = []
        for sources, decided, replaces in games:
            name = replaces[0].folder.name if replaces else decided.events[0]
            names = itertools.chain([name], (f"{name}_{number}" for number in itertools.count(2)))
            folders.append(
                self._file(next(n for n in names if self.folder / n not in taken), sources, decided)
            )
            taken.add(folders[-1])
        for folder in replaced:
            if folder not in taken:
                self.set_aside(folder, folder.name)
        return folders

    def _file(self, name: str, sources: Sequence[Source], decided: GameDecisions) -> Path:
        """Copy originals into the folder `name`, setting aside what was there."""
        draft = self.folder / _DRAFT
        try:
            for source in sources:
                _copy(source, draft)
            write_durably(draft / DECISIONS, decided.to_bytes())
            (self.folder / _INCOMING).mkdir(exist_ok=True)
            move(draft, self.folder / _INCOMING / name)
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
                move(whole, self.folder / whole.name)
                self._games = None
            incoming.rmdir()

    def decide(self, game: FiledGame, decided: GameDecisions) -> None:
        self._games = None
        replace_file(game.folder / DECISIONS, decided.to_bytes())

    def withdraw(self, game: FiledGame, addresses: Sequence[str]) -> None:
        self.decide(
            game, replace(game.decisions, withdrawn=tuple(sorted({*game.decisions.withdrawn, *addresses})))
        )

    def set_aside_withdrawn(self) -> None:
        """Only after a build: until then, the record is what allows the site to drop the game."""
        for game in self.games():
            if not game.decisions.shown:
                self.set_aside(game.folder, game.folder.name)

    def set_aside(self, path: Path, name: str) -> None:
        """Move a folder or a file to `_set-aside/<name>/<next number>/`."""
        places = (self.folder / SET_ASIDE / name / str(number) for number in itertools.count(1))
        place = next(place for place in places if not place.exists())
        target = place if path.is_dir() else place / path.name
        target.parent.mkdir(parents=True, exist_ok=True)
        self._games = None
        move(path, target)


def _readable(folders: Iterable[Path]) -> Iterator[FiledGame]:
    for folder in folders:
        with contextlib.suppress(InputError):
            yield FiledGame(folder, read_decisions(folder))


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


def removed_addresses(inputs: Iterable[Path]) -> set[str]:
    """Of the games that were set aside, in whichever of these folders is an archive."""
    games = (game for folder in inputs for game in Archive(folder).removed())
    return {address for game in games for address in game.decisions.withdrawn}
