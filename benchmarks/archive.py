"""Time a large archive against the first release, in one run.

    python -m benchmarks.archive [--games N] [--against COMMIT]

The games are the corpus's 25 of one club, given dates of their own. They have no deals, so nothing is solved,
except in the last row: a game of 27 deals and leads, published in the window ten seconds after its card.
Exits with 1 if a target is missed. Memory is the most that a run's processes held together, on Linux only.
"""

import argparse
import compileall
import datetime as dt
import io
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from html import unescape
from pathlib import Path
from statistics import median
from urllib.parse import urlencode, urljoin

from benchmarks.first_build import ANALYSIS_TAG, GAME

ROOT = Path(__file__).resolve().parents[1]
SEASON = GAME.parents[1] / "gamefiles" / "long-beach-bridge"
REPEATS = 5
_DATE = re.compile(rb"[\x0b-\x12][A-Z][a-z]+ +\d+, 2017")  # with its length, in a box of 20 bytes


@dataclass(frozen=True, slots=True)
class Timing:
    seconds: float
    peak_mb: float


@dataclass(frozen=True, slots=True)
class Program:
    """One version of acblmerge, with a folder of its own to work in."""

    code: Path
    folder: Path

    def start(
        self, place: str, *arguments: str | Path, output: int = subprocess.DEVNULL
    ) -> "subprocess.Popen[bytes]":
        (self.folder / place).mkdir(parents=True, exist_ok=True)
        own = {"PYTHONPATH": str(self.code), "ACBLMERGE_CACHE": str(self.folder / f"{place}-cache")}
        command = [sys.executable, "-m", "acblmerge", *arguments]
        return subprocess.Popen(
            command, cwd=self.folder / place, env=os.environ | own, stdout=output, stderr=subprocess.DEVNULL
        )

    def run(self, place: str, *arguments: str | Path) -> Timing:
        started, peak = time.perf_counter(), 0.0
        process = self.start(place, *arguments)
        with ThreadPoolExecutor(1) as thread:
            ended = thread.submit(process.wait)
            # Looking more often would take a share of the cores that are being timed.
            while not wait([ended], timeout=0.2).done:
                peak = max(peak, _resident_mb(process.pid))
        if process.returncode:
            sys.exit(f"acblmerge {arguments[0]} failed in {self.folder / place}")
        return Timing(time.perf_counter() - started, peak)


def _resident_mb(pid: int) -> float:
    try:
        children = [
            int(n)
            for task in Path(f"/proc/{pid}/task").iterdir()
            for n in (task / "children").read_bytes().split()
        ]
        return int(Path(f"/proc/{pid}/statm").read_bytes().split()[1]) * 4096 / 1e6 + sum(
            map(_resident_mb, children)
        )
    except OSError:
        return 0


def redated_games(folder: Path, count: int) -> list[Path]:
    """A hundred a year."""
    folder.mkdir()
    originals, made = sorted(SEASON.iterdir()), []
    for number in range(count):
        original = originals[number % len(originals)]
        day = dt.date(2015, 1, 5) + dt.timedelta(days=number * 365 // 100)
        text, data = f"{day:%B} {day.day}, {day.year}".encode("ascii"), bytearray(original.read_bytes())
        for date in _DATE.finditer(bytes(data)):
            data[date.start() : date.start() + 20] = (bytes([len(text)]) + text).ljust(20, b"\0")
        made.append(folder / f"{day:%y%m%d}{original.suffix}")
        made[-1].write_bytes(data)
    return made


def publish_in_the_window(program: Program) -> float:
    source = shutil.copytree(GAME, program.folder / "tonight", copy_function=shutil.copyfile)
    (source / "hands.pbn").write_bytes(ANALYSIS_TAG.sub(b"", (source / "hands.pbn").read_bytes()))
    program.run("window", "init")
    with (program.folder / "window" / "club.yaml").open("a", encoding="utf-8") as settings:
        settings.write("sources: [../tonight]\n")
    with program.start("window", "app", "--no-browser", output=subprocess.PIPE) as window:
        try:
            assert window.stdout
            address = window.stdout.readline().decode("ascii").strip()
            card = _fetch(address)
            button = re.search(r'action="([^"]*/publish\b(?!-)[^"]*)"', card)
            assert button, "the window shows no game"
            files = urlencode([("file", id_) for id_ in re.findall(r'name="file" value="(\w+)"', card)])
            time.sleep(10)
            started = time.perf_counter()
            _fetch(urljoin(address, unescape(button[1])), files.encode("ascii"))
            while "finished" not in _fetch(f"{address}step"):
                pass
            seconds = time.perf_counter() - started
        finally:
            window.kill()
    [results] = (program.folder / "window").glob("site/*/results.json")
    assert b"double_dummy" in results.read_bytes(), "the deals were not solved"
    return seconds


def _fetch(address: str, form: bytes | None = None) -> str:
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address, form) as answer:
        return str(answer.read().decode("utf-8"))


def report(label: str, ours: float, theirs: float, target: float) -> bool:
    print(
        f"{label}: {ours:.2f} s against {theirs:.2f} s, ratio {ours / theirs:.2f}, target {target}",
        flush=True,
    )
    return ours / theirs <= target


def compare(new: Program, old: Program, folder: Path, count: int) -> list[bool]:
    games = redated_games(folder / "games", count + 2 * REPEATS)
    later = [Path(shutil.move(path, folder)) for path in games[count:]]
    both = (new, old)
    for program in both:
        program.run("club", "init")
    imported = [program.run("club", "add", folder / "games") for program in both]
    met = [report("Import", imported[0].seconds, imported[1].seconds, 0.6), imported[0].peak_mb < 1000]
    print(f"  Memory: {imported[0].peak_mb:.0f} MB against {imported[1].peak_mb:.0f} MB, target 1000")

    def medians(runs: list[tuple[str | Path, ...]]) -> list[float]:
        timings = [[program.run("club", *arguments).seconds for program in both] for arguments in runs]
        return [median(own) for own in zip(*timings, strict=True)]

    added, released = medians([("add", game) for game in later[:REPEATS]])
    met.append(report("Add one more", added, released, 0.5))
    first, released = medians([("build",)])
    met.append(report("Build straight after that", first, released, 0.4))
    again, released = medians([("build",)] * REPEATS)
    met.append(report("Build with nothing changed", again, released, 0.4))
    new.run("loose", "build", folder / "games")
    loose = []
    for game in later[REPEATS:]:
        shutil.copy(game, folder / "games")
        loose.append(new.run("loose", "build", folder / "games").seconds)
    met.append(report("Build FOLDER after one new file, against add", median(loose), added, 1.5))
    return [
        *met,
        report("Publish in the window", publish_in_the_window(new), publish_in_the_window(old), 0.3),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--against", default="521675a", help="the commit to compare with")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        released = subprocess.run(
            ["git", "archive", options.against], cwd=ROOT, capture_output=True, check=True
        )
        with tarfile.open(fileobj=io.BytesIO(released.stdout)) as tar:
            tar.extractall(folder / "released", filter="data")
        new, old = Program(ROOT, folder / "new"), Program(folder / "released", folder / "old")
        for program in (new, old):
            compileall.compile_dir(program.code / "acblmerge", quiet=1)
        return 0 if all(compare(new, old, folder, options.games)) else 1


if __name__ == "__main__":
    sys.exit(main())
