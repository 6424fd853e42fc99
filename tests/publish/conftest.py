import contextlib
import itertools

import pytest

from acblmerge.publish import server, upload
from tests.support import servers
from tests.support.servers import LOOPBACK, PASSWORD, USER, GitHost, Host, Line

_numbers = itertools.count()


@pytest.fixture(scope="session")
def certificates(tmp_path_factory):
    """An authority's certificate, and the one that it gave this machine."""
    import trustme

    folder, authority = tmp_path_factory.mktemp("certificates"), trustme.CA()
    authority.cert_pem.write_to_path(folder / "authority.pem")
    authority.issue_cert(LOOPBACK).private_key_and_cert_chain_pem.write_to_path(folder / "server.pem")
    return str(folder / "authority.pem"), str(folder / "server.pem")


@pytest.fixture(scope="session")
def ssh(tmp_path_factory):
    home = tmp_path_factory.mktemp("sshd")
    with servers.sshd(home) as port:
        yield home, port


@pytest.fixture(autouse=True)
def _impatient(monkeypatch, tmp_path, certificates):
    monkeypatch.setattr(upload, "RETRY_PAUSES", (0, 0))
    monkeypatch.setattr(server, "STALL_SECONDS", 20)
    monkeypatch.setenv("SSL_CERT_FILE", certificates[0])
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    # Neither the keys nor the agent of whoever runs the tests.
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("SSH_AUTH_SOCK", raising=False)


@pytest.fixture
def host(request, tmp_path, certificates):
    """An empty place on the kind of server that the test names."""
    kind, home, name = request.param, tmp_path / "server", f"www{next(_numbers)}"
    home.mkdir()
    with contextlib.ExitStack() as running:
        if kind == "folder":
            yield Host(str(home), home)
            return
        if kind == "git-folder":
            yield GitHost(str(home), servers.bare_repository(home))
            return
        session = None
        if kind in ("sftp", "git-ssh"):
            home, port = request.getfixturevalue("ssh")
        elif kind == "git":
            port = running.enter_context(servers.git_server(home, certificates[1]))
        elif kind == "vsftpd":
            port = running.enter_context(servers.vsftpd(home, certificates[1]))
        else:
            port, session = running.enter_context(
                servers.ftp_server(home, kind == "ftps" and certificates[1])
            )
        line = running.enter_context(contextlib.closing(Line(port)))
        scheme = {"git": "https", "git-ssh": "ssh", "vsftpd": "ftps"}.get(kind, kind)
        top = f"{scheme}://{'anonymous' if kind == 'vsftpd' else USER}@{LOOPBACK}:{line.port}"
        if kind.startswith("git"):
            repository = servers.bare_repository(home / f"{name}.git")
            yield GitHost(f"{top}{'' if kind == 'git' else home}/{name}.git", repository, line, PASSWORD)
        else:
            (home / name).mkdir()
            place = Host(f"{top}/{name}", home / name, line, PASSWORD)
            place.session = session
            yield place
