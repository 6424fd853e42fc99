"""Writes a site so that a kill or a full disk at any moment leaves whole pages, which the next run repairs.

New files are written in full to a work folder, and only then renamed into place. A journal is written
before the first rename, so files that reached the site but not the manifest are still known to be ours.
"""

import contextlib
import json
import shutil
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from acblmerge.model import paths
from acblmerge.model.paths import Files
from acblmerge.publish.changes import Changes
from acblmerge.publish.manifest import Manifest, fingerprint, is_site_path, read_manifest
from acblmerge.publish.sent import read_record, save_record
from acblmerge.support.digests import Digests, digest, stored_digests
from acblmerge.support.files import locked, move
from acblmerge.support.problems import InputError, Remedy


@contextlib.contextmanager
def writing(folder: Path) -> Iterator["SiteWriter"]:
    """Lock a site. Nothing in it changes unless `commit` is called."""
    if folder.exists() and not folder.is_dir():
        raise InputError(
            "file-in-the-way", f"{folder} is a file, where the site needs a folder.", Remedy.OTHER_SITE_FOLDER
        )
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder), stored_digests(f"site {folder.resolve()}") as digests:
        writer = SiteWriter(folder, digests)
        try:
            yield writer
        finally:
            writer.clear_staging()


class SiteWriter:
    def __init__(self, folder: Path, digests: Digests) -> None:
        self.folder = folder
        self._digests = digests
        self.previous = read_manifest(folder)
        self._staging = folder / paths.WORK_FOLDER / "new"
        self._journal = folder / paths.WORK_FOLDER / "journal.json"
        self._found: dict[str, str] = {}
        self.files: dict[str, str] = {}  # the SHA-256 of each that has been put or kept
        self._staged: dict[str, Path] = {}
        self._count = 0
        self._recovered = self._read_journal()
        self.clear_staging()

    def keep(self, files: Mapping[str, str]) -> bool:
        """Keep these files, given as SHA-256 by path, if the site already has every one. Say if it has."""
        intact = all(self._on_disk(path) == sha for path, sha in files.items())
        if intact:
            self._claim(files)
        return intact

    def put(self, files: Files) -> dict[str, str]:
        """Have these files in the site after `commit`. Return their SHA-256 by path."""
        # Every page brings its assets, whose names come from their content.
        hashes = {path: self.files.get(path) or digest(data) for path, data in files.items()}
        for path, sha in hashes.items():
            if path not in self.files and self._on_disk(path) != sha:
                self._check_way_is_clear(path)
                self._staged[path] = self._stage(files[path])
        self._claim(hashes)
        return hashes

    def has(self, path: str) -> bool:
        return path in self.files

    def contents(self, *, changed_only: bool) -> Iterator[tuple[str, bytes]]:
        """Yield the files that the site would have after `commit`, one at a time."""
        for path in self._staged if changed_only else self.files:
            yield path, self._staged.get(path, self.folder / path).read_bytes()

    def commit(self, about: Manifest = Manifest()) -> Changes:
        """Move the new files into place, and delete those of ours that were neither put nor kept.

        `about` is the new manifest, but for its files.
        """
        new_manifest = replace(about, files=self.files)
        stale = sorted({*self.previous.files, *self._recovered} - self.files.keys())
        upload = {path for path, sha in self.files.items() if self.previous.files.get(path) != sha}
        upload |= self._staged.keys()
        if upload or stale or new_manifest != self.previous:
            self._note_what_goes(new_manifest, stale)
            staged_manifest = self._stage(new_manifest.to_bytes())
            journal = [*self._recovered.items(), *((path, self.files[path]) for path in self._staged)]
            move(self._stage(json.dumps(journal).encode("ascii")), self._journal)
            for path in sorted(self._staged, key=_linked_before_linking):
                (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
                move(self._staged[path], self.folder / path)
                self._digests.written(f"{self.folder}/{path}", self.files[path])
            for path in stale:
                self._delete(path)
            move(staged_manifest, self.folder / paths.MANIFEST)
            upload.add(paths.MANIFEST)
        self._journal.unlink(missing_ok=True)
        return Changes(self.folder, tuple(sorted(upload)), tuple(stale), whole_site=not self.previous.files)

    def clear_staging(self) -> None:
        shutil.rmtree(self._staging, ignore_errors=True)
        with contextlib.suppress(OSError):
            self._staging.parent.rmdir()  # stays while it holds a journal

    def _claim(self, hashes: Mapping[str, str]) -> None:
        """Record that the site has these files. Only an asset, named by its content, may come twice."""
        if twice := [path for path in hashes if path in self.files and not path.startswith("assets/")]:
            raise ValueError(f"{twice[0]} is written twice")
        self.files.update(hashes)

    def _note_what_goes(self, new_manifest: Manifest, stale: list[str]) -> None:
        """Before it goes: afterwards nothing else would show that a server still has to lose it."""
        record, known = read_record(self.folder), self.previous.files | self._recovered
        if self.previous.files:
            before = fingerprint((self.folder / paths.MANIFEST).read_bytes())
            noted = record.after_build(before, new_manifest, {path: known[path] for path in stale})
            if noted != record:
                save_record(self.folder, noted)

    def _stage(self, data: bytes) -> Path:
        if not self._count:
            self._staging.mkdir(parents=True, exist_ok=True)
        self._count += 1
        path = self._staging / str(self._count)
        path.write_bytes(data)
        return path

    def _on_disk(self, path: str) -> str:
        if path not in self._found:
            self._found[path] = self._digests.of(f"{self.folder}/{path}")
        return self._found[path]

    def _read_journal(self) -> dict[str, str]:
        """Return the files that an interrupted run did move into place."""
        try:
            moves = json.loads(self._journal.read_bytes())
            return {path: sha for path, sha in moves if is_site_path(path) and self._on_disk(path) == sha}
        except (OSError, ValueError, TypeError):
            return {}

    def _check_way_is_clear(self, path: str) -> None:
        target = self.folder / path
        ours = path in self.previous.files or path in self._recovered
        obstacle = target if target.is_dir() or (target.exists() and not ours) else None
        if obstacle := obstacle or (target.parent if target.parent.is_file() else None):
            raise InputError(
                "file-in-the-way",
                f"{obstacle} was not written by acblmerge, and the site needs that name. "
                "Nothing was changed.",
                Remedy.OTHER_SITE_FOLDER,
            )

    def _delete(self, path: str) -> None:
        target = self.folder / path
        if target.is_file():
            target.unlink()
        if target.parent != self.folder:
            with contextlib.suppress(OSError):
                target.parent.rmdir()  # only if that was its last file


def _linked_before_linking(path: str) -> tuple[bool, bool, str]:
    """Assets and downloads first, the home page last."""
    return (path.endswith(".html"), "/" not in path, path)
