"""A club in one zip, to keep safe or to take to a new computer, and putting one back.

A restore supplies what the club has lost, and undoes nothing that has been done since. What it replaces is
moved to `before-restore/<next number>/`. No name in the zip is trusted, and only the kinds of file that
a backup holds are taken from it, into the club's folder.
"""

import contextlib
import datetime as dt
import errno
import filecmp
import itertools
import lzma
import os
import re
import shutil
import sys
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO

from acblmerge.archive import migration
from acblmerge.archive.folders import (
    FORMAT_FILE,
    LOG,
    OLD_DECISIONS,
    SETTINGS_COPY,
    as_text,
    is_named_by_contents,
)
from acblmerge.archive.games import Archive, FiledGame, opened
from acblmerge.archive.log import Log
from acblmerge.archive.settings_copy import are_settings_lost
from acblmerge.club.folder import PATH_KEYS, SETTINGS, Club, open_club, settings_file
from acblmerge.club.log_damage import accept_the_loss, has_games
from acblmerge.club.upload import KNOWN_HOSTS
from acblmerge.model.sources import Foreign, Unusable
from acblmerge.publish import sent
from acblmerge.readers.sources import read_source
from acblmerge.settings.edit import edited
from acblmerge.settings.read import parse_settings, read_settings
from acblmerge.settings.values import Settings
from acblmerge.support import limits
from acblmerge.support.digests import file_digest
from acblmerge.support.files import LOCK_NAME, locked, move, replace_file
from acblmerge.support.problems import InputError, Progress, Severity, no_progress
from acblmerge.support.text import decode_text

REPLACED = "before-restore"
_DRAFT = ".restoring"
_GAMES = "games"
_UPLOAD_RECORDS = (sent.NAME, KNOWN_HOSTS)
# Of a logo, photos, a roster, pages and templates. Whatever a club.yaml names, no program is restored.
_NAMED_SUFFIXES = (
    ".png",
    ".jpg",
    ".jpeg",
    ".gif",
    ".webp",
    ".svg",
    ".csv",
    ".dat",
    ".txt",
    ".xlsx",
    ".html",
    ".xml",
    ".md",
    ".pdf",
    ".css",
)
_LEADS_ELSEWHERE = re.compile(r"\.{0,2}|[A-Za-z]:.*", re.DOTALL)
_NOT_ON_WINDOWS = re.compile(
    r'.*[<>:"|?*\x00-\x1f].*|.*[. ]|(?i:con|prn|aux|nul|com\d|lpt\d) *(\..*)?', re.DOTALL
)
# What zipfile raises for damage, a password, or a method that it lacks.
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)
# Bad bzip2 data, a seek to nowhere, and two members with one name. Any other OSError is the disk's.
_DAMAGE_ERRNOS = (None, errno.EINVAL, errno.EEXIST, errno.ENOTDIR)


def write_backup(club: Club, output: IO[bytes]) -> None:
    with (
        opened(club.games),
        zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zipped,
    ):
        zipped.write(club.settings.file or club.folder / SETTINGS, SETTINGS)
        named = _named_inside(club.settings, club.folder)
        for name in sorted(set(_files(club.folder, [_GAMES, *_UPLOAD_RECORDS, *named]))):
            if _belongs(name, named):
                # A name that is not UTF-8 cannot go into a zip as it is.
                zipped.write(club.folder / name, as_text(str(name)))


def left_out(club: Club) -> list[Path]:
    """What the settings name, but a backup does not hold."""
    named = _named_inside(club.settings, club.folder)
    included = [
        club.folder / name for name in named if (club.folder / name).is_dir() or _belongs(name, named)
    ]
    return [path for path in _named(club.settings) if path not in included]


