"""Match a large archive in which names, dates and folders say nothing, and count the mistakes.

    python -m benchmarks.matching_pool [GAMES]

Every invented game lies in one folder. A third have a BWS file and a hand record, a third only a hand
record, and a third a hand record of deals that nobody played. A tenth of the archive is timed too.
The exit status is 1 if any file is attached to the wrong game.
"""

import datetime as dt
import sys
import time
from collections import Counter

from acblmerge.merge.assemble import assemble
from acblmerge.model.games import Assembly
from acblmerge.model.sources import Role, Source
from sample_data.simulation import PairsGame, shuffled_deals
from tests.support.matching import bws_file, entries_of, hands_file, results_file


def session(index: int) -> list[Source]:
    """Each file's name ends with the game's index, which means nothing to the matcher."""
    deals = shuffled_deals(36, index)
    date = dt.date(2020, 1, 6) + dt.timedelta(days=index)
    event = PairsGame(seed=index, date=date, deals=deals, tables=7 + 2 * (index % 2)).play()
    files = [results_file(f"game-{index}.aca", event)]
    if index % 3 == 2:
        return [*files, hands_file(f"unplayed-{index}.pbn", shuffled_deals(36, f"unplayed {index}"))]
    if index % 3 == 0:
        files.append(bws_file(f"entries-{index}.bws", entries_of(event)))
    return [*files, hands_file(f"hands-{index}.pbn", deals)]


def timed(sessions: list[list[Source]]) -> tuple[Assembly, float]:
    start = time.process_time()
    assembly = assemble([file for files in sessions for file in files])
    return assembly, time.process_time() - start


def main(games: int = 1000) -> int:
    sessions = [session(index) for index in range(games)]
    _, small = timed(sessions[: games // 10])
    assembly, large = timed(sessions)
    found: Counter[str] = Counter()
    for index, game in enumerate(assembly.games):
        for companion in game.companions:
            if companion.source.path.stem not in (f"hands-{index}", f"entries-{index}"):
                found["wrong"] += 1
            elif companion.role is Role.CONTRACTS:
                found["logs"] += 1
            else:
                found["hands without" if index % 3 else "hands with"] += 1
    with_bws, without = len(range(0, games, 3)), len(range(1, games, 3))
    print(f"{games // 10} games: {small:.2f} s; {games} games: {large:.2f} s; ratio {large / small:.1f}")
    print(f"BWS files found: {found['logs']} of {with_bws}")
    print(f"Hand records found, with a BWS: {found['hands with']} of {with_bws}")
    print(f"Hand records found, from scores alone: {found['hands without']} of {without}")
    print(f"Files attached wrongly: {found['wrong']}")
    print("Messages:", dict(Counter(problem.code for game in assembly.games for problem in game.problems)))
    return int(found["wrong"] > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
