"""Where things are in `games/`, and how any folder of inputs is searched."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from acblmerge.model import paths
from acblmerge.support.problems import Problems

LOG = "_log"
FORMAT_FILE, SETTINGS_COPY = "club.json", "club-copy.yaml"
# Releases before the log kept a game's decisions in its folder, and moved the folders that they replaced.
OLD_DECISIONS, SET_ASIDE = "game.json", "_set-aside"
_OURS = (OLD_DECISIONS, FORMAT_FILE, SETTINGS_COPY)
HASH_DIGITS = 10
_COPY = re.compile(rf"\d{{4}}-\d\d-\d\d[a-z0-9-]*_[0-9a-f]{{{HASH_DIGITS}}}")
_OLD_COPY = re.compile(r"\d{4}-\d\d-\d\d(-[a-z0-9]+){0,2}-[a-z]{1,2}(_\d+)?")


class FolderLevel(NamedTuple):
    files: list[Path]
    subfolders: list[str]
    is_filed: bool  # it is a filed game's


def look_into(folder: Path, problems: Problems) -> FolderLevel | None:
    """None for a site that we built. Hidden files, the log and set-aside originals are passed over."""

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
            sorted(name for name in subfolders if name not in (SET_ASIDE, LOG) and name[0] != "."),
            OLD_DECISIONS in names or is_named_by_contents(folder) or _was_filed(folder),
        )
    return None


def is_named_by_contents(folder: Path) -> bool:
    """Whether its name is an address and a hash, as `add` names the folder of each copy of a game."""
    return bool(_COPY.fullmatch(folder.name))


def _was_filed(folder: Path) -> bool:
    """Whether it is named for an address alone, as the releases before the log named a game's folder."""
    return bool(_OLD_COPY.fullmatch(folder.name)) and "games" in folder.resolve().parts


def archive_of(inputs: Sequence[Path], settings_file: Path | None) -> Path | None:
    """The `games/` of the club that these files lie in, or that has these settings."""
    near = (folder for path in map(Path.resolve, inputs) for folder in (path / "games", path, *path.parents))
    found = (*near, *([settings_file.parent / "games"] if settings_file else []))
    games = (folder for folder in found if folder.name == "games" and folder.is_dir())
    return next(filter(_is_a_clubs, games), None)


def _is_a_clubs(games: Path) -> bool:
    return (games / LOG).exists() or (games / FORMAT_FILE).exists() or any(games.parent.glob("club.yaml*"))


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
    name = as_text(path.name)
    return f"_{name}" if name.lower() in (*_OURS, paths.MANIFEST) or name.startswith(".") else name


def as_text(name: str) -> str:
    """A file's name as the log can hold it. On Linux a name need not be UTF-8."""
    return re.sub("[\ud800-\udfff]", "_", name)
