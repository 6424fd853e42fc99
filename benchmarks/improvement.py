"""How often "most improved" is wrong, and how large a gain it finds: `python -m benchmarks.improvement`.

The clubs are made of session scores alone: two players' skills, less the mean of the room, plus luck. They
have what could mislead: partners who part, one-off partners, erratic players, and players who move between
a strong game and a weak one.
"""

import datetime as dt
import sys
from decimal import Decimal
from random import Random
from statistics import fmean

from acblmerge.analysis.careers import Career, careers
from acblmerge.analysis.improvement import improved
from acblmerge.model.events import Heading, TimeOfDay
from acblmerge.model.people import Player
from acblmerge.model.summaries import Standing, Summary

YEAR = 2026
IMPROVER = "0"  # a public id
_SKILL, _LUCK = 3.5, 5.5  # deviations, in percentage points
_FIRST_MONDAY = dt.date(YEAR - 1, 1, 6)
_WEEKS = 104


def make_club(seed: int, *, pairs: int = 20, gain: float = 0) -> list[Summary]:
    """Two years of two games a week. The improver keeps her partner, and has her gain from the new year."""
    rng = Random(f"improvement {seed}")
    players = [Player("Pat", f"P{number}", person=str(number)) for number in range(2 * pairs)]
    skills = [rng.gauss(0, _SKILL) for _ in players]
    luck = [_LUCK * rng.uniform(0.8, 1.3) for _ in players]
    regulars = [[2 * number, 2 * number + 1] for number in range(pairs)]
    keenness = [[0.8, 0.4], *([rng.random(), rng.random()] for _ in regulars[1:])]
    summaries = []
    for week in range(_WEEKS):
        if rng.random() < pairs / 100:
            one, other = rng.sample(regulars[1:], 2)
            one[1], other[1] = other[1], one[1]
            rng.choice(keenness[1:]).reverse()
        for game, weekday in enumerate((0, 3)):
            date = _FIRST_MONDAY + dt.timedelta(weeks=week, days=weekday)
            room = [
                list(pair) for pair, keen in zip(regulars, keenness, strict=True) if rng.random() < keen[game]
            ]
            if len(room) < 4:
                continue
            for _ in range(len(room) // 10):
                one, other = rng.sample(room, 2)
                one[1], other[1] = other[1], one[1]
            strengths = [skills[a] + skills[b] + gain * (a == 0 and date.year == YEAR) for a, b in room]
            par = fmean(strengths) + 4 * game  # visitors make Thursdays harder
            standings = tuple(
                _standing((players[a], players[b]), rng.gauss(50 + strength - par, luck[a]))
                for (a, b), strength in zip(room, strengths, strict=True)
            )
            heading = Heading("Pairs", date, TimeOfDay.MORNING, "Club", "1", "A")
            summaries.append(Summary(heading, standings, (), len(room) // 2, None, False, False))
    return summaries


def named(everyone: list[Career], until: dt.date = dt.date.max) -> set[str]:
    so_far = ([game for game in career.games if game.summary.heading.date <= until] for career in everyone)
    return {gain.player.person for gain in improved([Career(games) for games in so_far if games], YEAR)}


def _standing(players: tuple[Player, Player], percent: float) -> Standing:
    return Standing("", "A", None, players, None, Decimal(f"{percent:.2f}"), None, (), (), Decimal(0), 24)


def main() -> None:
    clubs = int(sys.argv[1]) if sys.argv[1:] else 100
    fortnights = [dt.date(YEAR, 1, 1) + dt.timedelta(weeks=weeks) for weeks in range(2, 54, 2)]
    for pairs in (10, 40):
        at_the_end = ever = 0
        for seed in range(clubs):
            everyone = careers(make_club(seed, pairs=pairs))
            looks = [bool(named(everyone, day)) for day in fortnights]
            at_the_end, ever = at_the_end + looks[-1], ever + any(looks)
        print(
            f"{2 * pairs} players, nobody improves: of {clubs} years, {at_the_end} end with somebody named, "
            f"and {ever} name somebody in some fortnight"
        )
    for gain in (3, 5, 8):
        found = sum(IMPROVER in named(careers(make_club(s, pairs=40, gain=gain))) for s in range(clubs))
        print(f"80 players, a gain of {gain} points at 60 games a year: found in {found} of {clubs} clubs")


if __name__ == "__main__":
    main()
