"""Invented players. Surnames are put together from parts, so as to be nobody's in particular."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from math import log
from random import Random

from acblmerge.model.people import Player

_FIRST_NAMES = """
Ada Agnes Alma Amos Anton Arlene Basil Bea Bruno Carmen Cecil Celia Clive Cora Daphne Dev Dinah Doris
Edgar Edith Elio Elsa Emil Enid Esther Felix Fern Flora Gil Greta Gus Hana Hazel Hector Hugo Ida Imani
Inez Irwin Ivy Jasper Joyce Jun Kenji Lena Leon Lois Lucille Mabel Malik Marisol Mei Milo Mina Nadia
Ned Nell Noel Olive Omar Opal Otis Pearl Percy Priya Ravi Renée Rosa Rufus Sadie Saul Selma Sid Thea
Tomás Una Vera Vince Viola Walt Wanda Yuki Zelda Zoë
"""
_STEMS = """
Alder Amber Barley Birch Bramble Brindle Candle Clover Copper Dapple Elder Fallow Fennel Ginger Harrow
Heron Juniper Kettle Lantern Linden Maple Marrow Mistle Nettle Otter Pebble Plover Quill Rowan Saffron
Sorrel Tansy Teasel Thimble Umber Wicker Willow Yarrow
"""
_ENDINGS = "beck by combe croft dene fold gate holm hurst mere mont shaw stead thorpe vale wick"


def with_check_digit(six_digits: int) -> str:
    """Return the ACBL number that begins so, or "" where the check comes to 10 and there is none."""
    weighted = sum(
        int(digit) * weight for digit, weight in zip(str(six_digits), range(7, 1, -1), strict=True)
    )
    check = -weighted % 11
    return f"{six_digits}{check}" if check < 10 else ""


def invent_number(rng: Random) -> str:
    while not (number := with_check_digit(rng.randrange(100_000, 1_000_000))):
        pass
    return number


def invent_players(count: int, seed: int | str = 0, *, typical_points: int = 600) -> list[Player]:
    """Return members with distinct names and numbers. A shorter list is the start of a longer one."""
    rng = Random(f"players {seed}")
    first_names, stems, endings = _FIRST_NAMES.split(), _STEMS.split(), _ENDINGS.split()
    players: dict[str, Player] = {}
    numbers: set[str] = set()
    while len(players) < count:
        points = min(round(rng.lognormvariate(log(typical_points), 1.2)), 14_000)
        surname = rng.choice(stems) + rng.choice(endings)
        player = Player(rng.choice(first_names), surname, invent_number(rng), Decimal(points))
        if player.name not in players and player.number not in numbers:
            players[player.name] = player
            numbers.add(player.number)
    return list(players.values())


def skill(players: Sequence[Player]) -> float:
    """Return about 0 for an ordinary club pair or team, and about 1 for the best."""
    each = [0.3 * log((float(p.masterpoints or 0) + 20) / 600) + _flair(p.name) for p in players]
    return sum(each) / len(each)


@cache
def _flair(name: str) -> float:
    """Masterpoints measure attendance as well as ability."""
    return Random(f"flair {name}").gauss(0, 0.3)
