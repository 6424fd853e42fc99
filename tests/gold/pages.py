"""A small club with every kind of event, and one page of each kind from its site.

To record the pages again after a change that is meant, run `python -m tests.gold.pages` and read the diff.
"""

import datetime as dt
import re
import shutil
import tempfile
from pathlib import Path

from acblmerge.model.boards import Mark
from acblmerge.model.events import Scoring, TimeOfDay
from sample_data.simulation import (
    BoardAMatchGame,
    IndividualGame,
    PairsGame,
    Special,
    TeamGame,
    invent_players,
    shuffled_deals,
)
from sample_data.writers.bws import write_bws
from tests.support.running import contents, ok, save

RECORDED = Path(__file__).parent / "recorded"
_MEMBERS = invent_players(32, "gold")
_SETTINGS = f"""
name: Gold Club
key: gold
site_address: https://example.org/results/
show_masterpoints: true
hide:
  - {_MEMBERS[3].name}
"""
_ASSET_HASH = re.compile(rb"(assets/[\w-]+)\.[0-9a-f]{10}\.")
# Of the files whose names differ only in these parts, the first stands for all.
_VARYING = re.compile(
    r"[0-9a-f]{12}|hidden|(?<=archive/).*\d|(?<=races/2026/)\d\d|(?<=races/)2026/(?=index)|^2026-01-\d\d-\w+-999001-[ab]"
)


def _on(month, day):
    return {"date": dt.date(2026, month, day), "players": _MEMBERS}


def _write_games(games):
    small = {"tables": 4, "boards_per_round": 4, "rounds": 3}
    for day in range(5, 31, 5):
        limited = _on(1, day) | {"players": _MEMBERS[16:], "name": "299er Pairs", "sections": "B"}
        save(
            games, PairsGame(**small, **_on(1, day), howell=True).play(), PairsGame(**small, **limited).play()
        )
    full = PairsGame(
        tables=3,
        boards_per_round=1,
        deals=shuffled_deals(3),
        leads=True,
        specials=[Special(2, Mark.AVERAGE_PLUS, Mark.AVERAGE_MINUS)],
        **_on(2, 2),
    ).play()
    save(games / "full", full).with_suffix(".bws").write_bytes(write_bws([full], hand_record=True))
    first = PairsGame(tables=3, boards_per_round=1, session_count=2, rating="Unit championship", **_on(2, 3))
    second = {"previous": first.play(), "time_of_day": TimeOfDay.EVENING}
    for game in (
        first,
        PairsGame(**vars(first) | second),
        PairsGame(tables=3, boards_per_round=1, scoring=Scoring.IMPS, **_on(2, 4)),
        TeamGame(teams=4, rounds=2, **_on(2, 5)),
        TeamGame(teams=4, scoring=Scoring.KNOCKOUT, **_on(2, 6)),
        BoardAMatchGame(teams=3, **_on(2, 7)),
        IndividualGame(tables=2, **_on(2, 8)),
    ):
        save(games, game.play())


def gold_pages(folder):
    """By path within the site. Styles and scripts are left to the browser tests."""
    _write_games(folder / "games")
    (folder / "club.yaml").write_text(_SETTINGS, encoding="utf-8")
    ok("build", cwd=folder)
    pages = {}
    for path, data in sorted(contents(folder / "site").items()):
        is_text = path.endswith((".html", ".tsv", ".xml", ".pbn", ".gib", ".lin"))
        # With one year of games, its season repeats the whole history.
        if is_text and not path.startswith(("assets/", "season/2026/")):
            pages.setdefault(_VARYING.sub("", path), (path, _ASSET_HASH.sub(rb"\1.", data)))
    return dict(pages.values())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        made = gold_pages(Path(scratch))
    shutil.rmtree(RECORDED, ignore_errors=True)
    for name, page in made.items():
        (RECORDED / name).parent.mkdir(parents=True, exist_ok=True)
        (RECORDED / name).write_bytes(page)
