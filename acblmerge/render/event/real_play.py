"""An online game's auctions and play, as a script that the page fetches only when they are asked for."""

import hashlib
import json
from typing import Any

from acblmerge.model.boards import Board, Result
from acblmerge.model.contracts import Play, is_as_played
from acblmerge.model.events import Event
from acblmerge.render.event.traveller import ordered_results


def has_real_play(board: Board) -> bool:
    return any(map(board.record_of, board.results))


def real_play_script(event: Event) -> tuple[str, str] | None:
    """Its path and text. A page that was opened from a folder can fetch nothing but a script."""
    tables = {
        f"{board.number}{event.anchor_suffix(group)}": [_table(board, r) for r in ordered_results(board)]
        for group in event.groups
        for board in group.boards
        if has_real_play(board)
    }
    if not tables:
        return None
    detail = json.dumps(tables, separators=(",", ":"))
    text = f'document.dispatchEvent(new CustomEvent("plays-loaded",{{detail:{detail}}}));\n'
    # Named for its content, since it is in the traveller's order, which a correction changes.
    return f"{event.address}/plays.{hashlib.sha256(text.encode('ascii')).hexdigest()[:10]}.js", text


def _table(board: Board, result: Result) -> dict[str, Any] | None:
    record = board.record_of(result)
    if record is None:
        return None
    table: dict[str, Any] = {
        "auction": " ".join(record.auction),
        "contract": f"{record.contract}{record.declarer}" if record.contract else "",
        "cards": "".join(map(str, record.cards)),
    }
    if not is_as_played(result.play, record):
        table["overruled"] = True
    elif isinstance(result.play, Play) and 0 < len(record.cards) < 52:
        table["claimed"] = result.play.tricks_taken
    return table
