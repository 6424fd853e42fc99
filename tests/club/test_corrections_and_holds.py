"""Sequences that once lost a game or showed what was held back, on the real files that showed them."""

import io
import json
import os
import re
import shutil
import time
import zipfile
from xml.etree import ElementTree

import pytest
from PIL import Image

from acblmerge.app.files import file_id
from acblmerge.readers.sources import read_source
from tests.support import lives
from tests.support.lives import GameFile, seen_on
from tests.support.reports import traveller_report
from tests.support.running import QUICK, contents, filed, new_club, ok, run, save, set_up, small_game
from tests.support.running import renamed as called
from tests.support.window import Director, opened_window, upload

pytestmark = pytest.mark.usefixtures("unsolved")

JANUARY_19, JANUARY_26 = (f"2026-01-{day}-morning-100000-a" for day in (19, 26))
OPEN, NEWCOMERS = (f"2017-08-30-evening-163246-{section}" for section in ("ww", "yy"))
ALPHA = lives.address("Alpha", 2)


@pytest.fixture
def source(tmp_path):
    (tmp_path / "source").mkdir()
    return tmp_path / "source"


@pytest.fixture
def club(tmp_path, source):
    return new_club(tmp_path / "club", f"{QUICK}sources: ['{source}']")


@pytest.fixture
def director(club):
    with opened_window(club) as server:
        yield Director(server)


@pytest.fixture
def alpha(tmp_path):
    """A game file and its hand record, outside the source folder."""
    return GameFile(("Alpha",), 2).write(tmp_path / "stick")


def games(club):
    return sorted(path.parent.name for path in (club / "site").glob("20*/results.json"))


def deals(club, address):
    boards = json.loads((club / "site" / address / "results.json").read_bytes())["boards"]
    count = sum("deal" in board for board in boards)
    assert bool(count) == (club / "site" / address / "hands.pbn").exists()
    return count


def page(club, path):
    return (club / "site" / path).read_text(encoding="utf-8")


def files_with(club, text):
    return [path for path, data in contents(club / "site").items() if text.encode() in data]


def retyped(original, folder, *changes):
    """A copy of a game file with some of its texts changed. Each is stored after its length."""
    data = original.read_bytes()
    for old, new in changes:
        stored = bytes([len(old)]) + old.encode()
        assert stored in data
        typed = bytes([len(new)]) + new.encode()
        data = re.sub(
            re.escape(stored) + b"." * max(len(new) - len(old), 0),
            lambda _, typed=typed, stored=stored: typed.ljust(len(stored), b" "),
            data,
            flags=re.DOTALL,
        )
    folder.mkdir(exist_ok=True)
    (folder / original.name).write_bytes(data)
    return folder / original.name


def real(corpus, day, suffix):
    return next(p for p in (corpus / "complete" / f"2026-01-{day}").iterdir() if p.suffix.lower() == suffix)


# One game is on the site once, and gives way to no other.


def test_another_game_with_a_mistyped_date_is_refused(club, corpus, tmp_path):
    folder = corpus / "gamefiles" / "downeywhittier"
    ok("add", folder / "170816.ACM", cwd=club)
    before = contents(club)
    mistyped = retyped(folder / "170830.ACM", tmp_path, ("August 30, 2017", "August 16, 2017"))
    refused = run("add", mistyped, cwd=club)
    assert (refused.status, "another game: it has other scores" in refused.err) == (1, True)
    assert contents(club) == before


def test_a_corrected_date_moves_the_game_and_the_old_address_leads_to_it(club, corpus, tmp_path):
    right = corpus / "gamefiles" / "downeywhittier" / "170830.ACM"
    ok("add", retyped(right, tmp_path, ("August 30, 2017", "August 16, 2017")), cwd=club)
    assert "August 30, 2017, not Wednesday morning, August 16" in ok("add", right, cwd=club).out
    assert games(club) == ["2017-08-30-morning-106690-n"]
    assert "url=../2017-08-30-morning-106690-n/" in page(club, "2017-08-16-morning-106690-n/index.html")


