"""Loose files, matched a day at a time, so that years of them are never in memory together.

A day has its results, and the files that are dated for it, named like them or kept alone with them. Hand
records and BWS files that this leaves unused are then matched, by content, with every day that lacks them.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from operator import attrgetter
from pathlib import Path

from acblmerge.build.discover import Batch
from acblmerge.build.games import merged_batches
from acblmerge.merge.matching.names import read_label
from acblmerge.merge.matching.nearby import label_of
from acblmerge.model.sources import Foreign, Results, Role, Unusable
from acblmerge.model.summaries import Summary, summarise
from acblmerge.readers.sources import read_source
from acblmerge.support.problems import Progress, reported
from acblmerge.support.store import Derived, Store

_DAYS_AT_A_TIME = 30  # that the unused files are tried against


@dataclass(frozen=True, slots=True)
class FileSummary:
    """What decides which days a file may belong to."""

    events: tuple[Summary, ...] = ()
    played: tuple[dt.date, ...] = ()  # the days of those events
    dated: tuple[dt.date, ...] = ()  # or else those that its name, its folder's name or its content gives
    gives: tuple[Role, ...] = ()
    is_ours: bool = True
    was_read: bool = True  # another program may have had it open


def file_summaries(digests: Mapping[Path, str], progress: Progress) -> dict[Path, FileSummary]:
    wanted = [
        Derived(f"file {path.absolute()}", _summarise_file, (path, sha), attrgetter("was_read"))
        for path, sha in digests.items()
    ]
    found = reported(Store.default().values(wanted), len(wanted), "Reading the files", progress)
    return dict(zip(digests, found, strict=True))


def _summarise_file(path: Path, sha: str) -> FileSummary:
    source = read_source(path)
    if isinstance(source.content, Foreign):
        return FileSummary(is_ours=False)
    if isinstance(source.content, Results):
        events = tuple(summarise(event, tallied=False) for event in source.events)
        return FileSummary(events, tuple(sorted({event.heading.date for event in events})))
    gives = (*[Role.HANDS] * bool(source.hand_records), *[Role.CONTRACTS] * bool(source.table_log))
    is_lost_game = source.content == Unusable(Results)
    dates = () if is_lost_game else sorted(label_of(source).dates | read_label(path.parent.name).dates)
    return FileSummary(dated=tuple(dates), gives=gives, was_read=bool(source.digest))


def batches_by_day(
    loose: Batch, files: Mapping[Path, FileSummary], progress: Progress, latest_days: int = 1
) -> list[Batch]:
    """Split the loose files into days. The last batch has the latest days, and whatever no day used."""
    digests, (days, shared_folders) = loose.files, _days(files)
    placed = {path for group in days for path in group}
    left = {path for path, file in files.items() if file.is_ours or path in loose.named} - placed
    if len(days) > latest_days:  # else a stray file would seem meant for any game that is alone with it
        shared_folders |= {path.parent for path in left} - {path.parent for path in placed}

    def batch(group: Collection[Path]) -> Batch:
        played = {str(day) for path in group for day in files[path].played}
        decided = tuple(event for event in loose.decisions.events if event.address[:10] in played)
        return replace(
            loose,
            files={path: digests[path] for path in sorted(group)},
            decisions=replace(loose.decisions, events=decided),
            named=tuple(path for path in loose.named if path in group),
            shared_folders=tuple(sorted(shared_folders.intersection(path.parent for path in group))),
        )

    last = left.union(*days[-latest_days:])
    if len(days) > latest_days and any(file.gives for file in files.values()):
        by_day = merged_batches(list(map(batch, days)), progress)
        used = {path for day in by_day for event in day.events for path in event.companions}
        # A copy, or the same deals in another format, has nothing more to give.
        spent = {alias for path in used for alias in (digests[path], path.with_suffix(""))}
        left |= {p for p in placed if files[p].gives and spent.isdisjoint((digests[p], p.with_suffix("")))}
        last = last.union(left, *(group for group in days if group & left))
        offered = {role for path in left for role in files[path].gives}
        lacking = [group for group, merged in zip(days, by_day, strict=True) if offered & merged.lacks]
        # One stray hand record must not bring every game into memory, so find out first where it may belong.
        size = max(_DAYS_AT_A_TIME, len(last))
        *spans, latest = [set().union(*lacking[n : n + size]) for n in range(0, len(lacking) or 1, size)]
        trials = zip(spans, merged_batches([batch(span | left) for span in spans], progress), strict=True)
        last = last.union(latest, *(span for span, merged in trials if merged.wanted & left))
    return [batch(group) for group in (*(group for group in days if not group <= last), last) if group]


def _days(files: Mapping[Path, FileSummary]) -> tuple[list[set[Path]], set[Path]]:
    """Return the files of each day, and the folders that hold the results of several."""
    first_day: dict[dt.date, dt.date] = {}  # a report may hold several days, which then go together
    for file in sorted((file for file in files.values() if file.played), key=lambda file: file.played):
        joined = {first_day.get(day, day) for day in file.played}
        if len(joined) > 1:
            first_day |= {day: min(joined) for day, first in first_day.items() if first in joined}
        first_day |= dict.fromkeys(file.played, min(joined))
    days: dict[dt.date, set[Path]] = defaultdict(set)
    in_folder: dict[Path, set[dt.date]] = defaultdict(set)
    by_name: dict[tuple[Path, str], set[dt.date]] = defaultdict(set)
    for path, file in files.items():
        for day in map(first_day.__getitem__, file.played[:1]):
            days[day].add(path)
            in_folder[path.parent].add(day)
            by_name[path.parent, path.stem.lower()].add(day)
    others = [path for path, file in files.items() if file.is_ours and not file.played]
    for path in others:
        its_days = by_name[path.parent, path.stem.lower()]
        its_days.update(first_day[day] for day in files[path].dated if day in first_day)
        its_days.update(in_folder[path.parent] if len(in_folder[path.parent]) == 1 else ())
    # A PDF goes wherever the hand record of its name does.
    for path in others:
        for day in by_name[path.parent, path.stem.lower()]:
            days[day].add(path)
    return [days[day] for day in sorted(days)], {
        folder for folder, its_days in in_folder.items() if len(its_days) > 1
    }
