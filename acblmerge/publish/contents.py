"""What is on a server, learnt with few requests: its manifest, and listings of the folders that matter.

An upload first leaves a *pending* manifest of the files that it is about to change, and deletes it last. So
after a killed run, from any computer, those files are known to be ours, and known to be in doubt.
"""

import re
from collections import defaultdict
from functools import cached_property

from acblmerge.model import paths
from acblmerge.publish.manifest import Manifest, parse_manifest
from acblmerge.publish.server import ListingCutError, ServerConnection, ServerFile
from acblmerge.support.problems import InputError

PENDING = re.compile(r"acblmerge-pending-[0-9a-f]{12}\.json")
SCRATCH = re.compile(r"acblmerge-[0-9a-f]{12}\.(?:part|txt)")
STAMP = re.compile(r"acblmerge-log-([0-9a-f]+)\.txt")  # see `behind.py`
_OUR_PAGE = re.compile(rb'href="(\.\./)*assets/[\w-]+\.[0-9a-f]{10}\.css"')


def looks_like_our_page(data: bytes) -> bool:
    """Every release names its style sheets in the same way."""
    return bool(_OUR_PAGE.search(data))


class ServerContents:
    def __init__(self, connection: ServerConnection, label: str) -> None:
        self.connection = connection
        self.label = label
        self.top = connection.listing("")
        self._listings = {"": self.top}
        self._cut: set[str] = set()  # the folders that the server listed only in part
        self.pending = sorted(filter(PENDING.fullmatch, self.top))
        self.scratch = sorted(filter(SCRATCH.fullmatch, self.top))
        self.stamps = {found[0]: found[1] for found in map(STAMP.fullmatch, self.top) if found}  # entry ids
        self.manifest_bytes = connection.read(paths.MANIFEST) if paths.MANIFEST in self.top else None
        manifest = None if self.manifest_bytes is None else self._parsed(self.manifest_bytes)
        self.has_manifest = manifest is not None
        self.manifest = manifest or Manifest()  # what the last whole upload left
        unfinished = list(filter(None, (self._parsed(connection.read(name)) for name in self.pending)))
        self.in_doubt = {path for begun in unfinished for path in begun.files}
        versions = defaultdict(set)
        for each in (self.manifest, *unfinished):
            for path, sha in each.files.items():
                versions[path].add(sha)
        self.versions: dict[str, set[str]] = dict(versions)  # the SHA-256s that each file of ours may have
        # The games that a visitor can open: with those that unfinished uploads did get up.
        self.games = {address: game for address, game in self.manifest.games.items() if address in self.top}
        for begun in unfinished:
            self.games |= {a: game for a, game in begun.games.items() if self.has_file(paths.event_page(a))}

    def listing(self, folder: str) -> dict[str, ServerFile]:
        """Empty if there is no such folder."""
        if folder not in self._listings:
            found = self.find(folder)
            try:
                self._listings[folder] = self.connection.listing(folder) if found and found.is_folder else {}
            except ListingCutError as cut:
                self._listings[folder] = cut.listed
                self._cut.add(folder)
        return self._listings[folder]

    def is_listed(self, folder: str) -> bool:
        """Whether looking into it would cost no request."""
        return folder in self._listings and folder not in self._cut

    def find(self, path: str) -> ServerFile | None:
        folder, _, name = path.rpartition("/")
        listed = self.listing(folder)
        if name not in listed and folder in self._cut and (found := self.connection.describe(path)):
            listed[name] = found
        return listed.get(name)

    def has_file(self, path: str) -> bool:
        found = self.find(path)
        return found is not None and not found.is_folder

    def is_our_page(self, path: str) -> bool:
        return self.has_file(path) and looks_like_our_page(self.connection.read(path))

    @cached_property
    def lost_its_manifest(self) -> bool:
        """The folder is ours all the same, as a damaged manifest or the home page shows."""
        return not self.has_manifest and (self.manifest_bytes is not None or self.is_our_page(paths.HOME))

    def obstacle(self, path: str) -> str:
        """What stands where this new file or one of its folders would go. Some servers ignore case."""
        folder, _, name = path.rpartition("/")
        if folder and not ((found := self.find(folder)) and found.is_folder):
            return folder if found else self.obstacle(folder)
        twin = next((other for other in self.listing(folder) if other.lower() == name.lower()), "")
        return twin and f"{folder}/{twin}".lstrip("/")

    def in_the_way(self, path: str) -> InputError:
        return InputError(
            "upload-in-the-way",
            f"{self.label} already has {path}, which acblmerge did not put there, and the site needs that "
            "name. Nothing was changed. Give the results a folder of their own, or move that out of the way.",
        )

    def _parsed(self, data: bytes) -> Manifest | None:
        try:
            return parse_manifest(data, f"The site on {self.label}")
        except ValueError:
            return None
