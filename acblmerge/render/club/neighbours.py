"""The links from an event's page to the games before and after it, its other sessions and its tournament."""

from collections import defaultdict
from collections.abc import Sequence

from acblmerge.model import paths
from acblmerge.model.phrases import short_date
from acblmerge.model.summaries import Summary
from acblmerge.render.club.cards import Tournament
from acblmerge.render.club.sessions import combined_page, linked_sessions
from acblmerge.render.event.context import EventContext
from acblmerge.render.theme import Link


def event_contexts(
    summaries: Sequence[Summary], tournaments: Sequence[Tournament]
) -> dict[str, EventContext]:
    """Return each event's links to the games around it. `summaries` are from the earliest."""
    related: defaultdict[str, list[Link]] = defaultdict(list)
    for chain in linked_sessions(summaries):
        for game in chain:
            others = (
                Link(f"Session {other.heading.session_number}", paths.event_page(other.address))
                for other in chain
                if other is not game
            )
            related[game.address] += (*others, Link("Combined standings", combined_page(chain)))
    for tournament in tournaments:
        for game in tournament.games:
            related[game.address].append(Link(tournament.name, tournament.path))
    links = [None, *map(_link, summaries), None]
    return {
        summary.address: EventContext(
            previous=links[n], next=links[n + 2], sessions=tuple(related[summary.address])
        )
        for n, summary in enumerate(summaries)
    }


def _link(summary: Summary) -> Link:
    return Link(
        f"{summary.heading.name}, {short_date(summary.heading.date)}", paths.event_page(summary.address)
    )
