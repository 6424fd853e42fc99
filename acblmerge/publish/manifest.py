"""The site's record of the files that we wrote and the games that it shows. See docs/stored-formats.md."""

import json
import re
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

import msgspec

from acblmerge.model import paths
from acblmerge.model.events import Heading
from acblmerge.support.cache import digest
from acblmerge.support.problems import InputError, Remedy

FORMAT = 1
UNKEYED_DIGITS = 4  # of a mark, for a club without a key
# We delete what the manifest lists, so a path that could leave the site is damage.
_SITE_PATH = re.compile(r"[\w-][\w.-]*(/[\w-][\w.-]*)*", re.ASCII)


@dataclass(frozen=True, slots=True, kw_only=True)
class ListedGame(Heading):
    """Enough to go on listing a game whose file is damaged."""

    source: str  # a hash of its file's name
    made_from: tuple[str, ...] = ()  # the marks of its input files
    held: bool = False  # its hands were held back or removed


@dataclass(frozen=True, slots=True)
class Manifest:
    files: dict[str, str] = field(default_factory=dict)  # SHA-256 by path
    games: dict[str, ListedGame] = field(default_factory=dict)  # by address
    privacy: str = ""  # changes when the settings that keep things private do
    # These let an upload tell what another computer has decided.
    club: str = ""  # the mark of its key
    hidden: tuple[str, ...] = ()  # a keyed mark of each entry of `hide:`
    withdrawn: tuple[str, ...] = ()  # the marks of addresses that are off the site on purpose

    @property
    def mark(self) -> str:
        return short_mark(digest(self.to_bytes()))

    def decisions(self) -> set[str]:
        """What is kept off the site on purpose."""
        held = (f"held {address}" for address, game in self.games.items() if game.held)
        return {*held, *(f"hidden {m}" for m in self.hidden), *(f"withdrawn {m}" for m in self.withdrawn)}

    def facts(self) -> set[str]:
        """All that a computer which does not know of it would undo by uploading."""
        facts = {*self.decisions(), f"privacy {self.privacy}"}
        for address, game in self.games.items():
            facts |= {f"game {address}", f"name {address} {game.name}"}
            facts.update(f"file {address} {mark}" for mark in game.made_from)
        return facts

    @property
    def had_a_key(self) -> bool:
        return len(self.privacy) > UNKEYED_DIGITS

    def has_hands(self, address: str) -> bool:
        return any(path.startswith(f"{address}/hands") for path in self.files)

    def to_bytes(self) -> bytes:
        document = {"format": FORMAT, **msgspec.to_builtins(self)}
        return json.dumps(document, separators=(",\n", ": "), sort_keys=True).encode("ascii") + b"\n"


def short_mark(sha: str) -> str:
    return sha[:12]


def address_mark(address: str) -> str:
    return short_mark(digest(address.encode("utf-8", "replace")))


def is_site_path(path: object) -> bool:
    return isinstance(path, str) and bool(_SITE_PATH.fullmatch(path))


@lru_cache(maxsize=1)  # a run asks several times, and ten years' manifest is a megabyte
def parse_manifest(data: bytes, name: str) -> Manifest:
    """Raises ValueError if it is damaged."""
    try:
        document = json.loads(data)
        if document["format"] > FORMAT:
            raise InputError(
                "newer-format", f"{name} was written by a newer acblmerge. Update acblmerge and try again."
            )
        manifest = msgspec.convert(document, Manifest)
    except (KeyError, TypeError, RecursionError, msgspec.ValidationError) as error:
        raise ValueError("not a manifest") from error
    if "files" not in document or not all(map(is_site_path, (*manifest.files, *manifest.games))):
        raise ValueError("not a manifest of ours")
    return manifest


def read_manifest(site: Path) -> Manifest:
    path = site / paths.MANIFEST
    try:
        return parse_manifest(path.read_bytes(), str(path))
    except FileNotFoundError:
        return Manifest()
    except ValueError as error:
        raise InputError(
            "manifest-damaged",
            f"{path} is damaged, so acblmerge cannot tell its own files from yours, and has changed nothing. "
            f"Copy that file back from the website, or rename the folder {site}.",
            Remedy.REBUILD,
        ) from error
