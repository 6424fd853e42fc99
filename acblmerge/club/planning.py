"""Works out what `add` would file: new games, corrections, and hands or contracts for games already filed."""

import datetime as dt
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from acblmerge.archive.decisions import EventDecisions, GameDecisions
from acblmerge.archive.folders import SET_ASIDE, filed_name
from acblmerge.archive.games import FiledGame, Filing
from acblmerge.club.corrections import differences
from acblmerge.club.holds import EarlierHolds
from acblmerge.club.matching import MatchedGames, merged_as_filed
from acblmerge.club.offers import OfferedFiles
from acblmerge.club.versions import AdmittedResults
from acblmerge.merge.assemble import assemble
from acblmerge.merge.misfits import still_matters
from acblmerge.model.cards import Deal
from acblmerge.model.events import Event, Heading
from acblmerge.model.games import Companion, Game
from acblmerge.model.phrases import counted
from acblmerge.model.sources import Role, Source
from acblmerge.support.digests import file_digest
from acblmerge.support.problems import Problem, Problems, Remedy, Severity


@dataclass(frozen=True, slots=True)
class HandWishes:
    """What the director asks for. None leaves a filed game as it was."""

    hold_hands: bool | None = None
    trust_hands: bool | None = None
    no_hands: bool | None = None
    only: str = ""  # the one event that she is asking about
    hold_in: frozenset[str] = frozenset()  # digests of results files whose hands are to be held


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


