"""Who plays at the Quillhaven Bridge Club. Every name and number is invented."""

import datetime as dt
from decimal import Decimal
from random import Random

from msgspec import structs

from acblmerge.model.people import Player
from sample_data.simulation.people import invent_number, invent_players

Pair = tuple[Player, Player]

OPENING_DAY = dt.date(2026, 1, 5)  # of the new year
HIDDEN = "Irwin Nettlegrave"  # has asked to be left off the site
NON_MEMBER, MISSPELT = "Margaret Thistlequay", "Peg Thistlequay"
NEW_LIFE_MASTER = "Priya Ramanvelde"  # she and her partner took lessons over the holidays

# Each partnership, with holdings on opening day. The first letter tells the portrait painter F or M.
_REGULARS = """
F Edith Brambleworthy 6240      | M Hugo Vantresser 4875
F Renée Duvaloux 3910           | F Mei Tanglorne 3320
M Seán O'Quillery 2980          | F Nuala O'Quillery 2715
M Bartholomew Plover-Teasdale 2460 | F Maximiliana Featherwhistle 2190
M Kenji Moriwaven 1985          | M Otis Kettleburgh 2304
F Imani Okorafell 1720          | F Lois Pemberlow 1655
M Tomás Olivarrén 1580          | F Carmen Belsaruz 1830
F Pearl Wickersby 1390          | M Saul Zimmerlund 1244
M Dev Chandravik 1120           | F Greta Lindqvarn 1302
F Zoë Marrowfold 965            | M Felix Dunnaquist 1088
F Agnes McTavenny 890           | F Doris Applewend 1015
M Walt Hollingmere 842          | F Joyce Hollingmere 779
M Omar Haddavane 705            | F Thea Kostaliré 931
F Ida Rosenvault 655            | M Irwin Nettlegrave 610
M Bruno D'Arvenzo 588           | F Selma Björnvall 540
F Priya Ramanvelde 492          | M Cecil Underbough 431
F Hazel Foxmantle 365           | M Gus Papadrellis 402
M Percy Van der Molt 288        | F Wanda Szelinka 344
F Mabel Crumpleigh 215          | F Margaret Thistlequay 0
M Amos Yarrowgale 148           | F Inez Quintavera 196
"""


def _regular(text: str) -> Player:
    _, first_name, *surname, points = text.split()
    player = Player(first_name, " ".join(surname))
    if player.name == NON_MEMBER:
        return player
    return structs.replace(player, number=invent_number(Random(player.name)), masterpoints=Decimal(points))


def _paired(players: list[Player]) -> list[Pair]:
    ordered = sorted(players, key=lambda player: player.masterpoints or 0, reverse=True)
    return list(zip(ordered[::2], ordered[1::2], strict=True))


_ROWS = [line.split("|") for line in _REGULARS.strip().splitlines()]
REGULARS: list[Pair] = [(_regular(first), _regular(second)) for first, second in _ROWS]
WOMEN = {_regular(text).name for row in _ROWS for text in row if text.split()[0] == "F"}
VISITORS = invent_players(60, "visitors", typical_points=900)
NEWCOMERS = _paired(
    [p for p in invent_players(90, "newcomers", typical_points=70) if (p.masterpoints or 0) < 280][:56]
)
# Another person of a visitor's name, and her partner.
NAMESAKE_PAIR: Pair = (
    structs.replace(VISITORS[0], number=invent_number(Random("namesake")), masterpoints=Decimal(760)),
    Player("Rufus", "Ellerquist", invent_number(Random("namesake's partner")), Decimal(820)),
)


def on_day(player: Player, date: dt.date) -> Player:
    """Everyone wins a point a week. In February, one director types the non-member's nickname."""
    if player.name == NON_MEMBER and date.month == 2:
        return structs.replace(player, first_name=MISSPELT.split()[0])
    if player.masterpoints is None:
        return player
    return structs.replace(
        player, masterpoints=max(Decimal(1), player.masterpoints + (date - OPENING_DAY).days // 7)
    )


def open_field(date: dt.date, pairs: int, *, session: int = 1) -> list[Player]:
    """Most of the regular partnerships, a few split up for the day, and visitors to fill the room."""
    rng = Random(f"open field {date}")
    regulars = rng.sample(REGULARS, min(len(REGULARS), pairs - 1))
    visitors = rng.sample(VISITORS, 2 * (pairs - len(regulars)))
    field = regulars + _paired(visitors)
    if rng.random() < 0.4:
        (a, b), (c, d) = field[0], field[-1]
        field[0], field[-1] = (a, c), (b, d)
    Random(f"seats {date} {session}").shuffle(field)
    return [on_day(player, date) for pair in field for player in pair]


def limited_field(date: dt.date, pairs: int) -> list[Player]:
    field = Random(f"limited field {date}").sample(NEWCOMERS, pairs)
    return [on_day(player, date) for pair in field for player in pair]
