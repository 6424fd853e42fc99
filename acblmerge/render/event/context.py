"""What an event's page needs to know beyond the event itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from acblmerge.render.theme import Link


@dataclass(frozen=True, slots=True)
class EventContext:
    previous: Link | None = None
    next: Link | None = None
    sessions: tuple[Link, ...] = ()  # the event's other sessions, its combined standings and its tournament
    pdf: str = ""  # href of the printed hand record, relative to the page

    # The rest serve the original ACBLmerge's flags. Their hrefs are used as given.
    downloads: tuple[tuple[str, str], ...] | None = None  # label and href; None offers the site's own files
    help_url: str | None = None  # None links to the site's help page, if the page is part of a site
    title: str = ""  # replaces the title made from the event's name and date
    overall_url: str = ""  # overall rankings, linked under the winners
    show_winners: bool = True
    american_results: bool = False  # `4♠ E 5` for `4♠ E +1`
    table_marker: bool = True  # a compass in the middle of each diagram
    name_links: Mapping[str, str] = field(default_factory=dict)  # a person's public id to an href
