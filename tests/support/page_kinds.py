"""Finds the kinds of page from a site itself, so that a new kind is tested without being listed."""

import functools
import re

from tests.support.tags import start_tags

_VARYING = re.compile(r"^\d{4}-\d\d-\d\d[^/]*|(?<=/)[^/]*\d[^/]*")


def _parts(page):
    """What a page is made of: its elements and their classes."""
    for tag, attributes in start_tags(page):
        yield tag
        yield from (f"{tag}.{re.sub(r'[0-9]+', '', name)}" for name in attributes.get("class", "").split())


@functools.cache
def one_of_each_kind(site):
    """A few pages that between them have each shape of address, and each class on each element."""
    pages = {}
    for page in sorted(site.rglob("*.html"), key=lambda page: (-page.stat().st_size, page)):
        path = page.relative_to(site).as_posix()
        if b'http-equiv="refresh"' not in page.read_bytes():  # which only leads to another
            pages[path] = {*_parts(page), _VARYING.sub("*", path)}
    unseen, chosen = set().union(*pages.values()), []
    while unseen:
        chosen.append(max(pages, key=lambda path: len(pages[path] & unseen)))
        unseen -= pages[chosen[-1]]
    return sorted(chosen)


def shape_of(fragment):
    """`#pair-A1N` and `#pair-A2E` have one shape; `#play-1` and `#play-1-4HE` have two."""
    return re.sub(r"(-[^-]*[0-9A-Z][^-]*){2,}", "-*-*", re.sub(r"(?<=-)[^-]*[0-9A-Z][^-]*", "0", fragment))
