"""What a director does to a club's games. Each action adds to the log, then updates the site."""

import contextlib
import datetime as dt
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from acblmerge.archive.decisions import GameDecisions
from acblmerge.archive.entries import (
    Accepted,
    BroughtBack,
    Decision,
    HandsRemoved,
    Held,
    Noted,
    Released,
    Renamed,
    Withdrawn,
)
from acblmerge.archive.folders import filed_name
from acblmerge.archive.games import Archive, FiledGame, Filing, opened
from acblmerge.archive.log import now
from acblmerge.archive.wording import conflicts
from acblmerge.build.catalogue import CataloguedEvent
from acblmerge.build.doubts import problem_key
from acblmerge.build.guards import check_log_is_whole, check_settings_are_whole
from acblmerge.build.pipeline import BuildOptions, BuiltSite
from acblmerge.club.folder import Club
from acblmerge.club.log_damage import accept_the_loss
from acblmerge.club.matching import match
from acblmerge.club.naming import find_game, why_held
from acblmerge.club.offers import OfferedFiles, named_files, new_files, note_as_told
from acblmerge.club.planning import AddedGame, Addition, AddOptions, ClubNow, Planner
from acblmerge.club.updating import LockedClub
from acblmerge.club.versions import ClubGames
from acblmerge.publish.manifest import read_manifest
from acblmerge.readers.sources import read_source
from acblmerge.support.digests import file_digest
from acblmerge.support.problems import InputError, Problem, Problems, Progress, Remedy, Severity, no_progress


@dataclass(frozen=True, slots=True)
class Decided:
    """The events that an action was about, as they are now, and the site that it left."""

    addresses: tuple[str, ...]
    built: BuiltSite
    sharing: tuple[str, ...] = ()  # the other events that it holds or releases, since they have those deals

    @property
    def events(self) -> list[CataloguedEvent]:
        return [event for event in self.built.events if event.address in self.addresses]


