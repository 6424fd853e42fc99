"""What a correction changes, in words: the date, names, scores and places."""

from collections.abc import Iterator

from acblmerge.analysis.places import places
from acblmerge.model.boards import Outcome
from acblmerge.model.entries import Entry
from acblmerge.model.events import Event
from acblmerge.model.phrases import fixed, place, when


def differences(old: Event, new: Event) -> tuple[str, ...]:
    return (*_of_heading(old, new), *_of_names(old, new), *_of_scores(old, new), *_of_standings(old, new))


def _of_heading(old: Event, new: Event) -> Iterator[str]:
    if when(old.heading) != when(new.heading):
        yield f"Played {when(new.heading)}, not {when(old.heading)}"
    if old.heading.name != new.heading.name and old.stored_name == new.stored_name == "":
        yield f"Called {new.heading.name}, not {old.heading.name}"


def _of_names(old: Event, new: Event) -> Iterator[str]:
    before, after = ({entry.id: entry.players for entry in event.entries} for event in (old, new))
    for id_ in before | after:
        was, now = ({p.name: p.number for p in seats.get(id_, ()) if p.name} for seats in (before, after))
        come, gone = (" and ".join(name for name in a if name not in b) for a, b in ((now, was), (was, now)))
        if come or gone:
            yield f"{id_}: {come or 'nobody'}, not {gone or 'nobody'}"
        # A report may have no numbers, and a file that has them has corrected nothing.
        for name in now:
            if was.get(name) and now[name] and was[name] != now[name]:
                yield f"{id_}: another ACBL number for {name}"


def _of_scores(old: Event, new: Event) -> Iterator[str]:
    before, after = _board_scores(old), _board_scores(new)
    # A report may have no boards at all, and one that gains them has corrected nothing.
    for board, pair in sorted(before | after) if before else ():
        was, now = before.get((board, pair), "no score"), after.get((board, pair), "no score")
        if was != now:
            yield f"Board {board}, {pair}: {now}, not {was}"


def _of_standings(old: Event, new: Event) -> Iterator[str]:
    """Describe what changed in the standings.

    One board moves nearly every percentage, so a score is mentioned only with a place or an award.
    """
    before, after = _standings(old), _standings(new)
    has_boards = bool(_board_scores(new))
    earlier = {entry.id: entry for entry in old.entries}
    for entry in new.entries:
        if was := earlier.get(entry.id):
            is_rescored = was.adjustment != entry.adjustment or (not has_boards and was.score != entry.score)
            if before[entry.id] != after[entry.id] or is_rescored:
                texts = [
                    ", ".join(filter(None, (*s[e.id], _score(e)))) for s, e in ((after, entry), (before, was))
                ]
                yield f"{_names(entry) or entry.id}: {texts[0]} (was {texts[1]})"


def _names(entry: Entry) -> str:
    return " and ".join(player.name for player in entry.players if player.name)


def _board_scores(event: Event) -> dict[tuple[int, str], str]:
    """By board and N-S pair. E-W's score is given only where it is not N-S's reversed."""
    scores: dict[tuple[int, str], str] = {}
    for board in event.boards():
        scores |= {(board.number, o.entry): _text(o) for o in board.unpaired if o.side.value == "NS"}
        for result in board.results:
            sides = (result.ns,) if result.played_ns_score is not None else (result.ns, result.ew)
            scores[board.number, result.ns.entry] = " / ".join(dict.fromkeys(map(_text, sides)))
    return scores


def _text(outcome: Outcome) -> str:
    return f"{outcome.score:+}" if isinstance(outcome.score, int) else str(outcome.score)


def _standings(event: Event) -> dict[str, tuple[str, str]]:
    ranks = places(event)
    return {
        entry.id: (
            place(ranks[entry.id].rank) if entry.id in ranks else "",
            f"{fixed(entry.masterpoints)} masterpoints" if entry.masterpoints else "",
        )
        for entry in event.entries
    }


def _score(entry: Entry) -> str:
    if entry.percent is not None:
        return f"{fixed(entry.percent)}%"
    return "" if entry.score is None else fixed(entry.score)
