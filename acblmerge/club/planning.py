"""Works out what `add` would file: new games, corrections, and hands or contracts for games already filed."""

import datetime as dt
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from enum import StrEnum
from functools import cached_property

from acblmerge.archive.decisions import EventDecisions, GameDecisions
from acblmerge.archive.folders import filed_name
from acblmerge.archive.games import Filing
from acblmerge.build.catalogue import CataloguedEvent
from acblmerge.build.games import choices
from acblmerge.build.held_deals import unplayed_boards
from acblmerge.club.copies import lack
from acblmerge.club.corrections import differences
from acblmerge.club.matching import MatchedGames, merged_as_filed
from acblmerge.club.offers import OfferedFiles
from acblmerge.club.versions import AdmittedResults, with_only
from acblmerge.merge.assemble import assemble
from acblmerge.merge.misfits import still_matters
from acblmerge.model.events import Event, Heading
from acblmerge.model.games import Companion, Game
from acblmerge.model.sources import Role, Source
from acblmerge.model.summaries import deal_id
from acblmerge.readers.sources import read_source
from acblmerge.support.digests import file_digest
from acblmerge.support.problems import Problem, Problems, Remedy, Severity

_LATE_PLAY_TIME = dt.timedelta(days=7)  # a late play is made up by the next week's game


@dataclass(frozen=True, slots=True)
class AddOptions:
    """What the director asks for along with the files. None leaves a filed game as it was."""

    hold_hands: bool | None = None
    trust_hands: bool | None = None
    no_hands: bool | None = None
    only: str = ""  # the one event that she is asking about
    hold_in: frozenset[str] = frozenset()  # addresses whose hands are to be held, whatever else is asked
    trust_date: bool = False  # although it has not come yet

    def applied_to(self, decided: EventDecisions, *, has_new_hands: bool) -> EventDecisions:
        """Apply these options to an event that she can see. But no new hands escape a hold."""
        hold = True if decided.address in self.hold_in else self.hold_hands
        if decided.withdrawn or self.only not in ("", decided.address):
            return replace(decided, hold_hands=True) if hold and has_new_hands else decided
        return replace(
            decided,
            hold_hands=decided.hold_hands if hold is None else hold,
            trust_hands=decided.trust_hands if self.trust_hands is None else self.trust_hands,
            no_hands=decided.no_hands if self.no_hands is None else self.no_hands,
        )


@dataclass(frozen=True, slots=True)
class ClubNow:
    """What the club has, and has decided, before anything is added."""

    published: Mapping[str, CataloguedEvent]  # by address
    unfiled: Mapping[str, EventDecisions]  # about events that were copied into `games/` by hand
    holds_new_hands: bool  # by its settings
    time: dt.datetime
    left_by_held_games: Collection[str]  # former addresses: a game found at one may be an old copy

    def decided_of_unfiled(self, address: str) -> EventDecisions:
        loose = self.published.get(address)
        is_held = self.holds_new_hands or address in self.left_by_held_games
        is_held = loose.decisions.hold_hands if loose else is_held
        return self.unfiled.get(address) or EventDecisions(address, hold_hands=is_held)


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
    unplayed: tuple[int, ...]  # the boards that are held until they are scored
    differences: tuple[str, ...]
    choices: tuple[str, ...]  # its files, each with the reason


@dataclass(frozen=True, slots=True)
class Addition(Filing):
    _: KW_ONLY
    game: Game  # with its problems, and the reason for each file
    events: tuple[AddedEvent, ...]

    def summary(self) -> "AddedGame":
        return AddedGame(self.events, frozenset(source.digest for source in self.files))


@dataclass(frozen=True, slots=True)
class AddedGame:
    """The summary of an addition. Ten years of whole ones would take a quarter of an import's memory."""

    events: tuple[AddedEvent, ...]
    digests: frozenset[str]  # of its files


