"""Making and opening a club folder."""

import os
from dataclasses import dataclass
from pathlib import Path

from acblmerge.settings.read import read_settings
from acblmerge.settings.starter import starter_settings
from acblmerge.settings.values import Settings
from acblmerge.support.problems import InputError

SETTINGS = "club.yaml"


@dataclass(frozen=True, slots=True)
class Club:
    folder: Path
    settings: Settings

    @property
    def games(self) -> Path:
        return self.folder / "games"

    @property
    def site(self) -> Path:
        return self.folder / "site"


def make_club(folder: Path) -> bool:
    """Make whatever is missing from a club folder. Say whether `club.yaml` is new."""
    for name in ("games", "site"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    if settings_file(folder):
        return False
    replace_file(folder / SETTINGS, starter_settings().encode("utf-8"))
    return True


def open_club(folder: Path) -> Club:
    if (path := settings_file(folder)) is None:
        raise InputError(
            "not-a-club-folder",
            f"There is no {SETTINGS} in {folder.resolve()}. Go to your club's folder first, or make this one "
            "a club folder with `acblmerge init`.",
        )
    return Club(folder, read_settings(path))


def settings_file(folder: Path) -> Path | None:
    """Notepad adds `.txt` unasked and Windows then hides it; such a file's `hide:` must still count."""
    return next((folder / name for name in (SETTINGS, f"{SETTINGS}.txt") if (folder / name).is_file()), None)


def replace_file(path: Path, data: bytes) -> None:
    """Write a file so that it is always either the old one or the new, whole."""
    draft = path.with_name(f".{path.name}.new")
    try:
        write_durably(draft, data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_durably(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
