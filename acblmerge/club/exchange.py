"""One exchange with the club's shared copy: take in what is lacking here, and send what is lacking there."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from msgspec import structs

from acblmerge.archive.entries import Accepted, Shared, entry_of, id_of
from acblmerge.archive.games import Archive, opened
from acblmerge.archive.state import ClubState
from acblmerge.build.guards import check_log_is_whole, check_settings_are_whole
from acblmerge.club import shared_settings
from acblmerge.club.actions import ClubActions
from acblmerge.club.folder import Club, open_club
from acblmerge.club.membership import read_membership, save_membership
from acblmerge.club.shared_files import SharedFiles, is_inert, solver_answers
from acblmerge.publish.club_code import ClubCode
from acblmerge.publish.server import Login, ServerConnection
from acblmerge.publish.shared_copy import PackingList, SharedCopy, line_id, packed
from acblmerge.publish.upload import with_retries
from acblmerge.support.problems import InputError, Problems, Progress, Remedy, reported
from acblmerge.support.store import Store


def codes_made(state: ClubState) -> list[Shared]:
    return [decision for decision in state.decisions.values() if isinstance(decision, Shared)]


def retired_folders(state: ClubState) -> set[str]:
    """Return the server's folders of the codes that the club has given up."""
    return {folder for code in codes_made(state) for folder in code.retires}


def code_changed(label: str) -> InputError:
    return InputError(
        "code-wrong",
        f"The club on {label} now has another code than this one, so nothing was exchanged or uploaded.",
        Remedy.JOIN,
    )


