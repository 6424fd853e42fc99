"""Making and opening a club folder."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from acblmerge.archive.folders import SETTINGS_COPY
from acblmerge.archive.games import Archive
from acblmerge.archive.settings_copy import are_settings_lost, is_clubs_own, settings_lost
from acblmerge.build.catalogue import CataloguedEvent
from acblmerge.build.pipeline import Pipeline, merge_files
from acblmerge.model.events import Heading
from acblmerge.settings import kinds
from acblmerge.settings.read import KEYS, read_settings
from acblmerge.settings.starter import starter_settings
from acblmerge.settings.values import Settings
from acblmerge.support.files import replace_file
from acblmerge.support.problems import InputError, Problems

SETTINGS = "club.yaml"
PATH_KEYS = [key for key, kind in KEYS.items() if kind is kinds.path]  # each names one file or folder


@dataclass(frozen=True, slots=True)
class Club:
    folder: Path
    settings: Settings

    @property
    def games(self) -> Path:
        """Return it in full, as the store's keys need: the window and the commands name it differently."""
        return self.folder.resolve() / "games"

    @property
    def site(self) -> Path:
        return self.folder / "site"

    @property
    def has_its_own_settings(self) -> bool:
        return is_clubs_own(self.settings, self.games)

    def events(self, opened: Archive | None = None) -> Sequence[CataloguedEvent]:
        """Its published events, from the earliest. Whatever is wrong with them is told by a build."""
        pipeline = Pipeline([self.games], self.settings, archive=opened)
        return pipeline.catalogue(Problems()).events if self.games.is_dir() else ()

    def withdrawn(self) -> list[Heading]:
        """The events that could be brought back, from the earliest."""
        found = (
            [
                replace(event.heading, name=game.decisions.of(address).name or event.heading.name)
                for address, game in Archive(self.games).withdrawn().items()
                for merged in merge_files([game.results_file]).games
                for event in merged.events
                if event.address == address
            ]
            if self.games.is_dir()
            else []
        )
        return sorted(found, key=lambda heading: heading.order)


def make_club(folder: Path) -> bool:
    """Make whatever is missing from a club folder. Say whether `club.yaml` is new."""
    for name in ("games", "site"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    if settings_file(folder):
        return False
    if are_settings_lost(Settings(), folder / "games"):
        raise settings_lost(folder / SETTINGS, folder / "games")
    replace_file(folder / SETTINGS, starter_settings().encode("utf-8"))
    return True


def open_club(folder: Path) -> Club:
    if (path := settings_file(folder)) is None:
        if (folder / "games" / SETTINGS_COPY).is_file():
            raise settings_lost(folder / SETTINGS, folder / "games")
        raise InputError(
            "not-a-club-folder",
            f"There is no {SETTINGS} in {folder.resolve()}. Go to your club's folder first, or make this one "
            "a club folder with `acblmerge init`.",
        )
    return Club(folder, read_settings(path))


def settings_file(folder: Path) -> Path | None:
    """Notepad adds `.txt` unasked and Windows then hides it; such a file's `hide:` must still count."""
    return next((folder / name for name in (SETTINGS, f"{SETTINGS}.txt") if (folder / name).is_file()), None)
