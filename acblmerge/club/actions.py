"""What a director does to a club's games. Each action changes the archive, then updates the site."""

import contextlib
import datetime as dt
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from acblmerge.archive.club_memory import problem_mark, read_memory, save_memory
from acblmerge.archive.decisions import EventDecisions, GameDecisions
from acblmerge.archive.folders import filed_name
from acblmerge.archive.games import COPIED_IN, Archive, FiledGame, Filing, opened
from acblmerge.build.catalogue import CataloguedEvent
from acblmerge.build.guards import check_settings_are_whole, lost_manifest_explained
from acblmerge.build.held_deals import deal_ids
from acblmerge.build.pipeline import BuildOptions, BuiltSite, Pipeline
from acblmerge.club.folder import Club
from acblmerge.club.holds import EarlierHolds, recover_decisions
from acblmerge.club.matching import match
from acblmerge.club.naming import find_game
from acblmerge.club.offers import OfferedFiles, named_files, new_files, note_as_told
from acblmerge.club.planning import AddedGame, Addition, HandWishes, Planner
from acblmerge.model.phrases import listed
from acblmerge.publish.manifest import read_manifest
from acblmerge.readers.sources import read_source
from acblmerge.support.problems import InputError, Problems, Progress, Remedy, no_progress


@dataclass(frozen=True, slots=True)
class Decided:
    """The events that an action was about, as they are now, and the site that it left."""

    addresses: tuple[str, ...]
    built: BuiltSite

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
    clock: Callable[[], dt.datetime] = lambda: dt.datetime.now().astimezone().replace(microsecond=0)

    def build(self, options: BuildOptions = BuildOptions(), site: Path | None = None) -> BuiltSite:
        with self._opened(to_change=False) as archive:
            return self._build(archive, options, site)

    def events(self) -> Sequence[CataloguedEvent]:
        """The published events, once any whose `game.json` is damaged has had it made again."""
        events = self.club.events()
        if read_manifest(self.club.site).games.keys() <= {event.address for event in events}:
            return events
        with self._opened(to_change=False):
            return self.club.events()

    def plan(self, paths: Sequence[Path], wishes: HandWishes = HandWishes()) -> list[Addition]:
        """Say what `add` would file, without filing it."""
        with self._opened() as archive:
            return self._plan(archive, self._offer(archive, paths), wishes)

    def add(
        self, paths: Sequence[Path], wishes: HandWishes = HandWishes()
    ) -> tuple[list[AddedGame], BuiltSite]:
        """File the games in `paths`; with none, whatever is new or changed in the club's source folders."""
        with self._opened() as archive:
            offer = self._offer(archive, paths)
            additions = self._plan(archive, offer, wishes)
            folders = archive.file_all(additions)
            if additions:
                note_as_told(offer, archive)
            added = [addition.in_brief() for addition in additions]
            shown = [address for addition in additions for address in addition.decisions.shown]
            unfiled = None if additions else offer
            del offer, additions  # so that the whole games are let go
            built = self._build(archive, BuildOptions(focus=set(folders)))
            if wishes.hold_hands and unfiled and not _is_held_already(unfiled, built):
                self.problems.warn(
                    "nothing-held", "No game was added, so no hands were held back.", Remedy.HOLD_PUBLISHED
                )
            self._warn_if_shown_elsewhere(shown, built)
            return added, built

    def remove(self, name: str) -> Decided:
        """Take a game off the site. Its originals are set aside once none of its events is left."""
        return self._decide(name, withdrawn=True)

    def restore(self, name: str) -> Decided:
        with self._opened() as archive:
            gone = {address: game.results_file for address, game in archive.withdrawn().items()}
            addresses = find_game(name, gone, "withdrawn game")
            for address in addresses:
                if all(event.address != address for event in read_source(gone[address]).events):
                    raise _game_lost(address, archive)
            folders = [archive.bring_back(archive.withdrawn()[address], address) for address in addresses]
            built = self._build(archive, BuildOptions(focus=folders))
            self._warn_if_shown_elsewhere(addresses, built)
            return Decided(tuple(addresses), built)

    def hold(self, name: str) -> Decided:
        decided = self._decide(name, hold_hands=True)
        self._warn_if_shown_elsewhere(decided.addresses, decided.built)
        return decided

    def release(self, name: str | None) -> Decided:
        """Show the held hands of one game, or of all. Hands that have yet to come will still be held."""
        with self._opened() as archive:
            events = self.club.events(archive)
            wanted = find_game(name, self._known(archive, events)) if name is not None else None
            _check_is_readable(wanted or (), events, archive)
            held = [e.address for e in events if e.hands_are_held and (wanted is None or e.address in wanted)]
            return self._apply(archive, events, held, hold_hands=False)

    def remove_hands(self, name: str) -> Decided:
        return self._decide(name, no_hands=True)

    def rename(self, name: str, title: str) -> Decided:
        """With no title, go back to the scoring program's."""
        return self._decide(name, just_one=True, name=_printable(" ".join(title.split())))

    def annotate(self, address: str, board: int, text: str) -> Decided:
        """Board 0 is the game as a whole. With no text, the note goes."""
        earlier = next((e.decisions.notes for e in self.club.events() if e.address == address), ())
        notes = dict(earlier) | {board: _printable(text.strip())}
        return self._decide(address, notes=tuple(sorted(note for note in notes.items() if note[1])))

    def accept(self, marks: Collection[str] | None = None) -> int:
        """Stop repeating these warnings about the club's games, or all of them. Return how many were new."""
        with self._opened() as archive:
            doubts = Pipeline(self.club.settings, Problems()).catalogue([archive.folder]).doubts
            warnings = set(map(problem_mark, doubts))
            accepted = warnings if marks is None else warnings.intersection(marks)
            save_memory(archive.folder, read_memory(archive.folder).accepting(accepted), None)
            return len(accepted)

    @contextlib.contextmanager
    def _opened(self, *, to_change: bool = True) -> Iterator[Archive]:
        club = self.club
        with opened(club.games) as archive:
            manifest = read_manifest(club.site)
            check_settings_are_whole(club.settings, club.games, manifest)
            for problem in archive.undecided(set_aside=False).values():
                if to_change and problem and problem.code != "record-damaged":
                    raise InputError(problem.code, problem.message, problem.remedy)
            recover_decisions(archive, manifest, self.problems)
            yield archive

    def _offer(self, archive: Archive, paths: Sequence[Path]) -> OfferedFiles:
        if paths:
            return named_files(paths, self.problems)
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
        return new_files([folder for folder in settings.sources if folder.exists()], archive, self.problems)

    def _plan(self, archive: Archive, offer: OfferedFiles, wishes: HandWishes) -> list[Addition]:
        club, problems = self.club, self.problems
        published = club.events(archive) if offer.sources else ()
        matched = match(offer, archive, published, problems, trust_hands=bool(wishes.trust_hands))
        memory, manifest = read_memory(club.games), read_manifest(club.site)
        holds = EarlierHolds(archive, published, memory, manifest, club.settings.hold_hands)
        return Planner(offer, matched, wishes, holds, self.clock(), problems).additions()

    def _decide(self, game: str, /, *, just_one: bool = False, **changes: Any) -> Decided:
        with self._opened() as archive:
            events = self.club.events(archive)
            addresses = find_game(game, self._known(archive, events), just_one=just_one)
            # What takes something off the site can be done even to a game that cannot be read.
            if changes.keys() & {"name", "notes"}:
                _check_is_readable(addresses, events, archive)
            return self._apply(archive, events, addresses, **changes)

    def _apply(
        self, archive: Archive, events: Sequence[CataloguedEvent], addresses: list[str], **changes: Any
    ) -> Decided:
        for address in addresses:
            if game := _filed_game(archive, events, address):
                archive.decide(game.folder, game.decisions.changed(address, **changes))
            elif "withdrawn" in changes:
                memory = read_memory(archive.folder)
                lost = memory.events.get(address) or EventDecisions.new(address, hold_hands=False)
                hold = lost.hold_hands or not read_manifest(self.club.site).has_hands(address)
                lost = replace(lost, withdrawn=True, hold_hands=hold)
                save_memory(archive.folder, memory.remembering([lost]), None)
            else:
                raise _game_lost(address, archive)
        if "withdrawn" in changes:
            self._put_copies_away(archive, {event.address for event in events} - {*addresses})
        return Decided(tuple(addresses), self._build(archive, BuildOptions(focus=())))

    def _put_copies_away(self, archive: Archive, staying: Collection[str]) -> None:
        """A second copy in `games/`, perhaps with an earlier date, would take a withdrawn game's place."""
        while True:
            events = self.club.events(archive)
            if (copy := next((event for event in events if event.address not in staying), None)) is None:
                return
            if game := next((g for g in archive.games() if g.folder == copy.origin.batch.filed_in), None):
                archive.decide(game.folder, game.decisions.changed(copy.address, withdrawn=True))
            else:
                _file_loose(archive, copy, [event for event in events if event.address in staying])

    def _build(
        self,
        archive: Archive,
        options: BuildOptions,
        site: Path | None = None,
    ) -> BuiltSite:
        club = self.club
        archive.look_again()
        options = replace(options, may_be_empty=True, dropping={*options.dropping, *archive.off_the_site()})
        pipeline = Pipeline(club.settings, self.problems, options, self.progress, archive)
        # First, so that a decision has its spare copy even if the build is cut short.
        memory = read_memory(club.games).remembering(archive.decided()).remembering(archive.events())
        save_memory(club.games, memory, None)
        with lost_manifest_explained(site or club.site):
            built = pipeline.build_site([club.games], site or club.site)
        if club.has_its_own_settings:
            # A game that was copied in by hand has no other home for its hold.
            loose = (event.decisions for event in built.events if not event.origin.batch.filed_in)
            held = (
                memory.events.get(e.address) or replace(e, trust_hands=False) for e in loose if e.hold_hands
            )
            memory = memory.remembering(replace(event, hold_hands=True) for event in held)
            save_memory(club.games, memory.after_build(club.settings, built.hidden), club.settings.file)
        if site is None:
            archive.set_aside_withdrawn()
        return built

    def _known(self, archive: Archive, events: Sequence[CataloguedEvent]) -> dict[str, Path | None]:
        """The results file of every address. A page may be on the site although its file is lost."""
        known: dict[str, Path | None] = dict.fromkeys(read_manifest(self.club.site).games)
        known |= {address: game.results_file for game in archive.games() for address in game.decisions.shown}
        return known | {event.address: event.results_file for event in events}

    def _warn_if_shown_elsewhere(self, addresses: Collection[str], built: BuiltSite) -> None:
        """Where one of these events holds deals that another shows, or shows what another holds."""
        own = [event for event in built.events if event.address in addresses]
        for event in (event for event in built.events if event.hands_are_held):
            held, rivals = deal_ids(event.summary), built.events if event.address in addresses else own
            if others := [e.address for e in rivals if e.summary.has_hands and held & deal_ids(e.summary)]:
                self.problems.warn(
                    "hands-shown-elsewhere",
                    f"The hands of {event.address} are held, but the same deals are on the page of "
                    f"{listed(others)}. Hold those too.",
                )


