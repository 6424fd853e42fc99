"""The caches round the pipeline's stages. Each is keyed by all that its stage is given."""

import pickle
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from acblmerge.analysis.careers import Career
from acblmerge.build.discover import MergeInputs
from acblmerge.build.games import BatchOutline
from acblmerge.build.loose import FileOutline, Outlined, outline_file
from acblmerge.build.pages import Page
from acblmerge.model.events import Event
from acblmerge.model.paths import Files
from acblmerge.model.sources import Source
from acblmerge.model.summaries import Summary
from acblmerge.publish.writer import SiteWriter
from acblmerge.render.theme import Look
from acblmerge.support.cache import Cache, digest, encoded
from acblmerge.support.problems import Progress
from acblmerge.support.resources import folder_digest, program_digest
from acblmerge.support.workers import shared_workers

# It may be given some of the batch's files, already read.
Merge = Callable[[MergeInputs, Sequence[Source]], tuple[BatchOutline, dict[str, Event]]]

_WORTH_A_BAR = 50


# Each slot's latest key and outline. A command catalogues a club twice, and the window for every page.
_REMEMBERED: dict[tuple[Path, str], tuple[str, BatchOutline]] = {}


class MergeCache:
    """Round reading and merging. Outlines are kept between runs, and the events merged here for this one."""

    def __init__(
        self, cache: Cache, merge: Merge, progress: Progress, just_read: Iterable[Source] = ()
    ) -> None:
        """`just_read` saves reading their copies. Only what is said of a file depends on where it is."""
        self._just_read = {(s.digest, s.path.name): s for s in just_read if s.events and not s.problems}
        self.merge = merge
        self.pickled_events: dict[MergeInputs, bytes] = {}  # compact, and ready for a worker
        self._cache = cache
        self._progress = progress

    def outlines(self, batches: Sequence[MergeInputs]) -> Outlined:
        found = [self._stored(inputs) for inputs in batches]
        missing = [number for number, outline in enumerate(found) if outline is None]
        merge = partial(_merge_and_store, self.merge, self._cache)
        with shared_workers() as workers:
            answers = workers.spread(merge, [self._with_sources(batches[number]) for number in missing])
            for done, (job, answer) in enumerate(answers.rest()):
                found[missing[done]], self.pickled_events[job[0]] = answer or merge(job)
                if len(missing) >= _WORTH_A_BAR:
                    self._progress("Reading the games", done + 1, len(missing))
        return [(inputs, outline) for inputs, outline in zip(batches, found, strict=True) if outline]

    def files(self, loose: MergeInputs, slot: str) -> dict[Path, FileOutline]:
        """Outline each loose file by itself."""
        before = self._cache.get("loose", slot, dict[str, FileOutline]) or {}
        keys = {
            path: ascii(f"{program_digest()[:12]} {path} {sha}")
            for path, sha in zip(loose.batch.files, loose.digests, strict=True)
        }
        with shared_workers() as workers:
            answers = workers.spread(outline_file, [path for path, key in keys.items() if key not in before])
            read = {keys[path]: outline or outline_file(path) for path, outline in answers.rest()}
        found = {path: before.get(key) or read[key] for path, key in keys.items()}
        if read:
            known = {keys[path]: file for path, file in found.items() if not file.is_unreadable}
            self._cache.put("loose", slot, known)
        return found

    def _with_sources(self, inputs: MergeInputs) -> tuple[MergeInputs, list[Source]]:
        files = zip(inputs.batch.files, inputs.digests, strict=True)
        known = ((path, self._just_read.pop((sha, path.name), None)) for path, sha in files)
        return inputs, [replace(source, path=path) for path, source in known if source]

    def _stored(self, inputs: MergeInputs) -> BatchOutline | None:
        key, slot = _key_and_slot(inputs)
        earlier_key, outline = _REMEMBERED.get((self._cache.folder, slot), ("", None))
        if earlier_key != key and (outline := self._cache.get("games", slot, BatchOutline, key)):
            _REMEMBERED[self._cache.folder, slot] = key, outline
        return outline


def _merge_and_store(
    merge: Merge, cache: Cache, job: tuple[MergeInputs, list[Source]]
) -> tuple[BatchOutline, bytes]:
    inputs, sources = job
    outline, events = merge(inputs, sources)
    # Another program may have had a file open for a moment.
    if not any(problem.code == "file-unreadable" for problem in outline.problems):
        key, slot = _key_and_slot(inputs)
        cache.put("games", slot, outline, key)
    return outline, pickle.dumps(events)


def _key_and_slot(inputs: MergeInputs) -> tuple[str, str]:
    """There is one slot for each place, so that corrections do not make the cache grow."""
    batch = inputs.batch
    place = (
        str(batch.filed_in.absolute())
        if batch.filed_in
        else f"{batch.files[0].absolute()} {len(batch.files)}"
    )
    return digest(encoded((program_digest(), inputs))), place


class PageCache:
    """Round rendering. The site holds the pages themselves, so this keeps only their files' hashes."""

    def __init__(self, site: SiteWriter, cache: Cache, look: Look) -> None:
        self._site = site
        self._cache = cache
        self._shared = encoded(
            (program_digest(), look, folder_digest(look.templates) if look.templates else "")
        )
        self._slot = str(site.folder.resolve())
        self._before = cache.get("sites", self._slot, dict[str, dict[str, str]]) or {}
        self._hashes: dict[str, dict[str, str]] = {}
        # Many pages share one summary. Each is held, so that its id is not used again.
        self._digests: dict[int, str] = {}
        self._held: list[Summary] = []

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
        return digest(self._shared + encoded((page.path, self._in_brief(page.inputs))))

    def _in_brief(self, value: object) -> object:
        """With a digest in place of each summary. A career is made from its summaries alone."""
        if isinstance(value, Summary):
            if id(value) not in self._digests:
                self._held.append(value)
                self._digests[id(value)] = digest(encoded(value, in_order=True))
            return self._digests[id(value)]
        if isinstance(value, Career):
            return value.player.person, self._in_brief(value.summaries)
        if isinstance(value, list | tuple):
            return [self._digests.get(id(item)) or self._in_brief(item) for item in value]
        return value
