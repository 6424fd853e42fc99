"""A club's website: sending the site to it, seeing that it is live, and what is still waiting."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from acblmerge.archive.entries import Filed, HandsRemoved, Held, Hidden, Withdrawn
from acblmerge.archive.games import Archive
from acblmerge.build.pipeline import BuildOptions, Pipeline
from acblmerge.club.actions import ClubActions
from acblmerge.club.exchange import Exchange
from acblmerge.club.folder import Club
from acblmerge.club.membership import is_shared
from acblmerge.model import paths
from acblmerge.model.events import Heading
from acblmerge.model.summaries import Summary
from acblmerge.publish import live, passwords, upload
from acblmerge.publish.behind import LogPosition, behind
from acblmerge.publish.manifest import read_manifest
from acblmerge.publish.sent import read_record, save_record
from acblmerge.publish.server import Login, unreachable
from acblmerge.publish.upload import Uploaded, UploadOptions
from acblmerge.settings.destination import Destination
from acblmerge.support.files import locked
from acblmerge.support.problems import InputError, Problem, Problems, Progress, Remedy, Severity, no_progress

KNOWN_HOSTS = "known_hosts"
UNENCRYPTED_HOSTS = "unencrypted_hosts"  # those to which the director has agreed to send a password in clear
_MOST_TURNS = 12
_NEARLY_FULL_BYTES = 800_000_000  # GitHub Pages serves 1 GB


@dataclass(frozen=True, slots=True)
class Backlog:
    """What the website still lacks."""

    games: tuple[Heading, ...]  # new or changed, from the latest
    deletions: int  # of pages
    hands: int  # the games whose hands are to come off
    cause: Problem | None  # None if no upload has been tried since


class Website:
    def __init__(self, club: Club, problems: Problems, progress: Progress = no_progress) -> None:
        """Raises InputError unless the club's settings say where to upload."""
        if club.settings.upload.to is None:
            raise InputError(
                "upload-not-set", f"{club.settings.file} does not say where to upload.", Remedy.SET_UP_UPLOAD
            )
        self.destination: Destination = club.settings.upload.to
        self._club, self._problems, self._progress = club, problems, progress

    def upload(self, options: UploadOptions = UploadOptions(), password: str = "") -> Uploaded:
        """Upload the site, which must have just been built.

        Whatever stops it is recorded as well as raised, so that it can be told after a restart.
        """
        try:
            login = self.login(password)
            if is_shared(self._club.folder) and not options.dry_run:
                uploaded, shared_bytes = self._share_and_upload(login, options)
            else:
                uploaded, shared_bytes = self._upload(login, options), 0
        except InputError as error:
            if options.dry_run and error.problem.code == "upload-behind" and is_shared(self._club.folder):
                message = "This computer has yet to take in what the others did, which a dry run cannot do."
                raise InputError("upload-behind", message) from None
            if options.dry_run or not self._club.site.is_dir():
                raise
            raise self._recorded(error) from None
        if uploaded.question:
            self._problems.add(uploaded.question.problem)
        if uploaded.sent and self.destination.is_git:
            self._warn_if_nearly_full(shared_bytes)
        return uploaded

    def _share_and_upload(self, login: Login, options: UploadOptions) -> tuple[Uploaded, int]:
        """Each time that another computer has got in first, take in what it did and build again."""
        exchange, label = Exchange(self._club, login, self._problems, self._progress), self.destination.label
        refusal = None
        for _ in range(_MOST_TURNS):
            if exchange.run(send=True, pauses=upload.RETRY_PAUSES, past_gaps=options.force):
                self._club, refusal = exchange.club, None
                ClubActions(self._club, self._problems, self._progress).build(BuildOptions(focus=()))
            elif refusal:
                raise refusal
            elif exchange.has_gap:
                raise behind(label, "has changes that were made on another computer", is_shared=True)
            else:
                try:
                    return self._upload(login, options), exchange.bytes_shared
                except InputError as error:
                    if error.problem.code != "upload-behind":
                        raise
                    refusal = error
        raise unreachable(login, "other computers kept changing it")

    def _upload(self, login: Login, options: UploadOptions) -> Uploaded:
        options = replace(options, log=log_position(self._club))
        return upload.upload_site(self._club.site, login, options, self._progress)

    def _recorded(self, error: InputError) -> InputError:
        """Record why an upload stopped, and say so if that leaves on the web what was to come off."""
        site, problem = self._club.site, error.problem
        with locked(site):
            record = read_record(site)
            last, is_behind = record.log_uploaded, problem.code == "upload-behind"
            has_pages_to_go = record.uploaded_to and record.to_take_down(read_manifest(site))
            if has_pages_to_go or ((last or is_behind) and log_position(self._club).takes_back_since(last)):
                message = f"What you have hidden, held or withdrawn is STILL ON THE WEB. {problem.message}"
                error = InputError(problem.code, message, problem.remedy, problem.files)
            save_record(site, record.after_failure(error))
        return error

    def test(self, password: str = "", *, make_folder: bool = False) -> None:
        """Try the login.

        Raises what an upload would. Warns if the site's address does not lead to that folder.
        """
        login = replace(self.login(password), make_folder=make_folder)
        address = self._club.settings.site_address
        self._progress(f"Connecting to {self.destination.label}", 0, 0)
        if served := live.try_connection(login, address):
            self._warn_not_live(f"A trial file reached {self.destination.label}, but {address}", served)

    def live_address(self, page: str, patience: float = 0) -> str:
        """The page's public address, if a visitor gets that page there. Warns if she does not."""
        address = public_address(self._club, page)
        if address:
            self._progress("Looking at the website", 0, 0)
            content = (self._club.site / page).read_bytes()
            if served := live.why_not_live(self._club.settings.site_address, page, content, patience):
                self._warn_not_live(f"The upload is complete, but {address}", served)
                return ""
        return address

    def backlog(self) -> Backlog | None:
        site, record, place = read_manifest(self._club.site), read_record(self._club.site), self._place()
        if not site.files or record.is_uploaded(site, place):
            return None
        is_behind = record.failure is not None and record.failure.code == "upload-behind"
        is_first, uploaded = record.uploaded_to != place and not is_behind, record.uploaded
        # A game's page also changes when it gains a neighbor, so its other files are the test.
        changed = {path for path in {*site.files, *uploaded} if site.files.get(path) != uploaded.get(path)}
        addresses = {path.partition("/")[0] for path in changed if not path.endswith(".html")}
        games = [game for address, game in site.games.items() if is_first or address in addresses]
        games.sort(key=lambda game: game.order, reverse=True)
        gone = set() if is_first else record.to_take_down(site)
        deletions = sum(path.endswith(".html") for path in gone)
        hands = sum(f"{address}/hands.pbn" in gone for address in site.games)
        failure = record.failure
        cause = Problem(Severity.ERROR, failure.code, failure.message, failure.remedy) if failure else None
        return Backlog(tuple(games), deletions, hands, cause)

    def forget_host_key(self) -> None:
        from acblmerge.publish.transports.sftp import forget_host_key  # paramiko is slow to load

        forget_host_key(self._bare_login())

    def allow_unencrypted(self) -> None:
        """Remember that the password may go to this server in clear whenever it cannot encrypt."""
        with (self._club.folder / UNENCRYPTED_HOSTS).open("a", encoding="utf-8") as file:
            file.write(f"{self._server_name()}\n")

    def _server_name(self) -> str:
        return f"{self.destination.scheme}://{self.destination.host}:{self.destination.port}"

    def _place(self) -> str:
        return self._bare_login().place

    def _bare_login(self) -> Login:
        settings, known_hosts = self._club.settings.upload, self._club.folder / KNOWN_HOSTS
        return Login(
            self.destination, known_hosts, "", settings.key_file, settings.branch, problems=self._problems
        )

    def login(self, password: str) -> Login:
        club, key_file = self._club, self._club.settings.upload.key_file
        if not self.destination.scheme:
            folder = Path(self.destination.path).resolve()
            if folder == club.folder.resolve() or any(
                folder.is_relative_to(p.resolve()) for p in (club.site, club.games)
            ):
                raise InputError(
                    "upload-folder",
                    f"{folder} is one of acblmerge's own folders. Name the one that is on the web.",
                )
        if key_file and key_file.resolve().is_relative_to(club.folder.resolve()):
            self._problems.warn(
                "upload-key-in-club",
                f"The key {key_file.name} lies in the club folder, so whoever gets a copy of that folder can "
                "change the website. Move it elsewhere, and correct `key_file:`.",
            )
        agreed = club.folder / UNENCRYPTED_HOSTS
        return replace(
            self._bare_login(),
            password=password or passwords.find_password(self.destination),
            unencrypted=agreed.is_file() and self._server_name().encode() in agreed.read_bytes().split(),
        )

    def _warn_not_live(self, what: str, served: str) -> None:
        cause = "Check that the site's address leads to the folder that is uploaded to."
        if served == live.FORBIDDEN:
            cause = (
                "Ask the host to let the web server read that folder: files need mode 644, and folders 755."
            )
        elif self.destination.is_git:
            cause = (
                "GitHub Pages takes a minute or two. After that, check that it is turned on for the branch."
            )
        elif not self.destination.scheme:
            cause = f"A folder that syncs takes a while. {cause}"
        self._problems.warn("upload-not-live", f"{what} gave {served}. {cause}")

    def _warn_if_nearly_full(self, shared_bytes: int) -> None:
        size = shared_bytes + sum(path.stat().st_size for path in self._club.site.rglob("*"))
        if size > _NEARLY_FULL_BYTES:
            self._problems.warn(
                "upload-nearly-full",
                f"The site has grown to {size // 10**6:,} MB, and GitHub Pages stops publishing at 1,000 MB. "
                "Move it to a web host before then.",
            )


