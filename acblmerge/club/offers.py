"""The files that `add` is offered: those that the director names, or what is new in the source folders."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from acblmerge.archive.games import Archive
from acblmerge.build.discover import all_files
from acblmerge.build.games import checked_sources, read_on_every_core
from acblmerge.model.sources import Foreign, Results, Source
from acblmerge.readers.sources import read_source
from acblmerge.support.digests import stored_digests
from acblmerge.support.problems import Problems
from acblmerge.support.store import Store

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
    sources = read_on_every_core(all_files(paths, problems))
    return OfferedFiles(_of_bridge(checked_sources(sources, named, problems)), asked=True)


def new_files(folders: Sequence[Path], archive: Archive, problems: Problems) -> OfferedFiles:
    """The files in these folders whose content the archive has never held."""
    with stored_digests(Store.default(), f"sources {archive.folder.resolve()}") as stored:
        in_use = set(map(stored.of, archive.files()))
        ever_held = in_use | set(map(stored.of, archive.set_aside_files()))
        digests = {path: stored.of(path) for path in all_files(folders, problems)}
    new = _of_bridge(read_on_every_core([p for p, sha in digests.items() if not sha or sha not in ever_held]))
    if not new:
        return OfferedFiles((), asked=False)
    known = sorted((path for path, sha in digests.items() if sha and sha in in_use), key=arrival)
    game_folders = {source.path.parent for source in new if isinstance(source.content, Results)}
    filed = archive.games()
    filed_names = {game.decisions.results for game in filed}
    latest_game = {p.parent: p for p in known if p.parent in game_folders and p.name in filed_names}
    around = dict.fromkeys([*known[-_SURROUNDINGS:], *latest_game.values()])
    told = Store.default().get(f"told {archive.folder.resolve()}") or set()
    return OfferedFiles(
        new,
        asked=False,
        told_before=frozenset(source.path for source in new if _told_mark(source) in told),
        surroundings=_of_bridge([read_source(path) for path in around]),
    )


def note_as_told(offer: OfferedFiles, archive: Archive) -> None:
    """A game has been added, so enough has been said of what is left over in the source folders."""
    store, slot = Store.default(), f"told {archive.folder.resolve()}"
    store.put(slot, (store.get(slot) or set()) | set(map(_told_mark, offer.sources)))


def _told_mark(source: Source) -> str:
    return source.digest or ascii(f"{source.path} {arrival(source.path)}")


def arrival(path: Path) -> float:
    """When a file was saved or put here. A copy keeps its old time of change, but not its `st_ctime`."""
    try:
        status = path.stat()
    except OSError:
        return float("inf")
    return max(status.st_mtime, status.st_ctime)


def _of_bridge(sources: Sequence[Source]) -> tuple[Source, ...]:
    return tuple(source for source in sources if not isinstance(source.content, Foreign))
