"""Whether an offered game file or report is a game that the club has had, and may take its place."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import product

from acblmerge.archive.games import Archive, FiledGame
from acblmerge.build.catalogue import CataloguedEvent
from acblmerge.build.doubts import date_in_doubt
from acblmerge.club.copies import NEARLY_ALL, TwoCopies, age
from acblmerge.club.offers import OfferedFiles
from acblmerge.merge.matching.versions import choose_versions
from acblmerge.merge.sameness import SameGames, is_same_game
from acblmerge.model.events import Event
from acblmerge.model.phrases import event_name
from acblmerge.model.sources import Layout, Results, Source
from acblmerge.model.summaries import Summary, summarise
from acblmerge.readers.sources import read_source
from acblmerge.support.problems import Problem, Problems, Remedy, Severity


@dataclass(frozen=True, slots=True)
class AdmittedResults:
    """A game file or report that may be published."""

    source: Source  # with only the events that it may supply
    addresses: tuple[str, ...]  # of all the events in the file
    replaces: tuple[FiledGame, ...]
    earlier: dict[str, str]  # the address that each event had before, if the club has had it


class ClubGames:
    """The games that a club has had, arranged for finding the earlier copy of an offered one."""

    def __init__(self, archive: Archive, events: Sequence[CataloguedEvent]) -> None:
        self.events = events
        self.published = {event.address: event for event in events}
        self.on_the_site = [game for game in archive.games() if game.decisions.shown]
        self.filed = _by_day(self.on_the_site)
        self.removed = _by_day([game for game in archive.games()[::-1] if not game.decisions.shown])
        withdrawn = [
            summarise(event)
            for game in archive.games()
            if (gone := {*game.decisions.addresses} - {*game.decisions.shown})
            for event in as_filed(game).source.events
            if event.address in gone
        ]
        # A withdrawn game gives its address up to any other, but is still known by its scores.
        self.had: defaultdict[str, list[Summary]] = defaultdict(list)
        for summary in (had := [*withdrawn, *(event.summary for event in events)]):
            self.had[summary.address].append(summary)
        self.same = SameGames(had)

    def is_published(self, summary: Summary) -> bool:
        return (event := self.published.get(summary.address)) is not None and event.summary is summary


def admit_all(
    offer: OfferedFiles, club: ClubGames, problems: Problems, *, trust_date: bool
) -> list[AdmittedResults]:
    offered = [source for source in offer.sources if source.events]
    if not offered:
        return []
    versions = choose_versions(([source] for source in offered), Problems())
    best = {file.source.digest for file in versions}
    ties = (problem for file in versions for problem in file.problems if problem.code == "results-tie")
    waiting = {
        path: doubt for tie in ties if (doubt := _either_may_be_right(tie, club.events)) for path in tie.files
    }
    admission = _Admission(club, offer, trust_date=trust_date)
    admitted = []
    for source in offered:
        found = Problems(problem for problem in source.problems if problem.severity is Severity.ERROR)
        if source.path in waiting:
            found.add(waiting[source.path])
        elif results := admission.admit(source, found):
            admitted.append(results)
        if source.path not in offer.told_before:
            # Nothing need be said against a report or an old copy that came with a better file.
            problems.extend(p for p in found if source.digest in best or p.severity is Severity.ERROR)
    return admitted


def _either_may_be_right(tie: Problem, published: Sequence[CataloguedEvent]) -> Problem | None:
    """Return the doubt about two new files of one game that a player could tell apart."""
    one, other = map(read_source, tie.files)
    shared = {e.address: e.address for e in one.events if any(e.address == o.address for o in other.events)}
    one_is_filed = any({one.digest, other.digest} & {*event.batch.files.values()} for event in published)
    if one_is_filed or not TwoCopies(with_only(one, shared), with_only(other, shared), shared).differ:
        return None
    message = (
        f"{one.shown} and {other.shown} give different results for one game, and neither was changed later, "
        "so neither was added. Add the right one by itself."
    )
    return replace(tie, message=message)


def as_filed(game: FiledGame, taken: Collection[str] = ()) -> AdmittedResults:
    """Read a filed game's results. A withdrawn event is left out if its address is `taken`."""
    source = read_source(game.results_file)
    supplied = [e.address for e in game.decisions.events if not (e.withdrawn and e.address in taken)]
    addresses = tuple(event.address for event in source.events)
    return AdmittedResults(
        with_only(source, supplied), addresses, (game,), {address: address for address in supplied}
    )


