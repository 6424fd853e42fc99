"""The stages from input files to a written site, in order. Every command and the window use these.

discover -> read -> merge -> solve -> who is shown -> list the pages -> render -> last check -> write
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from acblmerge.archive.folders import archive_of
from acblmerge.archive.games import Archive
from acblmerge.archive.inputs import for_loose_files
from acblmerge.build import games, guards, kept_pages
from acblmerge.build.catalogue import Catalogue, CataloguedEvent, catalogue_of
from acblmerge.build.discover import discover
from acblmerge.build.hiding import check_hide_list, club_people
from acblmerge.build.look import look_of
from acblmerge.build.loose import batches_by_day, file_summaries
from acblmerge.build.own_pages import read_own_pages
from acblmerge.build.pages import site_pages
from acblmerge.build.people import People
from acblmerge.build.pictures import photo_files
from acblmerge.build.rendering import render_pages
from acblmerge.build.solving import solve
from acblmerge.merge.assemble import assemble
from acblmerge.merge.repeats import repeated_deals
from acblmerge.model import paths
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
    rendered: tuple[CataloguedEvent, ...]
    changes: Changes
    events: tuple[CataloguedEvent, ...]
    doubts: tuple[Problem, ...]
    hidden: dict[str, KnownAs]  # by entry of `hide:`
    unsolved: tuple[CataloguedEvent, ...]  # published without their analysis, for want of time
    settings: Settings


class Pipeline:
    """One run, with one club's settings."""

    def __init__(
        self,
        settings: Settings,
        problems: Problems,
        options: BuildOptions = BuildOptions(),
        progress: Progress = no_progress,
        opened: Archive | None = None,
    ) -> None:
        """Pass the club's archive as `opened` if it is at hand, to save listing its files again."""
        self._opened = opened
        self._settings = settings
        self._problems = problems
        self._options = options
        self._progress = progress
        self._roster = games.roster_file(settings, problems)

    def build_site(self, inputs: Sequence[Path], folder: Path) -> BuiltSite:
        settings, problems, options = self._settings, self._problems, self._options
        guards.check_site_folder(folder, inputs, settings)
        with writing(folder) as site:
            archive = self._checked_archive(inputs)

            # Discover, read, merge and check.
            catalogue = self.catalogue(inputs)
            if not catalogue.events and not options.may_be_empty and not site.previous.games:
                raise guards.no_games(inputs, problems)
            privacy = kept_pages.Privacy(settings, archive.state.hidden if archive else ())
            kept = kept_pages.pages_to_keep(
                catalogue, site, privacy, problems, options.prune, options.dropping
            )

            # Solve, from the latest game.
            solved = solve(catalogue.events, settings, problems, self._progress, options.solving_seconds)
            catalogue = replace(catalogue, events=solved.events)

            # Decide who is shown.
            tell_all = options.focus is None or privacy.digest != site.previous.privacy
            summaries, photos, people = self._who_is_shown(catalogue, archive, tell_all=tell_all)
            club_pages = read_own_pages(settings.pages, people, problems, tell_all=tell_all)
            site.put(photos | club_pages.files)

            # List the pages, and render those that have changed.
            results = site_pages(
                catalogue.events, solved.wholes, summaries, kept, people.published_settings()
            )
            pages = with_own_pages(results, club_pages.pages, settings)
            rendered = self._render(pages, [*summaries, *kept], site)
            kept_pages.keep_what_they_link_to(kept, site)

            # Check, and write.
            _check_last(site, people)
            if options.strict:
                guards.check_nothing_is_doubtful(folder, problems)
            manifest = kept_pages.manifest_of(catalogue.events, summaries, kept, privacy, site)
            new = tuple(event for event in catalogue.events if paths.event_page(event.address) in rendered)
            return BuiltSite(
                len(manifest.games),
                new,
                site.commit(manifest),
                catalogue.events,
                (
                    *catalogue.doubts,
                    *club_pages.doubts,
                    *people.doubts(catalogue.summaries, self._in_focus(catalogue)),
                ),
                people.hidden.known_as,
                solved.unsolved,
                settings,
            )

    def build_alone(
        self, inputs: Sequence[Path], folder: Path, make: Callable[[list[Summary]], Page]
    ) -> None:
        """Write one page about these games, outside any site."""
        guards.check_site_folder(folder, inputs, self._settings)
        archive, catalogue = self._checked_archive(inputs), self.catalogue(inputs)
        if not catalogue.events:
            raise guards.no_games(inputs, self._problems)
        summaries, _, people = self._who_is_shown(catalogue, archive, tell_all=False)
        with writing(folder) as site:
            guards.check_is_not_a_site(site)
            self._render([make(summaries)], summaries, site)
            _check_last(site, people)
            site.commit()

    def published_summaries(self, inputs: Sequence[Path]) -> list[Summary]:
        """Return every event's summary, with names as the site shows them."""
        return self._who_is_shown(self.catalogue(inputs), self._archive(inputs), tell_all=False)[0]

    def doubts(self, inputs: Sequence[Path]) -> list[Problem]:
        """Return what a build would say of these games and their people, and the director could accept."""
        catalogue = self.catalogue(inputs)
        people = club_people(catalogue.summaries, self._settings, self._archive(inputs))
        club_pages = read_own_pages(self._settings.pages, people, Problems())
        return [
            *catalogue.doubts,
            *club_pages.doubts,
            *people.doubts(catalogue.summaries, catalogue.summaries),
        ]

    def check(self, inputs: Sequence[Path], published: Sequence[Summary]) -> Catalogue:
        """Say what is wrong with the inputs, and which of their deals are `published`. Make no page."""
        found = self.catalogue(inputs)
        for file in found.unused:
            if file.path in inputs or not found.events:
                self._problems.extend(file.problems)
        if not found.events and not found.unused:
            self._problems.add(guards.no_games(inputs, self._problems).problem)
        checked = {summary.address: summary for summary in found.summaries}
        repeats = repeated_deals(({summary.address: summary for summary in published} | checked).values())
        self._problems.extend(problem for address, problem in repeats.items() if address in checked)
        return found

    def catalogue(self, inputs: Sequence[Path]) -> Catalogue:
        """Discover, read, merge and check. Return a summary of every event in the inputs."""
        archive = self._archive(inputs)
        loose = for_loose_files(archive, self._settings.hold_hands, self._options.trust_hands)
        found = discover(inputs, archive, loose, self._roster, self._problems)
        batches = [each for each in found if each.batch.filed_in]
        for unfiled in (each for each in found if not each.batch.filed_in):
            digests = dict(zip(unfiled.batch.files, unfiled.digests, strict=True))
            batches += batches_by_day(unfiled, file_summaries(digests, self._progress), self._progress)
        merged = games.merged_batches(batches, self._progress)
        accepted = archive.state.accepted if archive else ()
        return catalogue_of(merged, self._problems, self._options.focus, accepted)

    def _checked_archive(self, inputs: Sequence[Path]) -> Archive | None:
        """As `_archive`, but stop if its log or its settings have been lost."""
        archive = self._archive(inputs)
        guards.check_settings_are_whole(self._settings, archive.folder if archive else None)
        guards.check_log_is_whole(archive)
        return archive

    def _archive(self, inputs: Sequence[Path]) -> Archive | None:
        """Return the club's `games/`, if these inputs or the settings belong to a club."""
        if (folder := archive_of(inputs, self._settings.file)) is None:
            return None
        if not self._opened or self._opened.folder.resolve() != folder.resolve():
            self._opened = Archive(folder)
        return self._opened

    def _who_is_shown(
        self, catalogue: Catalogue, archive: Archive | None, *, tell_all: bool
    ) -> tuple[list[Summary], paths.Files, People]:
        """Return the summaries as they may be published, their photos, and who is who."""
        people = club_people(catalogue.summaries, self._settings, archive)
        check_hide_list(people, archive, self._problems, tell=tell_all)
        recent = catalogue.summaries if tell_all else self._in_focus(catalogue)
        self._problems.extend(people.doubts(catalogue.summaries, recent))
        photos = photo_files(self._settings.photos, people, self._problems)
        shown = (without_boards(event.summary, event.held.numbers) for event in catalogue.events)
        return list(map(people.published_summary, shown)), photos, people

    def _in_focus(self, catalogue: Catalogue) -> list[Summary]:
        focus = self._options.focus
        return [e.summary for e in catalogue.events if focus is None or e.origin.batch.filed_in in focus]

    def _render(self, pages: Sequence[Page], summaries: Sequence[Summary], site: SiteWriter) -> set[str]:
        """Have the site hold these pages, and return the paths of those that it lacked."""
        look, files = look_of(self._settings, summaries, pages, self._problems)
        site.put(files)
        return render_pages(pages, look, site, self._progress)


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
