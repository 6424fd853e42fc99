"""Makes a server equal to the site folder, so that a visitor never meets a half state.

Each attempt starts from what the server holds, so a retry, the run after a killed one and a second computer
are all the same case. A file goes up under a scratch name and is then renamed into place; what a page needs
goes before the page; deletions and the manifest come last.
"""

import secrets
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import TypeVar

from acblmerge.model import paths
from acblmerge.publish import server
from acblmerge.publish.changes import in_safe_order
from acblmerge.publish.holdings import ServerHoldings, in_the_way
from acblmerge.publish.manifest import Manifest, is_site_path, read_manifest
from acblmerge.publish.newer import Lists, Newer, behind, joined_site, newer_there
from acblmerge.publish.sent import Failure, SentRecord, read_record, save_record
from acblmerge.publish.server import ConnectionLostError, Login, ServerConnection, ServerFile
from acblmerge.publish.transports import connect
from acblmerge.support.cache import digest
from acblmerge.support.files import locked
from acblmerge.support.problems import InputError, Progress, Remedy, no_progress

RETRY_PAUSES = (1.0, 3.0)  # seconds; the count starts again whenever an attempt gets further
# Beside the folders that change, an upload looks into this many of the latest games, and of the rest in turn.
_LATEST_CHECKED, _OTHERS_CHECKED = 8, 16
_WORTH_A_BAR = 500  # files
_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class UploadOptions:
    dry_run: bool = False
    force: bool = False  # undo what other computers have published
    check_all: bool = False  # if there is nothing to send, look into every folder
    originals: Callable[[], Collection[str]] = frozenset  # see `newer_there`
    lists: Lists = lambda games: {}


@dataclass(frozen=True, slots=True)
class Uploaded:
    sent: tuple[str, ...]
    deleted: tuple[str, ...]
    news: tuple[str, ...]  # the addresses of the games that were added or corrected, from the latest
    manifest: Manifest  # as the server now has it
    took_back: bool  # a player, a game or its hands
    behind: InputError | None = None  # if the server has something newer, and so is not equal to the site


def upload_site(
    folder: Path, login: Login, options: UploadOptions = UploadOptions(), progress: Progress = no_progress
) -> Uploaded:
    """Whatever stops it is recorded as well as raised, so that it can be told after a restart."""
    if not (folder / paths.MANIFEST).is_file():
        raise InputError("upload-not-built", f"There is no site in {folder} yet.", Remedy.REBUILD)
    with locked(folder):
        record = read_record(folder)
        run = _Upload(folder, login, record, replace(options, originals=cache(options.originals)), progress)
        try:
            uploaded = with_retries(
                login, run.attempt, lambda: len(run.sent) + len(run.deleted), pauses=RETRY_PAUSES
            )
        except InputError as error:
            if not options.dry_run:
                save_record(folder, _failed(record, error))
            raise
        if options.dry_run:
            return uploaded
        if uploaded.behind:
            save_record(folder, _failed(record.after_part(run.site, uploaded.manifest), uploaded.behind))
        else:
            save_record(folder, record.after_upload(uploaded.manifest, login.place))
        return uploaded


def with_retries(
    login: Login,
    work: Callable[[ServerConnection], _T],
    advance: Callable[[], int] = int,
    *,
    pauses: Sequence[float],
) -> _T:
    """Do the work on a fresh connection until it is done. `advance` says how far it has come."""
    left = iter(pauses)
    while True:
        before = advance()
        try:
            with closing(connect(login)) as connection:
                return work(connection)
        except ConnectionLostError as error:
            if advance() > before:
                left = iter(pauses)
            if (pause := next(left, None)) is None:
                raise server.unreachable(login, error) from None
            time.sleep(pause)


def scratch_name(suffix: str = "part") -> str:
    """Never used twice, since a connection that we gave up on may still be writing."""
    return f"acblmerge-{secrets.token_hex(6)}.{suffix}"


def _pending_name() -> str:
    return f"acblmerge-pending-{secrets.token_hex(6)}.json"


def _failed(record: SentRecord, error: InputError) -> SentRecord:
    problem = error.problem
    return replace(record, failure=Failure(problem.code, problem.message, problem.remedy))


@dataclass(frozen=True, slots=True)
class _Plan:
    target: Manifest
    manifest_bytes: bytes | None  # None to leave the server alone
    send: list[str] = field(default_factory=list)
    delete: list[str] = field(default_factory=list)


