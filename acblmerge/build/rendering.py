"""The rendering stage: makes the pages that a site lacks, or whose inputs have changed."""

from collections.abc import Sequence
from contextlib import closing
from functools import partial

from acblmerge.model.paths import HOME, Files
from acblmerge.publish.writer import SiteWriter
from acblmerge.render.page import Page
from acblmerge.render.theme import Look, Theme
from acblmerge.support.problems import Progress, reported
from acblmerge.support.resources import code_digest, design_digest, folder_digest
from acblmerge.support.store import Derived, Store, key_of
from acblmerge.support.workers import in_workers


def render_pages(pages: Sequence[Page], look: Look, site: SiteWriter, progress: Progress) -> set[str]:
    """Return the paths of those that were made. The site holds the pages, and the store only their hashes."""
    store, slot = Store.default(), f"pages {site.folder.resolve()}"
    common = key_of(code_digest(), design_digest(), look, look.templates and folder_digest(look.templates))
    keys = {page.path: key_of(common, page.path, page.inputs) for page in pages}
    before: dict[str, dict[str, str]] = store.get(slot) or {}
    hashes = {key: before[key] for key in keys.values() if key in before and site.keep(before[key])}
    stale = [page for page in pages if keys[page.path] not in hashes]

    # A worker can load what a page names by key. Other inputs take longer to send than to use here.
    by_key = {page.path for page in stale if any(isinstance(each, Derived) for each in page.inputs)}
    # Mix the two kinds, so that nobody waits. Sections' front pages take most memory, so they come last.
    stale.sort(key=lambda page: (page.path not in by_key and page.path.endswith(HOME), keys[page.path]))
    render = partial(_render, Theme(look), store)
    with closing(in_workers(render, [page for page in stale if page.path in by_key])) as from_workers:
        for page in reported(stale, len(stale), "Making pages", progress):
            hashes[keys[page.path]] = site.put(next(from_workers) if page.path in by_key else render(page))
    if hashes != before:
        store.put(slot, hashes)
    return {page.path for page in stale}


def _render(theme: Theme, store: Store, page: Page) -> Files:
    return page.render(theme, *store.loaded(page.inputs))
