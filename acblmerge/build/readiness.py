"""While a large archive is being listed, another core gets ready to make its pages."""

import importlib

from acblmerge.build.pages import LARGE_ARCHIVE
from acblmerge.render.loader import COMPILED
from acblmerge.render.theme import compile_site_templates
from acblmerge.support.resources import program_digest
from acblmerge.support.workers import shared_workers

_SLOW_MODULES = ("build.pipeline", "render.field.pages", "render.season.pages")


def get_ready_for(games: int) -> None:
    """Of use only within `shared_workers`."""
    if games >= LARGE_ARCHIVE:
        with shared_workers() as workers:
            workers.get_ready(_prepare, then=COMPILED.adopt)


def _prepare() -> bytes:
    """Return the compiled templates, which the caller needs too."""
    for module in _SLOW_MODULES:
        importlib.import_module(f"acblmerge.{module}")
    program_digest()
    compile_site_templates()
    return COMPILED.exported()
