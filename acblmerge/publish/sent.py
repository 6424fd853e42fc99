"""What has left this computer, by upload or by zip, so that whatever has not is still known after a restart.

It holds no decision. Losing it loses no change: everything then counts as unsent.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec
import platformdirs

from acblmerge.publish.manifest import Manifest
from acblmerge.support.digests import digest
from acblmerge.support.files import replace_file
from acblmerge.support.formats import check_format
from acblmerge.support.problems import InputError, Remedy
from acblmerge.support.store import cache_folder

NAME = ".acblmerge-sent.json"
FORMAT = 1
_MANIFESTS_KEPT = 200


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
    before_zips: dict[str, str] | None = None  # `files` as last uploaded, if a zip has been taken since
    manifests: tuple[str, ...] = ()  # the fingerprints of those that builds here have replaced
    uploaded_to: str = ""
    uploads: tuple[str, ...] = ()  # the fingerprints of the manifests uploaded there, the latest last
    failure: Failure | None = None  # of the last upload
    log_uploaded: tuple[str, ...] = ()  # the ids of the log's latest entries at the last that went through
    saves: int = 0  # how often it has been written

    @property
    def uploaded(self) -> dict[str, str]:
        """The SHA-256 of each file at the last upload. A zip may never have reached the server."""
        return self.files if self.before_zips is None else self.before_zips

    def to_take_down(self, site: Manifest) -> set[str]:
        """The pages and downloads that were uploaded, and that the site no longer has."""
        return {path for path in self.uploaded.keys() - site.files.keys() if not path.startswith("assets/")}

    def after_build(self, before: str, after: Manifest, stale: dict[str, str]) -> "SentRecord":
        """Return the record as it stands after a build.

        `before` is the fingerprint of the manifest that the build replaces; `stale`, what it deletes.
        """
        deleted = {path: sha for path, sha in (self.deleted | stale).items() if path not in after.files}
        to_delete = tuple(sorted(deleted.keys() & {*self.to_delete, *stale}))
        return replace(self, deleted=deleted, to_delete=to_delete, manifests=_with(self.manifests, before))

    def after_zip(self, site: Manifest) -> "SentRecord":
        before_zips = self.uploaded if self.uploaded_to else None
        return replace(self, files=site.files, to_delete=(), before_zips=before_zips)

    def after_upload(self, site: Manifest, place: str, latest: Iterable[str]) -> "SentRecord":
        uploads = _with(self.uploads if place == self.uploaded_to else (), site.fingerprint)
        return SentRecord(
            site.files, self.deleted, (), None, self.manifests, place, uploads, None, (*latest,), self.saves
        )

    def after_failure(self, error: InputError) -> "SentRecord":
        problem = error.problem
        return replace(self, failure=Failure(problem.code, problem.message, problem.remedy))

    def is_uploaded(self, site: Manifest, place: str) -> bool:
        return not self.failure and self.uploaded_to == place and self.uploads[-1:] == (site.fingerprint,)

    def versions(self, path: str) -> set[str]:
        """A file on the server that is one of these is ours, even if no manifest there says so."""
        return {known[path] for known in (self.files, self.deleted) if path in known}


def _with(fingerprints: tuple[str, ...], latest: str) -> tuple[str, ...]:
    return (*(other for other in fingerprints[-_MANIFESTS_KEPT:] if other != latest), latest)


def read_record(site: Path) -> SentRecord:
    """Return the later of a record and its spare: an old backup may have been copied over the first."""
    first, spare = _record_paths(site)
    if not first.exists():
        return _read(cache_folder() / "sent" / first.name)  # where 1.0.0 kept that of a site outside a club
    return max(map(_read, dict.fromkeys((first, spare))), key=lambda record: record.saves)


def _read(path: Path) -> SentRecord:
    try:
        document = msgspec.json.decode(path.read_bytes())
        check_format(document["format"], FORMAT, path)
        return msgspec.convert(document, SentRecord)
    except (FileNotFoundError, NotADirectoryError, msgspec.MsgspecError, ValueError, KeyError, TypeError):
        return SentRecord()


def save_record(site: Path, record: SentRecord) -> None:
    """Call it with the site locked."""
    data = msgspec.json.encode({"format": FORMAT, **msgspec.to_builtins(record), "saves": record.saves + 1})
    for path in dict.fromkeys(_record_paths(site)):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            replace_file(path, data)
        except OSError:
            if path.name == NAME:  # no build fails for want of a home folder
                raise


def _record_paths(site: Path) -> tuple[Path, Path]:
    """Return where a site's record is kept, and its spare. A club's is in its folder, to go with any copy."""
    name = f"{digest(bytes(site.resolve()))[:32]}.json"
    spare = platformdirs.user_data_path("acblmerge", False) / "sent" / name
    return site.parent / NAME if site.name == "site" and (site.parent / "games").is_dir() else spare, spare
