"""One club on several computers: turning sharing on, joining, and catching up before an action."""

import itertools
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from acblmerge.archive.entries import Shared
from acblmerge.archive.games import Archive, opened
from acblmerge.archive.wording import describe
from acblmerge.build.guards import check_log_is_whole
from acblmerge.club import shared_settings
from acblmerge.club.exchange import Exchange, codes_made, retired_folders
from acblmerge.club.folder import SETTINGS, Club, make_club, open_club
from acblmerge.club.membership import Membership, is_shared, read_membership, save_membership
from acblmerge.club.upload import Website
from acblmerge.publish import upload
from acblmerge.publish.behind import lacks_entries
from acblmerge.publish.club_code import ClubCode
from acblmerge.publish.contents import ServerContents
from acblmerge.publish.server import Login
from acblmerge.publish.shared_copy import SharedCopy
from acblmerge.settings.edit import edited
from acblmerge.support.files import replace_file
from acblmerge.support.problems import InputError, Problems, Progress, Remedy, no_progress

BEFORE_JOINING = "club-before-joining.yaml"
_LONGEST_RUN = 3


@dataclass(frozen=True, slots=True)
class Deed:
    """One line of the list of what was done."""

    when: str  # by the clock of that computer
    computer: str
    what: str


def catch_up(club: Club, problems: Problems, progress: Progress = no_progress) -> bool:
    """Take in what the club's other computers have done, and say whether there was anything.

    If the server cannot be reached, the action goes ahead. Its upload then says why.
    """
    if not is_shared(club.folder) or not club.settings.upload.to or not club.has_its_own_settings:
        return False
    progress("Looking for what the others did", 0, 0)
    try:
        return Exchange(club, Website(club, problems).login(""), problems, progress).run(send=False)
    except InputError as error:
        if not error.problem.code.startswith(("upload-", "code-")):
            raise
    problems.note(
        "shared-not-reached",
        "What the club's other computers have done could not be fetched, so this one goes on without it.",
    )
    return False


def club_code(club: Club) -> str:
    return read_membership(club.folder).code


def address_to_join(club: Club) -> str:
    """Return where the club uploads to, with a folder named in full."""
    to = Website(club, Problems()).destination
    return to.address if to.scheme else str(Path(to.path).resolve())


def share(
    club: Club, problems: Problems, progress: Progress, password: str = "", *, new_code: bool = False
) -> None:
    """Turn sharing on, or check the whole shared copy if it is on. A new code shuts out the old one."""
    login = Website(club, problems).login(password)
    if new_code and is_shared(club.folder):
        try:
            Exchange(club, login, problems, progress).run(send=False, pauses=upload.RETRY_PAUSES)
        except InputError as error:
            if error.problem.code not in ("code-wrong", "not-shared"):
                raise
    if new_code or not is_shared(club.folder):
        _make_code(club, login, may_replace=new_code)
    Exchange(club, login, problems, progress).run(send=True, pauses=upload.RETRY_PAUSES, read_all=True)


def _make_code(club: Club, login: Login, *, may_replace: bool) -> None:
    code, old = ClubCode.new(), _membership(club)
    copy, others = _look(login, code)
    with opened(club.games) as archive:
        check_log_is_whole(archive)
        old_folders = {ClubCode.parse(old.code).folder} if old else set()
        is_anothers = not {*old_folders, *retired_folders(archive.state)}.issuperset(others)
        # Without the code, only a computer that lacks nothing of the site may replace the shared copy.
        if is_anothers and (not may_replace or lacks_entries(copy.top, archive.state.history)):
            raise InputError(
                "code-wrong",
                f"The club on {login.destination.label} is shared already, under a code of its own.",
                Remedy.JOIN,
            )
        # Whatever the log lacks of this computer's settings counts as a change, and so becomes the club's.
        settings = (
            old.settings if old and codes_made(archive.state) else shared_settings.agreed(archive.state)
        )
        made = Shared(code.folder, tuple(sorted({*old_folders, *others})))
        save_membership(club.folder, Membership(code.printed, settings, made))