def _check_is_readable(
    addresses: Collection[str], events: Sequence[CataloguedEvent], archive: Archive
) -> None:
    if lost := {*addresses} - {event.address for event in events}:
        raise _game_lost(min(lost), archive)


def _game_lost(address: str, archive: Archive) -> InputError:
    return InputError(
        "game-lost",
        f"The game file of {address} in {archive.folder} is lost or damaged, so its page cannot be made. "
        "Copy it back from a backup, or add the game again.",
    )


def _is_held_already(offer: OfferedFiles, built: BuiltSite) -> bool:
    named = {event.address for source in offer.sources for event in source.events}
    own = [
        event for event in built.events if event.address in named or offer.digests & {*event.origin.digests}
    ]
    return offer.asked and bool(own) and all(event.decisions.hold_hands for event in own)


def _printable(text: str) -> str:
    return "".join(character for character in text if character.isprintable() or character in "\n\xa0")


def _filed_game(archive: Archive, events: Sequence[CataloguedEvent], address: str) -> FiledGame | None:
    event = next((event for event in events if event.address == address), None)
    filed_in = event and event.origin.batch.filed_in
    for game in archive.games():
        if game.folder == filed_in or (not filed_in and address in game.decisions.shown):
            return game
    return _file_loose(archive, event, events) if event else None


def _file_loose(
    archive: Archive, event: CataloguedEvent, wanted: Sequence[CataloguedEvent]
) -> FiledGame | None:
    """File a game that was copied into `games/` by hand, as it stands, so that its decisions have a home.

    It goes on supplying those of its events that are `wanted`.
    """
    game = None
    if own := [other for other in wanted if other.results_file == event.results_file]:
        paths = dict.fromkeys((event.results_file, *(path for other in own for path in other.companions)))
        sources = tuple(map(read_source, paths))
        passed_over = sorted({e.address for e in sources[0].events} - {other.address for other in own})
        decisions = GameDecisions(
            filed_name(event.results_file), tuple(e.decisions for e in own), tuple(passed_over)
        )
        game = FiledGame(archive.file_all([Filing(sources, decisions, ())])[0], decisions)
    archive.set_aside(event.results_file, event.address + COPIED_IN)
    return game
