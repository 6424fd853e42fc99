"""Fuzz a results or roster reader with atheris: any bytes must give a result or an InputError.

    python fuzz/results.py PARSER [libFuzzer's options] [WORK_FOLDER]

Without a folder, it starts from small simulated games, in a temporary folder.
"""

import contextlib
import importlib
import io
import sys
import tempfile
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

import atheris  # type: ignore[import-not-found, import-untyped, unused-ignore]

with atheris.instrument_imports(include=["acblmerge"]):
    from acblmerge.analysis.strength import with_strength
    from acblmerge.exports.results_json import write_results_json
    from acblmerge.model.events import Scoring
    from acblmerge.model.sources import Results
    from acblmerge.model.summaries import summarise
    from acblmerge.readers.game_file import read_game_file
    from acblmerge.readers.old_pages import is_old_page, read_old_page
    from acblmerge.readers.report import is_report, read_report
    from acblmerge.readers.roster import read_roster
    from acblmerge.support.problems import InputError, Problems
    from acblmerge.support.text import decode_text

_ROSTER = 'ACBL #,First Name,Last Name,Total MPs\n1234567,Ann,Abel,"1,234.56"\nK345678,Bob,Baker,0.75\n'


def _use(results: Results) -> None:
    """What the rest of the program relies on: ids are unique, and every result names an entry."""
    for event in results.events:
        ids = {entry.id for entry in event.entries}
        assert len(ids) == len(event.entries)
        assert all(outcome.entry in ids for board in event.boards() for outcome in board.outcomes())
        write_results_json(with_strength(event))
        summarise(event)


def _game_file(data: bytes) -> None:
    # Mend the size, or nearly every change of length would stop at the first check.
    _use(read_game_file(data[:6] + len(data).to_bytes(4, "little") + data[10:], "fuzzed", Problems()))


def _report(data: bytes) -> None:
    text = decode_text(data)
    is_report(text)
    _use(read_report(text, "fuzzed", Problems()))


def _old_page(data: bytes) -> None:
    text = decode_text(data)
    is_old_page(text)
    if isinstance(content := read_old_page(text, "fuzzed", Problems()), Results):
        _use(content)


def _roster(data: bytes) -> None:
    read_roster(data, "fuzzed", Problems())


def _game_file_seeds() -> Iterator[bytes]:
    from sample_data.simulation import BoardAMatchGame, IndividualGame, PairsGame, TeamGame
    from sample_data.writers.game_file import write_game_file

    games = (
        PairsGame(tables=3, boards_per_round=1, sections=("A", "B"), half_table=True),
        PairsGame(tables=3, boards_per_round=1, howell=True, handicaps={"A1": Decimal(2)}),
        PairsGame(tables=3, boards_per_round=1, scoring=Scoring.IMPS),
        TeamGame(teams=5, rounds=2, three_way_rounds=(1,)),
        TeamGame(teams=4, rounds=2, scoring=Scoring.KNOCKOUT),
        BoardAMatchGame(teams=3, boards_per_round=1),
        IndividualGame(tables=2, boards_per_round=1),
    )
    return (write_game_file([game.play()]) for game in games)


def _report_seeds() -> Iterator[bytes]:
    from sample_data.simulation import PairsGame

    reports = importlib.import_module("tests.support.reports")
    for howell, sections in ((True, ("A",)), (False, ("A",)), (False, ("A", "B"))):
        event = PairsGame(tables=3, boards_per_round=1, howell=howell, sections=sections).play()
        yield reports.grid_report(event).encode()
        yield f"<html><pre>{reports.traveller_report(event)}</pre></html>".encode()
    yield reports.HOME_STYLE.encode()


def _old_page_seeds() -> Iterator[bytes]:
    from sample_data.simulation import BoardAMatchGame, PairsGame, shuffled_deals

    pages = importlib.import_module("tests.support.old_pages")
    pairs = PairsGame(tables=3, boards_per_round=1, deals=shuffled_deals(3, seed=1)).play()
    yield from (pages.composer_page(pairs, later=later).encode() for later in (False, True))
    yield pages.composer_page(BoardAMatchGame(teams=3, boards_per_round=1).play()).encode()
    yield pages.original_page(pairs).encode()


def _press_list_seeds() -> Iterator[bytes]:
    from sample_data.simulation import PairsGame

    pages = importlib.import_module("tests.support.old_pages")
    games = (
        PairsGame(tables=2, howell=True),
        PairsGame(tables=2, sections=("A", "B"), ranked_together=True),
        PairsGame(tables=3, scoring=Scoring.IMPS),
    )
    return (pages.press_list(game.play()).encode() for game in games)


def _roster_seeds() -> Iterator[bytes]:
    import openpyxl

    workbook, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (("ACBL number", "Name", "Masterpoints"), (1234567, "Abel, Ann", 12.5)):
        workbook.worksheets[0].append(row)
    workbook.save(saved)
    yield saved.getvalue()
    yield _ROSTER.encode()
    yield "1234567;1.234,56\nK345678;0,75\n".encode("utf-16")
    yield b"1234567ABCDEF 1234.56\r\nK345678000000    0.75\r\n"


PARSERS = {
    "game-file": (_game_file, _game_file_seeds),
    "report": (_report, _report_seeds),
    "old-page": (_old_page, _old_page_seeds),
    "press-list": (_old_page, _press_list_seeds),
    "roster": (_roster, _roster_seeds),
}


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1] not in PARSERS:
        sys.exit(f"usage: python fuzz/results.py {{{','.join(PARSERS)}}} [libFuzzer's options] [WORK_FOLDER]")
    program, parser, *arguments = sys.argv
    read, seeds = PARSERS[parser]

    def try_one(data: bytes) -> None:
        with contextlib.suppress(InputError):
            read(data)

    if all(argument.startswith("-") for argument in arguments):
        sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
        # libFuzzer ends the process itself, so the folder is left for the system to clear.
        folder = Path(tempfile.mkdtemp(prefix=f"fuzz-{parser}-"))
        for number, seed in enumerate(seeds()):
            (folder / f"seed-{number}").write_bytes(seed)
        arguments.append(str(folder))
    atheris.Setup([program, *arguments], try_one)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
