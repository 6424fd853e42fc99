"""Makes a server equal to the site folder, so that a visitor never meets a half state.

Each attempt starts from what is on the server, so a retry, the run after a killed one and a second computer
are all the same case. A file goes up under a scratch name and is then renamed into place; what a page needs
goes before the page; deletions and the manifest come last.
"""

import secrets
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from acblmerge.model import paths
from acblmerge.model.phrases import listed
from acblmerge.publish.behind import LogPosition, behind, why_behind
from acblmerge.publish.contents import PENDING, STAMP, ServerContents
from acblmerge.publish.local_site import LocalSite
from acblmerge.publish.plan import UploadPlan, UploadPlanner, folder_of, folders_down_to
from acblmerge.publish.sent import SentRecord, read_record, save_record
from acblmerge.publish.server import ConnectionLostError, Login, ServerConnection, refused, unreachable
from acblmerge.publish.transports import connect
from acblmerge.support.files import locked
from acblmerge.support.problems import InputError, Progress, Remedy, no_progress

RETRY_PAUSES = (1.0, 3.0)  # seconds; the count starts again whenever an attempt gets further
_OVERTAKEN = "another computer was uploading too"
_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class UploadOptions:
    dry_run: bool = False
    force: bool = False  # undo what other computers have published
    overwrite: bool = False  # put back the pages that someone has replaced on the server
    check_all: bool = False  # if there is nothing to send, look into every folder
    log: LogPosition = LogPosition()


@dataclass(frozen=True, slots=True)
class Uploaded:
    sent: tuple[str, ...]
    deleted: tuple[str, ...]
    news: tuple[str, ...]  # the addresses of the games that were added or corrected, from the latest
    question: InputError | None = None  # about pages that were left as someone had replaced them


def upload_site(
    folder: Path, login: Login, options: UploadOptions = UploadOptions(), progress: Progress = no_progress
) -> Uploaded:
    if not (folder / paths.MANIFEST).is_file():
        raise InputError(
            "upload-not-built",
            f"{folder.resolve()} holds no site to upload. Check that this is the club's folder.",
            Remedy.REBUILD,
        )
    if options.dry_run:
        login = replace(login, remember_host=False)
    with locked(folder):
        record, site = read_record(folder), LocalSite(folder)
        run = _Upload(site, login, record, options, progress)
        progress(f"Connecting to {login.destination.label}", 0, 0)
        uploaded = with_retries(
            login, run.attempt, RETRY_PAUSES, lambda: len(run.sent) + len(run.deleted), progress
        )
        if not options.dry_run:
            record = record.after_upload(site.manifest, login.place, sorted(options.log.latest))
            save_record(folder, record.after_failure(uploaded.question) if uploaded.question else record)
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
                raise unreachable(login, error) from None
            progress(f"{login.destination.label} is not answering. Trying again", 0, 0)
            time.sleep(pause * (1 + secrets.randbelow(50) / 100))  # so that two computers fall out of step


def put_file(connection: ServerConnection, login: Login, path: str, data: bytes) -> None:
    """Have the server hold this file whole, or else as it was."""
    scratch = scratch_name()
    try:
        connection.write(scratch, data)
        if connection.rename(scratch, path):
            return
        if not connection.describe(scratch):
            raise ConnectionLostError(_OVERTAKEN)  # and took our scratch file for a killed run's
        # This server will not rename onto a name that is taken. For an instant the file is missing.
        aside = _pending_name() if path == paths.MANIFEST else scratch_name()
        if connection.rename(path, aside):
            if connection.rename(scratch, path):
                connection.delete(aside)
                return
            connection.rename(aside, path)
        raise refused(login, f"put {path} in place", "renaming was refused")
    except InputError:
        with suppress(InputError, ConnectionLostError):
            connection.delete(scratch)
        raise


def scratch_name(suffix: str = "part") -> str:
    """A name that is never used twice, since a connection that we gave up on may still be writing."""
    return f"acblmerge-{secrets.token_hex(6)}.{suffix}"


def _pending_name() -> str:
    return f"acblmerge-pending-{secrets.token_hex(6)}.json"


