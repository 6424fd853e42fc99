"""What the window's buttons do. Each is one of the club's actions, with words for how it went."""

from collections.abc import Sequence
from pathlib import Path

from acblmerge.app.dropped import DroppedFiles
from acblmerge.app.jobs import JobOutcome
from acblmerge.build.pipeline import BuildOptions
from acblmerge.club.actions import ClubActions
from acblmerge.club.planning import HandWishes
from acblmerge.model.events import Heading
from acblmerge.model.phrases import counted, when


def publish(
    files: Sequence[Path], choices: HandWishes, tray: DroppedFiles, actions: ClubActions
) -> JobOutcome:
    """With no files, publish whatever is new in the source folders."""
    additions, built = actions.add(files, choices)
    shown = tuple(e.heading for a in additions for e in a.game.events if e.address in a.decisions.shown)
    if not shown:
        return JobOutcome("No game was added or changed", "", built)
    if files:
        tray.forget({source.digest for addition in additions for source in addition.files})
    if len(additions) > 1:
        return JobOutcome("Published", f"{counted(len(shown), 'game')} went on the site.", built)
    addition = additions[0]
    detail = _named(*shown)
    if addition.decisions.hold_hands:
        detail += " Its hands are held back until you release them."
    return JobOutcome("Updated" if addition.replaces else "Published", detail, built, shown)


def withdraw(heading: Heading, actions: ClubActions) -> JobOutcome:
    _, built = actions.remove(heading.address)
    detail = f"{_named(heading)} To bring it back, drop its files on the first page."
    return JobOutcome("Withdrawn", detail, built)


def release(heading: Heading, actions: ClubActions) -> JobOutcome:
    _, built = actions.release(heading.address)
    return JobOutcome("Hands released", _named(heading), built, (heading,))


def keep_hands_off(heading: Heading, actions: ClubActions, *, for_good: bool) -> JobOutcome:
    headline = "Hands removed" if for_good else "Hands held back"
    return JobOutcome(
        headline, _named(heading), actions.keep_hands_off(heading.address, for_good=for_good), (heading,)
    )


def update(headline: str, detail: str, actions: ClubActions) -> JobOutcome:
    return JobOutcome(headline, detail, actions.build(BuildOptions(focus=())))


def _named(*events: Heading) -> str:
    return f"{' and '.join(dict.fromkeys(event.name for event in events))}, {when(events[0])}."
