"""What the window's buttons do. Each is one of the club's actions, with words for how it went."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from acblmerge.app.dropped import DroppedFiles
from acblmerge.app.jobs import JobOutcome
from acblmerge.app.waiting import still_withdrawn
from acblmerge.build.doubts import problem_key
from acblmerge.build.pipeline import BuildOptions
from acblmerge.club.actions import ClubActions, Decided
from acblmerge.club.naming import why_held
from acblmerge.club.planning import AddOptions, EventChange
from acblmerge.model.events import Heading
from acblmerge.model.phrases import counted, listed, when

_HEADLINES = {
    EventChange.ADDED: "Published",
    EventChange.UPDATED: "Updated",
    EventChange.BROUGHT_BACK: "Back on the site",
}


def publish(
    files: Sequence[Path], options: AddOptions, tray: DroppedFiles, actions: ClubActions
) -> JobOutcome:
    """Add these files or, with none, whatever is new in the source folders."""
    additions, built = actions.add(files, options)
    if files and additions:
        tray.forget({digest for addition in additions for digest in addition.digests})
    events = [event for addition in additions for event in addition.events]
    shown = [event for event in events if not event.decisions.withdrawn]
    addresses = {event.heading.address for event in shown}
    waiting = [event for event in built.events if event.address in addresses and event.hands_are_held]
    held = [event.summary.heading.name for event in waiting if event.decisions.hold_hands]
    remarks = [f"{e.summary.heading.name}: {why_held(e)}" for e in waiting if not e.decisions.hold_hands]
    if held:
        whose = "Its hands" if len(shown) == 1 else f"The hands of {listed(held)}"
        remarks.append(f"{whose} are held back until you release them.")
    actions.problems.extend(still_withdrawn(e.heading) for e in events if e.decisions.withdrawn)
    if not shown:
        return JobOutcome("No game was added or changed", " ".join(remarks), built)
    if len(additions) > 1:
        return JobOutcome(
            "Published", " ".join((f"{counted(len(shown), 'game')} went on the site.", *remarks)), built
        )
    headings = tuple(event.heading for event in shown)
    change, detail = shown[0].change, " ".join((f"{named(*headings)}.", *remarks))
    return JobOutcome(_HEADLINES[change], detail, built, headings, is_new=change is EventChange.ADDED)


def withdraw(heading: Heading, actions: ClubActions) -> JobOutcome:
    detail = f"{named(heading)}. You can bring it back under Published games."
    return JobOutcome("Withdrawn", detail, actions.remove(heading.address).built)


def restore(address: str, actions: ClubActions) -> JobOutcome:
    decided = actions.restore(address)
    is_held = any(event.hands_are_held for event in decided.events)
    return _outcome("Back on the site", decided, "Its hands are still held back." if is_held else "")


def release(address: str, actions: ClubActions) -> JobOutcome:
    decided = actions.release(address)
    if decided.addresses and not decided.events:  # a withdrawn game's
        return JobOutcome("Hands released", "", decided.built)
    is_held = any(event.address == address and event.hands_are_held for event in decided.built.events)
    otherwise = "The hands are still held back" if is_held else "No hands were being held"
    return _outcome("Hands released", decided, _so_are(decided), otherwise)


def hold(address: str, actions: ClubActions) -> JobOutcome:
    decided = actions.hold(address)
    return _outcome("Hands held back", decided, _so_are(decided))


def _so_are(decided: Decided) -> str:
    others = [named(e.summary.heading) for e in decided.built.events if e.address in decided.sharing]
    return f"So are the same deals in {'; '.join(others)}." if others else ""


def accept(keys: Sequence[str], before: JobOutcome | None, actions: ClubActions) -> JobOutcome:
    """Come back to the same finished page, with the doubts that she has yet to answer."""
    _, built = actions.accept(keys)
    if before is None:
        return JobOutcome("Site updated", "", built)
    others = [doubt for doubt in before.built.doubts if problem_key(doubt) not in keys]
    actions.problems.extend(others)
    return JobOutcome(
        "Site updated", before.detail, replace(built, doubts=(*built.doubts, *others)), before.events
    )


def accept_loss(actions: ClubActions) -> JobOutcome:
    count, built = actions.accept_loss() or (0, actions.build(BuildOptions(focus=())))
    detail = f"{counted(count, 'game')} had to be held or withdrawn: see Published games." if count else ""
    return JobOutcome("Site updated", detail, built)


def remove_hands(address: str, actions: ClubActions) -> JobOutcome:
    return _outcome("Hands removed", actions.remove_hands(address))


def rename(address: str, name: str, actions: ClubActions) -> JobOutcome:
    return _outcome("Renamed", actions.rename(address, name), "Its address is the same.")


def annotate(address: str, board: int, text: str | None, actions: ClubActions) -> JobOutcome:
    return _outcome("Note saved" if text else "Note removed", actions.annotate(address, board, text))


def update(headline: str, detail: str, actions: ClubActions) -> JobOutcome:
    return JobOutcome(headline, detail, actions.build(BuildOptions(focus=())))


def prune(actions: ClubActions) -> JobOutcome:
    return JobOutcome("Site updated", "", actions.build(BuildOptions(prune=True, focus=())))


def _outcome(
    headline: str, decided: Decided, remark: str = "", otherwise: str = "The game could not be read"
) -> JobOutcome:
    if not (headings := tuple(event.summary.heading for event in decided.events)):
        return JobOutcome(otherwise, "", decided.built)
    return JobOutcome(headline, f"{named(*headings)}. {remark}".rstrip(), decided.built, headings)


def named(*events: Heading) -> str:
    """The events of one session: `Open Pairs and 299er Pairs, Monday morning, January 26, 2026`."""
    return f"{' and '.join(dict.fromkeys(event.name for event in events))}, {when(events[0])}"
