"""What was decided about a game, from the evidence that is left. If there is no telling, hands were held."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from acblmerge.archive.club_memory import ClubMemory, read_memory, save_memory
from acblmerge.archive.decisions import EventDecisions, GameDecisions
from acblmerge.archive.folders import filed_files
from acblmerge.archive.games import Archive
from acblmerge.build.catalogue import CataloguedEvent
from acblmerge.build.held_deals import deal_ids, held_deals
from acblmerge.build.kept_pages import source_mark
from acblmerge.build.pipeline import merge_files
from acblmerge.model import paths
from acblmerge.model.events import Event
from acblmerge.model.summaries import deal_id, summarise
from acblmerge.publish.manifest import Manifest, address_mark
from acblmerge.support.problems import Problems


@dataclass(frozen=True)
class EarlierHolds:
    archive: Archive
    published: Sequence[CataloguedEvent]
    memory: ClubMemory
    manifest: Manifest
    by_setting: bool  # the club holds all new hands

    def of_unfiled(self, address: str) -> EventDecisions:
        """What stands for an event that is in no filed game: a new one, a loose one or one that was lost."""
        if loose := self._published.get(address):
            return loose.decisions
        # What is remembered of an address that a filed game has, or had, is about that game.
        is_anothers = address in self._filed_addresses
        remembered = None if is_anothers else self.memory.events.get(address)
        was_off_the_site = address_mark(address) in self.manifest.withdrawn and not is_anothers
        hold = (
            self.by_setting
            or self.archive.may_have_held(address)
            or (address in self.manifest.games and not self.manifest.has_hands(address))
            or (was_off_the_site and not remembered)
        )
        decided = remembered or EventDecisions.new(address, hold_hands=False)
        return replace(decided, hold_hands=decided.hold_hands or hold)

    def has_new_hands(self, event: Event, old: Event | None) -> bool:
        """Whether a group of sections has a set of deals that the event has not had."""
        loose = self._published.get(event.address)
        had = deal_ids(summarise(old)) if old else deal_ids(loose.summary) if loose else set()
        sets = ({deal_id(board.deal) for board in group.boards if board.deal} for group in event.groups)
        return any(deals and deals.isdisjoint(had) for deals in sets)

    def would_hold(self, event: Event) -> bool:
        """For hands that are new to an event. A game that shares its deals would give another's away."""
        return self.by_setting or not self._held_deals.isdisjoint(deal_ids(summarise(event)))

    @cached_property
    def _published(self) -> dict[str, CataloguedEvent]:
        return {event.address: event for event in self.published}

    @cached_property
    def _filed_addresses(self) -> set[str]:
        events = (e for g in (*self.archive.games(), *self.archive.removed()) for e in g.decisions.events)
        return {address for event in events for address in (event.address, *event.former_addresses)}

    @cached_property
    def _held_deals(self) -> set[str]:
        return held_deals(self.archive, (event.summary for event in self.published))


def recover_decisions(archive: Archive, site: Manifest, problems: Problems) -> None:
    """Make each lost or damaged `game.json` again, showing nothing that the site does not show already."""
    memory = read_memory(archive.folder)
    for set_aside in (False, True):
        for folder, problem in reversed(archive.undecided(set_aside=set_aside).items()):
            if problem and problem.code != "record-damaged":
                continue
            if decisions := _recovered(archive, folder, memory, site, set_aside=set_aside):
                archive.decide_afresh(folder, decisions)
                problems.warn(
                    "record-rebuilt",
                    f"{folder}: the file of your decisions about this game was lost or damaged, and has been "
                    "made again. If its hands may have been held, they are held until you release them.",
                )
    filed = {address for game in archive.games() for address in game.decisions.addresses}
    unfiled = site.games.keys() - filed - memory.events.keys()
    if held := [EventDecisions.new(a, hold_hands=True) for a in sorted(unfiled) if site.games[a].held]:
        save_memory(archive.folder, memory.remembering(held), None)


