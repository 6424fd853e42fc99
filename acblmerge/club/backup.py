"""A club in one zip, to keep safe or to take to a new computer, and putting one back.

A restore deletes nothing: what it replaces is moved to `before-restore/<next number>/`. No name in the zip is
trusted, and only the kinds of file that a backup holds are taken from it, into the club's folder.
"""

import contextlib
import datetime as dt
import errno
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

from acblmerge.archive.club_memory import read_memory, save_memory
from acblmerge.archive.decisions import EventDecisions
from acblmerge.archive.folders import SETTINGS_COPY
from acblmerge.archive.games import Archive, opened
from acblmerge.club.folder import SETTINGS, Club, open_club, settings_file
from acblmerge.club.holds import keep_holding, keep_withdrawn
from acblmerge.club.upload import KNOWN_HOSTS
from acblmerge.model.events import Heading
from acblmerge.publish import sent
from acblmerge.publish.manifest import Manifest, read_manifest
from acblmerge.settings.edit import edited
from acblmerge.settings.read import parse_settings, read_settings
from acblmerge.settings.values import Settings
from acblmerge.support import limits
from acblmerge.support.files import LOCK_NAME, locked, move, replace_file
from acblmerge.support.problems import InputError, Progress, no_progress
from acblmerge.support.text import decode_text

REPLACED = "before-restore"
_DRAFT = ".restoring"
_GAMES = "games"
_UPLOAD_RECORDS = (sent.NAME, KNOWN_HOSTS)
# Of a logo, photos, a roster and templates. Whatever a club.yaml names, no program is restored.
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
                zipped.write(club.folder / name, re.sub("[\ud800-\udfff]", "_", str(name)))


def left_out(club: Club) -> list[Path]:
    """What the settings name, but a backup does not hold."""
    named = _named_inside(club.settings, club.folder)
    held = [club.folder / name for name in named if (club.folder / name).is_dir() or _belongs(name, named)]
    return [path for path in _named(club.settings) if path not in held]


@dataclass(frozen=True, slots=True)
class Backup:
    """A zip whose names and settings have been checked, and which is to be restored in `folder`."""

    folder: Path
    settings: Settings
    _zipped: zipfile.ZipFile
    _members: Mapping[PurePosixPath, zipfile.ZipInfo]  # by where each is to go

    def games_since(self) -> list[Heading]:
        """The games that are published here now from a results file that it does not hold."""
        held = {(member.file_size, member.CRC) for member in self._members.values()}
        club = Club(self.folder, _present_settings(self.folder))
        results = ((event.summary.heading, event.results_file.read_bytes()) for event in club.events())
        return [heading for heading, data in results if (len(data), zlib.crc32(data)) not in held]

    def restore(self, progress: Progress = no_progress) -> Path | None:
        """Put it in place, whole or not at all. Return where what it replaced has gone, if anything has."""
        draft = self.folder / _DRAFT
        with locked(self.folder):
            shutil.rmtree(draft, ignore_errors=True)
            try:
                self._unpack(draft, progress)
                self._keep_hidden(draft)
                self._keep_off_the_site(Archive(draft / _GAMES))
                return self._swap(draft)
            finally:
                shutil.rmtree(draft, ignore_errors=True)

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

    def _keep_hidden(self, draft: Path) -> None:
        """Someone who asked to be hidden after the backup was made has not asked to be shown."""
        known, restored = read_memory(self.folder / _GAMES).hidden, draft / SETTINGS
        present = _present_settings(self.folder)
        # Without its key, club.yaml may have lost a part of its list too.
        hidden = dict.fromkeys((*present.hide, *(() if present.key else known)))
        if since := [who for who in hidden if who not in self.settings.hide]:
            everyone = [*self.settings.hide, *since]
            replace_file(restored, edited(restored.read_bytes(), restored, {"hide": everyone}))
        if known:
            save_memory(draft / _GAMES, read_memory(draft / _GAMES).hiding_too(known), None)

    def _keep_off_the_site(self, restored: Archive) -> None:
        """The site's word counts too, since the games that it was made from may be what has been lost."""
        try:
            site = read_manifest(self.folder / "site")
        except InputError:
            site = Manifest()
        decided = Archive(self.folder / _GAMES).decided()
        keep_withdrawn(restored, decided, site)
        held = [
            EventDecisions.new(address, hold_hands=True) for address, game in site.games.items() if game.held
        ]
        keep_holding(restored, [*held, *decided])

    def _swap(self, draft: Path) -> Path | None:
        games = self.folder / _GAMES
        if games.is_dir():
            with opened(games):  # waits for a command that is at work. Windows cannot move a locked folder.
                pass
        others = [str(name) for name in self._members if name.parts[0] not in (_GAMES, SETTINGS)]
        aside = _next_place(self.folder)
        # club.yaml goes first and comes last, so that one club's settings never stand by another's games.
        going = [SETTINGS, f"{SETTINGS}.txt", _GAMES, *others]
        moves = [(self.folder / name, aside / name) for name in going if os.path.lexists(self.folder / name)]
        moves += [(draft / name, self.folder / name) for name in (*others, _GAMES, SETTINGS)]
        with contextlib.ExitStack() as undo:
            for source, target in moves:
                target.parent.mkdir(parents=True, exist_ok=True)
                move(source, target)
                undo.callback(move, target, source)
            undo.pop_all()
        return aside if aside.exists() else None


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
    # This computer's own records of the website are newer.
    wanted = {
        n: each for n, each in wanted.items() if not (str(n) in _UPLOAD_RECORDS and (folder / n).exists())
    }
    return Backup(folder, settings, zipped, {PurePosixPath(SETTINGS): settings_member} | wanted)


def restore_settings(folder: Path) -> None:
    """Replace a `club.yaml` that is gone or has lost its key with the copy that the last build kept."""
    copy, path = folder / _GAMES / SETTINGS_COPY, folder / SETTINGS
    with locked(folder):
        data, hidden = copy.read_bytes(), read_settings(copy).hide
        if since := [who for who in _present_settings(folder).hide if who not in hidden]:
            data = edited(data, path, {"hide": [*hidden, *since]})
        if present := settings_file(folder):
            (aside := _next_place(folder)).mkdir(parents=True)
            move(present, aside / present.name)
        replace_file(path, data)


def _next_place(folder: Path) -> Path:
    """For what a restore replaces."""
    places = (folder / REPLACED / str(number) for number in itertools.count(1))
    return next(place for place in places if not place.exists())


def _present_settings(folder: Path) -> Settings:
    """They may be missing or damaged, which is one reason to restore."""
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
    return [path for path in (settings.logo, settings.photos, settings.roster, settings.templates) if path]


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
