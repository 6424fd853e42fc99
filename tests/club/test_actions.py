import datetime as dt
import json
import shutil
from dataclasses import replace
from decimal import Decimal

import pytest
from msgspec import structs

from acblmerge.model.boards import Mark
from acblmerge.publish.manifest import read_manifest
from acblmerge.readers.sources import read_source
from sample_data.archive import make_archive
from sample_data.simulation import Special
from sample_data.writers.bws import write_bws
from tests.support.running import (
    SAMPLE_CLUB,
    SHOWPIECE,
    address,
    contents,
    filed,
    new_club,
    ok,
    renamed,
    run,
    save,
    save_with_hands,
    set_up,
    showpiece_files,
    small_game,
)

pytestmark = pytest.mark.usefixtures("unsolved")


@pytest.fixture
def club(tmp_path):
    return new_club(tmp_path / "club")


@pytest.fixture
def inbox(tmp_path):
    return tmp_path / "in"


def results(club):
    [path] = (club / "site").glob("20*-a/results.json")
    return json.loads(path.read_bytes())


def games(club):
    return sorted(path.name for path in (club / "site").glob("20*"))


def corrected(event):
    first, *rest = event.entries
    renamed = structs.replace(
        first, players=(structs.replace(first.players[0], first_name="Corrected"), first.players[1])
    )
    return replace(event, entries=(renamed, *rest), changed=event.changed + dt.timedelta(hours=12))