class Exchange:
    def __init__(self, club: Club, login: Login, problems: Problems, progress: Progress) -> None:
        self.club = club  # with any settings that have arrived
        self.has_gap = False  # some entries were left on the server, because it has lost earlier ones
        self._login, self._problems, self._progress = login, problems, progress
        self._membership = read_membership(club.folder)
        self._code = ClubCode.parse(self._membership.code)
        self._lists: dict[str, PackingList] = {}
        self._took_in = False

    def run(
        self, *, send: bool, pauses: Sequence[float] = (), read_all: bool = False, past_gaps: bool = False
    ) -> bool:
        """Return whether anything here has changed. `read_all` takes no earlier run's word for a parcel."""
        store, slot = Store.default(), f"parcels {self._login.place} {self._code.folder}"
        known = store.get(slot) or {}
        self._lists, self._took_in = {} if read_all else dict(known), False
        with opened(self.club.games) as archive:
            self.club, self._membership = open_club(self.club.folder), read_membership(self.club.folder)
            check_settings_are_whole(self.club.settings, self.club.games)
            self._record_settings(archive)
            files = SharedFiles(self.club.games, self._problems)

            def attempt(connection: ServerConnection) -> None:
                copy = SharedCopy(connection, self._login, self._code, self._lists)
                self._take_in(copy, archive, files, past_gaps=past_gaps or not codes_made(archive.state))
                self._adopt_settings(archive)
                retired = self._check_code(copy, archive)
                if send:
                    check_log_is_whole(archive)
                    self._send(copy, archive, files)
                    for folder in retired:
                        copy.delete(folder)

            try:
                self._adopt_settings(archive)  # which a run that was killed may have left
                with_retries(self._login, attempt, pauses, lambda: len(self._lists), self._progress)
            finally:
                files.clear_arrivals()
                if self._lists != known:
                    store.put(slot, self._lists)
        if files.put_aside:  # as if found in a source folder, so only a later copy of a game counts
            settings = replace(self.club.settings, sources=tuple(files.put_aside))
            ClubActions(replace(self.club, settings=settings), self._problems, self._progress).add([])
        return self._took_in

    @property
    def bytes_shared(self) -> int:
        return sum(each.size for each in self._lists.values())

    def _take_in(self, copy: SharedCopy, archive: Archive, files: SharedFiles, *, past_gaps: bool) -> None:
        before, wanted = archive.state, files.lacking(copy.files()).items()
        to_read = [
            path
            for path in copy.parcels
            if (known := copy.lists.get(path)) is None
            or not wanted.isdisjoint(known.files.items())
            or any(id_ not in before.history for id_ in known.entries)
        ]
        lines: dict[bytes, str] = {}  # with the name of the file that each belongs in
        for path in reported(to_read, len(to_read), "Fetching what the others did", self._progress):
            if parcel := copy.read(path):
                files.receive(parcel.files)
                lines |= {line: name for name, text in parcel.log.items() for line in text.splitlines()}
        whole = _following_on(lines, before)
        self.has_gap = len(whole) < len(lines) and not past_gaps
        log: dict[str, list[bytes]] = {}
        for line in lines if past_gaps else whole:
            log.setdefault(lines[line], []).append(line)
        # A game's files come before the entry that names them. One that would be built unnamed comes after.
        self._took_in |= files.place({name: sha for name, sha in copy.files().items() if is_inert(name)})
        if log:
            archive.log.take_in({name: b"\n".join(its_lines) for name, its_lines in log.items()})
            archive.save()
            shared_settings.unlist_shown(self.club, before, archive.state)
            self.club = open_club(self.club.folder)
        if not self.has_gap:
            self._took_in |= files.place(copy.files())
        self._took_in |= len(archive.state.history) > len(before.history)

    def _check_code(self, copy: SharedCopy, archive: Archive) -> list[str]:
        """Stop unless this code is the club's. Return the folders that earlier codes still have there."""
        label, retired = self._login.destination.label, retired_folders(archive.state)
        others = copy.under_other_codes()
        if self._code.folder in retired or not retired.issuperset(others):
            raise code_changed(label)
        if not codes_made(archive.state):
            # The log comes last, so a first sharing that was cut short has left files with no decisions.
            raise InputError(
                "not-shared",
                f"The club's shared copy on {label} is not whole. Upload from the club's other computer, and "
                "then from this one.",
            )
        return others

    def _send(self, copy: SharedCopy, archive: Archive, files: SharedFiles) -> None:
        there, shared = copy.entries(), copy.files()
        lines = {
            name: b"".join(line for line in text.splitlines(keepends=True) if line_id(line) not in there)
            for name, text in archive.log.files().items()
        }
        unsent = sorted(files.paths.keys() - shared.keys())

        def contents() -> Iterator[tuple[str, bytes]]:
            for name in reported(unsent, len(unsent), "Sharing the club's files", self._progress):
                yield name, files.paths[name].read_bytes()
            if not self._took_in:  # else the site has yet to be built, and another exchange follows that
                yield from solver_answers(self.club.events(archive), shared)

        copy.send(packed(contents(), {name: text for name, text in lines.items() if text}))

    def _record_settings(self, archive: Archive) -> None:
        """Put into the log the settings that were changed here, and the code if it was."""
        if not archive.damage:
            before, code = self._membership.settings, self._membership.announces
            now = shared_settings.current(self.club, before)
            news = [code] if code and code.subject not in archive.state.decisions else []
            archive.record([*shared_settings.changes(self.club, now, before, archive.state), *news])
            self._keep(now)

    def _adopt_settings(self, archive: Archive) -> None:
        now, wanted = self._membership.settings, shared_settings.agreed(archive.state)
        if now != wanted and codes_made(archive.state):
            shared_settings.adopt(self.club, now, wanted)
            self.club = open_club(self.club.folder)
            adopted = shared_settings.current(self.club, now)
            # What has not arrived is no change made here. Nor is a change made here yet in a damaged log.
            self._keep(_with_changes(now, wanted, adopted))
            self._took_in |= self._membership.settings != now

    def _keep(self, settings: dict[str, str]) -> None:
        self._membership = structs.replace(self._membership, settings=settings)
        save_membership(self.club.folder, self._membership)


def _with_changes(
    now: Mapping[str, str], wanted: Mapping[str, str], adopted: Mapping[str, str]
) -> dict[str, str]:
    """Return `now`, with the `adopted` value of each setting that was `wanted` otherwise."""
    merged = {n: (now if now.get(n) == wanted.get(n) else adopted).get(n) for n in {*now, *wanted}}
    return {name: value for name, value in merged.items() if value}


def _following_on(lines: Mapping[bytes, str], state: ClubState) -> list[bytes]:
    """Return the lines whose writers had seen nothing that is missing, unless its loss has been accepted."""
    entries = {line: entry_of(line, "The club's shared copy") for line in lines if id_of(line)}
    accepted = {
        *state.accepted,
        *(e.decision.key for e in entries.values() if isinstance(e.decision, Accepted)),
    }
    known, whole = set(state.history), []
    for line, entry in sorted(entries.items(), key=lambda item: item[1].depth):
        if id_of(line) in known or all(id_ in known or f"lost {id_}" in accepted for id_ in entry.after):
            known.add(id_of(line))
            whole.append(line)
    return whole
