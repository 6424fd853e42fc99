"""Finds the input files, in batches that are matched on their own."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from acblmerge.club import record
from acblmerge.publish import manifest, writer
from acblmerge.support.problems import InputError, Problems

SET_ASIDE = "_set-aside"  # under games/: replaced and removed originals


@dataclass(frozen=True, slots=True)
class Batch:
    """The folder of one game that `add` filed, or all the other files together."""

    files: tuple[Path, ...]
    filed_in: Path | None = None
    named: tuple[Path, ...] = ()  # given one by one, so each is expected to be of use


def find_batches(paths: Sequence[Path], problems: Problems, *, loose_only: bool = False) -> list[Batch]:
    """Search files and folders, but not sites that we built, hidden folders or set-aside originals."""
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
        for folder, files in _walk(path, problems, stop_at_filed=True):
            if not any(file.name == record.NAME for file in files):
                real = folder.resolve()
                loose.update((real / file.name, file) for file in files)
            elif not loose_only:
                filed[folder.resolve()] = Batch(tuple(filed_files(folder, problems)), filed_in=folder)
    batches = list(filed.values())
    if loose:
        named = tuple(path for path in paths if not path.is_dir())
        batches.append(Batch(tuple(sorted(loose.values())), named=named))
    return batches


def all_files(paths: Sequence[Path], problems: Problems) -> list[Path]:
    return [file for batch in find_batches(paths, problems) for file in batch.files]


def filed_files(folder: Path, problems: Problems) -> list[Path]:
    """The originals in a filed game's folder."""
    walked = _walk(folder, problems, stop_at_filed=False)
    return [file for _, files in walked for file in files if file.name != record.NAME]


def _walk(top: Path, problems: Problems, *, stop_at_filed: bool) -> Iterator[tuple[Path, list[Path]]]:
    def complain(error: OSError) -> None:
        problems.error(
            "folder-unreadable",
            f"The folder {error.filename} cannot be opened ({error.strerror}), so its files are left out. "
            "Check that you are allowed to read it.",
        )

    for name, subfolders, file_names in os.walk(top, onerror=complain):
        is_site = manifest.NAME in file_names or writer.WORK_FOLDER in subfolders
        if is_site or (stop_at_filed and record.NAME in file_names):
            subfolders.clear()
        subfolders[:] = sorted(sub for sub in subfolders if sub != SET_ASIDE and not sub.startswith("."))
        if not is_site:
            folder = Path(name)
            yield folder, [folder / file for file in sorted(file_names) if not file.startswith(".")]