def test_a_date_that_is_mended_twice_still_gives_one_game(club, source, alpha):
    ok("add", *alpha, save(club.parent, lives.event("Beta", 3)), "--hold-hands", cwd=club)
    for day in (3, 4):
        GameFile(("Alpha",), day, revision=day).write(source, hands=False)
    run("add", cwd=club)
    assert [(page.revision, page.says_held) for page in seen_on(club / "site")["Alpha"]] == [(4, True)]


def test_a_game_copied_in_by_hand_is_not_replaced_by_another(club, tmp_path):
    GameFile(("Alpha",), 2).write(club / "games", hands=False)
    assert "[address-taken]" in run("add", *GameFile(("Zeta",), 2).write(tmp_path), cwd=club).err
    assert list(seen_on(club / "site")) == ["Alpha"]


def test_a_withdrawn_event_gives_up_its_address_and_the_rest_of_its_file_stays(club, tmp_path):
    ok("add", *GameFile(("Beta", "Gamma"), 2).write(tmp_path / "first"), cwd=club)
    ok("remove", lives.address("Beta", 2), cwd=club)
    ok("add", *GameFile(("Alpha",), 2).write(tmp_path / "second"), cwd=club)
    ok("hold", ALPHA, cwd=club)
    seen = {name: page.deals for name, [page] in seen_on(club / "site").items()}
    assert seen == {"Alpha": 0, "Gamma": lives.BOARDS}


def test_a_game_file_with_one_event_of_a_report_leaves_the_other(club, tmp_path):
    events = [lives.event(name, 2) for name in ("Delta", "Epsilon")]
    (tmp_path / "260302A.txt").write_text("\f".join(map(traveller_report, events)), encoding="cp1252")
    ok("add", tmp_path / "260302A.txt", cwd=club)
    assert ok("add", save(tmp_path, lives.event("Delta", 2, revision=1)), cwd=club).err == ""
    assert {name: page.revision for name, [page] in seen_on(club / "site").items()} == {
        "Delta": 1,
        "Epsilon": 0,
    }


def test_two_files_that_correct_one_game_give_the_latest_of_each_event(club, source, tmp_path):
    ok("add", *GameFile(("Delta", "Epsilon"), 2).write(tmp_path / "stick"), cwd=club)
    GameFile(("Delta", "Epsilon"), 2, revision=1).write(source, hands=False)
    ok("add", source, save(tmp_path, lives.event("Delta", 2, revision=2)), cwd=club)
    seen = {name: (page.revision, page.deals) for name, [page] in seen_on(club / "site").items()}
    assert seen == {"Delta": (2, lives.BOARDS), "Epsilon": (1, lives.BOARDS)}


