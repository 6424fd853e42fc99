"""The sentences and accounts of an event, as a script that the page fetches with its first scorecard."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from acblmerge.analysis.coaching.accounts import Explained, explain_board
from acblmerge.analysis.coaching.splits import EventSplits, Split
from acblmerge.analysis.coaching.yardstick import Unit
from acblmerge.model.cards import Side
from acblmerge.model.contracts import Play
from acblmerge.model.events import Event, Kind
from acblmerge.render.event.coaching.figures import adding_up, signed_figure
from acblmerge.render.event.coaching.score_sentences import remark_on_score
from acblmerge.render.event.coaching.sentences import caveat, remark_on
from acblmerge.render.event.coaching.session import session_account
from acblmerge.render.event.traveller import ordered_outcomes


class BoardNote(NamedTuple):
    """What the review says of one side's result."""

    label: str = ""
    sentence: str = ""
    parts: str = ""  # the contract's, the lead's and the play's, as in `-10,,+4` where the lead is unknown
    caveat: str = ""
    against_field: str = ""  # in teams, what this table alone earned


def coaching_script(event: Event, splits: EventSplits) -> tuple[str, str] | None:
    """Its path and text, or None for an event without boards, or whose points we cannot weigh."""
    unit, teams = Unit.of(event.board_scoring), event.heading.kind is Kind.TEAMS
    if unit is None or not (results := list(_in_page_order(event, splits, unit))):
        return None
    notes: dict[BoardNote, int] = {}
    known: dict[tuple[int, Side], int] = {}  # equal results on a board share their split or story
    lines = []
    by_entry: defaultdict[str, list[Explained]] = defaultdict(list)
    for result in results:
        outcome = result.outcome
        if (key := (id(result.split or result.story), outcome.side)) not in known:
            known[key] = notes.setdefault(_note(result, unit, teams=teams), len(notes))
        lines.append(known[key])
        for entry in filter(None, (outcome.entry, outcome.partner)):
            by_entry[entry].append(result)
    accounts = {
        entry: session_account(its_boards, unit, teams=teams) for entry, its_boards in by_entry.items()
    }
    # Notes in columns, and each line as a step from the last, compress to two thirds of the size.
    steps = [line - before for before, line in pairwise([0, *lines])]
    detail = {"notes": list(zip(*notes, strict=True)), "steps": steps, "accounts": accounts}
    # With no "<" in it, nothing can end the script element of a page that stands alone.
    data = json.dumps(detail, separators=(",", ":")).replace("<", "\\u003c")
    text = f'document.dispatchEvent(new CustomEvent("coaching-loaded",{{detail:{data}}}));\n'
    # Named for its content, since it is in the travellers' order, which a correction changes.
    return f"{event.address}/coaching.{hashlib.sha256(text.encode('ascii')).hexdigest()[:10]}.js", text


def _in_page_order(event: Event, splits: EventSplits, unit: Unit) -> Iterator[Explained]:
    teams = event.heading.kind is Kind.TEAMS
    for group in event.groups:
        for board in group.boards:
            on_board = splits.get((group.sections, board.number), ())
            explained = {
                id(e.outcome): e
                for e in explain_board(board, on_board, unit, group.top_on(board), teams=teams)
            }
            yield from (explained[id(outcome)] for outcome, _ in ordered_outcomes(board))


def _note(result: Explained, unit: Unit, *, teams: bool) -> BoardNote:
    side, places = result.outcome.side, 1 if unit is Unit.IMPS else 0
    against_field = signed_figure(sum(result.amounts.values()), places) if teams and unit is Unit.IMPS else ""
    if result.split:
        parts = _parts(result.split, side, places)
        return BoardNote(*remark_on(result.split, side, unit), parts, caveat(result.split), against_field)
    if result.story:
        return BoardNote(*remark_on_score(result.story, unit), against_field=against_field)
    return BoardNote()


def _parts(split: Split, side: Side, places: int) -> str:
    if not (isinstance(split.play, Play) and split.other_tables):
        return ""
    parts, sign = split.parts, side.sign
    values = [sign * part for part in (parts.contract, parts.lead, parts.play) if part is not None]
    figures = [signed_figure(value, places) for value in adding_up(values, sign * parts.total + 1e-6, places)]
    return ",".join((figures[0], "" if parts.lead is None else figures[1], figures[-1]))
