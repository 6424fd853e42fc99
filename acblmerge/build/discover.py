"""Finds the input files, in batches that are matched on their own."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from acblmerge.archive.decisions import GameDecisions, LooseDecisions
from acblmerge.archive.games import Archive
from acblmerge.archive.listing import FolderListing, ListedFolder
from acblmerge.readers.zips import zipped_files
from acblmerge.support.digests import stored_digests
from acblmerge.support.problems import InputError, Problems
from acblmerge.support.store import Store
from acblmerge.support.unzipped import is_zip


@dataclass(frozen=True, slots=True)
class Batch:
    """The folder of one game that `add` filed, or loose files."""

    files: tuple[Path, ...]
    filed_in: Path | None = None
    named: tuple[Path, ...] = ()  # given one by one, so each is expected to be of use
    shared_folders: tuple[Path, ...] = ()  # those of its folders that hold other games too


@dataclass(frozen=True, slots=True)
class RosterFile:
    path: Path
    digest: str
    overrides: bool  # its masterpoints replace those in the game files


@dataclass(frozen=True)
class MergeInputs:
    """All that a batch's events depend on."""

    batch: Batch
    digests: tuple[str, ...]  # of its files
    decisions: GameDecisions
    roster: RosterFile | None

    @cached_property
    def slot(self) -> str:
        """Where the store keeps what it gives."""
        return str((self.batch.filed_in or self.batch.files[0]).absolute()) + f" {len(self.batch.files)}"


def discover(
    paths: Sequence[Path],
    archive: Archive | None,
    loose: LooseDecisions,
    roster: RosterFile | None,
    problems: Problems,
) -> tuple[list[MergeInputs], list[Path]]:
    """Return each batch with the decisions about it, and the files whose decisions cannot be read.

    Filed games come first, and the loose files last.
    """
    filed, unfiled = _find(paths, archive.listing if archive else FolderListing(), problems)
    batches: list[tuple[Batch, GameDecisions | None]] = []
    unreadable: list[Path] = []
    for folder in filed:
        if folder.problem:
            problems.add(folder.problem)
            unreadable += folder.files
        else:
            is_withdrawn = folder.decisions and not folder.decisions.shown
            batches.append((Batch(() if is_withdrawn else folder.files, folder.path), folder.decisions))
    if unfiled.files:
        batches.append((unfiled, None))
    found = []
    with stored_digests(Store.default(), f"inputs {[str(path.absolute()) for path in paths[:1]]}") as digests:
        for batch, own in batches:
            decided = archive.decided() if archive and not own else []
            decisions = own or loose.knowing(decided, was_filed=bool(batch.filed_in))
            found.append(MergeInputs(batch, tuple(map(digests.of, batch.files)), decisions, roster))
    return found, unreadable


def _find(
    paths: Sequence[Path], listing: FolderListing, problems: Problems
) -> tuple[list[ListedFolder], Batch]:
    """Return the filed games' folders, and the loose files."""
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
    named = tuple(path for path in paths if not path.is_dir())
    files = [file for path in sorted(loose.values()) for file in _opened(path, path in named, problems)]
    return list(filed.values()), Batch(tuple(files), named=named)


def _opened(path: Path, named: bool, problems: Problems) -> list[Path]:
    return zipped_files(path, Store.default(), problems, named=named) if is_zip(path) else [path]


def all_files(paths: Sequence[Path], problems: Problems) -> list[Path]:
    filed, loose = _find(paths, FolderListing(), problems)
    return [*(file for folder in filed for file in folder.files), *loose.files]
