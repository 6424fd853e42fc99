"""Time a first build against bare endplay.

    python -m benchmarks.first_build [GAME_FILE PBN] [--runs N]

The hand record's trick tables are removed from a temporary copy, so every deal has to be solved.
Exits with 1 if a target is missed. Memory is not measured on Windows.
"""

import argparse
import compileall
import contextlib
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

GAME = Path(__file__).resolve().parents[2] / "shared" / "corpus" / "complete" / "2026-01-26"

BARE_SCRIPT = """
import sys
from endplay import Deal, calc_all_tables
deals = [Deal(text) for text in sys.argv[1:]]
for start in range(0, len(deals), 40):
    calc_all_tables(deals[start : start + 40])
"""

# One of these tags, with any untagged lines under it.
ANALYSIS_TAG = re.compile(
    rb"^\[(?:DoubleDummyTricks|Optimum\w+|ParContract|Ability|Minimax) .*\n?(?:[^\[\s%{].*\n?)*", re.MULTILINE
)


@dataclass(frozen=True, slots=True)
class Run:
    seconds: float
    peak_mb: float  # of the largest process


@dataclass(frozen=True, slots=True)
class Round:
    bare: Run
    first: Run


def run_python(arguments: Sequence[str | Path], cache: Path) -> Run:
    environment = os.environ | {"ACBLMERGE_CACHE": str(cache)}
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, *arguments], env=environment, stdout=output, stderr=output
        )
        if sys.platform == "win32":
            process.wait()
            peak_mb = 0.0
        else:
            # The peak covers the process and each child that it waited for.
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            peak_mb = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
        seconds = time.perf_counter() - started
        if process.returncode:
            output.seek(0)
            sys.exit(f"A run failed:\n{output.read().decode('utf-8', 'replace')}")
    return Run(seconds, peak_mb)


def acblmerge(club: Path, *arguments: str | Path) -> Run:
    with contextlib.chdir(club):
        return run_python(["-m", "acblmerge", *arguments], club / "cache")


def compile_package() -> None:
    """An installed copy has its modules compiled; a checkout may not."""
    compileall.compile_dir(Path(__file__).resolve().parents[1] / "acblmerge", quiet=1)


def build(inputs: Path, site: Path, cache: Path) -> Run:
    settings = inputs.parent / "settings.yaml"
    settings.write_text("lead_analysis: false\n", encoding="utf-8")
    files = sorted(inputs.iterdir())
    return run_python(["-m", "acblmerge", "build", *files, "-o", site, "--config", settings], cache)


def solved_deals(site: Path) -> list[str]:
    """The deals that the build published, each of which must have its trick table."""
    events = [json.loads(path.read_bytes()) for path in sorted(site.glob("*/results.json"))]
    boards = [board for event in events for board in event["boards"] if "deal" in board]
    if not boards or not all("double_dummy" in board for board in boards):
        sys.exit("The build did not solve every deal, so its time would mean nothing.")
    return list(dict.fromkeys(board["deal"] for board in boards))


def measure(inputs: Path, folder: Path, deals: Sequence[str], bare_first: bool) -> Round:
    cache, bare_script = folder / "cache", ["-c", BARE_SCRIPT, *deals]
    if bare_first:
        bare, first = run_python(bare_script, cache), build(inputs, folder / "site", cache)
    else:
        first, bare = build(inputs, folder / "site", cache), run_python(bare_script, cache)
    solved_deals(folder / "site")
    return Round(bare, first)


def report_ratio(label: str, pairs: Sequence[tuple[Run, Run]], limit: float) -> bool:
    ratios = [ours.seconds / theirs.seconds for ours, theirs in pairs]
    ours, theirs = (statistics.median(run.seconds for run in runs) for runs in zip(*pairs, strict=True))
    ratio = statistics.median(ratios)
    print(
        f"{label}: {ours:.2f} s against {theirs:.2f} s, ratio {ratio:.2f} "
        f"({min(ratios):.2f} to {max(ratios):.2f}), target under {limit}"
    )
    return ratio < limit


def report(rounds: Sequence[Round]) -> bool:
    met = report_ratio("First build / bare calc_all_tables", [(r.first, r.bare) for r in rounds], 1.05)
    if peak_mb := max(r.first.peak_mb for r in rounds):
        bare_mb = max(r.bare.peak_mb for r in rounds)
        print(f"Largest process: {peak_mb:.0f} MB (bare script {bare_mb:.0f} MB), target under 400")
    return met and peak_mb < 400


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game_file", nargs="?", type=Path, default=GAME / "260126.ACM")
    parser.add_argument("pbn", nargs="?", type=Path, default=GAME / "hands.pbn")
    parser.add_argument("--runs", type=int, default=5, help="paired runs (default 5)")
    options = parser.parse_args()
    for path in (options.game_file, options.pbn):
        if not path.is_file():
            parser.error(f"{path} is not there; name a game file and its PBN")
    compile_package()
    with tempfile.TemporaryDirectory() as name:
        folder, inputs = Path(name), Path(name) / "inputs"
        inputs.mkdir()
        shutil.copyfile(options.game_file, inputs / options.game_file.name)
        (inputs / options.pbn.name).write_bytes(ANALYSIS_TAG.sub(b"", options.pbn.read_bytes()))
        # This untimed run warms the disk cache for both sides, and shows which deals were played.
        build(inputs, folder / "site", folder / "cache")
        deals = solved_deals(folder / "site")
        print(
            f"{len(deals)} deals, {os.cpu_count()} cores, medians of {options.runs} paired runs", flush=True
        )
        rounds = [measure(inputs, folder / str(n), deals, bare_first=n % 2 == 0) for n in range(options.runs)]
    return 0 if report(rounds) else 1


if __name__ == "__main__":
    sys.exit(main())
