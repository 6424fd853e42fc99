"""Names for numpy's array types."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]


def known(value: float) -> float | None:
    """Arrays hold NaN for a figure that cannot be worked out; everything else holds None."""
    return None if value != value else float(value)
