import json
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest

from acblmerge.render.color import color_css
from sample_data.simulation import shuffled_deals
from sample_data.writers.bws import write_bws
from tests.support.corpus import assert_covers, expected_events
from tests.support.running import (
    QUICK,
    address,
    broken_links,
    contents,
    ok,
    run,
    save,
    showpiece_files,
    small_game,
)


@pytest.fixture(autouse=True)
def _in_a_folder_with_quick_settings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "club.yaml").write_text(QUICK, encoding="utf-8")


def documents(site):
    return [json.loads(path.read_bytes()) for path in sorted(site.glob("*/results.json"))]


def test_the_whole_corpus_gives_the_expected_results_and_no_broken_link(corpus, tmp_path):
    (tmp_path / "club.yaml").write_text("lead_analysis: false", encoding="utf-8")
    folders = [corpus / name for name in ("gamefiles", "complete", "teams")]
    ok("build", *folders, "-o", "site")
    files = [path for folder in folders for path in folder.rglob("*.[Aa][Cc]?")]
    expected = [event for path in files for event in expected_events(path)]

    def identity(event):
        entries = event.get("pairs") or event["teams"]
        return (event["event"]["date"], event["event"]["name"], sorted(entry["score"] for entry in entries))

    built = documents(tmp_path / "site")
    assert (len(files), len(built)) == (59, len(expected))
    for actual, wanted in zip(sorted(built, key=identity), sorted(expected, key=identity), strict=True):
        assert_covers(actual, wanted)
    assert broken_links(tmp_path / "site") == []
    assert len(list((tmp_path / "site" / "sessions").iterdir())) == 3, "the unit finals: flights A, B and C"


@pytest.mark.parametrize("name", ["Hand_Trophy_Pairs.pbn", "Hazlemere_Trophy.pbn"])
def test_other_deals_are_left_off_and_if_trusted_get_true_tricks(corpus, tmp_path, name):
    files = (corpus / "complete/2026-01-26/260126.ACM", corpus / "hands" / name)
    assert "[deals-do-not-fit]" in ok("build", *files).err
    assert not any("deal" in board for board in documents(tmp_path / "site")[0]["boards"])
    four_boards = b"[Board ".join(files[1].read_bytes().split(b"[Board ")[:5])
    (tmp_path / name).write_bytes(four_boards)
    ok("build", files[0], name, "--trust-hands")
    digits = "".join(board.get("double_dummy", "") for board in documents(tmp_path / "site")[0]["boards"])
    assert len(digits) == 4 * 20
    assert set("2345") & set(digits), "these files print 1 or 6 for anything under seven tricks"
    # Their figures for makeable contracts are right, so those check ours.
    records = four_boards.decode("cp1252").split("[Board ")[1:]
    for board, record in zip(documents(tmp_path / "site")[0]["boards"], records, strict=False):
        given = {
            (seat, strain): int(n) for seat, strain, n in re.findall(r"(?m)^([NESW]) +(\w+) +(\d+)", record)
        }
        theirs = [max(6, given[seat, strain]) for seat in "NSEW" for strain in ("NT", "S", "H", "D", "C")]
        assert [max(6, int(digit, 16)) for digit in board["double_dummy"]] == theirs


def test_the_same_inputs_give_the_same_bytes_whatever_the_cache_holds(tmp_path, monkeypatch):
    cache = tmp_path / "cache"
    monkeypatch.setenv("ACBLMERGE_CACHE", str(cache))
    (tmp_path / "club.yaml").write_text("lead_analysis: false", encoding="utf-8")
    event = small_game(9, boards_per_round=1, deals=shuffled_deals(3))
    save(tmp_path / "in", event).with_suffix(".bws").write_bytes(write_bws([event], hand_record=True))
    save(tmp_path / "in", small_game())
    ok("build", "in", "-o", "first")
    ok("build", "in", "-o", "cached")
    for path in (path for path in cache.rglob("*") if path.is_file()):
        path.write_bytes(path.read_bytes().replace(b"1", b"2"))
    command = [sys.executable, "-m", "acblmerge", "build", "in", "-o", "damaged"]
    subprocess.run(command, check=True, capture_output=True, env=os.environ | {"PYTHONHASHSEED": "7"})
    assert contents(tmp_path / "first") == contents(tmp_path / "cached") == contents(tmp_path / "damaged")


