"""While a large archive is being listed, another core gets ready to make its pages."""

import importlib

from acblmerge.build.pages import LARGE_ARCHIVE
from acblmerge.publish.manifest import Manifest
from acblmerge.render.loader import COMPILED
from acblmerge.render.theme import compile_site_templates
from acblmerge.support.workers import Workers

_SLOW_MODULES = ("build.pipeline", "render.field.pages", "render.season.pages")


def get_ready_for(site: Manifest, workers: Workers) -> None:
    if len(site.games) >= LARGE_ARCHIVE:
        workers.get_ready(_prepare, then=COMPILED.adopt)


def _prepare() -> bytes:
    """Return the compiled templates, which the caller needs too."""
    for module in _SLOW_MODULES:
        importlib.import_module(f"acblmerge.{module}")
    compile_site_templates()
    return COMPILED.exported()
