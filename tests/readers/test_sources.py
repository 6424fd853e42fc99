import hashlib
import io
import os
import random
import re
import zipfile
from pathlib import Path

import pytest

from acblmerge.model.sources import Foreign, HandRecord, Pdf, Results, TableLog, Unusable
from acblmerge.readers.hands import pbn
from acblmerge.readers.sources import read_source
from acblmerge.support import limits
from acblmerge.support.problems import Severity
from tests.support.hand_files import deals, made_deals, small_files
from tests.support.jet_files import JetFile

SAMPLE_CLUB = Path(__file__).resolve().parents[2] / "sample_data" / "club"
FILES = small_files()
PBN = FILES["ours.pbn"]
TEXTS = ["ours.pbn", "ours.gib", "ours.lin"]


@pytest.fixture
def saved(tmp_path):
    def save(name, data, size=None):
        (tmp_path / name).write_bytes(data)
        if size:
            os.truncate(tmp_path / name, size)
        return read_source(tmp_path / name)

    return save


def samples(suffix):
    return sorted(path for path in SAMPLE_CLUB.rglob("*") if path.suffix.lower().startswith(suffix))


def assert_unusable(source, expected, code):
    (problem,) = source.problems
    assert (source.content, problem.severity, problem.code) == (Unusable(expected), Severity.ERROR, code)
    assert source.path.name in problem.message


@pytest.mark.parametrize("original", FILES)
@pytest.mark.parametrize("name", ["copy", "copy.txt", "260302.ACM", "copy.pdf"])
def test_content_decides_whatever_the_name(saved, original, name):
    source = saved(name, FILES[original])
    record = source.content.hand_records[0] if original.endswith("bws") else source.content
    assert (deals(record), source.problems) == (made_deals(1, 2, 3), ())
    assert source.digest == hashlib.sha256(FILES[original]).hexdigest()


def test_a_game_file_under_another_name(saved):
    assert isinstance(saved("hands.pbn", samples(".ac")[0].read_bytes()).content, Results)


def test_a_real_report_as_text_and_as_html(saved, corpus):
    data = (corpus / "reports/260126M.txt").read_bytes()
    text, html = saved("results.doc", data), saved("results", b"<html><pre>\n" + data + b"</pre></html>")
    assert isinstance(text.content, Results)
    assert text.content == html.content


def test_a_pdf_is_known_by_its_digest(saved):
    source = saved("printout", b"%PDF-1.4\n" + PBN)
    assert (source.content, source.digest) == (Pdf(), hashlib.sha256(b"%PDF-1.4\n" + PBN).hexdigest())


def test_every_file_of_the_sample_club_reads_without_a_message():
    for suffix, kind in {
        ".pbn": HandRecord,
        ".bws": TableLog,
        ".pdf": Pdf,
        ".yaml": Foreign,
        ".jpg": Foreign,
    }.items():
        assert {(type(s.content), s.problems) for s in map(read_source, samples(suffix))} == {(kind, ())}


def test_the_sample_clubs_trick_tables_are_believed():
    assert all(board.table for path in samples(".pbn") for board in read_source(path).content.boards)


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: ("% Café\r\n" + text).encode("cp1252"),
        lambda text: text.replace("\r\n", "\r\r\n").encode(),
        lambda text: text.replace("\r\n", "\r\n\r\n").encode(),
        lambda text: text.replace("\r\n", "\r").encode(),
        lambda text: text.rstrip().encode() + b"\x1a",
        lambda text: text.lower().encode(),
        lambda text: re.sub("T(?=[2-9.,| :HDC])(?! +[0-9])|T(?= [2-9]+[.])", "10", text).encode(),
        lambda text: (text + "\r\nSent from my phone. Good luck, all!").encode(),
    ],
    ids=[
        "bom",
        "utf-16",
        "utf-16-bare",
        "1252",
        "cr-cr-lf",
        "double-spaced",
        "cr",
        "ctrl-z",
        "lower",
        "ten",
        "trailer",
    ],
)
def test_text_as_people_save_it_reads_like_a_clean_file(saved, name, change):
    assert (
        saved("changed", change(FILES[name].decode())).content.boards
        == saved(name, FILES[name]).content.boards
    )


def zipped(data):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("hands.pbn", data)
    return buffer.getvalue()


