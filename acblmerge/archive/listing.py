"""What the folders of inputs hold. A run asks several times, and an archive has thousands."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from acblmerge.archive.folders import filed_files, look_into
from acblmerge.support.problems import Problems


@dataclass(frozen=True, slots=True)
class ListedFolder:
    path: Path
    files: tuple[Path, ...]
    is_filed: bool  # it holds one copy of a game, which `add` put there


class FolderListing:
    """Looks into each filed game's folder once, since such a folder does not change."""

    def __init__(self) -> None:
        self._filed: dict[tuple[Path, str], ListedFolder] = {}  # by parent and name

    def under(self, top: Path, problems: Problems) -> Iterator[ListedFolder]:
        """The folder and those within it, in order. A filed game's counts as one."""
        if (level := look_into(top, problems)) is None:
            return
        if level.is_filed:
            yield self.filed(top, problems)
            return
        yield ListedFolder(top, tuple(level.files), is_filed=False)
        for name in level.subfolders:
            if known := self._filed.get((top, name)):
                yield known
            elif not (folder := top / name).is_symlink():
                yield from self.under(folder, problems)

    def filed(self, folder: Path, problems: Problems) -> ListedFolder:
        """One filed game's folder. If it is gone, it has no files."""
        if known := self._filed.get((folder.parent, folder.name)):
            return known
        if not folder.exists():
            return ListedFolder(folder, (), is_filed=True)
        unread = Problems()
        listed = ListedFolder(folder, tuple(filed_files(folder, unread)), is_filed=True)
        problems.extend(unread)
        if not any(unread):
            self._filed[folder.parent, folder.name] = listed
        return listed

    def forget(self, folder: Path) -> None:
        """For a folder whose damaged files have been mended."""
        self._filed.pop((folder.parent, folder.name), None)