def log_position(club: Club) -> LogPosition:
    """How far the club's log has come, for comparing with the server's stamps."""
    archive = Archive(club.games)
    history = archive.state.history

    def takes_back_since(ids: Collection[str]) -> bool:
        seen = set(ids)
        for id_, entry in reversed(list(history.items())):
            if id_ in seen:
                seen.update(entry.after)
        earlier = (history[id_].decision for id_ in seen & history.keys())
        published = {decision.game for decision in earlier if isinstance(decision, Filed)}
        return any(
            isinstance(decision, Hidden)
            or (
                isinstance(decision, Withdrawn | Held | HandsRemoved)
                and (decision.game in published or not ids)
            )
            for decision in (history[id_].decision for id_ in history.keys() - seen)
        )

    return LogPosition(
        history.keys() - {id_ for entry in history.values() for id_ in entry.after},
        history.keys(),
        archive.off_the_site(),
        takes_back_since,
        is_shared(club.folder),
    )


def published_summaries(club: Club) -> list[Summary]:
    """The club's games, with names as the site shows them. Whatever is wrong with them is told by a build."""
    return Pipeline([club.games], club.settings).published_summaries()


def public_address(club: Club, page: str) -> str:
    """Empty until the settings have the site's address."""
    return club.settings.site_address and club.settings.site_address + page.removesuffix(paths.HOME)