@dataclass(frozen=True, slots=True)
class Backup:
    """A zip whose names and settings have been checked, and which is to be restored in `folder`."""

    folder: Path
    settings: Settings
    _zipped: zipfile.ZipFile
    _members: Mapping[PurePosixPath, zipfile.ZipInfo]  # by where each is to go

    @property
    def is_another_clubs(self) -> bool:
        """Going by its key, which is also new in a club that was set up afresh."""
        key = _latest_settings(self.folder).key
        return bool(key) and key != self.settings.key

    def restore(self, progress: Progress = no_progress) -> Path | None:
        """Take from it what the club lacks. Return where anything that it replaced has gone.

        The log is merged before the settings are put in place, so a restore that is cut short shows nothing.
        """
        draft, games, aside = self.folder / _DRAFT, self.folder / _GAMES, _next_place(self.folder)
        with locked(self.folder):
            shutil.rmtree(draft, ignore_errors=True)
            try:
                self._unpack(draft, progress)
                backed_up = Archive(draft / _GAMES)
                backed_up.state  # noqa: B018  (refuses a backup from a later release)
                with opened(games) as archive:
                    was_lost = bool(archive.damage) or not archive.state.history
                    _take_games(backed_up, archive, aside / _GAMES)
                for name in self._members:
                    if name.parts[0] not in (_GAMES, SETTINGS) and not (self.folder / name).exists():
                        _put(draft / name, self.folder / name, aside / name)
                self._take_settings(draft / SETTINGS, aside)
                with opened(games) as archive:
                    # What was decided after the backup was made is gone, but the site still shows its effect.
                    if archive.damage or (was_lost and has_games(self.folder / "site")):
                        accept_the_loss(Club(self.folder, read_settings(self.folder / SETTINGS)), archive)
            finally:
                shutil.rmtree(draft, ignore_errors=True)
        return aside if aside.exists() else None

    def _unpack(self, draft: Path, progress: Progress) -> None:
        # zipfile gives no more than the size that a member declares.
        size = sum(member.file_size for member in self._members.values())
        if size > shutil.disk_usage(self.folder).free:
            raise InputError(
                "backup-too-large",
                f"The backup needs {size // 2**20:,} MB, and the disk has less than that free. Nothing was "
                "changed. Free some space and try again.",
            )
        (draft / _GAMES).mkdir(parents=True)
        for done, (name, member) in enumerate(self._members.items()):
            progress("Unpacking the backup", done, len(self._members))
            with _reading():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                with self._zipped.open(member) as packed, (draft / name).open("xb") as file:
                    shutil.copyfileobj(packed, file)
            # Of two copies of a game, the one saved later is the correction.
            with contextlib.suppress(ValueError, OverflowError, OSError):
                saved = dt.datetime(*member.date_time).timestamp()
                os.utime(draft / name, (saved, saved))

    def _take_settings(self, backed_up: Path, aside: Path) -> None:
        """Restore the backup's settings, but only if the club's own are lost or were made afresh."""
        present, latest = _present_settings(self.folder), _latest_settings(self.folder)
        if latest.file and latest.key == self.settings.key:
            if latest != present:
                _replace_settings(self.folder, latest.file, latest, aside)
        else:
            _replace_settings(self.folder, backed_up, self.settings, aside)


def _take_games(backed_up: Archive, archive: Archive, aside: Path) -> None:
    """Copy in the backup's games.

    Originals never change, so of two at one path the club's own stays unless it is damaged.
    """
    games = archive.folder
    # An earlier release changed a game's folder in place, so two of one name may hold different copies.
    old = (game for game in archive.games() if not is_named_by_contents(game.folder))
    other_copies = {game.folder for game in old if _is_other_copy(game, backed_up.folder / game.folder.name)}
    for name in _files(backed_up.folder, [path.name for path in backed_up.folder.iterdir()]):
        if name.parts[0] in (LOG, FORMAT_FILE, SETTINGS_COPY) or (
            name.name == OLD_DECISIONS and (games / name).exists()
        ):
            continue
        ours, theirs = games / name, backed_up.folder / name
        if _is_damaged(ours, theirs) if ours.exists() else ours.parent not in other_copies:
            _put(theirs, ours, aside / name)
    archive.log.take_in(Log(backed_up.folder).files())
    merged = Archive(games)
    if not migration.is_migrated(backed_up.folder):
        merged.log.assume(migration.migrate(backed_up.folder, [], merged.state))
    merged.save()


def _is_damaged(ours: Path, theirs: Path) -> bool:
    if filecmp.cmp(ours, theirs, shallow=False):
        return False
    source = read_source(ours)
    has_errors = any(problem.severity is Severity.ERROR for problem in source.problems)
    return is_named_by_contents(ours.parent) or has_errors or isinstance(source.content, Foreign | Unusable)


def _is_other_copy(game: FiledGame, backed_up: Path) -> bool:
    """Whether the club's results file is sound, and is not the one in the backup's folder."""
    results = read_source(game.results_file)
    return bool(results.events) and results.digest != file_digest(backed_up / game.results_file.name)


def _put(source: Path, target: Path, aside: Path) -> None:
    if os.path.lexists(target):
        aside.parent.mkdir(parents=True, exist_ok=True)
        move(target, aside)
    target.parent.mkdir(parents=True, exist_ok=True)
    move(source, target)


def read_backup(file: IO[bytes], folder: Path) -> Backup:
    """A zip that she made herself of the club's whole folder will do too."""
    with _reading():
        zipped = zipfile.ZipFile(file)
        members = [
            (_place(each.filename), each) for each in zipped.infolist() if each.filename[-1:] not in "/\\"
        ]
        if len(members) > limits.BACKUP_FILES:
            raise _not_a_backup(f"it holds more than {limits.BACKUP_FILES:,} files")
        for member in zipped.infolist():
            # This compares the two copies of its name. With a damaged name, it would just be left out.
            zipped.open(member).close()
        found = [pair for pair in members if pair[0].name in (SETTINGS, f"{SETTINGS}.txt")]
        if not found:
            raise _not_a_backup(f"it holds no {SETTINGS}")
        top, settings_member = min(found, key=lambda pair: (len(pair[0].parts), pair[0]))
        with zipped.open(settings_member) as packed:
            text = decode_text(packed.read(4 * limits.YAML_BYTES + 1))
    try:
        settings = parse_settings(text, folder / SETTINGS)
    except InputError as error:
        reason = error.problem.message.replace(str(folder / SETTINGS), f"The backup's {SETTINGS}")
        raise InputError("backup-settings", f"{reason} Nothing was changed.") from error
    named = _named_inside(settings, folder)
    inside = ((name.relative_to(top.parent), each) for name, each in members if top.parent in name.parents)
    wanted = {name: each for name, each in inside if _belongs(name, named)}
    return Backup(folder, settings, zipped, {PurePosixPath(SETTINGS): settings_member} | wanted)


