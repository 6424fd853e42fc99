"""Solves deals while the window is idle. The next build finds them in the store."""

import contextlib
import threading
from collections.abc import Callable, Sequence
from functools import partial

from acblmerge.build.pipeline import BuiltSite
from acblmerge.build.solving import SECONDS_BETWEEN_UPDATES, analysed, solve
from acblmerge.model.events import Event
from acblmerge.settings.values import Settings
from acblmerge.support.problems import InputError, Problems, Progress


class _StoppedError(Exception):
    """Ends the solving, from inside its report of progress."""


class BackgroundSolver:
    def __init__(self) -> None:
        self.thread: threading.Thread | None = None
        self._waiting: Sequence[Event] = ()
        self._stop = threading.Event()

    def solve_waiting(self, events: Sequence[Event], settings: Settings) -> None:
        """Begin on the games whose cards the director is reading, unless that has begun."""
        events = [event for event in events if any(group.has_deals for group in event.groups)]
        if events and events != self._waiting:
            self._begin(partial(analysed, events, settings, Problems()))
            self._waiting = events

    def solve_older(self, built: BuiltSite, then: Callable[[], object]) -> None:
        """Work for a while on the games that were published without analysis. Unless stopped, call `then`."""

        def work(progress: Progress) -> None:
            solve(built.unsolved, built.settings, Problems(), progress, SECONDS_BETWEEN_UPDATES)
            then()

        self._begin(work)

    def stop(self) -> None:
        """Stop after the deal in hand. What has been found is kept."""
        self._waiting = ()
        self._stop.set()

    def _begin(self, work: Callable[[Progress], object]) -> None:
        self.stop()
        stop = self._stop = threading.Event()

        def unless_stopped(label: str, done: int, total: int) -> None:
            if stop.is_set():
                raise _StoppedError

        def run() -> None:
            with contextlib.suppress(_StoppedError, InputError):  # the next build meets that, and tells her
                work(unless_stopped)

        self.thread = threading.Thread(target=run, daemon=True)
        self.thread.start()
