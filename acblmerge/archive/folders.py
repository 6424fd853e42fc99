"""Where things are in `games/`, and how any folder of inputs is searched."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from acblmerge.model import paths
from acblmerge.support.problems import Problems

DECISIONS = "game.json"  # marks the folder of a filed game
MEMORY, SETTINGS_COPY = "club.json", "club-copy.yaml"
SET_ASIDE = "_set-aside"  # replaced and removed originals
_OURS = (DECISIONS, MEMORY, SETTINGS_COPY)
_FILED_FOLDER = re.compile(r"\d{4}-\d\d-\d\d(-[a-z0-9]+){0,2}-[a-z]{1,2}(_\d+)?")


def walk(
    top: Path, problems: Problems, *, into_games: bool = False
) -> Iterator[tuple[Path, list[Path], bool]]:
    """Yield each folder, its files, and whether it is a filed game's.

    Sites that we built, hidden files and set-aside originals are passed over.
    """

    def complain(error: OSError) -> None:
        problems.error(
            "folder-unreadable",
            f"The folder {error.filename} cannot be opened ({error.strerror}), so its files are left out. "
            "Check that you are allowed to read it.",
        )

    for name, subfolders, names in os.walk(top, onerror=complain):
        is_site = paths.MANIFEST in names or paths.WORK_FOLDER in subfolders
        folder = Path(name)
        is_filed = DECISIONS in names or _was_filed(folder)
        if is_site or (is_filed and not into_games):
            subfolders.clear()
        subfolders[:] = sorted(sub for sub in subfolders if sub != SET_ASIDE and not sub.startswith("."))
        if not is_site:
            files = [folder / file for file in sorted(names) if file not in _OURS and file[0] != "."]
            yield folder, files, is_filed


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
    return [file for _, files, _ in walk(folder, problems, into_games=True) for file in files]


def filed_name(path: Path) -> str:
    """The file's own name, unless a build would pass over it."""
    is_ours = path.name.lower() in (*_OURS, paths.MANIFEST)
    return f"_{path.name}" if is_ours or path.name.startswith(".") else path.name