class _Admission:
    def __init__(self, club: ClubGames, offer: OfferedFiles, *, trust_date: bool) -> None:
        offered = [source for source in offer.sources if source.events]
        self._club, self._asked, self._chosen, self._trust_date = club, offer.asked, offer.chosen, trust_date
        self._source_of = cache(lambda game: as_filed(game).source)
        self._offered = {event.address: source for source in offered for event in source.events}
        self._summaries = {id(e): summarise(e, tallied=False) for source in offered for e in source.events}
        self._offered_in = {id(self._summaries[id(e)]): source for source in offered for e in source.events}
        self._same = SameGames([*self._summaries.values()])

    def admit(self, new: Source, problems: Problems) -> AdmittedResults | None:
        """Return None if the file has nothing to give."""
        addresses = tuple(event.address for event in new.events)
        moved, refused = self._redated(new, problems)
        moved_from = {address: twin.address for address, twin in moved.items()}
        days = sorted({address[:10] for address in (*addresses, *moved_from.values())})
        replaces: list[FiledGame] = []
        earlier: dict[str, str] = {}
        lent: set[str] = set()  # the events that stay another file's, but may take this one's deals
        for game in _on(days, self._club.filed):
            copies = self._copies(new, game, moved)
            if copies.shared and self._may_replace(copies, problems):
                replaces.append(game)
                earlier = copies.shared | earlier
            else:
                refused |= copies.shared.keys()
                if copies.outranks is False and not copies.clashes:
                    lent |= {now for now, was in copies.shared.items() if was in game.decisions.shown}
        for copies in self._loose_copies(new, moved):
            if not self._may_replace(copies, problems):
                refused |= copies.shared.keys()
        if any(earlier.get(address) in game.decisions.shown for address in refused for game in replaces):
            return None  # it would take a game off one address, and cannot have the other
        for game in _on(days, self._club.removed):
            copies = self._copies(new, game, moved, already_paired={*earlier, *refused})
            if copies.shared and self._may_replace(copies, Problems()) and (self._asked or copies.differ):
                replaces.append(game)
                earlier |= copies.shared
            elif not self._chosen:
                refused |= copies.shared.keys()
        kept = set(addresses) - refused
        if not kept or (not self._asked and _is_in_play(new, problems)):
            return None
        earlier = {address: was for address, was in (moved_from | earlier).items() if address in kept}
        return AdmittedResults(with_only(new, kept | lent), addresses, tuple(replaces), earlier)

    def _redated(self, new: Source, problems: Problems) -> tuple[dict[str, Summary], set[str]]:
        """Return the club's copy of each event that has moved, and the addresses whose date is wrong."""
        moved: dict[str, Summary] = {}
        misdated = set()
        for event in new.events:
            summary = self._summaries[id(event)]
            if doubt := self._date_in_doubt(event, new):
                misdated.add(event.address)
                problems.add(doubt)
                continue
            twins = self._club.same.of(summary)
            if rival := self._later_copy(new, event, self._same.of(summary)):
                misdated.add(event.address)
                problems.warn(
                    "game-redated",
                    f"{new.shown}: {event_name(event)} was not added. {rival.shown} is the same game "
                    "under another date, and was saved later.",
                    Remedy.ADD_FILE,
                    [new.path],
                )
            elif not any(is_same_game(had, summary) for had in self._club.had.get(event.address, ())):
                in_file = {each.address for each in new.events}
                if twins := [twin for twin in twins if twin.address not in in_file]:
                    moved[event.address] = max(twins, key=self._club.is_published)
        return moved, misdated

    def _later_copy(self, new: Source, event: Event, twins: Sequence[Summary]) -> Source | None:
        """The offered file that has this event under another date, and is the best of all that do."""
        rivals = [
            (rival.authority, age(rival), twin.address, rival)
            for twin in twins
            if (rival := self._offered_in.get(id(twin), new)) is not new
            and not self._date_in_doubt(twin, rival)
            and not _is_one_event(with_only(new, [event.address]), with_only(rival, [twin.address]))
        ]
        best = max(rivals, key=lambda rival: rival[:3], default=None)
        return best[3] if best and best[:3] > (new.authority, age(new), event.address) else None

    def _date_in_doubt(self, event: Event | Summary, file: Source) -> Problem | None:
        is_trusted = self._trust_date or event.address in self._club.had
        return None if is_trusted else date_in_doubt(event.heading, file.path)

    def _copies(
        self, new: Source, game: FiledGame, moved: dict[str, Summary], already_paired: Collection[str] = ()
    ) -> TwoCopies:
        """Pair an offered file's events with a filed game's. A withdrawn game gives up its address."""
        old, filed_at = self._source_of(game), game.decisions.addresses
        shared = {
            one.address: other.address
            for one, other in product(new.events, old.events)
            if _is_one_event(with_only(new, [one.address]), with_only(old, [other.address]))
        }
        # A game whose file is lost is known only by its address, which says less than another's scores.
        unknown = (event.address for event in new.events if old.events or event.address not in moved)
        shared |= {address: address for address in unknown if address in filed_at}
        given_up = TwoCopies(new, old, shared).clashes.keys() - game.decisions.shown
        shared = {address: was for address, was in shared.items() if address not in given_up}
        shared = {
            a: was.address for a, was in moved.items() if was.address in filed_at and _holds(old, was)
        } | shared
        return TwoCopies(new, old, {a: was for a, was in shared.items() if a not in already_paired})

    def _loose_copies(self, new: Source, moved: dict[str, Summary]) -> list[TwoCopies]:
        """With the games that were copied into `games/` by hand."""
        pairs = [(event.address, event.address) for event in new.events]
        pairs += [(address, was.address) for address, was in moved.items() if self._club.is_published(was)]
        return [
            TwoCopies(new, with_only(read_source(event.results_file), [was]), {address: was})
            for address, was in pairs
            if (event := self._club.published.get(was)) and not event.batch.filed_in
        ]

    def _may_replace(self, copies: TwoCopies, problems: Problems) -> bool:
        """Not if that would put another game, or a damaged or thinner account, in the place of a good one."""
        new, old = copies.new, copies.old
        if not old.events:
            return True
        for address, difference in copies.clashes.items():
            problems.add(_address_taken(new, address, difference))
        if copies.clashes:
            return False
        if any(problem.severity is Severity.ERROR for problem in new.problems):
            return len(copies.shared) >= len(old.events) and not copies.doubt
        if (outranks := copies.outranks) is not None:
            is_expected = self._chosen or (self._asked and not copies.same_scores)
            if is_expected and not (outranks or new.hand_records or new.table_log):
                problems.warn(
                    "report-not-added",
                    f"{new.shown} was not added: this game was published from {old.label}, which says more. "
                    "To correct it, add that file again.",
                    files=[new.path],
                )
            return outranks
        return self._is_wanted(copies, problems)

    def _is_wanted(self, copies: TwoCopies, problems: Problems) -> bool:
        """Say whether the offered copy should replace the filed one: if it is later, or if she chose it."""
        new, doubt, address = copies.new, copies.doubt, next(iter(copies.shared.values()))
        if new.digest == copies.old.digest:
            return True
        if self._chosen:
            if doubt:
                problems.warn(
                    "older-added",
                    f"{new.shown} replaces {address}, although it {doubt}. If that is a mistake, add the "
                    f"other file again: {copies.old.path}",
                    files=[new.path],
                )
            return True
        if lost := {e.address for e in copies.old.events} - {*copies.shared.values(), *self._offered}:
            doubt = doubt or f"lacks {min(lost)}"
        is_later = not doubt and age(new) >= age(copies.old)
        if not is_later and copies.differ:
            problems.warn(
                "older-not-added",
                f"{new.shown} differs from {address} as it was published, but was not added, because it "
                f"{doubt or 'does not seem to be the later of the two'}.",
                Remedy.ADD_FILE,
                [new.path],
            )
        return is_later


