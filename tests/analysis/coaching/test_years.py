"""A partnership's year, and the part of its game that is named."""

import datetime as dt
from dataclasses import replace
from math import sqrt

import pytest
from msgspec import structs

from acblmerge.analysis.careers import careers
from acblmerge.analysis.coaching.sessions import summarise_with_accounts
from acblmerge.analysis.coaching.splits import split_event
from acblmerge.analysis.coaching.yardstick import Unit
from acblmerge.analysis.coaching.years import partnership_years, weakest_topic
from acblmerge.model.accounts import Account, Sums, Topic
from acblmerge.model.cards import Seat
from acblmerge.model.events import Scoring
from acblmerge.model.summaries import summarise
from benchmarks.practice import WEAK_PAIRS, play_year
from tests.support import small_events
from tests.support.coaching import unsolved_event
from tests.support.small_events import PLAYERS


def account(*means):
    """Of 25 boards, whose results lie 15 points either side of each topic's mean."""
    topics = {topic: Sums(25 * mean, 25 * (mean**2 + 225)) for topic, mean in zip(Topic, means, strict=True)}
    return Account(Scoring.MATCHPOINTS, 25, topics)


def game(days, partner, own):
    summary = summarise(small_events.event([small_events.entry(1)]))
    standing = structs.replace(summary.standings[0], players=(PLAYERS[0], partner), account=own)
    heading = replace(summary.heading, date=dt.date(2025, 1, 1) + dt.timedelta(days))
    return replace(summary, heading=heading, standings=(standing,))


def years_of(games):
    [career] = careers(games, PLAYERS[0].person)
    return partnership_years(career.games)


@pytest.mark.parametrize(
    ("games", "means", "named"),
    [
        (36, (0, -3, 0, -2, 0), Topic.DECLARER_PLAY),
        (36, (-2, 0, 0, 0, 0), Topic.BIDDING),
        (
            36,
            (-1, 0, 0, 0, -5),
            None,
        ),  # two errors are not enough, and the opponents are not hers to practice
        (36, (3, 3, 0, 0, 0), Topic.DEFENSE),  # as good as the field, but not as the pair
        (36, (3, 3, 0, 2, 0), None),
        (3, (-9, 0, 0, 0, 0), None),
    ],
)
def test_a_topic_is_named_only_beyond_luck(games, means, named):
    assert weakest_topic([account(*means)] * games, Unit.PERCENT) is named


def test_a_made_year_names_each_planted_weakness():
    accounts, _ = play_year(0)
    named = {pair: weakest_topic(own, Unit.PERCENT) for pair, own in accounts.items()}
    assert {pair: named.pop(pair) for pair in WEAK_PAIRS} == WEAK_PAIRS
    assert sum(topic is not None for topic in named.values()) <= len(named) // 10


def test_each_partnership_has_its_own_twelve_months():
    bob, zoe = PLAYERS[1:3]
    games = [game(0, bob, account(50, 0, 0, 0, 0)), game(300, zoe, account(-4, 0, 0, 0, 0))]
    games += [game(day, bob, account(2, 0, 0, 0, 0)) for day in (363, 364, 365)] + [game(365, zoe, None)]
    years = years_of(games)
    assert [(year.partner, year.games) for year in years] == [(bob, 3), (None, 4), (zoe, 1)]
    assert [year.topics[Topic.BIDDING].mean for year in years] == pytest.approx([2, 0.5, -4])
    assert years[0].topics[Topic.BIDDING].error == pytest.approx(15 / sqrt(74))


def test_two_hidden_partners_stay_two():
    hidden = [structs.replace(PLAYERS[1], hidden=True, person=f"hidden-{n}") for n in (1, 2)]
    years = years_of([game(n, partner, account(n, 0, 0, 0, 0)) for n, partner in enumerate(hidden)])
    assert [year.topics[Topic.BIDDING].mean for year in years if year.partner] == [1, 0]


def test_a_player_has_figures_of_her_own_only_where_her_seat_was_recorded(corpus):
    at_the_club = summarise_with_accounts(unsolved_event(corpus / "acbl-live/howell.html"))
    assert [each.account.by_player for each in at_the_club.standings] == [()] * len(at_the_club.standings)

    online = unsolved_event(corpus / "usebio/realbridge.xml")
    # The first line of the file seats Max Ortiz South, Clark Abbott West, and Howard McCaughan East.
    seats = {"Max Ortiz": Seat.SOUTH, "Clark Abbott": Seat.WEST, "Howard McCaughan": Seat.EAST}
    splits = split_event(online)
    for standing in summarise_with_accounts(online).standings:
        for player, own in zip(standing.players, standing.account.by_player, strict=True):
            if seat := seats.pop(player.name, None):
                declared = [
                    split.parts.play * (1 if seat is Seat.SOUTH else -1)
                    for board, key in zip(online.boards(), splits, strict=True)
                    for result, split in zip(board.results, splits[key], strict=True)
                    if result.outcome(seat.side).entry == standing.id and result.play.declarer is seat
                ]
                assert own[Topic.DECLARER_PLAY].total == pytest.approx(sum(declared), abs=0.01)
    assert not seats
