"""Work on every core: `python -m acblmerge.support.workers` calls the functions that it is sent.

These are plain subprocesses, because multiprocessing would import the caller's `__main__` again, or fork.
A worker only saves time. Whatever it fails at is done again in the caller's process, which can say why.
"""

import contextlib
import gc
import operator
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

Item = TypeVar("Item")
Answer = TypeVar("Answer")

# Each takes 100 to 200 MB. More would wait for the caller, which does over a quarter of an import itself.
_MOST_WORKERS = 4
_WORTH_WORKERS = 30  # fewer games than this are done before a worker has started
_CHUNK = 8
_IN_USE: "ContextVar[Workers | None]" = ContextVar("workers", default=None)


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
        return max(int(asked), 1)
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_WORKERS)


@contextlib.contextmanager
def shared_workers() -> Iterator["Workers"]:
    """The workers that this thread is using already, or else new ones."""
    if (workers := _IN_USE.get()) is not None:
        yield workers
        return
    with Workers() as workers:
        token = _IN_USE.set(workers)
        try:
            yield workers
        finally:
            _IN_USE.reset(token)


class Workers:
    """A context manager. Its processes start when there is work for them, and end with it."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(cores())
        self._all: list[_Worker] = []
        self._idle: list[_Worker] = []
        self._getting_ready: list[Future[None]] = []
        self._is_over = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._is_over = True
        for worker in self._all:
            worker.process.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._all:
            worker.process.kill()
            with contextlib.suppress(OSError), worker.process:
                pass  # leaving closes its pipes and waits for it

    def get_ready(self, prepare: Callable[[], Answer], then: Callable[[Answer], None]) -> None:
        """Have the first worker `prepare` while this process is busy. A thread passes on its answer."""

        def ask() -> None:
            if (answer := self._ask(pickle.dumps(operator.call), [prepare])[0]) is not None:
                then(answer)

        if cores() > 1 and not self._getting_ready:
            self._getting_ready.append(self._threads.submit(ask))

    def spread(
        self, function: Callable[[Item], Answer], items: Sequence[Item], at_least: int | None = None
    ) -> "WorkersAnswers[Item, Answer]":
        """Start calling a function on each item, if there are enough. Both, and the answers, must pickle."""
        if not items or len(items) < (at_least or _WORTH_WORKERS) or cores() < 2:
            return WorkersAnswers([], items)
        task = pickle.dumps(function)
        chunks = (items[start : start + _CHUNK] for start in range(0, len(items), _CHUNK))
        getting_ready = tuple(self._getting_ready)

        def ask(chunk: Sequence[Item]) -> list[Answer | None]:
            wait(getting_ready)  # a new worker would take longer to start than the first has left to go
            return self._ask(task, chunk)

        return WorkersAnswers([(chunk, self._threads.submit(ask, chunk)) for chunk in chunks][::-1], (), True)

    def _ask(self, task: bytes, items: Sequence[Item]) -> list[Any]:
        worker = None
        try:
            request = pickle.dumps(items)
            with contextlib.suppress(IndexError):
                worker = self._idle.pop()
            if worker is None and not self._is_over:
                self._all.append(worker := _Worker(start_python(__name__)))
            assert worker and worker.process.stdin and worker.process.stdout
            worker.process.stdin.writelines((pickle.dumps(None if task is worker.task else task), request))
            worker.process.stdin.flush()
            answers: list[Any] = pickle.load(worker.process.stdout)
        except Exception:
            return [None] * len(items)  # and that worker is not asked again
        worker.task = task
        self._idle.append(worker)
        return answers


@dataclass(slots=True)
class _Worker:
    process: "subprocess.Popen[bytes]"
    task: bytes = b""  # the function that it was last sent


@dataclass(slots=True)
class WorkersAnswers(Generic[Item, Answer]):
    """Items in order, each with its answer, or with None where no worker gave one: call the function then."""

    _chunks: list[tuple[Sequence[Item], Future[list[Answer | None]]]]  # from the last
    _unasked: Sequence[Item]
    is_shared: bool = False  # workers were asked

    def ready(self) -> Iterator[tuple[Item, Answer | None]]:
        """The next ones, as far as they have come."""
        while self._chunks and self._chunks[-1][1].done():
            yield from self._next_chunk()

    def rest(self) -> Iterator[tuple[Item, Answer | None]]:
        while self._chunks:
            yield from self._next_chunk()
        unasked, self._unasked = self._unasked, ()
        yield from ((item, None) for item in unasked)

    def _next_chunk(self) -> Iterator[tuple[Item, Answer | None]]:
        items, answers = self._chunks.pop()
        return zip(items, answers.result(), strict=True)


def _serve() -> None:
    # Ctrl+C reaches every process. The caller ends this one.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_garbage_seldom()
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    function: Any = None
    with contextlib.suppress(EOFError):
        while True:
            task, items = pickle.load(sys.stdin.buffer), pickle.load(sys.stdin.buffer)
            function = pickle.loads(task) if task else function
            answers = [None] * len(items)
            for number, item in enumerate(items):
                with contextlib.suppress(Exception):
                    answers[number] = function(item)
            replies.write(pickle.dumps(answers))
            replies.flush()


if __name__ == "__main__":
    _serve()
