"""A club's website: sending the site to it, seeing that it is live, and what is still waiting."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from acblmerge.archive.games import Archive
from acblmerge.build.kept_pages import privacy_mark
from acblmerge.build.pipeline import BuildOptions, Pipeline
from acblmerge.club.folder import Club
from acblmerge.model import paths
from acblmerge.model.events import Heading
from acblmerge.model.summaries import Summary
from acblmerge.publish import live, passwords
from acblmerge.publish.manifest import Manifest, read_manifest, short_mark
from acblmerge.publish.sent import read_record
from acblmerge.publish.server import Login
from acblmerge.publish.upload import Uploaded, UploadOptions, upload_site
from acblmerge.settings.destination import Destination
from acblmerge.support.digests import file_digest
from acblmerge.support.problems import InputError, Problem, Problems, Progress, Remedy, Severity, no_progress

KNOWN_HOSTS = "known_hosts"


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
        """If another computer is ahead, that is an error among the problems. Any other is raised."""
        options = replace(options, originals=self._originals, lists=self._lists)
        uploaded = upload_site(self._club.site, self._login(password), options, self._progress)
        if uploaded.behind:
            self._problems.add(uploaded.behind.problem)
        if uploaded.took_back and self.destination.is_git:
            self._problems.warn(
                "upload-in-history",
                "What you took off the site is gone from its pages, but git keeps earlier versions, and "
                "anyone can read those of a public repository. To erase them, delete the branch and upload "
                "again.",
            )
        return uploaded

    def test(self, password: str = "", *, make_folder: bool = False) -> None:
        """Raises what an upload would. Warns if the site's address does not lead to that folder."""
        login = replace(self._login(password), make_folder=make_folder)
        address = self._club.settings.site_address
        self._progress(f"Connecting to {self.destination.label}", 0, 0)
        if served := live.try_connection(login, address):
            self._warn_not_live(
                f"A trial file reached {self.destination.label}, but {address} gave {served}."
            )

    def live_address(self, page: str, site: Manifest, patience: float = 0) -> str:
        """The page's public address, if a visitor gets that page there. Warns if she does not."""
        address = public_address(self._club, page)
        if address:
            self._progress("Looking at the website", 0, 0)
            if served := live.why_not_live(self._club.settings.site_address, page, site, patience):
                self._warn_not_live(f"The upload is complete, but {address} gave {served}.")
                return ""
        return address

    def backlog(self) -> Backlog | None:
        site, record, place = read_manifest(self._club.site), read_record(self._club.site), self._place()
        if not site.files or record.is_uploaded(site, place):
            return None
        is_first = record.uploaded_to != place and not (
            record.failure and record.failure.code == "upload-behind"
        )
        # A game's page also changes when it gains a neighbor, so its other files are the test.
        changed = {
            path for path in {*site.files, *record.files} if site.files.get(path) != record.files.get(path)
        }
        addresses = {path.partition("/")[0] for path in changed if not path.endswith(".html")}
        games = [game for address, game in site.games.items() if is_first or address in addresses]
        games.sort(key=lambda game: game.order, reverse=True)
        gone = set() if is_first else changed - site.files.keys()
        deletions = sum(path.endswith(".html") for path in gone)
        hands = sum(f"{address}/hands.pbn" in gone for address in site.games)
        failure = record.failure
        cause = Problem(Severity.ERROR, failure.code, failure.message, failure.remedy) if failure else None
        return Backlog(tuple(games), deletions, hands, cause)

    def forget_host_key(self) -> None:
        from acblmerge.publish.transports.sftp import forget_host_key  # paramiko is slow to load

        forget_host_key(self._bare_login())

    def _place(self) -> str:
        return self._bare_login().place

    def _bare_login(self) -> Login:
        settings, known_hosts = self._club.settings.upload, self._club.folder / KNOWN_HOSTS
        return Login(
            self.destination, known_hosts, "", settings.key_file, settings.branch, problems=self._problems
        )

    def _login(self, password: str) -> Login:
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
        return replace(self._bare_login(), password=password or passwords.find_password(self.destination))

    def _warn_not_live(self, what: str) -> None:
        cause = "Check that the site's address leads to the folder that is uploaded to."
        if self.destination.is_git:
            cause = (
                "GitHub Pages takes a minute or two. After that, check that it is turned on for the branch."
            )
        elif not self.destination.scheme:
            cause = f"A folder that syncs takes a while. {cause}"
        self._problems.warn("upload-not-live", f"{what} {cause}")

    def _originals(self) -> set[str]:
        return {short_mark(file_digest(path)) for path in Archive(self._club.games).every_file()}

    def _lists(self, others: Mapping[str, Heading | None]) -> paths.Files:
        return _quiet_pipeline(self._club).lists_with([self._club.games], others)


def warn_if_not_built(club: Club, problems: Problems) -> None:
    """Else a webmaster adds a name to `hide:`, uploads, and is told that the website is up to date."""
    site = read_manifest(club.site)
    if site.files and site.privacy != privacy_mark(club.settings):
        problems.warn(
            "upload-not-built",
            f"{club.settings.file} has changed since the site was built, so its pages may still show who or "
            "what is now hidden. Check that change.",
            Remedy.REBUILD,
        )


def published_summaries(club: Club) -> list[Summary]:
    return _quiet_pipeline(club).published_summaries([club.games])


def _quiet_pipeline(club: Club) -> Pipeline:
    """Whatever is wrong with the games is told by a build."""
    return Pipeline(club.settings, Problems(), BuildOptions(focus=()))


def public_address(club: Club, page: str) -> str:
    """Empty until the settings have the site's address."""
    return club.settings.site_address and club.settings.site_address + page.removesuffix(paths.HOME)
