"""A zip of a game's files works wherever the files would, and no name in it chooses a place on disk."""

import io
import os
import random
import shutil
import zipfile

import pytest

from acblmerge.cli.console import Console
from acblmerge.readers.sources import read_source
from acblmerge.readers.zips import zipped_files
from acblmerge.support import limits
from acblmerge.support.problems import Problems, Remedy, Severity
from acblmerge.support.store import Store
from sample_data.writers.game_file import write_game_file
from tests.support.hand_files import small_files, zipped
from tests.support.running import QUICK, address, contents, new_club, ok, run, small_game

GAME = write_game_file([small_game()])
PBN = small_files()["ours.pbn"]
FILES = {"Monday/260302.ACA": GAME, "Monday/notes.txt": b"Bring biscuits", "__MACOSX/._260302.ACA": b"\0"}


def unpack(folder, data, named=True):
    (folder / "game.zip").write_bytes(data)
    problems = Problems()
    files = zipped_files(folder / "game.zip", Store(folder / "cache"), problems, named=named)
    return files, {problem.code: problem.severity for problem in problems}


def test_a_zip_builds_the_site_that_its_files_build(tmp_path):
    (tmp_path / "game.zip").write_bytes(zipped(FILES))
    (tmp_path / "260302.ACA").write_bytes(GAME)
    for name, site in (("game.zip", "one"), ("260302.ACA", "two")):
        ok("build", tmp_path / name, "-o", tmp_path / site)
    assert contents(tmp_path / "one") == contents(tmp_path / "two")


@pytest.mark.parametrize("named", [True, False], ids=["named", "in-a-source-folder"])
def test_adding_a_zip_files_the_game_once(tmp_path, named):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/Monday.ZIP").write_bytes(zipped(FILES))
    (tmp_path / "in/holiday.zip").write_bytes(zipped({"beach.jpg": b"sand", "menu.pdf": b"%PDF-1.4"}))
    club = new_club(tmp_path / "club", f"{QUICK}sources: [../in]")
    command = ("add", *[tmp_path / "in/Monday.ZIP"] * named)
    added = ok(*command, cwd=club)
    assert "holiday" not in added.err and "unzipped" not in added.err + added.out
    filed = contents(club / "games")
    assert sorted(name.rpartition("/")[2] for name in filed if name[0] == "2") == ["260302.ACA"]
    assert (club / "site" / address(2) / "index.html").is_file()
    ok(*command, cwd=club)
    assert contents(club / "games") == filed


def test_messages_name_the_zip_and_its_member_and_a_remedy_names_the_zip(tmp_path, capsys):
    (member,), _ = unpack(tmp_path, zipped(FILES))
    packed = tmp_path.resolve() / "game.zip"
    console = Console()
    console.problems.warn("code", f"{read_source(member).shown} is odd.", Remedy.ADD_FILE, [member])
    console.flush()
    said = capsys.readouterr().err
    assert f"{packed / 'Monday/260302.ACA'} is odd" in said and f'add "{packed}"' in said


def test_no_path_is_taken_from_a_zip(tmp_path):
    names = [
        "../../a.pbn",
        "/b.pbn",
        "C:\\x\\..\\c.pbn",
        "NUL.pbn",
        "one/A.pbn",
        "d.pbn:stream",
        "e" * 300 + ".pbn",
    ]
    files, problems = unpack(tmp_path, zipped({name: PBN + name.encode() for name in names}))
    assert ([file.read_bytes() for file in files], problems) == ([PBN + name.encode() for name in names], {})
    assert all(file.resolve().is_relative_to(files[0].parent) for file in files)
    assert files[0].parents[3] == tmp_path / "cache/unzipped"
    assert [file.name for file in files[:5]] == ["a.pbn", "b.pbn", "c.pbn", "_NUL.pbn", "A.pbn"]
    assert len({str(file).lower() for file in files}) == len(names)


