"""Where things are in a site. People link to these, so they never change."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from acblmerge.model.people import name_key

HOME = "index.html"
HELP = "help.html"
ARCHIVE = "archive/index.html"
PLAYERS = "players/index.html"
RACES = "races/index.html"
PAST_WINNERS = "races/winners.html"
SEASON = "season/index.html"
CURRENT_SEASON = "season/current.html"  # forwards to the latest year, so that the menu never changes
RATINGS_SCRIPT = "season/ratings.js"
CALENDAR = "schedule.ics"
FIELD = "field/index.html"
FEED = "feed.xml"
SITEMAP = "sitemap.xml"
OWN_PAGES = "club/"
OWN_PICTURES = "club/pictures/"
EMBED = "embed/latest.html"
MANIFEST = "acblmerge-manifest.json"
WORK_FOLDER = ".acblmerge-work"  # there only while a run is writing

# Rendered files by their path within the site, written with forward slashes.
Files = dict[str, bytes]


def event_page(address: str) -> str:
    # Named in full: from file:// a link to a folder shows a directory listing.
    return f"{address}/index.html"


def may_be_indexed(path: str, search_engines: str) -> bool:
    is_clubs_own = path == HOME or path.startswith(OWN_PAGES)
    return search_engines == "all" or (search_engines == "club" and is_clubs_own)


def player_page(public_id: str) -> str:
    return f"players/{public_id}.html"


def scorecard(address: str, entry_id: str) -> str:
    return f"{event_page(address)}#pair-{entry_id}"


def races_page(year: int, month: int = 0) -> str:
    return f"races/{year}/{month:02}.html" if month else f"races/{year}/index.html"


def places_script(year: int) -> str:
    """Everyone's places in a year's races, which the players' pages load."""
    return f"races/{year}/places.js"


def slug(words: str) -> str:
    """Return words as part of a file's name: `Ann's Cup` is `anns-cup`."""
    return "-".join(re.findall("[a-z0-9]+", name_key(words)))[:60]


def numbered(stems: Iterable[str]) -> Iterator[str]:
    """Keep file names apart: the second `cup` is `cup--2`."""
    uses: Counter[str] = Counter()
    for stem in stems:
        uses[stem] += 1
        yield f"{stem}--{uses[stem]}" if uses[stem] > 1 else stem
