"""Seasons whose partnerships have known strengths, for judging the ratings.

Nothing here comes from the ratings' model. Each table gets a score from the two strengths and luck, rounded
so that there are ties, and the scores are then matchpointed as at a club.
"""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from math import pi, sqrt
from random import Random

from acblmerge.model.cards import Side
from acblmerge.model.events import Heading
from acblmerge.model.people import Player
from acblmerge.model.summaries import BoardSummary, Standing, Summary, pack_meetings

Pair = tuple[int, int]  # players' numbers, the lower first

# With luck of 1 in a score, this much of an edge beats one more table in a hundred.
_SCORE_PER_POINT = 2 * sqrt(pi) / 100
_SCORE_STEP = 0.5
_BOARDS = 24


@dataclass(frozen=True, slots=True)
class Club:
    """Strengths are in percentage points."""

    games: int = 40
    partnerships: int = 60
    tables: int = 8
    player_spread: float = 3.0
    partnership_spread: float = 2.5
    swaps: float = 0.2  # the share of pairs who change partners for the day
    sorting: float = 0.0  # how much more the strong like even games, and the weak odd ones
    hoodoos: Mapping[tuple[Pair, Pair], float] = field(default_factory=dict)  # extra edges at the table


@dataclass(frozen=True, slots=True)
class MadeSeason:
    summaries: Sequence[Summary]
    strengths: Mapping[frozenset[str], float]  # by the two players' ids


def make_season(club: Club, seed: int) -> MadeSeason:
    rng = Random(seed)
    skills = [rng.gauss(0, club.player_spread) for _ in range(2 * club.partnerships)]
    strengths: dict[Pair, float] = {}

    def strength(pair: Pair) -> float:
        if pair not in strengths:
            strengths[pair] = skills[pair[0]] + skills[pair[1]] + rng.gauss(0, club.partnership_spread)
        return strengths[pair]

    regulars = [(2 * number, 2 * number + 1) for number in range(club.partnerships)]
    summaries = []
    for game in range(club.games):
        liking = club.sorting * (-1) ** game
        keenest = sorted(regulars, key=lambda pair: -rng.gauss(liking * strength(pair), 5))
        pairs = keenest[: 2 * club.tables]
        rng.shuffle(pairs)
        for position in range(0, len(pairs), 2):
            if rng.random() < club.swaps:
                (a, b), (c, d) = sorted(pairs[position : position + 2])
                pairs[position : position + 2] = [(a, c), (b, d)]
        rng.shuffle(pairs)
        summaries.append(_play(club, rng, game, pairs, [strength(pair) for pair in pairs]))
    return MadeSeason(summaries, {frozenset(map(_id, pair)): value for pair, value in strengths.items()})


def _play(club: Club, rng: Random, game: int, pairs: Sequence[Pair], strengths: Sequence[float]) -> Summary:
    """A Mitchell: the first half of the pairs sit N-S, and play each board against the next E-W pair."""
    tables, top = club.tables, club.tables - 1
    totals = [0] * len(pairs)
    boards = []
    for index in range(_BOARDS):
        ns = tuple(range(tables))
        ew = tuple(tables + (table + index * tables // _BOARDS) % tables for table in ns)
        scores = []
        for us, them in zip(ns, ew, strict=True):
            edge = strengths[us] - strengths[them]
            edge += club.hoodoos.get((pairs[us], pairs[them]), 0) - club.hoodoos.get(
                (pairs[them], pairs[us]), 0
            )
            scores.append(round(rng.gauss(edge * _SCORE_PER_POINT, 1) / _SCORE_STEP))
        won = tuple(
            sum(100 * (score > other) + 50 * (score == other) for other in scores) - 50 for score in scores
        )
        lost = tuple(100 * top - hundredths for hundredths in won)
        for entry, hundredths in zip(ns + ew, won + lost, strict=True):
            totals[entry] += hundredths
        anchor = f"board_results{index + 1}"
        meetings = pack_meetings(zip(ns, ew, won, lost, strict=True))
        boards.append(BoardSummary(index + 1, ("A",), anchor, "", False, tuple(scores), meetings))
    standings = tuple(
        _standing(entry, Side.NS if entry < tables else Side.EW, pair, Decimal(total) / (top * _BOARDS))
        for entry, (pair, total) in enumerate(zip(pairs, totals, strict=True))
    )
    heading = Heading("Open Pairs", dt.date(2025, 1, 6) + dt.timedelta(days=game), None, "", "", "A")
    return Summary(heading, standings, tuple(boards), tables, None, provisional=False, has_hands=False)


def _standing(entry: int, side: Side, pair: Pair, percent: Decimal) -> Standing:
    players = tuple(Player("Pat", f"Player{number}", person=_id(number)) for number in pair)
    return Standing(
        f"A{entry}", "A", side, players, None, round(percent, 2), None, (), (), Decimal(0), _BOARDS
    )


def _id(number: int) -> str:
    return f"p{number}"
