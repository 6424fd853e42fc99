"""Every event in the inputs, each once, and which of its boards are held."""

import datetime as dt
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from acblmerge.archive.decisions import EventDecisions
from acblmerge.build.discover import MergeInputs
from acblmerge.build.doubts import date_in_doubt, is_accepted, is_past_mending
from acblmerge.build.games import MergedBatch, MergedEvent, UnusedFile
from acblmerge.build.held_deals import HeldBoards, Hold, Holds, deals_in, hold_of
from acblmerge.merge.repeats import repeated_deals
from acblmerge.merge.sameness import SameGames, is_same_game
from acblmerge.model.phrases import listed
from acblmerge.model.summaries import Summary
from acblmerge.readers.sources import read_source
from acblmerge.support.digests import file_digest
from acblmerge.support.problems import Problem, Problems, Remedy, Severity
from acblmerge.support.unzipped import shown_path

Batches = Sequence[tuple[MergeInputs, MergedBatch]]


@dataclass(frozen=True, slots=True)
class CataloguedEvent(MergedEvent):
    origin: MergeInputs
    held: HeldBoards = HeldBoards()

    @property
    def address(self) -> str:
        return self.summary.address

    @property
    def decisions(self) -> EventDecisions:
        return self.origin.decisions.of(self.address)

    @property
    def is_filed(self) -> bool:
        return self.origin.batch.filed_in is not None

    @property
    def hands_are_held(self) -> bool:
        """Some or all of its boards are waiting to be released."""
        return bool(self.held.numbers)


@dataclass(frozen=True, slots=True)
class Catalogue:
    events: tuple[CataloguedEvent, ...]  # from the earliest
    withdrawn: frozenset[str]  # addresses that are off the site on purpose
    no_hands: frozenset[str]  # addresses whose hands have been removed
    held_unread: frozenset[str]  # addresses that cannot be read, and some of whose boards may be held
    unsound_names: frozenset[str]  # of files that gave no event, or not all of theirs
    unused: tuple[UnusedFile, ...]  # bridge files that belong to no game
    doubts: tuple[Problem, ...]  # what was said of the games, and can be accepted

    @property
    def summaries(self) -> list[Summary]:
        return [event.summary for event in self.events]


def catalogue_of(
    batches: Batches, problems: Problems, focus: Collection[Path] | None, accepted: Collection[str]
) -> Catalogue:
    """With `focus`, warn only about the filed games in those folders: the rest were heard before."""
    found = [
        CataloguedEvent(e.summary, e.results_file, e.companions, e.pdf, e.choices, e.unplayed, inputs)
        for inputs, batch in batches
        for e in batch.events
        if e.summary.address not in inputs.decisions.passed_over
    ]
    left_out = Problems()
    holds = Holds(_holds(found, batches))
    chosen = _each_game_once(_one_at_each_address(found, left_out), found, left_out)
    events = tuple(sorted(_with_holds(chosen, holds), key=lambda event: event.summary.heading.order))
    doubts = (*_of_batches(batches, focus), *left_out, *_repeated_deals(events, focus))
    latest = events[-1].summary.heading.date if events else dt.date.min
    told = Problems(p for p in doubts if not (is_accepted(p, accepted) or is_past_mending(p, latest)))
    problems.extend(told)
    off_the_site = {address for inputs, _ in batches for address in inputs.decisions.off_the_site}
    return Catalogue(
        events,
        frozenset((off_the_site | {e.address for e in found}) - {e.address for e in events}),
        frozenset(e.address for inputs, _ in batches for e in inputs.decisions.events if e.no_hands),
        frozenset(_held_unread(batches, holds)),
        frozenset(name for inputs, batch in batches for name in _unsound_names(inputs, batch)),
        tuple(file for _, batch in batches for file in batch.unused),
        tuple(p for p in told if p.severity is not Severity.ERROR),
    )


