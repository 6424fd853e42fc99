"""A git branch as the server, as for GitHub Pages. An upload is one commit on top of whatever is there.

The branch is fetched into a bare repository in the cache. No git program is needed.
"""

import re
import shutil
import ssl
import stat
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import paramiko
import urllib3
from dulwich import client, errors
from dulwich.file import FileLocked
from dulwich.object_store import commit_tree_changes
from dulwich.objects import Blob, Commit, ObjectID, Tree
from dulwich.refs import Ref
from dulwich.repo import Repo

from acblmerge.publish import server
from acblmerge.publish.server import ConnectionLostError, Login, ServerConnection, ServerFile
from acblmerge.publish.transports.sftp import open_ssh, watched
from acblmerge.support.cache import Cache, digest

DEFAULT_BRANCH = "gh-pages"
_AUTHOR = b"acblmerge <acblmerge@localhost>"
_FILE_MODE = 0o100644
_FULL = re.compile(r"no space|quota|exceeds|too large|disk full", re.IGNORECASE)
_ABSENT = re.compile(r"not found|not appear to be a git|not exported|no such repo", re.IGNORECASE)
_DENIED = re.compile(r"denied|http resp 403|not enabled|read.only", re.IGNORECASE)
_DAMAGE = (
    KeyError,
    ValueError,
    AssertionError,
    zlib.error,
    errors.ChecksumMismatch,
    errors.FileFormatException,
)


class GitBranch(ServerConnection):
    reads_cheaply = True

    def __init__(self, login: Login) -> None:
        self._login = login
        self._branch = Ref(f"refs/heads/{login.branch or DEFAULT_BRANCH}".encode())
        name = digest(ascii((login.destination, self._branch)).encode("ascii"))[:16]
        self._copy = Cache.default().folder / "git" / name
        self._said: list[bytes] = []  # by the server, beside its answer
        self._changes: dict[str, ObjectID | None] = {}  # None deletes
        self._repo = _open_copy(self._copy)
        with self._asking("open the repository"):
            self._client, self._path = _client(login)
            self._parent = self._fetch()
            self._tree = self._commit(self._parent).tree if self._parent else None

    def listing(self, folder: str) -> dict[str, ServerFile]:
        with self._asking(f"list {folder}"):
            tree = self._object(folder) if self._tree else Tree()
            return {
                entry.path.decode("utf-8", "replace"): ServerFile(is_folder=stat.S_ISDIR(entry.mode))
                for entry in tree.items()
            }

    def read(self, path: str) -> bytes:
        with self._asking(f"open {path}"):
            return bytes(self._object(path).as_raw_string())

    def write(self, path: str, data: bytes) -> None:
        blob = Blob.from_string(data)
        with self._asking("take a file"):
            self._repo.object_store.add_object(blob)
        self._changes[path] = blob.id

    def rename(self, path: str, new_path: str) -> bool:
        self._changes[new_path] = self._changes.pop(path)
        return True

    def delete(self, path: str) -> None:
        if self._changes.pop(path, None) is None:
            self._changes[path] = None

    def make_folder(self, folder: str) -> None:
        """Git has a folder only while there are files in it."""

    def remove_empty_folder(self, folder: str) -> None:
        """Git has a folder only while there are files in it."""

    def finish(self) -> None:
        """Push. With no changes, that still shows whether this account may."""
        with self._asking("take the commit"):
            head = self._new_commit() if self._changes else self._parent

            def update(refs: dict[Ref, ObjectID]) -> dict[Ref, ObjectID]:
                if refs.get(self._branch) != self._parent:
                    raise ConnectionLostError("someone else was changing the branch")
                return {self._branch: head} if head else {}

            def pack(have: set[ObjectID], want: set[ObjectID], **options: Any) -> Any:
                return self._repo.generate_pack_data({self._parent} if self._parent else set(), want)

            result = self._client.send_pack(self._path, update, pack, progress=self._said.append)  # type: ignore[arg-type]
            if failure := (result.ref_status or {}).get(self._branch):
                if re.search("lock|update ref|unable to set|fast.forward", failure):
                    raise ConnectionLostError(failure)
                raise errors.SendPackError(failure)
            if head:
                self._repo.refs[self._branch] = head

    def close(self) -> None:
        self._repo.close()

    def _fetch(self) -> ObjectID | None:
        def wanted(refs: Any, depth: int | None = None) -> list[ObjectID]:
            head = refs.get(self._branch)
            kept = self._repo.refs.as_dict().get(self._branch)
            return [head] if head and head != kept else []

        head = self._client.fetch(self._path, self._repo, wanted).refs.get(self._branch)
        if head:
            self._repo.refs[self._branch] = head
        return head

    def _new_commit(self) -> ObjectID:
        if not self._parent:
            self.write(".nojekyll", b"")  # GitHub Pages then serves the files as they are, and sooner
        changes = [(path.encode(), blob and _FILE_MODE, blob) for path, blob in self._changes.items()]
        commit = Commit()
        commit.tree = commit_tree_changes(self._repo.object_store, self._tree or Tree(), changes)  # type: ignore[arg-type]
        commit.parents = [self._parent] if self._parent else []
        commit.author = commit.committer = _AUTHOR
        commit.author_time = commit.commit_time = int(time.time())
        commit.author_timezone = commit.commit_timezone = 0
        commit.message = b"Publish results\n"
        self._repo.object_store.add_object(commit)
        return commit.id

    def _commit(self, name: ObjectID) -> Any:
        return self._repo[name]

    def _object(self, path: str) -> Any:
        assert self._tree
        found: Any = self._repo[self._tree]
        for name in filter(None, path.split("/")):
            found = self._repo[found[name.encode()][1]]
        return found

    @contextmanager
    def _asking(self, what: str) -> Iterator[None]:
        login = self._login
        try:
            yield
        except client.HTTPUnauthorized:
            raise server.wrong_password(login) from None
        except errors.NotGitRepository:
            raise server.wrong_folder(login) from None
        except (errors.GitProtocolError, client.HTTPProxyUnauthorized, OSError) as error:
            if certificate := _certificate_fault(error):
                raise server.bad_certificate(login, certificate) from None
            words = f"{b' '.join(self._said).decode('utf-8', 'replace')} {error}".strip()
            if _FULL.search(words):
                raise server.server_full(login) from None
            if _ABSENT.search(words):
                raise server.wrong_folder(login) from None
            if isinstance(error, errors.SendPackError) or _DENIED.search(words):
                raise server.refused(login, what, words) from None
            raise ConnectionLostError(server.cause_of(error)) from None
        except (*_DAMAGE, FileLocked) as error:
            self._repo.close()
            shutil.rmtree(self._copy, ignore_errors=True)
            raise ConnectionLostError(f"the repository came damaged: {type(error).__name__}") from None


