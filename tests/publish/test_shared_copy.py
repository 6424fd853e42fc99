"""Sharing over each transport, against real servers. Other tests share by folder and plain FTP."""

import pytest

from acblmerge.publish.passwords import VARIABLE
from tests.support.computers import Computer
from tests.support.running import QUICK, new_club, save, small_game


@pytest.mark.parametrize("host", ["sftp", "vsftpd", "git"], indirect=True)
def test_a_second_computer_joins_and_both_publish(host, tmp_path, monkeypatch):
    monkeypatch.setenv(VARIABLE, host.password)
    desk = Computer(new_club(tmp_path / "desk", f"{QUICK}upload:\n  to: '{host.address}'"))
    laptop = Computer(tmp_path / "laptop")
    desk.ok("add", save(tmp_path / "inbox", small_game(2)), "--no-upload")
    desk.ok("share")
    laptop.ok("join", host.address, code=desk.ok("share", "--new-code").out.splitlines()[-1])
    laptop.ok("add", save(tmp_path / "inbox", small_game(9)))
    assert "The site has 2 games" in desk.ok("build").out
    website = {path: data for path, data in host.files().items() if path != ".nojekyll"}
    assert website == desk.site() == laptop.site()
