"""Uploads to real servers, which refuse, stall and drop."""

import os
import subprocess
from contextlib import closing

import pytest

from acblmerge.publish import server, upload
from acblmerge.publish.live import try_connection
from acblmerge.publish.transports import connect, ftp
from acblmerge.publish.transports.sftp import forget_host_key
from acblmerge.support.problems import InputError, Problems
from tests.support import servers
from tests.support.running import contents
from tests.support.servers import LOOPBACK, PASSWORD, USER, Host
from tests.support.small_sites import assert_no_half_state, login, send, write_site

LARGE = 70_000  # bytes: a page of several packets
OWN = {"rules.pdf": b"ours", "players/honours.html": b"ours too", ".htaccess": b"#", "café menu.txt": b"tea"}


def on(*kinds):
    return pytest.mark.parametrize("host", kinds, indirect=True)


def refusal(club, host, **changes):
    with pytest.raises(InputError) as raised:
        send(club, host, **changes)
    assert PASSWORD not in raised.value.problem.message
    return raised.value.problem


def with_own_files(host):
    for path, data in OWN.items():
        host.put(path, data)


@on("folder", "sftp", "ftps", "ftp", "vsftpd", "git", "git-ssh", "git-folder")
def test_the_server_follows_the_site_and_keeps_the_webmasters_files(tmp_path, host):
    with_own_files(host)
    assert try_connection(login(tmp_path, host), "") == ""
    assert host.files() == OWN
    first = write_site(tmp_path, [1], players=["bob"])
    send(tmp_path, host)
    assert host.files() == first | OWN
    second = write_site(tmp_path, [2], style="two", page_bytes=LARGE)
    uploaded = send(tmp_path, host)
    assert host.files() == second | OWN
    assert set(uploaded.sent) == {p for p in second if second[p] != first.get(p)} - {
        "acblmerge-manifest.json"
    }
    assert set(uploaded.deleted) == first.keys() - second.keys()
    assert not list(host.folder.glob("2026-03-01*"))
    assert send(tmp_path, host).sent == ()
    assert all(PASSWORD.encode() not in data for data in contents(tmp_path).values())


@on("sftp", "ftps", "git")
def test_a_bad_line_leaves_whole_pages_and_the_next_run_finishes(tmp_path, host, monkeypatch):
    with_own_files(host)
    before = write_site(tmp_path, [1], players=[])
    send(tmp_path, host)
    # Part-way through tonight's page, then before a retry gets anywhere. FTP's files take another line.
    part_way = 1500 if host.address.startswith("ftp") else 40_000
    for day, (fault, when) in enumerate([("refuse", 0), ("stall", part_way), ("drop", part_way)], 2):
        site = write_site(tmp_path, [day], style=fault, players=[], page_bytes=LARGE)
        host.line.faults[:] = [(fault, when), *[("refuse", 0)] * 3]
        with monkeypatch.context() as patch:
            patch.setattr(server, "STALL_SECONDS", 0.5 if fault == "stall" else 20)
            patch.setattr(upload, "RETRY_PAUSES", (0,))
            assert refusal(tmp_path, host).code == "upload-offline", fault
        served = host.files()
        assert_no_half_state(served, before, site)
        assert served["index.html"] == before["index.html"], fault
        host.line.faults.clear()
        send(tmp_path, host)
        assert host.files() == site | OWN, fault
        before = site


@on("sftp", "ftps", "git")
def test_a_line_that_keeps_dropping_is_retried_within_one_run(tmp_path, host):
    site = write_site(tmp_path, [1, 2, 3, 4], page_bytes=LARGE)
    # More drops than there are retries, where each connection gets something done.
    drops = {"sftp": [90_000] * 3, "ftps": [3000] * 4, "https": [90_000] * 2}[host.address.partition(":")[0]]
    host.line.faults[:] = [("drop", size) for size in drops]
    send(tmp_path, host)
    assert len(host.line.faults) <= len(drops) - 2
    assert {path: data for path, data in host.files().items() if path != ".nojekyll"} == site


