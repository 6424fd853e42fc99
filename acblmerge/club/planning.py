"""Works out what `add` would file: new games, corrections, and hands or contracts for games already filed."""

import datetime as dt
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from acblmerge.archive.decisions import EventDecisions, GameDecisions
from acblmerge.archive.folders import SET_ASIDE, filed_name
from acblmerge.archive.games import FiledGame, Filing
from acblmerge.build.games import choices
from acblmerge.club.copies import lack
from acblmerge.club.corrections import differences
from acblmerge.club.holds import EarlierHolds
from acblmerge.club.matching import MatchedGames, merged_as_filed
from acblmerge.club.offers import OfferedFiles
from acblmerge.club.versions import AdmittedResults, with_only
from acblmerge.merge.assemble import assemble
from acblmerge.merge.misfits import still_matters
from acblmerge.model.events import Event, Heading
from acblmerge.model.games import Companion, Game
from acblmerge.model.sources import Role, Source
from acblmerge.readers.sources import read_source
from acblmerge.support.digests import file_digest
from acblmerge.support.problems import Problem, Problems, Remedy, Severity


@dataclass(frozen=True, slots=True)
class HandWishes:
    """What the director asks for. None leaves a filed game as it was."""

    hold_hands: bool | None = None
    trust_hands: bool | None = None
    no_hands: bool | None = None
    only: str = ""  # the one event that she is asking about
    hold_in: frozenset[str] = frozenset()  # addresses whose hands are to be held, whatever else is asked

    def applied_to(self, decided: EventDecisions, *, has_new_hands: bool) -> EventDecisions:
        """What she says of a file is about the events that she sees. But no new hands escape a hold."""
        hold = True if decided.address in self.hold_in else self.hold_hands
        if decided.withdrawn or self.only not in ("", decided.address):
            return replace(decided, hold_hands=True) if hold and has_new_hands else decided
        return replace(
            decided,
            hold_hands=decided.hold_hands if hold is None else hold,
            trust_hands=decided.trust_hands if self.trust_hands is None else self.trust_hands,
            no_hands=decided.no_hands if self.no_hands is None else self.no_hands,
        )


class EventChange(StrEnum):
    ADDED = "Added"
    UPDATED = "Updated"
    BROUGHT_BACK = "Brought back"
    STILL_WITHDRAWN = "Still withdrawn"


@dataclass(frozen=True, slots=True)
class AddedEvent:
    heading: Heading  # under the name that the site gives it
    decisions: EventDecisions
    change: EventChange
    has_deals: bool  # whether shown or held
    differences: tuple[str, ...]
    choices: tuple[str, ...]  # its files, each with the reason


@dataclass(frozen=True, slots=True)
class Addition(Filing):
    game: Game  # with its problems, and the reason for each file
    events: tuple[AddedEvent, ...]

    def in_brief(self) -> "AddedGame":
        return AddedGame(self.events, frozenset(source.digest for source in self.files))


@dataclass(frozen=True, slots=True)
class AddedGame:
    """An addition in brief. Ten years of whole ones would take a quarter of an import's memory."""

    events: tuple[AddedEvent, ...]
    digests: frozenset[str]  # of its files


class _Predecessor:
    """What the club had of a game that is being added. Its events go by their new addresses."""

    def __init__(self, game: Game, admitted: AdmittedResults, holds: EarlierHolds) -> None:
        self.filed = admitted.replaces
        self._now_at = {was: address for address, was in admitted.earlier.items()}
        self._games = [merged for old in self.filed for merged in merged_as_filed(old, game.results)]
        self.files = {source.digest: source for merged in self._games for source in _files(merged)}
        self.events = {self._now_at.get(e.address): e for merged in self._games for e in merged.events}
        own = {event.address: event for old in reversed(self.filed) for event in old.decisions.events}
        self.decisions = {now: own.get(was) or holds.of_unfiled(was) for now, was in admitted.earlier.items()}
        self.was_removed = bool(self.filed) and not any(old.decisions.shown for old in self.filed)

    def files_with(self, game: Game, wishes: HandWishes) -> dict[str, Source]:
        """The new files, and the old ones that no new one of their kind replaces in the same sections."""
        companions = (companion for merged in self._games for companion in merged.companions)
        kept = (old.source for old in companions if not self._is_superseded(old, game, wishes))
        return {source.digest: self.files.get(source.digest, source) for source in (*_files(game), *kept)}

    def is_made_of(self, files: dict[str, Source], results: Source) -> bool:
        return files == self.files and all(file_digest(g.results_file) == results.digest for g in self.filed)

    def survivors(self, results: Source, supplied: Collection[str]) -> tuple[FiledGame, ...]:
        """The old files that go on supplying other events. Only a file of the same kind can drop one."""
        found = []
        for old in self.filed:
            left = tuple(e for e in old.decisions.events if e.address not in {*self._now_at, *supplied})
            if left and old.decisions.shown and read_source(old.results_file).label != results.label:
                given_up = {*old.decisions.passed_over, *old.decisions.addresses} - {e.address for e in left}
                decisions = GameDecisions(old.decisions.results, left, tuple(sorted(given_up)))
                found.append(FiledGame(old.folder, decisions))
        return tuple(found)

    def _is_superseded(self, old: Companion, game: Game, wishes: HandWishes) -> bool:
        """Hands that she has chosen replace the old ones, even if only one of the two is in a BWS file."""
        if (address := self._now_at.get(old.address)) is None:
            return True
        is_chosen = old.role is Role.HANDS and wishes.trust_hands is not None
        return wishes.only in ("", address) and any(
            (_is_of_one_kind(new.source, old.source) or (is_chosen and new.role is Role.HANDS))
            and new.address == address
            and (not new.sections or not old.sections or set(new.sections) & set(old.sections))
            for new in game.companions
        )


