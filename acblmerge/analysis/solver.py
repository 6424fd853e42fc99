"""Hands deals to the solver's process, and gives up on one that takes too long."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from acblmerge.analysis.worker_process import WorkerProcess
from acblmerge.model.cards import Deal, Seat, Strain

_START_SECONDS = 120  # a virus scanner can be slow over a library that it has not seen
_TICK_SECONDS = 0.1  # on Windows, Ctrl+C is noticed only between waits


@dataclass(frozen=True, slots=True)
class SolverJob:
    """One strain of a deal: each lead against these declarers, or with none, all four declarers' tricks."""

    strain: Strain
    leads_against: tuple[Seat, ...] = ()
    guesses: tuple[tuple[Seat, int], ...] = ()  # of each declarer's tricks. A wrong one costs only time.


Answers = dict[tuple[Seat, Strain], Any]  # declarer's tricks: one number, or one for each lead


class SolverMissingError(Exception):
    """The solver would not load."""


class SolverCrashError(Exception):
    """The solver loaded, and then failed."""


class Solver:
    """Its process starts on first need and serves until `close`."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._worker: WorkerProcess | None = None

    def start(self) -> WorkerProcess:
        if self._worker and self._worker.running:
            return self._worker
        self.close()
        try:
            self._worker = WorkerProcess()
        except OSError as error:
            raise SolverMissingError(f"its process could not be started: {error.strerror}") from error
        stopwatch = _Stopwatch()
        message: dict[str, Any] = {}
        while not message and stopwatch.read() < _START_SECONDS:
            message = self._worker.receive(_TICK_SECONDS)
        if "ready" not in message:
            self.close()
            raise SolverMissingError(
                message.get("unloadable") or message.get("failed") or "it did not answer"
            )
        return self._worker

    def close(self) -> None:
        if self._worker:
            self._worker.end()
            self._worker = None

    def solve(
        self, work: Mapping[Deal, Sequence[SolverJob]], finished: Callable[[Deal, Answers | None], None]
    ) -> None:
        """Call `finished` for each deal as soon as its jobs are done, or with None when its time is up."""
        waiting = dict(work)
        try:
            while waiting:
                self._solve_until_overdue(waiting, finished)
        except BaseException:
            self.close()  # it may still be busy, and its answers must not reach the next caller
            raise

    def _solve_until_overdue(
        self, waiting: dict[Deal, Sequence[SolverJob]], finished: Callable[[Deal, Answers | None], None]
    ) -> None:
        """Take deals out of `waiting` until none is left or one is overdue, which ends the process."""
        worker = self.start()
        jobs = [(deal, job) for deal, its_jobs in waiting.items() for job in its_jobs]
        worker.send(
            {"id": number, "deal": str(deal), **asdict(job)} for number, (deal, job) in enumerate(jobs)
        )
        jobs_left = {deal: len(its_jobs) for deal, its_jobs in waiting.items()}
        answers: dict[Deal, Answers] = {deal: {} for deal in waiting}
        # A deal's time runs from the start of its first job, so waiting behind a freak costs it nothing.
        started: dict[Deal, float] = {}
        stopwatch = _Stopwatch()
        while waiting:
            message = worker.receive(_TICK_SECONDS)
            now = stopwatch.read()
            if "failed" in message:
                raise SolverCrashError(message["failed"])
            if "started" in message:
                started.setdefault(jobs[message["started"]][0], now)
            if "solved" in message:
                deal, job = jobs[message["solved"]]
                answers[deal] |= {
                    (Seat(seat), job.strain): found for seat, found in message["answer"].items()
                }
                jobs_left[deal] -= 1
                if not jobs_left[deal]:
                    del waiting[deal], started[deal]
                    finished(deal, answers[deal])
            oldest = next(iter(started), None)
            if oldest and now - started[oldest] > self._seconds:
                self.close()
                del waiting[oldest]
                finished(oldest, None)
                return


class _Stopwatch:
    """Must be read often. It leaves out long gaps, so a laptop's nap does not make a deal overdue."""

    def __init__(self) -> None:
        self._last_read = time.monotonic()
        self._seconds = 0.0

    def read(self) -> float:
        now = time.monotonic()
        self._seconds += min(now - self._last_read, 10 * _TICK_SECONDS)
        self._last_read = now
        return self._seconds
