from acblmerge.analysis import solver
from acblmerge.app.jobs import JobOutcome
from acblmerge.build.pipeline import BuildOptions
from acblmerge.club import actions
from sample_data.simulation import shuffled_deals
from sample_data.writers.bws import write_bws
from tests.support.running import save, small_game


def save_with_deals(folder, day):
    event = small_game(day, boards_per_round=1, deals=shuffled_deals(3, day))
    save(folder, event).with_suffix(".bws").write_bytes(write_bws([event], hand_record=True))


def tables(club):
    return [path.read_bytes().count(b'"double_dummy"') for path in sorted(club.glob("site/*/results.json"))]


def test_deals_are_solved_while_the_card_is_read(director, club, source, tmp_path, monkeypatch):
    monkeypatch.setenv("ACBLMERGE_CACHE", str(tmp_path / "cold"))
    save_with_deals(source, 2)
    director.go()
    director.window.jobs.background.thread.join(60)
    monkeypatch.delattr(solver.Solver, "start")
    assert director.click("Publish").codes == []
    assert tables(club) == [3]


def test_results_come_first_and_the_analysis_follows_unasked(director, club, source, tmp_path, monkeypatch):
    monkeypatch.setenv("ACBLMERGE_CACHE", str(tmp_path / "cold"))
    monkeypatch.setattr(actions, "BuildOptions", lambda **given: BuildOptions(**given, solving_seconds=0))
    save_with_deals(source, 2)
    jobs = director.window.jobs
    jobs.start("Adding", director.window.club(), lambda club: JobOutcome("Added", "", club.add([source])[1]))
    first = jobs.latest
    assert first.finished.wait(60) and len(first.outcome.built.unsolved) == 1
    jobs.background.thread.join(60)
    assert jobs.latest.finished.wait(60)
    assert (jobs.latest.outcome.built.unsolved, tables(club)) == ([], [3])
    jobs.latest = first
    assert "analysis of 1 older game is still to come" in director.go("progress").text
