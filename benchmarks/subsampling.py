"""Subsampling against a plain Python loop: `python -m benchmarks.subsampling [--boards N]`."""

import argparse
import random
import time
from collections import Counter
from collections.abc import Sequence
from math import log2
from statistics import fmean

from acblmerge.analysis.field.subsampling import subsampled_results

RESULTS = 52
SAMPLE = 32
DRAWS = 100
TARGET = 10


def make_boards(count: int) -> list[list[int]]:
    """Boards from nearly flat to wild."""
    chance = random.Random(0)
    boards = []
    for _ in range(count):
        scores = chance.sample(range(-800, 800, 10), 20)
        decay = chance.uniform(0.3, 0.85)
        boards.append(chance.choices(scores, [decay**rank for rank in range(len(scores))], k=RESULTS))
    return boards


def plain_loop(boards: Sequence[Sequence[int]]) -> list[float]:
    chance = random.Random(0)
    means = []
    for scores in boards:
        total = 0.0
        for _ in range(DRAWS):
            counts = Counter(chance.sample(scores, SAMPLE)).values()
            total += 2 ** (log2(SAMPLE) - sum(count * log2(count) for count in counts) / SAMPLE)
        means.append(total / DRAWS)
    return means


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=10_000)
    boards = make_boards(parser.parse_args().boards)

    start = time.perf_counter()
    ours = subsampled_results(boards, SAMPLE, DRAWS, seed=0).tolist()
    middle = time.perf_counter()
    plain = plain_loop(boards)
    our_seconds, plain_seconds = middle - start, time.perf_counter() - middle

    ratio = plain_seconds / our_seconds
    gap = fmean(abs(one - other) for one, other in zip(ours, plain, strict=True))
    print(f"{len(boards):,} boards of {RESULTS} results, {DRAWS} draws of {SAMPLE}")
    print(f"plain Python loop  {plain_seconds:6.2f} s   mean effective results {fmean(plain):.3f}")
    print(f"acblmerge          {our_seconds:6.2f} s   mean effective results {fmean(ours):.3f}")
    print(
        f"{ratio:.0f} times as fast (target {TARGET}); a board's two estimates differ by {gap:.3f} on average"
    )
    return 0 if ratio >= TARGET and gap < 0.15 else 1


if __name__ == "__main__":
    raise SystemExit(main())
