"""Solving is a stage of its own: every table is solved, and results do not wait for old games' analysis."""

import json

import pytest

from acblmerge.build.pipeline import BuildOptions, Pipeline
from acblmerge.cli import build as build_command
from acblmerge.exports.pbn import write_pbn
from acblmerge.model.cards import Deal
from acblmerge.model.double_dummy import TrickTable
from acblmerge.settings.values import Settings
from acblmerge.support.problems import Problems
from tests.support.analysis import PUBLISHED, PUBLISHED_TABLE
from tests.support.hand_files import solved_board
from tests.support.running import address, contents, ok, save, small_game

# The published deal, with North's ace of clubs and West's two changed over.
SWAPPED = Deal.parse("N:84.Q9653.Q3.QJ42 KJ.KT42.T654.K65 Q76.87.AKJ87.T98 AT9532.AJ.92.A73")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Two games of one deal each. Both hand records have the published deal's tricks."""
    monkeypatch.setenv("ACBLMERGE_CACHE", str(tmp_path / "cache"))
    for day, deal in ((2, SWAPPED), (9, PUBLISHED)):
        event = small_game(day, seed=day, boards_per_round=1)
        [group] = event.groups
        first = solved_board(1, PUBLISHED_TABLE, deal=deal)
        hands = write_pbn(event, type(group)(group.sections, group.top, (first,)))
        save(tmp_path / "in", event).with_suffix(".pbn").write_bytes(hands)
    return tmp_path / "in"


def tricks(site, day):
    text = (site / address(day) / "hands.pbn").read_text(encoding="utf-8")
    return text.partition('[DoubleDummyTricks "')[2][:20]


def test_the_latest_game_is_solved_first_and_a_later_run_carries_on(folder, tmp_path):
    def build(problems):
        options = BuildOptions(trust_hands=True, solving_seconds=1e-9)
        return Pipeline([folder], Settings()).build_site(tmp_path / "site", problems, options)

    assert [event.address for event in build(Problems()).unsolved] == [address(2)]
    assert (tricks(tmp_path / "site", 9), tricks(tmp_path / "site", 2)) == (str(PUBLISHED_TABLE), "")
    assert json.loads((tmp_path / "site" / address(2) / "results.json").read_bytes())["boards"]
    assert build(problems := Problems()).unsolved == []
    assert "trick-table-wrong" in [problem.code for problem in problems]
    # West has gained an ace.
    assert TrickTable.parse(tricks(tmp_path / "site", 2)).tricks("W", "S") > PUBLISHED_TABLE.tricks("W", "S")


def test_the_command_goes_on_until_all_is_solved(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(
        build_command, "BuildOptions", lambda **own: BuildOptions(**own, solving_seconds=1e-9)
    )
    said = ok("build", folder, "-o", tmp_path / "site", "--trust-hands").out
    assert "Now solving the deals of 1 older game" in said
    assert "Now solving" not in ok("build", folder, "-o", tmp_path / "fresh", "--trust-hands").out
    assert tricks(tmp_path / "site", 2)
    assert contents(tmp_path / "site") == contents(tmp_path / "fresh")
