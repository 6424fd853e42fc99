"""What the window's buttons do. Each is one of the desk's actions, with words for how it went."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from acblmerge.app.jobs import Outcome
from acblmerge.app.tray import Tray
from acblmerge.build.build import BuildOptions
from acblmerge.club.actions import Desk
from acblmerge.club.archive import opened
from acblmerge.club.planning import Choices
from acblmerge.model.events import Heading
from acblmerge.model.phrases import counted, when


def publish(files: Sequence[Path], choices: Choices, tray: Tray, desk: Desk) -> Outcome:
    """With no files, publish whatever is new in the source folders."""
    additions, built = desk.add(files, choices)
    shown = tuple(e.heading for a in additions for e in a.game.events if e.address in a.record.shown)
    if not shown:
        return Outcome("No game was added or changed", "", built)
    if files:
        tray.forget({source.digest for addition in additions for source in addition.files})
    if len(additions) > 1:
        return Outcome("Published", f"{counted(len(shown), 'game')} went on the site.", built)
    addition = additions[0]
    detail = _named(*shown)
    if addition.record.hold_hands:
        detail += " Its hands are held back until you release them."
    return Outcome("Updated" if addition.replaces else "Published", detail, built, shown)


def withdraw(heading: Heading, desk: Desk) -> Outcome:
    _, built = desk.remove(heading.address)
    detail = f"{_named(heading)} To bring it back, drop its files on the first page."
    return Outcome("Withdrawn", detail, built)


def release(heading: Heading, desk: Desk) -> Outcome:
    _, built = desk.release(heading.address)
    return Outcome("Hands released", _named(heading), built, (heading,))


def keep_hands_off(heading: Heading, desk: Desk, *, for_good: bool) -> Outcome:
    with opened(desk.club) as archive:
        for game in archive.games():
            if heading.address in game.record.shown:
                archive.decide(game, replace(game.record, hold_hands=not for_good, no_hands=for_good))
    headline = "Hands removed" if for_good else "Hands held back"
    return Outcome(headline, _named(heading), desk.build(BuildOptions(focus=())), (heading,))


def update(headline: str, detail: str, desk: Desk) -> Outcome:
    return Outcome(headline, detail, desk.build(BuildOptions(focus=())))


def _named(*events: Heading) -> str:
    return f"{' and '.join(dict.fromkeys(event.name for event in events))}, {when(events[0])}."
