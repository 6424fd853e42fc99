"""Files dropped on the page. They wait in a temporary folder until they are published."""

import itertools
import shutil
import tempfile
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from acblmerge.archive.folders import filed_name
from acblmerge.model.sources import Results
from acblmerge.readers.sources import read_source
from acblmerge.readers.zips import zipped_files
from acblmerge.support.files import safe_name
from acblmerge.support.problems import Problems
from acblmerge.support.store import Store
from acblmerge.support.unzipped import is_zip


@dataclass(frozen=True, slots=True)
class DroppedFiles:
    folder: Path

    def files(self) -> list[Path]:
        return sorted(path for path in self.folder.rglob("*") if path.is_file())

    def receive(self, uploads: Iterable[tuple[str, IO[bytes]]]) -> None:
        """Take files by name and content, and open any zip among them."""
        for path in filter(is_zip, self.save(uploads)):
            self._unzip(path)

    def save(self, uploads: Iterable[tuple[str, IO[bytes]]]) -> list[Path]:
        """Return where the files now are. One replaces its namesake from an earlier drop."""
        taken: set[Path] = set()
        for given, content in uploads:
            folders = itertools.chain([self.folder], (self.folder / f"~{n}" for n in itertools.count(2)))
            name = filed_name(Path(safe_name(given)))
            path = next(folder / name for folder in folders if folder / name not in taken)
            taken.add(path)
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                with path.open("wb") as file:
                    shutil.copyfileobj(content, file)
            except OSError:
                path.unlink(missing_ok=True)
                raise
        return sorted(taken)

    def _unzip(self, path: Path) -> None:
        """A zip that gives no files stays, to be spoken of like any other file that cannot be used."""
        home = self.folder / "~unzipped" / path.relative_to(self.folder)
        shutil.rmtree(home, ignore_errors=True)
        with tempfile.TemporaryDirectory() as scratch:
            for file in zipped_files(path, Store(Path(scratch)), Problems(), named=True):
                _, _, *within = file.parent.relative_to(Path(scratch).absolute()).parts
                target = home.joinpath(*within, filed_name(file))
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(file, target)
                path.unlink(missing_ok=True)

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
