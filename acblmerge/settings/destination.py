"""Where a site is uploaded to: the address under `upload:` in `club.yaml`, taken apart."""

import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlsplit

_PORTS = {"sftp": 22, "ftps": 21, "ftp": 21, "ssh": 22, "https": 443, "http": 80, "git": 9418}
_SHORT_GIT = re.compile(r"(?P<user>[\w.-]+)@(?P<host>[\w.-]+):(?P<path>[^@]+)")  # git@host:club/results.git
_EXPECTED = "a folder, a git address, or an address such as sftp://name@example.org/public_html/results"
_NO_PASSWORD = "an address without a password or token in it. Take that out: acblmerge asks for it"


@dataclass(frozen=True, slots=True)
class Destination:
    address: str  # as it was typed; never with a password
    scheme: str = ""  # "" for a place on this computer, which may be a git repository
    host: str = ""
    port: int = 0
    user: str = ""
    path: str = ""

    @property
    def is_git(self) -> bool:
        if self.scheme:
            return self.scheme not in ("sftp", "ftps", "ftp")
        folder = Path(self.path)
        return folder.suffix == ".git" or ((folder / "HEAD").is_file() and (folder / "objects").is_dir())

    @property
    def places(self) -> tuple[str, ...]:
        """Return the folders that the path may mean: from the account's home, or from the top of the disk."""
        path = self.path.rstrip("/")
        at_home = path.removeprefix("/~").lstrip("/") or "."
        return (at_home,) if path.startswith("/~") or not path else (at_home, path)

    @property
    def label(self) -> str:
        """What a message calls it."""
        return self.host or self.path


def parse_destination(address: str) -> Destination:
    """A `ValueError` says what was expected. It never repeats the address, which may hold a password."""
    if re.search(r"[\x00-\x1f\x7f\x85\u2028\u2029]", unquote(address)):
        raise ValueError(f"{_EXPECTED}. If it holds a backslash, put it in 'single quotes'")
    if "://" not in address:
        return _without_scheme(address)
    # Found before the address is split, since a password may hold / # or ?.
    if re.search(r"://(?!\[)[^/@]*:(?!\d+/).*@", address) and not address.lower().startswith("file:"):
        raise ValueError(_NO_PASSWORD)
    try:
        url = urlsplit(address, allow_fragments=False)
        port = url.port
    except ValueError:
        raise ValueError(_EXPECTED) from None
    scheme, user, path = url.scheme.removeprefix("git+"), unquote(url.username or ""), unquote(url.path)
    if url.password or re.match(r"gh[pousr]_|github_pat_|glpat-", user):
        raise ValueError(_NO_PASSWORD)
    if scheme == "file" and not url.netloc:
        return Destination(address, path=re.sub(r"^/(?=[A-Za-z]:)", "", path))
    if scheme not in _PORTS or not url.hostname or url.query or re.search(r"\s|\.\.", url.hostname):
        raise ValueError(_EXPECTED)
    if scheme in ("sftp", "ftps", "ftp") and not user:
        raise ValueError(f"an address with your user name in it, as in {scheme}://name@{url.hostname}/folder")
    return Destination(address, scheme, url.hostname, port or _PORTS[scheme], user, path)


def _without_scheme(address: str) -> Destination:
    if short := _SHORT_GIT.fullmatch(address):
        if short["user"] != "git" and not short["path"].rstrip("/").endswith(".git"):
            raise ValueError(_EXPECTED)
        return Destination(address, "ssh", short["host"], 22, short["user"], short["path"])
    if re.match(r"[^/\\]+:[^/\\].*@", address):
        raise ValueError(_NO_PASSWORD)
    if re.match(r"(s?ftps?|www)[.:]|[^/\\]+@[\w-]+\.", address, re.IGNORECASE):
        raise ValueError(_EXPECTED)
    return Destination(address, path=address.replace("\\", "/"))
