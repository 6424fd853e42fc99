"""`games/club.json`: what the club must not forget, even if `club.yaml` or a game is lost."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec

from acblmerge.archive.decisions import EventDecisions
from acblmerge.archive.folders import MEMORY, SETTINGS_COPY
from acblmerge.model.people import KnownAs
from acblmerge.settings.values import Settings
from acblmerge.support.cache import digest
from acblmerge.support.files import replace_file
from acblmerge.support.problems import InputError, Problem, Problems, Remedy

FORMAT = 1


@dataclass(frozen=True, slots=True)
class ClubMemory:
    key: str = ""  # a mark of the key in club.yaml; "" if it had none
    hidden: dict[str, KnownAs] = field(default_factory=dict)  # by entry of `hide:`
    accepted: tuple[str, ...] = ()  # marks of warnings that are not to be repeated
    events: dict[str, EventDecisions] = field(default_factory=dict)  # a spare copy of all but the plain ones

    def remembering(self, events: Iterable[EventDecisions]) -> "ClubMemory":
        """Of two events at one address, the later counts."""
        given = {event.address: event for event in events}
        left = {address for event in given.values() for address in event.former_addresses}
        now = {address: event for address, event in self.events.items() if address not in left} | given
        return replace(self, events={address: event for address, event in now.items() if not event.is_plain})

    def hiding_too(self, others: Mapping[str, KnownAs]) -> "ClubMemory":
        hidden = dict(self.hidden)
        for entry, person in others.items():
            own = hidden.get(entry, person)
            names, numbers = sorted({*own.names, *person.names}), sorted({*own.numbers, *person.numbers})
            hidden[entry] = KnownAs(tuple(names), tuple(numbers))
        return replace(self, hidden=hidden)

    def accepts(self, problem: Problem) -> bool:
        return problem_mark(problem) in self.accepted

    def accepting(self, marks: Iterable[str]) -> "ClubMemory":
        return replace(self, accepted=tuple(sorted({*self.accepted, *marks})))

    def is_lost_by(self, settings: Settings) -> bool:
        """No director means to empty club.yaml, to drop its key, or to change it and unhide someone too."""
        if self.key and not settings.key:
            return True
        is_another = _key_mark(settings) != self.key or settings == Settings(file=settings.file)
        return is_another and not self.hidden.keys() <= set(settings.hide)

    def shown_again(self, hidden: Mapping[str, KnownAs]) -> list[str]:
        """The entries of `hide:` at the last build whose people are not among `hidden`, under any entry."""
        gone = {entry: person for entry, person in self.hidden.items() if entry not in hidden}
        return [entry for entry, person in gone.items() if not any(map(person.overlaps, hidden.values()))]

    def showing(self, entry: str) -> "ClubMemory":
        """For someone who is shown again on purpose, which needs no warning."""
        return replace(self, hidden={other: who for other, who in self.hidden.items() if other != entry})

    def after_build(self, settings: Settings, hidden: dict[str, KnownAs]) -> "ClubMemory":
        return replace(self, key=_key_mark(settings), hidden=hidden)


def problem_mark(problem: Problem) -> str:
    """A warning that says anything new is another warning."""
    return digest(ascii((problem.code, problem.message)).encode("ascii"))[:16]


def read_memory(games: Path) -> ClubMemory:
    """If it is lost or damaged, the next build works out from the originals all that it can."""
    path = games / MEMORY
    try:
        document = json.loads(path.read_bytes())
        if document["format"] > FORMAT:
            raise InputError(
                "newer-format", f"{path} was written by a newer acblmerge. Update acblmerge and try again."
            )
        return msgspec.convert(document, ClubMemory)
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return ClubMemory()


def save_memory(games: Path, memory: ClubMemory, settings_file: Path | None) -> None:
    """Keep a copy of the settings too, so that losing them has a remedy."""
    document = json.dumps({"format": FORMAT, **msgspec.to_builtins(memory)}, indent=2, sort_keys=True)
    files = {MEMORY: document.encode("ascii") + b"\n"}
    if settings_file:
        files[SETTINGS_COPY] = settings_file.read_bytes()
    for name, data in files.items():
        if not (games / name).is_file() or (games / name).read_bytes() != data:
            replace_file(games / name, data)


def is_clubs_own(settings: Settings, games: Path) -> bool:
    file = settings.file
    return (
        file is not None
        and file.name.startswith("club.yaml")
        and file.parent.resolve() == games.parent.resolve()
    )


def settings_lost(path: Path, games: Path) -> InputError:
    copy = games / SETTINGS_COPY
    spare = f"Copy {copy} over it" if copy.is_file() else "Copy it back from a backup"
    return InputError(
        "settings-lost",
        f"{path} is missing, empty or has lost its `key:`, so it may no longer say who is hidden. Nothing "
        f"was changed. {spare}.",
        Remedy.RETRY,
    )


def warn_of_shown_again(entries: Sequence[str], problems: Problems) -> None:
    """A `hide:` that was deleted by mistake leaves a `club.yaml` with nothing wrong in it."""
    if entries:
        problems.warn(
            "no-longer-hidden",
            f"club.yaml no longer hides {', '.join(entries)}. If that is a mistake, hide them again now.",
        )


def _key_mark(settings: Settings) -> str:
    return digest(settings.key.encode("utf-8"))[:8] if settings.key else ""
