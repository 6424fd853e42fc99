"""Run by try_setup.py under the installed pythonw.exe. Exits with 7 if worker processes answer."""

import sys

from acblmerge.support.workers import in_workers

if __name__ == "__main__":
    answered = list(in_workers(abs, range(0, -1000, -1))) == list(range(1000))
    sys.exit(7 if answered and sys.stdout is None else 1)
