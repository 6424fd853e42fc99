"""Which files seem meant for a game, going by folder, name and date alone."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

from acblmerge.merge.matching.names import NamedDate, read_label
from acblmerge.merge.matching.versions import ResultsFile
from acblmerge.model.sources import Foreign, HandRecord, Results, Source, TableLog, Unusable

# More files of one kind than this are a collection, and lying in it says nothing about any one of them.
_FEW = 4
_FEW_ON_ONE_DAY = 12


class Named(IntEnum):
    """What a file's own name and date say. Moving the file does not change it."""

    OTHER_SESSION = -1
    NOTHING = 0
    DAY = 1
    SESSION = 2  # the day and the time of day, or the same name as the results file


@dataclass(frozen=True, slots=True)
class Neighbour:
    """A file, as seen from one game."""

    source: Source
    named: Named
    beside: bool = False  # it lies with this game and no other, or was given with it
    meant: bool = False  # it seems meant for the game, so it is worth a message if it does not fit

    @property
    def closeness(self) -> tuple[bool, Named, bool]:
        return (self.meant, self.named, self.beside)

    @property
    def circumstance(self) -> str:
        """Why it seems meant for the game."""
        if self.source.events:
            return "holds this game"
        if self.named is Named.SESSION:
            return "named for this game"
        if self.named is Named.DAY:
            return "same date"
        return "kept with the results" if self.beside else ""


def kind_of(source: Source) -> type:
    """The class of a file's content, or of what it would hold if it could be read."""
    content = source.content
    return content.expected if isinstance(content, Unusable) else type(content)


def identity(source: Source) -> str:
    """Equal for copies of one file. Damaged files may have the same bytes, or none, and not be copies."""
    return str(source.path) if isinstance(source.content, Unusable) else source.digest


def label_of(source: Source) -> NamedDate:
    label = read_label(source.path.stem)
    content = source.content
    if isinstance(content, HandRecord | TableLog) and content.date:
        return NamedDate(label.dates | {content.date}, label.time_of_day)
    return label


def seen_from(
    results: ResultsFile, source: Source, *, beside: bool = False, meant: bool = False
) -> Neighbour:
    return Neighbour(source, _named(results, source), beside, meant)


def given_with(results: ResultsFile, source: Source) -> Neighbour:
    return seen_from(results, source, beside=True, meant=True)


def _named(results: ResultsFile, source: Source) -> Named:
    if results.draws_on(source):
        return Named.SESSION  # it holds this very game, whatever it is called
    label = label_of(source)
    if source.path.stem.lower() == results.source.path.stem.lower():
        # Every session of one day has a game file of the same name, but for the extension.
        by_name = read_label(source.path.stem)
        return Named.DAY if by_name.dates and not by_name.time_of_day else Named.SESSION
    if label.dates and not label.dates & results.dates:
        return Named.OTHER_SESSION
    if label.time_of_day and None not in results.times and label.time_of_day not in results.times:
        return Named.OTHER_SESSION
    if not label.dates:
        return Named.NOTHING
    return Named.SESSION if label.time_of_day else Named.DAY


