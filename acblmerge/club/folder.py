"""Making and opening a club folder."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from acblmerge.build.catalogue import CataloguedEvent
from acblmerge.build.pipeline import BuildOptions, Pipeline
from acblmerge.settings.read import read_settings
from acblmerge.settings.starter import starter_settings
from acblmerge.settings.values import Settings
from acblmerge.support.files import replace_file
from acblmerge.support.problems import InputError, Problems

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

    def events(self) -> Sequence[CataloguedEvent]:
        """Its published events, from the earliest. Whatever is wrong with them is told by a build."""
        if not self.games.is_dir():
            return ()
        return Pipeline(self.settings, Problems(), BuildOptions(focus=())).catalogue([self.games]).events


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
