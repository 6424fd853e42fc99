"""Whether an offered game file or report may take the place of one that the club has had."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import product

from acblmerge.archive.folders import SET_ASIDE
from acblmerge.archive.games import Archive, FiledGame
from acblmerge.club.offers import OfferedFiles, arrival
from acblmerge.merge.matching.versions import choose_versions
from acblmerge.model.sources import Layout, Results, Source
from acblmerge.readers.sources import read_source
from acblmerge.support.problems import Problem, Problems, Remedy, Severity

_UNSCORED_SHARE = 0.1  # with more of its results missing than this, a game is taken to be still in play


@dataclass(frozen=True, slots=True)
class AdmittedResults:
    """A game file or report that may be published."""

    source: Source  # with only the events that it may supply
    addresses: tuple[str, ...]  # of all the events in the file
    replaces: tuple[FiledGame, ...]


def admit_all(offer: OfferedFiles, archive: Archive, problems: Problems) -> list[AdmittedResults]:
    offered = [source for source in offer.sources if source.events]
    best = {draft.source.digest for draft in choose_versions(([source] for source in offered), Problems())}
    gate = _Admission(archive, offer)
    accounts = []
    for source in offered:
        found = Problems()
        if account := gate.admit(source, found):
            accounts.append(account)
        if source.path not in offer.told_before:
            # Nothing need be said against a report or an old copy that came with a better file.
            problems.extend(p for p in found if source.digest in best or p.severity is Severity.ERROR)
    return accounts


def filed_account(game: FiledGame) -> AdmittedResults:
    source = read_source(game.results_file)
    addresses = tuple(event.address for event in source.events)
    return AdmittedResults(_with_only(source, game.decisions.events), addresses, (game,))


class _Admission:
    def __init__(self, archive: Archive, offer: OfferedFiles) -> None:
        self._asked = offer.asked
        self._filed = _by_day(archive.games())
        # So that a report or an old backup of a removed game does not bring it back.
        self._removed = _by_day([] if offer.asked else archive.removed())

    def admit(self, new: Source, problems: Problems) -> AdmittedResults | None:
        """Return None if the file has nothing to give."""
        problems.extend(problem for problem in new.problems if problem.severity is Severity.ERROR)
        addresses = tuple(event.address for event in new.events)
        days = sorted({address[:10] for address in addresses})
        replaces: list[FiledGame] = []
        contested: set[str] = set()
        refused: set[str] = set()
        for filed in dict.fromkeys(game for day in days for game in self._filed[day]):
            old = filed_account(filed).source
            shared = _shared(new, old) | set(addresses).intersection(filed.decisions.events)
            contested |= shared
            if shared and self._may_replace(new, old, problems):
                replaces.append(filed)
            else:
                refused |= shared
        for filed in (game for day in days for game in self._removed[day]):
            old = filed_account(filed).source
            if not _has_other_players(new, old) and not self._may_replace(new, old, Problems()):
                refused |= _shared(new, old) - contested
        if not self._asked and _is_in_play(new, problems):
            return None
        kept = set(addresses) - refused
        return AdmittedResults(_with_only(new, kept), addresses, tuple(replaces)) if kept else None

    def _may_replace(self, new: Source, old: Source, problems: Problems) -> bool:
        """Not if that would put another game, or a damaged or thinner account, in the place of a good one."""
        if not isinstance(old.content, Results) or not isinstance(new.content, Results):
            return True
        address = old.content.events[0].address
        if _has_other_players(new, old):
            problems.add(
                Problem(
                    Severity.ERROR,
                    "address-taken",
                    f"{new.path} was not added: it has the same date, time of day, club number and first "
                    f"section as {address}, but other players. If both games were played, give one another "
                    "section letter in ACBLscore.",
                    Remedy.WITHDRAW_FIRST,
                    (new.path,),
                    address,
                )
            )
            return False
        if any(problem.severity is Severity.ERROR for problem in new.problems):
            return {event.address for event in old.events} <= {event.address for event in new.events}
        if old.authority != new.authority:
            if self._asked and old.authority > new.authority:
                problems.warn(
                    "report-not-added",
                    f"{new.path} was not added: this game was published from its game file, which says more. "
                    "To correct it, add the game file again.",
                    files=[new.path],
                )
            return new.authority > old.authority
        now, before = _changed(new), _changed(old)
        if not now or not before or now == before:
            is_as_full = tuple(Layout).index(new.content.layout) <= tuple(Layout).index(old.content.layout)
            return self._asked or (is_as_full and arrival(new.path) >= arrival(old.path))
        if self._asked and now < before:
            problems.warn(
                "older-added",
                f"{new.path} was last changed on {now:%Y-%m-%d at %H:%M}, and replaces a later version of "
                f"{address}. If that is a mistake, add the later file again from games/{SET_ASIDE}.",
            )
        return self._asked or now > before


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


def _shared(new: Source, old: Source) -> set[str]:
    """The addresses in `new` of the events that `old` has too. A report may lack a part of the address."""
    shared = set()
    for event, other in product(new.events, old.events):
        accounts = [[_with_only(new, [event.address])], [_with_only(old, [other.address])]]
        if len(choose_versions(accounts, Problems())) == 1:
            shared.add(event.address)
    return shared


def _has_other_players(new: Source, old: Source) -> bool:
    drafts = choose_versions([[new], [old]], Problems())
    return any(problem.code == "address-shared" for draft in drafts for problem in draft.problems)


def _changed(source: Source) -> dt.datetime | None:
    return max((event.changed for event in source.events if event.changed), default=None)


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
