"""Makes a server equal to the site folder, so that a visitor never meets a half state.

Each attempt starts from what the server holds, so a retry, the run after a killed one and a second computer
are all the same case. A file goes up under a scratch name and is then renamed into place; what a page needs
goes before the page; deletions and the manifest come last.
"""

import secrets
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TypeVar

from acblmerge.model import paths
from acblmerge.publish import server
from acblmerge.publish.holdings import ServerHoldings
from acblmerge.publish.manifest import Manifest, read_manifest
from acblmerge.publish.newer import Lists, Newer, behind, joined_site, newer_there
from acblmerge.publish.plan import UploadPlan, UploadPlanner, WantedSite, folder_of
from acblmerge.publish.sent import Failure, SentRecord, read_record, save_record
from acblmerge.publish.server import ConnectionLostError, Login, ServerConnection
from acblmerge.publish.transports import connect
from acblmerge.support.files import locked
from acblmerge.support.problems import InputError, Progress, Remedy, no_progress

RETRY_PAUSES = (1.0, 3.0)  # seconds; the count starts again whenever an attempt gets further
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
        raise InputError(
            "upload-not-built",
            f"{folder.resolve()} holds no site to upload. Check that this is the club's folder.",
            Remedy.REBUILD,
        )
    if options.dry_run:
        login = replace(login, remember_host=False)
    with locked(folder):
        record = read_record(folder)
        run = _Upload(folder, login, record, replace(options, originals=cache(options.originals)), progress)
        try:
            uploaded = with_retries(
                login, run.attempt, RETRY_PAUSES, lambda: len(run.sent) + len(run.deleted), progress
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
    pauses: Sequence[float] = (),
    advance: Callable[[], int] = int,
    progress: Progress = no_progress,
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
            progress(f"{login.destination.label} is not answering. Trying again", 0, 0)
            time.sleep(pause)


def scratch_name(suffix: str = "part") -> str:
    """Never used twice, since a connection that we gave up on may still be writing."""
    return f"acblmerge-{secrets.token_hex(6)}.{suffix}"


def _pending_name() -> str:
    return f"acblmerge-pending-{secrets.token_hex(6)}.json"


def _failed(record: SentRecord, error: InputError) -> SentRecord:
    problem = error.problem
    return replace(record, failure=Failure(problem.code, problem.message, problem.remedy))


class _Upload:
    def __init__(
        self, folder: Path, login: Login, record: SentRecord, options: UploadOptions, progress: Progress
    ) -> None:
        self._folder, self._login, self._record = folder, login, record
        self._options, self._progress = options, progress
        self._label = login.destination.label
        self.site = read_manifest(folder)
        self._news: set[str] = set()
        self.sent: dict[str, None] = {}  # over all attempts, in order
        self.deleted: dict[str, None] = {}
        progress(f"Connecting to {self._label}", 0, 0)

    def attempt(self, connection: ServerConnection) -> Uploaded:
        held, site, options = ServerHoldings(connection, self._label), self.site, self._options
        newer = Newer() if options.force else newer_there(site, held, self._record, options.originals)
        wanted = self._wanted(held, newer)
        planner = UploadPlanner(wanted, held, self._record, options.check_all)
        if wanted.ours and (plan := planner.plan(self._login.place, self._progress)):
            self._news = plan.news
            if options.dry_run:
                self.sent, self.deleted = dict.fromkeys(plan.send), dict.fromkeys(plan.delete)
            else:
                self._carry_out(plan, wanted, held)
        changed = bool(self.sent or self.deleted) and not options.dry_run
        return Uploaded(
            tuple(self.sent),
            tuple(self.deleted),
            tuple(sorted(self._news, key=lambda address: site.games[address].order, reverse=True)),
            wanted.manifest,
            took_back=changed and _takes_back(wanted.manifest, held.manifest),
            behind=behind(self._label, site, held.manifest, newer, sent_own=changed) if newer else None,
        )

    def _wanted(self, held: ServerHoldings, newer: Newer) -> WantedSite:
        if not newer:
            as_built = (self._folder / paths.MANIFEST).read_bytes()
            return WantedSite(self._folder, self.site, as_built, set(self.site.files))
        joined, ours, made = joined_site(self.site, held.manifest, newer, self._record, self._options.lists)
        return WantedSite(self._folder, joined, joined.to_bytes(), ours, made)

    def _carry_out(self, plan: UploadPlan, wanted: WantedSite, held: ServerHoldings) -> None:
        connection, target = held.server, wanted.manifest
        for name in held.scratch:
            connection.delete(name)
        changing = {path: target.files[path] for path in plan.send}
        changing |= {path: held.manifest.files.get(path, "") for path in plan.delete}
        folders = set(map(folder_of, plan.send))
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
            self._put(held, path, wanted.content(path))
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
        self._put(held, paths.MANIFEST, wanted.manifest_bytes)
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


def _takes_back(target: Manifest, there: Manifest) -> bool:
    """A game that has only moved leaves a page at its old address."""
    for address, game in there.games.items():
        if paths.event_page(address) not in target.files:
            return True
        if address in target.games and target.games[address].held and not game.held:
            return True
    return bool(there.games and set(target.hidden) - set(there.hidden))


def _folders_down_to(path: str) -> list[str]:
    parts = path.split("/")
    return ["/".join(parts[:depth]) for depth in range(1, len(parts))]
