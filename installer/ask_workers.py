"""Run by try_setup.py under the installed pythonw.exe. Exits with 7 if worker processes answer."""

import sys

from acblmerge.support.workers import Workers

if __name__ == "__main__":
    with Workers() as workers:
        answered = all(answer == -number for number, answer in workers.spread(abs, range(-100, 0)).rest())
    sys.exit(7 if answered and sys.stdout is None else 1)
