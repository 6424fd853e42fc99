"""The little sparse algebra that the ratings need. Vectors are rows, so that many are worked at once."""

from collections.abc import Callable

import numpy as np

from acblmerge.season.arrays import Floats, Ints

_MOST_STEPS = 1000  # the prior keeps the system well conditioned: real seasons take under a hundred


def add_up(vectors: Floats, targets: Ints, size: int) -> Floats:
    """Add the items of each vector into the places that `targets` names."""
    return np.array([np.bincount(targets, vector, size) for vector in vectors], dtype=np.float64)


def solve(multiply: Callable[[Floats], Floats], diagonal: Floats, wanted: Floats, tolerance: float) -> Floats:
    """Solve a positive definite system for each row of `wanted`, by preconditioned conjugate gradients."""

    def dot(first: Floats, second: Floats) -> Floats:
        products: Floats = np.einsum("ij,ij->i", first, second)
        return products[:, None]

    answer, residual = np.zeros_like(wanted), wanted.copy()
    direction = residual / diagonal
    size = dot(residual, direction)
    enough = size * tolerance**2
    for _ in range(_MOST_STEPS):
        unsolved = size > enough
        if not unsolved.any():
            break
        image = multiply(direction)
        step = np.divide(size, dot(direction, image), out=np.zeros_like(size), where=unsolved)
        answer += step * direction
        residual -= step * image
        scaled = residual / diagonal
        size, previous = dot(residual, scaled), size
        direction *= np.divide(size, previous, out=np.zeros_like(size), where=unsolved)
        direction += scaled
    return answer
