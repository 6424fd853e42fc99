"""Comparing boards at one sample size, by drawing that many of their results without replacement."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from acblmerge.settings.values import FieldOptions

Scores = Sequence[int]
Floats = NDArray[np.float64]
Counts = NDArray[np.integer[Any]]

# Shuffling is the slow part, so this many boards of one size take their draws from the same shuffles.
# If all did, the shuffles' luck would never average out, and a large archive would find it significant.
_BOARDS_PER_SHUFFLE = 10
_CELLS_AT_ONCE = 500_000
_LARGEST_DEFAULT = 32  # Kidd's sample size for regionals


@dataclass(frozen=True, slots=True)
class TwoFieldMeasures:
    """For each board, averages over the draws. The last four are in bits."""

    first: Floats  # effective results in the first field
    second: Floats
    alpha: Floats  # within the fields: the mean of their entropies
    beta: Floats  # between the fields: gamma less alpha
    gamma: Floats  # of both fields' results together
    shuffled_beta: Floats  # beta when the results are dealt out to the fields at random

    def by_board(self) -> list[list[float]]:
        """Each board's six values, in the order above."""
        columns = (self.first, self.second, self.alpha, self.beta, self.gamma, self.shuffled_beta)
        rows: list[list[float]] = np.column_stack(columns).tolist()
        return rows


def sample_size(sizes: Sequence[int], options: FieldOptions) -> int:
    """The size asked for, or else the largest that nine tenths of the boards can supply."""
    if options.sample is not None:
        return options.sample
    usable = sorted(size for size in sizes if size >= 2)
    return min(usable[len(usable) // 10], _LARGEST_DEFAULT) if usable else 2


def subsampled_results(boards: Sequence[Scores], size: int, draws: int, seed: int) -> Floats:
    """Each board's effective number of results, averaged over `draws` samples of `size` of its scores."""
    chance = _generator(seed)
    means = np.empty(len(boards))
    for part in _batches(boards, draws):
        (tally,) = _tallies(boards[part])
        (drawn,) = _draw(tally, (size,), draws, chance)
        means[part] = np.exp2(_entropy(drawn, size)).mean(axis=1)
    return means


def subsample_two_fields(
    first: Sequence[Scores], second: Sequence[Scores], size: int, draws: int, seed: int
) -> TwoFieldMeasures:
    """Draw `size` results of each board from each field, which gives the two equal weight."""
    chance = _generator(seed)
    means = np.empty((6, len(first)))
    for part in _batches(first, draws):
        tally_1, tally_2 = _tallies(first[part], second[part])
        (drawn_1,) = _draw(tally_1, (size,), draws, chance)
        (drawn_2,) = _draw(tally_2, (size,), draws, chance)
        bits_1, bits_2 = _entropy(drawn_1, size), _entropy(drawn_2, size)
        alpha, gamma = (bits_1 + bits_2) / 2, _entropy(drawn_1 + drawn_2, 2 * size)

        half, both = _draw(tally_1 + tally_2, (size, 2 * size), draws, chance)
        shuffled = _entropy(both, 2 * size) - (_entropy(half, size) + _entropy(both - half, size)) / 2
        columns = (np.exp2(bits_1), np.exp2(bits_2), alpha, gamma - alpha, gamma, shuffled)
        means[:, part] = [column.mean(axis=1) for column in columns]
    # Rounding can leave a zero just below zero.
    return TwoFieldMeasures(*np.maximum(means, 0))


def _generator(seed: int) -> np.random.Generator:
    return np.random.default_rng(seed % 2**64)


def _batches(boards: Sequence[Scores], draws: int) -> Iterator[slice]:
    """A few hundred boards at a time, so that the arrays stay small."""
    step = max(1, _CELLS_AT_ONCE // (draws * max(map(len, boards), default=1)))
    return (slice(start, start + step) for start in range(0, len(boards), step))


def _tallies(*fields: Sequence[Scores]) -> Counts:
    """Count scores by field, board and distinct score. On each board a column is one score in every field."""
    boards = len(fields[0])
    sizes = [len(scores) for field in fields for scores in field]
    scores = np.fromiter(chain.from_iterable(chain(*fields)), dtype=np.int64, count=sum(sizes))
    row = np.repeat(np.arange(len(sizes)), sizes)
    board = row % boards
    span = int(np.ptp(scores)) + 1
    distinct, found = np.unique(board * span + scores - scores.min(), return_inverse=True)
    column = found - np.searchsorted(distinct, board * span)
    width = int(column.max()) + 1
    return np.bincount(row * width + column, minlength=len(sizes) * width).reshape(-1, boards, width)


def _draw(tally: Counts, sizes: Sequence[int], draws: int, chance: np.random.Generator) -> Counts:
    """Shuffle each board's results and count the first few. Indexed by size, board, score and draw.

    With a board's results laid out in order, each score is a run of positions. So the number drawn of
    each is a difference between two running totals of the positions drawn.
    """
    totals = tally.sum(axis=1)
    if totals.min() < max(sizes):
        raise ValueError(f"cannot draw {max(sizes)} results from a board that has {totals.min()}")
    edges = np.pad(tally.cumsum(axis=1), ((0, 0), (1, 0)))
    drawn = np.empty((len(sizes), *tally.shape, draws), dtype=np.int16)
    for total in sorted(set(totals.tolist())):
        rows = np.flatnonzero(totals == total)
        shuffle = np.arange(len(rows)) // _BOARDS_PER_SHUFFLE
        shape = (shuffle[-1] + 1, total, draws)
        places = chance.permuted(np.broadcast_to(np.arange(total)[:, None], shape), axis=1)
        running = np.zeros((shape[0], total + 1, draws), dtype=np.int16)
        for index, size in enumerate(sizes):
            np.cumsum(places < size, axis=1, out=running[:, 1:])
            drawn[index, rows] = np.diff(running[shuffle[:, None], edges[rows]], axis=1)
    return drawn


def _entropy(drawn: Counts, size: int) -> Floats:
    """Entropy in bits, by board and draw."""
    counts = np.arange(size + 1)
    terms: Floats = counts / size * np.log2(size / np.maximum(counts, 1))
    bits: Floats = terms.take(drawn).sum(axis=1)
    return bits
