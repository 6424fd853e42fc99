"""Partscore, game, slam or contested, and what a slam costs its defenders, all from the scores alone.

A game file has no contracts. But given the vulnerability, nearly every score is either a contract made or
a penalty, and so says who declared. docs/checks.md measures how often that is right.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import chain, product
from statistics import fmean

import numpy as np

from acblmerge.analysis.field.subsampling import Counts
from acblmerge.model.cards import Side, Strain, vulnerability_of
from acblmerge.model.contracts import Contract, Doubling
from acblmerge.model.scoring import declarer_score
from acblmerge.model.summaries import BoardSummary

# The least shares of a board's tables that settle its kind.
_SLAMS_MADE = 1 / 5
_OTHER_SIDE_DECLARED = 1 / 4
_GAMES_MADE = 1 / 5
_FEWEST_SLAM_BOARDS = 5
_HIGHEST_SCORE = 7600
_USUALLY_PENALTIES = {200, 500, 800, 1100}  # though an odd contract makes each
# What a score shows.
_PENALTY, _PARTSCORE, _GAME, _SLAM = range(4)
_SUITS = {
    Strain.CLUBS: "minor",
    Strain.DIAMONDS: "minor",
    Strain.HEARTS: "major",
    Strain.SPADES: "major",
    Strain.NOTRUMP: "notrump",
}
SLAM_STRAINS = ("minor", "major", "notrump")


class BoardKind(StrEnum):
    """A player's page goes by what was bid, and keeps the words `game board` and `slam board` for that."""

    PARTSCORE = "partscore"
    GAME = "game made"
    SLAM = "slam made"
    CONTESTED = "contested"


@dataclass(frozen=True, slots=True)
class SlamsAgainst:
    slams: int
    boards: int
    percent: float | None  # the defenders' mean, within their own field

    @property
    def telling(self) -> bool:
        return self.boards >= _FEWEST_SLAM_BOARDS


def board_kinds(boards: Sequence[BoardSummary]) -> list[BoardKind]:
    """Each board needs at least one score."""
    sizes = np.array([len(board.ns_scores) for board in boards], dtype=np.int64)
    board = np.repeat(np.arange(len(boards)), sizes)
    scores = np.fromiter(chain.from_iterable(each.ns_scores for each in boards), dtype=np.int64)
    vulnerable = np.array([vulnerable_sides(each.number) for each in boards], dtype=np.int64).reshape(-1, 2)
    shows = _what_scores_show()[vulnerable[board, (scores < 0) * 1], np.minimum(abs(scores), _HIGHEST_SCORE)]
    declarer = np.sign(scores) * np.where(shows == _PENALTY, -1, 1)
    slams, games, ns, ew = (
        np.bincount(board, which, len(boards)) / sizes
        for which in (shows == _SLAM, shows >= _GAME, declarer > 0, declarer < 0)
    )
    kinds = (BoardKind.SLAM, BoardKind.CONTESTED, BoardKind.GAME, BoardKind.PARTSCORE)
    tests = [slams >= _SLAMS_MADE, np.minimum(ns, ew) >= _OTHER_SIDE_DECLARED, games >= _GAMES_MADE]
    return [kinds[first] for first in np.select(tests, [0, 1, 2], 3).tolist()]


def slams_against(boards: Sequence[BoardSummary]) -> dict[str, SlamsAgainst]:
    """By SLAM_STRAINS, and under "any" for all together. Only slams that were made can be recognised."""
    found: dict[str, list[tuple[int, float]]] = {strain: [] for strain in ("any", *SLAM_STRAINS)}
    slam_scores = _slam_scores(False), _slam_scores(True)
    either = {sign * score for scores in slam_scores for score in scores for sign in (1, -1)}
    for index, board in enumerate(boards):
        scores = board.ns_scores
        if len(scores) < 2 or either.isdisjoint(scores):
            continue
        for score in either.intersection(scores):
            if strain := slam_scores[vulnerable_sides(board.number)[score < 0]].get(abs(score)):
                same = scores.count(score)
                worse_off = sum(other > score if score > 0 else other < score for other in scores)
                results = [(index, 100 * (worse_off + (same - 1) / 2) / (len(scores) - 1))] * same
                found["any"] += results
                found[strain] += results
    return {
        strain: SlamsAgainst(
            len(in_strain), len(dict(in_strain)), fmean(p for _, p in in_strain) if in_strain else None
        )
        for strain, in_strain in found.items()
    }


@cache
def vulnerable_sides(board_number: int) -> tuple[bool, bool]:
    vulnerability = vulnerability_of(board_number)
    return vulnerability.covers(Side.NS), vulnerability.covers(Side.EW)


@cache
def _slam_scores(vulnerable: bool) -> dict[int, str]:
    """Undoubled or doubled. Where two slams score alike, the undoubled one is taken."""
    return {
        declarer_score(Contract(level, strain, doubling), tricks, vulnerable): _SUITS[strain]
        for doubling, level, strain in product((Doubling.DOUBLED, Doubling.NONE), (7, 6), Strain)
        for tricks in range(level + 6, 14)
    }


@cache
def _what_scores_show() -> Counts:
    """Indexed by whether the side that scored was vulnerable, and by its score."""
    shows = np.full((2, _HIGHEST_SCORE + 1), _PENALTY)
    for vulnerable in (False, True):
        for doubling, level, strain in product((Doubling.NONE, Doubling.DOUBLED), range(1, 6), Strain):
            for tricks in range(level + 6, 14 if doubling is Doubling.NONE else level + 8):
                score = declarer_score(Contract(level, strain, doubling), tricks, vulnerable)
                if score not in _USUALLY_PENALTIES:
                    shows[int(vulnerable), score] = (
                        _GAME if score >= (600 if vulnerable else 400) else _PARTSCORE
                    )
        shows[int(vulnerable), list(_slam_scores(vulnerable))] = _SLAM
    return shows
