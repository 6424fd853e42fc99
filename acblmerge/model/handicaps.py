"""The scratch percentages of a handicapped game.

Scoring programs differ in a handicap's units, and in which figures include it. So the boards are added up.
"""

from collections import defaultdict
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal

from msgspec import structs

from acblmerge.model.entries import Entry
from acblmerge.model.events import Event, Kind, Scoring

_HUNDREDTH = Decimal("0.01")
_ROUNDING = 2 * _HUNDREDTH  # by which a sum of rounded matchpoints may miss the stored percentage


def with_scratch_percents(event: Event) -> Event:
    """Give each entry that has a handicap the percentage that it earned at the table, penalties included."""
    matchpointed = event.heading.scoring is Scoring.MATCHPOINTS and event.heading.kind is not Kind.TEAMS
    if not (matchpointed and event.handicapped):
        return event
    boards = _matchpoints_and_tops(event)
    # A penalty is in the matchpoints of a full game, to which a short one is scaled up.
    perfect = max((sum(top for _, top in played.values()) for played in boards.values()), default=0)

    def with_scratch(entry: Entry) -> Entry:
        if not (entry.handicap and entry.percent is not None and entry.id in boards):
            return entry
        won, offered = (sum(column, Decimal(0)) for column in zip(*boards[entry.id].values(), strict=True))
        scratch = (100 * (won / offered + entry.adjustment / perfect)).quantize(_HUNDREDTH, ROUND_HALF_UP)
        is_as_stored = abs(scratch - entry.percent) <= _ROUNDING
        return structs.replace(entry, scratch_percent=entry.percent if is_as_stored else scratch)

    return replace(event, entries=tuple(map(with_scratch, event.entries)))


def _matchpoints_and_tops(event: Event) -> dict[str, dict[int, tuple[Decimal, Decimal]]]:
    """By entry and then by board number, so that a board entered twice counts once."""
    found: defaultdict[str, dict[int, tuple[Decimal, Decimal]]] = defaultdict(dict)
    for group in event.groups:
        for board in group.boards:
            for outcome in board.outcomes():
                if group.top and outcome.matchpoints is not None:
                    for entry in filter(None, (outcome.entry, outcome.partner)):
                        found[entry][board.number] = (outcome.matchpoints, group.top)
    return found
