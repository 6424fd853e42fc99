import subprocess
import sys
from pathlib import Path

FIRST_GAME = """
import datetime as dt, sys
from acblmerge.field.pages import render_field
from acblmerge.model.events import Heading
from acblmerge.model.people import Player
from acblmerge.model.summaries import BoardSummary, Standing, Summary
from acblmerge.render.theme import Look, Theme
from acblmerge.season.pages import render_season
from acblmerge.settings.values import FieldOptions, SeasonOptions

pair = Standing("A1", "A", None, (Player("Pat", "A", person="a"),), None, 50, None, (), (), 0, 1)
board = BoardSummary(1, ("A",), "board_results1", "", False, (420, 450), (), (), (), ())
heading = Heading("Pairs", dt.date(2026, 1, 5), None, "", "", "A")
game = Summary(heading, (pair,), (board,), 2, None, False, False)
files = render_season([game], SeasonOptions(), Theme(Look()), standalone=False)
files |= render_field([game], FieldOptions(), Theme(Look()), standalone=False)
print(b"Pat A" in files["season/players.tsv"], b"2.0000" in files["field/boards.tsv"], "numpy" in sys.modules)
"""


def test_the_sections_of_a_sites_first_game_do_not_load_numpy():
    root = Path(__file__).parents[2]
    run = subprocess.run(
        [sys.executable, "-c", FIRST_GAME], cwd=root, capture_output=True, text=True, check=True
    )
    assert run.stdout.split() == ["True", "True", "False"]
