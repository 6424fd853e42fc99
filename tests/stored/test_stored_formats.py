"""Club folders as earlier releases stored them. Never change them: every later release must open them."""

import json
import shutil
from pathlib import Path

import pytest

from acblmerge.archive.games import Archive
from tests.support import lives
from tests.support.corpus import assert_covers
from tests.support.running import address, contents, ok, run


@pytest.fixture
def club(tmp_path):
    return shutil.copytree(Path(__file__).parent / "format-1", tmp_path / "club")


def test_format_1_opens_with_all_its_games_and_choices(club):
    stored = {path: data for path, data in contents(club).items() if not path.startswith("site/")}
    ok("build", cwd=club)
    assert sorted(path.name for path in (club / "site").glob("20*")) == [address(2), address(3)]
    page = (club / "site" / address(2) / "index.html").read_text(encoding="utf-8")
    assert all(text in page for text in ("Stored Club", "Alias Shown", "Name withheld", "<p>Tail</p>"))
    assert "Fallowcroft" not in page
    assert Archive(club / "games").by_address()[address(3)].hold_hands
    assert not (club / "site" / "assets" / "club.0000000000.css").exists(), "the manifest lists it as ours"
    assert stored.items() <= contents(club).items()


def test_a_format_1_manifest_still_protects_a_damaged_games_page(club):
    page = contents(club / "site" / address(3))
    record = club / "games" / address(3) / "game.json"
    record.write_text(json.dumps(json.loads(record.read_bytes()) | {"hold_hands": False}), "utf-8")
    (club / "games" / address(3) / "260303.ACA").write_bytes(b"")
    assert "[page-kept]" in run("build", cwd=club).err
    assert contents(club / "site" / address(3)) == page


def stored(name, tmp_path):
    return shutil.copytree(Path(__file__).parent / name, tmp_path / name)


def hands(club):
    """By the day and section in each game's address."""
    folders = (path.parent for path in (club / "site").glob("20*/results.json"))
    return {f"{f.name[9]}{f.name[-1]}": (f / "hands.pbn").exists() for f in folders}


def test_format_1_gives_the_figures_that_its_own_release_gave(tmp_path):
    """Day 2 is held, 3b withdrawn, 4 has no hands, 5 was held and removed, 6 is trusted and 7 is loose."""
    club = stored("format-1-choices", tmp_path)
    games, site = contents(club / "games"), contents(club / "site")
    ok("build", cwd=club)
    assert hands(club) == {"2a": False, "3a": True, "4a": False, "6a": True, "7a": False}
    assert games.items() <= contents(club / "games").items()
    now = contents(club / "site")
    for path in site:
        if path.endswith("results.json"):
            held = {"boards": []} if path.startswith(address(2)) else {}
            assert_covers(json.loads(now[path]), json.loads(site[path]) | held)
        elif path.endswith("hands.gib"):
            assert now[path] == site[path]


@pytest.mark.usefixtures("unsolved")
def test_format_1_keeps_its_choices_through_the_later_commands(tmp_path):
    club = stored("format-1-choices", tmp_path)
    for command in (
        ["restore", "2026-03-05"],
        ["restore", lives.address("Gamma", 3)],
        ["hold", address(3)],
        ["rename", address(7), "Spring Cup"],
        ["remove", address(6)],
        ["restore", address(6)],
        ["add", lives.GameFile(("Delta",), 4, revision=1).write(tmp_path, hands=False)[0]],
        ["release", address(2)],
        ["release", address(5)],  # it has the same deals
        ["accept"],
    ):
        ok(*command, cwd=club)
    assert [name for name, shown in sorted(hands(club).items()) if not shown] == ["3a", "3b", "4a", "7a"]
    assert len(hands(club)) == 7
    assert not [path for path, data in contents(club / "site").items() if b"Quarrington" in data]


@pytest.mark.usefixtures("unsolved")
def test_format_2_opens_with_all_its_decisions(tmp_path):
    club = stored("format-2", tmp_path)
    games = contents(club / "games")
    ok("build", cwd=club)
    assert lives.seen_on(club / "site") == {
        "Alpha": [lives.Seen(address(2), 1, "Alpha Pairs", 0, says_held=True, note="")],
        "Beta": [lives.Seen(address(3), 0, "Spring Cup", lives.BOARDS, says_held=False, note="Remark 1")],
    }
    site = contents(club / "site")
    assert address(2).encode() in site[f"{address(1)}/index.html"]
    assert not [path for path, data in site.items() if b"Yarborough" in data]
    assert {*games.values()} <= {*contents(club / "games").values()}