def _open_copy(folder: Path) -> Repo:
    try:
        return Repo(folder)
    except (*_DAMAGE, errors.NotGitRepository, OSError):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True, exist_ok=True)
        return Repo.init_bare(folder)


def _client(login: Login) -> tuple[client.GitClient, bytes]:
    where, seconds = login.destination, server.STALL_SECONDS
    path = where.path.encode("utf-8")
    if where.scheme == "ssh":
        return client.SSHGitClient(where.host, vendor=_OurSsh(login)), path
    if where.scheme == "git":
        return client.TCPGitClient(where.host, where.port, timeout=seconds), path
    if not where.scheme:
        return client.LocalGitClient(), path
    pool = urllib3.PoolManager(
        headers={"User-Agent": client.default_user_agent_string()},
        ssl_context=ssl.create_default_context(),
        retries=urllib3.Retry(total=None, connect=0, read=0, other=0, redirect=3),
    )
    # GitHub takes a token under any user name. One that is pasted often brings a space with it.
    user = (where.user or "x-access-token") if login.password else None
    host = f"[{where.host}]" if ":" in where.host else where.host
    url = f"{where.scheme}://{host}" + ("" if where.port in (80, 443) else f":{where.port}")
    return client.HttpGitClient(
        url, pool_manager=pool, username=user, password=login.password.strip() or None, timeout=seconds
    ), path


def _certificate_fault(error: BaseException | None) -> str:
    while error:
        if found := next(
            (a for a in (error, *error.args) if isinstance(a, ssl.SSLCertVerificationError)), None
        ):
            return found.verify_message
        error = error.__cause__ or error.__context__
    return ""


class _OurSsh(client.SSHVendor):
    """The same login and the same remembered host keys as SFTP."""

    def __init__(self, login: Login) -> None:
        self._login = login

    def run_command(self, host: str, command: bytes, *arguments: Any, **options: Any) -> Any:
        return _RemoteCommand(self._login, command)


class _RemoteCommand:
    def __init__(self, login: Login, command: bytes) -> None:
        self._ssh = open_ssh(login)
        try:
            with watched(self._ssh):
                # The input is kept, since dropping it would close it.
                self._input, output, _ = self._ssh.exec_command(
                    command.decode(), timeout=server.STALL_SECONDS
                )
        except (EOFError, paramiko.SSHException) as error:
            self._ssh.close()
            raise ConnectionLostError(error) from None
        self.stderr = output.channel.makefile_stderr("rb")
        self.read, self.write, self.can_read = output.read, output.channel.sendall, output.channel.recv_ready

    def close(self) -> None:
        self._ssh.close()
