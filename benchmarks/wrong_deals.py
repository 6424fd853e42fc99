"""How often the wrong deals are caught, and the right ones refused.

    python -m benchmarks.wrong_deals [RANDOM_SETS]

Each real game of ../shared/corpus/complete is given its own deals, every other hand record in the corpus,
and seeded random sets. Names and dates are removed, so only the scores can tell. Smaller games are cut from
the real ones. The exit status is 1 if a right set is refused, or a whole game lets over 5% of wrong ones by.
"""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

from msgspec import structs

from acblmerge.merge.assemble import assemble
from acblmerge.model.boards import Board
from acblmerge.model.sources import DealtBoard, HandRecord, Results, Source, TableLog
from acblmerge.readers.sources import read_source
from sample_data.simulation import shuffled_deals

CORPUS = Path(__file__).resolve().parents[2] / "shared" / "corpus"
WHOLE = (11, 27)
SIZES = (WHOLE, (5, 27), (3, 27), (2, 27), (11, 18), (3, 18), (11, 12), (3, 12), (11, 6))  # tables, boards
TARGET = 0.95


@dataclass(frozen=True)
class RealGame:
    results: Source
    log: Source  # without the deals inside it
    hands: HandRecord


@dataclass
class Tally:
    right: int = 0
    right_refused: int = 0  # wholly, or on any one board
    wrong: int = 0
    wrong_caught: int = 0


def real_games(corpus: Path) -> list[RealGame]:
    games = []
    for folder in sorted((corpus / "complete").iterdir()):
        files = {type(source.content): source for source in map(read_source, folder.iterdir())}
        log, hands = files[TableLog].content, files[HandRecord].content
        assert isinstance(log, TableLog) and isinstance(hands, HandRecord)
        bare_log = replace(files[TableLog], content=replace(log, hand_records=()))
        games.append(RealGame(files[Results], bare_log, hands))
    return games


def other_records(corpus: Path) -> list[HandRecord]:
    contents = (read_source(path).content for path in sorted((corpus / "hands").iterdir()))
    return [content for content in contents if isinstance(content, HandRecord)]


def random_records(count: int) -> list[HandRecord]:
    sets = (shuffled_deals(27, f"wrong {index}") for index in range(count))
    return [HandRecord(tuple(DealtBoard(*board) for board in deals.items())) for deals in sets]


def cuts(results: Source, tables: int, boards: int) -> Iterator[Source]:
    """Yield smaller games: each run of so many N-S pairs, on each run of so many boards."""
    content = results.content
    assert isinstance(content, Results)
    (event,) = content.events
    (group,) = event.groups
    pairs = sorted({result.ns.entry for board in group.boards for result in board.results})
    for first_pair in range(0, max(1, len(pairs) - tables + 1), tables):
        kept = pairs[first_pair : first_pair + tables]
        for first_board in range(0, len(group.boards) - boards + 1, 3):
            played = (_cut_board(board, kept) for board in group.boards[first_board : first_board + boards])
            smaller = replace(event, groups=(replace(group, boards=tuple(played)),))
            yield replace(results, content=replace(content, events=(smaller,)))


def _cut_board(board: Board, pairs: Sequence[str]) -> Board:
    return structs.replace(
        board, results=tuple(result for result in board.results if result.ns.entry in pairs)
    )


def deals_shown(files: Sequence[Source], record: HandRecord) -> list[bool]:
    hands = Source(Path("hands.pbn"), "hands", HandRecord(record.boards))
    (game,) = assemble([*files, hands], together=True).games
    return [board.deal is not None for board in game.events[0].boards()]


def measure(
    games: Sequence[RealGame], wrong: Sequence[HandRecord], size: tuple[int, int], *, with_bws: bool
) -> Tally:
    """Try every cut with its own deals, and each wrong set with one cut of each game."""
    tally = Tally()
    for game in games:
        cases = [[cut, game.log] if with_bws else [cut] for cut in cuts(game.results, *size)]
        for files in cases:
            tally.right += 1
            tally.right_refused += not all(deals_shown(files, game.hands))
        for index, record in enumerate(record for record in wrong if record is not game.hands):
            tally.wrong += 1
            tally.wrong_caught += not any(deals_shown(cases[index % len(cases)], record))
    return tally


def stray_boards_caught(game: RealGame, wrong: Sequence[HandRecord], count: int, *, with_bws: bool) -> float:
    """Replace a run of boards in the right set, and return the share of them that is left off."""
    files = [game.results, game.log] if with_bws else [game.results]
    caught = 0
    for index, record in enumerate(wrong):
        run = slice(start := index % (WHOLE[1] - count + 1), start + count)
        boards = list(game.hands.boards)
        boards[run] = record.boards[run]
        caught += deals_shown(files, HandRecord(tuple(boards)))[run].count(False)
    return caught / (count * len(wrong))


def main(random_sets: int = 500) -> int:
    games = real_games(CORPUS)
    real_sets = [*other_records(CORPUS), *(game.hands for game in games)]
    made_sets = random_records(random_sets)
    print("tables  boards  BWS  right refused  corpus sets caught  random sets caught")
    failed = False
    for size in SIZES:
        for with_bws in (False, True):
            real = measure(games, real_sets, size, with_bws=with_bws)
            made = measure(games, made_sets, size, with_bws=with_bws)
            print(
                f"{size[0]:6}  {size[1]:6}  {'yes' if with_bws else 'no':3}  "
                f"{f'{real.right_refused} of {real.right}':>13}  "
                f"{f'{real.wrong_caught} of {real.wrong}':>18}  "
                f"{made.wrong_caught / made.wrong:18.1%}"
            )
            least = min(tally.wrong_caught / tally.wrong for tally in (real, made))
            failed |= real.right_refused > 0 or (size == WHOLE and least < TARGET)
    print("\nWrong boards in a right set, left off: 1 alone, 3 running, 9 running")
    for game, with_bws in product(games, (False, True)):
        shares = [stray_boards_caught(game, made_sets[:100], count, with_bws=with_bws) for count in (1, 3, 9)]
        print(game.results.path.name, "with BWS" if with_bws else "no BWS  ", *(f"{s:5.0%}" for s in shares))
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
