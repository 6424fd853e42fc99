"""The club's state: the log, replayed."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from msgspec import structs

from acblmerge.archive.decisions import EventDecisions
from acblmerge.archive.entries import (
    Accepted,
    Decision,
    Filed,
    GameDecision,
    HandsRemoved,
    Held,
    HeldDeals,
    Hidden,
    LogEntry,
    Noted,
    Renamed,
    ShownAgain,
    Subject,
    Withdrawn,
)
from acblmerge.model.people import KnownAs


@dataclass(frozen=True, slots=True)
class ClubState:
    history: Mapping[str, LogEntry]  # by id; each entry comes after all that its writer had seen
    standing: Mapping[Subject, tuple[str, ...]]  # the ids that nothing has replaced; the last one counts
    decisions: Mapping[Subject, Decision]  # the one that counts
    events: Mapping[str, EventDecisions]  # by game, from the first to have been filed as it is now
    copies: Mapping[str, Filed]  # by game. One that was copied into games/ by hand has none.
    held_deals: Mapping[str, frozenset[str]]  # their ids, by game, as when it was last held
    hidden: Mapping[str, KnownAs]  # by the words that each was hidden with
    shown_again: Mapping[str, KnownAs]  # likewise
    accepted: frozenset[str]  # the keys of doubts and warnings
    conflicts: tuple[tuple[LogEntry, ...], ...]  # that differ, made unaware of each other; the last counts


def replay(entries: Mapping[str, LogEntry]) -> ClubState:
    """Work out what stands. The same entries give the same state, in whatever order they arrived."""
    history = dict(sorted(entries.items(), key=lambda item: (item[1].depth, item[0])))
    replaced = {id_ for entry in history.values() for id_ in entry.replaces}
    rivals: dict[Subject, list[str]] = defaultdict(list)
    for id_, entry in history.items():
        if id_ not in replaced:
            rivals[entry.decision.subject].append(id_)
    standing = {
        subject: tuple(sorted(ids, key=lambda id_: history[id_].decision.precedence))
        for subject, ids in rivals.items()
    }
    contests = {subject: tuple(history[id_] for id_ in ids) for subject, ids in standing.items()}
    decisions = {subject: _outcome(contest) for subject, contest in contests.items()}
    counting = decisions.values()
    copies = {decision.game: decision for decision in counting if isinstance(decision, Filed)}
    return ClubState(
        history,
        standing,
        decisions,
        _events(copies, counting),
        copies,
        {decision.game: frozenset(decision.ids) for decision in counting if isinstance(decision, HeldDeals)},
        {decision.who: decision.person for decision in counting if isinstance(decision, Hidden)},
        {decision.who: decision.person for decision in counting if isinstance(decision, ShownAgain)},
        frozenset(decision.key for decision in counting if isinstance(decision, Accepted)),
        tuple(contest for contest in contests.values() if len(contest) > 1 and _differ(contest)),
    )


def _outcome(contest: tuple[LogEntry, ...]) -> Decision:
    """The decision that counts, with whatever its rivals knew of a hidden person or of a game's addresses."""
    *rivals, winner = (entry.decision for entry in contest)
    for rival in rivals:
        if isinstance(winner, Hidden) and isinstance(rival, Hidden):
            names = sorted({*winner.person.names, *rival.person.names})
            numbers = sorted({*winner.person.numbers, *rival.person.numbers})
            winner = Hidden(winner.who, KnownAs(tuple(names), tuple(numbers)))
        elif isinstance(winner, Filed) and isinstance(rival, Filed):
            former = {*winner.former_addresses, *rival.former_addresses, rival.address} - {winner.address}
            winner = structs.replace(winner, former_addresses=tuple(sorted(former)))
    return winner


def _differ(contest: tuple[LogEntry, ...]) -> bool:
    """Two computers that file the same files, hide the same person or only note a game's deals, agree."""
    gists = {
        (d.folder, d.trust_hands) if isinstance(d, Filed) else isinstance(d, Hidden | HeldDeals) or d
        for d in (entry.decision for entry in contest)
    }
    return len(gists) > 1


def _events(copies: Mapping[str, Filed], decisions: Iterable[Decision]) -> dict[str, EventDecisions]:
    events = {
        game: EventDecisions(
            copy.address,
            trust_hands=copy.trust_hands,
            former_addresses=copy.former_addresses,
            corrected=copy.corrected,
            game=game,
        )
        for game, copy in copies.items()
    }
    for decision in decisions:
        if isinstance(decision, GameDecision) and not isinstance(decision, Filed):
            game = decision.game
            event = events.get(game) or EventDecisions(game.partition("_")[0], game=game)
            events[game] = _with(event, decision)
    return events


def _with(event: EventDecisions, decision: GameDecision) -> EventDecisions:
    match decision:
        case Withdrawn():
            return replace(event, withdrawn=True)
        case Held(unplayed_only=unplayed_only):
            return replace(event, hold_hands=not unplayed_only, hold_unplayed=unplayed_only)
        case HandsRemoved():
            return replace(event, no_hands=True)
        case Renamed(name=name):
            return replace(event, name=name)
        case Noted(board=board, text=text) if text:
            return replace(event, notes=tuple(sorted((*event.notes, (board, text)))))
    return event
