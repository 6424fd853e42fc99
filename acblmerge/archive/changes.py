"""The entries that take an event from what stands decided to what the director now wants."""

import itertools
from collections.abc import Container, Iterator

from acblmerge.archive.decisions import EventDecisions
from acblmerge.archive.entries import (
    BroughtBack,
    Decision,
    HandsPutBack,
    HandsRemoved,
    Held,
    Noted,
    Released,
    Renamed,
    Withdrawn,
)


def decisions_between(old: EventDecisions | None, new: EventDecisions) -> Iterator[Decision]:
    """All but which copy is the game."""
    game = new.game
    old = old or EventDecisions(new.address, game=game)
    if new.withdrawn != old.withdrawn:
        yield Withdrawn(game) if new.withdrawn else BroughtBack(game)
    if _hold(new) != _hold(old):
        yield _hold(new)
    if new.no_hands != old.no_hands:
        yield HandsRemoved(game) if new.no_hands else HandsPutBack(game)
    if new.name != old.name:
        yield Renamed(game, new.name)
    before, after = dict(old.notes), dict(new.notes)
    for board in sorted(before | after):
        if before.get(board) != after.get(board):
            yield Noted(game, board, after.get(board, ""))


def _hold(event: EventDecisions) -> Held | Released:
    if event.hold_hands or event.hold_unplayed:
        return Held(event.game, unplayed_only=not event.hold_hands)
    return Released(event.game)


def free_name(address: str, taken: Container[str]) -> str:
    """What the log is to call a new game. Two computers that add it apart choose the same name."""
    names = itertools.chain([address], (f"{address}_{number}" for number in itertools.count(2)))
    return next(name for name in names if name not in taken)
