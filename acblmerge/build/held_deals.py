"""The deals that are being held back. Another game that has them would give them away."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from acblmerge.archive.games import Archive
from acblmerge.build.discover import MergeInputs
from acblmerge.build.games import MergedBatch
from acblmerge.model.summaries import Summary, deal_id
from acblmerge.readers.sources import read_source


def deal_ids(summary: Summary) -> set[str]:
    return {board.deal_id for board in summary.boards if board.deal_id}


def held_deals(archive: Archive, published: Iterable[Summary]) -> set[str]:
    """Of a game that is withdrawn or cannot be read, every deal in its folder counts."""
    summaries = {summary.address: summary for summary in published}
    held = {id_ for summary in summaries.values() if not summary.has_hands for id_ in deal_ids(summary)}
    for game in (*archive.games(), *archive.removed()):
        if any(e.hold_hands and (e.withdrawn or e.address not in summaries) for e in game.decisions.events):
            sources = map(read_source, (game.results_file, *game.companion_files()))
            boards = (board for s in sources for record in s.hand_records for board in record.boards)
            own = (summaries[address] for address in game.decisions.addresses if address in summaries)
            shown = {id_ for summary in own if summary.has_hands for id_ in deal_ids(summary)}
            held |= {deal_id(board.deal) for board in boards} - shown
    return held


def holding_shared_deals(
    outlines: Sequence[tuple[MergeInputs, MergedBatch]], archive: Archive
) -> dict[int, MergeInputs]:
    """`add` holds a new game that has held deals. Do the same for games that were copied in by hand.

    Return the batches that this changes, by position.
    """
    shown = [
        (number, event.summary)
        for number, (inputs, batch) in enumerate(outlines)
        for event in batch.events
        if event.summary.has_hands and not inputs.batch.filed_in
    ]
    if not shown:
        return {}
    summaries = {
        event.summary.address: event.summary
        for inputs, batch in reversed(outlines)
        for event in batch.events
        if event.summary.address not in inputs.decisions.off_the_site
    }
    held = held_deals(archive, summaries.values())
    changed: dict[int, MergeInputs] = {}
    for number, summary in shown:
        if held and held & deal_ids(summary):
            inputs = changed.get(number, outlines[number][0])
            changed[number] = replace(
                inputs, decisions=inputs.decisions.changed(summary.address, hold_hands=True)
            )
    return changed
