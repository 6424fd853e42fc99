"""What the club writes itself, and what search engines are told of the site."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from acblmerge.model import paths
from acblmerge.render.club.moved import render_moved
from acblmerge.render.club.pages import club_page
from acblmerge.render.page import Page, page
from acblmerge.render.theme import Theme
from acblmerge.settings.values import Settings

_PLAIN_PAGE = re.compile(r"[\w./-]+\.html")
_DESCRIPTION = 160  # characters, which is as much as a search engine shows


@dataclass(frozen=True, slots=True)
class OwnPage:
    path: str
    title: str
    first_paragraph: str
    html: str
    in_menu: bool


def with_own_pages(results: Iterable[Page], club_pages: Sequence[OwnPage], settings: Settings) -> list[Page]:
    """Return all of a site's pages, and the sitemap of those that search engines may list."""
    pages = [*results, *(page(p.path, _render, p, menu=p.title if p.in_menu else "") for p in club_pages)]
    indexed = [
        p.path for p in pages if _has_content(p) and paths.may_be_indexed(p.path, settings.search_engines)
    ]
    if indexed and settings.site_address:
        pages.append(page(paths.SITEMAP, _render_sitemap, indexed))
    return pages


def _has_content(listed: Page) -> bool:
    """Not a download, a frame, or a page that only leads to another."""
    leads_on = listed.render is render_moved or listed.path in (paths.EMBED, paths.CURRENT_SEASON)
    return bool(_PLAIN_PAGE.fullmatch(listed.path)) and not leads_on


def _render(theme: Theme, club_written: OwnPage) -> paths.Files:
    about = textwrap.shorten(club_written.first_paragraph, _DESCRIPTION, placeholder="…")
    return club_page(theme, "own", club_written.path, club_written.title, about, body=club_written.html)


def _render_sitemap(theme: Theme, pages: Sequence[str]) -> paths.Files:
    return {paths.SITEMAP: theme.render("club/sitemap.xml", pages=pages)}