class Neighbourhood:
    """Every file but the results, indexed so that finding a game's neighbours takes constant time."""

    def __init__(
        self,
        sources: Iterable[Source],
        results_files: Sequence[ResultsFile],
        *,
        together: bool,
        shared_folders: Collection[Path],
    ) -> None:
        self._shared_folders = set(shared_folders)
        self._together = together
        self._only_game = len(results_files) == 1 and not shared_folders
        self._files: list[Source] = []
        self._folder_sizes: Counter[Path] = Counter()
        self._by_folder: dict[Path, list[Source]] = defaultdict(list)
        self._by_stem: dict[tuple[Path, str], list[Source]] = defaultdict(list)
        self._by_date: dict[dt.date, list[Source]] = defaultdict(list)
        self._by_folder_date: dict[dt.date, list[Source]] = defaultdict(list)
        self._games_in: dict[Path, set[ResultsFile]] = defaultdict(set)
        self._dates_in: dict[Path, set[dt.date]] = defaultdict(set)
        self._games_on: dict[dt.date, list[ResultsFile]] = defaultdict(list)
        for source in sources:
            self._folder_sizes[source.path.parent] += 1
            if kind_of(source) not in (Results, Foreign):
                self._index(source)
        for results in results_files:
            for path in results.paths:
                self._games_in[path.parent].add(results)
                self._dates_in[path.parent] |= results.dates
            for date in results.dates:
                self._games_on[date].append(results)

    def _index(self, source: Source) -> None:
        folder = source.path.parent
        self._files.append(source)
        self._by_folder[folder].append(source)
        self._by_stem[folder, source.path.stem.lower()].append(source)
        for date in label_of(source).dates:
            self._by_date[date].append(source)
        for date in read_label(folder.name).dates:
            self._by_folder_date[date].append(source)

    def of(self, results: ResultsFile) -> list[Neighbour]:
        """Return the files that seem meant for a game. Of identical copies, the closest stands for all."""
        beside = {source.path: source for source in (*self._beside(results), *results.fuller)}
        found = [given_with(results, source) for source in beside.values()]
        for source in self._namesakes(results):
            neighbour = seen_from(results, source, meant=True)
            if source.path not in beside and neighbour.named is not Named.OTHER_SESSION:
                found.append(neighbour)
        found.sort(key=lambda neighbour: (neighbour.source.path.name, neighbour.source.path))
        closest: dict[str, Neighbour] = {}
        for neighbour in sorted(found, key=lambda neighbour: neighbour.closeness, reverse=True):
            closest.setdefault(identity(neighbour.source), neighbour)
        return list(closest.values())

    def sharing_name(self, source: Source) -> list[Source]:
        """Return the files that differ from this one only in their extension."""
        return self._by_stem.get((source.path.parent, source.path.stem.lower()), [])

    def is_crowded(self, folder: Path) -> bool:
        return folder in self._shared_folders or (
            not self._together and self._folder_sizes[folder] > 3 * _FEW
        )

    def holds_other_games(self, folder: Path, results: ResultsFile) -> bool:
        if self._together:
            return not self._only_game
        return folder in self._shared_folders or any(
            other is not results for other in self._games_in.get(folder, ())
        )

    def other_sessions(self, results: ResultsFile) -> list[ResultsFile]:
        """Return the games that were played on the same day, at another time or another club."""
        same_day = (other for date in sorted(results.dates) for other in self._games_on[date])
        return [other for other in same_day if (other.times, other.clubs) != (results.times, results.clubs)]

    def _beside(self, results: ResultsFile) -> list[Source]:
        if self._together:
            return self._files
        found = _where_few(self._files, _FEW) if self._only_game else []
        for folder in {path.parent for path in results.paths}:
            if not self.holds_other_games(folder, results):
                found += _where_few(self._by_folder.get(folder, []), _FEW)
        return found

    def _namesakes(self, results: ResultsFile) -> list[Source]:
        found = []
        for path in results.paths:
            found += self._by_stem.get((path.parent, path.stem.lower()), [])
            if self._dates_in[path.parent] == results.dates and path.parent not in self._shared_folders:
                found += _where_few(self._by_folder.get(path.parent, []), _FEW_ON_ONE_DAY)
        for date in results.dates:
            dated = self._by_date.get(date, []) + self._by_folder_date.get(date, [])
            found += _where_few([s for s in dated if not self._is_anothers(s, results)], _FEW_ON_ONE_DAY)
        return found

    def _is_anothers(self, source: Source, results: ResultsFile) -> bool:
        """Say whether a file lies alone with another game of that day, such as another club's."""
        games = self._games_in.get(source.path.parent, set())
        if source.path.parent in self._shared_folders:
            return False
        return len(games) == 1 and results not in games and bool(next(iter(games)).dates & results.dates)


def _where_few(sources: list[Source], most: int) -> list[Source]:
    """Keep the kinds of file of which there are few. One set of deals in several formats counts once."""
    names = defaultdict(set)
    for source in sources:
        names[kind_of(source)].add((source.path.parent, source.path.stem.lower()))
    return [source for source in sources if len(names[kind_of(source)]) <= most]