def test_init_asks_nothing_and_never_replaces_settings(tmp_path):
    ok("init", cwd=tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["club.yaml", "games", "site"]
    before = contents(tmp_path)
    ok("init", tmp_path)
    assert contents(tmp_path) == before
    ok("build", cwd=tmp_path)
    assert b"No games have been published yet" in (tmp_path / "site" / "index.html").read_bytes()


def test_add_outside_a_club_folder_points_to_init(tmp_path, inbox):
    result = run("add", save(inbox, small_game()), cwd=tmp_path)
    assert (result.status, "acblmerge init" in result.err) == (1, True)


def test_a_site_kept_up_by_add_equals_a_fresh_build(tmp_path, inbox, monkeypatch):
    club = new_club(tmp_path / "club", "lead_analysis: false\nsite_address: example.org")
    first, second, third = make_archive(inbox, 3)
    first_session = small_game(9, session_count=2)
    later = [save(inbox, first_session), save(inbox, small_game(10, previous=first_session))]
    for files in ([third], [first], save_with_hands(inbox, 2), later[1:], [second, later[0]]):
        ok("add", *files, cwd=club)
    ok("add", save(inbox, corrected(first_session)), cwd=club)
    ok("remove", "2020-01-08", cwd=club)
    third.unlink()
    monkeypatch.setenv("ACBLMERGE_CACHE", str(tmp_path / "empty cache"))
    ok("build", "-o", tmp_path / "from-games", cwd=club)
    ok("build", inbox, "-o", tmp_path / "from-originals", "--config", club / "club.yaml")
    assert contents(club / "site") == contents(tmp_path / "from-games")
    assert read_manifest(club / "site") == read_manifest(tmp_path / "from-originals")


def test_a_correction_keeps_the_address_and_the_replaced_original(club, inbox):
    late = save(inbox, small_game(specials=[Special(2, Mark.LATE, Mark.LATE)]))
    original = late.read_bytes()
    assert "provisional" in ok("add", late, cwd=club).err
    assert b"Provisional" in (club / "site" / "index.html").read_bytes()
    assert "Updated" in ok("add", save(inbox, renamed(small_game(), "Renamed Pairs")), cwd=club).out
    assert games(club) == [address(2)]
    assert (results(club)["event"]["name"], results(club)["event"]["provisional"]) == ("Renamed Pairs", False)
    assert original in contents(club / "games").values()


def test_adding_the_same_game_twice_changes_nothing(club, inbox):
    files = showpiece_files(inbox).values()
    ok("add", *files, cwd=club)
    before = contents(club), contents(inbox)
    assert "No game was added or changed" in ok("add", *files, cwd=club).out
    assert (contents(club), contents(inbox)) == before


def test_files_can_come_one_at_a_time_and_outlast_a_correction(club, inbox):
    files = showpiece_files(inbox)
    for suffix in (".aca", ".pbn", ".bws"):
        ok("add", files[suffix], cwd=club)
    whole = results(club)
    assert all(
        "deal" in board and any("lead" in r for r in board["results"]) for board in whole["boards"][:2]
    )
    name = whole["pairs"][0]["players"][0]["name"].split()[-1].encode("cp1252")
    files[".aca"].write_bytes(files[".aca"].read_bytes().replace(name, b"X" * len(name)))
    ok("add", files[".aca"], cwd=club)
    assert results(club)["boards"] == whole["boards"]
    assert results(club)["pairs"] != whole["pairs"]


def test_wrong_hands_are_not_filed_unless_trusted(club, inbox):
    game = showpiece_files(inbox)[".aca"]
    wrong = shutil.copy(min((SAMPLE_CLUB / "games").rglob("*.pbn")), inbox / "hands.pbn")
    assert "[deals-do-not-fit]" in ok("add", game, wrong, cwd=club).err
    assert "deal" not in results(club)["boards"][0]
    ok("add", game, wrong, "--trust-hands", cwd=club)
    ok("build", cwd=club)
    assert "deal" in results(club)["boards"][0]
    ok("add", game, "--no-hands", cwd=club)
    assert "deal" not in results(club)["boards"][0]


def test_deals_from_an_earlier_game_are_pointed_out(club, inbox):
    hands = showpiece_files(inbox)[".pbn"]
    ok("add", save(inbox, small_game(2)), hands, "--trust-hands", cwd=club)
    for command in ("check", "add"):
        said = ok(command, save(inbox, small_game(16)), hands, "--trust-hands", cwd=club).err
        assert "March 2, 2026" in said and "[deals-repeated]" in said


@pytest.mark.parametrize("suffix", [".aca", ".bws"])
def test_a_damaged_file_is_refused_and_the_good_one_stays(club, inbox, suffix):
    files = showpiece_files(inbox)
    ok("add", *files.values(), cwd=club)
    before = contents(club)
    files[suffix].write_bytes(files[suffix].read_bytes()[:5000])
    result = run("add", *files.values(), cwd=club)
    assert (result.status, files[suffix].name in result.err) == (1, True)
    assert contents(club) == before


def test_a_good_copy_mends_a_game_that_was_damaged_in_the_archive(club, inbox):
    game = save(inbox, small_game())
    ok("add", game, cwd=club)
    site = contents(club / "site")
    (filed(club, address(2)) / game.name).write_bytes(b"")
    assert run("build", cwd=club).status == 1
    ok("add", game, cwd=club)
    assert contents(club / "site") == site


def test_mending_a_game_keeps_its_other_files_and_choices(club, inbox):
    files = showpiece_files(inbox)
    ok("add", *files.values(), "--no-hands", cwd=club)
    [folder] = (club / "games").glob("20*")
    before = contents(folder)
    (folder / files[".aca"].name).write_bytes(b"")
    ok("add", files[".aca"], files[".bws"], cwd=club)
    assert contents(folder) == before | {f".damaged-{files['.aca'].name}": b""}


def test_add_alone_takes_what_is_new_or_changed_in_the_sources(club, inbox):
    assert "sources:" in run("add", cwd=club).err
    set_up(club, "sources:\n  - ..\\in\\results\n  - ..\\in\\hands")
    save(inbox / "results", small_game(2))
    files = showpiece_files(inbox / "results")
    (inbox / "hands").mkdir()
    (inbox / "hands" / "notes.txt").write_text("Order more cards", encoding="utf-8")
    late_hands = files[".pbn"].rename(inbox / files[".pbn"].name)
    assert ok("add", cwd=club).out.count("Added") == 3, "the second file holds two events"
    assert "No game was added" in ok("add", cwd=club).out

    late_hands.rename(inbox / "hands" / late_hands.name)
    save(inbox / "results", corrected(small_game(2)))
    save(inbox / "results", small_game(3))
    said = ok("add", cwd=club).out
    assert (said.count("Added"), said.count("Updated")) == (1, 3)
    assert late_hands.name in contents(filed(club, games(club)[-2]))

    ok("remove", address(3), cwd=club)
    save(inbox / "results", renamed(small_game(2), "Unnamed"))  # an older backup, never seen before
    passed_over = ok("add", cwd=club)
    assert "No game was added" in passed_over.out and "[older-not-added]" in passed_over.err


def test_remove_keeps_the_originals_and_naming_the_file_brings_the_game_back(club, inbox):
    kept, gone = save(inbox, small_game(2)), save(inbox, small_game(3))
    ok("add", kept, gone, cwd=club)
    site = contents(club / "site")
    ok("remove", f"https://example.org/{address(3)}/index.html", cwd=club)
    assert games(club) == [address(2)]
    ok("add", filed(club, address(3)) / gone.name, cwd=club)
    assert contents(club / "site") == site


def test_one_event_of_a_file_can_be_removed(club, inbox):
    events = small_game(), small_game(name="Novices", sections=("B",), seed=4)
    ok("add", save(inbox, *events), cwd=club)
    ok("remove", events[1].address, cwd=club)
    game = save(inbox, corrected(events[0]), events[1])
    assert "stays off the site" in ok("add", game, cwd=club).out
    assert games(club) == [address(2)]
    ok("add", game, cwd=club)
    assert games(club) == [event.address for event in events]
    assert "[event-dropped]" in ok("add", save(inbox, events[0]), cwd=club).err
    assert games(club) == [address(2)]


def test_remove_does_not_guess(club, inbox):
    ok("add", save(inbox, small_game(2)), save(inbox, small_game(3)), cwd=club)
    assert "[game-ambiguous]" in run("remove", "2026-03", cwd=club).err
    assert address(3) in run("remove", "last night", cwd=club).err
    assert len(games(club)) == 2


def test_a_game_copied_into_games_by_hand_is_built_and_can_be_removed(club):
    save(club / "games", small_game(adjustments={"A1N": Decimal(-1)}))
    ok("build", cwd=club)
    assert games(club) == [address(2)]
    ok("remove", address(2), cwd=club)
    assert games(club) == []


def test_another_game_at_the_same_address_does_not_replace_the_first(club, inbox):
    ok("add", save(inbox, small_game(seed=1)), cwd=club)
    before = contents(club)
    refused = run("add", save(inbox / "laptop", small_game(seed=2)), cwd=club)
    assert (refused.status, f"acblmerge remove {address(2)}" in refused.err) == (1, True)
    assert contents(club) == before


def test_going_back_to_an_earlier_version_is_done_with_a_warning(club, inbox):
    ok("add", save(inbox, corrected(small_game())), cwd=club)
    assert "[older-added]" in ok("add", save(inbox, small_game()), cwd=club).err
    assert "Corrected" not in json.dumps(results(club))


def test_events_that_move_to_files_of_their_own_all_stay(club, inbox):
    events = small_game(), small_game(name="Novices", sections=("B",), seed=4)
    ok("add", save(inbox, *events), cwd=club)
    apart = [save(inbox / event.address, corrected(event)) for event in events]
    assert ok("add", *apart, cwd=club).err == ""
    assert games(club) == [event.address for event in events]
    ok("add", save(inbox, *events), cwd=club)
    ok("add", apart[1], cwd=club)  # now alone in the folder that is named for the other
    ok("add", apart[0], cwd=club)
    assert games(club) == [event.address for event in events]


def test_a_game_is_corrected_after_being_sorted_into_a_year(club, inbox):
    ok("add", save(inbox, small_game()), cwd=club)
    (club / "games" / "2026").mkdir()
    (folder := filed(club, address(2))).rename(club / "games" / "2026" / folder.name)
    assert ok("build", cwd=club).err == ""
    assert ok("add", save(inbox, corrected(small_game())), cwd=club).err == ""
    assert "Corrected" in json.dumps(results(club))


def test_a_correction_keeps_the_contracts_of_a_game_copied_in_by_hand(club, inbox):
    hands = read_source(SHOWPIECE / "260413.pbn").content
    event = small_game(deals={board.number: board.deal for board in hands.boards})
    save(club / "games" / "march", event)
    (club / "games" / "march" / "table.bws").write_bytes(write_bws([event]))
    ok("add", save(inbox, corrected(event)), cwd=club)
    assert "Corrected" in json.dumps(results(club))
    assert "contract" in results(club)["boards"][0]["results"][0]
    ok("remove", "2026-03-02", cwd=club)
    assert games(club) == []


def test_a_game_whose_files_are_lost_can_be_removed(club, inbox):
    ok("add", save(inbox, small_game(2)), save(inbox, small_game(3)), cwd=club)
    shutil.rmtree(filed(club, address(2)))
    assert "[would-drop-games]" in run("build", cwd=club).err
    ok("remove", address(2), cwd=club)
    assert games(club) == [address(3)]


def test_naming_nothing_that_can_be_used_is_a_failure(club, inbox):
    files = showpiece_files(inbox)
    (inbox / "none").mkdir()
    files[".bws"].write_bytes(files[".bws"].read_bytes()[:5000])
    for path, said in (
        (inbox / "none", "nothing-to-add"),
        (files[".pbn"], "nothing-to-add"),
        (files[".bws"], "BWS"),
    ):
        result = run("add", path, cwd=club)
        assert (result.status, said in result.err) == (1, True)


def test_the_right_hands_outlast_wrong_ones_and_come_back_after_no_hands(club, inbox):
    files = showpiece_files(inbox)
    ok("add", files[".aca"], files[".pbn"], "--no-hands", cwd=club)
    ok("add", files[".aca"], files[".pbn"], cwd=club)
    assert "deal" in results(club)["boards"][0]
    wrong = shutil.copy(min((SAMPLE_CLUB / "games").rglob("*.pbn")), inbox / "hands.pbn")
    said = ok("add", files[".aca"], wrong, cwd=club).err
    assert f"The hands come from {files['.pbn'].name}" in said and "has no hands" not in said


def test_a_game_copied_in_by_hand_can_have_its_held_hands_released(club):
    set_up(club, "hold_hands: true")
    shutil.copytree(SAMPLE_CLUB / "games" / "2026-03-19", club / "games" / "march")
    ok("build", cwd=club)
    assert results(club)["boards"] == []
    assert "Released the hands of 2026-03-19" in ok("release", cwd=club).out
    assert "deal" in results(club)["boards"][0]


def test_check_agrees_with_the_site_about_hands_that_were_trusted(tmp_path):
    club, files = new_club(tmp_path / "club"), showpiece_files(tmp_path / "stick")
    other_hands = SHOWPIECE.parent / "2026-03-19" / "260319.pbn"
    ok("add", files[".aca"], other_hands, "--trust-hands", cwd=club)
    checked = ok("check", "games", cwd=club)
    assert "260319.pbn (" in checked.out
    assert "[deals-do-not-fit]" not in checked.err
