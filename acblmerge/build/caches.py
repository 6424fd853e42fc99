"""The caches round the pipeline's stages. Each is keyed by all that its stage is given."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import acblmerge
from acblmerge.build.discover import MergeInputs
from acblmerge.build.games import BatchOutline
from acblmerge.build.pages import Page
from acblmerge.model.events import Event
from acblmerge.model.paths import Files
from acblmerge.publish.writer import SiteWriter
from acblmerge.render.theme import Look
from acblmerge.support.cache import Cache, digest, encoded
from acblmerge.support.problems import InputError
from acblmerge.support.resources import shipped


@dataclass(frozen=True, slots=True)
class _StoredOutline:
    key: str
    outline: BatchOutline


class MergeCache:
    """Round reading and merging. Outlines are kept between runs, and whole events for this one."""

    def __init__(
        self, cache: Cache, merge: Callable[[MergeInputs], tuple[BatchOutline, dict[str, Event]]]
    ) -> None:
        self._cache = cache
        self._merge = merge
        self._events: dict[MergeInputs, dict[str, Event]] = {}

    def outline(self, inputs: MergeInputs) -> BatchOutline:
        key = digest(encoded((_program(), inputs)))
        # One slot for each place, so that corrections do not make the cache grow.
        slot = str((inputs.batch.filed_in or inputs.batch.files[0]).absolute())
        if (stored := self._cache.get("games", slot, _StoredOutline)) and stored.key == key:
            return stored.outline
        outline, self._events[inputs] = self._merge(inputs)
        # Another program may have had a file open for a moment.
        if not any(problem.code == "file-unreadable" for problem in outline.problems):
            self._cache.put("games", slot, _StoredOutline(key, outline))
        return outline

    def event(self, inputs: MergeInputs, address: str) -> Event:
        if inputs not in self._events:
            self._events[inputs] = self._merge(inputs)[1]
        if address not in self._events[inputs]:
            raise InputError(
                "file-changed",
                f"A file of {address} changed while the site was being built. "
                "Nothing was published; try again.",
            )
        return self._events[inputs][address]


class PageCache:
    """Round rendering. The site holds the pages themselves, so this keeps only their files' hashes."""

    def __init__(self, site: SiteWriter, cache: Cache, look: Look) -> None:
        self._site = site
        self._cache = cache
        self._shared = encoded((_program(), look, _folder_digest(look.templates) if look.templates else ""))
        self._slot = str(site.folder.resolve())
        self._before = cache.get("sites", self._slot, dict[str, dict[str, str]]) or {}
        self._hashes: dict[str, dict[str, str]] = {}
        # Many pages share one summary. Each value is held, so that its id is not used again.
        self._digests: dict[int, tuple[object, str]] = {}

    def stale(self, pages: Iterable[Page]) -> list[Page]:
        """Keep the pages that the site already has, and return the others."""
        found = []
        for page in pages:
            key = self._key(page)
            if key in self._before and self._site.keep(self._before[key]):
                self._hashes[key] = self._before[key]
            else:
                found.append(page)
        return found

    def put(self, page: Page, files: Files, *, repeatable: bool) -> None:
        hashes = self._site.put(files)
        if repeatable:
            self._hashes[self._key(page)] = hashes

    def save(self) -> None:
        if self._hashes != self._before:
            self._cache.put("sites", self._slot, self._hashes)

    def _key(self, page: Page) -> str:
        return digest(self._shared + encoded((page.path, self._digest(page.inputs))))

    def _digest(self, value: object) -> str:
        if (known := self._digests.get(id(value))) is None:
            is_list = isinstance(value, list | tuple) and not hasattr(value, "_fields")
            parts = list(map(self._digest, value)) if is_list else value  # type: ignore[call-overload]
            known = self._digests[id(value)] = (value, digest(encoded(parts)))
        return known[1]


def _folder_digest(folder: Path, pattern: str = "*") -> str:
    files = sorted(path for path in folder.rglob(pattern) if path.is_file())
    return digest(b"\0".join(part for path in files for part in (bytes(path), path.read_bytes())))


@cache
def _program() -> tuple[str, ...]:
    """By content, not version number: an install from git changes without one."""
    code = _folder_digest(Path(acblmerge.__file__).parent, "*.py")
    return (code, _folder_digest(shipped("templates")), _folder_digest(shipped("static")))
