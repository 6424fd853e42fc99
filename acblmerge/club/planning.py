"""Works out what `add` would file: new games, corrections, and hands or contracts for games already filed."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace

from acblmerge.build.inputs import SET_ASIDE
from acblmerge.club.archive import Filed, filed_name
from acblmerge.club.offers import Offer
from acblmerge.club.pool import Pool
from acblmerge.club.record import Record
from acblmerge.club.versions import Account, events_in
from acblmerge.merge.assemble import assemble
from acblmerge.model.cards import Deal
from acblmerge.model.games import Companion, Game, Role
from acblmerge.model.sources import Source
from acblmerge.readers.sources import read_source
from acblmerge.support.digests import file_digest
from acblmerge.support.problems import Problem, Problems, Severity


@dataclass(frozen=True, slots=True)
class Choices:
    """What the director asks for. None leaves a filed game as it was."""

    hold_hands: bool | None = None
    trust_hands: bool | None = None
    no_hands: bool | None = None


@dataclass(frozen=True, slots=True)
class Addition:
    game: Game  # as it was matched, with its problems
    files: tuple[Source, ...]  # the results first
    record: Record
    replaces: tuple[Filed, ...]


@dataclass(frozen=True, slots=True)
class Planner:
    offer: Offer
    pool: Pool
    choices: Choices
    hold_new_hands: bool
    problems: Problems

    def additions(self) -> list[Addition]:
        additions = []
        for game, account in self.pool.games:
            if self._is_offered(_files(game)):
                addition, changes_anything = self._addition(game, account)
                additions += [addition] if changes_anything else []
                self._tell_of_unused(addition.game.problems, game.results, addition.files)
            else:
                self._tell_of_unused(game.problems, None, _files(game))
        self._tell_of_unused(self.pool.problems, None, ())
        if self.offer.asked and not self._is_of_any_use() and not self.problems.count(Severity.ERROR):
            self.problems.error(
                "nothing-to-add",
                "There is no game in what you named, and nothing that fits a game that was added. Name the "
                "game file too (such as 260126.ACM, usually in C:\\ACBLSCOR\\GAMEFILE).",
            )
        return additions

    def _addition(self, game: Game, account: Account) -> tuple[Addition, bool]:
        """Join what was matched to what the game had before. Say whether that changes anything."""
        before = [earlier for old in account.replaces for earlier in _as_filed(old, game.results)]
        kept = [c.source for earlier in before for c in earlier.companions if not _is_superseded(c, game)]
        old_files = {source.digest: source for earlier in before for source in _files(earlier)}
        files = {source.digest: old_files.get(source.digest, source) for source in (*_files(game), *kept)}
        if kept and game.doubtful_hands:
            # "The page has no hands" is untrue where the earlier ones stay.
            whole = assemble([*_files(game), *kept, *game.doubtful_hands], together=True).games[0]
            game = replace(game, problems=whole.problems) if _deals([whole]) else game

        record = self._carried_over(game, account, before)
        is_sound = all(file_digest(old.results_file) == game.results.digest for old in account.replaces)
        has_same_files = is_sound and files == old_files
        if self.offer.asked and has_same_files:
            record = self._restored(record, game)
        record = replace(
            record,
            results=filed_name(files[game.results.digest].path),
            **{name: value for name, value in asdict(self.choices).items() if value is not None},
        )
        is_same = has_same_files and [record] == [old.record for old in account.replaces]
        return Addition(game, tuple(files.values()), record, account.replaces), not is_same

    def _carried_over(self, game: Game, account: Account, before: list[Game]) -> Record:
        """The earlier choices that still stand."""
        olds = [old.record for old in account.replaces]
        record = olds[0] if olds else Record("", (), hold_hands=self.hold_new_hands)
        deals = _deals([game])
        if deals and not deals & _deals(before):
            hold = record.hold_hands or self._are_held_elsewhere(deals, game)
            record = replace(record, hold_hands=hold, trust_hands=False, no_hands=False)
        addresses = tuple(event.address for event in game.events)
        dropped = {address for old in olds for address in old.shown} - self.pool.addresses
        for address in sorted(dropped):
            self.problems.warn(
                "event-dropped",
                f"{game.results.path} no longer holds {address}, so that page is taken off the site. "
                f"If that is a mistake, add the earlier file again from games/{SET_ASIDE}.",
            )
        withdrawn = {address for old in olds for address in old.withdrawn} | dropped
        withdrawn |= set(account.addresses) - set(addresses)  # another file has a better account of these
        return replace(record, events=addresses, withdrawn=tuple(sorted(withdrawn)))

    def _are_held_elsewhere(self, deals: set[Deal], game: Game) -> bool:
        """Two computers may share a hand record, and one's page would give away the other's hands."""
        day = game.events[0].address[:10]
        filed = (other for _, account in self.pool.games for other in account.replaces)
        held = (other for other in filed if other.record.hold_hands and day in other.days)
        return any(deals & _deals(_as_filed(other)) for other in held)

    def _restored(self, record: Record, game: Game) -> Record:
        """Naming the very same files again undoes `remove` and `--no-hands`."""
        if self._is_offered([game.results]):
            record = replace(record, withdrawn=tuple(a for a in record.withdrawn if a not in record.events))
        if self._is_offered(c.source for c in game.companions if c.role is Role.HANDS):
            record = replace(record, no_hands=False)
        return record

    def _is_offered(self, sources: Iterable[Source]) -> bool:
        return any(source.digest in self.offer.digests for source in sources)

    def _is_of_any_use(self) -> bool:
        placed = (s for game, _ in self.pool.games for s in (*_files(game), *game.doubtful_hands))
        return any(map(events_in, self.offer.sources)) or self._is_offered(placed)

    def _tell_of_unused(
        self, found: Sequence[Problem], results: Source | None, used: Sequence[Source]
    ) -> None:
        """Building repeats what there is to say of filed files. The rest is said now or never."""
        if not found:
            return
        is_new_game = results is not None and self._is_offered([results])
        filed = {source.digest for source in used}
        names = [
            source.path.name
            for source in self.offer.sources
            if source.digest not in filed and (is_new_game or source.path not in self.offer.told_before)
        ]
        self.problems.extend(problem for problem in found if any(name in problem.message for name in names))


def _as_filed(game: Filed, stand_in: Source | None = None) -> tuple[Game, ...]:
    """`stand_in` takes the place of a results file that has been damaged since."""
    results = read_source(game.results_file)
    sources = [stand_in if stand_in and not events_in(results) else results]
    sources += map(read_source, game.companion_files())
    return assemble(sources, trust_hands=game.record.trust_hands, together=True).games


def _files(game: Game) -> list[Source]:
    return [game.results, *(companion.source for companion in game.companions)]


def _deals(games: Iterable[Game]) -> set[Deal]:
    return {board.deal for game in games for event in game.events for board in event.boards() if board.deal}


def _is_superseded(old: Companion, game: Game) -> bool:
    """A file gives way only to a new one of its own kind for the same sections."""
    return any(
        type(new.source.content) is type(old.source.content)
        and new.address == old.address
        and (not new.sections or set(new.sections) & set(old.sections))
        for new in game.companions
    ) or old.address not in {event.address for event in game.events}
