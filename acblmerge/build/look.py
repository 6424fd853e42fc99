"""The club's look, from its settings and its games."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from acblmerge.build.pictures import logo_file
from acblmerge.model import paths
from acblmerge.model.summaries import Summary
from acblmerge.render.theme import Link, Look
from acblmerge.settings.values import Settings
from acblmerge.support.cache import Cache
from acblmerge.support.problems import InputError, Problems


def lone_look(
    settings: Settings, summaries: Sequence[Summary], cache: Cache, problems: Problems
) -> tuple[Look, paths.Files]:
    """The look of a page that stands alone, and the files that it needs."""
    if settings.templates and not settings.templates.is_dir():
        raise InputError(
            "template-broken", f"{settings.templates} is not a folder. Correct `templates:` in club.yaml."
        )
    logo = logo_file(settings.logo, cache, problems) if settings.logo else {}
    look = Look(
        name=settings.name or _usual_club_name(summaries),
        logo=next(iter(logo), ""),
        color=settings.color,
        home_link=settings.home_link,
        header_html=settings.header_html,
        footer_html=settings.footer_html,
        templates=settings.templates,
    )
    return look, logo


def site_look(
    settings: Settings, summaries: Sequence[Summary], cache: Cache, problems: Problems
) -> tuple[Look, paths.Files]:
    look, files = lone_look(settings, summaries, cache, problems)
    navigation = (
        Link("Latest", paths.HOME),
        Link("Archive", paths.ARCHIVE),
        Link("Players", paths.PLAYERS),
        *([Link("Season", paths.SEASON)] if settings.season.enabled else []),
        *([Link("Field", paths.FIELD)] if settings.field.enabled else []),
    )
    return replace(look, navigation=navigation, site_address=settings.site_address), files


def _usual_club_name(summaries: Sequence[Summary]) -> str:
    """The club that nearly all the games name; a mixed collection belongs to none."""
    names = Counter(summary.heading.club_name for summary in summaries if summary.heading.club_name)
    usual = [name for name, count in names.items() if count > 0.75 * names.total()]
    return usual[0] if usual else "Bridge results"
