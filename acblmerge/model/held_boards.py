"""Takes held boards out of what is published. Their scores, contracts and leads would give the deals away."""

from collections.abc import Collection
from dataclasses import replace

from msgspec import structs

from acblmerge.model.events import Event
from acblmerge.model.summaries import Summary


def without_boards(summary: Summary, held: Collection[int]) -> Summary:
    """Return the summary with nothing of these boards: no results, notes, or sums that include them."""
    if not held:
        return summary
    boards = tuple(board for board in summary.boards if board.number not in held)
    return replace(
        summary,
        held_boards=tuple(sorted(held)),
        boards=boards,
        has_hands=any(board.deal_id for board in boards),
        standings=tuple(
            structs.replace(standing, slams=0, tally=(), account=None) for standing in summary.standings
        ),
        tally=(),
        notes=tuple(note for note in summary.notes if note[0] not in held),
    )


def with_published_boards(event: Event, published: Summary) -> Event:
    """Return the event without the boards that its summary holds back."""
    if not (held := published.held_boards):
        return event
    groups = tuple(
        replace(group, boards=tuple(board for board in group.boards if board.number not in held))
        for group in event.groups
    )
    return replace(event, groups=groups, held_boards=held, has_held_late_play=event.provisional)
