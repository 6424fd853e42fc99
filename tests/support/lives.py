"""Tiny games that can be corrected and given other dates, and what a visitor can tell of them."""

import datetime as dt
import json
import re
from dataclasses import dataclass, field, replace
from functools import cache

from msgspec import structs

from acblmerge.model.people import Player
from sample_data.simulation import PairsGame, invent_players, shuffled_deals
from sample_data.writers.game_file import write_game_file

BOARDS = 12
NUMBER = "7654321"
# One person. The second name is tied to the first by her number alone.
MAIDEN, MARRIED = Player("Wilma", "Quarrington", NUMBER), Player("Billie", "Yarborough", NUMBER)
# Each event's section, set of deals and first player. Gamma and Zeta share their deals with others.
EVENTS = {
    "Alpha": ("A", 0, MAIDEN),
    "Beta": ("A", 1, MARRIED),
    "Gamma": ("B", 1, structs.replace(MARRIED, number="")),
    "Delta": ("A", 2, structs.replace(MAIDEN, number="")),
    "Epsilon": ("B", 3, Player("Odo", "Nobodyson")),
    "Zeta": ("A", 0, MAIDEN),
}
FILES = (("Alpha",), ("Beta", "Gamma"), ("Delta", "Epsilon"), ("Zeta",))


@cache
def deals(number):
    return shuffled_deals(BOARDS, seed=f"life {number}")


@cache
def _played(name):
    section, hands, first = EVENTS[name]
    return PairsGame(
        seed=name,
        name=f"{name} Pairs",
        tables=3,
        boards_per_round=BOARDS // 3,
        sections=(section,),
        director=MAIDEN.name if name == "Zeta" else "Maud Tansywick",
        players=[first, Player("Rev0", f"{name}son"), *invent_players(10, seed="life")],
        deals=deals(hands),
    ).play()


def event(name, day, revision=0):
    """A correction changes the first name of one player, whose surname tells which event this is."""
    played = _played(name)
    first, *rest = played.entries
    marked = (first.players[0], structs.replace(first.players[1], first_name=f"Rev{revision}"))
    return replace(
        played,
        heading=replace(played.heading, date=dt.date(2026, 3, day)),
        entries=(structs.replace(first, players=marked), *rest),
        changed=dt.datetime(2026, 4, 1) + dt.timedelta(hours=revision),
    )


def address(name, day):
    return f"2026-03-{day:02}-afternoon-999001-{EVENTS[name][0].lower()}"


@cache
def _game_file(names, day, revision):
    return write_game_file([event(name, day, revision) for name in names])


def hand_record(number, boards=BOARDS):
    chosen = list(deals(number).items())[:boards]
    return "".join(f'[Board "{board}"]\n[Deal "{deal}"]\n\n' for board, deal in chosen).encode("ascii")


@dataclass
class GameFile:
    """One file of ACBLscore's, as it now stands on the scoring computer."""

    names: tuple[str, ...]
    day: int
    revision: int = 0
    days: set[int] = field(default_factory=set)  # those under which it has been offered

    def write(self, folder, *, hands=True):
        """Return the paths of the game file, and then of its hand records."""
        stem = f"2603{self.day:02}"
        files = {f"{stem}.ACA": _game_file(self.names, self.day, self.revision)}
        for number in sorted({EVENTS[name][1] for name in self.names} if hands else ()):
            files[f"{stem} set {'abcd'[number]}.pbn"] = hand_record(number)
        folder.mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            (folder / name).write_bytes(data)
        return [folder / name for name in files]


@dataclass(frozen=True)
class Seen:
    address: str
    revision: int
    title: str
    deals: int
    says_held: bool
    note: str


def seen_on(site):
    """Each event that has a page, by name; a list, in case it has two."""
    found = {}
    for path in sorted(site.glob("20*/results.json")):
        text, page = path.read_text("utf-8"), path.with_name("index.html").read_text("utf-8")
        document = json.loads(text)
        revision, name = re.search(r"Rev(\d+) (\w+)son", text).groups()
        found.setdefault(name, []).append(
            Seen(
                path.parent.name,
                int(revision),
                document["event"]["name"],
                sum("deal" in board for board in document["boards"]),
                "when the director releases them" in page,
                "".join(re.findall(r"Remark \d+", page)[:1]),
            )
        )
    return found
