"""The cache round the whole pipeline: if no file has changed since a build, neither has what it would say."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from pathlib import Path

from acblmerge.archive.folders import archive_of
from acblmerge.model import paths
from acblmerge.settings.values import Settings
from acblmerge.support.cache import Cache, digest, encoded
from acblmerge.support.digests import remembered_digests
from acblmerge.support.problems import Problem, Problems, Severity
from acblmerge.support.resources import program_digest


@dataclass(frozen=True, slots=True)
class BuildReport:
    key: str
    games: int
    problems: tuple[Problem, ...]


class LastBuild:
    """Make it before building, so that a file that changes meanwhile counts as changed."""

    def __init__(self, inputs: Sequence[Path], site: Path, settings: Settings, options: object) -> None:
        self._cache, self._site, self._slot = Cache.default(), site, str(site.resolve())
        named = (getattr(settings, field.name) for field in fields(settings))
        watched = [*inputs, archive_of(inputs, settings.file), *(v for v in named if isinstance(v, Path))]
        with remembered_digests(self._cache, f"watched {self._slot}") as digests:
            files = [
                (file, digests.of(file)) for top in dict.fromkeys(watched) if top for file in _files(top)
            ]
        self._inputs = digest(ascii((program_digest(), Path.cwd(), inputs, options, files)).encode("ascii"))

    def report(self) -> BuildReport | None:
        stored = self._cache.get("builds", self._slot, BuildReport)
        return stored if stored and stored.key == self._key() else None

    def record(self, games: int, problems: Problems) -> None:
        """After an error, the next run may have better luck."""
        if not problems.count(Severity.ERROR):
            self._cache.put("builds", self._slot, BuildReport(self._key(), games, tuple(problems)))

    def _key(self) -> str:
        stamps = ((file, os.stat(file)) for file in _files(self._site, in_site=True))  # noqa: PTH116
        return digest(
            encoded((self._inputs, [(ascii(f), s.st_size, s.st_mtime_ns, s.st_ctime_ns) for f, s in stamps]))
        )


def _files(top: Path, *, in_site: bool = False) -> Iterator[str]:
    """As text, since an archive and its site have tens of thousands."""
    if not top.is_dir() and not in_site:
        yield str(top)
    for folder, subfolders, names in os.walk(top):
        if paths.MANIFEST in names and not in_site:
            subfolders.clear()
        else:
            subfolders[:] = sorted(name for name in subfolders if in_site or not name.startswith("."))
            yield from (f"{folder}{os.sep}{name}" for name in sorted(names))
