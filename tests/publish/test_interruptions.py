"""A kill, a full disk or a second run at any moment loses nothing."""

import errno
import itertools
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from acblmerge.support import files
from tests.support.running import (
    address,
    contents,
    new_club,
    ok,
    renamed,
    run,
    save,
    small_game,
    with_a_stranger,
)

ACBLMERGE = [sys.executable, "-m", "acblmerge"]


@pytest.fixture
def club(tmp_path):
    """Has two games. A correction of one, with another name and one other player, waits in ../in."""
    club = new_club(tmp_path / "club")
    ok("add", save(tmp_path / "old", small_game(2)), save(tmp_path / "old", small_game(3, seed=1)), cwd=club)
    save(tmp_path / "in", with_a_stranger(renamed(small_game(3, seed=1), "Renamed Pairs")))
    return club


def finished(club, command):
    copy = shutil.copytree(club, club.with_name("finished"))
    ok(*command, cwd=copy)
    return contents(copy / "site")


def assert_whole(site, *versions):
    for name, data in contents(site).items():
        assert name.startswith(".") or any(version.get(name) == data for version in versions), name


@pytest.mark.parametrize("command", [("add", "../in"), ("remove", address(3))], ids=["add", "remove"])
def test_a_kill_between_any_two_steps_is_repaired_by_the_next_run(club, command):
    old, new = contents(club / "site"), finished(club, command)
    originals = {data for name, data in contents(club / "games").items() if name.endswith(".ACA")}
    moments = []

    def photographing(step):
        # What a kill leaves is what is on disk just before a step: no clean-up runs.
        def photographed(path, *arguments, **options):
            if (
                "cache" not in str(path)
                and "players" not in str(arguments or path)
                and "dir_fd" not in options
            ):
                moments.append(shutil.copytree(club, club.with_name(f"moment {len(moments)}")))
            return step(path, *arguments, **options)

        return photographed

    with pytest.MonkeyPatch.context() as patch:
        for name in ("replace", "rename", "unlink"):
            patch.setattr(os, name, photographing(getattr(os, name)))
        ok(*command, cwd=club)
    assert len(moments) > 8
    for moment in moments:
        assert_whole(moment / "site", old, new)
        ok("build", cwd=moment)
        assert contents(moment / "site") in (old, new), moment.name
        assert originals <= set(contents(moment / "games").values())
    assert contents(moments[len(moments) // 2] / "site") == new


def test_files_from_an_interrupted_run_are_still_ours_when_the_inputs_change_again(club, tmp_path):
    old = contents(club / "site")
    real_replace = os.replace

    def stop_at_manifest(source, target):
        if Path(target).name == "acblmerge-manifest.json":
            raise KeyboardInterrupt
        real_replace(source, target)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "replace", stop_at_manifest)
        stopped = run("add", "../in", cwd=club)
    assert (stopped.status, "Nothing is lost" in stopped.err) == (130, True)
    ok("add", "../old/260303.ACA", cwd=club)
    ok("build", "-o", "../fresh", cwd=club)
    assert contents(club / "site") == contents(club.parent / "fresh")
    assert contents(club / "site").keys() == old.keys()


def test_a_real_kill_frees_the_locks(club):
    old, new = contents(club / "site"), finished(club, ("add", "../in"))
    with subprocess.Popen([*ACBLMERGE, "add", "../in"], cwd=club, stderr=subprocess.DEVNULL) as process:
        while not (club / "site" / ".acblmerge-work").exists() and process.poll() is None:
            time.sleep(0.001)
        process.kill()
    assert_whole(club / "site", old, new)
    ok("build", cwd=club)
    assert contents(club / "site") == new


@pytest.mark.parametrize("writes_that_fit", [0, 5, 16])
def test_a_full_disk_changes_no_page(club, writes_that_fit):
    old, new = contents(club / "site"), finished(club, ("add", "../in"))
    real_write, count = Path.write_bytes, itertools.count()

    def write_until_full(path, data):
        if next(count) < writes_that_fit:
            return real_write(path, data)
        real_write(path, data[: len(data) // 2])
        raise OSError(errno.ENOSPC, "No space left on device", str(path))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "write_bytes", write_until_full)
        result = run("add", "../in", cwd=club)
    assert (result.status, "the disk is full" in result.err, contents(club / "site")) == (1, True, old)
    ok("add", "../in", cwd=club)
    assert contents(club / "site") == new


def test_two_runs_at_once_do_not_mix(club, tmp_path):
    files = [save(tmp_path / "more", small_game(day, seed=day)) for day in (4, 5, 6)]
    expected = finished(club, ("add", *files))
    runs = [
        subprocess.Popen([*ACBLMERGE, "add", file], cwd=club, stderr=subprocess.DEVNULL) for file in files
    ]
    assert [process.wait() for process in runs] == [0, 0, 0]
    assert contents(club / "site") == expected


def test_a_run_that_cannot_get_the_folder_says_so(club, monkeypatch):
    monkeypatch.setattr(files, "WAIT_SECONDS", 0.05)
    with files.locked(club / "site"):
        result = run("build", cwd=club)
    assert (result.status, "[folder-busy]" in result.err) == (1, True)


def test_a_page_that_was_deleted_or_edited_comes_back(club):
    site = contents(club / "site")
    (club / "site" / address(2) / "index.html").write_bytes(b"<html>")
    shutil.rmtree(club / "site" / "assets")
    assert f"{address(2)}/index.html" in ok("build", cwd=club).out
    assert contents(club / "site") == site


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"files": {"../club.yaml": ""}}, "manifest-damaged"),
        ({"games": 3}, "manifest-damaged"),
        ({"format": 2}, "newer-format"),
    ],
)
def test_a_manifest_that_cannot_be_trusted_stops_the_run(club, change, code):
    path = club / "site" / "acblmerge-manifest.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | change), encoding="utf-8")
    before = contents(club)
    assert f"[{code}]" in run("build", cwd=club).err
    assert contents(club) == before
