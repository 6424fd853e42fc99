"""Work on every core: `python -m acblmerge.support.workers` calls the functions that it is sent.

These are plain subprocesses, because multiprocessing would import the caller's `__main__` again, or fork.
A worker only saves time. Whatever it fails at is done again in the caller's process, which can say why.
"""

import contextlib
import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, Generic, TypeVar

Item = TypeVar("Item")
Answer = TypeVar("Answer")

_MOST_WORKERS = 8  # each takes about 70 MB
_WORTH_WORKERS = 30  # fewer games than this are done before a worker has started
_CHUNK = 8


def start_python(module: str, cwd: str | None = None) -> "subprocess.Popen[bytes]":
    """Run a module, with pipes to and from it. It finds what this process can import, and nothing else."""
    search_path = os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path)
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=cwd,
        env=os.environ | {"PYTHONPATH": search_path},
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def collect_garbage_seldom() -> None:
    """An archive is millions of values without cycles. At the usual pace, a quarter of a run goes on it."""
    gc.set_threshold(1_000_000, 20, 20)


def cores() -> int:
    if (asked := os.environ.get("ACBLMERGE_CORES", "")).isdecimal():
        return int(asked)
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_WORKERS)


class Spread(Generic[Item, Answer]):
    """A context manager that calls one function on many items. Both, and the answers, must pickle.

    The work starts at once. An answer is None where no worker gave one: call the function yourself.
    """

    def __init__(self, function: Callable[[Item], Answer], items: Sequence[Item]) -> None:
        self._processes: list[subprocess.Popen[bytes]] = []
        self._own = threading.local()
        self._is_over = False
        self._left = list(items)
        self._threads: ThreadPoolExecutor | None = None
        self._chunks: list[tuple[Sequence[Item], Future[list[Answer | None]]]] = []
        if len(items) >= _WORTH_WORKERS and cores() > 1:
            self._function = pickle.dumps(function)
            self._threads, self._left = ThreadPoolExecutor(cores()), []
            chunks = (items[start : start + _CHUNK] for start in range(0, len(items), _CHUNK))
            self._chunks = [(chunk, self._threads.submit(self._ask, chunk)) for chunk in chunks][::-1]

    def __enter__(self) -> "Spread[Item, Answer]":
        return self

    def __exit__(self, *exception: object) -> None:
        self._is_over = True
        for process in self._processes:
            process.kill()
        if self._threads:
            self._threads.shutdown(cancel_futures=True)
        for process in self._processes:
            process.kill()
            with contextlib.suppress(OSError), process:
                pass  # leaving closes its pipes and waits for it

    def ready(self) -> Iterator[tuple[Item, Answer | None]]:
        """The next answers in order, as far as they have come."""
        while self._chunks and self._chunks[-1][1].done():
            yield from self._next_chunk()

    def rest(self) -> Iterator[tuple[Item, Answer | None]]:
        while self._chunks:
            yield from self._next_chunk()
        yield from ((item, None) for item in self._left)

    def _next_chunk(self) -> Iterator[tuple[Item, Answer | None]]:
        items, answers = self._chunks.pop()
        return zip(items, answers.result(), strict=True)

    def _ask(self, items: Sequence[Item]) -> list[Answer | None]:
        try:
            message = pickle.dumps(items)
            if not hasattr(self._own, "process") and not self._is_over:
                self._own.process = start_python(__name__)
                self._processes.append(self._own.process)
                message = self._function + message
            self._own.process.stdin.write(message)
            self._own.process.stdin.flush()
            answers: list[Answer | None] = pickle.load(self._own.process.stdout)
            return answers
        except Exception:
            # After a reply that could not be read, its next could be taken for another's.
            if hasattr(self._own, "process"):
                self._own.process.kill()
            return [None] * len(items)


def _serve() -> None:
    # Ctrl+C reaches every process. The caller ends this one.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_garbage_seldom()
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    function = pickle.load(sys.stdin.buffer)

    def answer(item: object) -> Any:
        with contextlib.suppress(Exception):
            return function(item)

    with contextlib.suppress(EOFError):
        while True:
            replies.write(pickle.dumps(list(map(answer, pickle.load(sys.stdin.buffer)))))
            replies.flush()


if __name__ == "__main__":
    _serve()
