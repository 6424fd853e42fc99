"""SFTP, and the SSH connection that git uses too."""

import base64
import errno
import hashlib
import logging
import posixpath
import socket
import stat
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import paramiko

from acblmerge.publish import server
from acblmerge.publish.server import ConnectionLostError, Login, ServerConnection, ServerFile
from acblmerge.support.problems import InputError, Remedy

# Without a handler, paramiko prints a traceback for each broken connection.
logging.getLogger("paramiko").addHandler(logging.NullHandler())
_BROKEN = (OSError, EOFError, paramiko.SSHException, paramiko.SFTPError)
_BLOCK = 32768  # the most that every server must take in one request


def open_ssh(login: Login) -> paramiko.SSHClient:
    """Log in with `key_file`; else with the password; else with the agent's keys and those in ~/.ssh."""
    where, seconds = login.destination, server.STALL_SECONDS
    client = paramiko.SSHClient()
    _load_host_keys(client, login)
    client.set_missing_host_key_policy(_RememberNewHost(login))
    key = _private_key(login, login.key_file) if login.key_file else None
    try:
        line = socket.create_connection((where.host, where.port), seconds)
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        try:
            client.connect(
                where.host,
                where.port,
                where.user or "git",
                password=None if key else login.password or None,
                pkey=key,
                sock=line,
                allow_agent=not key and not login.password,
                look_for_keys=not key,
                timeout=seconds,
                banner_timeout=seconds,
                auth_timeout=seconds,
                channel_timeout=seconds,
            )
        except BaseException as error:
            transport = client.get_transport()
            asked_to_log_in = bool(transport and transport.is_active() and transport.initial_kex_done)
            client.close()
            line.close()
            if isinstance(error, paramiko.BadHostKeyException):
                raise _changed_host_key(login, error.key) from None
            if isinstance(error, paramiko.ssh_exception.IncompatiblePeer):
                raise _outdated_host(login, error) from None
            # paramiko words a silence as a failure to log in.
            is_silence = "timeout" in str(error) or "No existing session" in str(error)
            if isinstance(error, paramiko.SSHException) and asked_to_log_in and not is_silence:
                raise server.wrong_password(login) from None
            raise
    except _BROKEN as error:
        raise ConnectionLostError(server.cause_of(error)) from None
    return client


def _outdated_host(login: Login, error: Exception) -> InputError:
    return InputError(
        "upload-old-server",
        f"{login.destination.host} offers only old kinds of SSH encryption that are no longer safe "
        f"({login.quoted(error)}), so the password was not sent. Use FTPS, or ask the host to update SSH.",
    )


def _host_entry(login: Login) -> str:
    """How OpenSSH's `known_hosts` names the server."""
    where = login.destination
    return where.host if where.port == 22 else f"[{where.host}]:{where.port}"


def forget_host_key(login: Login) -> None:
    with suppress(FileNotFoundError):
        lines = login.known_hosts.read_bytes().splitlines(keepends=True)
        name = _host_entry(login).encode("utf-8")
        login.known_hosts.write_bytes(b"".join(line for line in lines if line.split()[:1] != [name]))


def _load_host_keys(client: paramiko.SSHClient, login: Login) -> None:
    try:
        client.get_host_keys().load(str(login.known_hosts))
    except FileNotFoundError:
        pass
    except (ValueError, paramiko.hostkeys.InvalidHostKey, paramiko.SSHException):
        raise InputError(
            "upload-host-key",
            f"{login.known_hosts} is damaged, so the server cannot be recognized. Delete it, upload again, "
            "and compare the fingerprint that is then shown with the one that your host gives.",
        ) from None


class _RememberNewHost(paramiko.MissingHostKeyPolicy):
    def __init__(self, login: Login) -> None:
        self._login = login

    def missing_host_key(self, client: paramiko.SSHClient, hostname: str, key: paramiko.PKey) -> None:
        kept = "The first real upload will remember it."
        if self._login.remember_host:
            with self._login.known_hosts.open("a", encoding="utf-8") as file:
                file.write(f"\n{hostname} {key.get_name()} {key.get_base64()}\n")
            kept = "It is remembered, and no other is accepted."
        self._login.problems.note(
            "upload-new-host",
            f"This is the first connection to {self._login.destination.host}. Its key's fingerprint is "
            f"{_fingerprint(key)}, which your host can confirm. {kept}",
        )


def _changed_host_key(login: Login, key: paramiko.PKey) -> InputError:
    return InputError(
        "upload-host-key",
        f"{login.destination.host} has a different key from last time, so it may be an impostor, and nothing "
        f"was sent. Ask your host whether the fingerprint is now {_fingerprint(key)}.",
        Remedy.ACCEPT_HOST_KEY,
        [login.known_hosts],
    )


def _fingerprint(key: paramiko.PKey) -> str:
    """As `ssh-keygen -l` prints it."""
    return "SHA256:" + base64.b64encode(hashlib.sha256(key.asbytes()).digest()).decode("ascii").rstrip("=")


def _private_key(login: Login, path: Path) -> paramiko.PKey:
    """Load a key's file. The password is its passphrase, if it has one."""
    for kind in (paramiko.Ed25519Key, paramiko.ECDSAKey, paramiko.RSAKey):
        with suppress(OSError, ValueError, IndexError, paramiko.SSHException):
            return kind.from_private_key_file(str(path), login.password or None)
    raise InputError(
        "upload-password",
        f"The key {path} cannot be opened. Check its name, and give its passphrase as the password. It must "
        "be a private key in OpenSSH's form, which PuTTYgen can export.",
    )


