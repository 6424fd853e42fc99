"""What an upload has to send and delete, worked out from what the server holds. It changes nothing."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from acblmerge.model import paths
from acblmerge.publish.changes import in_safe_order
from acblmerge.publish.holdings import ServerHoldings
from acblmerge.publish.manifest import Manifest, address_mark, is_site_path
from acblmerge.publish.sent import SentRecord
from acblmerge.publish.server import ServerFile
from acblmerge.support.cache import digest
from acblmerge.support.problems import InputError, Progress, Remedy

# Beside the folders that change, an upload looks into this many of the latest games, and of the rest in turn.
_LATEST_CHECKED, _OTHERS_CHECKED = 8, 16
_WORTH_A_BAR = 500  # files
_PLAYER_PAGE = re.compile(r"(?P<id>[0-9a-f]{12})(-\d{4})?\.html")
_BESIDE_A_GAME = ("results.json", "hands.pbn", "hands.gib", "hands.lin", "hands.pdf")


@dataclass(frozen=True, slots=True)
class WantedSite:
    """What the server is to hold."""

    folder: Path
    manifest: Manifest
    manifest_bytes: bytes
    ours: set[str]  # the paths that come from this computer
    made: paths.Files = field(default_factory=dict)  # those of them that are for the server alone

    def size(self, path: str) -> int:
        with suppress(FileNotFoundError):
            return len(self.made[path]) if path in self.made else (self.folder / path).stat().st_size
        return -1

    def content(self, path: str) -> bytes:
        with suppress(FileNotFoundError):
            data = self.made[path] if path in self.made else (self.folder / path).read_bytes()
            if digest(data) == self.manifest.files[path]:
                return data
        raise InputError(
            "upload-not-built",
            f"{self.folder / path} has been changed or deleted since the site was built. "
            "If the change is yours, keep a copy, since a build puts the file back.",
            Remedy.REBUILD,
        )


@dataclass(frozen=True, slots=True)
class UploadPlan:
    send: list[str]  # in order
    delete: list[str]
    news: set[str]  # the addresses of the games that were added or corrected


class UploadPlanner:
    def __init__(self, wanted: WantedSite, held: ServerHoldings, record: SentRecord, check_all: bool) -> None:
        self._wanted, self._target, self._held, self._record = wanted, wanted.manifest, held, record
        self._agree = wanted.manifest_bytes == held.manifest_bytes and not held.pending
        self._thorough = check_all and self._agree

    def plan(self, place: str, progress: Progress) -> UploadPlan | None:
        """None to leave the server alone."""
        held, target, ours = self._held, self._target, self._wanted.ours
        checked, send = self._folders_to_check(), []
        for done, path in enumerate(sorted(ours), 1):
            if len(ours) > _WORTH_A_BAR and (done % 50 == 0 or done == len(ours)):
                progress(f"Comparing with {held.label}", done, len(ours))
            trusted = held.claims.get(path) == {target.files[path]} and path not in held.in_doubt
            if (not trusted or folder_of(path) in checked) and self._differs(path):
                self._wanted.content(path)  # a site that needs building is found before anything changes
                send.append(path)
        ours_there = {*held.claims, *self._once_built_here(place), *self._forgotten()}
        delete = [path for path in ours_there - target.files.keys() if held.has_file(path)]
        if self._agree and not send and not delete and not held.scratch:
            return None
        news = {address for address, game in target.games.items() if held.finished.games.get(address) != game}
        news &= set(map(folder_of, ours))
        delete.sort(key=lambda path: (not path.endswith(".html"), path.startswith("assets/"), path))
        new_files = target.files.keys() - held.finished.files.keys()
        return UploadPlan(in_safe_order(send, target, news, new_files), delete, news)

    def _folders_to_check(self) -> set[str]:
        """Where the manifest's word is not taken. Listing every folder would cost a request for each game."""
        held, target = self._held, self._target
        folders = set(map(folder_of, target.files))
        if self._thorough:
            return folders
        latest = sorted(target.games)[-_LATEST_CHECKED:]
        others = sorted(folders - {"", "assets", *latest})
        start = int(target.mark, 16) % (len(others) or 1)
        in_turn = (others[start:] + others[:start])[:_OTHERS_CHECKED]
        changing = {folder_of(path) for path, sha in target.files.items() if held.claims.get(path) != {sha}}
        missing = {folder for folder in folders if folder.partition("/")[0] not in held.top}
        return {"", "assets", *latest, *in_turn, *changing, *missing}

    def _differs(self, path: str) -> bool:
        held, sha = self._held, self._target.files[path]
        found = held.find(path)
        if found is None or found.is_folder:
            if obstacle := held.obstacle(path):
                raise held.in_the_way(obstacle)
            return True
        claims = held.claims.get(path, set())
        if not claims:
            holds = digest(held.server.read(path))
            if holds not in {sha, *self._record.versions(path)} and not self._is_unlisted_but_ours(path):
                raise held.in_the_way(path)
            return holds != sha
        if sha not in claims or found.size not in (None, self._wanted.size(path)):
            return True
        if path not in held.finished.files:
            claims = claims | self._record.versions(path)
        elif self._touched_since_upload(found):
            claims = set()
        return (claims != {sha} or found.size is None) and digest(held.server.read(path)) != sha

    def _touched_since_upload(self, found: ServerFile) -> bool:
        """Most servers give dates to the second, so one that equals the manifest's may be later."""
        uploaded = self._held.top[paths.MANIFEST].modified
        if found.modified is None or uploaded is None:
            return self._held.server.reads_cheaply
        return found.modified > uploaded or (self._thorough and found.modified == uploaded)

    def _once_built_here(self, place: str) -> Iterator[str]:
        """Left behind in the days of zips, or by a server that has lost its manifest."""
        held, record = self._held, self._record
        is_known = held.has_manifest and record.uploaded_to == place
        for path in {*record.files, *record.deleted} - held.claims.keys() - self._target.files.keys():
            looked_at = (not is_known or path in record.to_delete) and is_site_path(path)
            if looked_at and held.has_file(path) and digest(held.server.read(path)) in record.versions(path):
                yield path

    def _forgotten(self) -> Iterator[str]:
        """The pages of hidden players and withdrawn games whose deletion a zip never carried.

        No manifest or record lists them, so they are known by their names and their look.
        """
        held, withdrawn = self._held, set(self._target.withdrawn)
        beside = {
            paths.event_page(name): [f"{name}/{other}" for other in _BESIDE_A_GAME]
            for name in held.top
            if address_mark(name) in withdrawn
        }
        for found in filter(None, map(_PLAYER_PAGE.fullmatch, held.listing("players"))):
            beside[f"players/{found[0]}"] = [f"photos/{found['id']}.jpg"]
        for page in beside.keys() - held.claims.keys() - self._target.files.keys():
            if held.is_our_page(page):
                yield from (page, *beside[page])

    def _is_unlisted_but_ours(self, path: str) -> bool:
        """Such a forgotten file may be wanted again."""
        held, (folder, _, name) = self._held, path.partition("/")
        if folder in self._target.games and name in (paths.HOME, *_BESIDE_A_GAME):
            path = paths.event_page(folder)
        elif not (folder == "players" and _PLAYER_PAGE.fullmatch(name)):
            return held.lost_its_manifest
        return held.lost_its_manifest or (path not in held.claims and held.is_our_page(path))


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]
