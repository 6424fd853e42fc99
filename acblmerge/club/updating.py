"""A club whose archive is locked: its events as they stand, and the update of its site."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from acblmerge.archive.entries import Decision, HeldDeals, Hidden
from acblmerge.archive.games import Archive
from acblmerge.archive.settings_copy import keep_settings_copy
from acblmerge.archive.wording import conflicts
from acblmerge.build.catalogue import CataloguedEvent
from acblmerge.build.doubts import is_accepted
from acblmerge.build.guards import lost_manifest_explained
from acblmerge.build.pipeline import BuildOptions, BuiltSite, Pipeline
from acblmerge.club.folder import Club
from acblmerge.publish.manifest import read_manifest
from acblmerge.support.problems import Problems, Progress


class LockedClub:
    """It has one pipeline, so that a game is loaded once however often the events are asked for."""

    def __init__(self, club: Club, archive: Archive, problems: Problems, progress: Progress) -> None:
        self._club, self._problems = club, problems
        self.archive = archive
        self.pipeline = Pipeline([club.games], club.settings, progress, archive)

    def events(self) -> Sequence[CataloguedEvent]:
        """Return the published events, from the earliest. An update tells what is wrong with them."""
        return self.pipeline.catalogue(Problems()).events

    def results_files(self, events: Sequence[CataloguedEvent]) -> dict[str, Path | None]:
        """Return the results file of every address. A page may be on the site although its file is lost."""
        known: dict[str, Path | None] = dict.fromkeys(read_manifest(self._club.site).games)
        known |= {address: g.results_file for g in self.archive.games() for address in g.decisions.shown}
        return known | {event.address: event.results_file for event in events}

    def update_site(
        self, options: BuildOptions = BuildOptions(focus=()), site: Path | None = None
    ) -> BuiltSite:
        club, archive = self._club, self.archive
        differing = [
            told for told in conflicts(archive.state) if not is_accepted(told, archive.state.accepted)
        ]
        self._problems.extend(differing)
        if club.has_its_own_settings and archive.has_loose_files():
            self._hold_new_loose_games()
        options = replace(options, may_be_empty=True, dropping={*options.dropping, *archive.off_the_site()})
        with lost_manifest_explained(site or club.site):
            built = self.pipeline.build_site(site or club.site, self._problems, options)
        if club.has_its_own_settings and club.settings.file:
            keep_settings_copy(club.games, club.settings.file)
            archive.record(self._newly_known(built))
        return replace(built, doubts=(*built.doubts, *differing))

    def _newly_known(self, built: BuiltSite) -> Iterator[Decision]:
        """Yield the hidden names and held deals that the log lacks. The files that gave them may be lost."""
        state = self.archive.state
        yield from (
            Hidden(who, known) for who, known in built.hidden.items() if state.hidden.get(who) != known
        )
        for game, deals in built.catalogue.held_deals.items():
            if deals and deals != state.held_deals.get(game):
                yield HeldDeals(game, tuple(sorted(deals)))

    def _hold_new_loose_games(self) -> None:
        """Record the holds that `add` would have, for games that were copied into `games/` by hand."""
        events, decided = self.events(), self.archive.state.decisions
        new = [e for e in events if not e.batch.filed_in and ("hold", e.decisions.game) not in decided]
        latest = events[-1].summary.heading.date if events else None
        self.archive.decide(
            replace(event.decisions, hold_hands=is_held, hold_unplayed=not is_held, trust_hands=False)
            for event in new
            if (is_held := self._club.settings.hold_hands or event.decisions.hold_hands)
            or (event.unplayed and event.summary.heading.date == latest)
        )
