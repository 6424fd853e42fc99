"""The account of bringing in many games at once, as from a club's old website, and joining their names."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from acblmerge.archive.entries import Accepted
from acblmerge.archive.games import Archive, opened
from acblmerge.build.catalogue import CataloguedEvent
from acblmerge.build.discover import all_files
from acblmerge.build.guards import check_log_is_whole
from acblmerge.club.folder import Club
from acblmerge.club.hiding import join_names
from acblmerge.club.planning import AddedEvent, EventChange
from acblmerge.merge.alike_names import AlikeNames, alike_names
from acblmerge.merge.matching.names import read_label
from acblmerge.merge.who_is_who import WhoIsWho
from acblmerge.model.people import name_key
from acblmerge.readers.sources import holds_unknown_results
from acblmerge.support.problems import Problem, Problems, Severity
from acblmerge.support.unzipped import is_zip, shown_path


@dataclass(frozen=True, slots=True)
class UnreadFiles:
    """Files that were not read, or not all of them, for one reason."""

    problem: Problem  # of the first
    paths: tuple[Path, ...]  # from the folder or zip that was given


@dataclass(frozen=True, slots=True)
class ImportAccount:
    games_by_year: dict[int, int]  # that are new to the site
    days: int  # on which those were played
    unread: tuple[UnreadFiles, ...]
    covers: frozenset[Problem]  # need not be told apart from it

    @property
    def unread_count(self) -> int:
        return len({path for files in self.unread for path in files.paths})


def account_of(given: Sequence[Path], events: Iterable[AddedEvent], problems: Problems) -> ImportAccount:
    """Sum up what `add` did with these paths, and warn of the results there that no reader knows."""
    dates = [(event.heading.date, event.change) for event in events]
    new = sorted(date for date, change in dates if change is EventChange.ADDED)
    collections = [path for path in given if path.is_dir() or is_zip(path)]
    files = all_files(collections, Problems())
    for path in filter(holds_unknown_results, files):
        # A club often kept a PDF of the results beside each page.
        if path.suffix.lower() != ".pdf" or read_label(path.stem).dates.isdisjoint(day for day, _ in dates):
            problems.warn(
                "results-not-read",
                f"{path.name} looks like results, but in a layout that acblmerge does not read. If the site "
                "lacks that game, add its game file, or its page from ACBL Live.",
                files=[path],
            )
    offered = set(files)
    unread = [p for p in problems if _is_about_unread(p) and p.files and p.files[0] in offered]
    said = {problem.message for problem in unread}  # a build says it again, of the club's own copy
    return ImportAccount(
        dict(Counter(date.year for date in new)),
        len(set(new)),
        _by_reason(unread, collections),
        frozenset(problem for problem in problems if problem.message in said),
    )


def _is_about_unread(problem: Problem) -> bool:
    return problem.severity is Severity.ERROR or problem.code in ("results-not-read", "format-not-read")


def _by_reason(unread: Iterable[Problem], collections: Sequence[Path]) -> tuple[UnreadFiles, ...]:
    alike: dict[str, list[Problem]] = {}
    for problem in unread:
        alike.setdefault(problem.message.replace(problem.files[0].name, ""), []).append(problem)
    tops = [top for path in collections for top in (path, path.resolve())]

    def within(problem: Problem) -> Path:
        path = shown_path(problem.files[0])
        return next((path.relative_to(top) for top in tops if top in path.parents), path)

    return tuple(UnreadFiles(paths[0], tuple(map(within, paths))) for paths in alike.values())


def names_to_join(club: Club, events: Sequence[CataloguedEvent] = ()) -> list[AlikeNames]:
    """Return the names that may be one person, but for those that the director has said are two."""
    summaries = [event.summary for event in events or club.events()]
    seats = (player for summary in summaries for standing in summary.standings for player in standing.players)
    answered = Archive(club.games).state.accepted
    found = alike_names(summaries, WhoIsWho(seats, club.settings.aliases))
    return [names for names in found if _two_people(names) not in answered]


def join_or_keep_apart(club: Club, offered: Sequence[AlikeNames], apart: Collection[AlikeNames]) -> int:
    """Join the names that were offered, but for those to be kept `apart` for good. Return how many."""
    joins = [(names.other, names.shown) for names in offered if names not in apart]
    if joins:
        join_names(club, joins)
    with opened(club.games) as archive:
        check_log_is_whole(archive)
        archive.record(Accepted(_two_people(names)) for names in apart)
    return len(joins)


def _two_people(names: AlikeNames) -> str:
    return " is not ".join(sorted(map(name_key, (names.other, names.shown))))
