"""Whether hands were held, from whatever evidence is left. When there is no telling, they were."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from acblmerge.archive.club_memory import ClubMemory
from acblmerge.archive.decisions import EventDecisions, GameDecisions
from acblmerge.archive.folders import filed_files
from acblmerge.archive.games import Archive
from acblmerge.build.catalogue import CataloguedEvent
from acblmerge.build.pipeline import merge_files
from acblmerge.club.matching import merged_as_filed
from acblmerge.model.events import Event
from acblmerge.model.summaries import Summary, summarise
from acblmerge.publish.manifest import Manifest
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
        remembered = self.memory.events.get(address)
        hold = (
            self.by_setting
            or self.archive.may_have_held(address)
            or (address in self.manifest.games and not self.manifest.has_hands(address))
            or bool(remembered and (remembered.hold_hands or remembered.no_hands))
        )
        return EventDecisions.new(address, hold_hands=hold)

    def would_hold(self, event: Event) -> bool:
        """For hands that are new to an event. A game that shares its deals would give another's away."""
        return self.by_setting or not self._held_deals.isdisjoint(deal_ids(summarise(event)))

    @cached_property
    def _published(self) -> dict[str, CataloguedEvent]:
        return {event.address: event for event in self.published}

    @cached_property
    def _held_deals(self) -> set[str]:
        held = [event.summary for event in self.published if event.decisions.hold_hands]
        for address, game in self.archive.withdrawn().items():
            if game.decisions.of(address).hold_hands:
                held += (
                    summarise(e) for g in merged_as_filed(game) for e in g.events if e.address == address
                )
        return {id_ for summary in held for id_ in deal_ids(summary)}


def deal_ids(summary: Summary) -> set[str]:
    return {board.deal_id for board in summary.boards if board.deal_id}


def recover_decisions(
    archive: Archive, folder: Path, memory: ClubMemory, site: Manifest, problems: Problems
) -> None:
    """Write a lost or damaged `game.json` again, showing nothing that the site does not show already."""
    games = merge_files(filed_files(folder, Problems()), together=True).games
    if len(games) != 1 or games[0].results.path.parent != folder:
        return
    elsewhere = {address for game in archive.games() for address in game.decisions.addresses}
    events = [event for event in games[0].events if event.address not in elsewhere]
    is_listed = any(event.address in site.games for event in events)
    decided = []
    for event in events:
        address, shows_hands = event.address, site.has_hands(event.address)
        remembered = memory.events.get(address)
        own = remembered or EventDecisions.new(address, hold_hands=False)
        is_explained = remembered and (remembered.no_hands or not any(g.has_deals for g in event.groups))
        decided.append(
            replace(
                own,
                withdrawn=own.withdrawn or (is_listed and address not in site.games),
                hold_hands=own.hold_hands or not (shows_hands or is_explained),
            )
        )
    passed_over = tuple(event.address for event in games[0].events if event.address in elsewhere)
    archive.decide_afresh(folder, GameDecisions(games[0].results.path.name, tuple(decided), passed_over))
    problems.warn(
        "record-rebuilt",
        f"{folder}: the file of your decisions about this game was lost or damaged, and has been made again. "
        "Unless its hands were on the site, they are held until you release them.",
    )
