"""The site's record of the files that we wrote and the games that it shows. See docs/stored-formats.md."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from acblmerge.model import paths
from acblmerge.model.events import Heading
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
    privacy: str = ""  # changes when the settings that keep things private do

    def to_bytes(self) -> bytes:
        document = {"format": FORMAT, **msgspec.to_builtins(self)}
        return json.dumps(document, separators=(",\n", ": "), sort_keys=True).encode("ascii") + b"\n"


def is_site_path(path: object) -> bool:
    return isinstance(path, str) and bool(_SITE_PATH.fullmatch(path))


def read_manifest(site: Path) -> Manifest:
    path = site / paths.MANIFEST
    try:
        document = json.loads(path.read_bytes())
        if document["format"] > FORMAT:
            raise InputError(
                "newer-format", f"{path} was written by a newer acblmerge. Update acblmerge and try again."
            )
        manifest = msgspec.convert(document, Manifest)
        if "files" not in document or not all(map(is_site_path, manifest.files)):
            raise ValueError("not a manifest of ours")
    except FileNotFoundError:
        return Manifest()
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise InputError(
            "manifest-damaged",
            f"{path} is damaged, so acblmerge cannot tell its own files from yours, and has changed nothing. "
            f"Copy that file back from the website, or rename the folder {site}.",
            Remedy.REBUILD,
        ) from error
    return manifest
