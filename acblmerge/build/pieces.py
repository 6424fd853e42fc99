"""Skips rendering a part of the site that an earlier build made from the same inputs."""

from base64 import b64decode, b64encode
from collections.abc import Callable
from functools import cached_property

from acblmerge.build.fingerprints import fingerprint
from acblmerge.model.paths import Files
from acblmerge.publish.writer import SiteWriter
from acblmerge.support.cache import Cache

# The site itself holds what was made, so the cache needs only the files' hashes. It also keeps this much
# of the latest rendering, which makes a game or two quick to build into another folder.
_RECENT_BYTES = 3_000_000


class Pieces:
    def __init__(self, site: SiteWriter, cache: Cache, shared: object) -> None:
        """`shared` is what every piece depends on."""
        self._site = site
        self._cache = cache
        self._shared = fingerprint(shared)
        self._slot = str(site.folder.resolve())
        self._hashes_before: dict[str, dict[str, str]] = cache.get("sites", self._slot) or {}
        self._hashes: dict[str, dict[str, str]] = {}
        self._recent: dict[str, dict[str, str]] = {}
        self._room = _RECENT_BYTES

    def make(
        self, inputs: object, render: Callable[[], Files], repeatable: Callable[[], bool] = lambda: True
    ) -> bool:
        """Have the site hold what `render` gives, which must depend on `inputs` alone. Say if it lacked it.

        `repeatable` is asked after rendering whether another run would give the same.
        """
        key = fingerprint(self._shared, inputs)
        if key in self._hashes_before and self._site.keep(self._hashes_before[key]):
            self._hashes[key] = self._hashes_before[key]
            return False
        copies = self._recent_before.get(key)
        files = {path: b64decode(text) for path, text in copies.items()} if copies else render()
        hashes = self._site.put(files)
        if copies or repeatable():
            self._hashes[key] = hashes
            self._room -= sum(map(len, files.values()))
            if self._room >= 0:
                self._recent[key] = {path: b64encode(data).decode("ascii") for path, data in files.items()}
        return True

    def save(self) -> None:
        self._cache.put("sites", self._slot, self._hashes)
        if self._recent:
            self._cache.put("sites", "recent", self._recent)

    @cached_property
    def _recent_before(self) -> dict[str, dict[str, str]]:
        return self._cache.get("sites", "recent") or {}
