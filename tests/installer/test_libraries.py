"""The installer takes what Windows needs, at the pinned versions. installer/try_setup.py tries the rest."""

from importlib.metadata import PackageNotFoundError, requires

import pytest

from installer.libraries import library_pins, needed_on_windows, own_requirements
from installer.licences import licences_text
from tests.support.browsing import write_files

MADE = {
    "store": ["vault; sys_platform == 'win32'", "bus; sys_platform == 'linux'", "fast; extra == 'speed'"],
    "vault": ["store", "backport; python_version < '3.12'"],
    "fast": [],
}


def made(names):
    return MADE


def test_markers_are_read_for_windows_and_its_python():
    pins = dict.fromkeys(MADE, "1.0")
    assert needed_on_windows(["Store>=1"], pins, made) == {"store", "vault"}
    assert needed_on_windows(["vault", "store[speed]"], pins, made) == {"store", "vault", "fast"}


@pytest.mark.parametrize("pins", [{"store": "1.0"}, {"store": "0.9", "vault": "1.0"}])
def test_a_library_without_a_pin_that_fits_stops_the_build(pins):
    with pytest.raises(SystemExit, match=r"constraints\.txt"):
        needed_on_windows(["store>=1"], pins, made)


def test_all_that_windows_needs_is_pinned():
    def installed_here(name):
        try:
            return requires(name) or []
        except PackageNotFoundError:
            return []

    needed = needed_on_windows(
        own_requirements(), library_pins(), lambda names: {name: installed_here(name) for name in names}
    )
    assert {"endplay", "colorama"} <= needed


def test_a_library_without_a_licence_stops_the_build(tmp_path):
    record = b"store-1.0.dist-info/METADATA,,\n"
    info = write_files(
        tmp_path / "store-1.0.dist-info", {"METADATA": b"Name: store\nVersion: 1.0\n", "RECORD": record}
    )
    with pytest.raises(SystemExit, match="No licence was found for store"):
        licences_text(tmp_path, tmp_path)
    write_files(info, {"licenses/MIT.txt": b"Free to all"})
    assert "store 1.0\n\nFree to all" in licences_text(tmp_path, tmp_path)