@on("ftp")
def test_a_file_that_the_server_takes_for_whole_is_sent_again(tmp_path, host):
    site = write_site(tmp_path, [1], page_bytes=LARGE)
    host.session.cut_files_at = 10_000
    send(tmp_path, host, lambda *step: assert_no_half_state(host.files(), site))
    assert host.session.cut_files_at == 0
    assert host.files() == site


@on("ftps")
def test_a_server_that_will_not_rename_over_a_file_and_hangs_up_after_each(tmp_path, host):
    host.session.renames_over = host.session.says_goodbye = False
    write_site(tmp_path, [1])
    send(tmp_path, host)
    site = write_site(tmp_path, [1, 2])
    send(tmp_path, host)
    assert host.files() == site


@on("sftp", "ftps", "git", "git-ssh")
def test_a_wrong_password_and_a_wrong_folder_each_have_their_remedy(tmp_path, host):
    write_site(tmp_path, [1])
    wrong = refusal(tmp_path, host, password="guess")
    assert (wrong.code, "not accepted" in wrong.message) == ("upload-password", True)
    assert "has no" in refusal(tmp_path, host, password="").message
    lost = refusal(tmp_path, host, address=host.address.replace("www", "wwww"))
    assert lost.code == "upload-folder"
    assert "git" in host.address or f" {host.folder.name}" in lost.message.partition("home are:")[2]
    assert host.files() == {}


@on("folder", "sftp", "ftps")
def test_a_missing_folder_is_made_only_when_asked(tmp_path, host):
    site, address = write_site(tmp_path, [1]), f"{host.address}/résultats 100%"
    assert refusal(tmp_path, host, address=address).code == "upload-folder"
    assert "could not be made" in refusal(tmp_path, host, address=f"{address}/more", make_folder=True).message
    send(tmp_path, host, address=address, make_folder=True)
    assert servers.served(host.folder / "résultats 100%") == site


@on("sftp")
def test_a_folder_in_the_accounts_home_comes_before_the_servers_own(tmp_path, host, ssh):
    (at_top := tmp_path / "www").mkdir()
    (at_home := ssh[0] / at_top.relative_to("/")).mkdir(parents=True)
    site = write_site(tmp_path, [])
    send(tmp_path, host, address=f"{host.address.rpartition('/')[0]}{at_top}")
    assert (servers.served(at_home), contents(at_top)) == (site, {})


@on("git")
def test_a_token_that_was_pasted_with_a_space(tmp_path, host):
    assert try_connection(login(tmp_path, host, password=f"{PASSWORD} "), "") == ""


def test_a_full_sftp_server_keeps_its_old_pages(tmp_path):
    with servers.sshd(tmp_path / "home", most_bytes=20_000) as port:
        (folder := tmp_path / "home/www").mkdir()
        host = Host(f"sftp://{USER}@{LOOPBACK}:{port}{folder}", folder, password=PASSWORD)
        first = write_site(tmp_path, [])
        send(tmp_path, host)
        second = write_site(tmp_path, [1], page_bytes=LARGE)
        assert refusal(tmp_path, host).code == "upload-full"
    assert_no_half_state(host.files(), first, second)
    assert not list(folder.glob("*.part"))


def test_an_sftp_server_without_the_extension_for_replacing(tmp_path):
    with servers.sshd(tmp_path / "home", sftp="internal-sftp -P posix-rename") as port:
        (folder := tmp_path / "home/www").mkdir()
        host = Host(f"sftp://{USER}@{LOOPBACK}:{port}/~/www", folder, password=PASSWORD)
        for days in ([1], [1, 2]):
            site = write_site(tmp_path, days)
            send(tmp_path, host)
    assert host.files() == site


