"""Files dropped on the page. They wait in a temporary folder until they are published."""

import itertools
import re
import shutil
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from acblmerge.archive.folders import filed_name
from acblmerge.model.sources import Results
from acblmerge.readers.sources import read_source

_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.IGNORECASE)
_LONGEST_NAME = 60


def is_device_name(name: str) -> bool:
    """Windows opens a device for these names, in any folder and with any extension."""
    return bool(_DEVICE.fullmatch(name))


def safe_name(given: str) -> str:
    """A plain file name like the one given, since a name such as 260119.ACM helps to match a file."""
    last = re.split(r"[/\\:]", given)[-1]
    name = re.sub(r"[^\w .()-]", "_", last)[-_LONGEST_NAME:].strip(". ") or "file"
    return f"_{name}" if is_device_name(name) else filed_name(Path(name))


@dataclass(frozen=True, slots=True)
class DroppedFiles:
    folder: Path

    def files(self) -> list[Path]:
        return sorted(path for path in self.folder.rglob("*") if path.is_file())

    def receive(self, uploads: Iterable[tuple[str, IO[bytes]]]) -> None:
        """Take files by name and content. One replaces its namesake from an earlier drop."""
        taken: set[Path] = set()
        for given, content in uploads:
            folders = itertools.chain([self.folder], (self.folder / f"~{n}" for n in itertools.count(2)))
            name = safe_name(given)
            path = next(folder / name for folder in folders if folder / name not in taken)
            taken.add(path)
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                with path.open("wb") as file:
                    shutil.copyfileobj(content, file)
            except OSError:
                path.unlink(missing_ok=True)
                raise

    def forget(self, published: Collection[str]) -> None:
        """Forget files by digest. With the last game go the rest, or they would seem meant for the next."""
        sources = [read_source(path) for path in self.files()]
        games_left = any(isinstance(s.content, Results) and s.digest not in published for s in sources)
        for source in sources:
            if source.digest in published or not games_left:
                source.path.unlink()

    def clear(self) -> None:
        for path in self.files():
            path.unlink()