@pytest.mark.parametrize("limit", ["ZIP_MEMBERS", "UNZIPPED_BYTES", "ZIP_BYTES"])
def test_a_zip_past_a_limit_is_not_unpacked(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    monkeypatch.setattr(limits, "UNZIPPED_TIMES", 1)
    assert unpack(tmp_path, zipped(FILES)) == ([], {"zip-too-large": Severity.ERROR})
    assert not (tmp_path / "cache" / "unzipped").exists()


def test_a_zip_that_a_person_names_may_hold_more(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "UNZIPPED_BYTES", 2)
    assert unpack(tmp_path, zipped(FILES), named=False) == ([], {"zip-too-large": Severity.WARNING})
    assert len(unpack(tmp_path, zipped(FILES))[0]) == 1


def test_an_old_site_is_unpacked_without_the_folder_in_it_that_we_built(tmp_path):
    files = {"www/new/acblmerge-manifest.json": b"{}", "www/new/a/hands.pbn": PBN, "www/old/hands.pbn": PBN}
    assert [file.parts[-3:] for file in unpack(tmp_path, zipped(files))[0]] == [("www", "old", "hands.pbn")]


def locked(data):
    flags = data.index(b"PK\x01\x02") + 8
    return data[:flags] + b"\x01" + data[flags + 1 :]


def packed_with_bzip2(_):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("260302.ACA", GAME)
    return saved.getvalue()


@pytest.mark.parametrize("spoil", [lambda data: data[:-40], locked, packed_with_bzip2])
@pytest.mark.parametrize(("named", "severity"), [(True, Severity.ERROR), (False, Severity.WARNING)])
def test_a_games_zip_that_cannot_be_read_gets_a_message(tmp_path, spoil, named, severity):
    assert unpack(tmp_path, spoil(zipped(FILES)), named) == ([], {"zip-unreadable": severity})


def test_another_zip_gets_a_message_only_if_it_was_named(tmp_path):
    other = zipped({"beach.jpg": b"sand", "inner.zip": zipped(FILES)})
    assert unpack(tmp_path, other, named=False) == unpack(tmp_path, b"junk", named=False) == ([], {})
    assert unpack(tmp_path, other) == ([], {"zip-without-game": Severity.ERROR})
    result = run("build", tmp_path / "game.zip", "-o", tmp_path / "site")
    assert (result.status, "zip-without-game" in result.err) == (1, True)


@pytest.mark.parametrize(
    "files",
    [{"acblmerge-manifest.json": b"{}", "a/hands.pbn": PBN}, {"club.yaml": b"", "games/a/260302.ACA": GAME}],
    ids=["site", "backup"],
)
def test_our_own_zips_in_a_source_folder_are_not_taken_for_new_files(tmp_path, files):
    assert unpack(tmp_path, zipped(files), named=False) == ([], {})


def test_the_cache_follows_the_zip_and_survives_damage(tmp_path):
    (file,), _ = unpack(tmp_path, zipped({"a.pbn": PBN}))
    file.write_bytes(b"x" * len(PBN))
    os.utime(file, (0, 0))
    assert unpack(tmp_path, zipped({"a.pbn": PBN}))[0][0].read_bytes() == PBN
    assert unpack(tmp_path, zipped({"a.pbn": PBN + b"\n"}))[0][0].read_bytes() == PBN + b"\n"
    shutil.move(tmp_path / "game.zip", tmp_path / "moved.zip")
    zipped_files(tmp_path / "moved.zip", Store(tmp_path / "cache"), Problems(), named=True)
    assert not file.exists()


def test_a_damaged_zip_gives_true_files_or_a_message(tmp_path):
    chance, sound = random.Random(1), zipped({"a.pbn": PBN})
    refused = 0
    for _ in range(150):
        data = bytearray(sound)
        data[chance.choice([*range(40), *range(-80, 0)])] = chance.randrange(256)
        files, problems = unpack(tmp_path, data)
        assert [file.read_bytes() for file in files] == [PBN] or problems
        refused += bool(problems)
    assert refused > 20