@on("ftps")
def test_a_full_ftp_server(tmp_path, host):
    write_site(tmp_path, [1])
    host.session.is_full = True
    assert refusal(tmp_path, host).code == "upload-full"


@on("git", "git-ssh")
def test_a_repository_that_is_full_or_protected(tmp_path, host):
    write_site(tmp_path, [1], page_bytes=2000)
    host.git("config", "receive.maxInputSize", "1000")
    assert refusal(tmp_path, host).code == "upload-full"
    host.git("config", "--unset", "receive.maxInputSize")
    (hook := host.folder / "hooks/pre-receive").parent.mkdir()
    hook.write_text("#!/bin/sh\necho protected branch\nexit 1\n")
    hook.chmod(0o755)
    problem = refusal(tmp_path, host)
    assert (problem.code, "protected branch" in problem.message) == ("upload-refused", True)
    assert "token" in problem.message


@on("git-folder")
def test_a_commit_made_meanwhile_is_kept_and_so_is_the_history(tmp_path, host):
    write_site(tmp_path, [1])
    send(tmp_path, host)
    site, meanwhile = write_site(tmp_path, [1, 2]), [("CNAME", b"example.org")]
    send(tmp_path, host, lambda label, *_: label == "Uploading" and meanwhile and host.put(*meanwhile.pop()))
    assert host.files() == site | {".nojekyll": b"", "CNAME": b"example.org"}
    assert host.git("rev-list", "--count", "gh-pages") == b"3\n"
    host.git("fsck", "--strict")


@on("git")
def test_a_damaged_copy_of_the_repository_is_fetched_again(tmp_path, host, monkeypatch):
    monkeypatch.setenv("ACBLMERGE_CACHE", str(tmp_path / "cache"))
    write_site(tmp_path, [1])
    send(tmp_path, host)
    for path in (tmp_path / "cache/git").glob("*/objects/*/*"):
        path.chmod(0o644)
        path.write_bytes(b"junk")
    site = write_site(tmp_path, [1, 2])
    send(tmp_path, host)
    assert host.files() == site | {".nojekyll": b""}


@on("ftps", "git")
def test_a_certificate_that_cannot_be_trusted_stops_it(tmp_path, host, monkeypatch):
    write_site(tmp_path, [1])
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "none"))
    assert refusal(tmp_path, host).code == "upload-certificate"
    assert "git" in host.address or "PASS" not in host.session.commands


def test_implicit_tls(tmp_path, certificates, monkeypatch):
    (home := tmp_path / "home").mkdir()
    site = write_site(tmp_path, [1])
    with servers.vsftpd(home, certificates[1], "implicit_ssl=YES") as port:
        monkeypatch.setattr(ftp, "IMPLICIT_PORT", port)
        host = Host(f"ftps://anonymous@{LOOPBACK}:{port}/www", home / "www")
        send(tmp_path, host, make_folder=True)
    assert host.files() == site


@on("ftp")
def test_a_password_goes_in_clear_only_by_leave(tmp_path, host):
    write_site(tmp_path, [1])
    assert refusal(tmp_path, host, address=host.address.replace("ftp:", "ftps:")).code == "upload-refused"
    assert refusal(tmp_path, host, unencrypted=False).code == "upload-unencrypted"
    assert not {"USER", "PASS"} & {*host.session.commands}


@on("ftps", "vsftpd")
def test_plain_ftp_is_encrypted_wherever_it_can_be(tmp_path, host, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "none"))  # a shared host's is seldom good
    site = write_site(tmp_path, [1])
    send(tmp_path, host, address=host.address.replace("ftps:", "ftp:"), unencrypted=False)
    assert host.files() == site
    assert not host.session or host.session.commands[:5] == ["AUTH", "USER", "PASS", "PBSZ", "PROT"]