def test_only_changed_files_are_rewritten_and_the_zip_holds_them(tmp_path):
    for day in (2, 3, 4):
        save(tmp_path / "in", small_game(day))
    ok("build", "in", "--zip", "changes.zip")
    before = contents(tmp_path / "site")
    stamps = {name: (tmp_path / "site" / name).stat().st_mtime_ns for name in before}
    assert "nothing to upload" in ok("build", "in").out

    save(tmp_path / "in", small_game(5))
    said = ok("build", "in", "--zip", "changes.zip").out
    after = contents(tmp_path / "site")
    changed = {name for name in after if after[name] != before.get(name)}
    assert {
        name for name in after if (tmp_path / "site" / name).stat().st_mtime_ns != stamps.get(name)
    } == changed
    assert f"{address(2)}/index.html" not in changed
    assert f"{address(5)}/index.html" in said
    with zipfile.ZipFile(tmp_path / "changes.zip") as archive:
        assert before | {name: archive.read(name) for name in archive.namelist()} == after
        assert set(archive.namelist()) == changed


def test_a_game_file_is_not_taken_for_the_zips_name(tmp_path):
    game = save(tmp_path / "in", small_game())
    before = contents(tmp_path)
    assert (run("build", "--zip", game, "in").status, contents(tmp_path)) == (2, before)


def test_a_build_that_would_drop_games_points_to_add_until_pruned(tmp_path):
    ok("build", save(tmp_path / "in", small_game(2)))
    (tmp_path / "site" / address(2) / "mine.txt").write_text("the webmaster's", encoding="utf-8")
    before = contents(tmp_path / "site")
    other = save(tmp_path / "in", small_game(3))
    refused = run("build", other)
    assert (refused.status, contents(tmp_path / "site")) == (1, before)
    assert address(2) in refused.err and "acblmerge add" in refused.err
    assert f"{address(2)}/index.html" in ok("build", other, "--prune").out.partition("Delete")[2]
    assert list(contents(tmp_path / "site" / address(2))) == ["mine.txt"]


def test_a_file_that_we_did_not_write_is_never_replaced(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "index.html").write_bytes(b"ours since 1999")
    result = run("build", save(tmp_path / "in", small_game()))
    assert (result.status, contents(tmp_path / "site")) == (1, {"index.html": b"ours since 1999"})
    assert "index.html was not written by acblmerge" in result.err


@pytest.mark.parametrize("output", ["in", "."])
def test_an_output_folder_that_holds_the_inputs_is_refused(tmp_path, output):
    save(tmp_path / "in", small_game())
    before = contents(tmp_path)
    result = run("build", "in", "-o", output)
    assert (result.status, "[inputs-in-site]" in result.err, contents(tmp_path)) == (1, True, before)


def test_a_site_inside_the_input_folder_is_not_read_as_input(tmp_path):
    showpiece_files(tmp_path / "in")
    ok("build", ".")
    again = ok("build", ".")
    assert "nothing to upload" in again.out and again.err == ""


def test_a_damaged_game_keeps_its_page_until_someone_is_hidden(tmp_path):
    damaged = save(tmp_path / "in", small_game(2, seed=5))
    ok("build", "in")
    page = contents(tmp_path / "site" / address(2))
    damaged.write_bytes(damaged.read_bytes()[:3000])
    save(tmp_path / "in", small_game(3))
    (tmp_path / "club.yaml").write_text(QUICK + "color: '#802020'\nshow_masterpoints: true", encoding="utf-8")
    for _ in range(2):
        result = run("build", "in")
        assert (result.status, damaged.name in result.err) == (1, True)
        assert contents(tmp_path / "site" / address(2)) == page
        assert (tmp_path / "site" / address(3) / "index.html").exists()
        assert address(2).encode() in (tmp_path / "site" / "index.html").read_bytes()
        assert broken_links(tmp_path / "site") == []

    (tmp_path / "club.yaml").write_text(QUICK + "show_masterpoints: true\nhide: [Any One]", encoding="utf-8")
    assert "[page-withdrawn]" in run("build", "in").err
    assert not (tmp_path / "site" / address(2)).exists()
    assert broken_links(tmp_path / "site") == []


