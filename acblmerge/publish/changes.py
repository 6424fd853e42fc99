"""What has changed in a site, and the zip that carries it to a server by hand."""

import re
import struct
import time
import zipfile
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from acblmerge.model import paths
from acblmerge.publish.local_site import LocalSite
from acblmerge.publish.manifest import Manifest, read_manifest
from acblmerge.publish.sent import SentRecord, read_record, save_record
from acblmerge.support.files import locked, move
from acblmerge.support.problems import InputError

DELETE_LIST = "files-to-delete.txt"
_OUR_COMMENT = b"Written by acblmerge"
_STATISTICS = re.compile(r"(season|field|races)/")
_ZIP_EPOCH = (1980, 1, 1, 0, 0, 0)
_GONE = b"""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="robots" content="noindex">
<meta name="viewport" content="width=device-width"><title>No longer here</title>
<p>This page is no longer here. <a href="%s">See the latest results</a>.</p></html>
"""


@dataclass(frozen=True, slots=True)
class Changes:
    site: Path
    upload: tuple[str, ...]  # paths within the site
    delete: tuple[str, ...]
    whole_site: bool  # every file is new

    @property
    def takes_down(self) -> list[str]:
        """The deletions that matter. An old style sheet tells nothing, and a cached page may need it."""
        return [path for path in self.delete if not path.startswith("assets/")]

    def __bool__(self) -> bool:
        return bool(self.upload or self.delete)


@dataclass(frozen=True, slots=True)
class ZippedSite:
    changes: Changes
    manifest: Manifest


def stand_in(path: str) -> bytes:
    """What a zip puts in place of a file that the site has lost, since unpacking deletes nothing."""
    return _GONE % ("../" * path.count("/") + paths.HOME).encode() if path.endswith(".html") else b""


def unsent(site: Path, again: Changes | None = None) -> Changes:
    """All that has changed since the last zip or upload, over any number of runs, with those of `again`."""
    return _unsent(site, read_manifest(site), read_record(site), again)


def to_tell(run: Changes) -> Changes:
    """What a webmaster who works by hand has to do after a run.

    One who has never taken a zip keeps up by some other means, so only deletions are repeated to him.
    """
    waiting = unsent(run.site)
    return replace(run, delete=waiting.delete) if waiting.whole_site else waiting


def in_safe_order(
    files: Iterable[str], site: Manifest, news: Collection[str] = (), new_files: Collection[str] = ()
) -> list[str]:
    """What a page needs comes before the page, a page before the links to it, and tonight's game first.

    `news` are the addresses of the games that were added or corrected.
    """
    age = {address: place for place, address in enumerate(sorted(site.games, reverse=True))}

    def turn(path: str) -> tuple[int, int, bool, bool, str]:
        folder = path.partition("/")[0]
        if folder in ("assets", "photos"):
            stage = 0
        elif folder in age:
            stage = 1 if folder in news else 2
        elif path in new_files:
            stage = 3
        else:
            stage = 6 if _STATISTICS.match(path) else 5 if folder == "players" else 4
        is_last = path == paths.HOME or path.endswith("/index.html")
        return (
            stage + (path == paths.HOME and stage == 3),
            age.get(folder, 0),
            is_last,
            path.endswith(".html"),
            path,
        )

    return sorted(files, key=turn)


def write_zip(
    site: Path, target: Path, *, whole: bool = False, again: Changes | None = None
) -> ZippedSite | None:
    """Write all that is unsent, or the whole site. None if there is nothing to zip.

    The whole site's zip overwrites and lists every file that the site ever lost, so it mends any server.
    `again` is an earlier zip's changes, which this one is to replace.
    Nothing counts as sent until `zip_delivered`.
    """
    check_zip_is_ours(target)
    with locked(site):
        manifest, record = read_manifest(site), read_record(site)
        changes = _unsent(site, manifest, record, again)
        if whole and manifest.files:
            everything = (*manifest.files, paths.MANIFEST)
            lost = {*changes.delete, *record.deleted} - manifest.files.keys()
            changes = Changes(site, everything, tuple(sorted(lost)), True)
        if not changes:
            return None
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{target.name}.new")
        try:
            _write(draft, changes, manifest)
            move(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    return ZippedSite(changes, manifest)


def zip_delivered(site: Path, zipped: Manifest) -> None:
    with locked(site):
        if read_manifest(site) == zipped:  # else the next zip is only larger than it need be
            save_record(site, read_record(site).after_zip(zipped))


def check_zip_is_ours(path: Path) -> None:
    """Stop rather than overwrite a zip that we did not make. It may be the only copy of a game."""
    if not path.is_file() or not path.stat().st_size:
        return
    try:
        with zipfile.ZipFile(path) as old:
            if old.comment == _OUR_COMMENT:
                return
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        pass
    raise InputError(
        "zip-not-ours",
        f"{path} was not written by acblmerge, so it is left as it is, and nothing was done. Give the zip "
        "that is to be written a new name, such as changes.zip.",
    )


def _unsent(site: Path, manifest: Manifest, record: SentRecord, again: Changes | None) -> Changes:
    if again:
        files = {path: record.files[path] for path in record.files.keys() - set(again.upload)}
        record = replace(record, files=files, to_delete=(*record.to_delete, *again.delete))
    upload = [path for path, sha in manifest.files.items() if record.files.get(path) != sha]
    delete = sorted({*record.to_delete, *record.files} - manifest.files.keys())
    upload += [paths.MANIFEST] if upload or delete else []
    return Changes(site, tuple(sorted(upload)), tuple(delete), whole_site=not record.files)


def _write(target: Path, changes: Changes, manifest: Manifest) -> None:
    names = [*in_safe_order(set(changes.upload) - {paths.MANIFEST}, manifest), paths.MANIFEST]
    site = LocalSite(changes.site)
    with zipfile.ZipFile(target, "w") as archive:
        archive.comment = _OUR_COMMENT
        for name in names:
            data = site.manifest_bytes if name == paths.MANIFEST else site.content(name)
            _add(archive, name, data, (site.folder / name).stat().st_mtime)
        for name in changes.takes_down:
            _add(archive, name, stand_in(name), time.time())
        if changes.delete:
            lines = "".join(f"{path}\r\n" for path in changes.delete)
            _add(archive, DELETE_LIST, lines.encode("ascii"), time.time())


def _add(archive: zipfile.ZipFile, name: str, data: bytes, modified: float) -> None:
    """A web server tells browsers that a page is unchanged unless its date has moved on."""
    member = zipfile.ZipInfo(name, max(time.localtime(modified)[:6], _ZIP_EPOCH))
    member.create_system = 3  # Unix, so that the permissions count
    member.external_attr = 0o100644 << 16  # readable by the web server once unpacked
    # The zip's own date is local time. This field has it in UTC, for a server in another time zone.
    member.extra = struct.pack("<2sHBI", b"UT", 5, 1, max(int(modified), 0))
    archive.writestr(member, data, zipfile.ZIP_DEFLATED)
