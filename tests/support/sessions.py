"""Invented sessions that the tests of matching and merging share."""

import datetime as dt
from functools import cache

from acblmerge.merge.assemble import assemble
from sample_data.simulation import PairsGame, shuffled_deals

MONDAY = dt.date(2026, 3, 2)


@cache
def deals(seed=0):
    return shuffled_deals(27, seed)


@cache
def played(seed=0, days_later=0, **details):
    """An afternoon's pairs game on `deals(seed)`, with its contracts: 21 boards at 7 tables by default."""
    date = MONDAY + dt.timedelta(days=days_later)
    return PairsGame(seed=seed, date=date, deals=deals(seed), **details).play()


def first(count, seed=0):
    return {number: deal for number, deal in deals(seed).items() if number <= count}


def only_game(*sources, **options):
    (game,) = assemble(sources, **options).games
    return game


def plays(event):
    return {(b.number, r.ns.entry, r.ew.entry): r.play for b in event.boards() for r in b.results}
