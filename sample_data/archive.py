"""Years of one club's game files, without deals, for benchmarks and tests."""

import datetime as dt
from collections.abc import Iterator, Sequence
from itertools import count, islice
from pathlib import Path
from random import Random

from acblmerge.model.boards import Mark
from acblmerge.model.events import Event, Stratum, TimeOfDay
from acblmerge.model.people import Player
from sample_data.simulation import PairsGame, Special, invent_players
from sample_data.writers.game_file import game_file_name, write_game_file

_FIRST_MONDAY = dt.date(2020, 1, 6)
_WEEK = (
    (0, TimeOfDay.MORNING),
    (1, TimeOfDay.AFTERNOON),
    (2, TimeOfDay.EVENING),
    (3, TimeOfDay.AFTERNOON),
    (4, TimeOfDay.MORNING),
)
_MEMBERS = 320
_LIMIT = 500
_ONE_OFF_SHARE = 0.15
_TWO_FIELDS_EVERY = 5


def make_archive(folder: Path, games: int, seed: int = 0) -> list[Path]:
    """Write that many game files and list them, earliest first. A small archive begins a larger one."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = []
    for events in islice(archive_sessions(seed), games):
        paths.append(folder / game_file_name(events[0].heading))
        paths[-1].write_bytes(write_game_file(events))
    return paths


def archive_sessions(seed: int = 0) -> Iterator[tuple[Event, ...]]:
    """Yield each game file's events, without end. Every fifth has a limited game on the same deals."""
    members = invent_players(_MEMBERS, seed)
    partnerships = _regular_partnerships(Random(f"partners {seed}"), members)
    for index in count():
        rng = Random(f"session {seed} {index}")
        weekday, time_of_day = _WEEK[index % len(_WEEK)]
        date = _FIRST_MONDAY + dt.timedelta(weeks=index // len(_WEEK), days=weekday)
        hand_set = f"{seed} {index}"
        queue = _arrivals(rng, partnerships)
        limited: tuple[Event, ...] = ()
        if index % _TWO_FIELDS_EVERY == 1:
            newer = [pair for pair in queue if all((p.masterpoints or 0) < _LIMIT for p in pair)][:18]
            queue = [pair for pair in queue if pair not in newer]
            game = PairsGame(
                seed=seed,
                name="499er Pairs",
                date=date,
                time_of_day=time_of_day,
                hand_set=hand_set,
                sections=("B",),
                tables=9,
                strata=(Stratum("D", _LIMIT), Stratum("E", 200)),
                players=[player for pair in newer for player in pair],
            )
            limited = (game.play(),)
        ruling = Special(rng.randint(1, 27), Mark.AVERAGE_PLUS, Mark.AVERAGE_MINUS)
        game = PairsGame(
            seed=seed,
            date=date,
            time_of_day=time_of_day,
            hand_set=hand_set,
            tables=rng.randint(10, 14),
            boards_per_round=3,
            half_table=rng.random() < 0.3,
            specials=[ruling] if rng.random() < 0.3 else [],
            players=[player for pair in queue for player in pair],
        )
        yield (game.play(), *limited)


def _regular_partnerships(
    rng: Random, members: Sequence[Player]
) -> list[tuple[tuple[Player, Player], float]]:
    """Pair members of like experience, and say how keen each pair is."""
    ordered = sorted(members, key=lambda player: float(player.masterpoints or 0) * rng.lognormvariate(0, 0.5))
    return [(pair, rng.lognormvariate(0, 1.2)) for pair in zip(ordered[::2], ordered[1::2], strict=True)]


def _arrivals(
    rng: Random, partnerships: Sequence[tuple[tuple[Player, Player], float]]
) -> list[tuple[Player, Player]]:
    """Queue up the pairs, the keen ones mostly first. Some swap partners for the day."""
    queue = [pair for pair, _ in sorted(partnerships, key=lambda p: rng.expovariate(p[1]))]
    for position in range(0, len(queue) - 1, 2):
        if rng.random() < _ONE_OFF_SHARE:
            (a, b), (c, d) = queue[position : position + 2]
            queue[position : position + 2] = [(a, c), (b, d)]
    return queue
