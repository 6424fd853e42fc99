"""The cache round the whole pipeline: if no file has changed since a build, neither has what it would say."""

import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from pathlib import Path

from acblmerge.archive.folders import MEMORY, SETTINGS_COPY, archive_of
from acblmerge.model import paths
from acblmerge.publish.writer import is_as_written
from acblmerge.settings.values import Settings
from acblmerge.support.cache import Cache, digest
from acblmerge.support.digests import file_digest, remembered_digests
from acblmerge.support.files import LOCK_NAME
from acblmerge.support.problems import Problem, Severity
from acblmerge.support.resources import program_digest

_SAID_ONCE = ("record-rebuilt", "no-longer-hidden")  # of the club's own files, which the build then rewrote


@dataclass(frozen=True, slots=True)
class BuildReport:
    games: int
    problems: tuple[Problem, ...]


class LastBuild:
    """Make it before building, so that a file that changes meanwhile counts as changed."""

    def __init__(
        self, inputs: Sequence[Path], site: Path, settings: Settings, flags: Collection[str] = ()
    ) -> None:
        """`flags` name the choices that make this other than a plain `build` in a club's folder."""
        self._cache, self._site, self._slot = Cache.default(), site, str(site.resolve())
        archive = archive_of(inputs, settings.file)
        # A build writes these itself.
        self._own = [site / paths.MANIFEST, *(archive / name for name in (MEMORY, SETTINGS_COPY) if archive)]
        self._locks = [folder / LOCK_NAME for folder in (site, archive) if folder]
        named = (getattr(settings, field.name) for field in fields(settings))
        watched = (top.resolve() for top in (*inputs, archive, *named) if isinstance(top, Path))
        files = {file for top in set(watched) for file in _files(top)} - set(map(str, self._own))
        with remembered_digests(self._cache, f"watched {self._slot}") as digests:
            found = [(file, digests.of(file)) for file in sorted(files)]
        self._inputs = digest(ascii((program_digest(), Path.cwd(), inputs, settings, flags, found)).encode())

    def report(self) -> BuildReport | None:
        stored = self._cache.get("builds", self._slot, BuildReport, self._version())
        return (
            stored
            if stored and not any(map(Path.exists, self._locks)) and is_as_written(self._site)
            else None
        )

    def record(self, games: int, problems: Iterable[Problem]) -> None:
        """After an error, the next run may have better luck."""
        report = BuildReport(games, tuple(problems))
        if not any(p.severity is Severity.ERROR or p.code in _SAID_ONCE for p in report.problems):
            self._cache.put("builds", self._slot, report, self._version())

    def _version(self) -> str:
        return " ".join((self._inputs, *map(file_digest, self._own)))


def _files(top: Path) -> Iterator[str]:
    """As text, since an archive has thousands."""
    if not top.is_dir():
        yield str(top)
    for folder, subfolders, names in os.walk(top):
        if paths.MANIFEST in names:
            subfolders.clear()
        else:
            subfolders[:] = [name for name in subfolders if not name.startswith(".")]
            yield from (f"{folder}{os.sep}{name}" for name in names if name != LOCK_NAME)
