"""The links from an event's page to the games before and after it, and to its other sessions."""

from collections.abc import Sequence

from acblmerge.model import paths
from acblmerge.model.phrases import short_date
from acblmerge.model.summaries import Summary
from acblmerge.render.club.sessions import combined_page, linked_sessions
from acblmerge.render.event.context import EventContext
from acblmerge.render.theme import Link


def event_contexts(summaries: Sequence[Summary]) -> dict[str, EventContext]:
    """Return each event's links to the games around it. `summaries` are from the earliest."""
    sessions: dict[str, tuple[Link, ...]] = {}
    for chain in linked_sessions(summaries):
        for game in chain:
            others = (
                Link(f"Session {other.heading.session_number}", paths.event_page(other.address))
                for other in chain
                if other is not game
            )
            sessions[game.address] = (*others, Link("Combined standings", combined_page(chain)))
    links = [None, *map(_link, summaries), None]
    return {
        summary.address: EventContext(
            previous=links[n], next=links[n + 2], sessions=sessions.get(summary.address, ())
        )
        for n, summary in enumerate(summaries)
    }


def _link(summary: Summary) -> Link:
    return Link(
        f"{summary.heading.name}, {short_date(summary.heading.date)}", paths.event_page(summary.address)
    )
