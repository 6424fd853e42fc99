"""Time the full build of 100 and 1,000 made games, and adding one more to the 1,000.

    python -m benchmarks.archive [--games N]

The games have no deals, so nothing is solved. The season and field pages are on.
Exits with 1 if a target is missed. Memory is not measured on Windows.
"""

import argparse
import contextlib
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.first_build import Run, compile_package, run_python
from sample_data.archive import make_archive

ADDITIONS = 5


def acblmerge(club: Path, *arguments: str | Path) -> Run:
    with contextlib.chdir(club):
        return run_python(["-m", "acblmerge", *arguments], club / "cache")


def full_build(club: Path, files: list[Path]) -> Run:
    """File the games as a club would have, then build from nothing: no site and no cache."""
    club.mkdir()
    acblmerge(club, "init")
    acblmerge(club, "add", *files)
    for made in ("site", "cache"):
        shutil.rmtree(club / made)
    return acblmerge(club, "build")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--games", type=int, default=1000, help="the larger archive (default 1000)")
    games = parser.parse_args().games
    compile_package()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        made = make_archive(folder / "originals", games + ADDITIONS)
        files, later = made[:games], made[games:]
        small = full_build(folder / "small", files[: games // 10])
        large = full_build(folder / "large", files)
        added = median(acblmerge(folder / "large", "add", game).seconds for game in later)
    growth, share = large.seconds / small.seconds, added / large.seconds
    print(f"Full build of {games // 10} games: {small.seconds:.1f} s")
    print(f"Full build of {games} games: {large.seconds:.1f} s, ratio {growth:.1f}, target at most 11")
    print(f"Its memory: {large.peak_mb:.0f} MB, target under 1000")
    print(f"One add, median of {ADDITIONS}: {added:.1f} s, {share:.3f} of the full build, target at most 0.1")
    return 0 if growth <= 11 and large.peak_mb < 1000 and share <= 0.1 else 1


if __name__ == "__main__":
    sys.exit(main())
