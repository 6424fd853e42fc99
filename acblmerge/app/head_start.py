"""Solves a waiting game's deals while the director reads its card. Publish then finds them in the store."""

import contextlib
import threading
from collections.abc import Sequence

from acblmerge.analysis.analyser import Analyser
from acblmerge.model.events import Event
from acblmerge.settings.values import Settings
from acblmerge.support.problems import Problems
from acblmerge.support.store import Store


class _StoppedError(Exception):
    """Ends the solving, from inside its report of progress."""


class HeadStart:
    def __init__(self) -> None:
        self._events: Sequence[Event] = ()
        self._stop = threading.Event()

    def begin(self, events: Sequence[Event], settings: Settings) -> None:
        """Looking at the same cards again does not start afresh."""
        events = [event for event in events if any(group.has_deals for group in event.groups)]
        if events != self._events:
            self.stop()
            self._events, self._stop = events, threading.Event()
            threading.Thread(target=_solve, args=(events, settings, self._stop), daemon=True).start()

    def stop(self) -> None:
        """The solver goes once it has finished a deal. What it has found is kept."""
        self._events = ()
        self._stop.set()


def _solve(events: Sequence[Event], settings: Settings, stop: threading.Event) -> None:
    def carry_on(label: str, done: int, total: int) -> None:
        if stop.is_set():
            raise _StoppedError

    analyser = Analyser(
        Store.default(), leads=settings.lead_analysis, seconds=settings.solver_seconds, progress=carry_on
    )
    # Whatever is wrong is found again, and told, when the game is published.
    with contextlib.suppress(_StoppedError), analyser:
        for event in events:
            analyser.analyse(event, Problems())
