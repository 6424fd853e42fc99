"""Finds the input files, in batches that are matched on their own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from acblmerge.archive.decisions import GameDecisions
from acblmerge.archive.games import Archive
from acblmerge.archive.inputs import filed_games
from acblmerge.archive.listing import FolderListing, ListedFolder
from acblmerge.readers.zips import zipped_files
from acblmerge.support.digests import stored_digests
from acblmerge.support.problems import InputError, Problems
from acblmerge.support.store import Store, key_of
from acblmerge.support.unzipped import is_zip


@dataclass(frozen=True, slots=True)
class RosterFile:
    path: Path
    digest: str
    overrides: bool  # its masterpoints replace those in the game files


@dataclass(frozen=True)
class Batch:
    """The folder of one game that `add` filed, or loose files, with all else that their events depend on."""

    files: Mapping[Path, str]  # with the digest of each
    decisions: GameDecisions = GameDecisions()
    roster: RosterFile | None = None
    filed_in: Path | None = None
    named: tuple[Path, ...] = ()  # given one by one, so each is expected to be of use
    shared_folders: tuple[Path, ...] = ()  # those of its folders that hold other games too

    @cached_property
    def slot(self) -> str:
        """Where the store keeps what it gives."""
        return f"{(self.filed_in or next(iter(self.files))).absolute()} {len(self.files)}"

    @cached_property
    def store_key(self) -> str:
        places = self.filed_in, self.named, self.shared_folders
        return key_of([*self.files.items()], self.decisions, self.roster, places)


def discover(
    paths: Sequence[Path],
    archive: Archive | None,
    loose: GameDecisions,
    roster: RosterFile | None,
    problems: Problems,
) -> tuple[list[Batch], Batch]:
    """Return a batch for each filed game, and one of all the loose files."""
    folders, unfiled = _find(paths, archive.listing if archive else FolderListing(), problems)
    with stored_digests(f"inputs {[str(path.absolute()) for path in paths[:1]]}") as digests:
        filed = [
            Batch({file: digests.of(file) for file in folder.files}, decisions, roster, folder.path)
            for folder, decisions in filed_games(paths, folders, archive, loose, problems)
        ]
        named = tuple(path for path in paths if not path.is_dir())
        return filed, Batch({file: digests.of(file) for file in unfiled}, loose, roster, named=named)


def all_files(paths: Sequence[Path], problems: Problems) -> list[Path]:
    filed, loose = _find(paths, FolderListing(), problems)
    return [*(file for folder in filed for file in folder.files), *loose]


def _find(
    paths: Sequence[Path], listing: FolderListing, problems: Problems
) -> tuple[list[ListedFolder], list[Path]]:
    """Return the filed games' folders, and the loose files with those of any zip."""
    # By real path, so that what is reached twice counts once.
    filed: dict[Path, ListedFolder] = {}
    loose: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            raise InputError(
                "file-missing", f"{path} is not there. Check the name, and the folder you are in."
            )
        if not path.is_dir():
            loose[path.resolve()] = path
            continue
        for folder in listing.under(path, problems):
            real = folder.path.resolve() if len(paths) > 1 else folder.path
            if folder.is_filed:
                filed[real] = folder
            else:
                loose.update((real / file.name, file) for file in folder.files)
    unzipped = (
        zipped_files(path, Store.default(), problems, named=path in paths) if is_zip(path) else [path]
        for path in sorted(loose.values())
    )
    return list(filed.values()), [file for files in unzipped for file in files]
