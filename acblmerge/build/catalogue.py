"""Every event in the inputs, each once, and which of its boards are held."""

import datetime as dt
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from acblmerge.archive.decisions import EventDecisions
from acblmerge.archive.state import ClubState
from acblmerge.build.discover import Batch
from acblmerge.build.doubts import date_in_doubt, is_accepted, is_past_mending
from acblmerge.build.games import MergedBatch, MergedEvent, whole_event
from acblmerge.build.held_deals import HeldBoards, Hold, Holds, deals_in, hold_of
from acblmerge.merge.repeats import repeated_deals
from acblmerge.merge.sameness import SameGames, is_same_game
from acblmerge.model.events import Event
from acblmerge.model.phrases import listed
from acblmerge.model.summaries import Summary
from acblmerge.readers.sources import read_source
from acblmerge.support.problems import Problem, Problems, Remedy, Severity
from acblmerge.support.store import Derived
from acblmerge.support.unzipped import shown_path

Batches = Sequence[tuple[Batch, MergedBatch]]


@dataclass(frozen=True)
class CataloguedEvent(MergedEvent):
    batch: Batch
    whole: Derived[Event]  # after the solving stage, with its analysis
    held: HeldBoards = HeldBoards()
    awaits_solver: bool = False  # it was published without its analysis, for want of time

    @property
    def address(self) -> str:
        return self.summary.address

    @cached_property
    def decisions(self) -> EventDecisions:
        return self.batch.decisions.of(self.address)

    @property
    def hands_are_held(self) -> bool:
        """Some or all of its boards are waiting to be released."""
        return bool(self.held.numbers)


@dataclass(frozen=True, slots=True)
class Catalogue:
    events: Sequence[CataloguedEvent]  # from the earliest
    withdrawn: set[str]  # addresses that are off the site on purpose
    no_hands: set[str]  # addresses whose hands have been removed
    held_unread: set[str]  # addresses that cannot be read, and some of whose boards may be held
    held_deals: Mapping[str, frozenset[str]]  # the ids of each held game's, by the log's name for it
    unsound_names: set[str]  # of files that gave no event, or not all of theirs
    unused: list[Path]  # bridge files that belong to no game
    doubts: list[Problem]  # what was said of the games, and can be accepted

    @property
    def summaries(self) -> list[Summary]:
        return [event.summary for event in self.events]


def catalogue_of(
    batches: Batches, state: ClubState, problems: Problems, focus: Collection[Path] | None
) -> Catalogue:
    """With `focus`, warn only about the filed games in those folders: the rest were heard before."""
    found = [event for batch, merged in batches for event in _events_of(batch, merged)]
    unread = [
        (decisions, batch)
        for batch, merged in batches
        for decisions in batch.decisions.events
        if batch.filed_in and all(event.summary.address != decisions.address for event in merged.events)
    ]
    doubts = Problems(_told_of_files(batches, focus))
    holds = Holds(_holds(found, unread), state)
    chosen = _each_game_once(_one_at_each_address(found, state, doubts), found, doubts)
    events = sorted(_with_holds(chosen, holds), key=lambda event: event.summary.heading.order)
    if watched := {event.address for event in events if focus is None or event.batch.filed_in in focus}:
        repeats = repeated_deals(event.summary for event in events)
        doubts.extend(problem for address, problem in repeats.items() if address in watched)
    latest = events[-1].summary.heading.date if events else dt.date.min
    told = [p for p in doubts if not (is_accepted(p, state.accepted) or is_past_mending(p, latest))]
    problems.extend(told)
    off_the_site = {address for batch, _ in batches for address in batch.decisions.off_the_site}
    return Catalogue(
        events,
        (off_the_site | {e.address for e in found}) - {e.address for e in events},
        {e.address for batch, _ in batches for e in batch.decisions.events if e.no_hands},
        {e.address for e, batch in unread if holds.may_cover(e.address, batch.files)},
        holds.deals_by_game,
        {name for _, merged in batches for name in merged.unsound_names}
        | {batch.decisions.results for batch, merged in batches if not merged.events},
        [path for _, merged in batches for path in merged.unused],
        [problem for problem in told if problem.severity is not Severity.ERROR],
    )


def _events_of(batch: Batch, merged: MergedBatch) -> Iterator[CataloguedEvent]:
    for event in merged.events:
        if (address := event.summary.address) not in batch.decisions.passed_over:
            yield CataloguedEvent(**vars(event), batch=batch, whole=whole_event(batch, address))