def _recovered(
    archive: Archive, folder: Path, memory: ClubMemory, site: Manifest, *, set_aside: bool
) -> GameDecisions | None:
    """Of the folders that were set aside, only a withdrawn game's needs its decisions."""
    taken = {address for game in archive.games() for address in game.decisions.addresses}
    if set_aside:
        taken |= {*archive.withdrawn(), *site.games}
        days = {address[:10] for address, e in memory.events.items() if e.withdrawn and address not in taken}
        if folder.parent.name[:10] not in days:
            return None
    results, with_deals = _contents(folder, site)
    own = [address for address in with_deals if address not in taken]
    is_listed = not site.games.keys().isdisjoint(own)
    events = []
    for address in own:
        remembered = memory.events.get(address)
        event = remembered or EventDecisions.new(address, hold_hands=False)
        is_explained = remembered and (event.withdrawn or event.no_hands or not with_deals[address])
        withdrawn = event.withdrawn or set_aside or (is_listed and address not in site.games)
        hold = event.hold_hands or not (site.has_hands(address) or is_explained)
        events.append(replace(event, withdrawn=withdrawn, hold_hands=hold))
    if not results or (set_aside and not any(a in memory.events and memory.events[a].withdrawn for a in own)):
        return None
    return GameDecisions(results, tuple(events), tuple(a for a in with_deals if a in taken))


def _contents(folder: Path, site: Manifest) -> tuple[str, dict[str, bool]]:
    """The name of the folder's results file, and whether each of its events has deals."""
    files = filed_files(folder, Problems())
    games = merge_files(files, together=True).games
    if len(games) == 1 and games[0].results.path.parent == folder:
        return games[0].results.path.name, {
            event.address: any(group.has_deals for group in event.groups) for event in games[0].events
        }
    # That file may be damaged too. The site knows its name.
    listed = {address: game for address, game in site.games.items() if address[:10] == folder.name[:10]}
    for file in files if not games else ():
        if own := [address for address, game in listed.items() if game.source == source_mark(file.name)]:
            return file.name, dict.fromkeys(own, True)
    return "", {}


def keep_holding(restored: Archive, decided: Iterable[EventDecisions]) -> None:
    """Hands that have been held or removed since a backup was made stay so in the restored games."""
    since = {
        address: event
        for event in decided
        if event.hold_hands or event.no_hands
        for address in (*event.former_addresses, event.address)
    }

    def as_strict(event: EventDecisions) -> EventDecisions:
        now = since.get(event.address, event)
        return replace(
            event, hold_hands=event.hold_hands or now.hold_hands, no_hands=event.no_hands or now.no_hands
        )

    for game in (*restored.games(), *restored.removed()):
        if (events := tuple(map(as_strict, game.decisions.events))) != game.decisions.events:
            restored.decide(game.folder, replace(game.decisions, events=events))
    memory = read_memory(restored.folder)
    known = (memory.events.get(a) or EventDecisions.new(a, hold_hands=False) for a in since)
    if since:
        save_memory(restored.folder, memory.remembering(map(as_strict, known)), None)


def keep_withdrawn(restored: Archive, decided: Iterable[EventDecisions], site: Manifest) -> None:
    """Games that have been withdrawn since a backup was made stay so, even those that it does not hold.

    `site` is the site as it is now. Its word counts too, since `games/` may be what has been lost.
    """
    since = [event for event in decided if event.withdrawn and event.address not in site.games]
    # The backup may have a game under the date that it had before a correction.
    addresses = {a for event in since for a in (*event.former_addresses, event.address)} - site.games.keys()

    def is_withdrawn(address: str) -> bool:
        # An address that has only moved keeps a page, which leads to the new one.
        is_gone = address_mark(address) in site.withdrawn and paths.event_page(address) not in site.files
        return address in addresses or is_gone

    for game in restored.games():
        events = tuple(
            replace(e, withdrawn=True) if is_withdrawn(e.address) else e for e in game.decisions.events
        )
        if events != game.decisions.events:
            restored.decide(game.folder, replace(game.decisions, events=events))
    if since:
        save_memory(restored.folder, read_memory(restored.folder).remembering(since), None)
