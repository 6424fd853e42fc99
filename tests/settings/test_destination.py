from pathlib import Path

import pytest

from acblmerge.settings.edit import edited
from acblmerge.settings.read import parse_settings
from acblmerge.support.problems import InputError

FILE = Path("club/club.yaml")


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        (
            "sftp://ann@example.org/www/my%20results",
            ("sftp", "ann", "example.org", 22, "/www/my results", False),
        ),
        (
            "FTPS://ann@club.org@ftp.example.org:990",
            ("ftps", "ann@club.org", "ftp.example.org", 990, "", False),
        ),
        ("ftp://ann@example.org:2121/a@b", ("ftp", "ann", "example.org", 2121, "/a@b", False)),
        ("https://example.org/club/results", ("https", "", "example.org", 443, "/club/results", True)),
        ("git@example.org:club/results.git", ("ssh", "git", "example.org", 22, "club/results.git", True)),
        ("git+ssh://git@[::1]:2222/r", ("ssh", "git", "::1", 2222, "/r", True)),
        ("..\\Dropbox\\www", ("", "", "", 0, str(Path("club/../Dropbox/www")), False)),
        ("pages.git", ("", "", "", 0, str(Path("club/pages.git")), True)),
    ],
)
def test_an_address_is_taken_apart(address, expected):
    to = parse_settings(f"upload:\n  to: {address}", FILE).upload.to
    assert (to.scheme, to.user, to.host, to.port, to.path, to.is_git) == expected


@pytest.mark.parametrize(
    "lines",
    [
        "to: sftp://ann:s3cret@example.org/www",
        "to: ftps://ann@club.org:s3cret@example.org/www",
        "to: ftp://ann:s3cret/#?@example.org/www",
        "to: ftp://ann:12/s3cret@example.org/www",
        "to: https://ghp_s3cret@example.org/club/results",
        "to: ann:s3cret@example.org/www",
        "to: 'sftp://ann:s3cret@example.org/www",
        "password: s3cret",
        "password: s3cret: x",
    ],
)
def test_a_password_is_refused_and_not_repeated(lines):
    with pytest.raises(InputError, match="line 2") as raised:
        parse_settings(f"upload:\n  {lines}\n", FILE)
    assert "s3cret" not in raised.value.problem.message


@pytest.mark.parametrize(
    "address",
    [
        "ftp.example.org/www",
        "ann@example.org:www",
        "sftp://example.org/",
        "s3://b",
        "sftp://a@b:x/",
        "ftp://a@b/%0d%0aX",
    ],
)
def test_a_slip_is_not_taken_for_a_folder(address):
    with pytest.raises(InputError, match="`to` must be"):
        parse_settings(f"upload:\n  to: {address}", FILE)


def test_the_window_replaces_the_whole_entry_and_nothing_else():
    before = b"upload:\n  to: old\n  branch: pages\n\n# Ours\nname: Elm\n"
    assert edited(before, FILE, {"upload": {"to": "new"}}) == b"upload:\n  to: 'new'\n\n# Ours\nname: Elm\n"
    assert edited(before, FILE, {"upload": {}}) == b"upload:\n\n# Ours\nname: Elm\n"
