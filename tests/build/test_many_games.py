"""Workers share an archive, and loose files are matched a day at a time. Neither changes the site."""

import datetime as dt
import shutil

import pytest

from acblmerge.build import loose, pages, pipeline
from acblmerge.exports.pbn import write_pbn
from acblmerge.support import workers
from sample_data.simulation import PairsGame, shuffled_deals
from sample_data.writers.bws import write_bws
from tests.support.running import QUICK, contents, ok, run, save


def played(week, **details):
    date = dt.date(2026, 1, 5) + dt.timedelta(weeks=week)
    return PairsGame(**{"tables": 3, "boards_per_round": 1, "date": date, "seed": week} | details).play()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Eight weeks in one folder. Hands and contracts lie with them or apart, and only some have a date."""
    folder = tmp_path_factory.mktemp("loose")
    (folder / "club.yaml").write_text("hold_hands: true\nseason: {enabled: false}", encoding="utf-8")
    (folder / "hands").mkdir()
    for week in range(6):
        save(folder, played(week))
    for week, name in ((6, "260216"), (7, "hands/set 12")):
        event = played(week, tables=9, boards_per_round=3, deals=shuffled_deals(27, week))
        save(folder, event)
        (folder / f"{name}.pbn").write_bytes(write_pbn(event, event.groups[0]).replace(b"2026.", b"????."))
        (folder / f"{name}.bws").write_bytes(write_bws([event]))
    return folder


@pytest.fixture
def build(tmp_path, monkeypatch):
    def build(folder, name):
        monkeypatch.setenv("ACBLMERGE_CACHE", str(tmp_path / f"{name} cache"))
        return ok("build", folder, "-o", tmp_path / name), contents(tmp_path / name)

    return build


def test_workers_give_the_same_bytes_as_one_core(folder, build, monkeypatch):
    monkeypatch.setattr(loose, "_FEW_FILES", 2)
    monkeypatch.setattr(workers, "_WORTH_WORKERS", 2)
    monkeypatch.setattr(workers, "_CHUNK", 2)
    monkeypatch.setattr(pages, "LARGE_ARCHIVE", 2)
    monkeypatch.setenv("ACBLMERGE_CORES", "1")
    _, alone = build(folder, "one")
    monkeypatch.setenv("ACBLMERGE_CORES", "2")
    monkeypatch.setattr("acblmerge.build.pipeline.assemble", None)  # only a worker can merge
    assert build(folder, "two")[1] == alone


def test_what_a_worker_fails_at_is_left_to_the_caller(monkeypatch):
    monkeypatch.setenv("ACBLMERGE_CORES", "2")
    texts = ["1", "x"] * 20
    with workers.Workers() as pool:
        assert list(pool.spread(int, texts).rest()) == [("1", 1), ("x", None)] * 20
    monkeypatch.setattr(workers.sys, "executable", "no such program")
    with workers.Workers() as pool:
        assert list(pool.spread(int, texts).rest()) == [(text, None) for text in texts]


def test_a_worker_can_get_ready_while_others_have_work_waiting(monkeypatch):
    monkeypatch.setenv("ACBLMERGE_CORES", "2")
    with workers.Workers() as pool:
        answers = pool.spread(abs, range(100))
        pool.get_ready(int, then=str)
        assert [answer for _, answer in answers.rest()] == list(range(100))


def test_matching_by_day_finds_what_matching_all_together_does(folder, build, monkeypatch):
    together = build(folder, "together")
    assert (
        "hands: " in together[0].out and "set 12.pbn" in together[0].out and "set 12.bws" in together[0].out
    )
    monkeypatch.setattr(loose, "_FEW_FILES", 2)
    assert build(folder, "by day")[1] == together[1]


def test_a_new_loose_file_does_not_mean_reading_the_others(folder, build, tmp_path, monkeypatch):
    folder = shutil.copytree(folder, tmp_path / "copy", ignore=shutil.ignore_patterns("hands"))
    monkeypatch.setattr(loose, "_FEW_FILES", 2)
    build(folder, "site")
    read, read_source = set(), loose.read_source
    for module in (pipeline, loose):
        monkeypatch.setattr(module, "read_source", lambda path: read.add(path.name) or read_source(path))
    save(folder, played(8))
    build(folder, "site")
    assert {name[:6] for name in read} == {"260302", "260223"}, "the new game, and the one that links to it"


@pytest.mark.parametrize("changed", ["in/260105.ACA", "club.yaml", "own/masthead.html", "site/help.html"])
def test_a_build_is_skipped_only_while_no_file_has_changed(tmp_path, monkeypatch, changed):
    monkeypatch.chdir(tmp_path)
    save(tmp_path / "in", played(0))
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "masthead.html").write_text("<p>Ours</p>", encoding="utf-8")
    (tmp_path / "club.yaml").write_text(f"{QUICK}templates: own\nhide: [Ann Nobody]", encoding="utf-8")
    first = ok("build", "in")
    built, build_site = [], pipeline.Pipeline.build_site
    monkeypatch.setattr(pipeline.Pipeline, "build_site", lambda *given: built.append(1) or build_site(*given))
    assert (ok("build", "in").err, built) == (first.err, [])
    assert "[hide-unmatched]" in first.err
    with (tmp_path / changed).open("ab") as file:
        file.write(b"\n")
    run("build", "in")
    assert built == [1]
