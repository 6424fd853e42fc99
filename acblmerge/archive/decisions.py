"""`game.json`: what the director decided about one filed game. See docs/stored-formats.md."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from acblmerge.archive.folders import DECISIONS
from acblmerge.support.problems import InputError, Remedy

FORMAT = 1


@dataclass(frozen=True, slots=True)
class GameDecisions:
    results: str  # the name of the game file or report
    events: tuple[str, ...]  # the addresses that it held when it was filed
    withdrawn: tuple[str, ...] = ()  # addresses that are off the site on purpose
    hold_hands: bool = False
    trust_hands: bool = False
    no_hands: bool = False

    @property
    def shown(self) -> tuple[str, ...]:
        return tuple(address for address in self.events if address not in self.withdrawn)

    def to_bytes(self) -> bytes:
        return json.dumps({"format": FORMAT, **asdict(self)}, indent=2).encode("ascii") + b"\n"


def read_decisions(folder: Path) -> GameDecisions:
    path = folder / DECISIONS
    try:
        document = json.loads(path.read_bytes())
        if document["format"] > FORMAT:
            raise InputError(
                "newer-format", f"{path} was written by a newer acblmerge. Update acblmerge and try again."
            )
        return GameDecisions(
            results=str(document["results"]),
            events=tuple(map(str, document["events"])),
            withdrawn=tuple(map(str, document["withdrawn"])),
            hold_hands=bool(document["hold_hands"]),
            trust_hands=bool(document["trust_hands"]),
            no_hands=bool(document["no_hands"]),
        )
    except (OSError, ValueError, KeyError, TypeError, RecursionError) as error:
        raise InputError(
            "record-damaged",
            f"{path} is damaged, so it is not known whether this game's hands may be shown. "
            "Copy that file back from a backup, or add the game again.",
            Remedy.ADD_FILE,
        ) from error