def join(trial: Club, typed: str, problems: Problems, password: str = "") -> Club:
    """Become one of the computers of the club on the server that `trial`'s settings name.

    The next action fetches the club. Any games and decisions that are here already are kept, and shared.
    """
    code, login = ClubCode.parse(typed), Website(trial, problems).login(password)
    copy, others = _look(login, code)
    if code.folder in retired_folders(Archive(trial.games).state) or (others and not copy.parcels):
        raise InputError(
            "code-wrong",
            f"That is not the code of the club on {login.destination.label}. Use the latest sheet.",
        )
    if not copy.parcels:
        raise InputError(
            "not-shared",
            f"No club is shared at {login.destination.address}. Compare the upload details with the sheet's. "
            "If there is no sheet, turn sharing on at the club's other computer first.",
        )
    _check_is_one_club(trial, login)
    had_settings = not make_club(trial.folder)
    club, old = _with_upload_of(trial), _membership(trial)
    if had_settings and not old:
        shutil.copy(club.settings.file or club.folder / SETTINGS, club.folder / BEFORE_JOINING)
    with opened(club.games):
        # None of this computer's own settings counts as a change, so the club's take their place.
        settings = old.settings if old else shared_settings.current(club, {})
        # Two computers may each have made a code at the same moment.
        retires = tuple({ClubCode.parse(old.code).folder}.intersection(others)) if old else ()
        announces = Shared(code.folder, retires) if retires else None
        save_membership(club.folder, Membership(code.printed, settings, announces))
    return club


def _check_is_one_club(trial: Club, login: Login) -> None:
    """A director may work for two clubs, and their games could never be parted again."""
    if here := {event.summary.heading.club_number for event in trial.events()} - {""}:
        label = login.destination.label
        site = upload.with_retries(login, lambda connection: ServerContents(connection, label).manifest)
        there = {game.club_number for game in site.games.values()} - {""}
        if there and there.isdisjoint(here):
            raise InputError(
                "another-club",
                f"The games here are of club {min(here)}, and those on {label} are of club {min(there)}. "
                "Nothing was changed. Join it from an empty folder.",
            )


def _look(login: Login, code: ClubCode) -> tuple[SharedCopy, list[str]]:
    """Return the listing of this code's shared copy, and the folders of any others."""
    return upload.with_retries(
        login,
        lambda connection: (copy := SharedCopy(connection, login, code, {}), copy.under_other_codes()),
        upload.RETRY_PAUSES,
    )


def _membership(club: Club) -> Membership | None:
    with suppress(InputError, FileNotFoundError):
        return read_membership(club.folder)
    return None


def _with_upload_of(trial: Club) -> Club:
    club, wanted = open_club(trial.folder), trial.settings.upload
    if club.settings.upload != wanted and wanted.to:
        given = {"to": wanted.to.address, "branch": wanted.branch, "key_file": str(wanted.key_file or "")}
        path = club.settings.file or club.folder / SETTINGS
        details = {key: value for key, value in given.items() if value}
        replace_file(path, edited(path.read_bytes(), path, {"upload": details}))
    return open_club(trial.folder)


def deeds(club: Club, most: int) -> list[Deed]:
    """List what was done, from the latest. A long run of like entries, such as an import's, is one line."""
    state = Archive(club.games).state
    found: list[Deed] = []
    entries = reversed(list(state.history.values()))
    runs = itertools.groupby(entries, lambda entry: (entry.time, entry.computer, type(entry.decision)))
    for (time, computer, _), run in itertools.islice(runs, most):
        said = [describe(entry.decision, state) for entry in run]
        if len(said) > _LONGEST_RUN:
            said = [f"{said[0]}, and {len(said) - 1} more like it"]
        found += (Deed(f"{time:%b} {time.day}, {time:%Y, %H:%M}", computer, what) for what in said)
    return found
