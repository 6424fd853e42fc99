"""Fuzz the readers of ACBL Live and USEBIO with atheris: any bytes must give a page or an InputError.

    python fuzz/exchange.py [libFuzzer's options]

Changing bytes at random seldom gets past a JSON or XML parser, so most changes here are to one value.
"""

import importlib
import json
import re
import sys
import tempfile
from pathlib import Path
from random import Random

import atheris  # type: ignore[import-not-found, import-untyped, unused-ignore]

with atheris.instrument_imports(include=["acblmerge.readers.exchange"]):
    from acblmerge.readers.exchange.acbl_live import read_live_page
    from acblmerge.readers.exchange.acbl_live_page import is_live_page
    from acblmerge.readers.exchange.usebio import read_usebio
    from acblmerge.readers.exchange.usebio_xml import is_usebio

from acblmerge.exports.results_json import write_results_json
from acblmerge.merge.assemble import assemble
from acblmerge.model.sources import Source
from acblmerge.model.summaries import summarise
from acblmerge.render.event.context import EventContext
from acblmerge.render.event.page import page_view
from acblmerge.support.problems import InputError, Problems
from acblmerge.support.text import decode_text

_VALUE = re.compile(rb'(?<=>)[^<>]*(?=</)|(?<=: ")[^"]*|(?<==")[^"]*')
_ITEM = re.compile(rb'<(\w+)[^<>]*>.*?</\1>|"\w+": (?:"[^"]*"|\w+|\[\]), |\{[^{}]*\}, ', re.S)
_ODD = b"|0|1|2|3|-1|0.5|99999999|1e9|NaN|NS|EW|A|A6040|PASS|NP|1=|1/2|7NTxx|IMPS|PAB|AGGREGATE|TEAMS".split(
    b"|"
)


def try_one(data: bytes) -> None:
    is_live_page(data)
    read = read_usebio if is_usebio(decode_text(data)) else read_live_page
    try:
        content = read(data, "fuzzed", Problems())
    except InputError:
        return
    for game in assemble([Source(Path("fuzzed"), "digest", content)]).games:
        for event in game.events:
            ids = {entry.id for entry in event.entries}
            assert len(ids) == len(event.entries)
            assert all(outcome.entry in ids for board in event.boards() for outcome in board.outcomes())
            write_results_json(event)
            summarise(event)
            page_view(event, EventContext(), in_site=True)


def mutate(data: bytes, most: int, seed: int) -> bytes:
    random = Random(seed)
    values = list(_VALUE.finditer(data))
    item = _ITEM.search(data, random.randrange(len(data) + 1))
    if not values or not item or random.random() < 0.1:
        return bytes(atheris.Mutate(data, most))
    if random.random() < 0.3:
        return (data[: item.start()] + item[0] * random.choice((0, 2)) + data[item.end() :])[:most]
    value = random.choice(values)
    changed = atheris.Mutate(value[0], len(value[0]) + 8)
    new = random.choice((changed, random.choice(_ODD), random.choice(values)[0]))
    return bytes(data[: value.start()] + new + data[value.end() :])[:most]


def _seeds() -> list[bytes]:
    from sample_data.simulation import PairsGame, TeamGame

    made = importlib.import_module("tests.support.exchange_files")
    games = (PairsGame(tables=2, boards_per_round=1, sections=names) for names in (("A",), ("A", "B")))
    pages = [json.dumps(made.live_game(game.play(), {1: made.DEAL})).encode() for game in games]
    listed = made.tags(participants="".join(made.pair(number, place=number) for number in (1, 2, 3, 4)))
    lines = made.board(1, made.line(1, 2, 420, 2, 0), made.line(3, 4, "A5050", 1, 1))
    match = made.tags(match=made.tags(ns_pair_number=1, ew_pair_number=2, ns_score=12, ew_score=8) + lines)
    sections = "".join(f'<SECTION SECTION_ID="{name}">{listed}{lines}</SECTION>' for name in "AB")
    return [
        *pages,
        json.dumps(made.live_teams(TeamGame(teams=4, rounds=2).play())).encode(),
        made.usebio_pairs(after=made.handset({1: made.DEAL})),
        made.usebio_teams(board_scoring_method="IMPS"),
        made.usebio([], made.tags(session=sections) * 2, winner_type=1),
        made.usebio([], listed, match, board_scoring_method="MATCH_POINTS"),
    ]


def main() -> None:
    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
    # libFuzzer ends the process itself, so the folder is left for the system to clear.
    folder = Path(tempfile.mkdtemp(prefix="fuzz-exchange-"))
    for number, seed in enumerate(_seeds()):
        (folder / f"seed-{number}").write_bytes(seed)
    atheris.Setup([*sys.argv, str(folder)], try_one, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
