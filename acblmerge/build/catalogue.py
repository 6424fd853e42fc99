"""Every event in the inputs, each once."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from acblmerge.archive.club_memory import ClubMemory
from acblmerge.archive.decisions import EventDecisions
from acblmerge.build.discover import MergeInputs
from acblmerge.build.games import MergedBatch, MergedEvent, UnusedFile
from acblmerge.merge.repeats import repeated_deals
from acblmerge.merge.sameness import SameGames, is_same_game, warn_of_repeated_games
from acblmerge.model.summaries import Summary
from acblmerge.support.digests import file_digest
from acblmerge.support.problems import Problem, Problems, Remedy, Severity
from acblmerge.support.unzipped import shown_path


@dataclass(frozen=True, slots=True)
class CataloguedEvent(MergedEvent):
    origin: MergeInputs

    @property
    def address(self) -> str:
        return self.summary.address

    @property
    def decisions(self) -> EventDecisions:
        return self.origin.decisions.of(self.address)

    @property
    def hands_are_held(self) -> bool:
        """It has deals, and they are waiting to be released."""
        return self.decisions.hold_hands and any(board.deal_id for board in self.summary.boards)


@dataclass(frozen=True, slots=True)
class Catalogue:
    events: tuple[CataloguedEvent, ...]  # from the earliest
    withdrawn: frozenset[str]  # addresses that are off the site on purpose
    hands_off: frozenset[str]  # addresses whose hands may not be shown
    unsound_names: frozenset[str]  # of files that gave no event, or not all of theirs
    unused: tuple[UnusedFile, ...]  # bridge files that belong to no game
    doubts: tuple[Problem, ...]  # what was said of the games, and can be accepted

    @property
    def summaries(self) -> list[Summary]:
        return [event.summary for event in self.events]


def catalogue_of(
    batches: Sequence[tuple[MergeInputs, MergedBatch]],
    unreadable: Iterable[Path],
    problems: Problems,
    focus: Collection[Path] | None,
    memory: ClubMemory,
) -> Catalogue:
    """With `focus`, warn only about the filed games in those folders: the rest were heard before."""
    found: dict[str, CataloguedEvent] = {}
    withdrawn: set[str] = set()
    hands_off: set[str] = set()
    vacated: dict[str, Summary] = {}
    twice = Problems()
    unsound = {path.name for path in unreadable}
    unused: list[UnusedFile] = []
    for inputs, batch in batches:
        off_the_site = inputs.decisions.off_the_site
        withdrawn |= off_the_site
        hands_off.update(e.address for e in inputs.decisions.events if e.hold_hands or e.no_hands)
        if not batch.events:
            unsound.add(inputs.decisions.results)
        files = zip(inputs.batch.files, inputs.digests, strict=True)
        unsound.update(path.name for path, sha in files if sha not in batch.sound_files)
        unused += batch.unused
        for e in batch.events:
            event = CataloguedEvent(e.summary, e.results_file, e.companions, e.pdf, e.choices, inputs)
            # Filed games come first. A loose copy may have an earlier date, or an event since withdrawn.
            now = vacated.get(event.address) if not inputs.batch.filed_in else None
            if event.address not in off_the_site and not (now and is_same_game(now, event.summary)):
                _enter(event, found, twice)
            left = (*event.decisions.former_addresses, *([event.address] * event.decisions.withdrawn))
            vacated |= dict.fromkeys(left, event.summary)
    events = tuple(sorted(found.values(), key=lambda event: event.summary.heading.order))
    same = SameGames([event.summary for event in events])
    doubts = (*_of_batches(batches, focus), *twice, *_between_games(events, same, focus))
    told = Problems(p for p in doubts if p.severity is Severity.ERROR or not memory.accepts(p))
    problems.extend(told)
    return Catalogue(
        events,
        frozenset(withdrawn),
        frozenset(hands_off),
        frozenset(unsound),
        tuple(unused),
        tuple(p for p in told if p.severity is not Severity.ERROR),
    )


def _of_batches(
    batches: Iterable[tuple[MergeInputs, MergedBatch]], focus: Collection[Path] | None
) -> Iterator[Problem]:
    for inputs, batch in batches:
        in_focus = focus is None or inputs.batch.filed_in in focus
        yield from (p for p in batch.problems if in_focus or p.severity is Severity.ERROR)


def _between_games(
    events: Sequence[CataloguedEvent], same: SameGames, focus: Collection[Path] | None
) -> Problems:
    summaries, found = [event.summary for event in events], Problems()
    if watched := [e.summary for e in events if focus is None or e.origin.batch.filed_in in focus]:
        addresses = {summary.address for summary in watched}
        found.extend(
            problem for address, problem in repeated_deals(summaries).items() if address in addresses
        )
        warn_of_repeated_games(watched, same, found)
    return found


def _enter(event: CataloguedEvent, found: dict[str, CataloguedEvent], problems: Problems) -> None:
    """Filed games come first, so one of those wins over a loose copy."""
    first = found.setdefault(event.address, event)
    if first is not event and file_digest(first.results_file) != file_digest(event.results_file):
        problems.warn(
            "game-twice",
            f"{shown_path(event.results_file)} and {shown_path(first.results_file)} both hold "
            f"{event.address}; the second is shown. "
            "Move the spare copy elsewhere.",
            Remedy.ADD_FILE,
            [event.results_file, first.results_file],
        )
