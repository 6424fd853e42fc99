"""What is left at a game's old address after its date is corrected."""

from acblmerge.model import paths
from acblmerge.model.events import Heading
from acblmerge.render.club.pages import club_page
from acblmerge.render.theme import Theme


def render_moved(theme: Theme, former_address: str, heading: Heading) -> paths.Files:
    target = f"../{paths.event_page(heading.address)}"
    path = paths.event_page(former_address)
    return club_page(theme, "moved", path, "This game has moved", heading=heading, target=target)
