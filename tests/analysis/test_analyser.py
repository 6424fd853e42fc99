import csv
import json
import os
import signal
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from acblmerge.analysis.analyser import Analyser
from acblmerge.analysis.solved import SolvedDeals
from acblmerge.model.cards import RANKS, Deal, Hand
from acblmerge.model.double_dummy import TotalTricks, TrickTable
from acblmerge.support.problems import Problems
from acblmerge.support.store import Store
from tests.support.analysis import (
    FREAK,
    ONE_SUIT_EACH,
    ONE_SUIT_EACH_TABLE,
    PUBLISHED,
    PUBLISHED_TABLE,
    board,
    event_of,
    played,
)

CHECKOUT = Path(__file__).resolve().parents[2]


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "store")


@pytest.fixture
def workers(monkeypatch):
    """The processes started during the test."""
    started = []

    class Recorded(subprocess.Popen):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            self.folder = Path(options["cwd"])
            started.append(self)

    monkeypatch.setattr(subprocess, "Popen", Recorded)
    return started


def analyse(store, *boards, **options):
    problems = Problems()
    with Analyser(store, **options) as analyser:
        event = analyser.analyse(event_of(*boards), problems)
    return [item.analysis for item in event.boards()], list(problems), analyser.complete


def replace_endplay(monkeypatch, folder, package, binding=None):
    """Put an endplay with this source in front of the real one."""
    (folder / "endplay").mkdir()
    (folder / "endplay" / "__init__.py").write_text(package, encoding="utf-8")
    if binding:
        (folder / "endplay" / "_dds").mkdir()
        (folder / "endplay" / "_dds" / "__init__.py").write_text(binding, encoding="utf-8")
    monkeypatch.syspath_prepend(folder)


def test_published_board_is_solved_and_a_board_without_a_deal_is_left(store):
    (found, without_deal), problems, complete = analyse(store, board(4, PUBLISHED), board(5, None))
    assert (found.table, found.total_tricks) == (PUBLISHED_TABLE, TotalTricks(16, 15))
    assert (found.par.ns_score, found.leads) == (-140, ())
    assert (without_deal, problems, complete) == (None, [], True)


def test_tables_equal_the_recorded_ones(store, corpus):
    lines = (corpus / "par" / "dds-3000.tsv").read_text(encoding="utf-8").splitlines()
    rows = list(csv.DictReader(lines, delimiter="\t"))[:6]
    found, _, _ = analyse(store, *(board(n, Deal.parse(row["deal"])) for n, row in enumerate(rows, 1)))
    assert [str(item.table) for item in found] == [row["DoubleDummyTricks"] for row in rows]


def test_more_deals_than_dds_takes_in_one_batch(store):
    # North and South swap one card. East-West hold all the hearts and clubs, and win every trick in them.
    deals = [
        replace(
            ONE_SUIT_EACH,
            north=Hand(RANKS.replace(spade, ""), "", diamond, ""),
            south=Hand(spade, "", RANKS.replace(diamond, ""), ""),
        )
        for spade in RANKS[:4]
        for diamond in RANKS[:11]
    ]
    found, _, _ = analyse(store, *(board(n, deal) for n, deal in enumerate(deals, 1)))
    assert [item.table.tricks("E", "H") for item in found] == [13] * 44


@pytest.mark.parametrize("given", [PUBLISHED_TABLE, TrickTable((0,) * 20), TrickTable((13,) * 20)])
def test_a_files_table_is_only_the_first_guess(store, given):
    (found,), problems, _ = analyse(store, board(4, PUBLISHED, given=given))
    assert found.table == PUBLISHED_TABLE
    assert [p.code for p in problems] == ([] if given == PUBLISHED_TABLE else ["trick-table-wrong"])


def test_progress_counts_each_deal_once_and_the_second_build_comes_from_the_store(store, workers):
    boards = [board(1, PUBLISHED, played("W", "S", "H3")), board(2, ONE_SUIT_EACH), board(3, ONE_SUIT_EACH)]
    steps = []
    first = analyse(store, *boards, progress=lambda *step: steps.append(step))
    assert analyse(store, *boards, progress=lambda *step: steps.append(step)) == first
    assert steps == [("Solving deals, 2026-01-26", done, 2) for done in range(3)] + [
        ("Solving opening leads, 2026-01-26", done, 1) for done in range(2)
    ]
    assert len(workers) == 1


