"""What the window knows of the club's website: the upload after each job, and the set-up form."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from urllib.parse import quote, urlsplit

from acblmerge.club import membership
from acblmerge.club.folder import Club, open_club
from acblmerge.club.upload import Backlog, Website, public_address, published_summaries
from acblmerge.model.events import Heading
from acblmerge.publish.changes import Changes, unsent
from acblmerge.render.club.announcements import Announcement, announcement
from acblmerge.settings.destination import parse_destination
from acblmerge.settings.edit import Value
from acblmerge.settings.values import Settings
from acblmerge.support.problems import InputError, Problem, Problems, Progress

WAYS = {
    "sftp": "SFTP (best, on most web hosts)",
    "ftps": "FTPS (FTP with TLS)",
    "ftp": "FTP (encrypted only if the host can)",
    "git": "GitHub Pages (free), or git",
    "folder": "A network or synced folder",
    "": "No upload: a zip, by hand",
}
_SERVERS = ("sftp", "ftps", "ftp")


@dataclass(frozen=True, slots=True)
class Arrival:
    """A page that has reached the server."""

    page: str
    address: str  # public; empty until the settings have the site's
    doubt: Problem | None  # why it was not seen at that address


def send_to_website(club: Club, page: str, problems: Problems, progress: Progress) -> Arrival:
    Website(club, problems, progress).upload()
    progress("Looking at the website", 0, 0)
    return looked_for(Arrival(page, public_address(club, page), None), club)


def looked_for(arrival: Arrival, club: Club) -> Arrival:
    doubts = Problems()
    Website(club, doubts).live_address(arrival.page)
    return replace(arrival, doubt=next(iter(doubts), None))


class WebsiteState:
    """For any page to ask. It is read from the club folder, so it outlasts a restart."""

    def __init__(self, folder: Path, zipped: Changes | None) -> None:
        self._folder = folder
        self._zipped = zipped

    @cached_property
    def _club(self) -> Club | None:
        try:
            return open_club(self._folder)
        except InputError:
            return None  # the page that needs the settings says what is wrong with them

    @property
    def uploads(self) -> bool:
        return bool(self._club and self._club.settings.upload.to)

    @property
    def is_shared(self) -> bool:
        return membership.is_shared(self._folder)

    @cached_property
    def backlog(self) -> Backlog | None:
        try:
            return Website(self._club, Problems()).backlog() if self._club and self.uploads else None
        except InputError:
            return None  # likewise a build, of the manifest

    @property
    def waits_for_zip(self) -> bool:
        """Whether a name, a game or hands stay on the web until a zip is sent that has not been taken."""
        waiting = None if self.uploads else WebsiteState(self._folder, None).to_zip
        return bool(waiting and not waiting.whole_site and waiting.takes_down)

    def announcement(self, events: Sequence[Heading]) -> Announcement | None:
        """Of these events, with names as the site shows them."""
        if not self._club or not events:
            return None
        wanted = {heading.address for heading in events}
        games = [summary for summary in published_summaries(self._club) if summary.address in wanted]
        return announcement(games, self._club.settings.site_address) if games else None

    @cached_property
    def to_zip(self) -> Changes | None:
        """Return what the next zip should hold. It repeats the last, which may not have been passed on."""
        try:
            return unsent(self._club.site, self._zipped) or None if self._club else None
        except InputError:
            return None


@dataclass(frozen=True, slots=True)
class WebsiteForm:
    way: str = "sftp"
    server: str = ""  # a name, perhaps with a port
    user: str = ""
    folder: str = ""
    repository: str = ""
    branch: str = ""
    key_file: str = ""
    site_address: str = ""

    @classmethod
    def as_saved(cls, settings: Settings) -> "WebsiteForm":
        upload, to = settings.upload, settings.upload.to
        form = cls(
            branch=upload.branch, key_file=str(upload.key_file or ""), site_address=settings.site_address
        )
        if to is None:
            return form
        if to.is_git:
            return replace(form, way="git", repository=to.address)
        if not to.scheme:
            return replace(form, way="folder", folder=to.address)
        server = urlsplit(to.address).netloc.rpartition("@")[2]
        return replace(form, way=to.scheme, server=server, user=to.user, folder=to.path)

    @classmethod
    def submitted(cls, fields: Mapping[str, str]) -> "WebsiteForm":
        # File Explorer's "Copy as path" adds quotes.
        return cls(**{name: fields.get(name, "").strip().strip('"') for name in cls.__slots__})

    def changes(self) -> dict[str, Value]:
        """For `club.yaml`."""
        if re.match(r"(\w+://)?[^/]*@", self.site_address):
            raise _slip("The address on the web is shown to everyone, so give it without a name or password.")
        upload = {"to": self._address()} if self.way else {}
        if self.way == "git" and self.branch:
            upload["branch"] = self.branch
        if self.way in ("sftp", "git") and self.key_file:
            upload["key_file"] = self.key_file
        return {"upload": upload, "site_address": self.site_address or self._pages_address()}

    def _address(self) -> str:
        address = self.repository if self.way == "git" else self.folder
        if self.way == "git" and address.lower().startswith("github.com/"):
            address = f"https://{address}"
        if self.way in _SERVERS:
            # A host's instructions often give the server as sftp://name@host.
            name, _, server = re.sub(r"^\w+://", "", self.server).rstrip("/").rpartition("@")
            if not server or not (user := self.user or name):
                raise _slip("Fill in the server and the user name, which your web host gave you.")
            address = f"{self.way}://{quote(user, safe=':')}@{server}/{quote(self.folder.lstrip('/'))}"
        try:
            found = parse_destination(address) if address else None
        except ValueError as error:
            raise _slip(f"That is not {error}.") from None
        if self.way == "git" and not (found and found.is_git):
            raise _slip("Give the repository’s address, such as https://github.com/your-club/results.")
        if not found or (self.way == "folder" and found.scheme):
            raise _slip("Give the folder’s address, copied from the address bar of File Explorer.")
        return address

    def _pages_address(self) -> str:
        """Where GitHub serves a repository, unless the club gives it a name of its own."""
        found = re.search(r"github\.com[/:]([\w-]+)/([\w.-]+?)(\.git)?/?$", self.repository)
        if self.way != "git" or not found:
            return ""
        host = f"{found[1].lower()}.github.io"
        return f"https://{host}/" + ("" if found[2].lower() == host else f"{found[2]}/")


def _slip(advice: str) -> InputError:
    return InputError("entry-invalid", advice)
