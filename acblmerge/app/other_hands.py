"""The hand records that a director could choose for a game, with the best fit first."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from heapq import nlargest
from math import inf
from pathlib import Path

from acblmerge.app.files import dated_files, is_named_as_game
from acblmerge.merge.assemble import assemble
from acblmerge.merge.matching.fit import CONFIRMED, Expectation, expectations, measure_fit
from acblmerge.merge.matching.nearby import label_of
from acblmerge.model.events import Event
from acblmerge.model.games import Game
from acblmerge.model.sources import HandRecord, Role, Source
from acblmerge.readers.sources import read_source

_MOST_READ = 400  # the latest saved, besides those named for the game's day
_MOST_OFFERED = 6

_GroupKey = tuple[str, tuple[str, ...]]  # an event's address, and the sections of one of its groups


@dataclass(frozen=True, slots=True)
class OtherHands:
    source: Source
    record: HandRecord
    files: tuple[Path, ...]  # all that the game would then be published from
    accepted: bool  # False if the director would have to vouch for it
    reason: str  # why it is accepted


@dataclass(frozen=True, slots=True)
class _Weighed:
    source: Source
    record: HandRecord
    evidence: dict[_GroupKey, float]
    rank: tuple[float, ...]


def other_hands(
    game: Game, events: Sequence[Event], dropped: Sequence[Path], found: Sequence[Path]
) -> list[OtherHands]:
    """Return the hand records that the director could choose for these events of a game."""
    expected = {(e.address, g.sections): expectations(g) for e in events for g in e.groups}
    days = {event.heading.date for event in events}
    played = {number for boards in expected.values() for number in boards}
    in_use = [companion.source.path for companion in game.companions if companion.role is not Role.PDF]
    weighed: dict[str, _Weighed] = {}
    for source in map(read_source, dict.fromkeys((*dropped, *in_use, *_worth_reading(found, game)))):
        # Another game's results, or its BWS file, would be published along with their deals.
        for record in (
            source.hand_records if source.path in in_use or not (source.events or source.table_log) else ()
        ):
            evidence = {key: _evidence(boards, record) for key, boards in expected.items()}
            best = max(evidence.values(), default=0.0)
            # Among sets that the scores do not bear out, the order of the evidence means little.
            seems_meant = (source.path in dropped, bool(label_of(source).dates & days))
            covered = len(played.intersection(board.number for board in record.boards))
            rank = (max(best, CONFIRMED), *seems_meant, covered, best)
            if source.digest not in weighed or rank > weighed[source.digest].rank:
                weighed[source.digest] = _Weighed(source, record, evidence, rank)
    leading = nlargest(_MOST_OFFERED, weighed.values(), key=lambda candidate: candidate.rank)
    offers = [_tried(game, candidate) for candidate in leading]
    return sorted(offers, key=lambda offer: not offer.accepted)


def _worth_reading(paths: Iterable[Path], game: Game) -> list[Path]:
    days = {event.heading.date for event in game.events}
    possible = (p for p in paths if not is_named_as_game(p) and p.suffix.lower() not in (".bws", ".pdf"))
    latest = nlargest(
        _MOST_READ, dated_files(possible), key=lambda file: (bool(file.days & days), file.saved)
    )
    return [file.path for file in latest]


def _evidence(expected: dict[int, Expectation], record: HandRecord) -> float:
    return measure_fit(expected, {board.number: board.deal for board in record.boards}).evidence


def _tried(game: Game, candidate: _Weighed) -> OtherHands:
    """Put it in place of the hands of the groups that it suits best. Other groups keep theirs."""
    source, evidence = candidate.source, candidate.evidence
    enough = min(CONFIRMED, max(evidence.values(), default=0.0))
    kept = [
        companion.source
        for companion in game.companions
        if companion.role is Role.CONTRACTS
        or (
            companion.role is Role.HANDS
            and evidence.get((companion.address, companion.sections), -inf) < enough
        )
        or (companion.role is Role.PDF and companion.source.path.stem == source.path.stem)
    ]
    sources = {each.digest: each for each in (game.results, *kept, source)}.values()
    reasons = [
        companion.evidence
        for tried in assemble(sources, together=True).games
        for companion in tried.companions
        if companion.source.digest == source.digest and companion.role is Role.HANDS
    ]
    files = tuple(each.path for each in sources)
    return OtherHands(source, candidate.record, files, bool(reasons), reasons[0] if reasons else "")
