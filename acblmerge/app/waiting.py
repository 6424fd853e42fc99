"""What is waiting to be published: in the club's source folders, and dropped on the page."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from acblmerge.app.files import is_named_as_game, recent_files, source_files
from acblmerge.archive.games import Archive
from acblmerge.build.pipeline import merge_files
from acblmerge.club.actions import ClubActions
from acblmerge.club.folder import Club
from acblmerge.club.planning import Addition, AddOptions
from acblmerge.merge.repeats import repeated_deals
from acblmerge.model.events import Heading
from acblmerge.model.phrases import when
from acblmerge.model.sources import Pdf
from acblmerge.model.summaries import Summary, summarise
from acblmerge.publish.manifest import read_manifest
from acblmerge.readers.sources import read_source
from acblmerge.support.digests import file_digest
from acblmerge.support.problems import Problem, Problems, Remedy, Severity


@dataclass(frozen=True, slots=True)
class Waiting:
    current: tuple[Addition, ...]  # tonight's games, corrections and dropped games; the latest first
    earlier: tuple[Addition, ...]  # older games that were never published
    unread: int  # older game files that have never been published, and were not opened
    unused: tuple[Path, ...]  # dropped files that none of these games takes
    problems: tuple[Problem, ...]  # of no game above
    latest: tuple[Heading, ...]  # the events of the latest session on the site
    site_is_behind: bool  # a game was filed, but the run stopped before its page was made


def find_waiting(club: Club, dropped: Sequence[Path]) -> Waiting:
    problems = Problems()
    everything = source_files(club, problems)
    recent = recent_files(everything)
    missing = [folder for folder in club.settings.sources if not folder.exists()]
    additions = _additions(club, [*missing, *recent], dropped, problems)
    published = [event.summary for event in club.events()]
    withdrawn = (event for addition in additions if not addition.decisions.shown for event in addition.events)
    # She is asked only until later games have come.
    lately = published[-1].heading.date - dt.timedelta(weeks=1) if published else dt.date.min
    problems.extend(
        still_withdrawn(e.heading) for e in withdrawn if e.differences and e.heading.date >= lately
    )
    additions = [_with_repeats(addition, published) for addition in additions if _would_show(addition, club)]
    additions.sort(key=lambda addition: addition.game.events[0].heading.order, reverse=True)

    dropped_digests = {path: file_digest(path) for path in dropped}
    days = [addition.game.events[0].heading.date for addition in additions]
    since = _start_of_the_present([day for day in days if day <= dt.date.today()] or days, published)
    current: list[Addition] = []
    earlier: list[Addition] = []
    for addition, day in zip(additions, days, strict=True):
        was_dropped = addition.game.results.digest in dropped_digests.values()
        # The clock too, since one game with a mistyped year would make tonight's seem old.
        is_recent = day >= since or abs(dt.date.today() - day).days <= 1
        is_current = addition.replaces or was_dropped or is_recent
        (current if is_current else earlier).append(addition)

    told = {problem for addition in additions for problem in addition.game.problems}
    known = {path.name for path in (*recent, *Archive(club.games).every_file())}
    return Waiting(
        current=tuple(current),
        earlier=tuple(earlier),
        unread=sum(is_named_as_game(path) and path.name not in known for path in everything),
        unused=tuple(path for path, sha in dropped_digests.items() if sha not in _digests(additions)),
        problems=tuple(p for p in problems if p not in told and p.severity is not Severity.NOTE),
        latest=tuple(
            s.heading for s in published if s.heading.order[:-1] == published[-1].heading.order[:-1]
        ),
        site_is_behind=bool({s.address for s in published} - read_manifest(club.site).games.keys()),
    )


def still_withdrawn(game: Heading) -> Problem:
    message = f"You withdrew {game.name}, {when(game)}. Its file has changed, but it stays off the site."
    return Problem(Severity.WARNING, "still-withdrawn", message, Remedy.BRING_BACK, address=game.address)


def _start_of_the_present(waiting: Sequence[dt.date], published: Sequence[Summary]) -> dt.date:
    """A game skipped last week still stands out. Games from before the club's first do not."""
    if not published:
        return max(waiting, default=dt.date.min)
    return max(published[0].heading.date, published[-1].heading.date - dt.timedelta(weeks=1))