@dataclass(frozen=True, slots=True)
class Planner:
    offer: OfferedFiles
    matched: MatchedGames
    wishes: HandWishes
    holds: EarlierHolds
    now: dt.datetime
    problems: Problems

    def additions(self) -> list[Addition]:
        additions = []
        for game, admitted in self.matched.games:
            if self._is_offered((*_files(game), *game.doubtful_hands)):
                addition, changes_anything = self._addition(game, admitted)
                additions += [addition] if changes_anything and self._is_offered(_files(game)) else []
                self._tell_of_unused(addition.game.problems, game.results, addition.files)
            else:
                self._tell_of_unused(game.problems, None, _files(game))
        self._tell_of_unused(self.matched.problems, None, ())
        if self.offer.asked and not self._is_of_any_use() and not self.problems.count(Severity.ERROR):
            self.problems.error(
                "nothing-to-add",
                "There is no game in these files, and nothing that fits a game that was added.",
                Remedy.NAME_GAME_FILE,
            )
        return additions

    def _addition(self, game: Game, admitted: AdmittedResults) -> tuple[Addition, bool]:
        """Join what was matched to what the game had before. Say whether that changes anything."""
        before = _Predecessor(game, admitted, self.holds)
        game = self._without_worse_copies(game, before.files)
        files = before.files_with(game, self.wishes)
        has_same_files = before.is_made_of(files, game.results)
        named = game if self.offer.asked and has_same_files else None
        decided = {event.address: self._decided(event, before, named) for event in game.events}
        if before.filed:
            trusted = {address for address, event in decided.items() if event.trust_hands}
            sources = [with_only(game.results, decided), *list(files.values())[1:], *game.doubtful_hands]
            games = assemble(sources, trust_hands=trusted, together=True).games
            game = _joined(
                game, next((g for g in games if g.results.digest == game.results.digest), game), files
            )
        events = tuple(self._added(event, game, decided[event.address], before) for event in game.events)
        survivors = before.survivors(game.results, self.matched.addresses)
        decisions = GameDecisions(
            filed_name(files[admitted.source.digest].path),
            tuple(event.decisions for event in events),
            self._passed_over(game, admitted, survivors),
        )
        no_hands = {address for address, event in decided.items() if event.no_hands}
        game = replace(game, problems=tuple(p for p in game.problems if still_matters(p, no_hands)))
        is_same = has_same_files and [decisions] == [old.decisions for old in before.filed]
        addition = Addition(tuple(files.values()), decisions, before.filed, game, events, survivors=survivors)
        return addition, not is_same

    def _decided(self, event: Event, before: _Predecessor, named_again: Game | None) -> EventDecisions:
        """The earlier decisions that still stand, and then what the director asks for now."""
        address, old = event.address, before.events.get(event.address)
        decided = (before.decisions.get(address) or self.holds.of_unfiled(address)).moved_to(address)
        has_new_hands = self.holds.has_new_hands(event, old)
        if has_new_hands:
            decided = replace(decided, hold_hands=decided.hold_hands or self.holds.would_hold(event))
            if old:  # what she said of other hands is not about these
                decided = replace(decided, trust_hands=False, no_hands=False)
        if self.wishes.only in ("", address):
            if before.was_removed or (self.offer.asked and address not in before.decisions):
                decided = replace(decided, withdrawn=False)
            elif named_again:
                decided = self._undone(decided, named_again)
        return self.wishes.applied_to(decided, has_new_hands=has_new_hands)

    def _undone(self, decided: EventDecisions, game: Game) -> EventDecisions:
        """Naming the very same files again undoes `remove`, or else `--no-hands`."""
        if decided.withdrawn:
            return replace(decided, withdrawn=not self._is_offered([game.results]))
        hands = [c.source for c in game.companions if c.role is Role.HANDS and c.address == decided.address]
        return replace(decided, no_hands=decided.no_hands and not self._is_offered(hands))

    def _added(self, event: Event, game: Game, decided: EventDecisions, before: _Predecessor) -> AddedEvent:
        old, earlier = before.events.get(event.address), before.decisions.get(event.address)
        changes = differences(old, event) if old else ()
        if decided.withdrawn:
            change = EventChange.STILL_WITHDRAWN
        elif earlier:
            change = EventChange.BROUGHT_BACK if earlier.withdrawn else EventChange.UPDATED
        else:
            change = EventChange.ADDED
        return AddedEvent(
            replace(event.heading, name=decided.name or event.heading.name),
            replace(decided, corrected=self.now) if changes else decided,
            change,
            any(group.has_deals for group in event.groups) and not decided.no_hands,
            changes,
            choices(game, decided),
        )

    def _passed_over(
        self, game: Game, admitted: AdmittedResults, survivors: Sequence[FiledGame]
    ) -> tuple[str, ...]:
        olds = [old.decisions for old in admitted.replaces if old.folder not in {s.folder for s in survivors}]
        dropped = {address for old in olds for address in old.shown}
        dropped -= {*self.matched.addresses, *admitted.earlier.values()}
        for address in sorted(dropped):
            self.problems.warn(
                "event-dropped",
                f"{game.results.shown} no longer holds {address}, so that page is taken off the site. "
                f"If that is a mistake, add the earlier file again from games/{SET_ASIDE}.",
            )
        earlier = {address for old in olds for address in old.passed_over}
        earlier |= {event.address for companion in game.companions for event in companion.source.events}
        return tuple(sorted((earlier | dropped | {*admitted.addresses}) - {e.address for e in game.events}))

    def _without_worse_copies(self, game: Game, filed: dict[str, Source]) -> Game:
        """A file that is still being copied, or a backup made during the game, has a part of the whole."""
        worse = set()
        for new in (*(companion.source for companion in game.companions), *game.doubtful_hands):
            for old in filed.values() if new.digest not in filed else ():
                if lacking := lack(new, old):
                    worse.add(new.path)
                    if new.path not in self.offer.told_before:
                        self.problems.warn(
                            "copy-incomplete",
                            f"{new.shown} was not used: it has {lacking} fewer than the published "
                            f"{old.path.name}, which stays. If it is newer, copy it again from the program "
                            "that made it.",
                            files=[new.path],
                        )
        return replace(
            game,
            companions=tuple(c for c in game.companions if c.source.path not in worse),
            doubtful_hands=tuple(source for source in game.doubtful_hands if source.path not in worse),
        )

    def _is_offered(self, sources: Iterable[Source]) -> bool:
        return any(source.digest in self.offer.digests for source in sources)

    def _is_of_any_use(self) -> bool:
        placed = (s for game, _ in self.matched.games for s in (*_files(game), *game.doubtful_hands))
        return any(source.events for source in self.offer.sources) or self._is_offered(placed)

    def _tell_of_unused(
        self, found: Sequence[Problem], results: Source | None, used: Sequence[Source]
    ) -> None:
        """Building repeats what there is to say of filed files. The rest is said now or never."""
        if not found:
            return
        is_new_game = results is not None and self._is_offered([results])
        filed = {source.digest for source in used}
        unused = {
            source.path
            for source in self.offer.sources
            if source.digest not in filed and (is_new_game or source.path not in self.offer.told_before)
        }
        self.problems.extend(problem for problem in found if unused.intersection(problem.files))


def _files(game: Game) -> list[Source]:
    return [game.results, *(companion.source for companion in game.companions)]


def _is_of_one_kind(new: Source, old: Source) -> bool:
    """ACBL Live has a page for each event of a game file, and one is no version of another."""
    addresses = [[event.address for event in source.events] for source in (new, old)]
    return type(new.content) is type(old.content) and addresses[0] == addresses[1]


def _joined(matched: Game, whole: Game, files: dict[str, Source]) -> Game:
    """The game as it was matched has the better reasons for its files, if it has them all."""
    has_all = {source.digest for source in _files(matched)} == files.keys()
    same_hands = [e.groups for e in matched.events] == [e.groups for e in whole.events]
    return matched if has_all and same_hands else replace(whole, doubtful_hands=matched.doubtful_hands)
