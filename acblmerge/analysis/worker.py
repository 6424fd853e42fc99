"""The solver's process: `python -m acblmerge.analysis.worker`. It speaks one JSON object to a line.

It first says {"ready": true} or {"unloadable": reason}. Each job that it reads is
{"id": n, "deal": text, "strain": letter, "leads_against": [declarers], "guesses": [[declarer, tricks]]},
where no declarers means the strain's column of the trick table. It says {"started": n}, then
{"solved": n, "answer": {declarer: ...}} or {"failed": reason}. Jobs start in order, as threads come free.
"""

import json
import os
import queue
import signal
import sys
import threading
from typing import Any

from acblmerge.analysis.dds import Dds


class _Replies:
    def __init__(self) -> None:
        # DDS prints its complaints, so the real standard output is set aside for replies alone.
        self._pipe = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)
        self._lock = threading.Lock()

    def send(self, **message: object) -> None:
        with self._lock:
            self._pipe.write(json.dumps(message).encode("ascii") + b"\n")
            self._pipe.flush()


def _solve_jobs(dds: Dds, thread: int, jobs: "queue.SimpleQueue[Any]", replies: _Replies) -> None:
    try:
        while True:
            job = jobs.get()
            replies.send(started=job["id"])
            deal, strain, declarers = job["deal"], job["strain"], job["leads_against"]
            if declarers:
                replies.send(solved=job["id"], answer=dds.leads(deal, strain, declarers, thread))
            else:
                replies.send(solved=job["id"], answer=dds.tricks(deal, strain, dict(job["guesses"]), thread))
    except Exception as error:
        replies.send(failed=_reason(error))


def _reason(error: Exception) -> str:
    """The first sentence only: endplay goes on for a paragraph."""
    return str(error).partition("\n")[0].partition(". ")[0].rstrip(". ") or type(error).__name__


def main() -> None:
    # Ctrl+C reaches both processes. The parent ends this one, and so cannot mistake that for a crash.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies = _Replies()
    try:
        dds = Dds()
    except Exception as error:
        replies.send(unloadable=_reason(error))
        return
    jobs: queue.SimpleQueue[Any] = queue.SimpleQueue()
    for thread in range(dds.threads):
        threading.Thread(target=_solve_jobs, args=(dds, thread, jobs, replies), daemon=True).start()
    replies.send(ready=True)
    try:
        for line in sys.stdin.buffer:
            jobs.put(json.loads(line))
    finally:
        # The input closes when the parent ends, however it ends. A search cannot be asked to stop.
        os._exit(0)


if __name__ == "__main__":
    main()
