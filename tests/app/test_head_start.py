import threading

from acblmerge.analysis import solver
from acblmerge.app import head_start
from sample_data.simulation import shuffled_deals
from sample_data.writers.bws import write_bws
from tests.support.running import save, small_game


def test_deals_are_solved_while_the_card_is_read(director, club, source, tmp_path, monkeypatch):
    monkeypatch.setenv("ACBLMERGE_CACHE", str(tmp_path / "cold"))
    event = small_game(boards_per_round=1, deals=shuffled_deals(3))
    save(source, event).with_suffix(".bws").write_bytes(write_bws([event], hand_record=True))
    finished, solve = threading.Event(), head_start._solve
    monkeypatch.setattr(head_start, "_solve", lambda *given: solve(*given) or finished.set())
    director.go()
    assert finished.wait(60)
    monkeypatch.delattr(solver.Solver, "start")
    assert director.click("Publish").codes == []
    [results] = club.glob("site/*/results.json")
    assert results.read_text(encoding="utf-8").count('"double_dummy"') == 3
