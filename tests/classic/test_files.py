"""Default names, and never overwriting an input."""

import shutil

import pytest

from tests.support.classic import GAME, REPORT, classic, dealt_game, lay_out, links, players, read
from tests.support.running import contents, run


@pytest.fixture
def folder(tmp_path):
    return lay_out(tmp_path, dealt_game())


def made_by(folder, *flags):
    """Return the run and its new files, having checked that no old one changed."""
    before = contents(folder)
    result = run("classic", *flags, cwd=folder)
    after = contents(folder)
    assert {name: after[name] for name in before} == before
    return result, after.keys() - before.keys()


def test_defaults_replace_the_extension_and_are_found_in_any_case(folder):
    (folder / "hands.pbn").rename(folder / "260302a.v2.PBN")
    (folder / "260302A.txt").rename(folder / "260302A.V2.TXT")
    (folder / "260302A.BWS").rename(folder / "260302A.v2.Bws")
    (folder / "260302.ACA").rename(folder / "260302.aca")
    (folder / "260302A.V2.PDF").write_bytes(b"%PDF-1.4")
    result, new = made_by(folder, "-h", "260302a.v2.pbn", "-r", "-b", "-o", "-g", "-l", "-dm", "-pdf", "-fs")
    assert (result.status, result.out) == (0, "")
    assert new == {f"260302a.v2.{extension}" for extension in ("htm", "gib", "lin", "json")}
    html = read(folder / "260302a.v2.htm")
    assert 'id="fsbar"' in html
    assert " N =" in html
    assert [links(html)[label] for label in ("GIB", "LIN", "PDF")] == [
        "260302a.v2.gib",
        "260302a.v2.lin",
        "260302A.V2.PDF",
    ]


def test_the_page_goes_to_standard_output_without_o(folder):
    result, new = made_by(folder, *GAME, "-c", "2")
    assert not new
    classic(folder, *GAME, "-o")
    assert result.out == read(folder / "260302A.htm")


@pytest.mark.parametrize("name", [(), ("HANDS.PBN",), ("./x/../hands.pbn",)])
def test_the_input_pbn_is_kept_and_the_page_links_to_the_new_one(folder, name):
    (folder / "x").mkdir()
    result, [new] = made_by(folder, *GAME, "-p", *name)
    assert result.status == 0
    assert new.lower() == "hands.new.pbn"
    assert links(result.out)["PBN"] == new
    assert f"{new} instead" in result.err


def test_a_second_run_writes_the_same_files(folder):
    classic(folder, *GAME, "-p", "-o")
    assert made_by(folder, *GAME, "-p", "-o")[1] == set()


def test_a_text_report_is_its_own_text_download(folder):
    result, new = made_by(folder, *REPORT, "-txt")
    assert (result.status, new) == (0, set())
    assert links(result.out)["Text"] == "260302A.txt"


def test_the_text_download_has_no_acbl_numbers(folder):
    lay_out(folder, dealt_game(), numbers=True)
    result, new = made_by(folder, *REPORT, "-txt")
    assert new == {links(result.out)["Text"]} == {"260302A.new.txt"}
    expected = (folder / "260302A.txt").read_bytes()
    for player in players(dealt_game()):
        expected = expected.replace((player.number or " " * 7).encode(), b" " * 7)
    assert (folder / "260302A.new.txt").read_bytes() == expected != (folder / "260302A.txt").read_bytes()


def test_an_html_report_is_kept_and_gives_plain_text(folder):
    text = (folder / "260302A.txt").read_bytes()
    (folder / "260302A.txt").unlink()
    (folder / "260302A.HTM").write_bytes(b"<html><pre>" + text + b"</pre></html>")
    result, new = made_by(folder, "-r", "260302A.htm", "-o", "-txt")
    assert (result.status, new) == (0, {"260302A.new.htm", "260302A.txt"})
    assert (folder / "260302A.txt").read_bytes() == text


def test_two_outputs_with_one_name_are_both_written(folder):
    result, new = made_by(folder, *GAME, "-g", "out.dat", "-l", "OUT.dat")
    assert new == {"out.dat", "OUT.new.dat"}
    assert "the output of -g" in result.err
    assert read(folder / "OUT.new.dat").startswith("vg|")


@pytest.mark.parametrize(
    "flags",
    [("-ih", "own.htm", "-o", "own.htm"), ("-pdf", "own.htm", "-o", "own.htm"), ("-o", "260302.ACA")],
    ids=["inserted", "linked", "game-file-that-was-not-read"],
)
def test_other_files_are_not_overwritten_either(folder, flags):
    (folder / "own.htm").write_text("<!-- ours -->", encoding="utf-8")
    result, new = made_by(folder, *REPORT, *flags)
    assert (result.status, len(new)) == (0, 1)


@pytest.mark.parametrize(
    ("flags", "code"),
    [
        (("-h", "hnads.pbn", *REPORT), "flag-file-missing"),
        (("-h", "hands.pbn", "-r"), "flag-file-missing"),
        ((*REPORT, "-ieb", "foot.htm"), "flag-file-missing"),
        (("-h", "260302A.txt", "-r", "hands.pbn"), "wrong-kind-of-file"),
        ((*REPORT, "-b", "empty.bws"), "file-empty"),
        ((*GAME, "-g", "-dm", "absent/x.json"), "output-impossible"),
    ],
)
def test_nothing_is_written_if_a_named_file_cannot_be_used(folder, flags, code):
    (folder / "empty.bws").touch()
    result, new = made_by(folder, *flags, "-o")
    assert (result.status, new) == (1, set())
    assert result.err.count(f"[{code}]") == 1


def test_a_full_disk_leaves_the_old_page_whole(folder, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    classic(folder, *REPORT, "-o")
    monkeypatch.setattr("os.fsync", fail)
    result, new = made_by(folder, *GAME, "-o")
    assert (result.status, new) == (1, set())
    assert "[disk-full]" in result.err


@pytest.mark.parametrize(("flag", "name"), [("-b", "260302A.BWS"), ("-fs", "260302.ACA")])
def test_a_missing_default_is_an_error_but_the_page_is_made(folder, flag, name):
    (folder / name).unlink()
    result, new = made_by(folder, *REPORT, flag, "-o")
    assert (result.status, new) == (1, {"260302A.htm"})
    assert name.lower() in result.err.lower()


def test_links_are_bare_names_made_safe_for_a_url(folder):
    (folder / "web").mkdir()
    assert links(classic(folder, *GAME, "-g", "web/game #1.gib").out)["GIB"] == "game%20%231.gib"


def test_a_hand_record_alone_is_converted_without_an_invented_date(folder):
    classic(folder, *GAME, "-g", "played.gib")
    shutil.copy(folder / "played.gib", folder / "dealt.gib")
    result, new = made_by(folder, "-h", "dealt.gib", "-p", "-l")
    assert (result.status, result.out, new) == (0, "", {"dealt.pbn", "dealt.lin"})
    pbn = read(folder / "dealt.pbn")
    assert '[Date "????.??.??"]' in pbn
    assert all(f'[Deal "{board.deal}"]' in pbn for board in dealt_game().boards())


def test_a_game_files_standings_do_not_replace_a_report_of_the_same_name(folder):
    (folder / "260302A.txt").rename(folder / "260302.txt")
    assert made_by(folder, "-r", "260302.ACA", "-txt")[1] == {"260302.new.txt"}
