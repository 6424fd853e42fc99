"""What an upload asks of a server, whatever the protocol, and what to tell the director when it refuses."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from acblmerge.settings.destination import Destination
from acblmerge.support.problems import InputError, Problems, Remedy

STALL_SECONDS = 20.0  # a server that says nothing for this long has gone
_PLAIN_CAUSES = (
    ("gaierror|failed to resolve", "its name was not found"),
    ("ConnectionRefused|refused", "it refused the connection"),
    ("timeout|timed out|protocol banner", "no answer"),
    ("EOF|reset|pipe|dropped|closed|hangup|no existing session", "the connection was lost"),
)


@dataclass(frozen=True, slots=True)
class Login:
    """All that it takes to reach a server."""

    destination: Destination
    known_hosts: Path
    password: str = field(default="", repr=False)
    key_file: Path | None = None
    branch: str = ""
    make_folder: bool = False  # unasked, a missing folder is a slip of the pen or a drive that is unplugged
    problems: Problems = field(default_factory=Problems)
    unencrypted: bool = True  # the password may be sent to a server that cannot encrypt
    remember_host: bool = True  # a new SSH server's key goes into `known_hosts`

    @property
    def place(self) -> str:
        return f"{self.destination.address} {self.branch}".strip()

    def quoted(self, words: object) -> str:
        """A server's own words, fit for a message. Some repeat what they were sent."""
        text = str(words).replace(self.password, "…") if self.password else str(words)
        return " ".join("".join(c if c.isprintable() else " " for c in text).split())[:200].rstrip(".")


@dataclass(frozen=True, slots=True)
class ServerFile:
    size: int | None = None  # None for a folder, or where the server does not say
    modified: float | None = None  # on the server's clock
    is_folder: bool = False
    mode: int | None = None  # its Unix permissions
    content_id: str = ""  # where the server has one

    @property
    def is_private(self) -> bool:
        """Whether its permissions keep the web server out."""
        wanted = public_bits(self.is_folder) & 0o007
        return self.mode is not None and self.mode & wanted != wanted


def public_bits(is_folder: bool) -> int:
    """The permissions that let everyone read a file or a folder."""
    return 0o755 if is_folder else 0o644


class ListingCutError(InputError):
    """The server listed only some of a folder. `describe` still finds the rest by name."""

    def __init__(self, login: Login, reply: str, listed: dict[str, ServerFile]) -> None:
        super().__init__(
            "upload-refused",
            f"{login.destination.label} lists only some of the site's files ({login.quoted(reply)}), so "
            "nothing was changed. Ask the host to raise that limit, or use SFTP.",
        )
        self.listed = listed


class ConnectionLostError(Exception):
    """Trying again may help."""


class ServerConnection(ABC):
    """An open connection. Paths are within the site, whose own folder is "".

    Methods raise `ConnectionLostError`, or an `InputError` where trying again would not help.
    """

    reads_cheaply = False  # so comparing a file's content costs no request

    @abstractmethod
    def listing(self, folder: str) -> dict[str, ServerFile]:
        """What a folder that exists holds, by name."""

    def describe(self, path: str) -> ServerFile | None:
        """Look for one file in a folder that exists."""
        folder, _, name = path.rpartition("/")
        return self.listing(folder).get(name)

    @abstractmethod
    def read(self, path: str) -> bytes: ...

    @abstractmethod
    def write(self, path: str, data: bytes) -> None:
        """May be cut short, so it is never given a name that a visitor would ask for."""

    @abstractmethod
    def rename(self, path: str, new_path: str) -> bool:
        """Replace `new_path` in one step. False if the server refuses, as some do when that name is taken."""

    @abstractmethod
    def delete(self, path: str) -> None:
        """Does nothing if it is gone already."""

    @abstractmethod
    def make_folder(self, folder: str) -> None:
        """Does nothing if another computer has just made it."""

    def make_public(self, path: str, found: ServerFile) -> None:  # noqa: B027
        """Let the web server read what `is_private`. What is written or made needs no such call."""

    @abstractmethod
    def remove_empty_folder(self, folder: str) -> None:
        """Does nothing to one that holds anything."""

    def erase_history(self) -> None:  # noqa: B027
        """Have `finish` drop the earlier versions of our files, where the server keeps any."""

    def finish(self) -> None:  # noqa: B027
        """Make the changes count, where that takes a step of its own."""

    @abstractmethod
    def close(self) -> None:
        """Never fails, and never waits for the server."""


