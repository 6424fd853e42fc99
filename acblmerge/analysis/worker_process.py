"""Starting, hearing from and ending the solver's process."""

import contextlib
import json
import queue
import tempfile
import threading
from collections.abc import Iterable
from typing import IO, Any

from acblmerge.support.workers import start_python

Message = dict[str, Any]


class WorkerProcess:
    def __init__(self) -> None:
        # DDS writes dump.txt into its working directory when it meets an error.
        self._folder = tempfile.TemporaryDirectory(prefix="acblmerge-solver-", ignore_cleanup_errors=True)
        self._process = start_python("acblmerge.analysis.worker", self._folder.name)
        assert self._process.stdin and self._process.stdout
        self._input = self._process.stdin
        # Windows cannot wait on a pipe with a time limit, so a thread does the reading.
        self._messages: queue.SimpleQueue[Message] = queue.SimpleQueue()
        threading.Thread(target=self._read, args=(self._process.stdout,), daemon=True).start()

    @property
    def running(self) -> bool:
        return self._process.poll() is None

    def send(self, messages: Iterable[Message]) -> None:
        # If the worker has gone, `receive` says so.
        with contextlib.suppress(OSError):
            self._input.writelines(json.dumps(message).encode("ascii") + b"\n" for message in messages)
            self._input.flush()

    def receive(self, seconds: float) -> Message:
        """Return the next message, or an empty one if none comes in time."""
        try:
            return self._messages.get(timeout=seconds)
        except queue.Empty:
            return {}

    def end(self) -> None:
        self._process.kill()
        with contextlib.suppress(OSError):
            self._input.close()
        self._process.wait()
        self._folder.cleanup()

    def _read(self, output: IO[bytes]) -> None:
        with output:
            for line in output:
                # Anything else was printed by Python's start-up hooks, before the worker took over.
                with contextlib.suppress(ValueError):
                    if isinstance(message := json.loads(line), dict):
                        self._messages.put(message)
        self._messages.put({"failed": f"its process ended with status {self._process.wait()}"})
