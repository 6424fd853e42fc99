"""Skips rendering a part of the site when the files already there were made from the same inputs."""

from collections.abc import Callable

from acblmerge.cache import Cache
from acblmerge.publish.writer import SiteWriter
from acblmerge.render.paths import Files
from acblmerge.site.fingerprints import fingerprint


class Pieces:
    def __init__(self, site: SiteWriter, cache: Cache, shared: object) -> None:
        """`shared` is what every piece depends on."""
        self._site = site
        self._cache = cache
        self._shared = fingerprint(shared)
        self._slot = str(site.folder.resolve())
        self._before: dict[str, dict[str, str]] = cache.get("sites", self._slot) or {}
        self._now: dict[str, dict[str, str]] = {}

    def make(
        self, inputs: object, render: Callable[[], Files], repeatable: Callable[[], bool] = lambda: True
    ) -> bool:
        """Have the site hold what `render` gives, which must depend on `inputs` alone. Say if it was called.

        `repeatable` is asked afterwards whether another run would give the same.
        """
        key = fingerprint(self._shared, inputs)
        if key in self._before and self._site.keep(self._before[key]):
            self._now[key] = self._before[key]
            return False
        hashes = self._site.put(render())
        if repeatable():
            self._now[key] = hashes
        return True

    def save(self) -> None:
        self._cache.put("sites", self._slot, self._now)
