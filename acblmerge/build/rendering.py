"""Analyses and renders the pages that a site lacks. Workers share the events' pages, and the slow ones."""

import pickle
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, repeat
from typing import NamedTuple

from acblmerge.analysis.analyser import Analyser
from acblmerge.build.caches import Merge, MergeCache
from acblmerge.build.discover import MergeInputs
from acblmerge.build.games import without_deals
from acblmerge.build.pages import AnalysedEvent, Page
from acblmerge.build.people import with_published_names
from acblmerge.model.events import Event
from acblmerge.model.paths import Files
from acblmerge.render.theme import Look, Theme
from acblmerge.support.cache import Cache
from acblmerge.support.problems import InputError, Problem, Problems, Progress, no_progress
from acblmerge.support.workers import Workers

_MOST_FILES = 30  # a larger batch is merged once, here, and not by every worker


@dataclass(frozen=True, slots=True)
class Rendered:
    files: Files
    problems: tuple[Problem, ...] = ()
    is_complete: bool = True  # no deal was left unsolved


class _PageJob(NamedTuple):
    page: Page
    pickled_events: bytes = b""  # of its event's batch, if that was merged in this run


def render_pages(
    pages: Sequence[Page], look: Look, merged: MergeCache, cache: Cache, workers: Workers, progress: Progress
) -> Generator[tuple[Page, Rendered], None, None]:
    """Yield the pages as they are made, but those of events in their own order."""
    events: list[_PageJob] = []
    of_large_batches: list[_PageJob] = []
    for page in pages:
        if wanted := _event_of(page):
            job = _PageJob(page, merged.pickled_events.get(wanted.origin, b""))
            (events if _is_small(wanted.origin) else of_large_batches).append(job)
    others = [_PageJob(page) for page in pages if not page.is_slow and not _event_of(page)]
    unaided = _PageMaker(look, merged.merge, cache, None, no_progress)
    slow = workers.spread(unaided, [_PageJob(page) for page in pages if page.is_slow], at_least=1)
    shared = workers.spread(unaided, events)
    with ExitStack() as stack:
        meanwhile = stack.enter_context(closing(_WhileSolving(unaided, others)))

        def solving(label: str, done: int, total: int) -> None:
            progress(label, done, total)
            if not shared.is_shared:
                meanwhile.start()

        make = _PageMaker(look, merged.merge, cache, stack, solving)

        def finished(answers: Iterable[tuple[_PageJob, Rendered | None]]) -> Iterator[tuple[Page, Rendered]]:
            # The solver uses every core itself, so a worker leaves it to this process.
            return ((job.page, made if made and made.is_complete else make(job)) for job, made in answers)

        yield from finished((job, None) for job in of_large_batches)
        if not shared.is_shared:
            yield from finished(shared.rest())
        for answer in meanwhile.answers():
            yield from finished(chain([answer], slow.ready(), shared.ready()))
        yield from finished(chain(slow.ready(), shared.rest(), slow.rest()))


class _WhileSolving:
    """The solver has a process of its own, so a thread can make the pages that do not wait for it."""

    def __init__(self, make: "_PageMaker", jobs: Sequence[_PageJob]) -> None:
        self._make, self._jobs = make, jobs
        self._thread = ThreadPoolExecutor(1)
        self._made: Iterator[Rendered | None] | None = None

    def start(self) -> None:
        self._made = self._made or self._thread.map(self._make, self._jobs)

    def answers(self) -> Iterator[tuple[_PageJob, Rendered | None]]:
        return zip(self._jobs, self._made or repeat(None), strict=False)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)


class _PageMaker:
    def __init__(
        self, look: Look, merge: Merge, cache: Cache, solvers: ExitStack | None, progress: Progress
    ) -> None:
        """Without `solvers` to end them, it starts none, and uses only what has been solved before."""
        self._look, self._merge, self._cache, self._solvers, self._progress = (
            look,
            merge,
            cache,
            solvers,
            progress,
        )
        self._analysers: dict[tuple[bool, int], Analyser] = {}
        self._merged: dict[MergeInputs, dict[str, Event]] = {}

    def __call__(self, job: _PageJob) -> Rendered:
        page = job.page
        if (wanted := _event_of(page)) is None:
            return Rendered(page.render(self._theme, *page.inputs))
        event, analyser, problems = (
            self._event(wanted, job.pickled_events),
            self._analyser(wanted),
            Problems(),
        )
        event = analyser.analyse(without_deals(event) if event.hands_held else event, problems)
        if not (analyser.complete or self._solvers):
            return Rendered({}, is_complete=False)
        return Rendered(page.render(self._theme, event, *page.inputs[1:]), tuple(problems), analyser.complete)

    @cached_property
    def _theme(self) -> Theme:
        return Theme(self._look)

    def _event(self, wanted: AnalysedEvent, pickled: bytes) -> Event:
        if wanted.origin not in self._merged:
            self._merged = {batch: own for batch, own in self._merged.items() if not _is_small(batch)}
            self._merged[wanted.origin] = (
                pickle.loads(pickled) if pickled else self._merge(wanted.origin, ())[1]
            )
        event, published = self._merged[wanted.origin].get(wanted.published.address), wanted.published
        if event is None or [entry.id for entry in event.entries] != [s.id for s in published.standings]:
            raise InputError(
                "file-changed",
                f"A file of {published.address} changed while the site was being built. "
                "Nothing was published; try again.",
            )
        return with_published_names(event, published)

    def _analyser(self, wanted: AnalysedEvent) -> Analyser:
        leads, seconds = how = (wanted.lead_analysis, wanted.solver_seconds)
        if how not in self._analysers:
            solves = self._solvers is not None
            analyser = Analyser(
                self._cache, leads=leads, seconds=seconds, progress=self._progress, solves=solves
            )
            self._analysers[how] = self._solvers.enter_context(analyser) if self._solvers else analyser
        return self._analysers[how]


def _is_small(inputs: MergeInputs) -> bool:
    return len(inputs.batch.files) <= _MOST_FILES


def _event_of(page: Page) -> AnalysedEvent | None:
    return page.inputs[0] if page.inputs and isinstance(page.inputs[0], AnalysedEvent) else None