@on("ftp")
@pytest.mark.parametrize(
    ("reply", "code"),
    [
        (
            "421 Sorry, cleartext sessions and weak ciphers are not accepted on this server",
            "upload-old-server",
        ),
        ("530 Sorry, the maximum number of clients (2) for this user are already connected", "upload-busy"),
        ("421 Too many connections (8) from this IP", "upload-busy"),
        ("530 This account is suspended", "upload-password"),
    ],
)
def test_a_refused_login_is_told_in_the_servers_words_and_not_tried_again(tmp_path, host, reply, code):
    write_site(tmp_path, [1])
    host.session.login_reply = reply
    problem = refusal(tmp_path, host)
    assert (problem.code, reply in problem.message, host.session.commands.count("USER")) == (code, True, 1)


def test_an_old_ssh_host_is_not_taken_for_a_bad_line(tmp_path):
    write_site(tmp_path, [1])
    with servers.sshd(tmp_path / "home", KexAlgorithms="diffie-hellman-group14-sha1") as port:
        host = Host(f"sftp://{USER}@{LOOPBACK}:{port}/", tmp_path / "home", password=PASSWORD)
        problem = refusal(tmp_path, host)
    assert (problem.code, "Use FTPS" in problem.message) == ("upload-old-server", True)


@on("ftp")
def test_a_listing_that_was_cut_is_not_taken_for_whole(tmp_path, host):
    players = [f"p{number:02}" for number in range(14)]
    write_site(tmp_path, [1], players=players)
    send(tmp_path, host)
    host.session.most_listed = 10
    site = write_site(tmp_path, [1], players=players[:-1])
    assert send(tmp_path, host).deleted == ("players/p13.html",)
    assert host.files() == site
    host.session.most_listed = 3
    assert "truncated to 3" in refusal(tmp_path, host).message


@on("folder", "ftp")
def test_visitors_can_read_what_a_strict_umask_would_keep_private(tmp_path, host):
    if host.line:
        host.session.umask = 0o077
    usual = os.umask(0o077)
    try:
        assert_all_is_made_public(tmp_path, host)
    finally:
        os.umask(usual)


def test_visitors_can_read_what_a_strict_sftp_server_would_keep_private(tmp_path):
    with servers.sshd(tmp_path / "home", sftp="internal-sftp -u 077") as port:
        host = Host(f"sftp://{USER}@{LOOPBACK}:{port}/~", tmp_path / "home", password=PASSWORD)
        assert_all_is_made_public(tmp_path, host)


def assert_all_is_made_public(club, host):
    def modes():
        return {(path.is_dir(), path.stat().st_mode & 0o777) for path in (top, *top.rglob("*"))}

    top = host.folder / "results"
    write_site(club, [1])
    send(club, host, address=f"{host.address}/results", make_folder=True)
    assert modes() == {(True, 0o755), (False, 0o644)}
    if not host.address.startswith("ftp"):  # this one's listings give no permissions
        for path in (top / "players/ann.html", top / "players"):
            path.chmod(path.stat().st_mode & 0o700)
        send(club, host, address=f"{host.address}/results")
        assert modes() == {(True, 0o755), (False, 0o644)}


@on("folder", "sftp", "ftps")
def test_what_another_upload_has_just_made_or_deleted_is_no_failure(tmp_path, host):
    (host.folder / "players").mkdir()
    with closing(connect(login(tmp_path, host))) as connection:
        connection.make_folder("players")
        connection.delete("players/gone.html")
    site, once = write_site(tmp_path, [1]), [1]
    send(
        tmp_path,
        host,
        lambda label, *_: (
            label == "Uploading" and once and (host.folder / "assets").mkdir(once.pop() * 0o755)
        ),
    )
    assert host.files() == site


def in_history(host):
    return host.git("log", "--patch", "--text", "--format=%an: %s", "gh-pages").decode("latin-1")


