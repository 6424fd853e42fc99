"""The files that `add` is offered: those that the director names, or what is new in the source folders."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from acblmerge.archive.games import Archive
from acblmerge.build.discover import all_files
from acblmerge.build.games import read_sources
from acblmerge.model.sources import Foreign, Results, Source
from acblmerge.readers.sources import read_source
from acblmerge.support.cache import Cache
from acblmerge.support.digests import file_digest, remembered_digests
from acblmerge.support.problems import Problems

_SURROUNDINGS = 40  # how many of the latest files that are not new are matched along with the new ones


@dataclass(frozen=True)
class OfferedFiles:
    sources: tuple[Source, ...]
    asked: bool  # the director named them, so they count even if the club has had them before
    # Source folders gather abandoned files over the years. Each is spoken of once, not every night.
    told_before: frozenset[Path] = frozenset()
    # Without these, tonight's game would seem alone in its folder, and next week's hands meant for it.
    surroundings: tuple[Source, ...] = ()

    @cached_property
    def digests(self) -> frozenset[str]:
        return frozenset(source.digest for source in self.sources)


def named_files(paths: Sequence[Path], problems: Problems) -> OfferedFiles:
    named = [path for path in paths if not path.is_dir()]
    return OfferedFiles(_of_bridge(read_sources(all_files(paths, problems), named, problems)), asked=True)


def new_files(folders: Sequence[Path], archive: Archive, problems: Problems) -> OfferedFiles:
    """The files in these folders whose content the archive has never held."""
    with remembered_digests(Cache.default(), f"sources {archive.folder.resolve()}") as remembered:
        in_use = set(map(remembered.of, archive.files()))
        ever_held = in_use | set(map(remembered.of, archive.set_aside_files()))
        digests = {path: remembered.of(path) for path in all_files(folders, problems)}
    new = _of_bridge([read_source(path) for path, sha in digests.items() if not sha or sha not in ever_held])
    if not new:
        return OfferedFiles((), asked=False)
    # A game that was removed for a wrong date comes back under the right one, and needs its hands again.
    wanted = in_use | {file_digest(path) for game in archive.removed() for path in game.companion_files()}
    known = sorted((path for path, sha in digests.items() if sha and sha in wanted), key=arrival)
    game_folders = {source.path.parent for source in new if isinstance(source.content, Results)}
    filed = archive.games()
    filed_names = {game.decisions.results for game in filed}
    latest_game = {p.parent: p for p in known if p.parent in game_folders and p.name in filed_names}
    around = dict.fromkeys([*known[-_SURROUNDINGS:], *latest_game.values()])
    last_filing = max((arrival(game.decisions_file) for game in filed), default=0)
    return OfferedFiles(
        new,
        asked=False,
        told_before=frozenset(source.path for source in new if arrival(source.path) < last_filing),
        surroundings=_of_bridge([read_source(path) for path in around]),
    )


def arrival(path: Path) -> float:
    """When a file was saved or put here. A copy keeps its old time of change, but not its `st_ctime`."""
    try:
        status = path.stat()
    except OSError:
        return float("inf")
    return max(status.st_mtime, status.st_ctime)


def _of_bridge(sources: Sequence[Source]) -> tuple[Source, ...]:
    return tuple(source for source in sources if not isinstance(source.content, Foreign))
