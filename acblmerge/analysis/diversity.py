"""How varied the scores on one board were. The measure is Matthew Kidd's, from ecology."""

from collections.abc import Sequence
from functools import lru_cache
from math import fsum, log2


def entropy(scores: Sequence[int]) -> float:
    """Return the Shannon entropy of the raw N-S scores, in bits. No scores at all have none."""
    return _entropy(tuple(sorted(map(scores.count, set(scores)))))


def effective_results(scores: Sequence[int]) -> float:
    """Return 2**H: how many equally common scores would be this diverse. A flat board has 1."""
    return 2 ** entropy(scores)


@lru_cache(maxsize=4096)  # an archive's boards fall into few patterns
def _entropy(counts: tuple[int, ...]) -> float:
    total = sum(counts)
    # Written with total / count so that a flat board gives exactly 0, not a rounding error or -0.
    return fsum(count / total * log2(total / count) for count in counts)
