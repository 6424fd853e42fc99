import datetime as dt
import re
from pathlib import Path

import pytest

from acblmerge.settings.read import parse_settings, read_settings
from acblmerge.settings.starter import starter_settings
from acblmerge.support.problems import InputError

FILE = Path("club/club.yaml")


def refusal(text):
    with pytest.raises(InputError) as raised:
        parse_settings(text, FILE)
    return raised.value.problem.message


def test_every_line_of_the_starter_works_once_uncommented():
    lines = re.sub(r"^# (?=[a-z_]+:|  )", "", starter_settings(), flags=re.MULTILINE)
    settings = parse_settings(lines, FILE)
    assert (settings.name, settings.color, settings.hold_hands) == ("Riverside Bridge Club", "#14594a", True)
    assert settings.hide == ("Ann Example", "1234567")
    assert settings.aliases == (("Bob Example", "Robert Example"),)
    assert settings.photos == Path("club/photos")
    assert len(settings.key) == 32
    assert parse_settings(starter_settings(), FILE).key != settings.key


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_by_notepad_reads_the_same(tmp_path, encoding):
    path = tmp_path / "club.yaml"
    path.write_bytes("name: Café Club\t\r\nhide:\r\n  - Zoë O’Dea\r\n\x1a".encode(encoding))
    assert (read_settings(path).name, read_settings(path).hide) == ("Café Club", ("Zoë O’Dea",))


@pytest.mark.parametrize("quote", ["", "'", '"'])
def test_a_windows_path_keeps_its_backslashes_however_it_is_quoted(quote):
    settings = parse_settings(f"sources:\n  - {quote}C:\\new\\ACBLSCOR\\table{quote}", FILE)
    assert settings.sources[0].as_posix().endswith("C:/new/ACBLSCOR/table")


def test_values_are_taken_as_typed():
    settings = parse_settings(
        "colour: #A1B\nkey: 0123\nname: No\nhide: J234567\nseason:\n  start: 2026-1-5", FILE
    )
    assert (settings.color, settings.key, settings.name) == ("#aa11bb", "0123", "No")
    assert settings.hide == ("J234567",)
    assert settings.season.start == dt.date(2026, 1, 5)


@pytest.mark.parametrize("date", ["2026/01/15", "1/15/2026", "15.01.2026", "Jan 15, 2026"])
def test_a_tab_indent_and_an_unmistakable_date_are_accepted(date):
    assert parse_settings(f"season:\n\tstart: {date}", FILE).season.start == dt.date(2026, 1, 15)


def test_an_empty_file_or_value_means_the_defaults():
    assert parse_settings("hide:\nphotos:\n", FILE) == parse_settings("# nothing", FILE)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("name: A\nhdie:\n  - B", "line 2: there is no setting called `hdie`. Did you mean `hide`?"),
        (
            "season:\n  min_session: 3",
            "line 2: there is no setting called `min_session`. Did you mean `min_sessions`",
        ),
        ("season:\n  event: a\n  hide: B", "Remove the spaces"),
        ("hide: A\nname: B\nhide: C", "line 3: `hide` is already set on line 1"),
        ("name: A\nhide:\tB", "line 2 (hide:\tB) has a tab"),
        ("hide:\n  -Ann Abel\n  -Bob Baker", "one person to a line"),
        ("hide:\n  - Ann Abel\n    Bob Baker", "one person to a line"),
        ("hide:\n  - Ann Abel\n  - #K263181", "line 3: `hide` must be a name or number after each dash"),
        ("hide: #K263181", "with no # before it"),
        ("hide: Ann Abel, Bob Baker", "one person to a line"),
        ("hide:\n  - 123456", "line 2: `hide` must be a name or a seven-character ACBL number"),
        ("name: Bridge: The Club", "second colon"),
        ("name:Club", "space after the colon"),
        ('photos: "my\\new"', "single quotes"),
        ('photos: "my\\photos"', "backslash inside double quotes"),
        ('name: "\\UE8888888"', "backslash inside double quotes"),
        ("publish_pdf: maybe", "true or false"),
        ("home_link: javascript:alert(1)", "starts with https://"),
        ("color: red;}", "a color"),
        ("season: {start: 01/02/2026}", "year first"),
        ("format: 2\nnew_thing: 1", "newer acblmerge"),
        ("name: !!python/object/apply:os.getcwd []", "one piece of text"),
        ("name: " + "[" * 5000, "nested more than"),
        ("a: &a [x]\nb: [" + "*a," * 200 + "]", "aliases"),
        ("#" * 300_000, "larger than"),
        ("name: \x00", "not plain text"),
    ],
    ids=lambda value: value[:24],
)
def test_a_slip_is_named_with_its_file_and_line(text, said):
    message = refusal(text)
    assert said in message
    assert message.startswith(str(FILE))
