"""What the club writes itself, and what search engines are told of the site."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from acblmerge.model import paths
from acblmerge.render.club.pages import club_page
from acblmerge.render.theme import Theme

_DESCRIPTION = 160  # characters, which is as much as a search engine shows


@dataclass(frozen=True, slots=True)
class OwnPage:
    path: str
    title: str
    first_paragraph: str
    html: str
    in_menu: bool


def render_own_page(theme: Theme, page: OwnPage) -> paths.Files:
    about = textwrap.shorten(page.first_paragraph, _DESCRIPTION, placeholder="…")
    return club_page(theme, "own", page.path, page.title, about, body=page.html)


def render_sitemap(theme: Theme, pages: Sequence[str]) -> paths.Files:
    return {paths.SITEMAP: theme.render("club/sitemap.xml", pages=pages)}
