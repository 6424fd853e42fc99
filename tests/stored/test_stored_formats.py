"""Club folders as earlier releases stored them. Never change them: every later release must open them."""

import shutil
from pathlib import Path

import pytest

from acblmerge.archive.decisions import read_decisions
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
    assert read_decisions(club / "games" / address(3)).of(address(3)).hold_hands
    assert not (club / "site" / "assets" / "club.0000000000.css").exists(), "the manifest lists it as ours"
    assert stored.items() <= contents(club).items()


def test_a_format_1_manifest_still_protects_a_damaged_games_page(club):
    page = contents(club / "site" / address(3))
    (club / "games" / address(3) / "260303.ACA").write_bytes(b"")
    assert "[page-kept]" in run("build", cwd=club).err
    assert contents(club / "site" / address(3)) == page
