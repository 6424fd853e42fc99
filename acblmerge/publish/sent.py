"""What has left this computer, by upload or by zip, so that whatever has not is still known after a restart.

Losing the record loses no change: everything then counts as unsent.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec

from acblmerge.model import paths
from acblmerge.publish.manifest import Manifest, read_manifest
from acblmerge.support.cache import Cache, digest
from acblmerge.support.files import locked, replace_file
from acblmerge.support.problems import InputError, Remedy

NAME = ".acblmerge-sent.json"
FORMAT = 1
_UPLOADS_REMEMBERED = 200


@dataclass(frozen=True, slots=True)
class Failure:
    code: str
    message: str
    remedy: Remedy | None


@dataclass(frozen=True, slots=True)
class SentRecord:
    files: dict[str, str] = field(default_factory=dict)  # SHA-256 by path, as last sent
    deleted: dict[str, str] = field(default_factory=dict)  # likewise, all that the site had and has no more
    to_delete: tuple[str, ...] = ()  # those of them that went since the last sending
    undone: tuple[str, ...] = ()  # the manifest's facts that builds here have ended since the last upload
    uploaded_to: str = ""
    uploads: tuple[str, ...] = ()  # the marks of the manifests that were uploaded there, the latest last
    decisions: tuple[str, ...] = ()  # those of the latest
    restoring: bool = False  # the archive was replaced, so `undone` may not be the director's doing
    failure: Failure | None = None  # of the last upload

    def after_build(self, before: Manifest, after: Manifest, stale: dict[str, str]) -> "SentRecord":
        """`stale` are the files that the build deletes."""
        deleted = {path: sha for path, sha in (self.deleted | stale).items() if path not in after.files}
        return replace(
            self,
            deleted=deleted,
            to_delete=tuple(sorted(deleted.keys() & {*self.to_delete, *stale})),
            undone=tuple(sorted({*self.undone, *before.facts()} - after.facts())),
        )

    def after_zip(self, site: Manifest) -> "SentRecord":
        return replace(self, files=site.files, to_delete=())

    def after_upload(self, site: Manifest, place: str) -> "SentRecord":
        earlier = [mark for mark in self.uploads if mark != site.mark] if place == self.uploaded_to else []
        return replace(
            self.after_zip(site),
            undone=(),
            uploaded_to=place,
            uploads=(*earlier[-_UPLOADS_REMEMBERED:], site.mark),
            decisions=tuple(sorted(site.decisions())),
            restoring=False,
            failure=None,
        )

    def after_part(self, site: Manifest, there: Manifest) -> "SentRecord":
        """The server is ahead, and took only some of the site. Nothing of the other computer's is noted."""
        kept = {path: sha for path, sha in self.files.items() if path in there.files}
        return replace(self, files=kept | dict(site.files.items() & there.files.items()))

    def knowingly_undone(self) -> set[str]:
        """The facts that this club folder has had, so that an upload may end them."""
        return set() if self.restoring else {*self.undone, *self.decisions}

    def is_uploaded(self, site: Manifest, place: str) -> bool:
        return not self.failure and self.uploaded_to == place and self.uploads[-1:] == (site.mark,)

    def versions(self, path: str) -> set[str]:
        """A file on the server that is one of these is ours, even if no manifest there says so."""
        return {known[path] for known in (self.files, self.deleted) if path in known}


def read_record(site: Path) -> SentRecord:
    path = _record_path(site)
    try:
        document = msgspec.json.decode(path.read_bytes())
        if document["format"] > FORMAT:
            raise InputError(
                "newer-format", f"{path} was written by a newer acblmerge. Update acblmerge and try again."
            )
        return msgspec.convert(document, SentRecord)
    except (FileNotFoundError, NotADirectoryError, msgspec.MsgspecError, ValueError, KeyError, TypeError):
        return SentRecord()


def save_record(site: Path, record: SentRecord) -> None:
    """Call it with the site locked."""
    path = _record_path(site)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, msgspec.json.encode({"format": FORMAT, **msgspec.to_builtins(record)}))
    except OSError:
        if path.name == NAME:  # no run fails for want of a cache
            raise


@contextmanager
def archive_replaced(site: Path) -> Iterator[None]:
    """Around building a restored backup. What an older backup lacks has not been withdrawn."""
    if (site / paths.MANIFEST).exists():
        with locked(site):
            save_record(site, replace(read_record(site), restoring=True))
    yield
    with locked(site):
        record = read_record(site)
        standing = tuple(sorted(read_manifest(site).decisions().intersection(record.decisions)))
        undone = () if record.restoring else record.undone
        if (after := replace(record, restoring=False, undone=undone, decisions=standing)) != record:
            save_record(site, after)


def _record_path(site: Path) -> Path:
    """A club's record goes wherever its folder is copied. Any other site has no folder of ours around it."""
    if site.name == "site" and (site.parent / "games").is_dir():
        return site.parent / NAME
    return Cache.default().folder / "sent" / f"{digest(bytes(site.resolve()))[:32]}.json"