def _one_at_each_address(found: Sequence[CataloguedEvent], problems: Problems) -> list[CataloguedEvent]:
    """Filed games come first, so one of those wins over a loose copy."""
    chosen: dict[str, CataloguedEvent] = {}
    moved = {address: e.summary for e in found for address in e.decisions.former_addresses}
    for event in found:
        is_old_copy = event.address in moved and is_same_game(moved[event.address], event.summary)
        if event.decisions.withdrawn or (is_old_copy and not event.is_filed):
            continue
        if not event.is_filed and (doubt := date_in_doubt(event.summary.heading, event.results_file)):
            problems.add(doubt)
            continue
        first = chosen.setdefault(event.address, event)
        if first is not event and file_digest(first.results_file) != file_digest(event.results_file):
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
    by_summary = {
        id(event.summary): event for event in (*events, *(e for e in found if e.decisions.withdrawn))
    }
    same = SameGames([event.summary for event in by_summary.values()]).among_themselves()
    left_out: set[int] = set()
    for event in events:
        twins = [] if id(event) in left_out else [by_summary[id(s)] for s in same[id(event.summary)]]
        if twins := [twin for twin in twins if not (twin.decisions.withdrawn and event.is_filed)]:
            *others, best = sorted((event, *twins), key=_preference)
            others = [other for other in others if not other.decisions.withdrawn]
            left_out.update(map(id, others))
            problems.warn(
                "game-repeated",
                f"{listed([other.address for other in others])}: left out, as the same game as {best.address}"
                f"{', which is withdrawn' if best.decisions.withdrawn else ''}. The scores are the same.",
                Remedy.WITHDRAW_ONE if all(other.is_filed for other in others) else Remedy.DELETE_WRONG_DATE,
                [best.results_file],
            )
    return [event for event in events if id(event) not in left_out]


def _preference(event: CataloguedEvent) -> tuple[object, ...]:
    source = read_source(event.results_file)
    saved = max((each.changed for each in source.events if each.changed), default=dt.datetime.min)
    return (event.is_filed, source.authority, saved, event.address)


def _holds(found: Sequence[CataloguedEvent], batches: Batches) -> Iterator[Hold]:
    """A game that is withdrawn, left out, unreadable or shown without hands still holds its deals."""
    yield from filter(None, (hold_of(event.summary, event.decisions, event.unplayed) for event in found))
    for event in (e for e in found if e.decisions.hold_hands and e.decisions.no_hands):
        yield Hold(event.decisions, frozenset(), deals_in((event.results_file, *event.companions)))
    for inputs, batch in batches:
        if inputs.batch.filed_in:
            read = {event.summary.address for event in batch.events}
            held = (e for e in inputs.decisions.events if e.hold_hands and e.address not in read)
            yield from (Hold(event, frozenset(), deals_in(inputs.batch.files)) for event in held)


def _with_holds(events: Sequence[CataloguedEvent], holds: Holds) -> Iterator[CataloguedEvent]:
    """Give each event its held boards. A PDF has a whole set, so none is shown of a day with any hold."""
    held = [holds.on(event.summary, event.decisions) for event in events]
    days = {event.summary.heading.date for event, boards in zip(events, held, strict=True) if boards.by}
    for event, boards in zip(events, held, strict=True):
        yield replace(event, held=boards, pdf=None) if event.summary.heading.date in days else event


def _held_unread(batches: Batches, holds: Holds) -> Iterator[str]:
    for inputs, batch in batches if holds else ():
        for address in {*inputs.decisions.shown} - {event.summary.address for event in batch.events}:
            if holds.may_cover(address, inputs.batch.files):
                yield address


def _unsound_names(inputs: MergeInputs, batch: MergedBatch) -> Iterator[str]:
    if not batch.events:
        yield inputs.decisions.results
    files = zip(inputs.batch.files, inputs.digests, strict=True)
    yield from (path.name for path, sha in files if sha not in batch.sound_files)


def _of_batches(batches: Batches, focus: Collection[Path] | None) -> Iterator[Problem]:
    for inputs, batch in batches:
        if inputs.decisions.shown or not inputs.batch.filed_in:
            in_focus = focus is None or inputs.batch.filed_in in focus
            yield from (p for p in batch.problems if in_focus or p.severity is Severity.ERROR)


def _repeated_deals(events: Sequence[CataloguedEvent], focus: Collection[Path] | None) -> Iterable[Problem]:
    watched = {e.address for e in events if focus is None or e.origin.batch.filed_in in focus}
    repeats = repeated_deals(event.summary for event in events) if watched else {}
    return (problem for address, problem in repeats.items() if address in watched)
