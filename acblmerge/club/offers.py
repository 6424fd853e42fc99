"""The files that `add` is offered: those that the director names, or what is new in the source folders."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path

from acblmerge.archive.games import Archive
from acblmerge.build.discover import Batch, all_files
from acblmerge.build.games import checked_sources
from acblmerge.build.loose import FileSummary, batches_by_day, file_summaries
from acblmerge.merge.sameness import SameGames
from acblmerge.model.sources import Foreign, Source
from acblmerge.readers.sources import read_source
from acblmerge.support.digests import file_digest, stored_digests
from acblmerge.support.problems import Problems, Progress, reported
from acblmerge.support.store import Store
from acblmerge.support.workers import in_workers

RECENT = 20  # so many of the latest days are matched together, and with so many of the latest filed games
_SURROUNDINGS = 40  # how many of the latest files that are not new are matched along with the new ones


@dataclass(frozen=True)
class OfferedFiles:
    """The files of the latest days that are offered, or of one day before those."""

    sources: tuple[Source, ...]
    asked: bool  # the director gave these files or their folder, so each is expected to be of use
    # She named the files of one game, so they count even if they are older than the club's, or withdrawn.
    chosen: bool = False
    # Source folders gather abandoned files over the years. Each is spoken of once, not every night.
    told_before: frozenset[Path] = frozenset()
    # Without these, tonight's game would seem alone in its folder, and next week's hands meant for it.
    surroundings: tuple[Source, ...] = ()
    shared_folders: tuple[Path, ...] = ()  # those that hold other days' games too
    is_history: bool = False  # later days are offered too

    @cached_property
    def digests(self) -> frozenset[str]:
        return frozenset(source.digest for source in self.sources)


def named_files(
    paths: Sequence[Path], archive: Archive, problems: Problems, progress: Progress
) -> Iterator[OfferedFiles]:
    """Offer the files that she named. Old copies in a folder, a zip or `*.ACM` must undo nothing."""
    named = tuple(path for path in paths if not path.is_dir())
    digests = {path: file_digest(path) for path in all_files(paths, problems)}
    files = file_summaries(digests, progress)
    ours = {path for path, file in files.items() if file.is_ours}
    days = {day for file in files.values() for day in file.played}
    chosen = len(days) <= 1 and all(path in named for path in ours if files[path].played or not days)
    if not chosen:
        in_use, ever_filed = _digests(archive)
        gone = ever_filed - in_use - {file_digest(g.results_file) for g in archive.withdrawn().values()}
        files = {path: file for path, file in files.items() if digests[path] not in gone}
    offer = OfferedFiles((), asked=bool(ours & files.keys() or not ours), chosen=chosen)
    return _read(offer, _by_day(files, digests, named, progress), problems, progress)


def _digests(archive: Archive) -> tuple[set[str], set[str]]:
    """Of the files that are in use, and of all that the club has had."""
    with stored_digests(f"originals {archive.folder.resolve()}") as stored:
        return set(map(stored.of, archive.files())), set(map(stored.of, archive.every_file()))


def new_files(
    folders: Sequence[Path], archive: Archive, problems: Problems, progress: Progress
) -> Iterator[OfferedFiles]:
    """The files in these folders whose content the archive has never had."""
    in_use, ever_filed = _digests(archive)
    with stored_digests(f"sources {archive.folder.resolve()}") as stored:
        digests = {path: stored.of(path) for path in all_files(folders, problems)}
    files = file_summaries(
        {p: sha for p, sha in digests.items() if not sha or sha not in ever_filed}, progress
    )
    if not any(file.is_ours for file in files.values()):
        return iter(())
    known = sorted((path for path, sha in digests.items() if sha and sha in in_use), key=arrival)
    game_folders = {path.parent for path, file in files.items() if file.played}
    filed_names = {game.decisions.results for game in archive.games()}
    latest_game = {p.parent: p for p in known if p.parent in game_folders and p.name in filed_names}
    around = _of_bridge(map(read_source, dict.fromkeys([*known[-_SURROUNDINGS:], *latest_game.values()])))
    told = Store.default().get(_told_slot(archive)) or set()
    told_before = frozenset(path for path in files if _told_key(path, digests[path]) in told)
    offer = OfferedFiles((), asked=False, told_before=told_before, surroundings=around)
    return _read(offer, _by_day(files, digests, (), progress), problems, progress)


def _by_day(
    files: Mapping[Path, FileSummary],
    digests: Mapping[Path, str],
    named: tuple[Path, ...],
    progress: Progress,
) -> list[Batch]:
    """Split the files by day. Copies of one game under two dates stay together, so only one is added."""
    same = SameGames([event for file in files.values() for event in file.events]).among_themselves()

    def with_days_of_copies(file: FileSummary) -> FileSummary:
        days = {copy.heading.date for event in file.events for copy in (event, *same[id(event)])}
        return replace(file, played=tuple(sorted(days)))

    joined = {path: with_days_of_copies(file) for path, file in files.items()}
    return batches_by_day(Batch(digests, named=named), joined, progress, RECENT) or [Batch({})]


def _read(
    offer: OfferedFiles, batches: Sequence[Batch], problems: Problems, progress: Progress
) -> Iterator[OfferedFiles]:
    """Yield the offer with each batch's files in turn, reading them only as they are wanted."""
    with closing(in_workers(read_source, [path for batch in batches for path in batch.files])) as read:
        for batch in reported(batches, len(batches), "Filing the games", progress):
            sources = _of_bridge(checked_sources([*islice(read, len(batch.files))], batch.named, problems))
            of_batch = replace(offer, sources=sources, shared_folders=batch.shared_folders)
            if batch is not batches[-1]:
                shared = (*batch.shared_folders, *(s.path.parent for s in offer.surroundings if s.events))
                of_batch = replace(of_batch, surroundings=(), shared_folders=shared, is_history=True)
            yield of_batch


def note_as_told(files: Iterable[Path], archive: Archive) -> None:
    """Note that these offered files have been spoken of, so that unused ones are not mentioned again."""
    store, slot = Store.default(), _told_slot(archive)
    store.put(slot, (store.get(slot) or set()) | {_told_key(path, file_digest(path)) for path in files})


def _told_slot(archive: Archive) -> str:
    return f"told {archive.folder.resolve()}"


def _told_key(path: Path, digest: str) -> str:
    return digest or ascii(f"{path} {arrival(path)}")


def arrival(path: Path) -> float:
    """When a file was saved or put here. A copy keeps its old time of change, but not its `st_ctime`."""
    try:
        status = path.stat()
    except OSError:
        return float("inf")
    return max(status.st_mtime, status.st_ctime)


def _of_bridge(sources: Iterable[Source]) -> tuple[Source, ...]:
    return tuple(source for source in sources if not isinstance(source.content, Foreign))
