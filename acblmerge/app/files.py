"""The files that the window may use, and which of them are worth reading first."""

import datetime as dt
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from heapq import nlargest
from pathlib import Path

from acblmerge.app.dropped import DroppedFiles
from acblmerge.archive.games import Archive
from acblmerge.build.discover import all_files
from acblmerge.club.folder import Club
from acblmerge.merge.matching.names import read_label
from acblmerge.support.digests import digest
from acblmerge.support.problems import InputError, Problems

_EPOCH = dt.date(1970, 1, 1)
_LATEST = 8  # of each kind of file, by the date in its name and again by when it was saved
_LATEST_UNDATED = 60  # hand records are often numbered, and made weeks ahead


def file_id(path: Path) -> str:
    """What a page calls a file. The browser never sends a path."""
    return digest(os.fsencode(path))[:20]


def files_by_id(ids: Sequence[str], club: Club, tray: DroppedFiles) -> list[Path]:
    """Find files among those dropped, those in the source folders and those already filed."""
    filed = Archive(club.games).every_file()
    known = {file_id(path): path for path in (*tray.files(), *source_files(club, Problems()), *filed)}
    if not ids or not known.keys() >= set(ids):
        raise InputError(
            "page-out-of-date",
            "A file of this game has been moved or published since that page was shown. "
            "Go back to the new games, and try again.",
        )
    return [known[id_] for id_ in dict.fromkeys(ids)]


def source_files(club: Club, problems: Problems) -> list[Path]:
    return all_files([folder for folder in club.settings.sources if folder.exists()], problems)


def is_named_as_game(path: Path) -> bool:
    return bool(re.fullmatch(r"\.ac[a-z]", path.suffix.lower()))


@dataclass(frozen=True, slots=True)
class DatedFile:
    """What can be told of a file without opening it."""

    path: Path
    days: frozenset[dt.date]  # that its name, or else its folder's, may mean
    saved: float

    @property
    def day(self) -> dt.date:
        """111230 could be a day of 2030, but not in a file that was saved before then."""
        past = (day for day in self.days if (day - _EPOCH).total_seconds() <= self.saved)
        return max(past, default=min(self.days, default=dt.date.min))


def dated_files(paths: Iterable[Path]) -> list[DatedFile]:
    found = []
    for path in paths:
        try:
            saved = path.stat().st_mtime
        except OSError:
            continue
        days = read_label(path.stem).dates or read_label(path.parent.name).dates
        found.append(DatedFile(path, frozenset(days), saved))
    return found


def recent_files(paths: Iterable[Path]) -> list[Path]:
    """The latest games, any just corrected, and what may go with them. Reading years of games is slow."""
    seen = dated_files(paths)
    kinds = defaultdict(list)
    for file in seen:
        kinds["game" if is_named_as_game(file.path) else file.path.suffix.lower()].append(file)
    chosen: set[DatedFile] = set()
    for files in kinds.values():
        chosen.update(nlargest(_LATEST, files, key=lambda file: (file.day, file.saved)))
        chosen.update(nlargest(_LATEST, files, key=lambda file: (file.saved, file.day)))
        chosen.update(nlargest(_LATEST_UNDATED, (f for f in files if not f.days), key=lambda f: f.saved))
    days = {day for file in chosen if is_named_as_game(file.path) for day in file.days}
    return [file.path for file in seen if file in chosen or file.days & days]