def test_one_worker_serves_every_event_from_any_thread_and_leaves_nothing(store, workers):
    with Analyser(store) as analyser, ThreadPoolExecutor() as pool:
        for deal, table in [(PUBLISHED, PUBLISHED_TABLE), (ONE_SUIT_EACH, ONE_SUIT_EACH_TABLE)]:
            event = pool.submit(analyser.analyse, event_of(board(1, deal)), Problems()).result()
            assert next(event.boards()).analysis.table == table
    (worker,) = workers
    assert worker.poll() is not None
    assert not worker.folder.exists()


def test_every_lead_equals_solving_the_position_after_that_card(store):
    results = [played("W", "S", "H3"), played("W", "S"), played("E", "S"), played("N", "NT")]
    (found,), _, _ = analyse(store, board(4, PUBLISHED, *results, given=PUBLISHED_TABLE))
    assert [(table.declarer, table.strain) for table in found.leads] == [("N", "NT"), ("E", "S"), ("W", "S")]
    for table in found.leads:
        assert tuple(card for card, _ in table.tricks_after) == PUBLISHED.hand(table.declarer.left).cards
        assert min(n for _, n in table.tricks_after) == PUBLISHED_TABLE.tricks(table.declarer, table.strain)
    script = """
        import json, sys
        from endplay import Deal, Denom, Player, analyse_play
        for text, strain, leader, cards in json.load(sys.stdin):
            deal = Deal(text, first=Player.find(leader), trump=Denom.find(strain))
            print([analyse_play(deal, [card])[1] for card in cards])
    """
    cases = [
        (str(PUBLISHED), table.strain, table.declarer.left, [str(card) for card, _ in table.tricks_after])
        for table in found.leads
    ]
    command = [sys.executable, "-c", textwrap.dedent(script)]
    printed = subprocess.check_output(command, input=json.dumps(cases), encoding="utf-8")
    expected = [json.loads(line) for line in printed.splitlines()]
    assert [[tricks for _, tricks in table.tricks_after] for table in found.leads] == expected
    assert any(len(set(tricks)) > 1 for tricks in expected)


def test_all_thirteen_leads_are_given_when_they_are_all_equivalent(store):
    (found,), _, _ = analyse(store, board(1, ONE_SUIT_EACH, played("N", "S", "H2"), played("N", "NT")))
    assert {table.strain: [(str(c), n) for c, n in table.tricks_after] for table in found.leads} == {
        "S": [(f"H{rank}", 13) for rank in RANKS],
        "NT": [(f"H{rank}", 0) for rank in RANKS],
    }


def test_leads_shown_do_not_depend_on_what_the_store_holds(store):
    def cases(*results, **options):
        (found,), _, _ = analyse(store, board(1, ONE_SUIT_EACH, *results), **options)
        return [table.declarer + table.strain for table in found.leads]

    assert cases(played("N", "S", "H2")) == ["NS"]
    assert cases(played("E", "H", "D2")) == ["EH"]
    assert cases(played("N", "S", "H2"), leads=False) == []
    assert cases(played("N", "S")) == []


def test_freak_deal_is_skipped_and_delays_only_one_build(store, workers):
    boards = [board(6, FREAK), board(7, ONE_SUIT_EACH)]
    first = (freak, other), (problem,), complete = analyse(store, *boards, seconds=0.5)
    assert (freak, other.table, problem.code, complete) == (None, ONE_SUIT_EACH_TABLE, "deal-too-slow", True)
    assert problem.message.startswith("Open Pairs, 2026-01-26, board 6: ")
    assert all(worker.poll() is not None for worker in workers)
    workers.clear()
    assert analyse(store, *boards, seconds=0.5) == first
    assert workers == []
    analyse(store, *boards, seconds=0.6)
    assert len(workers) == 1


def test_freak_with_a_known_table_keeps_its_par_when_its_leads_are_too_slow(store):
    freak = board(6, FREAK, played("N", "S", "SA"), played("N", "NT"))
    SolvedDeals(store).keep_table(FREAK, PUBLISHED_TABLE)
    with Analyser(store, seconds=0.2) as analyser:
        problems = Problems()
        found = next(analyser.analyse(event_of(freak), problems).boards()).analysis
        assert (found.table, found.leads) == (PUBLISHED_TABLE, ())
        assert [problem.code for problem in problems] == ["leads-too-slow"]


