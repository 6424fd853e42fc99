"""A git branch as the server, as for GitHub Pages. An upload is one commit on top of whatever is there.

The branch's latest commit is fetched into a bare repository in the cache. No git program is needed.
"""

import re
import shutil
import ssl
import stat
import tempfile
import time
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import paramiko
import truststore
import urllib3
from dulwich import client, errors
from dulwich.file import FileLocked
from dulwich.objects import Blob, Commit, ObjectID, Tree
from dulwich.pack import full_unpacked_object
from dulwich.refs import Ref
from dulwich.repo import Repo

from acblmerge.publish import server
from acblmerge.publish.server import ConnectionLostError, Login, ServerConnection, ServerFile
from acblmerge.publish.transports.git_history import AUTHOR, GitObjects, without_our_files
from acblmerge.publish.transports.sftp import open_ssh, watched
from acblmerge.support.digests import digest
from acblmerge.support.store import cache_folder

DEFAULT_BRANCH = "gh-pages"
# Lines of a commit's message, by which the next upload knows about a history that it has not fetched.
_ALL_OURS = b"Every commit on this branch is acblmerge's.\n"
_NOT_ERASED = b"Earlier versions are still to be erased.\n"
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
        self._copy = cache_folder() / "git" / name
        self._said: list[bytes] = []  # by the server, beside its answer
        self._changes: dict[str, ObjectID | None] = {}  # None deletes
        self._erases = False
        self._open = ExitStack()
        self._repo = self._open.enter_context(_open_copy(self._copy))
        self._objects = GitObjects(self._repo)
        try:
            with self._asking("open the repository"):
                self._client, self._path = _client(login)
                head = self._fetch()
                self._parent: Commit | None = self._objects[head] if head else None
        except BaseException:
            self.close()
            raise

    def listing(self, folder: str) -> dict[str, ServerFile]:
        with self._asking(f"list {folder}"):
            tree = self._object(folder) if self._parent else Tree()
            return {
                entry.path.decode("utf-8", "replace"): ServerFile(is_folder=True)
                if stat.S_ISDIR(entry.mode)
                else ServerFile(content_id=entry.sha.decode())
                for entry in tree.items()
            }

    def read(self, path: str) -> bytes:
        with self._asking(f"open {path}"):
            return bytes(self._object(path).as_raw_string())

    def write(self, path: str, data: bytes) -> None:
        blob = Blob.from_string(data)
        with self._asking("take a file"):
            self._objects.add_object(blob)
        self._changes[path] = blob.id

    def rename(self, path: str, new_path: str) -> bool:
        with self._asking(f"replace {new_path}"):
            self._changes[new_path] = self._changes.get(path) or self._object(path).id
        self._changes[path] = None
        return True

    def delete(self, path: str) -> None:
        self._changes[path] = None

    def make_folder(self, folder: str) -> None:
        """Git has a folder only while there are files in it."""

    def remove_empty_folder(self, folder: str) -> None:
        """Git has a folder only while there are files in it."""

    def erase_history(self) -> None:
        self._erases = True

    def finish(self) -> None:
        """Push. With no changes, that still shows whether this account may."""
        parent = self._parent
        with self._asking("take the commit"):
            if not self._changes:
                self._push(parent)
            elif not parent:
                self.write(".nojekyll", b"")  # GitHub Pages then serves the files as they are, and sooner
                self._push(self._new_commit([], _ALL_OURS))
            elif self._erases or _NOT_ERASED in parent.message:
                self._push_without_history(parent)
            else:
                self._push(self._new_commit([parent.id], _ALL_OURS if _is_all_ours(parent) else b""))
        self._changes, self._erases = {}, False

    def close(self) -> None:
        self._open.close()

    def _fetch(self) -> ObjectID | None:
        """Have the branch's latest commit at hand, and return its id."""
        if not self._login.destination.scheme:
            local = self._open.enter_context(Repo(self._login.destination.path))
            self._objects.also_read(local)
            return local.refs.as_dict().get(self._branch)

        def wanted(refs: Any, depth: int | None = None) -> list[ObjectID]:
            head = refs.get(self._branch)
            return [head] if head and head != self._repo.refs.as_dict().get(self._branch) else []

        head = self._client.fetch(self._path, self._repo, wanted, depth=1).refs.get(self._branch)
        if head:
            self._repo.refs[self._branch] = head
        return head

    def _fetch_history(self, head: ObjectID) -> None:
        def wanted(refs: Any, depth: int | None = None) -> list[ObjectID]:
            if refs.get(self._branch) != head:
                raise ConnectionLostError("someone else was changing the branch")
            return [head]

        if self._login.destination.scheme:
            folder = self._open.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
            whole = self._open.enter_context(Repo.init_bare(folder))
            self._client.fetch(self._path, whole, wanted)
            self._objects.also_read(whole)

    def _push_without_history(self, parent: Commit) -> None:
        """Push with our earlier pages erased from history or, if the server refuses, just the new pages."""
        others: list[ObjectID] = []
        if not _is_all_ours(parent):
            self._fetch_history(parent.id)
            deleted = [path for path, blob in self._changes.items() if blob is None]
            others = without_our_files(self._objects, parent.id, deleted)
        try:
            self._push(self._new_commit(others, b"" if others else _ALL_OURS))
        except (errors.GitProtocolError, ConnectionLostError) as error:
            self._push(self._new_commit([parent.id], _NOT_ERASED + (b"" if others else _ALL_OURS)))
            self._login.problems.warn(
                "upload-in-history",
                "What you took off the site is gone from its pages, but anyone can still read it in the "
                f"repository's history, which could not be rewritten ({self._login.quoted(error)}). Allow "
                "force pushes to the branch, and the next change that is uploaded will erase it.",
            )

    def _push(self, head: Commit | None) -> None:
        def update(refs: dict[Ref, ObjectID]) -> dict[Ref, ObjectID]:
            if refs.get(self._branch) != (self._parent and self._parent.id):
                raise ConnectionLostError("someone else was changing the branch")
            return {self._branch: head.id} if head else {}

        def pack(*arguments: Any, **options: Any) -> Any:
            new = self._objects.new
            return len(new), (full_unpacked_object(self._objects[name]) for name in new)

        result = self._client.send_pack(self._path, update, pack, progress=self._said.append)
        if failure := (result.ref_status or {}).get(self._branch):
            if re.search("lock|update ref|unable to set|incorrect old value", failure):
                raise ConnectionLostError(failure)
            raise errors.SendPackError(failure)
        if head and self._login.destination.scheme:
            if any(parent not in self._repo for parent in head.parents) or self._erases:
                self._repo.update_shallow({head.id}, None)
            self._repo.refs[self._branch] = head.id
        self._parent = head
        self._objects.new.clear()

    def _new_commit(self, parents: list[ObjectID], remarks: bytes) -> Commit:
        commit = Commit()
        commit.tree = self._objects.changed_tree(self._parent.tree if self._parent else None, self._changes)
        commit.parents = parents
        commit.author = commit.committer = AUTHOR
        commit.author_time = commit.commit_time = int(time.time())
        commit.author_timezone = commit.commit_timezone = 0
        commit.message = b"Publish results\n" + (remarks and b"\n" + remarks)
        self._objects.add_object(commit)
        return commit

    def _object(self, path: str) -> Any:
        assert self._parent
        return self._objects.at(self._parent.tree, path)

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
            self.close()
            shutil.rmtree(self._copy, ignore_errors=True)
            raise ConnectionLostError(f"the repository came damaged: {type(error).__name__}") from None


def _is_all_ours(commit: Commit) -> bool:
    return bool(commit.author == commit.committer == AUTHOR and _ALL_OURS in commit.message)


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
    if where.scheme == "http" and login.password:
        server.check_may_go_unencrypted(login)
    pool = urllib3.PoolManager(
        headers={"User-Agent": client.default_user_agent_string()},
        ssl_context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
        retries=urllib3.Retry(total=None, connect=0, read=0, other=0, redirect=3),
    )
    # GitHub takes a token under any user name. One that is pasted often brings a space with it.
    user = (where.user or "x-access-token") if login.password else None
    host = f"[{where.host}]" if ":" in where.host else where.host
    url = f"{where.scheme}://{host}" + ("" if where.port in (80, 443) else f":{where.port}")
    return client.HttpGitClient(
        url, pool_manager=pool, username=user, password=login.password.strip() or None, timeout=seconds
    ), path


def _certificate_fault(error: BaseException | None) -> Exception | None:
    while error:
        if found := next(
            (a for a in (error, *error.args) if isinstance(a, ssl.SSLCertVerificationError)), None
        ):
            return found
        error = error.__cause__ or error.__context__
    return None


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