def restore_settings(folder: Path) -> None:
    """Replace a `club.yaml` that is gone or has lost its key with the copy that the last build kept."""
    copy = folder / _GAMES / SETTINGS_COPY
    with locked(folder):
        _replace_settings(folder, copy, read_settings(copy), _next_place(folder))


def _replace_settings(folder: Path, file: Path, settings: Settings, aside: Path) -> None:
    """Make this file the club's `club.yaml`, hiding and holding whatever the present settings do too."""
    data, path, present = (
        file.read_bytes(),
        folder / SETTINGS,
        (_present_settings(folder), _latest_settings(folder)),
    )
    if since := [who for each in present for who in each.hide if who not in settings.hide]:
        data = edited(data, path, {"hide": [*settings.hide, *dict.fromkeys(since)]})
    if any(each.hold_hands for each in present) and not settings.hold_hands:
        data = edited(data, path, {"hold_hands": True})
    if replaced := settings_file(folder):
        aside.mkdir(parents=True, exist_ok=True)
        move(replaced, aside / replaced.name)
    replace_file(path, data)


def _latest_settings(folder: Path) -> Settings:
    """The club's settings or, if they are lost, those of its last build."""
    present = _present_settings(folder)
    if present.file and not are_settings_lost(present, folder / _GAMES):
        return present
    try:
        return read_settings(folder / _GAMES / SETTINGS_COPY)
    except InputError:
        return Settings()


def _next_place(folder: Path) -> Path:
    """For what a restore replaces."""
    places = (folder / REPLACED / str(number) for number in itertools.count(1))
    return next(place for place in places if not place.exists())


def _present_settings(folder: Path) -> Settings:
    """Return the folder's settings, or the defaults if they are missing or damaged."""
    try:
        return open_club(folder).settings
    except InputError:
        return Settings()


def _place(name: str) -> PurePosixPath:
    """Some Windows programs write a zip's names with backslashes."""
    parts = re.split(r"[/\\]", name)
    for part in parts:
        if _LEADS_ELSEWHERE.fullmatch(part) or (sys.platform == "win32" and _NOT_ON_WINDOWS.fullmatch(part)):
            raise _not_a_backup(f"it holds {name[:200]!r}, which cannot be a file in a club's folder")
    return PurePosixPath(*parts)


def _belongs(name: PurePosixPath, named: Iterable[PurePosixPath]) -> bool:
    if name.parts[0] == _GAMES:
        return len(name.parts) > 1 and name.name != LOCK_NAME
    return str(name) in _UPLOAD_RECORDS or (
        name.suffix.lower() in _NAMED_SUFFIXES
        and name.parts[0].lower() not in (_GAMES, "site", REPLACED, f"{SETTINGS}.txt")
        and not any(part.startswith(".") for part in name.parts)
        and any(name.is_relative_to(each) for each in named)
    )


def _named(settings: Settings) -> list[Path]:
    return [path for key in PATH_KEYS if (path := getattr(settings, key))]


def _named_inside(settings: Settings, folder: Path) -> list[PurePosixPath]:
    inside = (path.relative_to(folder) for path in _named(settings) if folder in path.parents)
    return [PurePosixPath(*path.parts) for path in inside if ".." not in path.parts]


def _files(folder: Path, names: Iterable[str | PurePosixPath]) -> Iterator[PurePosixPath]:
    """Each of these files, or all that is in each of these folders. One that cannot be read is an error."""
    for name in map(PurePosixPath, names):
        if (folder / name).is_dir():
            yield from _files(folder, [name / inner.name for inner in (folder / name).iterdir()])
        elif (folder / name).is_file():
            yield name


@contextlib.contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (*_DAMAGE, OSError) as error:
        if isinstance(error, OSError) and error.errno not in _DAMAGE_ERRNOS:
            raise
        raise _not_a_backup("it is damaged, or is another kind of file") from error


def _not_a_backup(reason: str) -> InputError:
    return InputError(
        "not-a-backup",
        f"That file cannot be restored: {reason}. Nothing was changed. Choose the zip whose name starts with "
        "acblmerge-backup, or copy it again from the computer that made it.",
    )