class _Predecessor:
    """What the club had of a game that is being added. Its events go by their new addresses."""

    def __init__(self, game: Game, admitted: AdmittedResults, club: ClubNow) -> None:
        self.filed = admitted.replaces
        self._now_at = {was: address for address, was in admitted.earlier.items()}
        self._games = [merged for old in self.filed for merged in merged_as_filed(old, game.results)]
        self.files = {source.digest: source for merged in self._games for source in _files(merged)}
        self.events = {self._now_at.get(e.address): e for merged in self._games for e in merged.events}
        events = (event for old in reversed(self.filed) for event in old.decisions.events)
        by_address = {event.address: event for event in sorted(events, key=lambda event: not event.withdrawn)}
        self.decisions = {
            now: by_address.get(was) or club.decided_of_unfiled(was) for now, was in admitted.earlier.items()
        }
        self.was_removed = bool(self.filed) and not any(old.decisions.shown for old in self.filed)

    def files_with(self, game: Game, options: AddOptions) -> dict[str, Source]:
        """The new files, and the old ones that no new one of their kind replaces in the same sections."""
        companions = (companion for merged in self._games for companion in merged.companions)
        kept = (old.source for old in companions if not self._is_superseded(old, game, options))
        return {source.digest: self.files.get(source.digest, source) for source in (*_files(game), *kept)}

    def is_made_of(self, files: dict[str, Source], results: Source) -> bool:
        return files == self.files and all(file_digest(g.results_file) == results.digest for g in self.filed)

    def dropped(self, results: Source, supplied: Collection[str]) -> tuple[EventDecisions, ...]:
        """The events that the new file no longer holds. A file of another kind need not hold them all."""
        return tuple(
            event
            for old in self.filed
            for event in old.decisions.events
            if not (event.withdrawn or event.address in self._now_at or event.address in supplied)
            and read_source(old.results_file).label == results.label
        )

    def _is_superseded(self, old: Companion, game: Game, options: AddOptions) -> bool:
        """Hands that she has chosen replace the old ones, even if only one of the two is in a BWS file."""
        if (address := self._now_at.get(old.address)) is None:
            return True
        is_chosen = old.role is Role.HANDS and options.trust_hands is not None
        return options.only in ("", address) and any(
            (_is_of_one_kind(new.source, old.source) or (is_chosen and new.role is Role.HANDS))
            and new.address == address
            and (not new.sections or not old.sections or set(new.sections) & set(old.sections))
            for new in game.companions
        )