@pytest.mark.parametrize(
    ("package", "binding"),
    [("raise ImportError('no')", None), ("", "raise OSError('MSVCP140')"), ("", "import os; os._exit(3)")],
    ids=["package", "library", "process"],
)
def test_solver_that_will_not_load_is_reported_once(store, workers, monkeypatch, tmp_path, package, binding):
    replace_endplay(monkeypatch, tmp_path, package, binding)
    boards = [board(4, PUBLISHED, played("W", "S", "H3"), given=PUBLISHED_TABLE), board(5, ONE_SUIT_EACH)]
    SolvedDeals(store).keep_table(PUBLISHED, PUBLISHED_TABLE)
    problems, steps = Problems(), []
    with Analyser(store, progress=lambda *step: steps.append(step)) as analyser:
        for name in ("Open Pairs", "Novice Pairs"):
            given, unsolved = analyser.analyse(event_of(*boards, name=name), problems).boards()
            assert (given.analysis.par.ns_score, unsolved.analysis, analyser.complete) == (-140, None, False)
    assert [problem.code for problem in problems] == ["solver-missing"]
    assert (len(workers), steps) == (1, [])


def test_windows_is_told_to_install_the_cpp_runtime(store, monkeypatch, tmp_path):
    replace_endplay(monkeypatch, tmp_path, "raise OSError('MSVCP140.dll')")
    monkeypatch.setattr(sys, "platform", "win32")
    _, (problem,), _ = analyse(store, board(1, PUBLISHED))
    assert "Install Microsoft's Visual C++ runtime" in problem.message


def test_crash_keeps_what_was_solved(store, workers):
    def crash_after_one(label, done, total):
        if done == 1:
            workers[0].kill()

    boards = [board(1, ONE_SUIT_EACH), board(2, FREAK)]
    (first, second), (problem,), complete = analyse(store, *boards, progress=crash_after_one)
    assert (first.table, second, problem.code, complete) == (
        ONE_SUIT_EACH_TABLE,
        None,
        "solver-crashed",
        False,
    )


def start_script(body, **options):
    header = """
        import sys
        from pathlib import Path
        from acblmerge.analysis.analyser import Analyser
        from acblmerge.support.store import Store
        from acblmerge.support.problems import Problems
        from tests.support.analysis import *
    """
    command = [sys.executable, "-c", textwrap.dedent(header) + textwrap.dedent(body)]
    return subprocess.Popen(command, cwd=CHECKOUT, stdout=subprocess.PIPE, encoding="utf-8", **options)


def test_endplay_stays_out_of_the_building_process(store):
    body = f"""
        with Analyser(Store(Path({str(store.folder)!r}))) as analyser:
            analyser.analyse(event_of(board(1, ONE_SUIT_EACH)), Problems())
        print(analyser.complete, sorted({{"endplay", "numpy", "matplotlib"}} & sys.modules.keys()))
    """
    assert start_script(body).communicate()[0] == "True []\n"


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and process groups")
@pytest.mark.parametrize("ending", ["ctrl-c", "parent-killed"])
def test_worker_ends_with_its_parent_in_the_middle_of_a_freak(store, tmp_path, ending):
    # The worker is made to inherit the script's standard error, so that pipe closes only when both are gone.
    body = f"""
        import signal, subprocess
        signal.signal(signal.SIGINT, signal.default_int_handler)
        subprocess.DEVNULL = None
        say = lambda label, done, total: done and print("busy", flush=True)
        with Analyser(Store(Path({str(store.folder)!r})), progress=say) as analyser:
            analyser.analyse(event_of(board(1, ONE_SUIT_EACH), board(2, FREAK)), Problems())
    """
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    parent = start_script(body, stderr=subprocess.PIPE, start_new_session=True, env=environment)
    assert parent.stdout.readline() == "busy\n"
    if ending == "ctrl-c":
        os.killpg(parent.pid, signal.SIGINT)
    else:
        parent.kill()
    _, errors = parent.communicate(timeout=10)
    assert errors.count("KeyboardInterrupt") == (1 if ending == "ctrl-c" else 0)
