"""Game files, several events, teams, unusual scores, and files that belong to another game."""

import json
from dataclasses import replace
from decimal import Decimal

from msgspec import structs

from acblmerge.exports.pbn import write_pbn
from acblmerge.model.boards import Mark
from acblmerge.model.contracts import PassOut
from sample_data.simulation import Special, TeamGame, shuffled_deals
from sample_data.writers.bws import write_bws
from tests.support.classic import GAME, REPORT, classic, dealt_game, lay_out, links, read
from tests.support.reports import grid_report
from tests.support.running import save, small_game


def dump(folder, *flags):
    classic(folder, *flags, "-dm", "out.json")
    return json.loads(read(folder / "out.json"))


def test_a_game_file_gives_the_same_boards_as_its_report_and_finds_its_bws(tmp_path):
    lay_out(tmp_path, dealt_game())
    from_report, from_file = (dump(tmp_path, "-r", name, "-b") for name in ("260302A.txt", "260302.ACA"))
    for number, board in from_file["boards"].items():
        assert sorted(board["results"], key=str) == sorted(from_report["boards"][number]["results"], key=str)
        assert {len(result) for result in board["results"]} == {11}
    assert len(from_file["boards"]) == 15


def test_each_event_gets_a_page(tmp_path):
    save(tmp_path, small_game(), small_game(name="Novice Pairs", sections=("C",), seed=4))
    result = classic(tmp_path, "-r", "260302.ACA", "-o", "-dm")
    assert "<h1>Open Pairs</h1>" in read(tmp_path / "260302.htm")
    assert "<h1>Novice Pairs</h1>" in read(tmp_path / "260302-c.htm")
    assert json.loads(read(tmp_path / "260302-c.json"))["event"]["sections"] == ["C"]
    assert "gets a page of its own: 260302-c.htm" in result.err

    printed = classic(tmp_path, "-r", "260302.ACA")
    assert printed.out == read(tmp_path / "260302.htm")
    assert "Add -o to get a page for Novice Pairs" in printed.err


def test_sections_scored_apart_share_their_boards_in_the_json(tmp_path):
    save(tmp_path, small_game(sections=("A", "B"), scored_together=False))
    results = dump(tmp_path, "-r", "260302.ACA")["boards"]["1"]["results"]
    assert sorted(result[3] for result in results) == ["A1N", "A2N", "A3N", "B1N", "B2N", "B3N"]


def test_a_team_report_is_replaced_by_its_game_file(tmp_path):
    save(tmp_path, small_game(), TeamGame(section="B").play())
    header = "EVENT>Swiss Teams |SESSION>Monday Aft |SECTION> B\nDATE>March 2, 2026 |CLUB NO.>999001\n"
    body = "DIR> Maud |GAME>VICTORY POINT\nROUNDS> 4 |BDS/RD> 6\nTEAMS> 8\n 1 Ann Abel\n"
    (tmp_path / "260302A.txt").write_text(header + body, encoding="ascii")
    result = classic(tmp_path, *REPORT, "-fs", "-w", "-dm")
    assert "[game-file-used]" in result.err
    assert "Round by round" in result.out
    document = json.loads(read(tmp_path / "260302A.json"))
    assert document.keys() == {"creator", "version", "event", "teams", "players"}
    assert sorted(team["seed"] for team in document["teams"].values()) == [1, 2, 3, 4, 5, 6, 7, 8]
    assert len(document["players"]) == 32


def test_wrong_deals_are_left_out_unless_trusted(tmp_path):
    lay_out(tmp_path, dealt_game())
    deals, group = shuffled_deals(15, seed=2), dealt_game().groups[0]
    wrong = replace(group, boards=tuple(structs.replace(b, deal=deals[b.number]) for b in group.boards))
    (tmp_path / "hands.pbn").write_bytes(write_pbn(dealt_game(), wrong))
    result = classic(tmp_path, *GAME, "-b", "-g")
    assert "[deals-do-not-fit]" in result.err
    assert "GIB" not in links(result.out)
    assert not (tmp_path / "hands.gib").exists()
    assert links(classic(tmp_path, *GAME, "-b", "-g", "--trust-hands").out)["GIB"] == "hands.gib"


def test_another_games_bws_is_left_out(tmp_path):
    lay_out(tmp_path, dealt_game())
    other = small_game(tables=5, deals=shuffled_deals(15, seed=2))
    (tmp_path / "260302A.BWS").write_bytes(write_bws([other]))
    result = classic(tmp_path, *GAME, "-b")
    assert "[bws-does-not-fit]" in result.err
    assert result.out == classic(tmp_path, *GAME).out


def test_an_average_is_not_a_pass_out_and_each_side_keeps_its_own_matchpoints(tmp_path):
    """The original wrote AVE+ as 0, and gave East-West the top less North-South's matchpoints."""
    specials = [Special(1, Mark.AVERAGE_PLUS, Mark.AVERAGE_PLUS), Special(2, play=PassOut())]
    lay_out(tmp_path, small_game(specials=specials))
    boards = dump(tmp_path, *REPORT)["boards"]
    [average] = [result for result in boards["1"]["results"] if result[0] == "AVE+"]
    assert min(average[1:3]) >= 1.2  # at least 60% of a top of 2, for both
    assert 0 in [result[0] for result in boards["2"]["results"]]


def test_the_recap_has_both_sides_own_matchpoints_and_the_adjustment(tmp_path, visit):
    specials = [Special(1, Mark.AVERAGE_PLUS, Mark.AVERAGE_PLUS)]
    event = small_game(specials=specials, adjustments={f"A{n}E": Decimal("-0.5") for n in (1, 2, 3)})
    [ew] = [r.ew for r in next(event.boards()).results if r.ew.score is Mark.AVERAGE_PLUS]
    [pair] = [entry for entry in event.entries if entry.id == ew.entry]
    save(tmp_path, event)
    classic(tmp_path, "-r", "260302.ACA", "-o")
    page = visit(f"{(tmp_path / '260302.htm').as_uri()}#pair-{pair.id}")
    assert f"{ew.matchpoints:.2f}" in page.locator("#sheet tr", has_text="AVE+").inner_text()
    recap = page.locator("#sheet").inner_text()
    assert "-0.50" in recap
    assert f"{pair.percent}%" in recap


def test_a_board_grid_gives_each_side_alone(tmp_path):
    (tmp_path / "260302A.txt").write_bytes(grid_report(small_game()).encode("cp1252"))
    results = dump(tmp_path, *REPORT)["boards"]["1"]["results"]
    assert {tuple(result[3:]) for result in results} == {
        *((f"{n}N", None) for n in (1, 2, 3)),
        *((None, f"{n}E") for n in (1, 2, 3)),
    }


def test_sections_with_different_deals_get_their_own_files(tmp_path):
    first = dealt_game()
    second = small_game(tables=5, sections=("C",), seed=3, deals=shuffled_deals(15, seed=2))
    parts = {part: getattr(first, part) + getattr(second, part) for part in ("sections", "entries", "groups")}
    save(tmp_path, replace(first, **parts))
    (tmp_path / "260302A.BWS").write_bytes(write_bws([first, second], hand_record=True))
    found = links(classic(tmp_path, "-r", "260302.ACA", "-b", "-p", "-dm").out)
    assert (found["PBN (section A)"], found["PBN (section C)"]) == ("260302.pbn", "260302-c.pbn")
    assert str(next(second.boards()).deal) in read(tmp_path / "260302-c.pbn")
    assert {"4", "4-c"} <= json.loads(read(tmp_path / "260302.json"))["boards"].keys()