def _additions(
    club: Club, recent: Sequence[Path], dropped: Sequence[Path], problems: Problems
) -> list[Addition]:
    new = _new_among(club, [*recent, *dropped], problems)
    # `add` passes these over. Here each is offered with its doubt, and the click settles that.
    doubts = {p.files[0]: p for p in problems if p.remedy in (Remedy.ADD_UNFINISHED, Remedy.TRUST_DATE)}
    # A dropped file counts even if the club has had it before.
    placed = _digests([addition for addition in new if addition.decisions.shown])
    unplaced = [path for path in dropped if file_digest(path) not in placed]
    # A PDF has no content to find its game by, so it takes the other dropped files along.
    has_pdf = any(isinstance(read_source(path).content, Pdf) for path in unplaced)
    named = dict.fromkeys([*doubts, *(dropped if has_pdf else unplaced)])
    asked = [_with_doubt(a, doubts) for a in _as_if_named(club, list(named), recent, problems)]
    addresses = {address for addition in asked for address in addition.decisions.addresses}
    return [*asked, *(addition for addition in new if addresses.isdisjoint(addition.decisions.addresses))]


def _new_among(club: Club, paths: Sequence[Path], problems: Problems) -> list[Addition]:
    """Plan as `add` does with no PATH, as if these were all the club's sources."""
    if not paths:
        return []
    narrowed = replace(club, settings=replace(club.settings, sources=tuple(paths)))
    return ClubActions(narrowed, problems).plan([])


def _as_if_named(
    club: Club, named: Sequence[Path], recent: Sequence[Path], problems: Problems
) -> list[Addition]:
    """Plan as `add` does for files that are named to it, with what goes with them in the source folders."""
    if not named:
        return []
    digests = set(map(file_digest, named))
    games = [game for game in merge_files([*named, *recent]).games if game.results.digest in digests]
    found = [s for game in games for s in (*(c.source for c in game.companions), *game.doubtful_hands)]
    paths = [*named, *(source.path for source in found if source.digest not in digests)]
    return ClubActions(club, problems).plan(paths, AddOptions(trust_date=True))


def _with_doubt(addition: Addition, doubts: Mapping[Path, Problem]) -> Addition:
    game = addition.game
    if doubt := doubts.get(game.results.path):
        return replace(addition, game=replace(game, problems=(doubt, *game.problems)))
    return addition


def _digests(additions: Sequence[Addition]) -> set[str]:
    return {source.digest for a in additions for source in (*a.files, *a.game.doubtful_hands)}


def _would_show(addition: Addition, club: Club) -> bool:
    """Not if the game was withdrawn, or gains only a printed hand record that the club does not publish."""
    new = [source for source in addition.files if not source.path.is_relative_to(club.games)]
    only_pdf = bool(new) and all(isinstance(source.content, Pdf) for source in new)
    return bool(addition.decisions.shown) and (club.settings.publish_pdf or not only_pdf)


def _with_repeats(addition: Addition, published: Sequence[Summary]) -> Addition:
    """Warn before publishing, not after, of deals that another game has shown."""
    game = addition.game
    if not any(group.has_deals for event in game.events for group in event.groups):
        return addition
    its_addresses = {*addition.decisions.addresses, *addition.decisions.off_the_site}
    others = [summary for summary in published if summary.address not in its_addresses]
    summaries = sorted([*others, *map(summarise, game.events)], key=lambda summary: summary.heading.order)
    repeats = [
        p for address, p in repeated_deals(summaries).items() if address in addition.decisions.addresses
    ]
    return replace(addition, game=replace(game, problems=(*game.problems, *repeats)))
