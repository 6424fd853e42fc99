"""Where things are in `games/`, and how any folder of inputs is searched."""

import os
from collections.abc import Iterator
from pathlib import Path

from acblmerge.model import paths
from acblmerge.support.problems import Problems

DECISIONS = "game.json"  # marks the folder of a filed game
SET_ASIDE = "_set-aside"  # replaced and removed originals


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
        if is_site or (DECISIONS in names and not into_games):
            subfolders.clear()
        subfolders[:] = sorted(sub for sub in subfolders if sub != SET_ASIDE and not sub.startswith("."))
        if not is_site:
            folder = Path(name)
            files = [folder / file for file in sorted(names) if file != DECISIONS and file[0] != "."]
            yield folder, files, DECISIONS in names


def filed_files(folder: Path, problems: Problems) -> list[Path]:
    """The originals in a filed game's folder."""
    return [file for _, files, _ in walk(folder, problems, into_games=True) for file in files]


def filed_name(path: Path) -> str:
    """The file's own name, unless a build would pass over it."""
    is_ours = path.name.lower() in (DECISIONS, paths.MANIFEST)
    return f"_{path.name}" if is_ours or path.name.startswith(".") else path.name
