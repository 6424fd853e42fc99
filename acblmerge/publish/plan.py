"""What an upload has to send and delete, worked out from what is on the server. It changes nothing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from acblmerge.model import paths
from acblmerge.publish.behind import GAME_FOLDER
from acblmerge.publish.changes import in_safe_order, stand_in
from acblmerge.publish.contents import ServerContents, looks_like_our_page
from acblmerge.publish.local_site import LocalSite
from acblmerge.publish.manifest import Manifest, is_site_path
from acblmerge.publish.sent import SentRecord
from acblmerge.publish.server import ServerFile
from acblmerge.support.digests import digest
from acblmerge.support.problems import Progress

# Beside the folders that change, an upload looks into this many of the latest games, and of the rest in turn.
_LATEST_CHECKED, _OTHERS_CHECKED = 8, 16
_WORTH_A_BAR = 500  # files
_NAMED_AS_OURS = re.compile(
    rf"{GAME_FOLDER.pattern}/(results\.json|hands(-\w+)?\.(pbn|gib|lin|pdf))|photos/[0-9a-f]{{12}}\.jpg"
    rf"|(assets|{GAME_FOLDER.pattern})/[\w-]+\.[0-9a-f]{{10}}\.\w+"
)


@dataclass(frozen=True, slots=True)
class UploadPlan:
    send: list[str]  # in order
    delete: list[str]
    news: set[str]  # the addresses of the games that were added or corrected
    left_alone: list[str]  # pages that someone has replaced with their own
    private: dict[str, ServerFile]  # what the web server may not read


class UploadPlanner:
    def __init__(
        self, site: LocalSite, server: ServerContents, record: SentRecord, *, check_all: bool, overwrite: bool
    ) -> None:
        """`overwrite` puts our pages back in place of any that were replaced."""
        self._site, self._server, self._record, self._overwrite = site, server, record, overwrite
        self._target: Manifest = site.manifest
        self._is_thorough = check_all and site.manifest_bytes == server.manifest_bytes and not server.pending
        self._left_alone: list[str] = []

    def plan(self, place: str, progress: Progress) -> UploadPlan:
        server, target = self._server, self._target
        checked, send = self._folders_to_check(), []
        for done, path in enumerate(sorted(target.files), 1):
            if len(target.files) > _WORTH_A_BAR and (done % 50 == 0 or done == len(target.files)):
                progress(f"Comparing with {server.label}", done, len(target.files))
            trusted = server.versions.get(path) == {target.files[path]} and path not in server.in_doubt
            if (not trusted or folder_of(path) in checked) and self._must_send(path):
                self._site.content(path)  # a site that needs building is found before anything changes
                send.append(path)
        ours_there = {*server.versions, *self._deleted_here(place), *self._known_by_look()}
        delete = [path for path in ours_there - target.files.keys() if server.has_file(path)]
        delete.sort(key=lambda path: (not path.endswith(".html"), path.startswith("assets/"), path))
        changed = set(map(folder_of, send))
        news = {a for a, game in target.games.items() if server.manifest.games.get(a) != game}
        news |= {a for a in changed & target.games.keys() if f"{a}/results.json" in send}
        order = in_safe_order(send, target, news, target.files.keys() - server.manifest.files.keys())
        return UploadPlan(order, delete, news, self._left_alone, self._private({*send, *self._left_alone}))

    def _folders_to_check(self) -> set[str]:
        """Where the manifest's word is not taken. Listing every folder would cost a request for each game."""
        server, target = self._server, self._target
        folders = set(map(folder_of, target.files))
        if self._is_thorough or any(server.top[name].is_private for name in server.top.keys() & folders):
            return folders
        latest = sorted(target.games)[-_LATEST_CHECKED:]
        others = sorted(folders - {"", "assets", *latest})
        start = int(target.fingerprint, 16) % (len(others) or 1)
        in_turn = (others[start:] + others[:start])[:_OTHERS_CHECKED]
        changing = {
            folder_of(path) for path, sha in target.files.items() if server.versions.get(path) != {sha}
        }
        missing = {folder for folder in folders if folder.partition("/")[0] not in server.top}
        return {"", "assets", *latest, *in_turn, *changing, *missing}

    def _must_send(self, path: str) -> bool:
        server, sha = self._server, self._target.files[path]
        found = server.find(path)
        if found is None or found.is_folder:
            if obstacle := server.obstacle(path):
                raise server.in_the_way(obstacle)
            return True
        versions = server.versions.get(path, set())
        is_as_listed = path in server.manifest.files and not self._touched_since_upload(found)
        if is_as_listed and versions == {sha} and found.size == self._site.size(path):
            return False
        if is_as_listed and sha not in versions and path != paths.HOME:  # which is the one that gets replaced
            return True
        data = server.connection.read(path)
        if digest(data) == sha:
            return False
        if digest(data) in {*versions, *self._record.versions(path)} or self._is_ours(path, data):
            return True
        if not server.has_manifest and not server.lost_its_manifest:
            raise server.in_the_way(path)
        if not self._overwrite:
            self._left_alone.append(path)
        return self._overwrite

    def _is_ours(self, path: str, data: bytes) -> bool:
        """Whether a file that no manifest vouches for is ours, though damaged, edited or left by a zip."""
        server = self._server
        if data == stand_in(path) or self._site.content(path).startswith(data):
            return True
        if path.endswith(".html"):
            return looks_like_our_page(data)
        is_in_our_folder = server.has_manifest and bool(_NAMED_AS_OURS.fullmatch(path))
        return path in server.versions or server.lost_its_manifest or is_in_our_folder

    def _touched_since_upload(self, found: ServerFile) -> bool:
        """Say whether a file on the server may have changed since we uploaded.

        Most servers give dates to the second, so one that equals the manifest's may be later.
        """
        uploaded = self._server.top[paths.MANIFEST].modified
        if found.modified is None or uploaded is None:
            return self._server.connection.reads_cheaply
        return found.modified > uploaded or (self._is_thorough and found.modified == uploaded)

    def _deleted_here(self, place: str) -> Iterator[str]:
        """What the site has lost, and the server may have although its manifest does not say so."""
        server, record = self._server, self._record
        is_kept_up = server.has_manifest and record.uploaded_to == place
        is_our_folder = server.has_manifest or server.lost_its_manifest
        for path in {*record.files, *record.deleted} - server.versions.keys() - self._target.files.keys():
            is_worth_a_look = not is_kept_up or path in record.to_delete or server.is_listed(folder_of(path))
            if is_worth_a_look and is_site_path(path) and server.has_file(path):
                data = server.connection.read(path)
                is_other_version = looks_like_our_page(data) or (
                    path in record.to_delete and bool(_NAMED_AS_OURS.fullmatch(path))
                )
                is_known = digest(data) in record.versions(path) or data == stand_in(path)
                if is_known or (is_our_folder and is_other_version):
                    yield path

    def _known_by_look(self) -> Iterator[str]:
        """On a server that has lost its manifest: the pages and hands that the site no longer has."""
        server, target = self._server, self._target
        if server.lost_its_manifest:
            folders = {*map(folder_of, target.files), *filter(GAME_FOLDER.fullmatch, server.top), "photos"}
            for folder in sorted(folders - {""}):
                is_ours = folder in target.games or folder in ("photos", "assets")
                is_ours = is_ours or server.is_our_page(paths.event_page(folder))
                for path in {f"{folder}/{name}" for name in server.listing(folder)} - target.files.keys():
                    is_page = path.endswith(".html") and is_site_path(path) and server.is_our_page(path)
                    if is_page or (is_ours and _NAMED_AS_OURS.fullmatch(path)):
                        yield path

    def _private(self, besides: set[str]) -> dict[str, ServerFile]:
        """Of our files and folders that were listed anyway, those that an earlier upload left unreadable."""
        server, files = self._server, self._target.files.keys()
        ours = {*files, *(folder for path in files for folder in folders_down_to(path))} - besides
        found = {path: server.find(path) for path in sorted(ours) if server.is_listed(folder_of(path))}
        return {path: file for path, file in found.items() if file and file.is_private}


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def folders_down_to(path: str) -> list[str]:
    parts = path.split("/")
    return ["/".join(parts[:depth]) for depth in range(1, len(parts))]
