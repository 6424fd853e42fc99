"""The built site, as an upload or a zip reads it. Only what a build wrote and checked can leave it."""

from contextlib import suppress
from pathlib import Path

from acblmerge.model import paths
from acblmerge.publish.manifest import read_manifest
from acblmerge.support.digests import digest
from acblmerge.support.problems import InputError, Remedy


class LocalSite:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest = read_manifest(folder)
        self.manifest_bytes = (folder / paths.MANIFEST).read_bytes()

    def size(self, path: str) -> int:
        with suppress(FileNotFoundError):
            return (self.folder / path).stat().st_size
        return -1

    def content(self, path: str) -> bytes:
        with suppress(FileNotFoundError):
            data = (self.folder / path).read_bytes()
            if digest(data) == self.manifest.files[path]:
                return data
        raise InputError(
            "upload-not-built",
            f"{self.folder / path} has been changed or deleted since the site was built. "
            "If the change is yours, keep a copy, since a build puts the file back.",
            Remedy.REBUILD,
        )
