"""Time `acblmerge season` on made archives of 100 and 1,000 games, each with an empty cache.

    python -m benchmarks.season [--runs N]

Exits with 1 if a target is missed. Memory is not measured on Windows.
"""

import argparse
import shutil
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from acblmerge.model.summaries import Summary
from acblmerge.render.season.pages import render_season
from acblmerge.render.theme import Look, Theme
from acblmerge.settings.values import SeasonOptions
from benchmarks.first_build import Run, run_python
from benchmarks.ratings import read_games
from sample_data.archive import make_archive

SMALL, LARGE = 100, 1000
MOST_RATIO = 11
MOST_MB = 1000


def whole_command(games: Path, runs: int) -> Run:
    """The quickest of the runs."""
    timed = []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as name:
            arguments: list[str | Path] = ["-m", "acblmerge", "season", games, "-o", Path(name) / "season"]
            timed.append(run_python(arguments, Path(name) / "cache"))
    return min(timed, key=lambda run: run.seconds)


def statistics_and_pages(summaries: Sequence[Summary], runs: int) -> float:
    """Processor seconds for the season's own share of a build, without reading the files."""
    timed = []
    for _ in range(runs):
        started = time.process_time()
        render_season(Theme(Look()), summaries, SeasonOptions(), standalone=False)
        timed.append(time.process_time() - started)
    return min(timed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--runs", type=int, default=3)
    runs = parser.parse_args().runs
    with tempfile.TemporaryDirectory() as name:
        folders = {games: Path(name) / str(games) for games in (SMALL, LARGE)}
        folders[SMALL].mkdir()
        for path in make_archive(folders[LARGE], LARGE)[:SMALL]:
            shutil.copy(path, folders[SMALL])
        # Before any games are read here: a child's peak memory starts from its parent's.
        commands = {games: whole_command(folder, runs) for games, folder in folders.items()}
        shares = {games: statistics_and_pages(read_games(folder), runs) for games, folder in folders.items()}
    for games, run in commands.items():
        print(
            f"{games:5} games: {run.seconds:.2f} s, {run.peak_mb:.0f} MB; season alone {shares[games]:.2f} s"
        )
    ratio, own_ratio = commands[LARGE].seconds / commands[SMALL].seconds, shares[LARGE] / shares[SMALL]
    print(
        f"Ratio {ratio:.1f}, season alone {own_ratio:.1f}. Targets: at most {MOST_RATIO}, under {MOST_MB} MB."
    )
    sys.exit(max(ratio, own_ratio) > MOST_RATIO or commands[LARGE].peak_mb >= MOST_MB)


if __name__ == "__main__":
    main()
