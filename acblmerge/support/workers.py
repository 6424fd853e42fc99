"""The one executor: a function mapped over items, on several cores if there are enough of them."""

import gc
import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future
from typing import TypeVar

from acblmerge.support.problems import InputError, Remedy

Item = TypeVar("Item")
Answer = TypeVar("Answer")

_MOST_WORKERS = 4  # each takes about 100 MB, and more would only wait for the caller
ITEMS_PER_WORKER = 100  # it takes as long to start one as to do about this many
_CHUNK = 10
_IDLE_SECONDS = 10  # a worker whose caller was killed ends after this long


def in_workers(function: Callable[[Item], Answer], items: Sequence[Item]) -> Generator[Answer, None, None]:
    """Yield `function(item)` for each item in turn, or raise its error. Workers keep only a little ahead."""
    count = min(_cores(), len(items) // ITEMS_PER_WORKER)
    if count < 2:
        yield from map(function, items)
        return
    import loky  # the standard library's pool would run a calling script again in each worker

    # Unless told, loky turns on faulthandler, which fails where there is no console, as under pythonw.exe.
    quiet = {"PYTHONFAULTHANDLER": ""}
    pool = loky.ProcessPoolExecutor(count, timeout=_IDLE_SECONDS, initializer=_begin, env=quiet)
    waiting: deque[Future[list[Answer]]] = deque()
    try:
        for start in range(0, len(items), _CHUNK):
            waiting.append(pool.submit(_answers, function, items[start : start + _CHUNK]))
            if len(waiting) > 2 * count:
                yield from waiting.popleft().result()
        last = [answer for chunk in waiting for answer in chunk.result()]
    except loky.BrokenProcessPool as error:
        said = "One of acblmerge's processes was stopped, perhaps for want of memory. Close other programs."
        raise InputError("worker-stopped", said, Remedy.RETRY) from error
    finally:
        pool.shutdown(kill_workers=True)
    yield from last


def collect_garbage_seldom() -> None:
    """Save the quarter of a run that goes on searching an archive's values for cycles. They have none."""
    gc.set_threshold(50_000, 5, 100)


def _cores() -> int:
    if (asked := os.environ.get("ACBLMERGE_CORES", "")).isdecimal():
        return int(asked)
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_WORKERS)


def _begin() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches every process, and the caller ends this one
    collect_garbage_seldom()


def _answers(function: Callable[[Item], Answer], items: Sequence[Item]) -> list[Answer]:
    return list(map(function, items))
