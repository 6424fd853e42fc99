import pytest

from acblmerge.exports.workbook import worksheet, write_workbook
from acblmerge.publish.last_check import check_names_nobody_hidden
from acblmerge.support.problems import InputError

HIDDEN = ["Zoë O’Neil-Ærø", "Ann Abel", "jack"]
SHOWN = ["Mary Ann Abel", "Bo Abel", "Ann Cole"]


@pytest.mark.parametrize(
    ("path", "data"),
    [
        ("index.html", b"<b>ANN&nbsp;ABEL</b>"),
        ("index.html", b"Zo&euml; O&#39;Neil-&AElig;r&oslash;"),
        ("index.html", b'<a href="?pname=Ann%20Abel">'),
        ("index.html", "The Ann Abel’s Cup".encode()),
        ("results.json", rb'{"name":"Zo\u00eb O\u2019Neil-\u00c6r\u00f8"}'),
        ("players.tsv", b"Abel, Ann\t3"),
        ("hands.pbn", '[North "Zoë O\'Neil-Ærø"]'.encode("latin-1")),
        ("schedule.ics", b"SUMMARY:Ann Ab\r\n el Cup"),
        ("races/2026-ann-abel-cup.html", b""),
        ("season.xlsx", write_workbook([worksheet("Players", ["player"], [["Ann Abel"]])])),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_hidden_name_is_refused_however_it_is_written(path, data):
    with pytest.raises(InputError, match=f"{path} would name"):
        check_names_nobody_hidden([("help.html", b"Help"), (path, data)], HIDDEN, SHOWN)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Mary Ann Abel", SHOWN),
        ("Bo Abel, Ann Cole", SHOWN),
        ("Joann Abel and Ann Abelard led the jack", []),
        ("Ann Abel", ["Ann Abel"]),
    ],
)
def test_other_peoples_names_pass(text, shown):
    check_names_nobody_hidden([("index.html", text.encode())], HIDDEN, shown)
    with pytest.raises(InputError):
        check_names_nobody_hidden([("index.html", f"{text}. Zoe ONeil Aero".encode())], HIDDEN, shown)
