"""Time a large archive against an earlier commit, in one run.

    python -m benchmarks.archive [--games N] [--against COMMIT]
    python -m benchmarks.archive --growth [--games N]

The first imports N game files with each program, adds one more, and builds with nothing changed. The second
compares an archive of N with one a tenth of its size, with this program only.

The files are the corpus's of one club, a hundred a year, each shuffled into another game. They
    have no deals, so nothing is solved.
Exits with 1 if a target is missed. It needs Linux.
"""

import argparse
import compileall
import datetime as dt
import io
import os
import re
import shutil
import struct
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import astuple, dataclass
from pathlib import Path
from random import Random
from statistics import median

from acblmerge.model.boards import Board
from acblmerge.readers.sources import read_source
from benchmarks.first_build import GAME

ROOT = Path(__file__).resolve().parents[1]
SEASON = GAME.parents[1] / "gamefiles" / "long-beach-bridge"
REPEATS = 5
_DATE = re.compile(rb"[\x0b-\x12][A-Z][a-z]+ +\d+, 2017")  # with its length, in a box of 20 bytes
_SECTION_SLOTS = range(0x13E, 0x13E + 100 * 22, 22)  # in the header
_PLAYERS, _NAME_AND_NUMBER = (0xA4, 0xA4 + 120), 0x3E  # where they are in an entry, and how long


@dataclass(frozen=True, slots=True)
class Cost:
    seconds: float
    processor_seconds: float
    largest_process_mb: float
    all_processes_mb: float
    rewritten_mb: float  # the files of the site that are new or have changed


