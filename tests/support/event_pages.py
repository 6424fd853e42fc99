"""Events made ready to render, and their pages on disk."""

import functools
from dataclasses import replace

from msgspec import structs

from acblmerge.analysis.analyser import Analyser
from acblmerge.analysis.strength import with_strength
from acblmerge.build.people import People
from acblmerge.merge.assemble import assemble
from acblmerge.model import paths
from acblmerge.readers.sources import read_source
from acblmerge.render.event.context import EventContext
from acblmerge.render.event.files import render_event
from acblmerge.render.theme import Link, Look, Theme
from acblmerge.settings.values import Settings
from acblmerge.support.problems import Problems
from acblmerge.support.store import Store
from tests.support.browsing import write_files

THEME = Theme(
    Look(name="Lakeside Bridge Club", navigation=(Link("Home", paths.HOME), Link("Help", paths.HELP)))
)


@functools.cache
def events_at(path):
    """The events of a results file, or of a folder with one game's files, as a build would publish them."""
    files = sorted(path.iterdir()) if path.is_dir() else [path]
    (game,) = assemble([read_source(file) for file in files]).games
    seats = [player for event in game.events for entry in event.entries for player in entry.players]
    people = People(seats, Settings(show_masterpoints=True))
    in_file = [event.address for event in game.results.content.events]
    events = sorted(game.events, key=lambda event: in_file.index(event.address))
    with Analyser(Store.default()) as analyser:
        return [analyser.analyse(people.published_event(with_strength(e)), Problems()) for e in events]


def event_at(path, section):
    (event,) = (event for event in events_at(path) if event.heading.first_section == section)
    return event


def publish(folder, event, **context):
    """Write an event's files into a site folder, and return its page."""
    write_files(folder, render_event(THEME, event, EventContext(**context)))
    return folder / paths.event_page(event.address)


def first_boards(event, count):
    """A real game with less to lay out."""
    return replace(event, groups=tuple(replace(g, boards=g.boards[:count]) for g in event.groups))


def with_player(event, entry_id, seat, **changes):
    def changed(entry):
        players = list(entry.players)
        players[seat] = structs.replace(players[seat], **changes)
        return structs.replace(entry, players=tuple(players))

    return replace(event, entries=tuple(changed(e) if e.id == entry_id else e for e in event.entries))


def go_to(page, anchor):
    page.evaluate("anchor => location.hash = anchor", anchor)


def table_text(page, rows):
    """The text of each cell of the rows that this selector finds."""
    return page.locator(rows).evaluate_all(
        r"rows => rows.map(row => [...row.cells].map(cell => cell.textContent.replace(/\s+/g, ' ').trim()))"
    )


def shown_text(page, rows):
    """Like `table_text`, without the words that this width of screen hides."""
    return page.locator(rows).evaluate_all(
        r"rows => rows.map(row => [...row.cells].map(cell => cell.innerText.replace(/\s+/g, ' ').trim()))"
    )
