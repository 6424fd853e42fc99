"""Made-up board results for the field protection tests."""

import datetime as dt
import random

from acblmerge.model.cards import Side, vulnerability_of
from acblmerge.model.events import Heading, TimeOfDay
from acblmerge.model.people import Strength
from acblmerge.model.summaries import BoardSummary, Summary

MONDAY = dt.date(2026, 1, 5)
_MAKING = ((90, 110, 120, 140, 150, 170), (400, 420, 430, 450, 460, 480))


def play(deals, tables, *, spread=0.55, seed=0, boards=27):
    """N-S scores by board number. Equal `deals` have the same likely scores; `spread` adds variety."""
    luck = random.Random(f"{deals} {tables} {seed}")
    scores = {}
    for number in range(1, boards + 1):
        deal = random.Random(f"{deals} {number}")
        side = deal.choice([Side.NS, Side.EW])
        vulnerable = vulnerability_of(number).covers(side)
        likely = [score + 200 * (vulnerable and score >= 400) for score in deal.choice(_MAKING)]
        likely += [-(100 if vulnerable else 50) * down for down in (1, 2, 3)]
        deal.shuffle(likely)
        decay = spread * deal.uniform(0.4, 1.4)
        chosen = luck.choices(likely, [decay**rank for rank in range(len(likely))], k=tables)
        scores[number] = tuple(score if side is Side.NS else -score for score in chosen)
    return scores


def group(scores, section="A", *, hands="", fouled=()):
    """The boards of one group. `hands` names its hand record, if it has one."""
    suffix = "" if section == "A" else f"-{section.lower()}"
    return tuple(
        BoardSummary(
            number,
            (section,),
            f"board_results{number}{suffix}",
            hands and f"secret-{hands}-{number}",
            number in fouled,
            tuple(ns_scores),
        )
        for number, ns_scores in scores.items()
    )


def game(boards, name="Open Pairs", *, day=0, time=TimeOfDay.MORNING, club="100000", points=None, limit=None):
    date = MONDAY + dt.timedelta(days=day)
    section = boards[0].sections[0] if boards else "A"
    heading = Heading(name, date, time, f"Club {club}", club, section)
    strength = Strength(1.5 * points, points, 40, 0) if points else None
    return Summary(heading, (), tuple(boards), 0, strength, provisional=False, has_hands=False, limit=limit)


def two_fields(weeks, *, limited_spread=0.7, hands=False):
    """An open and a limited game on the same deals, every week."""
    return [
        game(
            group(play(week, tables, spread=spread), section, hands=f"w{week}" if hands else ""),
            name,
            day=7 * week,
            points=points + week,
        )
        for week in range(weeks)
        for name, section, tables, spread, points in (
            ("Open Pairs", "A", 13, 0.5, 1500),
            ("499er Pairs", "B", 8, limited_spread, 120),
        )
    ]