@dataclass(frozen=True, slots=True)
class Addition(Filing):
    game: Game  # with its problems, and the reason for each file
    events: tuple[AddedEvent, ...]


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
            if self._is_offered(_files(game)):
                addition, changes_anything = self._addition(game, admitted)
                additions += [addition] if changes_anything else []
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
        olds = admitted.replaces
        before = [earlier for old in olds for earlier in merged_as_filed(old, game.results)]
        old_files = {source.digest: source for earlier in before for source in _files(earlier)}
        game = self._without_worse_copies(game, old_files)
        now_at = {was: address for address, was in admitted.earlier.items()}
        kept = [c.source for old in before for c in old.companions if not _is_superseded(c, now_at, game)]
        files = {source.digest: old_files.get(source.digest, source) for source in (*_files(game), *kept)}
        is_sound = all(file_digest(old.results_file) == game.results.digest for old in olds)
        has_same_files = is_sound and files == old_files

        old_events = {now_at.get(event.address): event for old in before for event in old.events}
        earlier = {a: self._earlier_decisions(was, olds) for a, was in admitted.earlier.items()}
        decided = [
            self._decided(
                event,
                game,
                admitted,
                earlier.get(event.address),
                old_events.get(event.address),
                has_same_files,
            )
            for event in game.events
        ]
        if kept:
            trusted = {event.address for event in decided if event.trust_hands}
            sources = [game.results, *list(files.values())[1:], *game.doubtful_hands]
            game = replace(
                assemble(sources, trust_hands=trusted, together=True).games[0],
                doubtful_hands=game.doubtful_hands,
            )
        by_address = {event.address: event for event in decided}
        events = tuple(
            self._added(
                event, by_address[event.address], earlier.get(event.address), old_events.get(event.address)
            )
            for event in game.events
            if event.address in by_address
        )
        results = filed_name(files[admitted.source.digest].path)
        decisions = GameDecisions(
            results, tuple(e.decisions for e in events), self._passed_over(game, admitted)
        )
        no_hands = {event.address for event in decided if event.no_hands}
        game = replace(game, problems=tuple(p for p in game.problems if still_matters(p, no_hands)))
        is_same = has_same_files and [decisions] == [old.decisions for old in olds]
        return Addition(tuple(files.values()), decisions, olds, game, events), not is_same

    def _earlier_decisions(self, address: str, olds: Sequence[FiledGame]) -> EventDecisions:
        filed = (old.decisions.of(address) for old in olds if address in old.decisions.addresses)
        return next(filed, None) or self.holds.of_unfiled(address)

    def _decided(
        self,
        event: Event,
        game: Game,
        admitted: AdmittedResults,
        earlier: EventDecisions | None,
        old: Event | None,
        has_same_files: bool,
    ) -> EventDecisions:
        """The earlier decisions that still stand, and then what the director asks for now."""
        address, wishes = event.address, self.wishes
        decided = earlier or self.holds.of_unfiled(address)
        if decided.address != address:
            former = {*decided.former_addresses, decided.address} - {address}
            decided = replace(decided, address=address, former_addresses=tuple(sorted(former)))
        deals = _deals(event)
        if deals and (old or not earlier) and not deals & _deals(old):
            hold = decided.hold_hands or self.holds.would_hold(event)
            decided = replace(
                decided, hold_hands=hold, trust_hands=False, no_hands=decided.no_hands and not old
            )
        if wishes.only not in ("", address):
            return decided
        # Naming the very same files again undoes `remove` and `--no-hands`.
        is_named_again = self.offer.asked and has_same_files
        was_removed = not any(game.decisions.shown for game in admitted.replaces)
        if was_removed or (is_named_again and self._is_offered([game.results])):
            decided = replace(decided, withdrawn=False)
        hands = [c.source for c in game.companions if c.role is Role.HANDS and c.address == address]
        if is_named_again and not was_removed and self._is_offered(hands):
            decided = replace(decided, no_hands=False)
        to_hold = True if game.results.digest in wishes.hold_in else wishes.hold_hands
        asked = {"hold_hands": to_hold, "trust_hands": wishes.trust_hands, "no_hands": wishes.no_hands}
        return replace(decided, **{name: value for name, value in asked.items() if value is not None})  # type: ignore[arg-type]

    def _added(
        self, event: Event, decided: EventDecisions, earlier: EventDecisions | None, old: Event | None
    ) -> AddedEvent:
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
            bool(_deals(event)) and not decided.no_hands,
            changes,
        )

    def _passed_over(self, game: Game, admitted: AdmittedResults) -> tuple[str, ...]:
        olds = [old.decisions for old in admitted.replaces]
        dropped = (
            {a for old in olds for a in old.shown} - self.matched.addresses - {*admitted.earlier.values()}
        )
        for address in sorted(dropped):
            self.problems.warn(
                "event-dropped",
                f"{game.results.path} no longer holds {address}, so that page is taken off the site. "
                f"If that is a mistake, add the earlier file again from games/{SET_ASIDE}.",
            )
        earlier = {address for old in olds for address in old.passed_over}
        earlier |= {event.address for companion in game.companions for event in companion.source.events}
        return tuple(sorted((earlier | dropped | {*admitted.addresses}) - {e.address for e in game.events}))

    def _without_worse_copies(self, game: Game, filed: dict[str, Source]) -> Game:
        """A file that is still being copied, or a backup made during the game, has a part of the whole."""
        worse = set()
        for new in {
            c.source.digest: c.source for c in game.companions if c.source.digest not in filed
        }.values():
            for old in filed.values():
                if type(old.content) is type(new.content) and not new.events and (lack := _lack(new, old)):
                    worse.add(new.digest)
                    if new.path not in self.offer.told_before:
                        self.problems.warn(
                            "copy-incomplete",
                            f"{new.path} was not used: it {lack} than the published {old.path.name}, which "
                            "stays. If it is newer, copy it again from the program that made it.",
                            files=[new.path],
                        )
        return replace(game, companions=tuple(c for c in game.companions if c.source.digest not in worse))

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


def _deals(event: Event | None) -> set[Deal]:
    return {board.deal for board in event.boards() if board.deal} if event else set()


def _lack(new: Source, old: Source) -> str:
    """What a copy has less of than the file that it would replace; "" if it is no mere part of it."""
    if new.table_log and old.table_log:
        ours, theirs = (
            {(e.section, e.board, e.ns_pair) for e in s.entries} for s in (new.table_log, old.table_log)
        )
        return (
            f"has {counted(len(theirs - ours), 'result')} fewer"
            if ours < theirs and len(ours) < 0.9 * len(theirs)
            else ""
        )
    part, whole = ({b.deal for record in s.hand_records for b in record.boards} for s in (new, old))
    return f"has {counted(len(whole - part), 'deal')} fewer" if part < whole else ""


def _is_superseded(old: Companion, now_at: dict[str, str], game: Game) -> bool:
    """A file gives way only to a new one of its own kind for the same sections."""
    return old.address not in now_at or any(
        type(new.source.content) is type(old.source.content)
        # ACBL Live has a page for each event of a game file, and one is no version of another.
        and [e.address for e in new.source.events] == [e.address for e in old.source.events]
        and new.address == now_at[old.address]
        and (not new.sections or not old.sections or set(new.sections) & set(old.sections))
        for new in game.companions
    )
