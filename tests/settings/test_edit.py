import codecs
from pathlib import Path

import pytest

from acblmerge.settings.edit import edited
from acblmerge.settings.read import parse_settings
from acblmerge.settings.starter import starter_settings
from acblmerge.support.problems import InputError

PATH = Path("club.yaml")


def changed(text, **changes):
    return edited(text.encode("utf-8"), PATH, changes).decode("utf-8")


@pytest.mark.parametrize(
    ("before", "changes", "after"),
    [
        ("# a\nname: Old  # b\n# c\nkey: 0123\n", {"name": "New"}, "# a\nname: 'New'  # b\n# c\nkey: 0123\n"),
        ("name: 'A # B' # why\n", {"name": "O'Hara: #1"}, "name: 'O''Hara: #1' # why\n"),
        ("name:   # later\nkey: k\n", {"name": "New"}, "name: 'New'   # later\nkey: k\n"),
        ("name: >\n  Long\n  # 1\n\nkey: k\n", {"name": "New"}, "name: 'New'\n\nkey: k\n"),
        ("Colour: #abc # ours\n", {"color": "#123456"}, "Colour: '#123456' # ours\n"),
        ("logo: a.png\nkey: k", {"logo": ""}, "logo:\nkey: k\n"),
        ("", {"hold_hands": True}, "hold_hands: true\n"),
        ("  key: k\n", {"name": "New"}, "  key: k\n  name: 'New'\n"),
        ("# name: Example\n\nkey: k\n", {"name": "New"}, "# name: Example\nname: 'New'\n\nkey: k\n"),
        ("hide:\n# name: x\n  - A B\n", {"name": "New"}, "hide:\n# name: x\n  - A B\nname: 'New'\n"),
        ("hide: [A B]  # shy\n", {"hide": ["A B", "C D"]}, "hide:  # shy\n  - 'A B'\n  - 'C D'\n"),
        ("hide: A B\n", {"hide": []}, "hide:\n"),
        (
            "hide:  # shy\n- A B  # asked in May\n# moved away\n- C D\n\n# next\nkey: k\n",
            {"hide": ["A B", "E F"]},
            "hide:  # shy\n- A B  # asked in May\n# moved away\n- 'E F'\n\n# next\nkey: k\n",
        ),
        ("hide:\n  - A B\nkey: k\n", {"hide": []}, "hide:\nkey: k\n"),
        ("hide:\n\t- A B\n", {"hide": ["A B", "C D"]}, "hide:\n\t- A B\n  - 'C D'\n"),
        (
            'sources:\n  - "C:\\ACBLSCOR"\n',
            {"sources": ["C:\\ACBLSCOR", "D:\\new"]},
            "sources:\n  - \"C:\\ACBLSCOR\"\n  - 'D:\\new'\n",
        ),
    ],
)
def test_only_the_named_setting_changes(before, changes, after):
    assert changed(before, **changes) == after


def test_the_starter_keeps_every_line_and_its_key():
    before = starter_settings()
    after = changed(before, name="Café", sources=["C:\\Hands"], hide=["Ann Abel"], color="#102030")
    remaining = iter(after.splitlines())
    assert all(line in remaining for line in before.splitlines())
    settings = parse_settings(after, PATH)
    assert (settings.name, settings.hide, settings.color) == ("Café", ("Ann Abel",), "#102030")
    assert settings.key == parse_settings(before, PATH).key != ""


@pytest.mark.parametrize(
    ("encoding", "mark"),
    [("utf-8", b""), ("cp1252", b""), ("utf-8-sig", codecs.BOM_UTF8), ("utf-16", codecs.BOM_UTF8)],
)
def test_a_file_from_notepad_keeps_its_line_endings_and_accents(encoding, mark):
    after = edited("# Zoë\r\nname: Old\r\n".encode(encoding), PATH, {"name": "Łódź"})
    assert after == mark + "# Zoë\r\nname: 'Łódź'\r\n".encode()


def test_a_value_cannot_add_a_setting():
    settings = parse_settings(changed("key: k\n", name="A'\nheader_html: '<b>"), PATH)
    assert (settings.name, settings.header_html) == ("A' header_html: '<b>", "")


@pytest.mark.parametrize(
    ("before", "changes", "code"),
    [
        ("key: k\n", {"color": "green"}, "settings-invalid"),
        ("key: k\n", {"hide": ["12345"]}, "settings-invalid"),
        ("hyde: A B\n", {"name": "New"}, "settings-invalid"),
        ("{name: Old, key: k}\n", {"name": "New"}, "settings-not-saved"),
        ("name: &n Old\nfooter_html: *n\n", {"name": "New"}, "settings-not-saved"),
    ],
)
def test_nothing_doubtful_is_saved(before, changes, code):
    with pytest.raises(InputError) as raised:
        changed(before, **changes)
    assert raised.value.problem.code == code
