"""What the coach says of an event, and events to say it of."""

import functools
import json
import re
from itertools import accumulate

from acblmerge.analysis.coaching.splits import split_event
from acblmerge.merge.assemble import assemble
from acblmerge.readers.sources import read_source
from acblmerge.render.event.coaching.script import BoardNote, coaching_script
from acblmerge.render.event.traveller import ordered_outcomes

WITH_CONTRACTS = (
    *("complete/2026-01-19", "complete/2026-01-26", "acbl-live/howell.html", "acbl-live/mitchell.html"),
    *(f"usebio/{name}.xml" for name in ("cross-imp-pairs", "mp-pairs", "multi-section", "multiple-teams")),
    "usebio/realbridge.xml",
)


@functools.cache
def unsolved_event(path):
    files = sorted(path.iterdir()) if path.is_dir() else [path]
    (game,) = assemble([read_source(file) for file in files]).games
    return game.events[0]


def notes_of(event):
    """Each note, by entry and board, as the page's script receives it."""
    _, script = coaching_script(event, split_event(event))
    detail = json.loads(re.search(r"detail:(.*)\}\)\);", script)[1])
    notes = [BoardNote(*note) for note in zip(*detail["notes"], strict=True)]
    lines = [(o.entry, board.number) for board in event.boards() for o, _ in ordered_outcomes(board)]
    return {line: notes[at] for line, at in zip(lines, accumulate(detail["steps"]), strict=True)}
