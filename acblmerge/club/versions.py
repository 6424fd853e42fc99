"""Whether an offered game file or report is a game that the club has had, and may take its place."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import product

from acblmerge.archive.folders import SET_ASIDE
from acblmerge.archive.games import Archive, FiledGame
from acblmerge.build.catalogue import CataloguedEvent
from acblmerge.club.corrections import differences
from acblmerge.club.offers import OfferedFiles, arrival
from acblmerge.merge.matching.versions import choose_versions, clash
from acblmerge.merge.sameness import SameGames
from acblmerge.model.events import Event
from acblmerge.model.phrases import event_name
from acblmerge.model.sources import Layout, Results, Source
from acblmerge.model.summaries import summarise
from acblmerge.readers.sources import read_source
from acblmerge.support.problems import Problem, Problems, Remedy, Severity

_UNSCORED_SHARE = 0.1  # with more of its results missing than this, a game is taken to be still in play


@dataclass(frozen=True, slots=True)
class AdmittedResults:
    """A game file or report that may be published."""

    source: Source  # with only the events that it may supply
    addresses: tuple[str, ...]  # of all the events in the file
    replaces: tuple[FiledGame, ...]
    earlier: dict[str, str]  # the address that each event had before, if the club has had it


def admit_all(
    offer: OfferedFiles, archive: Archive, published: Sequence[CataloguedEvent], problems: Problems
) -> list[AdmittedResults]:
    offered = [source for source in offer.sources if source.events]
    if not offered:
        return []
    best = {file.source.digest for file in choose_versions(([source] for source in offered), Problems())}
    admission = _Admission(archive, published, offered, asked=offer.asked)
    admitted = []
    for source in offered:
        found = Problems()
        if results := admission.admit(source, found):
            admitted.append(results)
        if source.path not in offer.told_before:
            # Nothing need be said against a report or an old copy that came with a better file.
            problems.extend(p for p in found if source.digest in best or p.severity is Severity.ERROR)
    return admitted


def as_filed(game: FiledGame) -> AdmittedResults:
    source, own = read_source(game.results_file), game.decisions.addresses
    addresses = tuple(event.address for event in source.events)
    return AdmittedResults(_with_only(source, own), addresses, (game,), {address: address for address in own})


class _Admission:
    def __init__(
        self, archive: Archive, published: Sequence[CataloguedEvent], offered: list[Source], *, asked: bool
    ) -> None:
        self._asked = asked
        self._filed = _by_day(archive.games())
        self._removed = _by_day(archive.removed()[::-1])
        self._source_of = cache(lambda game: as_filed(game).source)
        self._offered = {event.address: source for source in offered for event in source.events}
        withdrawn = [
            event
            for address, game in archive.withdrawn().items()
            for event in self._source_of(game).events
            if event.address == address
        ]
        had = [*(event.summary for event in published), *map(summarise, withdrawn)]
        self._had = {summary.address for summary in had}
        self._summaries = {id(e): summarise(e, tallied=False) for source in offered for e in source.events}
        self._same = SameGames([*had, *self._summaries.values()])

    def admit(self, new: Source, problems: Problems) -> AdmittedResults | None:
        """Return None if the file has nothing to give."""
        problems.extend(problem for problem in new.problems if problem.severity is Severity.ERROR)
        addresses = tuple(event.address for event in new.events)
        moved, refused = self._redated(new, problems)
        days = sorted({address[:10] for address in (*addresses, *moved.values())})
        replaces: list[FiledGame] = []
        earlier: dict[str, str] = {}
        for filed in dict.fromkeys(game for day in days for game in self._filed[day]):
            shared = self._shared(new, filed, moved)
            if shared and self._may_replace(new, self._source_of(filed), shared, problems):
                replaces.append(filed)
                earlier = shared | earlier
            else:
                refused |= shared.keys()
        for removed in dict.fromkeys(game for day in days for game in self._removed[day]):
            old = self._source_of(removed)
            shared = {
                a: b for a, b in self._shared(new, removed, moved).items() if a not in {*earlier, *refused}
            }
            if not shared or _clash(new, old, shared):
                continue
            # Opening a game in ACBLscore saves it again. That is no reason to bring it back.
            if self._may_replace(new, old, shared, Problems()) and (
                self._asked or _differs(new, old, shared)
            ):
                replaces.append(removed)
                earlier |= shared
            elif not self._asked:
                refused |= shared.keys()
        kept = set(addresses) - refused
        if not kept or (not self._asked and _is_in_play(new, problems)):
            return None
        earlier = {address: was for address, was in (moved | earlier).items() if address in kept}
        return AdmittedResults(_with_only(new, kept), addresses, tuple(replaces), earlier)

    def _redated(self, new: Source, problems: Problems) -> tuple[dict[str, str], set[str]]:
        """Return the earlier address of each event that has moved, and those that another file has moved."""
        moved, outdated = {}, set()
        for event in new.events:
            # Where several games have its scores, there is no telling which of them it corrects.
            twins = [twin.address for twin in self._same.of(self._summaries[id(event)], most=2)]
            if len(twins) != 1 or (rival := self._offered.get(twins[0])) is new:
                continue
            if rival and rival.authority == new.authority and _age(rival) > _age(new):
                outdated.add(event.address)
                problems.warn(
                    "game-redated",
                    f"{new.path}: {event_name(event)} was not added. {rival.path.name} is the same game "
                    "under another date, and was saved later.",
                    Remedy.ADD_FILE,
                    [new.path],
                )
            elif twins[0] in self._had and event.address not in self._had:
                moved[event.address] = twins[0]
        return moved, outdated

    def _shared(self, new: Source, game: FiledGame, moved: dict[str, str]) -> dict[str, str]:
        """Map addresses in `new` to the game's own for them. A report may lack a part of an address."""
        old, own = self._source_of(game), game.decisions.addresses
        shared = {address: was for address, was in moved.items() if was in own}
        for event, other in product(new.events, old.events):
            both = [[_with_only(new, [event.address])], [_with_only(old, [other.address])]]
            if len(choose_versions(both, Problems())) == 1:
                shared[event.address] = other.address
        return shared | {event.address: event.address for event in new.events if event.address in own}

    def _may_replace(self, new: Source, old: Source, shared: dict[str, str], problems: Problems) -> bool:
        """Not if that would put another game, or a damaged or thinner account, in the place of a good one."""
        if not isinstance(old.content, Results) or not isinstance(new.content, Results):
            return True
        address = next(iter(shared.values()))
        if found := _clash(new, old, shared):
            address, difference = found
            remedy = "in ACBLscore. If both games were played, give one another section letter."
            if new.content.layout is Layout.USEBIO:
                remedy = (
                    "in the scoring program. If both were played, put Morning, Afternoon or Evening in "
                    "its name."
                )
            message = (
                f"{new.path} was not added: it has the same date, time of day, club number and first section "
                f"as {address}, but it is another game: it {difference}. If its date is wrong, correct that "
                + remedy
            )
            problems.add(
                Problem(Severity.ERROR, "address-taken", message, Remedy.WITHDRAW_FIRST, (new.path,), address)
            )
            return False
        if any(problem.severity is Severity.ERROR for problem in new.problems):
            return len(shared) >= len(old.events)
        if old.authority != new.authority:
            if self._asked and old.authority > new.authority and not (new.hand_records or new.table_log):
                problems.warn(
                    "report-not-added",
                    f"{new.path} was not added: this game was published from {old.label}, which says more. "
                    "To correct it, add that file again.",
                    files=[new.path],
                )
            return new.authority > old.authority
        doubt = _doubt(new, old, shared)
        if doubt and self._asked:
            problems.warn(
                "older-added",
                f"{new.path} replaces {address}, although it {doubt}. If that is a mistake, add the other "
                f"file again from games/{SET_ASIDE}.",
                files=[new.path],
            )
        is_taken = self._asked or (not doubt and _age(new) >= _age(old))
        if not is_taken and _differs(new, old, shared):
            problems.warn(
                "older-not-added",
                f"{new.path} differs from {address} as it was published, but was not added, because it "
                f"{doubt or 'does not seem to be the later of the two'}.",
                Remedy.ADD_FILE,
                [new.path],
            )
        return is_taken


