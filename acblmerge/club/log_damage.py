"""What happens when decisions have been lost from the log, and its spare cannot supply them.

Nothing is built until a backup is restored or the director accepts the loss. From then on, the site shows no
more than it did: whatever it lacks is held, withdrawn or hidden.
"""

import contextlib
import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from acblmerge.archive.decisions import EventDecisions, GameDecisions
from acblmerge.archive.entries import Accepted, Hidden, Withdrawn
from acblmerge.archive.folders import filed_files, filed_name
from acblmerge.archive.games import Archive, Filing
from acblmerge.build.catalogue import CataloguedEvent
from acblmerge.build.pipeline import merge_files
from acblmerge.club.copies import age
from acblmerge.club.folder import Club
from acblmerge.model.people import WITHHELD, KnownAs, name_key
from acblmerge.readers.sources import read_source
from acblmerge.support.problems import Problems


def accept_the_loss(club: Club, archive: Archive) -> int:
    """Return how many games are now held or withdrawn, and were not before."""
    lost = archive.damage
    for folder in archive.unnamed_folders():
        _file_if_later(archive, folder)
    site = club.site if has_games(club.site) else None
    events = club.events(archive)
    wanted = [_as_on_the_site(event, site) for event in events]
    stricter = [new for new, event in zip(wanted, events, strict=True) if new != event.decisions]
    # A copy under an earlier date is left out only for as long as the later one is on the site.
    catalogued = {event.address for event in events}
    earlier = [e for e in archive.state.events.values() if not e.withdrawn and e.address not in catalogued]
    gone = [Withdrawn(e.game) for e in earlier if site and not (site / e.address / "results.json").exists()]
    known = {name for person in archive.state.hidden.values() for name in person.names}
    withheld = {name for event in events for name in _withheld_in(event, club.site)}
    hidden = [
        Hidden(name, KnownAs((name_key(name),))) for name in sorted(withheld) if name_key(name) not in known
    ]
    archive.decide(stricter, also=[*gone, *hidden, *map(Accepted, sorted(lost))])
    return len(stricter)


def has_games(site: Path) -> bool:
    return any(site.glob("*/results.json"))


def _file_if_later(archive: Archive, folder: Path) -> None:
    """The entry that named this folder may be among the lost."""
    for game in merge_files(filed_files(folder, Problems()), together=True).games[:1]:
        filed = {address: old for old in archive.games() for address in old.decisions.addresses}
        decided, results = archive.by_address(), game.results
        events = tuple(
            decided.get(event.address) or EventDecisions(event.address)
            for event in game.events
            if event.address not in filed
            or age(results) > age(read_source(filed[event.address].results_file))
        )
        if events:
            others = (read_source(path) for path in filed_files(folder, Problems()) if path != results.path)
            passed_over = tuple(sorted({e.address for e in game.events} - {e.address for e in events}))
            decisions = GameDecisions(filed_name(results.path), events, passed_over)
            archive.file_all([Filing((results, *others), decisions)])


def _withheld_in(event: CataloguedEvent, site: Path) -> Iterator[str]:
    """Yield the names of the players whose seats the site shows without one."""
    with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
        document = json.loads((site / event.address / "results.json").read_bytes())
        shown = {entry["id"]: entry["players"] for entry in document.get("pairs") or document["teams"]}
        for standing in event.summary.standings:
            seats = zip(standing.players, shown.get(standing.id, ()), strict=False)
            yield from (player.name for player, seat in seats if player.name and seat["name"] == WITHHELD)


def _as_on_the_site(event: CataloguedEvent, site: Path | None) -> EventDecisions:
    """Return the decisions that keep a game as the site shows it. With no site, every game is held."""
    if site and not (site / event.address / "results.json").exists():
        return replace(event.decisions, withdrawn=True, hold_hands=True)
    shown = {}
    with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
        boards = json.loads((site / event.address / "results.json").read_bytes())["boards"] if site else ()
        shown = {board["number"]: "deal" in board for board in boards}
    # Another game's hold on the same deals will not do: she may release that one and not this.
    held = event.held.numbers if event.decisions in event.held.by else ()
    open_boards = (board for board in event.summary.boards if board.number not in held)
    is_shown = all(b.number in shown and (shown[b.number] or not b.deal_id) for b in open_boards)
    return event.decisions if is_shown else replace(event.decisions, hold_hands=True)