@dataclass(frozen=True, slots=True)
class Club:
    """A club folder, and the version of acblmerge that works in it."""

    code: Path
    folder: Path

    def run(self, *arguments: str | Path) -> Cost:
        self.folder.mkdir(exist_ok=True)
        before = self._site()
        own = {"PYTHONPATH": str(self.code), "ACBLMERGE_CACHE": f"{self.folder}-cache"}
        started, together = time.perf_counter(), 0.0
        process = subprocess.Popen(
            [sys.executable, "-m", "acblmerge", *arguments],
            cwd=self.folder,
            env=os.environ | own,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        with ThreadPoolExecutor(1) as thread:
            ended = thread.submit(os.wait4, process.pid, 0)
            # Looking more often would take a share of the cores that are being timed.
            while not wait([ended], timeout=0.2).done:
                together = max(together, _resident_mb(process.pid))
        seconds, (_, process.returncode, usage) = time.perf_counter() - started, ended.result()
        if process.returncode:
            sys.exit(f"acblmerge {arguments[0]} failed in {self.folder}")
        rewritten = sum(size for _, size, _ in self._site() - before) / 1e6
        return Cost(
            seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6, together, rewritten
        )

    def _site(self) -> set[tuple[Path, int, int]]:
        found = ((path, path.stat()) for path in (self.folder / "site").rglob("*") if path.is_file())
        return {(path, status.st_size, status.st_mtime_ns) for path, status in found}


def _resident_mb(pid: int) -> float:
    """Return the memory that a process and its descendants hold."""
    try:
        tasks = Path(f"/proc/{pid}/task").iterdir()
        children = [int(child) for task in tasks for child in (task / "children").read_bytes().split()]
        own = int(Path(f"/proc/{pid}/statm").read_bytes().split()[1]) * 4096 / 1e6
        return own + sum(map(_resident_mb, children))
    except OSError:
        return 0


def made_games(folder: Path, count: int) -> tuple[Path, list[Path]]:
    """Return a folder of `count` game files, and the next few, which lie outside it."""
    (folder / "history").mkdir(parents=True)
    # With few boards, some of the shuffled copies would be taken for one game under two dates.
    originals = [
        p for p in sorted(SEASON.iterdir()) if all(len([*e.boards()]) > 20 for e in read_source(p).events)
    ]
    later = []
    for number in range(count + REPEATS):
        original = originals[number % len(originals)]
        day = dt.date(2025, 7, 1) + dt.timedelta(days=(number - count) * 365 // 100)
        text, data = f"{day:%B} {day.day}, {day.year}".encode("ascii"), bytearray(original.read_bytes())
        for date in _DATE.finditer(bytes(data)):
            data[date.start() : date.start() + 20] = (bytes([len(text)]) + text).ljust(20, b"\0")
        _make_another_game(data, number)
        later.append(folder / ("history" if number < count else "") / f"{day:%y%m%d}{original.suffix}")
        later[-1].write_bytes(data)
    return folder / "history", later[count:]


def _make_another_game(data: bytearray, seed: int) -> None:
    """Exchange the pairs, their seats, the boards of each vulnerability, and the rows of each board."""

    def rows(index: int, count_at: int, first: int) -> range:
        count = struct.unpack_from("<H", data, index + count_at)[0] if index else 0
        return range(index + first, index + first + 8 * count, 8)

    def pointer(at: int) -> int:
        return int.from_bytes(data[at : at + 4], "little")

    def exchange(places: list[int], size: int) -> None:
        parts = [data[at : at + size] for at in Random(seed).sample(places, len(places))]
        for at, part in zip(places, parts, strict=True):
            data[at : at + size] = part

    entries = set()
    for slot in (slot for slot in _SECTION_SLOTS if pointer(slot + 4)):
        for seating in (pointer(pointer(slot + 4) + offset) for offset in (4, 8)):
            entries |= {pointer(row + 4) for row in rows(seating, 6, 0x14)} - {0}
        boards = {row: Board.numbered(data[row]).vulnerability for row in rows(pointer(slot + 8), 4, 0x26)}
        for vulnerability in set(boards.values()):
            exchange([row + 1 for row in boards if boards[row] is vulnerability], 7)
        for board in (pointer(row + 4) for row in boards):
            exchange([board + 6 + 18 * row for row in range(data[board + 5])], 18)
    for player in _PLAYERS:
        exchange([entry + player for entry in sorted(entries)], _NAME_AND_NUMBER)
    for entry in Random(seed).sample(sorted(entries), len(entries) // 2):
        first, second = (slice(entry + at, entry + at + _NAME_AND_NUMBER) for at in _PLAYERS)
        data[first], data[second] = data[second], data[first]


def imported(club: Club, history: Path) -> Cost:
    club.run("init")
    cost = club.run("add", history)
    files, events = len([*history.iterdir()]), len([*club.folder.glob("site/*/results.json")])
    print(f"{club.folder.name}: {files} files gave {events} games", flush=True)
    if events < files:
        sys.exit("Some were refused, so the times would mean nothing.")
    return cost


def medians(*runs: Sequence[tuple[Club, *tuple[str | Path, ...]]]) -> Iterator[Cost]:
    """Take turns at these series of runs, and yield the median cost of each."""
    costs = [[club.run(*arguments) for club, *arguments in turn] for turn in zip(*runs, strict=True)]
    for own in zip(*costs, strict=True):
        yield Cost(*map(median, zip(*map(astuple, own), strict=True)))


def report(label: str, ours: float, theirs: float, target: float) -> bool:
    print(f"{label}: {ours:.2f} against {theirs:.2f}, ratio {ours / theirs:.2f}, target {target}", flush=True)
    return ours / theirs <= target


def report_time(label: str, ours: Cost, theirs: Cost, target: float) -> bool:
    met = report(f"{label}, seconds", ours.seconds, theirs.seconds, target)
    print(f"  Processor seconds: {ours.processor_seconds:.2f} against {theirs.processor_seconds:.2f}")
    return met


def report_memory(cost: Cost) -> bool:
    largest, together = cost.largest_process_mb, cost.all_processes_mb
    print(f"  Largest process {largest:.0f} MB, target 250; all together {together:.0f} MB, target 700")
    return largest <= 250 and together <= 700


def compare(folder: Path, count: int, commit: str) -> Iterator[bool]:
    tree = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(tree)) as tar:
        tar.extractall(folder / "code", filter="data")
    compileall.compile_dir(folder / "code" / "acblmerge", quiet=1)
    both = Club(ROOT, folder / "this"), Club(folder / "code", folder / commit)
    history, later = made_games(folder / "games", count)
    ours, theirs = (imported(club, history) for club in both)
    yield report_time("Import", ours, theirs, 1)
    yield report_memory(ours)
    added, theirs = medians(*([(club, "add", game) for game in later] for club in both))
    yield report_time("Add one more", added, theirs, 0.7)
    yield report("Add one more, MB rewritten", added.rewritten_mb, theirs.rewritten_mb, 0.5)
    [unchanged] = medians([(both[0], "build")] * REPEATS)
    yield report_time("Build with nothing changed, against that add", unchanged, added, 0.5)


def growth(folder: Path, count: int) -> Iterator[bool]:
    runs = []
    for size in (count, count // 10):
        club, (history, later) = Club(ROOT, folder / f"club-{size}"), made_games(folder / str(size), size)
        cost = imported(club, history)
        print(f"  Imported in {cost.seconds:.0f} seconds")
        yield report_memory(cost)
        shutil.rmtree(history)
        runs.append([(club, "add", game) for game in later])
    large, small = medians(*runs)
    yield report_time(f"Add one more to {count}, against {count // 10}", large, small, 1.5)
    print(f"  MB rewritten: {large.rewritten_mb:.2f} against {small.rewritten_mb:.2f}")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--games", type=int, help="default 1,000, or 3,000 with --growth")
    parser.add_argument("--against", default="53ad6c3", help="the commit to compare with")
    parser.add_argument("--growth", action="store_true")
    options = parser.parse_args()
    compileall.compile_dir(ROOT / "acblmerge", quiet=1)
    with tempfile.TemporaryDirectory() as name:
        if options.growth:
            met = list(growth(Path(name), options.games or 3000))
        else:
            met = list(compare(Path(name), options.games or 1000, options.against))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
