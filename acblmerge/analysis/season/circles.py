"""The circles that a club's players move in, found from who plays in the same games.

People choose their games by strength, so two circles that seldom meet may be far apart. Nothing in a game
file says which games are the strong ones. This only finds the ways in which attendance divides (by
correspondence analysis), so that the ratings can ask the results how much each division matters.
"""

import numpy as np

from acblmerge.analysis.season.ledger import Floats, Ints

DIVISIONS = 2  # more only add noise, on real games
_PASSES = 30


def circle_positions(event: Ints, player: Ints, players: int) -> Floats:
    """Place each player on each division: a row for each division, and a column for each player.

    `event` and `player` have one item for each seat taken. Two games with no player in common come out about
    2 apart, and games that everyone plays in come out near 0. A player is at the mean of her games.
    """
    _, event = np.unique(event, return_inverse=True)
    seats, games = np.bincount(event), np.maximum(np.bincount(player, minlength=players), 1)
    if len(seats) < 2:
        return np.zeros((DIVISIONS, players))
    weight = np.sqrt(seats / seats.sum())

    def of_players(of_events: Floats) -> Floats:
        return np.array([np.bincount(player, each[event], players) / games for each in of_events], np.float64)

    def blurred(vectors: Floats) -> Floats:
        """Move each game to the mean of its players. A real division survives, and a chance one fades."""
        moved = np.array([np.bincount(event, each[player]) for each in of_players(vectors / weight)])
        image: Floats = moved / seats * weight
        image -= np.outer(image @ weight, weight)
        return image

    vectors = np.random.default_rng(0).normal(size=(DIVISIONS, len(seats)))
    for _ in range(_PASSES):
        vectors = np.linalg.qr(blurred(vectors).T)[0].T
    positions = blurred(vectors) / weight
    # A few games apart from all the rest would otherwise be put very far away.
    positions /= np.maximum(1, np.linalg.norm(positions, axis=0))
    found = np.zeros((DIVISIONS, players))
    found[: len(positions)] = of_players(positions)
    return found
