"""The site's record of the files that we wrote and the games that it shows. See docs/stored-formats.md."""

import json
import re
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

import msgspec

from acblmerge.model import paths
from acblmerge.model.events import Heading
from acblmerge.support.digests import digest
from acblmerge.support.formats import check_format
from acblmerge.support.problems import InputError, Remedy

FORMAT = 1
# We delete what the manifest lists, so a path that could leave the site is damage.
_SITE_PATH = re.compile(r"[\w-][\w.-]*(/[\w-][\w.-]*)*", re.ASCII)


@dataclass(frozen=True, slots=True, kw_only=True)
class ListedGame(Heading):
    """Enough to go on listing a game whose file is damaged."""

    source: str  # a hash of its file's name


@dataclass(frozen=True, slots=True)
class Manifest:
    files: dict[str, str] = field(default_factory=dict)  # SHA-256 by path
    games: dict[str, ListedGame] = field(default_factory=dict)  # by address
    privacy: str = ""  # a hash that changes when the settings that keep things private do

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.to_bytes())

    def has_hands(self, address: str) -> bool:
        return any(path.startswith(f"{address}/hands") for path in self.files)

    def to_bytes(self) -> bytes:
        document = {"format": FORMAT, **msgspec.to_builtins(self)}
        return json.dumps(document, separators=(",\n", ": "), sort_keys=True).encode("ascii") + b"\n"


def fingerprint(manifest: bytes) -> str:
    """A short hash by which a manifest is known again."""
    return digest(manifest)[:12]


def is_site_path(path: object) -> bool:
    return isinstance(path, str) and bool(_SITE_PATH.fullmatch(path))


@lru_cache(maxsize=1)  # a run asks several times, and ten years' manifest is a megabyte
def parse_manifest(data: bytes, name: str) -> Manifest:
    """Raises ValueError if it is damaged."""
    try:
        document = json.loads(data)
        check_format(document["format"], FORMAT, name)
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
