"""The stages from input files to a written site, in order. Every command and the window use these.

discover -> read -> merge -> solve -> who is shown -> list the pages -> render -> last check -> write
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from acblmerge.archive.folders import archive_of
from acblmerge.archive.games import Archive
from acblmerge.archive.inputs import for_loose_files
from acblmerge.archive.state import replay
from acblmerge.build import guards, kept_pages
from acblmerge.build.catalogue import Catalogue, CataloguedEvent, catalogue_of
from acblmerge.build.discover import discover
from acblmerge.build.games import MergedBatch, merged_batches, roster_file
from acblmerge.build.hiding import check_hide_list
from acblmerge.build.look import look_of
from acblmerge.build.loose import batches_by_day, file_summaries
from acblmerge.build.own_pages import read_own_pages
from acblmerge.build.pages import site_pages
from acblmerge.build.people import People, players_in
from acblmerge.build.pictures import photo_files
from acblmerge.build.rendering import render_pages
from acblmerge.build.solving import solve
from acblmerge.merge.assemble import assemble
from acblmerge.merge.repeats import repeated_deals
from acblmerge.model.games import Assembly
from acblmerge.model.held_boards import without_boards
from acblmerge.model.people import KnownAs
from acblmerge.model.summaries import Summary
from acblmerge.publish.changes import Changes
from acblmerge.publish.last_check import check_names_nobody_hidden
from acblmerge.publish.writer import SiteWriter, writing
from acblmerge.readers.sources import read_source
from acblmerge.render.club.own_pages import with_own_pages
from acblmerge.render.page import Page
from acblmerge.settings.values import Settings
from acblmerge.support.problems import Problem, Problems, Progress, no_progress
from acblmerge.support.store import Store, key_of


@dataclass(frozen=True, slots=True)
class BuildOptions:
    strict: bool = False  # publish nothing if there is any warning
    prune: bool = False
    trust_hands: bool = False
    may_be_empty: bool = False  # a club's site can have no games yet
    focus: Collection[Path] | None = None  # the filed games to warn about; None for all
    dropping: Collection[str] = ()  # addresses that are being removed
    solving_seconds: float = 30  # after this, the results do not wait for the older games' analysis


@dataclass(frozen=True, slots=True)
class BuiltSite:
    games: int
    catalogue: Catalogue
    rendered: Collection[str]  # the paths of the pages that were made
    changes: Changes
    doubts: tuple[Problem, ...]
    hidden: dict[str, KnownAs]  # by entry of `hide:`
    settings: Settings

    @property
    def events(self) -> Sequence[CataloguedEvent]:
        return self.catalogue.events

    @property
    def unsolved(self) -> list[CataloguedEvent]:
        return [event for event in self.events if event.awaits_solver]


class Pipeline:
    """One run on some files and folders, with one club's settings."""

    def __init__(
        self,
        inputs: Sequence[Path],
        settings: Settings,
        progress: Progress = no_progress,
        archive: Archive | None = None,
    ) -> None:
        """Pass the club's `archive` if it is open. Otherwise it is found from the inputs or the settings."""
        self._inputs, self._settings, self._progress = inputs, settings, progress
        folder = None if archive else archive_of(inputs, settings.file)
        self._archive = Archive(folder) if folder else archive
        self._merged: dict[str, MergedBatch] = {}  # by key: a run may catalogue before and after a change

    def build_site(
        self, folder: Path, problems: Problems, options: BuildOptions = BuildOptions()
    ) -> BuiltSite:
        settings, focus = self._settings, options.focus
        guards.check_may_build(folder, self._inputs, settings, self._archive)
        with writing(folder) as site:
            # Discover, read, merge and check.
            catalogue = self.catalogue(problems, options)
            if not catalogue.events and not options.may_be_empty and not site.previous.games:
                raise guards.no_games(self._inputs, problems)

            # Solve, from the latest game.
            events = solve(catalogue.events, settings, problems, self._progress, options.solving_seconds)
            catalogue = replace(catalogue, events=events)

            # Decide who and what is shown.
            people = self.people(catalogue)
            privacy = kept_pages.Privacy(settings, people)
            kept = kept_pages.pages_to_keep(
                catalogue, site, privacy, problems, options.prune, options.dropping
            )
            tell_all = focus is None or privacy.digest != site.previous.privacy
            check_hide_list(people, problems, tell=tell_all)
            recent = [event.summary for event in events if tell_all or event.batch.filed_in in (focus or ())]
            problems.extend(about_people := list(people.doubts(catalogue.summaries, recent)))
            site.put(photo_files(settings.photos, people, problems))
            summaries = _published(catalogue, people)
            club_pages = read_own_pages(settings.pages, people, problems, tell_all=tell_all)
            site.put(club_pages.files)

            # List the pages, and render those that have changed.
            results = site_pages(events, summaries, kept, people.published_settings())
            pages = with_own_pages(results, club_pages.pages, settings)
            look = look_of(settings, [*summaries, *kept], pages, site, problems)
            rendered = render_pages(pages, look, site, self._progress)
            kept_pages.keep_what_they_link_to(kept, site)

            # Check, and write.
            _check_last(site, people)
            if options.strict:
                guards.check_nothing_is_doubtful(folder, problems)
            manifest = kept_pages.manifest_of(events, summaries, kept, privacy, site)
            changes, hidden = site.commit(manifest), people.hidden.known_as
        doubts = (*catalogue.doubts, *club_pages.doubts, *about_people)
        return BuiltSite(len(manifest.games), catalogue, rendered, changes, doubts, hidden, settings)

    def build_alone(self, folder: Path, make: Callable[[list[Summary]], Page], problems: Problems) -> None:
        """Write one page about these games, outside any site. Of the games, only errors are told."""
        guards.check_may_build(folder, self._inputs, self._settings, self._archive)
        if not (catalogue := self.catalogue(problems)).events:
            raise guards.no_games(self._inputs, problems)
        check_hide_list(people := self.people(catalogue), problems, tell=False)
        summaries = _published(catalogue, people)
        with writing(folder) as site:
            guards.check_is_not_a_site(site)
            look = look_of(self._settings, summaries, [], site, problems)
            render_pages([make(summaries)], look, site, self._progress)
            _check_last(site, people)
            site.commit()

    def published_summaries(self) -> list[Summary]:
        """Return every event's summary, with names as the site shows them."""
        catalogue = self.catalogue(Problems())
        check_hide_list(people := self.people(catalogue), Problems(), tell=False)
        return _published(catalogue, people)

    def doubts(self) -> list[Problem]:
        """Return what a build would say of these games and their people, and the director could accept."""
        catalogue = self.catalogue(Problems(), BuildOptions())
        people, summaries = self.people(catalogue), catalogue.summaries
        club_pages = read_own_pages(self._settings.pages, people, Problems())
        return [*catalogue.doubts, *club_pages.doubts, *people.doubts(summaries, summaries)]

    def check(self, problems: Problems, options: BuildOptions, published: Sequence[Summary]) -> Catalogue:
        """Say what is wrong with the inputs, and which of their deals are `published`. Make no page."""
        found = self.catalogue(problems, options)
        for path in (path for path in found.unused if path in self._inputs or not found.events):
            problems.extend(read_source(path).problems)
        if not found.events and not found.unused:
            problems.add(guards.no_games(self._inputs, problems).problem)
        checked = {summary.address: summary for summary in found.summaries}
        repeats = repeated_deals(({summary.address: summary for summary in published} | checked).values())
        problems.extend(problem for address, problem in repeats.items() if address in checked)
        return found

    def catalogue(self, problems: Problems, options: BuildOptions = BuildOptions(focus=())) -> Catalogue:
        """Discover, read, merge and check. Return a summary of every event in the inputs."""
        archive, progress, roster = self._archive, self._progress, roster_file(self._settings, problems)
        decided = for_loose_files(archive, self._settings.hold_hands, options.trust_hands)
        batches, loose = discover(self._inputs, archive, decided, roster, problems)
        batches += batches_by_day(loose, file_summaries(loose.files, progress), progress)
        new = {batch.store_key: batch for batch in batches if batch.store_key not in self._merged}
        self._merged |= zip(new, merged_batches([*new.values()], progress), strict=True)
        merged = [(batch, self._merged[batch.store_key]) for batch in batches]
        return catalogue_of(merged, archive.state if archive else replay({}), problems, options.focus)

    def people(self, catalogue: Catalogue) -> People:
        return People(players_in(catalogue.summaries), self._settings, self._archive)


def _published(catalogue: Catalogue, people: People) -> list[Summary]:
    return [people.published_summary(without_boards(e.summary, e.held.numbers)) for e in catalogue.events]


def _check_last(site: SiteWriter, people: People) -> None:
    """Read every file for hidden names, but for those that are known to have passed with the same names."""
    if names := sorted(people.hidden.names):
        store, slot = Store.default(), f"checked {site.folder.resolve()}"
        has_passed = store.get(slot, key_of(names, site.previous.files))
        check_names_nobody_hidden(site.contents(changed_only=bool(has_passed)), names, people.shown_names)
        store.put(slot, True, key_of(names, site.files))


def merge_files(files: Sequence[Path], *, together: bool = False) -> Assembly:
    """Read, merge and check files that the director has decided nothing about."""
    return assemble(list(map(read_source, files)), together=together)
