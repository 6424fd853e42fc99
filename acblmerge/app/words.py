"""Messages as the window shows them: with a headline, and with no talk of commands or flags."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from acblmerge.support.problems import Problem, Severity

# The warnings that other hands, or none, would mend.
ABOUT_HANDS = {
    "deals-do-not-fit": "These hands do not fit the scores",
    "deals-doubtful": "These may be the wrong hands",
    "hands-tie": "Two hand records could be this game’s",
    "board-does-not-fit": "Some hands do not fit the scores",
    "deals-missing": "Some boards have no hands",
    "deals-repeated": "These hands have been played before",
}
_HEADLINES = ABOUT_HANDS | {
    "bws-does-not-fit": "The Bridgemate file is not this game’s",
    "bws-empty": "The Bridgemate file is empty",
    "still-in-play": "This game may not be over",
    "source-missing": "A folder is missing",
    "solver-missing": "The hands were not analysed",
    "solver-crashed": "Some hands were not analysed",
    "disk-full": "The disk is full",
    "settings-invalid": "The club’s settings have a mistake",
    "settings-unreadable": "The club’s settings cannot be read",
}
_REWORDINGS = (
    (r" If [^.]*, use --trust-hands\.", ""),
    (r", or build into another folder with -o", ""),
    (r"Name a folder of its own for the site, such as -o site", "Move it out of there"),
    (r"Name a folder for the site with -o", "Rename or move it"),
    (r" was not added: (.* in play\.) To publish it as it is, run: .*", r": \1"),
    (r"first run: acblmerge remove .*", "first withdraw it, under Published games."),
    (r"name its game file to `acblmerge add`", "drop its game file on the first page"),
    (r"in what you named(.*)Name the game file", r"in what you dropped\1Drop the game file"),
    (r" To [^.]*, use `acblmerge add` in a club folder\.", ""),
    (r"build again with --prune", "ask whoever set up acblmerge to prune the site"),
    (r"Add the game again with `acblmerge add`", "Drop the game’s files on the first page again"),
    (r"use `acblmerge add` on it", "drop it on the first page"),
    (r"; `acblmerge init` in an empty folder makes a new one", ""),
    (r"correct `sources:` in club\.yaml", "correct it under Settings"),
    (r" Remove the wrong file, or add the game again with only the right one\.", ""),
    (r" The page has no hands\.", ""),
    (r"run the same command again", "try again"),
    (r"\bbuild again", "update the site"),
    (r"`", ""),
)


@dataclass(frozen=True, slots=True)
class Message:
    code: str
    severity: Severity
    texts: tuple[str, ...]

    @property
    def headline(self) -> str:
        usual = "Something is wrong" if self.severity is Severity.ERROR else "Worth checking"
        return _HEADLINES.get(self.code, usual)

    @property
    def is_about_hands(self) -> bool:
        return self.code in ABOUT_HANDS

    @property
    def download(self) -> str:
        """The web address of something that it says to install."""
        address = re.search(r"https://\S*\w", self.texts[0]) if self.code.startswith("solver-") else None
        return address[0] if address else ""


def messages(problems: Iterable[Problem], tray: Path) -> list[Message]:
    """One for each kind of problem, the gravest first. `tray` is the folder of dropped files."""
    kinds: dict[tuple[str, Severity], list[str]] = {}
    for problem in sorted(problems, key=lambda problem: -tuple(Severity).index(problem.severity)):
        kinds.setdefault((problem.code, problem.severity), []).append(_plain(problem.message, tray))
    return [Message(code, severity, tuple(dict.fromkeys(texts))) for (code, severity), texts in kinds.items()]


def _plain(text: str, tray: Path) -> str:
    text = re.sub(re.escape(str(tray)) + r"[/\\]", "", text)
    for pattern, plain in _REWORDINGS:
        text = re.sub(pattern, plain, text)
    return text
