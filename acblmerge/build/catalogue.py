"""Every event in the inputs, each once."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from acblmerge.build.discover import MergeInputs
from acblmerge.build.games import BatchOutline, EventOutline, UnusedFile
from acblmerge.merge.repeats import repeated_deals
from acblmerge.model.summaries import Summary
from acblmerge.support.digests import file_digest
from acblmerge.support.problems import Problems, Remedy, Severity


@dataclass(frozen=True, slots=True)
class CataloguedEvent(EventOutline):
    origin: MergeInputs

    @property
    def address(self) -> str:
        return self.summary.address


@dataclass(frozen=True, slots=True)
class Catalogue:
    events: tuple[CataloguedEvent, ...]  # from the earliest
    withdrawn: frozenset[str]  # addresses that are off the site on purpose
    unsound_names: frozenset[str]  # of files that gave no event, or not all of theirs
    unused: tuple[UnusedFile, ...]  # bridge files that belong to no game

    @property
    def summaries(self) -> list[Summary]:
        return [event.summary for event in self.events]


def catalogue_of(
    outlines: Iterable[tuple[MergeInputs, BatchOutline]],
    unreadable: Iterable[Path],
    problems: Problems,
    focus: Collection[Path] | None,
) -> Catalogue:
    """With `focus`, warn only about the filed games in those folders: the rest were heard before."""
    found: dict[str, CataloguedEvent] = {}
    withdrawn: set[str] = set()
    unsound = {path.name for path in unreadable}
    unused: list[UnusedFile] = []
    for inputs, batch in outlines:
        in_focus = focus is None or inputs.batch.filed_in in focus
        problems.extend(p for p in batch.problems if in_focus or p.severity is Severity.ERROR)
        withdrawn.update(inputs.decisions.withdrawn)
        files = zip(inputs.batch.files, inputs.digests, strict=True)
        unsound.update(path.name for path, sha in files if sha not in batch.sound_files)
        unused += batch.unused
        for e in batch.events:
            if e.summary.address not in inputs.decisions.withdrawn:
                event = CataloguedEvent(e.summary, e.results_file, e.companions, e.pdf, e.choices, inputs)
                _enter(event, found, problems)
    events = tuple(sorted(found.values(), key=lambda event: event.summary.heading.order))
    for address, problem in repeated_deals([event.summary for event in events]).items():
        if focus is None or found[address].origin.batch.filed_in in focus:
            problems.add(problem)
    return Catalogue(events, frozenset(withdrawn), frozenset(unsound), tuple(unused))


def _enter(event: CataloguedEvent, found: dict[str, CataloguedEvent], problems: Problems) -> None:
    """Filed games come first, so one of those wins over a loose copy."""
    first = found.setdefault(event.address, event)
    if first is not event and file_digest(first.results_file) != file_digest(event.results_file):
        problems.warn(
            "game-twice",
            f"{event.results_file} and {first.results_file} both hold {event.address}; the second is shown. "
            "Move the spare copy elsewhere.",
            Remedy.ADD_FILE,
            [event.results_file, first.results_file],
        )