@dataclass(frozen=True)
class Planner:
    offer: OfferedFiles
    matched: MatchedGames
    options: AddOptions
    club: ClubNow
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
        before = _Predecessor(game, admitted, self.club)
        game = self._without_worse_copies(game, before.files)
        files = before.files_with(game, self.options)
        has_same_files = before.is_made_of(files, game.results)
        named = game if self.offer.chosen and has_same_files else None
        decided = {event.address: self._decided(event, game, before, named) for event in game.events}
        if before.filed:
            trusted = {address for address, event in decided.items() if event.trust_hands}
            sources = [with_only(game.results, decided), *list(files.values())[1:], *game.doubtful_hands]
            games = assemble(sources, trust_hands=trusted, together=True).games
            game = _joined(
                game, next((g for g in games if g.results.digest == game.results.digest), game), files
            )
        events = tuple(self._added(event, game, decided[event.address], before) for event in game.events)
        dropped = before.dropped(game.results, self.matched.addresses)
        decisions = GameDecisions(
            filed_name(files[admitted.source.digest].path),
            tuple(event.decisions for event in events),
            _passed_over(game, admitted),
        )
        no_hands = {address for address, event in decided.items() if event.no_hands}
        game = replace(game, problems=tuple(p for p in game.problems if still_matters(p, no_hands)))
        self._tell_of_dropped(game, dropped)
        is_same = has_same_files and [{*decisions.events}] == [
            {*old.decisions.events} for old in before.filed
        ]
        addition = Addition(tuple(files.values()), decisions, before.filed, dropped, game=game, events=events)
        return addition, not is_same

    def _decided(
        self, event: Event, game: Game, before: _Predecessor, named_again: Game | None
    ) -> EventDecisions:
        """The earlier decisions that still stand, and then what the director asks for now."""
        address, old, club = event.address, before.events.get(event.address), self.club
        decided = (before.decisions.get(address) or club.decided_of_unfiled(address)).moved_to(address)
        had = _deal_ids(old) if old else set()
        if not old and (loose := club.published.get(address)):
            had = {board.deal_id for board in loose.summary.boards}
        sets = ({deal_id(board.deal) for board in group.boards if board.deal} for group in event.groups)
        has_new_hands = any(deals and deals.isdisjoint(had) for deals in sets)
        if has_new_hands:
            decided = replace(decided, hold_hands=decided.hold_hands or club.holds_new_hands)
            if old and self.offer.chosen:  # what she said of other hands is not about these
                decided = replace(decided, no_hands=False)
            decided = replace(decided, trust_hands=decided.trust_hands and not old)
        if (has_new_hands or not old) and self._is_recent(event) and unplayed_boards(event, game.results):
            decided = replace(decided, hold_unplayed=True)
        if self.offer.chosen and self.options.only in ("", address):
            if before.was_removed or address not in before.decisions:
                decided = replace(decided, withdrawn=False)
            elif named_again:
                decided = self._undone(decided, named_again)
        return self.options.applied_to(decided, has_new_hands=has_new_hands)

    def _is_recent(self, event: Event) -> bool:
        """Whether its boards may yet be played. In the club's history, a gap is there for good."""
        return event.heading.date >= min(self._latest_day, self.club.time.date() - _LATE_PLAY_TIME)

    @cached_property
    def _latest_day(self) -> dt.date:
        if self.offer.is_history:
            return dt.date.max
        return dt.date.fromisoformat(max((*self.club.published, *self.matched.addresses))[:10])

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
            replace(decided, corrected=self.club.time) if changes else decided,
            change,
            any(group.has_deals for group in event.groups) and not decided.no_hands,
            unplayed_boards(event, game.results) if decided.hold_unplayed and not decided.hold_hands else (),
            changes,
            choices(game, decided),
        )

    def _tell_of_dropped(self, game: Game, dropped: Sequence[EventDecisions]) -> None:
        for event in dropped:
            message = f"{game.results.shown} no longer holds {event.address}, so that event is withdrawn."
            self.problems.add(
                Problem(Severity.WARNING, "event-dropped", message, Remedy.BRING_BACK, address=event.address)
            )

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


def _passed_over(game: Game, admitted: AdmittedResults) -> tuple[str, ...]:
    """The events in this copy's files that it is not to supply."""
    others = {event.address for companion in game.companions for event in companion.source.events}
    return tuple(sorted((others | {*admitted.addresses}) - {event.address for event in game.events}))


def _deal_ids(event: Event) -> set[str]:
    return {deal_id(board.deal) for board in event.boards() if board.deal}


def _files(game: Game) -> list[Source]:
    return [game.results, *(companion.source for companion in game.companions)]


def _is_of_one_kind(new: Source, old: Source) -> bool:
    """Say whether one file may be a version of the other. ACBL Live's pages of two events are not."""
    addresses = [[event.address for event in source.events] for source in (new, old)]
    return type(new.content) is type(old.content) and addresses[0] == addresses[1]


def _joined(matched: Game, whole: Game, files: dict[str, Source]) -> Game:
    """Choose between the game as matched, which has better reasons for its files, and as merged whole."""
    has_all = {source.digest for source in _files(matched)} == files.keys()
    same_hands = [e.groups for e in matched.events] == [e.groups for e in whole.events]
    return matched if has_all and same_hands else replace(whole, doubtful_hands=matched.doubtful_hands)
