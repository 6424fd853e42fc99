"""Telling from the scores alone whether two sets of boards held the same deals.

On the same deal two fields get many of the same scores. But so do any two boards of one vulnerability,
and a board's number fixes that. So each board's likeness to its namesake is judged against its likeness
to the other boards of that vulnerability. docs/field-protection.md has the measurements.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain
from math import sqrt

import numpy as np

from acblmerge.field.subsampling import Floats, Scores
from acblmerge.model.cards import Side, vulnerability_of

CONVINCING = 4.5  # standard deviations
_KINDS = (-390, 0, 400)  # where scores pass from an E-W game to a small minus, a small plus, an N-S game


def likeness(first: Mapping[int, Scores], second: Mapping[int, Scores]) -> float:
    """By how many standard deviations boards with the same number are more alike than chance makes them.

    Both map board numbers to N-S scores, at least one for each board.
    """
    fewer, more = sorted((first, second), key=len)
    numbers = [number for number in fewer if number in more]
    if not numbers:
        return 0
    # Turning a board through a quarter circle makes one more unrelated deal to judge against.
    turned = [[-score for score in scores] for scores in more.values()]
    profiles = _profiles([*(fewer[number] for number in numbers), *more.values(), *turned])
    alike = profiles[: len(numbers)] @ profiles[len(numbers) :].T

    place = {number: index for index, number in enumerate(more)}
    places = [place[number] for number in numbers]
    ns, ew = np.array([_vulnerable(number) for number in more]).T
    vulnerability = np.concatenate([2 * ns + ew, 2 * ew + ns])
    rivals = vulnerability[places, None] == vulnerability
    excess = alike - alike.mean(axis=1, where=rivals, keepdims=True)
    variance = (excess**2).mean(axis=1, where=rivals).sum()
    return float(excess[range(len(numbers)), places].sum()) / sqrt(variance) if variance > 1e-9 else 0


@cache
def _vulnerable(number: int) -> tuple[bool, bool]:
    vulnerability = vulnerability_of(number)
    return vulnerability.covers(Side.NS), vulnerability.covers(Side.EW)


def _profiles(boards: Sequence[Scores]) -> Floats:
    """For each board, the square root of each score's share, then of each kind of score's.

    The product of two rows is a sum of Bhattacharyya coefficients: 2 for equal shares, 0 for nothing alike.
    """
    sizes = np.array([len(scores) for scores in boards])
    scores = np.fromiter(chain.from_iterable(boards), dtype=np.int64)
    distinct, exact = np.unique(scores, return_inverse=True)
    kind = len(distinct) + np.digitize(scores, _KINDS)
    width = len(distinct) + len(_KINDS) + 1
    start = np.repeat(np.arange(len(boards)) * width, sizes)
    counts = np.bincount(np.concatenate([start + exact, start + kind]), minlength=len(boards) * width)
    profiles: Floats = np.sqrt(counts.reshape(-1, width) / sizes[:, None])
    return profiles
