"""The log's entries in words."""

from collections.abc import Iterator

from acblmerge.archive import entries
from acblmerge.archive.entries import Decision, GameDecision, LogEntry
from acblmerge.archive.state import ClubState
from acblmerge.support.problems import Problem, Severity

_WORDS: dict[type, str] = {
    entries.Filed: "published {game} from {d.results}",
    entries.Withdrawn: "withdrew {game}",
    entries.BroughtBack: "brought back {game}",
    entries.Held: "held the hands of {game}",
    entries.HeldDeals: "noted the deals of {game}",
    entries.Released: "released the hands of {game}",
    entries.HandsRemoved: "removed the hands of {game}",
    entries.HandsPutBack: "gave {game} hands again",
    entries.Renamed: "renamed {game} “{d.name}”",
    entries.Noted: "changed a note on {game}",
    entries.Hidden: "hid {d.who}",
    entries.ShownAgain: "showed {d.who} again",
    entries.Accepted: "accepted a warning",
    entries.Setting: "changed the setting {d.name}",
    entries.Shared: "made a new code for sharing the club",
}


def describe(decision: Decision, state: ClubState) -> str:
    """What was done, to follow the name of a computer: `withdrew 2026-01-26-morning-100000-a`."""
    event = state.events.get(decision.game) if isinstance(decision, GameDecision) else None
    return _WORDS[type(decision)].format(d=decision, game=event and event.address)


def conflicts(state: ClubState) -> Iterator[Problem]:
    """A warning for each subject on which two computers decided apart. Deciding again settles it."""

    def said(entry: LogEntry) -> str:
        return f"{entry.computer} {describe(entry.decision, state)} ({entry.time:%Y-%m-%d %H:%M})"

    for *others, winner in state.conflicts:
        yield Problem(
            Severity.WARNING,
            "decisions-differ",
            f"{said(winner)}, and that stands. Unaware of it, {' and '.join(map(said, others))}. "
            "If that is what is wanted, do it again.",
        )