@on("git", "git-folder")
def test_what_is_taken_back_leaves_the_history_and_others_commits_stay(tmp_path, host):
    host.put("README", b"first")
    before_ours = host.git("rev-parse", "gh-pages").strip()
    write_site(tmp_path, [1], players=["ann", "bob"])
    send(tmp_path, host)
    host.put("README", b"second")
    write_site(tmp_path, [1, 2], players=["ann", "bob"])
    send(tmp_path, host)
    assert "players/bob" in in_history(host)
    for days in ([2], [2, 3], [3]):
        site = write_site(tmp_path, days)
        send(tmp_path, host)
    history = in_history(host)
    assert [text in history for text in ("players/bob", "2026-03-01", "2026-03-02")] == [False] * 3
    assert ("+first" in history, "+second" in history, history.count("W: ")) == (True, True, 2)
    assert before_ours in host.git("rev-list", "gh-pages")
    assert host.files() == site | {"README": b"second"}
    host.git("fsck", "--strict")


@on("git-ssh")
def test_only_the_latest_commit_is_fetched_and_a_protected_history_is_erased_later(
    tmp_path, host, monkeypatch
):
    for style in ("one", "two", "three"):
        write_site(tmp_path, [1, 2], style=style)
        send(tmp_path, host)
    monkeypatch.setenv("ACBLMERGE_CACHE", str(tmp_path / "cache"))
    first = host.git("rev-parse", "gh-pages~2").strip()
    host.git("config", "receive.denyNonFastForwards", "true")
    site = write_site(tmp_path, [2])
    send(tmp_path, host, problems=(problems := Problems()))
    assert [problem.code for problem in problems] == ["upload-in-history"]
    assert host.files() == site | {".nojekyll": b""}
    (copy,) = (tmp_path / "cache/git").iterdir()
    assert first not in servers.GitHost("", copy).git("cat-file", "--batch-all-objects", "--batch-check")
    host.git("config", "--unset", "receive.denyNonFastForwards")
    write_site(tmp_path, [2, 3])
    send(tmp_path, host)
    assert host.git("rev-list", "--count", "gh-pages") == b"1\n"


@on("sftp")
def test_a_key_serves_in_place_of_a_password(tmp_path, host, ssh):
    site, home = write_site(tmp_path, [1]), ssh[0]
    assert refusal(tmp_path, host, password="", key_file=home / "locked-key").code == "upload-password"
    assert refusal(tmp_path, host, password="", key_file=home / "host-key").code == "upload-password"
    send(tmp_path, host, password="", key_file=home / "key")
    send(tmp_path, host, key_file=home / "locked-key")
    (tmp_path / ".ssh").mkdir()
    (tmp_path / ".ssh/id_ed25519").write_bytes((home / "key").read_bytes())
    send(tmp_path, host, password="")
    assert host.files() == site


@on("sftp")
def test_a_new_host_key_is_shown_and_a_changed_one_stops_it(tmp_path, host, ssh):
    def fingerprint(home):
        return subprocess.check_output(["ssh-keygen", "-lf", home / "host-key.pub"], text=True).split()[1]

    write_site(tmp_path, [1])
    trial = login(tmp_path, host)
    upload.upload_site(tmp_path / "site", trial, upload.UploadOptions(dry_run=True))
    assert [fingerprint(ssh[0]) in problem.message for problem in trial.problems] == [True]
    assert not trial.known_hosts.exists()
    for told in (1, 0):
        send(tmp_path, host, problems=(problems := Problems()))
        assert sum(fingerprint(ssh[0]) in problem.message for problem in problems) == told
    before = host.files()
    site = write_site(tmp_path, [1, 2])
    with servers.sshd(tmp_path / "other") as host.line.target:
        address = host.address.replace("/www", f"{ssh[0]}/www")
        problem = refusal(tmp_path, host, address=address)
        assert (problem.code, fingerprint(tmp_path / "other") in problem.message) == ("upload-host-key", True)
        assert host.files() == before
        forget_host_key(login(tmp_path, host))
        send(tmp_path, host, address=address)
    assert host.files() == site
