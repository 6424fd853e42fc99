"""Whose scores have risen by more than luck explains.

A new partner or an easier game raises scores too, so a player is compared only with herself in the same
weekly game with the same partner. Each is tried twice: the later half of her year against the earlier, and
her year against the one before. With so many trials some will look good by chance, so the bar rises with
their number (Bonferroni's correction).
"""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from acblmerge.analysis.careers import Career
from acblmerge.model.people import Player

# The chance of naming anyone at the end of a year in which nobody has improved. The race is run again after
# every game, and each run is another chance, so earlier ones get less, by the square of the year's share.
_FALSE_ALARM = 0.04
_LEAST_WEIGHT = 2.5  # that of five games against five
_FEWEST_DEGREES = 8  # of freedom, as those games have
_REGULAR = 4  # games with one partner; those with fewer are pooled as one occasional partner


@dataclass(frozen=True, slots=True)
class Gain:
    player: Player
    points: float  # of percentage
    games: int  # on both sides of the comparison
    since: dt.date | None  # the first of the later games; None if against the year before


class _Score(NamedTuple):
    date: dt.date
    partner: str
    weekly_game: object
    percent: float


class _Trial(NamedTuple):
    gain: Gain
    weight: float  # the gain's variance is one game's over this
    squares: float  # about the means of like games
    freedom: int


def improved(careers: Sequence[Career], year: int) -> list[Gain]:
    """Return the gains that are beyond chance, one to a player."""
    trials = [trial for career in careers for trial in _trials(career, year)]
    if not trials:
        return []
    freedom = sum(trial.freedom for trial in trials)
    club_variance = sum(trial.squares for trial in trials) / freedom
    latest = max(career.games[-1].summary.heading.date for career in careers)
    share = min(1, ((latest - dt.date(year, 1, 1)).days + 1) / 365)
    # A player's two trials share their games, and so do two partners: they know less than they seem to.
    bar = _student_quantile(1 - _FALSE_ALARM * share**2 / len(trials), max(freedom / 4, _FEWEST_DEGREES))
    found: dict[str, tuple[float, Gain]] = {}
    for trial in trials:
        # An erratic player needs a larger gain; a steady one is not let off with a smaller.
        error = sqrt(max(club_variance, trial.squares / trial.freedom) / trial.weight)
        person = trial.gain.player.person
        if error and (errors := trial.gain.points / error) > found.get(person, (bar,))[0]:
            found[person] = (errors, trial.gain)
    return [gain for _, gain in found.values()]


def _trials(career: Career, year: int) -> list[_Trial]:
    by_year: dict[int, list[_Score]] = {year - 1: [], year: []}
    for game in career.games:
        heading = game.summary.heading
        if heading.date.year in by_year and (percent := game.percent) is not None:
            partner = "".join([p.person for p in game.standing.players if p is not game.player])
            weekly_game = (heading.date.weekday(), heading.time_of_day, game.summary.limit)
            by_year[heading.date.year].append(_Score(heading.date, partner, weekly_game, float(percent)))
    before, scores = by_year.values()
    if not scores:
        return []
    middle = len(scores) // 2
    trials = (
        _trial(career.player, scores[:middle], scores[middle:], scores[middle].date),
        _trial(career.player, before, scores, None),
    )
    return [trial for trial in trials if trial]


def _trial(
    player: Player, earlier: Sequence[_Score], later: Sequence[_Score], since: dt.date | None
) -> _Trial | None:
    """Average the gains in like games, each weighted by the inverse of its variance."""
    partners = Counter(score.partner for score in (*earlier, *later))
    alike: defaultdict[object, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    for half, scores in enumerate((earlier, later)):
        for score in scores:
            partner = score.partner if partners[score.partner] >= _REGULAR else ""
            alike[partner, score.weekly_game][half].append(score.percent)
    total = weight = squares = 0.0
    games = freedom = 0
    for old, new in alike.values():
        if old and new:
            old_mean, new_mean = sum(old) / len(old), sum(new) / len(new)
            own_weight = len(old) * len(new) / (len(old) + len(new))
            total += own_weight * (new_mean - old_mean)
            weight += own_weight
            squares += sum((x - old_mean) ** 2 for x in old) + sum((x - new_mean) ** 2 for x in new)
            games += len(old) + len(new)
            freedom += len(old) + len(new) - 2
    if weight < _LEAST_WEIGHT or not freedom:
        return None
    return _Trial(Gain(player, total / weight, games, since), weight, squares, freedom)


def _student_quantile(probability: float, freedom: float) -> float:
    """By the first terms of Fisher's expansion about the normal quantile."""
    z = NormalDist().inv_cdf(probability)
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
