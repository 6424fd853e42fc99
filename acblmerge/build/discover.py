"""Finds the input files, in batches that are matched on their own."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from acblmerge.archive.decisions import GameDecisions, LooseDecisions, read_decisions
from acblmerge.archive.folders import filed_files, walk
from acblmerge.archive.games import Archive
from acblmerge.readers.zips import zipped_files
from acblmerge.support.cache import Cache
from acblmerge.support.digests import remembered_digests
from acblmerge.support.problems import InputError, Problems
from acblmerge.support.unzipped import is_zip


@dataclass(frozen=True, slots=True)
class Batch:
    """The folder of one game that `add` filed, or loose files."""

    files: tuple[Path, ...]
    filed_in: Path | None = None
    named: tuple[Path, ...] = ()  # given one by one, so each is expected to be of use
    shared_folders: tuple[Path, ...] = ()  # those of its folders that hold other games too


@dataclass(frozen=True, slots=True)
class MergeInputs:
    """All that a batch's events depend on."""

    batch: Batch
    digests: tuple[str, ...]  # of its files
    decisions: GameDecisions
    roster: str  # changes when the roster or its use does


def discover(
    paths: Sequence[Path],
    archive: Path | None,
    loose: LooseDecisions,
    roster: str,
    cache: Cache,
    problems: Problems,
) -> tuple[list[MergeInputs], list[Path]]:
    """Return each batch with the decisions about it, and the files whose decisions cannot be read."""
    found = []
    unreadable: list[Path] = []
    with remembered_digests(cache, f"inputs {[str(path.absolute()) for path in paths[:1]]}") as digests:
        for batch in find_batches(paths, problems):
            try:
                decisions = _decisions(batch, archive, loose)
            except InputError as error:
                problems.add(error.problem)
                unreadable += batch.files
                continue
            if not isinstance(decisions, LooseDecisions) and not decisions.shown:
                batch = replace(batch, files=())
            found.append(MergeInputs(batch, tuple(map(digests.of, batch.files)), decisions, roster))
    return found, unreadable


def _decisions(batch: Batch, archive: Path | None, loose: LooseDecisions) -> GameDecisions:
    if batch.filed_in and (own := read_decisions(batch.filed_in)):
        return own
    decided = Archive(archive).decided() if archive else []
    return loose.knowing(decided, was_filed=bool(batch.filed_in))


def find_batches(paths: Sequence[Path], problems: Problems) -> list[Batch]:
    """Filed games come first, and the loose files last."""
    filed: dict[Path, Batch] = {}
    loose: dict[Path, Path] = {}  # by real path, so that a file reached twice counts once
    for path in paths:
        if not path.exists():
            raise InputError(
                "file-missing", f"{path} is not there. Check the name, and the folder you are in."
            )
        if not path.is_dir():
            loose[path.resolve()] = path
            continue
        for folder, files, is_filed in walk(path, problems):
            real = folder.resolve()
            if is_filed:
                filed[real] = Batch(tuple(filed_files(folder, problems)), filed_in=folder)
            else:
                loose.update((real / file.name, file) for file in files)
    batches = list(filed.values())
    if loose:
        named = tuple(path for path in paths if not path.is_dir())
        files = [file for path in sorted(loose.values()) for file in _opened(path, path in named, problems)]
        batches += [Batch(tuple(files), named=named)] if files else []
    return batches


def _opened(path: Path, named: bool, problems: Problems) -> list[Path]:
    return zipped_files(path, Cache.default(), problems, named=named) if is_zip(path) else [path]


def all_files(paths: Sequence[Path], problems: Problems) -> list[Path]:
    return [file for batch in find_batches(paths, problems) for file in batch.files]