class _Upload:
    def __init__(
        self, folder: Path, login: Login, record: SentRecord, options: UploadOptions, progress: Progress
    ) -> None:
        self._folder, self._login, self._record = folder, login, record
        self._options, self._progress = options, progress
        self._label = login.destination.label
        self.site = read_manifest(folder)
        self._made: paths.Files = {}  # pages that are for the server alone
        self._news: set[str] = set()
        self.sent: dict[str, None] = {}  # over all attempts, in order
        self.deleted: dict[str, None] = {}
        progress(f"Connecting to {self._label}", 0, 0)

    def attempt(self, connection: ServerConnection) -> Uploaded:
        held = ServerHoldings(connection, self._label)
        site, there = self.site, held.manifest
        newer = (
            Newer() if self._options.force else newer_there(site, held, self._record, self._options.originals)
        )
        plan = self._plan(held, newer)
        if self._options.dry_run:
            self.sent, self.deleted = dict.fromkeys(plan.send), dict.fromkeys(plan.delete)
        elif plan.manifest_bytes is not None:
            self._carry_out(plan, plan.manifest_bytes, held)
        taken_back = plan.target.decisions() - there.decisions() if there.games else set()
        return Uploaded(
            tuple(self.sent),
            tuple(self.deleted),
            tuple(sorted(self._news, key=lambda address: site.games[address].order, reverse=True)),
            plan.target,
            took_back=bool(self.deleted and taken_back),
            behind=behind(self._label, site, there, newer, sent_own=bool(self.sent or self.deleted))
            if newer
            else None,
        )

    def _plan(self, held: ServerHoldings, newer: Newer) -> _Plan:
        target, ours, self._made = self.site, set(self.site.files), {}
        manifest_bytes = (self._folder / paths.MANIFEST).read_bytes()
        if newer:
            lists = self._options.lists
            target, ours, self._made = joined_site(target, held.manifest, newer, self._record, lists)
            if not ours:
                return _Plan(target, None)
            manifest_bytes = target.to_bytes()
        unchanged = manifest_bytes == held.manifest_bytes and not held.pending
        checked = self._folders_to_check(target, held, everything=unchanged and self._options.check_all)
        send = []
        for done, path in enumerate(sorted(ours), 1):
            if len(ours) > _WORTH_A_BAR and (done % 50 == 0 or done == len(ours)):
                self._progress(f"Comparing with {self._label}", done, len(ours))
            trusted = held.claims.get(path) == {target.files[path]} and path not in held.in_doubt
            if (not trusted or _folder_of(path) in checked) and self._differs(path, target.files[path], held):
                self._content(
                    path, target
                )  # a site that needs building again is found before anything changes
                send.append(path)
        delete = [
            path for path in self._ours_there(held) if path not in target.files and _is_file(held, path)
        ]
        if unchanged and not send and not delete and not held.scratch:
            return _Plan(target, None)
        self._news = {
            a for a, game in target.games.items() if held.finished.games.get(a) != game
        } - newer.games.keys()
        new_files = target.files.keys() - held.finished.files.keys()
        return _Plan(
            target, manifest_bytes, in_safe_order(send, target, self._news, new_files), _pages_first(delete)
        )

    def _folders_to_check(self, target: Manifest, held: ServerHoldings, *, everything: bool) -> set[str]:
        """Where the manifest's word is not taken. Listing every folder would cost a request for each game."""
        folders = {_folder_of(path) for path in target.files}
        if everything:
            return folders
        latest = sorted(target.games)[-_LATEST_CHECKED:]
        others = sorted(folders - {"", "assets", *latest})
        start = int(target.mark, 16) % (len(others) or 1)
        changing = {_folder_of(path) for path, sha in target.files.items() if held.claims.get(path) != {sha}}
        missing = {folder for folder in folders if folder.partition("/")[0] not in held.top}
        return {
            "",
            "assets",
            *latest,
            *(others[start:] + others[:start])[:_OTHERS_CHECKED],
            *changing,
            *missing,
        }

    def _differs(self, path: str, sha: str, held: ServerHoldings) -> bool:
        found = held.find(path)
        if found is None or found.is_folder:
            if obstacle := held.obstacle(path):
                raise in_the_way(self._label, obstacle)
            return True
        claims = held.claims.get(path, set())
        if not claims:
            holds = digest(held.server.read(path))
            # A damaged manifest still shows that the folder is ours.
            damaged = held.manifest_bytes is not None and not held.has_manifest
            if holds != sha and holds not in self._record.versions(path) and not damaged:
                raise in_the_way(self._label, path)
            return holds != sha
        if sha not in claims or found.size not in (None, self._size(path)):
            return True
        if path not in held.finished.files:
            claims = claims | self._record.versions(path)
        elif self._touched_since_upload(found, held):
            claims = set()
        return (claims != {sha} or found.size is None) and digest(held.server.read(path)) != sha

    def _touched_since_upload(self, found: ServerFile, held: ServerHoldings) -> bool:
        uploaded = held.top[paths.MANIFEST].modified
        if found.modified is None or uploaded is None:
            return held.server.reads_cheaply
        return found.modified > uploaded

    def _ours_there(self, held: ServerHoldings) -> Iterator[str]:
        yield from held.claims
        # Left behind in the days of zips, or by a server that has lost its manifest.
        record = self._record
        for path in {*record.files, *record.deleted} - held.claims.keys() - self.site.files.keys():
            looked_at = (
                not held.has_manifest or record.uploaded_to != self._login.place or path in record.to_delete
            )
            if looked_at and is_site_path(path) and _is_file(held, path):
                yield from [path] if digest(held.server.read(path)) in record.versions(path) else []

    def _carry_out(self, plan: _Plan, manifest_bytes: bytes, held: ServerHoldings) -> None:
        connection, target = held.server, plan.target
        for name in held.scratch:
            connection.delete(name)
        changing = {path: target.files[path] for path in plan.send}
        changing |= {path: held.manifest.files.get(path, "") for path in plan.delete}
        folders = {_folder_of(path) for path in plan.send}
        games = {address: game for address, game in target.games.items() if address in folders}
        pending = _pending_name()
        self._put(held, pending, replace(target, files=changing, games=games).to_bytes())
        made: set[str] = set()
        steps = len(plan.send) + len(plan.delete)
        for done, path in enumerate(plan.send):
            self._progress("Uploading", done, steps)
            for folder in _folders_down_to(path):
                if folder not in made and not held.find(folder):
                    connection.make_folder(folder)
                    made.add(folder)
            self._put(held, path, self._content(path, target))
            self.sent[path] = None
        for done, path in enumerate(plan.delete, len(plan.send)):
            self._progress("Uploading", done, steps)
            connection.delete(path)
            self.deleted[path] = None
        in_use = {folder for path in target.files for folder in _folders_down_to(path)}
        emptied = {folder for path in {*held.claims, *plan.delete} for folder in _folders_down_to(path)}
        for folder in sorted(emptied - in_use, reverse=True):
            if held.find(folder):
                connection.remove_empty_folder(folder)
        self._progress("Uploading", steps, steps)
        if connection.listing("").get(paths.MANIFEST) != held.top.get(paths.MANIFEST):
            raise ConnectionLostError("another computer was uploading too")
        self._put(held, paths.MANIFEST, manifest_bytes)
        for name in (*held.pending, pending):
            connection.delete(name)
        connection.finish()

    def _put(self, held: ServerHoldings, path: str, data: bytes) -> None:
        connection, scratch = held.server, scratch_name()
        try:
            connection.write(scratch, data)
            if connection.rename(scratch, path):
                return
            # This server will not rename onto a name that is taken. For an instant the file is missing.
            aside = _pending_name() if path == paths.MANIFEST else scratch_name()
            if held.find(path) and connection.rename(path, aside):
                if connection.rename(scratch, path):
                    connection.delete(aside)
                    return
                connection.rename(aside, path)
            raise server.refused(self._login, f"put {path} in place", "renaming was refused")
        except InputError:
            with suppress(InputError, ConnectionLostError):
                connection.delete(scratch)
            raise

    def _size(self, path: str) -> int:
        with suppress(FileNotFoundError):
            return len(self._made[path]) if path in self._made else (self._folder / path).stat().st_size
        return -1

    def _content(self, path: str, target: Manifest) -> bytes:
        with suppress(FileNotFoundError):
            data = self._made[path] if path in self._made else (self._folder / path).read_bytes()
            if digest(data) == target.files[path]:
                return data
        raise InputError(
            "upload-not-built",
            f"{self._folder / path} has been changed or deleted since the site was built.",
            Remedy.REBUILD,
        )


def _is_file(held: ServerHoldings, path: str) -> bool:
    found = held.find(path)
    return found is not None and not found.is_folder


def _folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def _folders_down_to(path: str) -> list[str]:
    parts = path.split("/")
    return ["/".join(parts[:depth]) for depth in range(1, len(parts))]


def _pages_first(doomed: list[str]) -> list[str]:
    return sorted(doomed, key=lambda path: (not path.endswith(".html"), path.startswith("assets/"), path))