@dataclass(frozen=True, slots=True)
class ClubActions:
    """The actions on one club, which report their problems and progress as they go.

    A game is named by its address, the start of that, or its file.
    """

    club: Club
    problems: Problems
    progress: Progress = no_progress
    clock: Callable[[], dt.datetime] = now

    def build(self, options: BuildOptions = BuildOptions(), site: Path | None = None) -> BuiltSite:
        with self._opened() as club:
            return club.update_site(options, site)

    def plan(self, paths: Sequence[Path], options: AddOptions = AddOptions()) -> list[Addition]:
        """Say what `add` would file, without filing it."""
        with self._opened() as club:
            return [each for _, additions in self._plan(club, paths, options) for each in additions]

    def add(
        self, paths: Sequence[Path], options: AddOptions = AddOptions()
    ) -> tuple[list[AddedGame], BuiltSite]:
        """File the games in `paths`; with none, whatever is new or changed in the club's source folders."""
        with self._opened() as club:
            added: list[AddedGame] = []
            offered: list[Path] = []

            def filings() -> Iterator[Filing]:
                for offer, additions in self._plan(club, paths, options):
                    offered.extend(source.path for source in offer.sources)
                    added.extend(addition.summary() for addition in additions)
                    yield from additions

            if folders := club.archive.file_all(filings()):
                note_as_told(offered, club.archive)
            built = club.update_site(BuildOptions(focus=set(folders)))
            if options.hold_hands and not added and not _is_held_already(offered if paths else (), built):
                self.problems.warn(
                    "nothing-held", "No game was added, so no hands were held back.", Remedy.HOLD_PUBLISHED
                )
            return added, built

    def remove(self, name: str) -> Decided:
        """Take a game off the site."""
        return self._decide(name, Withdrawn)

    def restore(self, name: str) -> Decided:
        """Bring a withdrawn game back, as it was."""
        with self._opened() as club:
            archive = club.archive
            gone, decided = archive.withdrawn(), archive.by_address()
            addresses = find_game(name, {a: game.results_file for a, game in gone.items()}, "withdrawn game")
            for address in addresses:
                if all(event.address != address for event in read_source(gone[address].results_file).events):
                    raise _game_lost(address, archive)
            archive.record(BroughtBack(decided[address].game) for address in addresses)
            focus = [gone[address].folder for address in addresses]
            return Decided(tuple(addresses), club.update_site(BuildOptions(focus=focus)))

    def hold(self, name: str) -> Decided:
        """Keep a game's boards off the site, and those deals off every other game's page."""
        decided = self._decide(name, Held)
        held = {event.decisions for event in decided.events}
        others = (e.address for e in decided.built.events if e.decisions not in held and held & {*e.held.by})
        return replace(decided, sharing=tuple(others))

    def release(self, name: str | None) -> Decided:
        """End the hold on one game, even a withdrawn one, or on all that are published.

        Deals that another game holds too stay off the site, and she is told which to release.
        """
        with self._opened() as club:
            archive, events = club.archive, club.events()
            wanted = [event.address for event in events if event.hands_are_held]
            if name is not None:
                gone = {address: game.results_file for address, game in archive.withdrawn().items()}
                known = club.results_files(events)
                wanted = find_game(name, known | {a: file for a, file in gone.items() if a in name.lower()})
            # An earlier game that was withdrawn from the same address counts only if it holds some deal.
            holders = {*archive.by_address().values(), *(d for e in events for d in e.held.by)}
            released = [
                e for e in holders if e.address in wanted and e.game and (e.hold_hands or e.hold_unplayed)
            ]
            archive.record(map(Released, sorted({event.game for event in released})))
            built = club.update_site()
        was_held = {e.address for e in events if e.held.by} | {e.address for e in released if e.hold_hands}
        for event in built.events:
            if event.address in wanted and event.hands_are_held:
                was_held.discard(event.address)
                message, other = f"{event.address}: {why_held(event)}", event.held.by[0].address
                self.problems.add(
                    Problem(Severity.WARNING, "held-elsewhere", message, Remedy.RELEASE, address=other)
                )
        freed = [e.address for e in built.events if e.address in was_held and not e.hands_are_held]
        return Decided(
            tuple(a for a in wanted if a in was_held), built, tuple(a for a in freed if a not in wanted)
        )

    def remove_hands(self, name: str) -> Decided:
        return self._decide(name, HandsRemoved)

    def rename(self, name: str, title: str) -> Decided:
        """With no title, go back to the scoring program's."""
        return self._decide(name, partial(Renamed, name=_printable(" ".join(title.split()))), is_wording=True)

    def annotate(self, address: str, board: int, text: str | None) -> Decided:
        """Give a board a note, or with None take its note away. Board 0 is the game as a whole."""
        if text is not None and not (text := _printable(text).strip()):
            raise InputError(
                "entry-invalid", "The note is blank. To take a note away, click Remove the note."
            )
        return self._decide(address, partial(Noted, board=board, text=text or ""), is_wording=True)

    def accept(self, which: Collection[str] = ()) -> tuple[int, BuiltSite]:
        """Settle the warnings with these keys or codes. Return how many were new.

        With none, settle all but those that would show a name or a note: she may not have read them.
        """
        with self._opened() as club:
            archive, doubts = club.archive, club.pipeline.doubts()
            accepted = {
                problem_key(doubt)
                for doubt in (*doubts, *conflicts(archive.state))
                if doubt.code in which
                or problem_key(doubt) in which
                or not (which or doubt.remedy is Remedy.SHOW_ANYWAY)
            } - archive.state.accepted
            archive.record(map(Accepted, sorted(accepted)))
            return len(accepted), club.update_site()

    def accept_loss(self) -> tuple[int, BuiltSite] | None:
        """Go on although the log is damaged. Return how many games that hides; None if it is whole."""
        with opened(self.club.games) as archive:
            check_settings_are_whole(self.club.settings, self.club.games)
            if not archive.damage:
                return None
            club = LockedClub(self.club, archive, self.problems, self.progress)
            return accept_the_loss(self.club, archive), club.update_site()

    @contextlib.contextmanager
    def _opened(self) -> Iterator[LockedClub]:
        club = self.club
        with opened(club.games) as archive:
            read_manifest(club.site)  # if it is damaged, stop before anything is decided
            check_settings_are_whole(club.settings, club.games)
            check_log_is_whole(archive)
            yield LockedClub(club, archive, self.problems, self.progress)

    def _offers(self, archive: Archive, paths: Sequence[Path]) -> Iterator[OfferedFiles]:
        if paths:
            return named_files(paths, archive, self.problems, self.progress)
        settings = self.club.settings
        if not settings.sources:
            raise InputError(
                "no-sources",
                f"{settings.file} names no `sources:` to look in. Add them there, or name the game's files: "
                "acblmerge add C:\\ACBLSCOR\\GAMEFILE\\260126.ACM",
            )
        for folder in settings.sources:
            if not folder.exists():
                self.problems.warn(
                    "source-missing",
                    f"{folder} is not there, so it was not searched.",
                    Remedy.CORRECT_SOURCES,
                )
        folders = [folder for folder in settings.sources if folder.exists()]
        return new_files(folders, archive, self.problems, self.progress)

    def _plan(
        self, club: LockedClub, paths: Sequence[Path], options: AddOptions
    ) -> Iterator[tuple[OfferedFiles, list[Addition]]]:
        """Yield what to file, a day at a time, so that years of games are never in memory together."""
        archive, problems = club.archive, self.problems
        offers, games = self._offers(archive, paths), ClubGames(archive, club.events())
        unfiled = {e.address: e for e in archive.state.events.values() if e.game not in archive.state.copies}
        left = {a for e in archive.state.events.values() if e.hold_hands for a in e.former_addresses}
        club_now = ClubNow(games.published, unfiled, self.club.settings.hold_hands, self.clock(), left)
        trust_hands, trust_date = bool(options.trust_hands), options.trust_date
        replaced: set[FiledGame] = set()
        for offer in offers:
            matched = match(offer, games, problems, trust_hands=trust_hands, trust_date=trust_date)
            planned = Planner(offer, matched, options, club_now, problems).additions()
            # A stray hand record must not bring back the copy that an earlier day's files have corrected.
            additions = [addition for addition in planned if replaced.isdisjoint(addition.replaces)]
            replaced.update(game for addition in additions for game in addition.replaces)
            yield offer, additions

    def _decide(self, name: str, decision: Callable[[str], Decision], *, is_wording: bool = False) -> Decided:
        """Wording is for one event that can be read. Anything else takes something off the site."""
        with self._opened() as club:
            archive, events = club.archive, club.events()
            addresses = find_game(name, club.results_files(events), just_one=is_wording)
            if is_wording and (lost := {*addresses} - {event.address for event in events}):
                raise _game_lost(min(lost), archive)
            named = [event for event in events if event.address in addresses]
            _put_in_the_log(named, events, archive)
            decided = [decision(game) for address in addresses for game in archive.games_at(address)]
            if decision is HandsRemoved:  # another game's hold reaches this one only through its deals
                shared = (e.address for e in named if e.hands_are_held and e.decisions not in e.held.by)
                decided += (Held(game) for address in shared for game in archive.games_at(address))
            archive.record(decided)
            return Decided(tuple(addresses), club.update_site())


