"""The list of a site's pages. Each has a path, its inputs, and a renderer that is given only those."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from acblmerge.analysis.careers import Career, careers
from acblmerge.analysis.races import Period, with_later_sessions
from acblmerge.analysis.season.selection import select
from acblmerge.build.catalogue import CataloguedEvent
from acblmerge.build.competitions import Competitions
from acblmerge.build.people import with_published_names
from acblmerge.model import paths
from acblmerge.model.events import Event
from acblmerge.model.summaries import Summary
from acblmerge.render.club import pages as club
from acblmerge.render.club.announcements import EMBEDDED, render_embed
from acblmerge.render.club.cards import Tournament
from acblmerge.render.club.moved import render_moved
from acblmerge.render.club.namesakes import Namesakes
from acblmerge.render.club.neighbours import event_contexts
from acblmerge.render.club.players import PlayerContext, earlier_years, render_player, render_year, year_page
from acblmerge.render.club.schedule import render_calendar_files
from acblmerge.render.club.sessions import (
    combined_page,
    combined_pages,
    combined_pages_by_person,
    linked_sessions,
    render_combined,
)
from acblmerge.render.event.context import EventContext
from acblmerge.render.event.files import render_event
from acblmerge.render.field.pages import field_pages
from acblmerge.render.page import Page, page
from acblmerge.render.season import plain_files as season
from acblmerge.render.season.pages import season_pages
from acblmerge.render.theme import Theme
from acblmerge.settings.time_zones import computers_time_zone
from acblmerge.settings.values import Settings
from acblmerge.support.store import Store

_PDF = "hands.pdf"


def site_pages(
    events: Sequence[CataloguedEvent], summaries: list[Summary], kept: Sequence[Summary], settings: Settings
) -> Iterator[Page]:
    """List every page. `summaries` are the events', as published. `kept` games keep their old pages."""
    listed = sorted([*summaries, *kept], key=lambda summary: summary.heading.order)
    competitions = Competitions([event.summary for event in events], summaries, settings)
    tournaments = competitions.tournaments()
    published = list(zip(events, summaries, strict=True))
    yield from _event_pages(published, event_contexts(listed, tournaments), settings.publish_pdf)
    chains, everyone = linked_sessions(listed), careers(summaries)
    namesakes, combined = Namesakes(everyone), combined_pages(chains)
    yield from _lists_of_games(listed, combined, tournaments, settings)
    yield from _player_pages(everyone, namesakes, chains, settings.season.enabled)
    if settings.season.enabled:
        yield from _season_pages(summaries, namesakes, settings)
    yield from competitions.pages(namesakes, combined)
    for sessions in chains:
        yield page(combined_page(sessions), render_combined, sessions, namesakes.among(sessions))
    if settings.field.enabled:
        menu = "" if settings.season.enabled else "Field"
        yield from field_pages(summaries, settings.field, menu, Store.default())
    yield page(paths.HELP, club.render_help)


def _event_pages(
    events: Sequence[tuple[CataloguedEvent, Summary]], contexts: dict[str, EventContext], with_pdfs: bool
) -> Iterator[Page]:
    """List each event's page, and one at each of its former addresses that no other has taken."""
    for event, summary in events:
        context = contexts[event.address]
        if with_pdfs and event.pdf:
            context, path = replace(context, pdf=_PDF), f"{event.address}/{_PDF}"
            yield page(path, _copy, path, event.pdf, event.batch.files[event.pdf])
        yield Page(paths.event_page(event.address), _event_page, (event.whole, summary, context))
    moved = {old: summary.heading for event, summary in events for old in event.decisions.former_addresses}
    for address in sorted(moved.keys() - contexts.keys()):
        yield page(paths.event_page(address), render_moved, address, moved[address])


def _event_page(theme: Theme, event: Event, published: Summary, context: EventContext) -> paths.Files:
    return render_event(theme, with_published_names(event, published), context)


def _lists_of_games(
    listed: Sequence[Summary], combined: dict[str, str], tournaments: Sequence[Tournament], settings: Settings
) -> Iterator[Page]:
    def combined_of(shown: Sequence[Summary]) -> dict[str, str]:
        return {game.address: combined[game.address] for game in shown if game.address in combined}

    # The latest session first, but the events of one session in their own order.
    games = sorted(listed, key=lambda summary: summary.heading.order[:3], reverse=True)
    name_club = len({summary.heading.club_number for summary in games} - {""}) > 1
    by_month = club.by_month(games)
    counts = [(month, len(shown)) for month, shown in by_month.items()]
    latest = club.latest_entries(games, tournaments)
    on_home = [game for each in latest for game in (each.games if isinstance(each, Tournament) else [each])]
    yield page(
        paths.HOME,
        club.render_home,
        latest,
        counts,
        name_club,
        combined_of(on_home),
        settings.schedule,
        settings.notice,
        menu="Latest",
    )
    yield page(paths.ARCHIVE, club.render_archive, counts, next(iter(by_month.values()), []), menu="Archive")
    months = list(by_month)
    for later, month, earlier in zip([None, *months], months, [*months[1:], None], strict=False):
        shown = by_month[month]
        addresses = {game.address for game in shown}
        held = [each for each in tournaments if any(game.address in addresses for game in each.games)]
        yield page(
            month.path, club.render_month, month, shown, earlier, later, name_club, combined_of(shown), held
        )
    if settings.schedule:
        year = games[0].heading.date.year if games else None
        zone = settings.time_zone or computers_time_zone()
        yield page(paths.CALENDAR, render_calendar_files, settings.schedule, zone, year)
    yield page(paths.EMBED, render_embed, games[:EMBEDDED], name_club)
    if settings.site_address:
        yield page(paths.FEED, club.render_feed, games[: club.IN_FEED], name_club)


def _player_pages(
    everyone: Sequence[Career], namesakes: Namesakes, chains: Sequence[Sequence[Summary]], season: bool
) -> Iterator[Page]:
    listed = [(career.player, len(career.games), career.former_names) for career in everyone]
    yield page(paths.PLAYERS, club.render_players, listed, namesakes.notes, menu="Players")
    combined = combined_pages_by_person(chains)
    for career in everyone:
        person, name = career.player.person, career.player.name
        notes, her_combined = namesakes.around(person), combined.get(person, {})
        yield page(
            paths.player_page(person), render_player, career, PlayerContext(notes, her_combined, season)
        )
        for year in earlier_years(career):
            games_of_year = with_later_sessions(career.summaries, year, Period(year))
            context = PlayerContext(
                notes, {a: path for a, path in her_combined.items() if a.startswith(str(year))}
            )
            yield page(year_page(person, year), render_year, person, name, year, games_of_year, context)


def _season_pages(summaries: Sequence[Summary], namesakes: Namesakes, settings: Settings) -> Iterator[Page]:
    latest = max(
        (event.heading.date.year for event in select(summaries, settings.season).events), default=None
    )
    yield page(paths.CURRENT_SEASON, season.render_current, latest, menu="Season")
    style = season.SeasonStyle(settings.full_rankings, settings.field.enabled, namesakes.notes)
    yield from season_pages(summaries, settings.season, style, namesakes.among)


def _copy(theme: Theme, path: str, original: Path, sha: str) -> paths.Files:
    return {path: original.read_bytes()}