def _holds(source: Source, game: Summary) -> bool:
    return any(is_same_game(summarise(event, tallied=False), game) for event in source.events)


def _is_one_event(new: Source, old: Source) -> bool:
    """Say whether two files of a single event hold the same one. A report may lack part of the address."""
    return len(choose_versions([[new], [old]], Problems())) == 1


def _address_taken(new: Source, address: str, difference: str) -> Problem:
    remedy = "ACBLscore. If both games were played, give one another section letter."
    if isinstance(new.content, Results) and new.content.layout is Layout.USEBIO:
        remedy = "the scoring program. If both were played, put Morning, Afternoon or Evening in its name."
    message = (
        f"{new.shown} was not added: it has the same date, time of day, club number and first section as "
        f"{address}, but it is another game: it {difference}. If its date is wrong, correct that in {remedy}"
    )
    return Problem(Severity.ERROR, "address-taken", message, Remedy.WITHDRAW_FIRST, (new.path,), address)


def with_only(source: Source, addresses: Collection[str]) -> Source:
    events = tuple(event for event in source.events if event.address in addresses)
    if events and isinstance(source.content, Results):
        return replace(source, content=replace(source.content, events=events))
    return source


def _by_day(games: list[FiledGame]) -> dict[str, list[FiledGame]]:
    by_day = defaultdict(list)
    for game in games:
        for day in game.days:
            by_day[day].append(game)
    return by_day


def _on(days: Sequence[str], by_day: dict[str, list[FiledGame]]) -> Iterable[FiledGame]:
    return dict.fromkeys(game for day in days for game in by_day[day])


def _is_in_play(source: Source, problems: Problems) -> bool:
    """Publishing such a game unasked would show the deals to players who have yet to pick them up."""
    for event in source.events:
        missing, due = _missing_and_due(event)
        if due - missing < NEARLY_ALL * due:
            problems.warn(
                "still-in-play",
                f"{source.shown}: {event.heading.name} lacks {missing} of its {due} results, so "
                "it may still be in play.",
                Remedy.ADD_UNFINISHED,
                [source.path],
            )
            return True
    return False


def _missing_and_due(event: Event) -> tuple[int, int]:
    missing = sum(len(board.missing) for board in event.boards())
    return missing, missing + sum(len(board.results) for board in event.boards())
