"""Which partnerships have played enough to be shown."""

import numpy as np

from acblmerge.season.arrays import Ints

MOST_SHOWN = 60  # a larger matrix cannot be read; the downloads have no such limit
COMFORTABLE = 36  # as many columns as fit a laptop's screen
_FEWEST = 8
_AMPLE_SESSIONS = 10


def adapted_minimum(sessions: Ints) -> int:
    """Choose the sessions that make a regular partnership, so that the matrix is full but readable."""

    def regulars(minimum: int) -> int:
        return int(np.count_nonzero(sessions >= minimum))

    # In an old club a pair with two lucky games should not head the table, even if there is room.
    minimum = min(_AMPLE_SESSIONS, max(2, int(sessions.max(initial=0)) // 4))
    while regulars(minimum) > COMFORTABLE:
        minimum += 1
    while minimum > 1 and regulars(minimum) < min(_FEWEST, len(sessions)):
        minimum -= 1
    return minimum


def most_played(ranked: Ints, sessions: Ints, boards: Ints) -> Ints:
    """Keep the MOST_SHOWN of these partnerships that have played most, in the order given."""
    # The last key is the partnership's number, so that a tie does not favour good results.
    busiest = np.lexsort((ranked, -boards[ranked], -sessions[ranked]))[:MOST_SHOWN]
    return ranked[np.sort(busiest)]