def test_a_foreign_or_missing_file_is_named(tmp_path):
    (tmp_path / "minutes.txt").write_text("Minutes of the board meeting", encoding="utf-8")
    alone = run("build", "minutes.txt")
    assert (alone.status, "minutes.txt is not an ACBLscore game file" in alone.err) == (1, True)
    assert run("build", "minutes.txt", save(tmp_path / "in", small_game())).status == 1
    assert (tmp_path / "site" / address(2)).exists(), "what can be shown is shown"
    missing = run("build", "260101.ACM")
    assert (missing.status, "260101.ACM is not there" in missing.err) == (1, True)


def test_strict_publishes_nothing_after_a_warning(tmp_path):
    (tmp_path / "club.yaml").write_text(QUICK + "photos: nowhere", encoding="utf-8")
    game = save(tmp_path / "in", small_game())
    assert (run("build", game, "--strict").status, contents(tmp_path / "site")) == (1, {})
    assert "[photos-missing]" in ok("build", game).err


@pytest.mark.parametrize("arguments", [["bulid"], ["build", "--nope"], ["season", "in"], ["check"]])
def test_wrong_usage_is_status_2(arguments):
    assert run(*arguments).status == 2


def test_check_says_what_it_chose_and_writes_nothing(tmp_path):
    files = showpiece_files(tmp_path / "in")
    before = contents(tmp_path)
    said = ok("check", tmp_path / "in").out
    assert f"hands: {files['.pbn']} (" in said and f"contracts: {files['.bws']} (" in said
    assert contents(tmp_path) == before
    files[".aca"].write_bytes(files[".aca"].read_bytes()[:-50])
    assert run("check", "in").status == 1


def test_the_clubs_look_is_on_every_page(tmp_path):
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "masthead.html").write_text(
        '<p>Founded 1952</p>{% include "default/masthead.html" %}', encoding="utf-8"
    )
    (tmp_path / "logo.svg").write_text("<svg xmlns='http://www.w3.org/2000/svg'/>", encoding="utf-8")
    look = (
        "name: Fish & <Chips>\nlogo: logo.svg\ncolor: '#802020'\nhome_link: www.example.org\ntemplates: own\n"
        "header_html: <b>Top</b>\nfooter_html: <i>Tail</i>\nsite_address: https://example.org/bridge"
    )
    (tmp_path / "club.yaml").write_text(look, encoding="utf-8")
    ok("build", save(tmp_path / "in", small_game(name="A & <B>")))
    site = contents(tmp_path / "site")
    bare = ("embed/latest.html", "season/current.html")  # a part of another page, and a redirect
    for name, page in (
        (n, data.decode()) for n, data in site.items() if n.endswith(".html") and n not in bare
    ):
        for text in (
            "Fish &amp; &lt;Chips&gt;",
            "<b>Top</b>",
            "<i>Tail</i>",
            "Founded 1952",
            "assets/logo.",
            'href="https://www.example.org"',
        ):
            assert text in page, name
        assert f'property="og:url" content="https://example.org/bridge/{name}"' in page
    assert all(
        data.decode().endswith(color_css("#802020")) for name, data in site.items() if name.endswith(".css")
    )
    atom = {"": "http://www.w3.org/2005/Atom"}
    entry = ElementTree.fromstring(site["feed.xml"]).find("entry", atom)
    assert entry.findtext("title", namespaces=atom) == "A & <B>, Monday afternoon, March 2, 2026"
    assert entry.find("link", atom).get("href") == f"https://example.org/bridge/{address(2)}/index.html"

    (tmp_path / "own" / "masthead.html").write_text("\n{% if %}", encoding="utf-8")
    broken = run("build", "in")
    assert (broken.status, "masthead.html, line 2" in broken.err, contents(tmp_path / "site")) == (
        1,
        True,
        site,
    )


def test_a_console_without_accents_gets_no_traceback(tmp_path):
    game = save(tmp_path / "in", small_game(name="Café Pairs"))
    command = [sys.executable, "-m", "acblmerge", "build", game]
    done = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp437"}, check=False
    )
    assert (done.returncode, "Café".encode("cp437") in done.stdout) == (0, True)


def test_a_file_that_was_locked_for_a_moment_is_read_next_time(tmp_path):
    def locked(path, *how, real=Path.open, **named):
        if path.suffix == ".ACA":
            raise PermissionError(13, "In use")
        return real(path, *how, **named)

    save(tmp_path / "in", small_game())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "open", locked)
        assert "[file-unreadable]" in run("build", "in").err
    ok("build", "in")
