"""What an upload sends and in which order, whatever state the server is in."""

import contextlib
import itertools
import json
import os
import shutil

import pytest

from acblmerge.publish import upload
from acblmerge.publish.behind import LogPosition
from acblmerge.publish.transports.folder import FolderServer
from acblmerge.publish.upload import UploadOptions
from acblmerge.support.problems import InputError
from tests.support.running import address
from tests.support.servers import Host
from tests.support.small_sites import after, assert_no_half_state, send, write_site

MANIFEST = "acblmerge-manifest.json"


class KilledError(BaseException):
    pass


@pytest.fixture
def host(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    (tmp_path / "www").mkdir()
    return Host(str(tmp_path / "www"), tmp_path / "www")


def watch(monkeypatch, before_each, *, renames_over=True):
    """Call `before_each` with the name and arguments of every request."""

    class Watched(FolderServer):
        def __getattribute__(self, name):
            method = super().__getattribute__(name)
            if name not in (
                "listing",
                "read",
                "write",
                "rename",
                "delete",
                "make_folder",
                "remove_empty_folder",
            ):
                return method

            def request(*arguments):
                try:
                    before_each(name, *arguments)
                except KilledError:
                    if name == "write":
                        method(arguments[0], arguments[1][:7])
                    raise
                refuses = name == "rename" and not renames_over and (self._top / arguments[1]).exists()
                return False if refuses else method(*arguments)

            return request

    monkeypatch.setattr(upload, "connect", Watched)


def stopped(club, host, **options):
    before = host.files()
    with pytest.raises(InputError) as raised:
        send(club, host, **options)
    assert host.files() == before
    return raised.value.problem.code


def test_tonights_page_goes_first_and_the_statistics_last(tmp_path, host):
    write_site(tmp_path, [1, 2], players=["ann", "bob"])
    send(tmp_path, host)
    write_site(tmp_path, [1, 2, 3], style="two", players=["ann", "bob", "cy"])
    assert send(tmp_path, host).sent == (
        "assets/two.0123456789.css",
        f"{address(3)}/results.json",
        f"{address(3)}/index.html",
        f"{address(2)}/index.html",
        f"{address(1)}/index.html",
        "players/cy.html",
        "index.html",
        "players/ann.html",
        "players/bob.html",
        "season/index.html",
    )


@pytest.mark.parametrize("renames_over", [True, False])
def test_a_run_killed_at_any_request_is_finished_by_the_next(tmp_path, host, monkeypatch, renames_over):
    """The next run has other files to send, and no memory of the killed one."""
    club, start = tmp_path / "club", tmp_path / "start"
    host.put("players/honours.html", b"ours")
    first = write_site(club, [1, 2], players=["ann"])
    send(club, host)
    shutil.copytree(host.folder, start)
    second = write_site(club, [2, 3], style="two", players=["cy"])
    shutil.copytree(club, later := tmp_path / "later")
    third = write_site(later, [2, 4], players=["ann"])
    knows_all = UploadOptions(log=LogPosition(off_the_site=[address(day) for day in range(1, 5)]))
    records = {path: path.read_bytes() for path in tmp_path.glob("*/.acblmerge-sent.json")}
    for moment in itertools.count():
        shutil.rmtree(host.folder)
        shutil.copytree(start, host.folder)
        for path, data in records.items():
            path.write_bytes(data)
        requests = itertools.count()

        def kill(*_, requests=requests, moment=moment):
            if next(requests) == moment:
                raise KilledError

        watch(monkeypatch, kill, renames_over=renames_over)
        try:
            send(club, host)
            break
        except KilledError:
            if renames_over:
                assert_no_half_state(host.files(), first, second)
        send(later, host, options=knows_all)
        assert host.files() == third | {"players/honours.html": b"ours"}, moment
        assert {path.name for path in host.folder.glob("2026*")} == {address(2), address(4)}, moment
    assert moment > 25


def test_a_killed_first_upload_carries_on_where_it_stopped(tmp_path, host):
    def kill(label, done, total):
        if (label, done) == ("Uploading", 7):
            raise KilledError

    site = write_site(tmp_path, range(1, 6))
    with pytest.raises(KilledError):
        send(tmp_path, host, kill)
    assert len(send(tmp_path, host).sent) == len(site) - 1 - 7
    assert host.files() == site


def test_a_server_that_was_tampered_with_or_put_back_is_mended(tmp_path, host):
    write_site(tmp_path, [1])
    send(tmp_path, host)
    shutil.copytree(host.folder, tmp_path / "backup")
    site = write_site(tmp_path, range(1, 41))
    send(tmp_path, host)
    shutil.rmtree(host.folder / address(4))
    for day in range(5, 31):
        (host.folder / address(day) / "results.json").unlink()
    host.put("index.html", site["index.html"][:9])
    host.put("assets/one.0123456789.css", b"won")
    os.utime(host.folder / MANIFEST, (1e9, 1e9))
    send(tmp_path, host, options=UploadOptions(check_all=True))
    assert host.files() == site
    shutil.rmtree(host.folder)
    shutil.copytree(tmp_path / "backup", host.folder)
    send(tmp_path, host)
    assert host.files() == site


def test_an_edit_that_keeps_the_size_and_is_dated_like_the_manifest_is_found(tmp_path, host):
    site = write_site(tmp_path, [1])
    send(tmp_path, host)
    host.put("index.html", site["index.html"].replace(b"afternoon", b"AFTERNOON"))
    for name in ("index.html", MANIFEST):
        os.utime(host.folder / name, (1e9, 1e9))
    assert send(tmp_path, host, options=UploadOptions(check_all=True)).sent == ("index.html",)


@pytest.mark.parametrize("manifest", [None, b'{"format": 1, "fil', b'{"format": 1, "files": {"../own": ""}}'])
def test_a_lost_or_damaged_manifest_is_replaced(tmp_path, host, manifest):
    (tmp_path / "own").write_bytes(b"outside")
    write_site(tmp_path, [1, 2])
    send(tmp_path, host)
    host.put(MANIFEST, manifest) if manifest else (host.folder / MANIFEST).unlink()
    site = write_site(tmp_path, [2, 3], players=["bob"])
    send(tmp_path, host)
    assert (host.files(), (tmp_path / "own").exists()) == (site, True)


def test_without_a_manifest_another_computers_game_is_still_safe(tmp_path, host):
    write_site(tmp_path / "newer", [1, 2])
    send(tmp_path / "newer", host)
    host.put(MANIFEST, b"")
    write_site(tmp_path, [1])
    assert stopped(tmp_path, host) == "upload-behind"


def test_a_computer_that_lacks_an_entry_of_the_log_sends_nothing(tmp_path, host):
    write_site(tmp_path, [1], players=[])
    send(tmp_path, host, options=after("a1", "b2"))
    site = write_site(other := tmp_path / "other", [1, 2])
    assert stopped(other, host, options=after("a1", "c3")) == "upload-behind"
    send(other, host, options=after("a1", "b2", "c3"))
    assert (host.files(), [path.name for path in host.folder.glob("*.txt")]) == (
        site,
        ["acblmerge-log-c3.txt"],
    )


def test_a_site_that_came_by_hand_is_taken_over_only_by_the_folder_that_built_it(tmp_path, host):
    for path, data in write_site(tmp_path, [1], players=[]).items():
        host.put(path, data)
    write_site(other := tmp_path / "other", [1])
    assert stopped(other, host) == "upload-behind"
    site = write_site(tmp_path, [1, 2])
    send(tmp_path, host)
    assert host.files() == site


def test_a_page_that_the_webmaster_has_replaced_stays_until_she_says(tmp_path, host):
    write_site(tmp_path, [1])
    send(tmp_path, host)
    hers = {"index.html": b"<h1>Welcome</h1>", "season/index.html": b"<h1>Our season</h1>"}
    for path, data in hers.items():
        host.put(path, data)
    for days in ([1, 2], [1, 2], [2, 3]):
        site = write_site(tmp_path, days)
        assert "index.html and season/index.html" in send(tmp_path, host).question.problem.message
        assert host.files() | {MANIFEST: b""} == site | hers | {MANIFEST: b""}
    assert send(tmp_path, host, options=UploadOptions(overwrite=True)).question is None
    assert host.files() == site


@pytest.mark.parametrize(
    "path", ["index.html", "Index.html", "assets", "season/index.html/mine", "players/ann.html"]
)
def test_a_file_of_the_webmasters_is_never_replaced(tmp_path, host, path):
    write_site(tmp_path, [1])
    host.put(path, b"mine")
    assert stopped(tmp_path, host) == "upload-in-the-way"


def test_a_newer_manifest_and_an_edited_site_stop_it_before_any_change(tmp_path, host):
    write_site(tmp_path, [1])
    (tmp_path / "site/season/index.html").write_bytes(b"edited")
    assert stopped(tmp_path, host) == "upload-not-built"
    host.put(MANIFEST, json.dumps({"format": 99}).encode())
    assert stopped(tmp_path, host) == "newer-format"


def test_two_computers_at_once_leave_a_site_that_the_next_run_of_either_mends(tmp_path, host, monkeypatch):
    """The second has all that the first has and more, and runs between any two requests of the first."""
    first, second, start = tmp_path / "first", tmp_path / "second", tmp_path / "start"
    write_site(first, [1])
    send(first, host, options=after("a1"))
    shutil.copytree(host.folder, start)
    write_site(first, [1], style="two")
    site = write_site(second, [1, 2], style="six")
    for moment in itertools.count():
        shutil.rmtree(host.folder)
        shutil.copytree(start, host.folder)
        requests = itertools.count()

        def interrupt(*_, requests=requests, moment=moment):
            if next(requests) == moment:
                send(second, host, options=after("a1", "b2", "c3"))

        watch(monkeypatch, interrupt)
        with contextlib.suppress(InputError):
            send(first, host, options=after("a1", "b2"))
        if next(requests) <= moment:
            break
        send(second, host, options=after("a1", "b2", "c3"))
        assert host.files() == site, moment
    assert moment > 20


def test_one_more_game_costs_no_more_requests_on_a_larger_site(tmp_path, host, monkeypatch):
    requests, costs = [], []
    watch(monkeypatch, lambda *request: requests.append(request))
    for games in (30, 60):
        write_site(tmp_path, range(1, games))
        send(tmp_path, host)
        write_site(tmp_path, range(1, games + 1))
        requests.clear()
        assert len(send(tmp_path, host).sent) == 5
        costs.append(len(requests))
    assert abs(costs[1] - costs[0]) <= 2  # the folders that are looked at in turn may be ones that changed