def _doubt(new: Source, old: Source, shared: dict[str, str]) -> str:
    """Why the new file seems the worse copy; "" if it does not."""
    assert isinstance(old.content, Results) and isinstance(new.content, Results)
    now, before = _changed(new), _changed(old)
    if now and before and now < before:
        return f"was last changed earlier, on {now:%Y-%m-%d at %H:%M}"
    pairs = _pairs(new, old, shared)
    if any(_scores(event) < (1 - _UNSCORED_SHARE) * _scores(other) for event, other in pairs):
        return "has fewer scores"
    if any(_named_seats(event) < (1 - _UNSCORED_SHARE) * _named_seats(other) for event, other in pairs):
        return "has fewer names"
    is_thinner = tuple(Layout).index(new.content.layout) > tuple(Layout).index(old.content.layout)
    return "says less" if is_thinner and not (now and before and now > before) else ""


def _pairs(new: Source, old: Source, shared: dict[str, str]) -> list[tuple[Event, Event]]:
    return [(a, b) for a, b in product(new.events, old.events) if shared.get(a.address) == b.address]


def _clash(new: Source, old: Source, shared: dict[str, str]) -> tuple[str, str] | None:
    """The address of an event that the new file has another game in place of, and how the two differ."""
    found = (
        (b.address, clash(a, new, b, old)) for a, b in _pairs(new, old, shared) if a.address == b.address
    )
    return next((each for each in found if each[1]), None)


def _differs(new: Source, old: Source, shared: dict[str, str]) -> bool:
    pairs = _pairs(new, old, shared)
    return not pairs or any(differences(other, event) for event, other in pairs)


def _scores(event: Event) -> int:
    return sum(len(board.played_ns_scores) for board in event.boards())


def _named_seats(event: Event) -> int:
    return sum(bool(player.name) for entry in event.entries for player in entry.players)


def _with_only(source: Source, addresses: Collection[str]) -> Source:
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


def _changed(source: Source) -> dt.datetime | None:
    return max((event.changed for event in source.events if event.changed), default=None)


def _age(source: Source) -> tuple[dt.datetime, float]:
    """Sorts copies from the earliest: by the scoring program's clock, and then by the disk's."""
    return (_changed(source) or dt.datetime.min, arrival(source.path))


def _is_in_play(source: Source, problems: Problems) -> bool:
    """Publishing such a game unasked would show the deals to players who have yet to pick them up."""
    for event in source.events:
        missing = sum(len(board.missing) for board in event.boards())
        due = missing + sum(len(board.results) for board in event.boards())
        if missing > _UNSCORED_SHARE * due:
            problems.warn(
                "still-in-play",
                f"{source.path}: {event.heading.name} lacks {missing} of its {due} results, so "
                "it may still be in play.",
                Remedy.ADD_UNFINISHED,
                [source.path],
            )
            return True
    return False
