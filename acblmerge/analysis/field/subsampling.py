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

    @classmethod
    def joined(cls, parts: Sequence["TwoFieldMeasures"]) -> "TwoFieldMeasures":
        return cls(*np.hstack([np.empty((6, 0)), *(part._columns for part in parts)]))

    def by_board(self, which: slice = slice(None)) -> list[list[float]]:
        """Each board's six values, in the order above."""
        rows: list[list[float]] = self._columns.T[which].tolist()
        return rows

    @property
    def _columns(self) -> Floats:
        return np.array((self.first, self.second, self.alpha, self.beta, self.gamma, self.shuffled_beta))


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
        scores = _DistinctScores(boards[part])
        (drawn,) = scores.draw(scores.counts[0], (size,), draws, chance)
        means[part] = np.exp2(scores.entropy(drawn, size)).mean(axis=1)
    return means


def subsample_two_fields(
    first: Sequence[Scores], second: Sequence[Scores], size: int, draws: int, seed: int
) -> TwoFieldMeasures:
    """Draw `size` results of each board from each field, which gives the two equal weight."""
    chance = _generator(seed)
    means = np.empty((6, len(first)))
    for part in _batches(first, draws):
        scores = _DistinctScores(first[part], second[part])
        (drawn_1,), (drawn_2,) = (scores.draw(counts, (size,), draws, chance) for counts in scores.counts)
        entropy = scores.entropy
        bits_1, bits_2 = entropy(drawn_1, size), entropy(drawn_2, size)
        alpha, gamma = (bits_1 + bits_2) / 2, entropy(drawn_1 + drawn_2, 2 * size)

        half, both = scores.draw(scores.counts.sum(axis=0), (size, 2 * size), draws, chance)
        shuffled = entropy(both, 2 * size) - (entropy(half, size) + entropy(both - half, size)) / 2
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


class _DistinctScores:
    """Each board's different scores, in every field together. An array has a row for each, board by board."""

    def __init__(self, *fields: Sequence[Scores]) -> None:
        boards = len(fields[0])
        sizes = [len(scores) for field in fields for scores in field]
        scores = np.fromiter(chain.from_iterable(chain(*fields)), dtype=np.int64, count=sum(sizes))
        field, board = np.divmod(np.repeat(np.arange(len(sizes)), sizes), boards)
        span = int(np.ptp(scores)) + 1
        distinct, row = np.unique(board * span + scores - scores.min(), return_inverse=True)
        rows = len(distinct)
        self.counts = np.bincount(field * rows + row, minlength=len(fields) * rows).reshape(-1, rows)
        self._board = distinct // span
        # With the boards in order of variety, those that have an nth score are the first few.
        variety = np.bincount(self._board, minlength=boards)
        by_variety = np.argsort(-variety, kind="stable")
        first_rows = (np.cumsum(variety) - variety)[by_variety]
        self._nth_rows = [first_rows[: np.count_nonzero(variety > n)] + n for n in range(variety.max())]
        self._places = np.argsort(by_variety)

    def draw(
        self, counts: Counts, sizes: Sequence[int], draws: int, chance: np.random.Generator
    ) -> list[Counts]:
        """Shuffle each board's results and count the first few: for each size, by score and draw.

        With a board's results laid out in order, each score is a run of positions. So the number drawn of
        each is a difference between two running totals of the positions drawn.
        """
        totals = np.bincount(self._board, counts, len(self._places)).astype(np.int64)
        if totals.min() < max(sizes):
            raise ValueError(f"cannot draw {max(sizes)} results from a board that has {totals.min()}")
        shuffles, start, used = [], np.empty_like(totals), 0
        for total in sorted(set(totals.tolist())):
            boards = np.flatnonzero(totals == total)
            shuffle = np.arange(len(boards)) // _BOARDS_PER_SHUFFLE
            in_order = np.broadcast_to(np.arange(total)[:, None], (shuffle[-1] + 1, total, draws))
            shuffles.append(chance.permuted(in_order, axis=1).reshape(-1, draws))
            start[boards] = used + shuffle * total
            used += len(shuffles[-1])
        places = np.concatenate(shuffles)
        ends = np.cumsum(counts) + (start - np.cumsum(totals) + totals)[self._board]
        # The totals run on through all the shuffles. They may wrap round, which leaves differences true.
        running, drawn = np.zeros((used + 1, draws), dtype=np.int16), []
        for size in sizes:
            np.cumsum(places < size, axis=0, dtype=np.int16, out=running[1:])
            drawn.append(running[ends] - running[ends - counts])
        return drawn

    def entropy(self, drawn: Counts, size: int) -> Floats:
        """In bits, by board and draw."""
        counts = np.arange(size + 1)
        terms = counts / size * np.log2(size / np.maximum(counts, 1))
        bits = np.zeros((len(self._places), drawn.shape[1]))
        for rows in self._nth_rows:
            bits[: len(rows)] += terms.take(drawn[rows])
        return bits[self._places]
