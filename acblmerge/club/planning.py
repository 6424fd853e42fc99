"""Works out what `add` would file: new games, corrections, and hands or contracts for games already filed."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace

from acblmerge.archive.decisions import GameDecisions
from acblmerge.archive.folders import SET_ASIDE, filed_name
from acblmerge.archive.games import FiledGame
from acblmerge.club.matching import MatchedGames
from acblmerge.club.offers import OfferedFiles
from acblmerge.club.versions import AdmittedResults
from acblmerge.merge.assemble import assemble
from acblmerge.model.cards import Deal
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


@dataclass(frozen=True, slots=True)
class Addition:
    game: Game  # as it was matched, with its problems
    files: tuple[Source, ...]  # the results first
    decisions: GameDecisions
    replaces: tuple[FiledGame, ...]


@dataclass(frozen=True, slots=True)
class Planner:
    offer: OfferedFiles
    pool: MatchedGames
    choices: HandWishes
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
                "There is no game in these files, and nothing that fits a game that was added.",
                Remedy.NAME_GAME_FILE,
            )
        return additions

    def _addition(self, game: Game, account: AdmittedResults) -> tuple[Addition, bool]:
        """Join what was matched to what the game had before. Say whether that changes anything."""
        before = [earlier for old in account.replaces for earlier in _as_filed(old, game.results)]
        kept = [c.source for earlier in before for c in earlier.companions if not _is_superseded(c, game)]
        old_files = {source.digest: source for earlier in before for source in _files(earlier)}
        files = {source.digest: old_files.get(source.digest, source) for source in (*_files(game), *kept)}
        if kept and game.doubtful_hands:
            # "The page has no hands" is untrue where the earlier ones stay.
            whole = assemble([*_files(game), *kept, *game.doubtful_hands], together=True).games[0]
            game = replace(game, problems=whole.problems) if _deals([whole]) else game

        decisions = self._carried_over(game, account, before)
        is_sound = all(file_digest(old.results_file) == game.results.digest for old in account.replaces)
        has_same_files = is_sound and files == old_files
        if self.offer.asked and has_same_files:
            decisions = self._restored(decisions, game)
        decisions = replace(
            decisions,
            results=filed_name(files[game.results.digest].path),
            **{name: value for name, value in asdict(self.choices).items() if value is not None},
        )
        is_same = has_same_files and [decisions] == [old.decisions for old in account.replaces]
        return Addition(game, tuple(files.values()), decisions, account.replaces), not is_same

    def _carried_over(self, game: Game, account: AdmittedResults, before: list[Game]) -> GameDecisions:
        """The earlier choices that still stand."""
        olds = [old.decisions for old in account.replaces]
        decisions = olds[0] if olds else GameDecisions("", (), hold_hands=self.hold_new_hands)
        deals = _deals([game])
        if deals and not deals & _deals(before):
            hold = decisions.hold_hands or self._are_held_elsewhere(deals, game)
            decisions = replace(decisions, hold_hands=hold, trust_hands=False, no_hands=False)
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
        return replace(decisions, events=addresses, withdrawn=tuple(sorted(withdrawn)))

    def _are_held_elsewhere(self, deals: set[Deal], game: Game) -> bool:
        """Two computers may share a hand decisions, and one's page would give away the other's hands."""
        day = game.events[0].address[:10]
        filed = (other for _, account in self.pool.games for other in account.replaces)
        held = (other for other in filed if other.decisions.hold_hands and day in other.days)
        return any(deals & _deals(_as_filed(other)) for other in held)

    def _restored(self, decisions: GameDecisions, game: Game) -> GameDecisions:
        """Naming the very same files again undoes `remove` and `--no-hands`."""
        if self._is_offered([game.results]):
            decisions = replace(
                decisions, withdrawn=tuple(a for a in decisions.withdrawn if a not in decisions.events)
            )
        if self._is_offered(c.source for c in game.companions if c.role is Role.HANDS):
            decisions = replace(decisions, no_hands=False)
        return decisions

    def _is_offered(self, sources: Iterable[Source]) -> bool:
        return any(source.digest in self.offer.digests for source in sources)

    def _is_of_any_use(self) -> bool:
        placed = (s for game, _ in self.pool.games for s in (*_files(game), *game.doubtful_hands))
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


def _as_filed(game: FiledGame, stand_in: Source | None = None) -> tuple[Game, ...]:
    """`stand_in` takes the place of a results file that has been damaged since."""
    results = read_source(game.results_file)
    sources = [stand_in if stand_in and not results.events else results]
    sources += map(read_source, game.companion_files())
    return assemble(sources, trust_hands=game.decisions.trust_hands, together=True).games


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
