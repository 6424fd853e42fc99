"""What a server holds, learnt with few requests: its manifest, and listings of the folders that matter.

An upload first leaves a *pending* manifest of the files that it is about to change, and deletes it last. So
after a killed run, from any computer, those files are known to be ours, and known to be in doubt.
"""

import re
from collections import defaultdict
from dataclasses import replace

from acblmerge.model import paths
from acblmerge.publish.manifest import Manifest, parse_manifest
from acblmerge.publish.server import ServerConnection, ServerFile
from acblmerge.support.problems import InputError

PENDING = re.compile(r"acblmerge-pending-[0-9a-f]{12}\.json")
SCRATCH = re.compile(r"acblmerge-[0-9a-f]{12}\.(?:part|txt)")


class ServerHoldings:
    def __init__(self, server: ServerConnection, label: str) -> None:
        self.server = server
        self._label = label
        self._listings: dict[str, dict[str, ServerFile]] = {}
        self.top = self.listing("")
        self.pending = sorted(filter(PENDING.fullmatch, self.top))
        self.scratch = sorted(filter(SCRATCH.fullmatch, self.top))
        self.manifest_bytes = server.read(paths.MANIFEST) if paths.MANIFEST in self.top else None
        manifest = None if self.manifest_bytes is None else self._parsed(self.manifest_bytes)
        self.has_manifest = manifest is not None
        self.finished = manifest or Manifest()  # what the last whole upload left
        self.claims: dict[str, set[str]] = defaultdict(set)  # what each file of ours may hold
        self.in_doubt: set[str] = set()
        self.manifest = self._with_pending([self._parsed(server.read(name)) for name in self.pending])

    def listing(self, folder: str) -> dict[str, ServerFile]:
        """Empty if there is no such folder."""
        if folder not in self._listings:
            found = self.find(folder) if folder else ServerFile(is_folder=True)
            self._listings[folder] = self.server.listing(folder) if found and found.is_folder else {}
        return self._listings[folder]

    def find(self, path: str) -> ServerFile | None:
        folder, _, name = path.rpartition("/")
        return self.listing(folder).get(name)

    def obstacle(self, path: str) -> str:
        """What stands where this new file or one of its folders would go. Some servers ignore case."""
        folder, _, name = path.rpartition("/")
        if folder and not ((found := self.find(folder)) and found.is_folder):
            return folder if found else self.obstacle(folder)
        twin = next((other for other in self.listing(folder) if other.lower() == name.lower()), "")
        return twin and f"{folder}/{twin}".lstrip("/")

    def _parsed(self, data: bytes) -> Manifest | None:
        try:
            return parse_manifest(data, f"The site on {self._label}")
        except ValueError:
            return None

    def _with_pending(self, pending: list[Manifest | None]) -> Manifest:
        """The site as visitors have it: with the games that killed runs did get up, and no others."""
        whole = self.finished
        for path, sha in whole.files.items():
            self.claims[path].add(sha)
        for begun in filter(None, pending):
            self.in_doubt.update(begun.files)
            for path, sha in begun.files.items():
                self.claims[path].add(sha)
            arrived = {address: game for address, game in begun.games.items() if self._has_page(address)}
            whole = replace(
                whole,
                files=whole.files | {path: sha for path, sha in begun.files.items() if self.find(path)},
                games=whole.games | arrived,
                hidden=tuple({*whole.hidden, *begun.hidden}),
                withdrawn=tuple({*whole.withdrawn, *begun.withdrawn}),
                club=whole.club or begun.club,
            )
        self.claims = dict(self.claims)
        return replace(whole, games={a: game for a, game in whole.games.items() if a in self.top})

    def _has_page(self, address: str) -> bool:
        return self.find(paths.event_page(address)) is not None


def in_the_way(label: str, path: str) -> InputError:
    return InputError(
        "upload-in-the-way",
        f"{label} already has {path}, which acblmerge did not put there, and the site needs that name. "
        "Nothing was changed. Give the results a folder of their own, or move that out of the way.",
    )