def cause_of(error: BaseException) -> str:
    """A library's account of a broken line, in plain words where there are any."""
    for words, plain in _PLAIN_CAUSES:
        if re.search(words, f"{type(error).__name__} {error}", re.IGNORECASE):
            return plain
    return getattr(error, "strerror", None) or str(error) or type(error).__name__


def unreachable(login: Login, cause: object) -> InputError:
    return InputError(
        "upload-offline",
        f"{login.destination.label} could not be reached ({login.quoted(cause)}). If this computer is on "
        "the internet, check the server's name. Whatever is waiting goes with the next upload.",
    )


def busy(login: Login, words: object) -> InputError:
    return InputError(
        "upload-busy",
        f"{login.destination.label} has too many connections ({login.quoted(words)}). The password was not "
        "the trouble. Close any other program that is connected to it, and upload again in a few minutes.",
    )


def check_may_go_unencrypted(login: Login) -> None:
    """Call it before sending a password in clear."""
    if not login.unencrypted:
        raise InputError(
            "upload-unencrypted",
            f"{login.destination.host} cannot encrypt this kind of connection, so others on the same network "
            "could read the password, and it has not been sent. Ask the host for "
            f"{'HTTPS' if login.destination.is_git else 'SFTP or FTPS'}.",
            Remedy.ALLOW_UNENCRYPTED,
        )


def wrong_password(login: Login, words: object = "") -> InputError:
    """Word a refused login.

    `words` are the server's own, which may show another cause, such as an account that is locked.
    """
    where = login.destination
    who = f"{where.user} at {where.host}" if where.user else where.host
    is_token = where.scheme in ("http", "https")
    secret, other = ("access token", "whether it has expired") if is_token else ("password", "the user name")
    if login.password:
        said = f" ({login.quoted(words)})" if words else ""
        cause = f"The {secret} for {who} was not accepted{said}. Check it, and {other}."
    elif login.key_file:
        cause = f"The key {login.key_file} was not accepted for {who}, or it needs its passphrase."
    else:
        cause = f"This computer has no {secret} for {who}."
    return InputError("upload-password", cause, Remedy.GIVE_PASSWORD)


def wrong_folder(login: Login, folders: Iterable[str] = ()) -> InputError:
    """Word a folder that is not on the server. `folders` are those in the account's home."""
    where = login.destination
    if where.is_git:
        remedy = "Check its address, that it has been created, and that this account may use it."
    elif login.make_folder:
        remedy = "It could not be made: the folder above it must exist, and let this account write in it."
    elif where.host:
        remedy = "Correct the folder's name, or make that folder."
    else:
        remedy = "Connect its drive, correct its name, or make that folder."
    if shown := [login.quoted(name) for name in sorted(set(folders)) if not name.startswith(".")][:12]:
        remedy += f" The folders in the account's home are: {', '.join(shown)}."
    what = "git repository" if where.is_git else "folder"
    return InputError(
        "upload-folder", f"There is no {what} {where.path}{where.host and ' on ' + where.host}. {remedy}"
    )


def server_full(login: Login) -> InputError:
    return InputError(
        "upload-full",
        f"{login.destination.label} has no room for more files. No page there is half-written. "
        "Free some space on it, or ask the host for more, and upload again.",
    )


def refused(login: Login, what: str, cause: object) -> InputError:
    remedy = "Check that this is the right folder and that the account may write in it, or ask the host."
    if login.destination.is_git:
        remedy = (
            "Check that the branch is not protected, and that the token or key may write to this repository. "
            "On GitHub, a token needs “Contents: read and write”."
        )
    return InputError(
        "upload-refused", f"{login.destination.label} would not {what} ({login.quoted(cause)}). {remedy}"
    )


def bad_certificate(login: Login, error: Exception) -> InputError:
    cause = getattr(error, "verify_message", None) or error
    return InputError(
        "upload-certificate",
        f"The certificate of {login.destination.host} cannot be trusted ({login.quoted(cause)}), so the "
        "password was not sent. On a shared host, use the server's own name, which its control panel gives, "
        "and not the club's. Otherwise check this computer's date, or ask the host.",
    )
