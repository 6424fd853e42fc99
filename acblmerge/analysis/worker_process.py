"""Starting, hearing from and ending the solver's process."""

import contextlib
import json
import os
import queue
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any

Message = dict[str, Any]


class WorkerProcess:
    def __init__(self) -> None:
        # DDS writes dump.txt into its working directory when it meets an error.
        self._folder = tempfile.TemporaryDirectory(prefix="acblmerge-solver-", ignore_cleanup_errors=True)
        # It finds what this process can import, and nothing else.
        search_path = os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "acblmerge.analysis.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self._folder.name,
            env=os.environ | {"PYTHONPATH": search_path},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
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