class _Upload:
    def __init__(
        self, site: LocalSite, login: Login, record: SentRecord, options: UploadOptions, progress: Progress
    ) -> None:
        self._site, self._login, self._record = site, login, record
        self._options, self._progress = options, progress
        self._label = login.destination.label
        self._news: set[str] = set()
        self._pending: tuple[str, bytes] | None = None  # of the last attempt that changed any page
        self.sent: dict[str, None] = {}  # over all attempts, in order
        self.deleted: dict[str, None] = {}

    def attempt(self, connection: ServerConnection) -> Uploaded:
        server, site, options = ServerContents(connection, self._label), self._site, self._options
        if self._pending and self._pending[0] not in server.pending:
            # Another upload has deleted it, and the last attempt may then have written over its pages.
            put_file(connection, self._login, *self._pending)
            server = ServerContents(connection, self._label)
        if not options.force and (lack := why_behind(server, site.manifest, self._record, options.log)):
            raise behind(self._label, lack, is_shared=options.log.is_shared)
        planner = UploadPlanner(
            site, server, self._record, check_all=options.check_all, overwrite=options.overwrite
        )
        plan = planner.plan(self._login.place, self._progress)
        self._news |= plan.news
        if options.dry_run:
            self.sent, self.deleted = dict.fromkeys(plan.send), dict.fromkeys(plan.delete)
        else:
            self._carry_out(plan, server)
        news = sorted(self._news, key=lambda address: site.manifest.games[address].order, reverse=True)
        question = self._ask_about(plan.left_alone) if plan.left_alone else None
        return Uploaded(tuple(self.sent), tuple(self.deleted), tuple(news), question)

    def _carry_out(self, plan: UploadPlan, server: ServerContents) -> None:
        connection, target, stamps = server.connection, self._site.manifest, self._options.log.stamps
        manifest = self._site.manifest_bytes
        if plan.left_alone:  # unlisted, they are looked at again by every upload
            files = {path: sha for path, sha in target.files.items() if path not in plan.left_alone}
            manifest = replace(target, files=files).to_bytes()
        for path, found in plan.private.items():
            connection.make_public(path, found)
        is_tidy = not server.pending and not server.scratch and server.stamps.keys() == stamps
        if is_tidy and manifest == server.manifest_bytes and not plan.send and not plan.delete:
            return
        for name in server.scratch:
            connection.delete(name)
        changing = {path: target.files[path] for path in plan.send}
        changing |= {path: server.manifest.files.get(path, "") for path in plan.delete}
        folders = set(map(folder_of, plan.send))
        games = {address: game for address, game in target.games.items() if address in folders}
        pending, doubted = _pending_name(), replace(target, files=changing, games=games).to_bytes()
        put_file(connection, self._login, pending, doubted)
        for name in stamps - server.stamps.keys():
            connection.write(name, b"")
        if self._is_overtaken(server, pending):
            for name in (pending, *(() if self._options.log.is_shared else stamps - server.stamps.keys())):
                connection.delete(name)
            raise ConnectionLostError(_OVERTAKEN)
        self._pending = None if self._login.destination.is_git else (pending, doubted)
        self._change_files(plan, server)
        if self._is_overtaken(server, pending):
            raise ConnectionLostError(_OVERTAKEN)
        put_file(connection, self._login, paths.MANIFEST, manifest)
        for name in (*(server.stamps.keys() - stamps), *server.pending, pending):
            connection.delete(name)
        if self._takes_back(plan, server):
            connection.erase_history()
        connection.finish()

    def _change_files(self, plan: UploadPlan, server: ServerContents) -> None:
        connection, made, steps = server.connection, set(), len(plan.send) + len(plan.delete)
        for done, path in enumerate(plan.send):
            self._progress("Uploading", done, steps)
            for folder in folders_down_to(path):
                if folder not in made and not server.find(folder):
                    connection.make_folder(folder)
                    made.add(folder)
            put_file(connection, self._login, path, self._site.content(path))
            self.sent[path] = None
        for done, path in enumerate(plan.delete, len(plan.send)):
            self._progress("Uploading", done, steps)
            connection.delete(path)
            self.deleted[path] = None
        in_use = {folder for path in self._site.manifest.files for folder in folders_down_to(path)}
        emptied = {folder for path in {*server.versions, *plan.delete} for folder in folders_down_to(path)}
        for folder in sorted(emptied - in_use, reverse=True):
            if server.find(folder):
                connection.remove_empty_folder(folder)
        self._progress("Uploading", steps, steps)

    def _is_overtaken(self, server: ServerContents, pending: str) -> bool:
        """Whether another upload has begun or ended since this one looked. Git finds that out in pushing."""
        if self._login.destination.is_git:
            return False
        top = server.connection.listing("")
        signs = {name for name in top if PENDING.fullmatch(name) or STAMP.fullmatch(name)}
        expected = {pending, *server.pending, *server.stamps, *self._options.log.stamps}
        return signs != expected or top.get(paths.MANIFEST) != server.top.get(paths.MANIFEST)

    def _takes_back(self, plan: UploadPlan, server: ServerContents) -> bool:
        """Whether the server's earlier pages may show what must now be seen nowhere."""
        return (
            any(not path.startswith("assets/") for path in plan.delete)
            or server.manifest.privacy not in ("", self._site.manifest.privacy)
            or self._options.log.takes_back_since(server.stamps.values())
        )

    def _ask_about(self, replaced: Collection[str]) -> InputError:
        return InputError(
            "upload-replaced",
            f"On {self._label}, someone has put their own file in place of {listed(sorted(replaced)[:3])}"
            ". It was left alone, and the rest of the site is up to date. To keep that file, give it another "
            "name there.",
            Remedy.OVERWRITE,
        )
