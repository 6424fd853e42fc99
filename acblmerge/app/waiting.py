"""What is waiting to be published: in the club's source folders, and dropped on the page."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from acblmerge.app.files import is_named_as_game, recent_files, source_files
from acblmerge.app.published import published_games
from acblmerge.club.actions import Desk
from acblmerge.club.folder import Club
from acblmerge.club.planning import Addition
from acblmerge.merge.repeats import repeated_deals
from acblmerge.model.sources import Pdf
from acblmerge.model.summaries import Summary, summarise
from acblmerge.problems import Problem, Problems, Severity
from acblmerge.publish.manifest import read_manifest


@dataclass(frozen=True, slots=True)
class Waiting:
    current: tuple[Addition, ...]  # tonight's games, corrections and dropped games; the latest first
    earlier: tuple[Addition, ...]  # games from before those, or from before the latest on the site
    unread: int  # older game files that have never been published, and were not opened
    problems: tuple[Problem, ...]  # of no game above
    latest: Summary | None  # on the site
    site_is_behind: bool  # a game was filed, but the run stopped before its page was made


def find_waiting(club: Club, dropped: Sequence[Path]) -> Waiting:
    problems = Problems()
    everything = source_files(club, problems)
    recent = recent_files(everything)
    missing = [folder for folder in club.settings.sources if not folder.exists()]
    additions = _new_among(club, [*missing, *recent, *dropped], problems)
    additions = _with_dropped(club, additions, dropped, problems)
    published = [listing.summary for listing in published_games(club)]
    additions = [_with_repeats(addition, published) for addition in additions if _would_show(addition, club)]
    additions.sort(key=lambda addition: addition.game.events[0].heading.order, reverse=True)

    days = [addition.game.events[0].heading.date for addition in additions]
    since = published[-1].heading.date if published else max(days, default=None)
    current: list[Addition] = []
    earlier: list[Addition] = []
    for addition, day in zip(additions, days, strict=True):
        is_current = addition.replaces or addition.game.results.path in dropped or (since and day >= since)
        (current if is_current else earlier).append(addition)

    told = {problem for addition in additions for problem in addition.game.problems}
    known = {path.name for path in (*recent, *club.games.rglob("*"))}
    return Waiting(
        current=tuple(current),
        earlier=tuple(earlier),
        unread=sum(is_named_as_game(path) and path.name not in known for path in everything),
        problems=tuple(p for p in problems if p not in told and p.severity is not Severity.NOTE),
        latest=published[-1] if published else None,
        site_is_behind=bool({s.address for s in published} - read_manifest(club.site).games.keys()),
    )


def _new_among(club: Club, paths: Sequence[Path], problems: Problems) -> list[Addition]:
    """Plan as `add` does with no PATH, as if these were all the club's sources."""
    if not paths:
        return []
    narrowed = replace(club, settings=replace(club.settings, sources=tuple(paths)))
    return Desk(narrowed, problems).plan([])


def _with_dropped(
    club: Club, additions: list[Addition], dropped: Sequence[Path], problems: Problems
) -> list[Addition]:
    """A dropped file counts even if the club has had it before, as one that is named to `add` does."""
    placed = {s.path for a in additions for s in (*a.files, *a.game.doubtful_hands)}
    left = [path for path in dropped if path not in placed]
    if not left:
        return additions
    asked = Desk(club, problems).plan(left)
    addresses = {address for addition in asked for address in addition.record.events}
    return [*asked, *(addition for addition in additions if addresses.isdisjoint(addition.record.events))]


def _would_show(addition: Addition, club: Club) -> bool:
    """Not if the game was withdrawn, or gains only a printed hand record that the club does not publish."""
    new = [source for source in addition.files if not source.path.is_relative_to(club.games)]
    only_pdf = all(isinstance(source.content, Pdf) for source in new)
    return bool(addition.record.shown) and (club.settings.publish_pdf or not only_pdf)


def _with_repeats(addition: Addition, published: Sequence[Summary]) -> Addition:
    """Warn before publishing, not after, of deals that another game has shown."""
    game = addition.game
    if not any(group.has_deals for event in game.events for group in event.groups):
        return addition
    others = [summary for summary in published if summary.address not in addition.record.events]
    summaries = sorted([*others, *map(summarise, game.events)], key=lambda summary: summary.heading.order)
    repeats = [p for address, p in repeated_deals(summaries).items() if address in addition.record.events]
    return replace(addition, game=replace(game, problems=(*game.problems, *repeats)))
