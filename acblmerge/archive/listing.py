"""What the folders of inputs hold. A run asks several times, and an archive has thousands."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from acblmerge.archive.decisions import GameDecisions, read_decisions
from acblmerge.archive.folders import DECISIONS, FolderLevel, files_from, look_into
from acblmerge.support.problems import InputError, Problem, Problems


@dataclass(frozen=True, slots=True)
class ListedFolder:
    path: Path
    files: tuple[Path, ...]
    is_filed: bool
    decisions: GameDecisions | None = None  # of a filed game, if its `game.json` can be read
    problem: Problem | None = None  # why it cannot, if it is there


class FolderListing:
    """Looks into each filed game's folder once. Whoever changes one has it forgotten."""

    def __init__(self) -> None:
        self._filed: dict[tuple[Path, str], ListedFolder] = {}  # by parent and name
        self._stamps: dict[Path, object] = {}  # from just before each was looked into

    def under(self, top: Path, problems: Problems) -> Iterator[ListedFolder]:
        """The folder and those within it, in order. A filed game's counts as one."""
        self._stamps[top] = _stamp(top)
        if (level := look_into(top, problems)) is None:
            return
        if level.is_filed:
            yield self._filed_folder(top, level, problems)
            return
        yield ListedFolder(top, tuple(level.files), is_filed=False)
        for name in level.subfolders:
            if known := self._filed.get((top, name)):
                yield known
            elif not (folder := top / name).is_symlink():
                yield from self.under(folder, problems)

    def forget(self, folder: Path) -> None:
        self._filed.pop((folder.parent, folder.name), None)

    def changed_by_others(self) -> list[Path]:
        """Such as a program that keeps two computers' folders alike."""
        return [own.path for own in self._filed.values() if _stamp(own.path) != self._stamps[own.path]]

    def _filed_folder(self, folder: Path, level: FolderLevel, problems: Problems) -> ListedFolder:
        unread = Problems()
        listed = with_decisions(folder, tuple(files_from(folder, level, unread)))
        problems.extend(unread)
        if listed.decisions and not any(unread):
            self._filed[folder.parent, folder.name] = listed
        return listed


def _stamp(folder: Path) -> object:
    try:
        found = (folder.stat(), (folder / DECISIONS).stat())
    except OSError:
        return None
    return [(status.st_ino, status.st_size, status.st_mtime_ns) for status in found]


def with_decisions(folder: Path, files: tuple[Path, ...] = ()) -> ListedFolder:
    try:
        return ListedFolder(folder, files, True, read_decisions(folder))
    except InputError as error:
        return ListedFolder(folder, files, True, problem=error.problem)
