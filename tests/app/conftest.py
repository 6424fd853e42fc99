import pytest

from tests.support.running import QUICK, new_club
from tests.support.window import Director, opened_window


@pytest.fixture
def source(tmp_path):
    (tmp_path / "GAMEFILE").mkdir()
    return tmp_path / "GAMEFILE"


@pytest.fixture
def club(tmp_path, source):
    return new_club(tmp_path / "club", f"{QUICK}sources: ['{source}']")


@pytest.fixture
def director(club):
    with opened_window(club) as server:
        yield Director(server)