def members_database():
    file = JetFile(4)
    file.add_table("Members", {"Name": str}, [{"Name": "Ann Abel"}])
    return bytes(file)


STRANGERS = {
    "minutes.docx": zipped(PBN),
    "minutes.doc": bytes.fromhex("d0cf11e0a1b11ae1") + bytes(500) + b"\r" + PBN,
    "minutes.rtf": b"{\\rtf1\n" + PBN,
    "party.jpg": b"\xff\xd8\xff\xe0" + random.Random(1).randbytes(5000),
    "members.mdb": members_database(),
    "notes.txt": b"Board 3... ask Ann. See https://example.org/?lin=st||md|3SAKQ|",
    "agenda.txt": b"[Board meeting]\n... ... ... ...",
    "empty.txt": b"",
    "index.html": b'<!doctype html>\n<html lang="en" data-root="">\n<p>Summary for Pair 3</p><pre>\n' + PBN,
    "260302M.htm": b'<html lang="en" data-root="../"><div id="ACBLmerge"><pre>\nEVENT>Open Pairs |\n',
    "lesson.html": b"<html><pre>\n" + PBN,
    "._260302.ACM": b"\0\5\x16\7" + bytes(100),
    "codec.acm": b"MZ" + bytes(100),
}


@pytest.mark.parametrize("name", STRANGERS)
def test_unrelated_files_are_passed_over_in_silence(saved, name):
    source = saved(name, STRANGERS[name])
    assert (source.content, source.problems) == (Foreign(), ())


@pytest.mark.parametrize(
    "start", [b"\0\0\0\x18ftypmp42", b"%PDF-1.4", members_database()], ids=["mp4", "pdf", "mdb"]
)
def test_a_huge_unrelated_file_is_not_read_to_its_end(saved, start):
    source = saved("huge", start, size=limits.FILE_BYTES + 1)
    assert (source.content, source.digest, source.problems) == (Foreign(), "", ())


OUR_NAMES = {
    **dict.fromkeys(("260302.ACM", "260302 (1).ace", "260302M.txt"), Results),
    "260302M.BWS": TableLog,
    **{f"hands.{suffix}": HandRecord for suffix in ("pbn", "DUP", "bri", "dge", "gib", "lin")},
}


@pytest.mark.parametrize(("name", "kind"), OUR_NAMES.items())
def test_a_file_named_as_ours_must_be_ours(saved, tmp_path, name, kind):
    assert_unusable(read_source(tmp_path / name), kind, "file-unreadable")
    assert_unusable(saved(name, b""), kind, "file-empty")
    assert_unusable(saved(name, bytes(4096)), kind, "file-empty")
    assert_unusable(saved(name, b"<html>404 Not Found</html>"), kind, "file-not-as-named")
    assert_unusable(saved(name, b"%PDF-1.4"), kind, "file-not-as-named")


def test_a_folder_named_as_ours_cannot_be_read(tmp_path):
    (tmp_path / "hands.pbn").mkdir()
    assert_unusable(read_source(tmp_path / "hands.pbn"), HandRecord, "file-unreadable")


def test_another_database_named_as_a_bws(saved):
    assert_unusable(saved("game.bws", members_database()), TableLog, "bws-damaged")


def test_a_damaged_file_of_ours_is_reported_under_any_name(saved):
    assert_unusable(saved("notes.txt", PBN[:100]), HandRecord, "hands-empty")


def test_a_file_of_ours_past_its_limit_is_refused_unread(saved):
    for source, kind in (
        (saved("notes.txt", PBN, size=limits.TEXT_BYTES + 1), HandRecord),
        (saved("game.bws", FILES["jet3.bws"], size=limits.FILE_BYTES + 1), TableLog),
    ):
        assert_unusable(source, kind, "file-too-large")
        assert source.digest == ""


def test_a_bug_in_a_reader_costs_only_that_file(saved, monkeypatch):
    monkeypatch.setattr(pbn, "parse", lambda *_: 1 / 0)
    assert_unusable(saved("hands.pbn", PBN), HandRecord, "reader-fault")


@pytest.mark.parametrize("padding", [b"", b" "])
def test_a_letter_saved_by_dos_does_not_spoil_the_rest_of_a_file(tmp_path, padding):
    (tmp_path / "hands").write_bytes(b"% M\x81ller\n" + small_files()["ours.pbn"] + padding)
    assert read_source(tmp_path / "hands").hand_records
