"""The site's record of the files that we wrote and the games that it shows. See docs/stored-formats.md."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from acblmerge.support.problems import InputError

NAME = "acblmerge-manifest.json"
FORMAT = 1
# We delete what the manifest lists, so a path that could leave the site is damage.
_SITE_PATH = re.compile(r"[\w-][\w.-]*(/[\w-][\w.-]*)*", re.ASCII)


@dataclass(frozen=True, slots=True)
class Manifest:
    files: dict[str, str] = field(default_factory=dict)  # SHA-256 by path
    games: dict[str, dict[str, Any]] = field(default_factory=dict)  # by address
    privacy: str = ""  # changes when the settings that keep things private do

    def to_bytes(self) -> bytes:
        document = {"format": FORMAT, "privacy": self.privacy, "games": self.games, "files": self.files}
        return json.dumps(document, separators=(",\n", ": "), sort_keys=True).encode("ascii") + b"\n"


def is_site_path(path: object) -> bool:
    return isinstance(path, str) and bool(_SITE_PATH.fullmatch(path))


def read_manifest(site: Path) -> Manifest:
    path = site / NAME
    try:
        document = json.loads(path.read_bytes())
        if document["format"] > FORMAT:
            raise InputError(
                "newer-format", f"{path} was written by a newer acblmerge. Update acblmerge and try again."
            )
        manifest = Manifest(dict(document["files"]), dict(document["games"]), str(document["privacy"]))
        if not all(map(is_site_path, manifest.files)) or not all(
            type(g) is dict for g in manifest.games.values()
        ):
            raise ValueError("not a manifest of ours")
    except FileNotFoundError:
        return Manifest()
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise InputError(
            "manifest-damaged",
            f"{path} is damaged, so acblmerge cannot tell its own files from yours, and has changed nothing. "
            f"Copy that file back from the website, or rename the folder {site} and build again.",
        ) from error
    return manifest
