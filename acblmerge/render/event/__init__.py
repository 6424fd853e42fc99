"""The page of one event."""

from acblmerge.model.events import Event
from acblmerge.model.paths import Files
from acblmerge.render.event.context import EventContext
from acblmerge.render.theme import Theme

# The views are imported on first use: a build that finds every page in its cache needs only the context.


def render_event(event: Event, context: EventContext, theme: Theme) -> Files:
    """Render the event's folder in a site, and the style sheet and script that its page loads."""
    from acblmerge.render.event.files import event_files

    return event_files(event, context, theme)


def render_event_page(event: Event, context: EventContext, theme: Theme) -> bytes:
    """Render the page alone, with no link to any other page of a site."""
    from acblmerge.render.event.files import lone_page

    return lone_page(event, context, theme)
