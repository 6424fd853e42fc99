"""Where things are in `games/`, and how any folder of inputs is searched."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from acblmerge.model import paths
from acblmerge.support.problems import Problems

DECISIONS = "game.json"  # marks the folder of a filed game
MEMORY, SETTINGS_COPY = "club.json", "club-copy.yaml"
SET_ASIDE = "_set-aside"  # replaced and removed originals
_OURS = (DECISIONS, MEMORY, SETTINGS_COPY)
_FILED_FOLDER = re.compile(r"\d{4}-\d\d-\d\d(-[a-z0-9]+){0,2}-[a-z]{1,2}(_\d+)?")


class FolderLevel(NamedTuple):
    files: list[Path]
    subfolders: list[str]
    is_filed: bool  # it is a filed game's


def look_into(folder: Path, problems: Problems) -> FolderLevel | None:
    """None for a site that we built. Hidden files and set-aside originals are passed over."""

    def complain(error: OSError) -> None:
        problems.error(
            "folder-unreadable",
            f"The folder {error.filename} cannot be opened ({error.strerror}), so its files are left out. "
            "Check that you are allowed to read it.",
        )

    for _, subfolders, names in os.walk(folder, onerror=complain):
        if paths.MANIFEST in names or paths.WORK_FOLDER in subfolders:
            break
        return FolderLevel(
            [folder / name for name in sorted(names) if name not in _OURS and name[0] != "."],
            sorted(name for name in subfolders if name not in (SET_ASIDE, "_log") and name[0] != "."),
            DECISIONS in names or _was_filed(folder),
        )
    return None


def _was_filed(folder: Path) -> bool:
    """Named for an address, as only `add` names folders. Its `game.json` has been lost."""
    return bool(_FILED_FOLDER.fullmatch(folder.name)) and "games" in folder.resolve().parts


def archive_of(inputs: Sequence[Path], settings_file: Path | None) -> Path | None:
    """The `games/` of the club that these files lie in, or that has these settings."""
    near = (folder for path in map(Path.resolve, inputs) for folder in (path / "games", path, *path.parents))
    found = (*near, *([settings_file.parent / "games"] if settings_file else []))
    games = (folder for folder in found if folder.name == "games" and folder.is_dir())
    return next((g for g in games if (g / MEMORY).exists() or any(g.parent.glob("club.yaml*"))), None)


def filed_files(folder: Path, problems: Problems) -> list[Path]:
    """The originals in a filed game's folder."""
    level = look_into(folder, problems)
    return files_from(folder, level, problems) if level else []


def files_from(folder: Path, level: FolderLevel, problems: Problems) -> list[Path]:
    """Those of this level, and of all below it."""
    below = (folder / name for name in level.subfolders)
    return [*level.files, *(f for sub in below if not sub.is_symlink() for f in filed_files(sub, problems))]


def filed_name(path: Path) -> str:
    """The file's own name, unless a build would pass over it."""
    is_ours = path.name.lower() in (*_OURS, paths.MANIFEST)
    return f"_{path.name}" if is_ours or path.name.startswith(".") else path.name