def _told_of_files(batches: Batches, focus: Collection[Path] | None) -> Iterator[Problem]:
    for batch, merged in batches:
        if batch.decisions.shown or not batch.filed_in:
            in_focus = focus is None or batch.filed_in in focus
            yield from (p for p in merged.problems if in_focus or p.severity is Severity.ERROR)


def _one_at_each_address(
    found: Sequence[CataloguedEvent], state: ClubState, problems: Problems
) -> list[CataloguedEvent]:
    """Filed games come first, so one of those wins over a loose copy."""
    chosen: dict[str, CataloguedEvent] = {}
    moved = {address: e.summary for e in found for address in e.decisions.former_addresses}
    left = {address for game in state.events.values() for address in game.former_addresses}
    for event in found:
        # If a game's own file is lost, whatever lies at its former address may be it.
        now = moved.get(event.address)
        is_old_copy = is_same_game(now, event.summary) if now else event.address in left
        if event.decisions.withdrawn or (is_old_copy and not event.batch.filed_in):
            continue
        if not event.batch.filed_in and (doubt := date_in_doubt(event.summary.heading, event.results_file)):
            problems.add(doubt)
            continue
        first = chosen.setdefault(event.address, event)
        if first.batch.files[first.results_file] != event.batch.files[event.results_file]:
            problems.warn(
                "game-twice",
                f"{shown_path(event.results_file)} and {shown_path(first.results_file)} both hold "
                f"{event.address}; the second is shown.",
                Remedy.ADD_FILE,
                [event.results_file, first.results_file],
            )
    return list(chosen.values())


def _each_game_once(
    events: Sequence[CataloguedEvent], found: Sequence[CataloguedEvent], problems: Problems
) -> list[CataloguedEvent]:
    """Of events with the same scores, keep the filed one, or else the one that was saved last.

    A loose copy of a withdrawn game stays off the site, whatever its date.
    """
    by_summary = {id(e.summary): e for e in (*events, *(e for e in found if e.decisions.withdrawn))}
    same = SameGames([event.summary for event in by_summary.values()]).among_themselves()
    left_out: set[int] = set()
    for event in events:
        twins = [] if id(event) in left_out else [by_summary[id(s)] for s in same[id(event.summary)]]
        if twins := [twin for twin in twins if not (twin.decisions.withdrawn and event.batch.filed_in)]:
            *others, best = sorted((event, *twins), key=_preference)
            others = [other for other in others if not other.decisions.withdrawn]
            left_out.update(map(id, others))
            problems.warn(
                "game-repeated",
                f"{listed([other.address for other in others])}: left out, as the same game as {best.address}"
                f"{', which is withdrawn' if best.decisions.withdrawn else ''}. The scores are the same.",
                Remedy.WITHDRAW_ONE if all(e.batch.filed_in for e in others) else Remedy.DELETE_WRONG_DATE,
                [best.results_file],
            )
    return [event for event in events if id(event) not in left_out]


def _preference(event: CataloguedEvent) -> tuple[object, ...]:
    source = read_source(event.results_file)
    saved = max((each.changed for each in source.events if each.changed), default=dt.datetime.min)
    return (bool(event.batch.filed_in), source.authority, saved, event.address)


def _holds(
    found: Sequence[CataloguedEvent], unread: Sequence[tuple[EventDecisions, Batch]]
) -> Iterator[Hold]:
    """A game that is withdrawn, left out, unreadable or shown without hands still holds its deals."""
    yield from filter(None, (hold_of(event.summary, event.decisions, event.unplayed) for event in found))
    for event in (e for e in found if e.decisions.hold_hands and e.decisions.no_hands):
        yield Hold(event.decisions, deals_in((event.results_file, *event.companions)))
    yield from (Hold(decisions, deals_in(batch.files)) for decisions, batch in unread if decisions.hold_hands)


def _with_holds(events: Sequence[CataloguedEvent], holds: Holds) -> Iterator[CataloguedEvent]:
    """Give each event its held boards. A PDF has a whole set, so none is shown of a day with any hold."""
    held = [holds.on(event.summary, event.decisions) for event in events]
    days = {event.summary.heading.date for event, boards in zip(events, held, strict=True) if boards.by}
    for event, boards in zip(events, held, strict=True):
        yield replace(event, held=boards, pdf=None) if event.summary.heading.date in days else event