def test_a_half_copied_hand_record_does_not_replace_the_whole(club, source, corpus):
    for suffix in (".acm", ".pbn"):
        copy = shutil.copy(real(corpus, 19, suffix), source)
    ok("add", cwd=club)
    whole, text = deals(club, JANUARY_19), real(corpus, 19, ".pbn").read_bytes()
    for end in (text.index(b'[Board "3"]'), len(text) // 2):
        (source / copy).write_bytes(text[:end])
        assert "[copy-incomplete]" in run("add", cwd=club).err
        assert deals(club, JANUARY_19) == whole > 20


@pytest.mark.parametrize("trouble", ["games copied", "clock set back"])
def test_a_correction_is_taken_or_spoken_of_whatever_the_clock_says(club, source, tmp_path, trouble):
    [path] = GameFile(("Alpha",), 2).write(source, hands=False)
    ok("add", cwd=club)
    retyped(path, source, ("Rev0", "Rev1"))
    if trouble == "games copied":
        shutil.copytree((club / "games").rename(tmp_path / "old"), club / "games", copy_function=shutil.copy)
    else:
        os.utime(filed(club, ALPHA) / path.name, (time.time() + 1e6,) * 2)
    said = ok("add", cwd=club).err
    assert seen_on(club / "site")["Alpha"][0].revision == 1 or "[older-not-added]" in said


def test_a_file_from_the_future_hides_no_error(club, source):
    [path] = GameFile(("Alpha",), 2).write(source, hands=False)
    ok("add", cwd=club)
    for each in (path, *(filed(club, ALPHA)).iterdir()):
        os.utime(each, (time.time() + 1e8,) * 2)
    (source / "260309.ACA").write_bytes(path.read_bytes()[:900])
    result = run("add", cwd=club)
    assert (result.status, "260309.ACA" in result.err) == (1, True)


def test_her_own_zip_of_game_files_is_not_overwritten(club, alpha, tmp_path):
    with zipfile.ZipFile(tmp_path / "games.zip", "w") as zipped:
        zipped.write(alpha[0], alpha[0].name)
    before = (tmp_path / "games.zip").read_bytes()
    assert "[zip-not-ours]" in run("add", alpha[0], "--zip", tmp_path / "games.zip", cwd=club).err
    assert (tmp_path / "games.zip").read_bytes() == before


# Held hands appear only when she releases them.


def test_held_hands_are_still_held_after_withdrawal(club, alpha):
    ok("add", *alpha, "--hold-hands", cwd=club)
    ok("remove", ALPHA, cwd=club)
    assert "held back" in ok("add", *alpha, cwd=club).out
    assert not deals(club, ALPHA)


def test_the_hold_on_a_card_counts_when_every_game_is_published(director, club, source):
    GameFile(("Delta",), 1).write(source)
    tonight, _ = GameFile(("Alpha",), 20).write(source)
    director.go()
    done = director.click("Publish every game in the folders", hold=file_id(tonight))
    assert "The hands of Alpha Pairs are held back" in done.text
    assert [bool(deals(club, address)) for address in games(club)] == [True, False]


def test_asking_to_hold_a_public_game_holds_it_or_says_why_not(club, source):
    files = GameFile(("Alpha",), 2).write(source)
    ok("add", cwd=club)
    assert "acblmerge hold GAME" in ok("add", "--hold-hands", cwd=club).err
    for _ in range(2):
        assert ok("add", *files, "--hold-hands", cwd=club).err == ""
        assert not deals(club, ALPHA)


@pytest.mark.parametrize("how", ["setting", "command"])
def test_hands_that_come_late_are_held(director, club, source, alpha, how):
    if how == "setting":
        set_up(club, "hold_hands: true")
    else:
        ok("add", alpha[0], "--hold-hands", cwd=club)
    GameFile(("Alpha",), 2, revision=1).write(source, hands=False)
    director.go()
    director.click("Publish")
    assert "Release the hands" in director.go("games").buttons
    assert re.search(r'name="hold"[^>]* checked', director.drop(alpha[1]).html)
    assert "Its hands are held back" in director.click("Publish").text
    assert not deals(club, ALPHA)


def test_hands_that_are_chosen_can_be_held(director, club, source, alpha):
    ok("add", alpha[0], cwd=club)
    shutil.copy(alpha[1], source / "set 17.pbn")
    director.go(f"game?address={ALPHA}")
    assert "Hold the hands back" in director.click("Choose the hands").text
    assert "held back" in director.click("Publish with these hands", hold="yes").text
    assert not deals(club, ALPHA)


def test_a_copy_by_hand_shows_no_deals_that_are_held(club, alpha):
    ok("add", *alpha, "--hold-hands", cwd=club)
    ok("remove", ALPHA, cwd=club)
    GameFile(("Zeta",), 9).write(club / "games" / "march")
    ok("build", cwd=club)
    assert seen_on(club / "site")["Zeta"][0].says_held


def test_turning_the_setting_off_releases_nothing(director, club, source):
    set_up(club, "hold_hands: true")
    GameFile(("Alpha",), 2).write(club / "games" / "march")
    ok("build", cwd=club)
    director.post("settings", {"source": str(source)})
    ok("build", cwd=club)
    assert not deals(club, ALPHA)


# A hidden person stays hidden.


@pytest.mark.parametrize("left", ["", "name: Ours\n"])
def test_settings_that_are_empty_or_have_lost_their_key_stop_the_run(club, alpha, left):
    set_up(club, f"hide: [{lives.MAIDEN.name}]")
    ok("add", *alpha, cwd=club)
    before = contents(club / "site")
    (club / "club.yaml").write_text(left, encoding="utf-8")
    for command in (["build"], ["add", alpha[0]], ["build", "games", "-o", "site"], ["release"]):
        result = run(*command, cwd=club)
        assert (result.status, "[settings-lost]" in result.err) == (1, True)
    assert contents(club / "site") == before


def test_a_hidden_director_is_hidden_as_acblscore_cuts_her_name(club, corpus, tmp_path):
    changes = ("Pat Director", "Aoibheann Finner"), ("Open Pairs", "Memory of Aoibheann Finne")
    set_up(club, "hide: [Aoibheann Finneran]\nsite_address: example.org")
    ok("add", retyped(real(corpus, 26, ".acm"), tmp_path, *changes), real(corpus, 26, ".pbn"), cwd=club)
    assert files_with(club, "Memory of Name withheld")
    assert files_with(club, "Aoibheann Fin") == []


def test_a_part_of_a_name_or_a_slip_gets_a_suggestion(director, club, corpus):
    ok("add", real(corpus, 26, ".acm"), cwd=club)
    for typed in ("Crampsey", "Chad Cramsey"):
        director.go("players")
        asked = director.click("Hide this player", who=typed)
        assert "Do you mean Chad Crampsey?" in asked.text and 'class="success"' not in asked.html
    director.click("Hide Chad Crampsey")
    assert files_with(club, "Crampsey") == []


def test_field_strength_does_not_give_a_hidden_holding_away(club, tmp_path):
    event = small_game()
    hidden, *others = (player for entry in event.entries for player in entry.players)
    set_up(club, f"show_masterpoints: true\nhide: [{hidden.number}]")
    ok("add", save(tmp_path, event), cwd=club)
    strength = json.loads(page(club, f"{event.address}/results.json"))["field_strength"]
    assert strength["mean"] == pytest.approx(
        float(sum(p.masterpoints for p in others)) / len(others), abs=0.01
    )


# A withdrawn game comes back as it was, and a decision about one event changes no other.


@pytest.mark.parametrize("way", ["dropped", "button"])
def test_a_withdrawn_game_is_listed_and_comes_back_with_its_dropped_hands(director, club, alpha, way):
    director.drop(*alpha)
    director.click("Publish")
    before = contents(club / "site")
    director.post("withdraw", {"address": ALPHA})
    assert "Alpha Pairs" in director.go("games").text.partition("Withdrawn games")[2]
    if way == "dropped":
        director.drop(alpha[0])
    assert "Back on the site" in director.click("Publish" if way == "dropped" else "Bring it back").text
    assert contents(club / "site") == before


def test_a_correction_says_that_a_withdrawn_event_stays_off(director, club, source, corpus):
    original = corpus / "gamefiles" / "long-beach-bridge" / "170830.ACE"
    shutil.copy(original, source)
    ok("add", cwd=club)
    director.post("withdraw", {"address": NEWCOMERS})
    surname = read_source(original).events[0].entries[0].players[0].last_name
    retyped(original, source, (surname, "X" * len(surname)))
    assert "You withdrew Newcomer Pairs, and it stays off the site" in director.go().text
    assert "You withdrew Newcomer Pairs" in director.click("Publish").text
    assert games(club) == [OPEN]
    ok("restore", NEWCOMERS, cwd=club)
    assert games(club) == [OPEN, NEWCOMERS]


def test_removing_one_events_hands_leaves_the_others(director, club, corpus):
    game = corpus / "gamefiles" / "long-beach-bridge" / "170830.ACE"
    ok("add", game, real(corpus, 26, ".pbn"), "--trust-hands", cwd=club)
    director.go(f"game?address={NEWCOMERS}")
    director.click("Remove the hands")
    assert (bool(deals(club, OPEN)), deals(club, NEWCOMERS)) == (True, 0)


def test_both_events_of_a_file_copied_in_by_hand_go_and_come_back(club):
    GameFile(("Delta", "Epsilon"), 2).write(club / "games")
    ok("build", cwd=club)
    before = seen_on(club / "site")
    ok("remove", "2026-03-02", cwd=club)
    assert games(club) == []
    ok("restore", "2026-03-02", cwd=club)
    assert seen_on(club / "site") == before


def test_a_spare_copy_of_its_file_does_not_bring_one_withdrawn_event_back(club, tmp_path):
    ok("add", *GameFile(("Beta", "Gamma"), 2).write(tmp_path / "stick"), cwd=club)
    ok("remove", lives.address("Beta", 2), cwd=club)
    shutil.copytree(tmp_path / "stick", club / "games" / "spare")
    ok("build", cwd=club)
    assert list(seen_on(club / "site")) == ["Gamma"]
    ok("remove", lives.address("Gamma", 2), cwd=club)
    assert games(club) == []


def test_what_is_asked_for_a_refused_game_is_done_to_no_other(club, alpha, tmp_path):
    ok("add", *alpha, cwd=club)
    refused = run("add", *GameFile(("Zeta",), 2).write(tmp_path / "other"), "--no-hands", cwd=club)
    assert ("[address-taken]" in refused.err, deals(club, ALPHA)) == (True, lives.BOARDS)


def test_clearing_a_cards_hold_does_not_release_a_withdrawn_event(director, club, source):
    GameFile(("Delta", "Epsilon"), 2).write(source)
    ok("add", "--hold-hands", cwd=club)
    ok("remove", lives.address("Epsilon", 2), cwd=club)
    GameFile(("Delta", "Epsilon"), 2, revision=1).write(source)
    director.go()
    director.click("Publish", hold=[])
    assert "still held" in ok("restore", lives.address("Epsilon", 2), cwd=club).out
    assert [bool(deals(club, address)) for address in games(club)] == [True, False]


def test_a_withdrawn_games_files_cause_no_warning_about_the_next(director, club, source, corpus):
    shutil.copytree(corpus / "complete" / "2026-01-19", source, dirs_exist_ok=True)
    ok("add", cwd=club)
    ok("remove", JANUARY_19, cwd=club)
    shutil.copytree(corpus / "complete" / "2026-01-26", source, dirs_exist_ok=True)
    card = director.go()
    assert "260126M.BWS" in card.text and "260119" not in card.text


# What she is told is true.


def test_the_deals_in_the_bws_are_offered_in_place_of_a_wrong_hand_record(director, club, corpus, tmp_path):
    wrong = shutil.copy(real(corpus, 19, ".pbn"), tmp_path / "hands.pbn")
    files = real(corpus, 26, ".acm"), real(corpus, 26, ".bws")
    ok("add", *files, wrong, "--trust-hands", cwd=club)
    right = str(read_source(files[1]).hand_records[0].boards[0].deal).partition(":")[2]
    assert right not in page(club, f"{JANUARY_26}/hands.pbn")
    director.go(f"game?address={JANUARY_26}")
    offered = director.click("Choose other hands").text
    assert offered.index("260126M.BWS") < offered.index("Publish with these hands")
    assert "deals-do-not-fit" not in director.click("Publish with these hands").codes
    assert right in page(club, f"{JANUARY_26}/hands.pbn")


def test_a_game_without_hands_does_not_credit_the_bws_for_them(director, club, corpus, tmp_path):
    wrong = shutil.copy(real(corpus, 19, ".pbn"), tmp_path / "hands.pbn")
    director.drop(real(corpus, 26, ".acm"), real(corpus, 26, ".bws"), wrong)
    assert "260126M.BWS" in director.click("Choose other hands").text
    assert "hands come from" not in director.click("Publish without hands").text
    assert not deals(club, JANUARY_26)


def test_a_correction_is_shown_before_and_dated_after(director, club, source):
    set_up(club, "site_address: example.org")
    GameFile(("Beta", "Gamma"), 2).write(source)
    ok("add", cwd=club)
    events = [lives.event("Beta", 2, revision=1), lives.event("Gamma", 2)]
    save(source, *events)
    card = director.go().text
    assert "Beta Pairs, A1N: Rev1 Betason, not Rev0 Betason" in card
    assert card.count("260302 set b.pbn") == 1
    director.click("Publish")
    corrected = [bool(re.search(r"Corrected \w+", page(club, f"{e.address}/index.html"))) for e in events]
    assert corrected == [True, False]
    assert page(club, "feed.xml").count("Corrected") == 1


def test_a_placeholder_gets_a_name_and_any_game_can_be_renamed(director, club, corpus):
    ok("add", corpus / "gamefiles" / "long-beach-bridge" / "170614.ACA", cwd=club)
    before, address = games(club), "2017-06-14-afternoon-163246-y"
    assert "Wednesday Afternoon Pairs" in page(club, "index.html")
    assert "Event Name" not in page(club, f"{address}/index.html")
    for typed in ("6/14/2017", "6/14/17", "14.6.2017", "2017-06-14", "June 14"):
        assert "Wednesday Afternoon Pairs" in director.go(f"games?search={typed.replace(' ', '+')}").text
    assert "No game matches" in director.go("games?search=6/15/2017").text
    director.go(f"game?address={address}")
    director.click("Rename", name="Flag Day <Pairs>")
    assert (games(club), "Flag Day &lt;Pairs&gt;" in page(club, "index.html")) == (before, True)
    assert "called Wednesday Afternoon Pairs" in ok("rename", address, "", cwd=club).out


def test_notes_outlast_a_correction_and_name_nobody_hidden(director, club, alpha, tmp_path):
    set_up(club, f"hide: [{lives.NUMBER}]")
    ok("add", *alpha, cwd=club)
    director.go(f"game?address={ALPHA}")
    director.click("Add the note", board="0", text=f"Cake <b>by</b> {lives.MAIDEN.name}")
    director.post("note", {"address": ALPHA, "board": "3", "text": "Misdealt at table 2"})
    ok("add", *GameFile(("Alpha",), 3, revision=1).write(tmp_path / "later"), cwd=club)
    moved = lives.address("Alpha", 3)
    shown = page(club, f"{moved}/index.html")
    assert "Cake &lt;b&gt;by&lt;/b&gt; Name withheld" in shown and "Misdealt at table 2" in shown
    director.go(f"game?address={moved}")
    director.click("Remove the note")
    assert (files_with(club, "Cake"), len(files_with(club, "Misdealt"))) == ([], 1)


@pytest.mark.parametrize("way", ["command", "window"])
def test_a_warning_is_accepted_once_and_a_new_one_is_still_told(director, club, source, alpha, way):
    ok("add", *alpha, cwd=club)
    GameFile(("Zeta",), 3).write(source)
    director.go()
    assert director.click("Publish anyway").codes == ["deals-repeated"]
    assert "[deals-repeated]" in ok("build", cwd=club).err
    if way == "command":
        ok("accept", cwd=club)
    else:
        assert director.click("Do not tell me again").codes == []
    assert ok("build", "--strict", cwd=club).err == ""
    assert "[deals-repeated]" in ok("add", *GameFile(("Zeta",), 4, 1).write(source), cwd=club).err


def test_names_photos_the_pdf_and_the_address_need_no_yaml(director, club, source, tmp_path):
    ok("add", *GameFile(("Delta",), 2).write(tmp_path), *GameFile(("Beta",), 3).write(tmp_path), cwd=club)
    director.go("players")
    director.click("Join the names", other=lives.MAIDEN.name, shown=lives.MARRIED.name)
    assert files_with(club, lives.MAIDEN.last_name) == ["players/index.html"], "where it is searched for"
    (club / "faces").mkdir()
    director.go("settings")
    director.click("Save", name="Ours", publish_pdf="on", photos="faces")
    director.go("website")
    director.click("Save", way="", site_address="http://127.0.0.1:9/results")
    saved = director.window.club().settings
    assert (saved.publish_pdf, saved.photos, saved.site_address) == (
        True,
        club / "faces",
        "http://127.0.0.1:9/results/",
    )


# Damage and strange text.


def test_damage_within_the_manifest_gets_a_message(club, alpha):
    ok("add", *alpha, "--hold-hands", cwd=club)
    path = club / "site" / "acblmerge-manifest.json"
    path.write_bytes(path.read_bytes().replace(b'"2026-03-02"', b'"2026-13-45"'))
    assert "[manifest-damaged]" in run("add", *alpha, cwd=club).err


def test_the_window_has_a_way_out_when_a_games_folder_is_lost(director, club, alpha):
    ok("add", *alpha, "--hold-hands", cwd=club)
    shutil.rmtree(filed(club, ALPHA))
    assert director.post("update").codes == ["would-drop-games"]
    director.click("Take those games off the site")
    assert games(club) == []
    assert "held back" in ok("add", *alpha, cwd=club).out


def test_the_loss_of_an_original_is_not_passed_over_in_silence(club, alpha):
    ok("add", *alpha, cwd=club)
    (filed(club, ALPHA) / alpha[1].name).unlink()
    assert "[hands-lost]" in ok("build", cwd=club).err
    (filed(club, ALPHA) / alpha[0].name).unlink()
    assert "[game-lost]" in run("rename", ALPHA, "Cup", cwd=club).err
    ok("remove", ALPHA, cwd=club)
    assert run("restore", ALPHA, cwd=club).status == 1


def test_a_lost_manifest_is_named_as_the_cause(club, alpha):
    ok("add", *alpha, cwd=club)
    (club / "site" / "acblmerge-manifest.json").unlink()
    result = run("hold", ALPHA, cwd=club)
    assert (result.status, "[manifest-lost]" in result.err) == (1, True)


@pytest.mark.skipif(os.name == "nt", reason="every name on Windows is Unicode")
def test_names_that_are_not_utf_8_do_no_harm(tmp_path):
    odd = os.fsdecode(b"caf\xe9")
    club = new_club(tmp_path / odd / "club", f"{QUICK}sources: [../source]")
    game, hands = GameFile(("Alpha",), 2).write(tmp_path / odd / "source" / odd)
    game.rename(game.with_name(f"{odd}.ACA"))
    hands.rename(hands.with_name(f"{odd}.pbn"))
    (game.parent / f"{odd}2.ACA").write_bytes(b"")
    GameFile(("Zeta",), 3).write(club / "games" / odd)
    with opened_window(club) as server:
        director = Director(server)
        assert "Alpha Pairs" in director.go().text
        assert "Published" in director.click("Publish").text
        for path in ("games", "settings", "backup", f"game-hands?address={ALPHA}"):
            assert "window-fault" not in director.go(path).codes
    for command in (
        ["build"],
        ["check", "games"],
        ["accept"],
        ["hold", "2026-03-03"],
        ["release"],
        ["remove", ALPHA],
        ["restore", ALPHA],
    ):
        ok(*command, cwd=club)
    assert (len(games(club)), deals(club, ALPHA)) == (2, lives.BOARDS)
    ok("build", club / "games", "-o", tmp_path / odd / "site", "--zip", tmp_path / odd / "changes.zip")


def test_a_character_that_xml_forbids_does_not_break_the_feed(club, tmp_path):
    set_up(club, 'site_address: example.org\nname: "Our \\uffff Club"')
    event = small_game()
    set_up(club, f'aliases: {{{event.entries[0].players[0].name}: "Ann \\ufffe Abel"}}')
    ok("add", save(tmp_path, called(event, "Cup\x01")), cwd=club)
    assert "Club" in "".join(ElementTree.parse(club / "site" / "feed.xml").getroot().itertext())


def test_settings_keep_a_folders_comment_and_the_logo_after_a_slip(director, club, source, tmp_path):
    (club / "hands").mkdir()
    text = (club / "club.yaml").read_text(encoding="utf-8")
    listed = "sources:\n  # the old PC\n  - ../source  # ACBLscore"
    (club / "club.yaml").write_text(text.replace(f"sources: ['{source}']", listed), encoding="utf-8")
    picture = io.BytesIO()
    Image.new("RGB", (40, 40), "red").save(picture, "PNG")
    director.go("settings")
    kept = re.search(r'name="source" value="(.*?)"', director.page.html)[1]
    slip = director.click(
        "Save", name="Ours", source=[kept, "nowhere"], logo=upload("logo.png", picture.getvalue())
    )
    assert slip.codes == ["folder-unknown"]
    director.click("Save", name="Ours", source=[kept, "hands"])
    assert listed in (club / "club.yaml").read_text(encoding="utf-8")
    saved = director.window.club().settings
    assert (len(saved.sources), saved.logo.is_file()) == (2, True)
