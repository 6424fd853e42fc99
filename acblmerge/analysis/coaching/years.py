"""A player's accounts added up over a year, for each partnership, and where each has most to gain."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from math import hypot, sqrt
from typing import NamedTuple

from acblmerge.analysis.careers import Appearance
from acblmerge.analysis.coaching.yardstick import Unit
from acblmerge.model.accounts import Account, Retry, Sums, Topic
from acblmerge.model.events import Heading
from acblmerge.model.people import Player

BOARDS_IN_A_GAME = 24  # IMPs are given for this many
_YEAR = dt.timedelta(days=365)
_FEWEST_BOARDS = 100  # with fewer, the errors themselves are too unsure
_ENOUGH_BOARDS = 400  # a loss of 2.5 points would then usually show
_ERRORS = 2.5  # luck takes one of four topics this far below the field in one year of forty
_WORTH_NAMING = {Unit.PERCENT: 0.75, Unit.IMPS: 2.0}
_MAIN_TOPICS = (Topic.BIDDING, Topic.DECLARER_PLAY, Topic.DEFENSE)
_RETRIES = 5


class Estimate(NamedTuple):
    """What a topic adds to the score of a game, with its standard error."""

    mean: float
    error: float


@dataclass(frozen=True, slots=True)
class PartnershipYear:
    partner: Player | None  # None for all her partners together
    unit: Unit
    games: int
    topics: Mapping[Topic, Estimate]
    weakest: Topic | None  # where that is beyond luck
    too_early: bool  # to say that there is no such topic
    seated_games: int  # those that recorded who sat where
    own_cards: Mapping[Topic, Estimate]  # her own declarer play and leads, in those
    retries: Sequence[tuple[Heading, Retry]]


def partnership_years(games: Sequence[Appearance]) -> list[PartnershipYear]:
    """From the most usual partnership, over the year up to her latest game. `games` are from the earliest."""
    since = games[-1].summary.heading.date - _YEAR
    by_partner: defaultdict[tuple[Unit, str], list[Appearance]] = defaultdict(list)
    for game in takewhile(lambda game: game.summary.heading.date > since, reversed(games)):
        if game.standing.account and (unit := Unit.of(game.standing.account.scoring)):
            by_partner[unit, _partner(game).person].append(game)
    years = [
        _year(_partner(with_partner[0]), unit, with_partner) for (unit, _), with_partner in by_partner.items()
    ]
    years.sort(key=lambda year: -year.games)
    at_matchpoints = [with_partner for (unit, _), with_partner in by_partner.items() if unit is Unit.PERCENT]
    if len(at_matchpoints) > 1:
        together = [game for with_partner in at_matchpoints for game in with_partner]
        together.sort(key=lambda game: game.summary.heading.order, reverse=True)
        has_regular_partner = 2 * years[0].games > len(together)
        years.insert(int(has_regular_partner), _year(None, Unit.PERCENT, together))
    return years


def weakest_topic(accounts: Sequence[Account], unit: Unit) -> Topic | None:
    """The topic furthest below the field, or else one that lags behind the pair's own standard."""
    if sum(account.boards for account in accounts) < _FEWEST_BOARDS:
        return None
    topics, least = _topics(accounts, unit), _WORTH_NAMING[unit]
    below = [
        topic
        for topic, (mean, error) in topics.items()
        if topic is not Topic.OPPONENTS and -mean >= max(_ERRORS * error, least)
    ]
    if below:
        return min(below, key=topics.__getitem__)
    if not topics.keys() >= set(_MAIN_TOPICS):
        return None
    last, second, first = sorted(_MAIN_TOPICS, key=topics.__getitem__)
    gap = (topics[first].mean + topics[second].mean) / 2 - topics[last].mean
    # Errors are added whole, since luck that lowers one topic tends to raise another.
    error = topics[last].error + hypot(topics[first].error, topics[second].error) / 2
    return last if gap >= max(_ERRORS * error, least) else None


def _year(partner: Player | None, unit: Unit, games: Sequence[Appearance]) -> PartnershipYear:
    """`games` are from the latest."""
    played = [(game, game.standing.account) for game in games if game.standing.account]
    accounts = [account for _, account in played]
    weakest = weakest_topic(accounts, unit)
    seated = [
        (account.boards, account.by_player[game.player is not game.standing.players[0]])
        for game, account in played
        if account.by_player
    ]
    retries = [(game.summary.heading, retry) for game, account in played for retry in account.retries]
    return PartnershipYear(
        partner,
        unit,
        len(games),
        _topics(accounts, unit),
        weakest,
        too_early=sum(account.boards for account in accounts) < _ENOUGH_BOARDS,
        seated_games=len(seated),
        own_cards=_estimates(seated, unit),
        retries=sorted(retries, key=lambda each: each[1].topic is not weakest)[:_RETRIES],
    )


def _partner(game: Appearance) -> Player:
    return next(iter(game.companions), Player("", ""))


def _topics(accounts: Iterable[Account], unit: Unit) -> dict[Topic, Estimate]:
    return _estimates([(account.boards, account.topics) for account in accounts], unit)


def _estimates(sessions: Sequence[tuple[int, Mapping[Topic, Sums]]], unit: Unit) -> dict[Topic, Estimate]:
    """Each topic's mean over all the boards, counting as nothing on those where it did not arise."""
    boards = sum(count for count, _ in sessions)
    scale = BOARDS_IN_A_GAME if unit is Unit.IMPS else 1
    estimates = {}
    for topic in Topic:
        if in_topic := [sums[topic] for _, sums in sessions if topic in sums]:
            mean = sum(each.total for each in in_topic) / boards
            variance = max(sum(each.squares for each in in_topic) / boards - mean**2, 0)
            estimates[topic] = Estimate(scale * mean, scale * sqrt(variance / max(boards - 1, 1)))
    return estimates
