"""Show that time and memory grow no faster than the games: 300 made games against 3,000.

    python -m benchmarks.growth [--games N]

One game in ten has a BWS file, and a hand record with made-up trick tables so that nothing is solved.
Exits with 1 if either grows faster than the games. Memory is measured on Linux only.
"""

import argparse
import sys
import tempfile
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random

from msgspec import structs

from acblmerge.exports.pbn import write_pbn
from acblmerge.model.double_dummy import TrickTable
from acblmerge.model.events import Event
from benchmarks.archive import ROOT, Program
from benchmarks.first_build import compile_package
from sample_data.archive import archive_sessions
from sample_data.simulation import PairsGame, shuffled_deals
from sample_data.writers.bws import write_bws
from sample_data.writers.game_file import game_file_name, write_game_file


def write_games(folder: Path, count: int) -> None:
    folder.mkdir()
    for number, events in enumerate(islice(archive_sessions(), count)):
        path = folder / game_file_name(events[0].heading)
        if number % 10 == 0:
            events = (_with_deals(events[0], number),)
            path.with_suffix(".pbn").write_bytes(write_pbn(events[0], events[0].groups[0]))
            path.with_suffix(".bws").write_bytes(write_bws(events))
        path.write_bytes(write_game_file(events))


def _with_deals(event: Event, seed: int) -> Event:
    heading, chance = event.heading, Random(seed)
    players = [player for entry in event.entries for player in entry.players]
    game = PairsGame(
        date=heading.date,
        time_of_day=heading.time_of_day or PairsGame.time_of_day,
        tables=9,
        players=players,
        deals=shuffled_deals(27, seed),
    ).play()
    tables = (TrickTable(tuple(chance.randint(2, 11) for _ in range(20))) for _ in game.boards())
    boards = tuple(
        structs.replace(board, given_table=table) for board, table in zip(game.boards(), tables, strict=True)
    )
    return replace(game, groups=(replace(game.groups[0], boards=boards),))


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--games", type=int, default=3000, help="the larger archive")
    most = parser.parse_args().games
    compile_package()
    timings = []
    with tempfile.TemporaryDirectory() as name:
        program = Program(ROOT, Path(name))
        for count in (most // 10, most):
            write_games(Path(name, f"games-{count}"), count)
            program.run(f"club-{count}", "init")
            timings.append(program.run(f"club-{count}", "add", Path(name, f"games-{count}")))
            with_hands = len(list(Path(name, f"club-{count}").glob("site/*/hands.pbn")))
            cost = f"{timings[-1].seconds:.1f} s, {timings[-1].peak_mb:.0f} MB"
            print(f"{count} games, {with_hands} with hands: {cost}")
    small, large = timings
    ratios = (large.seconds / small.seconds, large.peak_mb / (small.peak_mb or 1))
    print(f"Time grew {ratios[0]:.1f} times and memory {ratios[1]:.1f} times, target 10")
    return 0 if max(ratios) <= 10 else 1


if __name__ == "__main__":
    sys.exit(main())
