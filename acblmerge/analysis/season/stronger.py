"""How sure we can be that one partnership is stronger than another."""

from statistics import NormalDist

import numpy as np

from acblmerge.analysis.season.averages import confidence
from acblmerge.analysis.season.figures import SeasonFigures


def chances_of_being_stronger(season: SeasonFigures) -> dict[tuple[int, int], float]:
    """For each two of the partnerships shown, by their numbers: the chance that the first is the stronger.

    Ratings allow for the field, so they are used where both have one. Averages do not, so they are compared
    only if each played at least half of its sessions in the other's games. Any other two are left out.
    """
    entries, sessions, shown = season.ledger.entries, season.partnerships.sessions, season.shown.tolist()
    games = [set(entries.event[entries.partnership == number].tolist()) for number in shown]
    ratings = season.ratings
    gaps = np.subtract.outer(ratings.percent, ratings.percent).tolist()
    gap_errors, below = ratings.gap_error.tolist(), NormalDist().cdf
    chances = {}
    for row, first in enumerate(shown):
        for column, second in enumerate(shown[:row]):
            chance = None
            if gap_errors[row][column] > 0:
                chance = below(gaps[row][column] / gap_errors[row][column])
            elif 2 * len(games[row] & games[column]) >= max(len(games[row]), len(games[column])):
                averages = ((sessions.mean[n], sessions.error[n]) for n in (first, second))
                chance = confidence(*(float(figure) for average in averages for figure in average))
            if chance is not None:
                chances[first, second], chances[second, first] = chance, 1 - chance
    return chances
