"""What every page of a site shares: its name, menu, logo and style sheet."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from acblmerge.build.pictures import logo_file
from acblmerge.model import paths
from acblmerge.model.summaries import Summary
from acblmerge.publish.writer import SiteWriter
from acblmerge.render.page import Page
from acblmerge.render.theme import Link, Look
from acblmerge.settings.values import Settings
from acblmerge.support.digests import digest
from acblmerge.support.problems import InputError, Problems
from acblmerge.support.text import decode_text


def look_of(
    settings: Settings,
    summaries: Sequence[Summary],
    pages: Sequence[Page],
    site: SiteWriter,
    problems: Problems,
) -> Look:
    """Return the look, and put its files in the site. A page that stands alone has no menu or address."""
    if settings.templates and not settings.templates.is_dir():
        raise InputError(
            "template-broken", f"{settings.templates} is not a folder. Correct `templates:` in club.yaml."
        )
    logo = logo_file(settings.logo, problems) if settings.logo else {}
    stylesheet = _stylesheet_file(settings.stylesheet, problems) if settings.stylesheet else {}
    menu = [Link(page.menu, page.path) for page in pages if page.menu]
    site.put(logo | stylesheet)
    return Look(
        name=settings.name or _usual_club_name(summaries),
        logo=next(iter(logo), ""),
        color=settings.color,
        stylesheet=next(iter(stylesheet), ""),
        dark_mode=settings.dark_mode,
        search_engines=settings.search_engines if menu or settings.search_engines == "all" else "none",
        home_link=settings.home_link,
        site_address=settings.site_address if menu else "",
        header_html=settings.header_html,
        footer_html=settings.footer_html,
        navigation=tuple(link for link in menu if not link.path.startswith(paths.OWN_PAGES)),
        own_pages=tuple(link for link in menu if link.path.startswith(paths.OWN_PAGES)),
        club_links=tuple(Link(*link) for link in settings.links),
        templates=settings.templates and settings.templates.resolve(),
    )


def _stylesheet_file(path: Path, problems: Problems) -> paths.Files:
    """Return the club's style sheet. Only a .css file is taken, so a slip cannot publish a private one."""
    if path.suffix.lower() != ".css" or not path.is_file():
        problems.warn(
            "page-left-out",
            f"{path} is not a .css file, so the site has its usual look. Correct `stylesheet:` in club.yaml.",
        )
        return {}
    style = decode_text(path.read_bytes()).encode("utf-8")
    return {f"assets/own.{digest(style)[:10]}.css": style}


def _usual_club_name(summaries: Sequence[Summary]) -> str:
    """The club that nearly all the games name; a mixed collection belongs to none."""
    names = Counter(summary.heading.club_name for summary in summaries if summary.heading.club_name)
    usual = [name for name, count in names.items() if count > 0.75 * names.total()]
    return usual[0] if usual else "Bridge results"
