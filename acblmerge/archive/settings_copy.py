"""`games/club-copy.yaml`: the settings of the last build, so that losing them is noticed and has a remedy."""

from pathlib import Path

from acblmerge.archive.folders import SETTINGS_COPY
from acblmerge.archive.migration import old_site_had_a_key
from acblmerge.settings.read import read_settings
from acblmerge.settings.values import Settings
from acblmerge.support.files import replace_file
from acblmerge.support.problems import InputError, Remedy


def is_clubs_own(settings: Settings, games: Path) -> bool:
    """Whether these settings are from the `club.yaml` beside `games/`, and not from another file."""
    file = settings.file
    return (
        file is not None
        and file.name.startswith("club.yaml")
        and file.parent.resolve() == games.parent.resolve()
    )


def keep_settings_copy(games: Path, settings_file: Path) -> None:
    copy, data = games / SETTINGS_COPY, settings_file.read_bytes()
    if not copy.is_file() or copy.read_bytes() != data:
        replace_file(copy, data)


def are_settings_lost(settings: Settings, games: Path) -> bool:
    """Whether `club.yaml` has been emptied or has lost its key, which no director means to do."""
    if settings.key:
        return False
    try:
        before = read_settings(games / SETTINGS_COPY)
    except InputError:
        return old_site_had_a_key(games)
    return bool(before.key) or (_is_empty(settings) and not _is_empty(before))


def settings_lost(path: Path, games: Path) -> InputError:
    copy = games / SETTINGS_COPY
    spare = f"Copy {copy} over it" if copy.is_file() else "Copy it back from a backup"
    return InputError(
        "settings-lost",
        f"{path} is missing, empty or has lost its `key:`, on which the addresses of the players' pages "
        f"depend. Nothing was changed. {spare}.",
        Remedy.RETRY,
    )


def _is_empty(settings: Settings) -> bool:
    return settings == Settings(file=settings.file)