class SftpServer(ServerConnection):
    def __init__(self, login: Login) -> None:
        self._login = login
        self._ssh = open_ssh(login)
        self._replaces = True  # has OpenSSH's extension for renaming over a file
        try:
            self._sftp = self._start()
            with self._asking("open the folder"):
                self._top = self._find_top()
        except BaseException:
            self.close()
            raise

    def listing(self, folder: str) -> dict[str, ServerFile]:
        with self._asking(f"list {folder or 'the folder'}"):
            return {entry.filename: _described(entry) for entry in self._sftp.listdir_attr(self._at(folder))}

    def read(self, path: str) -> bytes:
        with self._asking(f"open {path}"), self._sftp.open(self._at(path), "rb") as file:
            return bytes(file.read())

    def write(self, path: str, data: bytes) -> None:
        with self._asking("take a file", storing=True):
            with self._sftp.open(self._at(path), "wb", bufsize=0) as file:
                # Waiting for the last block's answer collects those of the others, and any error in them.
                file.set_pipelined(True)
                file.write(data[:-_BLOCK])
                file.set_pipelined(False)
                file.write(data[-_BLOCK:])
            # paramiko passes over an error in closing, which is when some servers find that they are full.
            written = _described(self._sftp.stat(self._at(path)))
            if written.size != len(data):
                raise server.server_full(self._login)
        self.make_public(path, written)

    def rename(self, path: str, new_path: str) -> bool:
        with self._asking(f"replace {new_path}"):
            for rename in (self._sftp.posix_rename, self._sftp.rename)[not self._replaces :]:
                try:
                    rename(self._at(path), self._at(new_path))
                    return True
                except OSError as error:
                    if not self._is_answer(error):
                        raise
                    self._replaces = self._replaces and "unsupported" not in str(error).lower()
        return False

    def delete(self, path: str) -> None:
        with self._asking(f"delete {path}"), suppress(FileNotFoundError):
            self._sftp.remove(self._at(path))

    def make_folder(self, folder: str) -> None:
        with self._asking(f"make the folder {folder}", storing=True):
            try:
                self._sftp.mkdir(self._at(folder), 0o755)
            except OSError:
                if not self._is_folder(self._at(folder)):
                    raise
            made = _described(self._sftp.stat(self._at(folder)))  # the server's umask masks that mode
        self.make_public(folder, made)

    def make_public(self, path: str, found: ServerFile) -> None:
        if found.mode is not None and found.is_private:
            with suppress(InputError), self._asking("change permissions"):
                self._sftp.chmod(self._at(path), found.mode | server.public_bits(found.is_folder))

    def remove_empty_folder(self, folder: str) -> None:
        with suppress(InputError), self._asking(f"remove {folder}"):
            self._sftp.rmdir(self._at(folder))

    def close(self) -> None:
        self._ssh.close()

    def _start(self) -> paramiko.SFTPClient:
        transport = self._ssh.get_transport()
        assert transport
        try:
            with watched(self._ssh):
                channel = transport.open_session()
                channel.settimeout(server.STALL_SECONDS)
                channel.invoke_subsystem("sftp")
                return paramiko.SFTPClient(channel)
        except _BROKEN as error:
            if transport.is_active() and not isinstance(error, TimeoutError):
                raise server.refused(self._login, "start SFTP", server.cause_of(error)) from None
            raise ConnectionLostError(server.cause_of(error)) from None

    def _find_top(self) -> str:
        places = self._login.destination.places
        for place in places:
            if self._is_folder(place):
                return place
        for place in places if self._login.make_folder else ():
            if self._is_folder(posixpath.dirname(place) or "."):
                self._top = posixpath.dirname(place)
                self.make_folder(posixpath.basename(place))
                return place
        entries = self._sftp.listdir_attr(".")
        raise server.wrong_folder(self._login, [e.filename for e in entries if _described(e).is_folder])

    def _is_folder(self, path: str) -> bool:
        with suppress(FileNotFoundError, PermissionError):
            return _described(self._sftp.stat(path)).is_folder
        return False

    def _at(self, path: str) -> str:
        return posixpath.join(self._top, path)

    def _is_answer(self, error: BaseException) -> bool:
        """paramiko raises OSError both for the server's "no" and for a broken line."""
        transport = self._ssh.get_transport()
        is_open = bool(transport and transport.is_active()) and not self._sftp.sock.closed
        return is_open and isinstance(error, OSError) and not isinstance(error, TimeoutError)

    @contextmanager
    def _asking(self, what: str, *, storing: bool = False) -> Iterator[None]:
        try:
            yield
        except _BROKEN as error:
            code = getattr(error, "errno", None)
            if not self._is_answer(error) or code == errno.ENOENT:
                raise ConnectionLostError(server.cause_of(error)) from None
            # SFTP 3 has no code for a full disk: OpenSSH just says "Failure".
            if storing and code is None:
                raise server.server_full(self._login) from None
            raise server.refused(self._login, what, server.cause_of(error)) from None


@contextmanager
def watched(ssh: paramiko.SSHClient) -> Iterator[None]:
    """Hang up if starting a command stalls. paramiko would wait for ever."""
    timer = threading.Timer(server.STALL_SECONDS, ssh.close)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _described(entry: paramiko.SFTPAttributes) -> ServerFile:
    mode = stat.S_IMODE(entry.st_mode) if entry.st_mode else None
    if stat.S_ISDIR(entry.st_mode or 0):
        return ServerFile(is_folder=True, mode=mode)
    return ServerFile(entry.st_size, entry.st_mtime, mode=mode)