def _game_lost(address: str, archive: Archive) -> InputError:
    return InputError(
        "game-lost",
        f"The game file of {address} in {archive.folder} is lost or damaged, so its page cannot be made. "
        "Copy it back from a backup, or add the game again.",
    )


def _is_held_already(files: Sequence[Path], built: BuiltSite) -> bool:
    named = {event.address for path in files for event in read_source(path).events}
    digests = set(map(file_digest, files))
    offered = [e for e in built.events if e.address in named or digests & {*e.batch.files.values()}]
    return bool(offered) and all(event.decisions.hold_hands for event in offered)


def _printable(text: str) -> str:
    return "".join(character for character in text if character.isprintable() or character in "\n\xa0")


def _put_in_the_log(
    named: Sequence[CataloguedEvent], events: Sequence[CataloguedEvent], archive: Archive
) -> None:
    """Have the log name a copy of each of these events, so that a decision about it takes effect."""
    # A file's events are filed together, or correcting one would bring back a withdrawn other.
    files = {event.results_file for event in named}
    archive.file_all(_as_filings([e for e in events if e.results_file in files and not e.batch.filed_in]))
    for event in named:
        if event.batch.filed_in and not event.decisions.game:
            archive.adopt(event.batch.filed_in, event.decisions)


def _as_filings(loose: Sequence[CataloguedEvent]) -> Iterator[Filing]:
    """File the events that were copied into `games/` by hand as they stand, now that they have decisions."""
    for results in dict.fromkeys(event.results_file for event in loose):
        of_file = [event for event in loose if event.results_file == results]
        sources = tuple(
            map(read_source, dict.fromkeys((results, *(p for e in of_file for p in e.companions))))
        )
        passed_over = tuple(sorted({e.address for e in sources[0].events} - {e.address for e in of_file}))
        yield Filing(
            sources, GameDecisions(filed_name(results), tuple(e.decisions for e in of_file), passed_over)
        )
