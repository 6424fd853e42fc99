"""What a server holds, learnt with few requests: its manifest, and listings of the folders that matter.

An upload first leaves a *pending* manifest of the files that it is about to change, and deletes it last. So
after a killed run, from any computer, those files are known to be ours, and known to be in doubt.
"""

import re
from collections import defaultdict
from dataclasses import replace
from functools import cached_property

from acblmerge.model import paths
from acblmerge.publish.manifest import Manifest, parse_manifest
from acblmerge.publish.server import ServerConnection, ServerFile
from acblmerge.support.problems import InputError

PENDING = re.compile(r"acblmerge-pending-[0-9a-f]{12}\.json")
_OUR_STYLE_SHEET = re.compile(rb'rel="stylesheet" href="(\.\./)?assets/(club|event)\.[0-9a-f]{10}\.css"')
SCRATCH = re.compile(r"acblmerge-[0-9a-f]{12}\.(?:part|txt)")


class ServerHoldings:
    def __init__(self, server: ServerConnection, label: str) -> None:
        self.server = server
        self.label = label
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

    def has_file(self, path: str) -> bool:
        found = self.find(path)
        return found is not None and not found.is_folder

    def is_our_page(self, path: str) -> bool:
        """By the way that every release names its style sheets."""
        return self.has_file(path) and bool(_OUR_STYLE_SHEET.search(self.server.read(path)))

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

    def _with_pending(self, pending: list[Manifest | None]) -> Manifest:
        """The site as visitors have it: with the games that killed runs did get up, and no others."""
        whole = self.finished
        for path, sha in whole.files.items():
            self.claims[path].add(sha)
        for begun in filter(None, pending):
            self.in_doubt.update(begun.files)
            for path, sha in begun.files.items():
                self.claims[path].add(sha)
            arrived = {a: game for a, game in begun.games.items() if self.has_file(paths.event_page(a))}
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
