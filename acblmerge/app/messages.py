"""Problems as the window shows them: grouped under a headline, with its own words for each remedy."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from acblmerge.analysis.analyser import RUNTIME_ADDRESS
from acblmerge.build.doubts import problem_key
from acblmerge.model.events import Heading
from acblmerge.model.phrases import when
from acblmerge.support.problems import Problem, Remedy, Severity

_ADDRESS = re.compile(r"(?<![\w/\\-])\d{4}-\d\d-\d\d[a-z0-9-]*(?![\w/\\-])")  # a game's, but not in a path

# The warnings that other hands, or none, would mend.
ABOUT_HANDS = {
    "deals-do-not-fit": "These may be the wrong hands",
    "hands-tie": "Two hand records could be this game’s",
    "board-does-not-fit": "Some hands do not fit the scores",
    "deals-missing": "Some boards have no hands",
    "deals-repeated": "These hands have been played before",
}
# What stops an upload.
ABOUT_UPLOAD = {
    "upload-offline": "The website cannot be reached",
    "upload-password": "The password is wrong or missing",
    "upload-folder": "The website’s folder is not there",
    "upload-full": "The website’s server is full",
    "upload-refused": "The website’s server refused",
    "upload-certificate": "The website’s server cannot be trusted",
    "upload-host-key": "The website’s server cannot be trusted",
    "upload-in-the-way": "That folder holds other pages",
    "upload-busy": "The website’s server is busy",
    "upload-old-server": "The website’s server is too old",
    "upload-unencrypted": "Send the password unencrypted?",
    "upload-replaced": "Someone has replaced a page on the website",
    "upload-behind": "The website is ahead of this computer",
    "upload-not-built": "The site must be updated first",
    "code-wrong": "That is not the club’s code",
    "not-shared": "The shared club was not found",
}
_HEADLINES = (
    ABOUT_HANDS
    | ABOUT_UPLOAD
    | {
        "code-mistyped": "The code is mistyped",
        "shared-damaged": "Part of the shared copy was damaged",
        "upload-no-store": "The password is kept only for now",
        "upload-in-history": "Old pages can still be read",
        "upload-nearly-full": "The website is nearly full",
        "upload-not-live": "The address on the web does not show the site",
        "upload-new-host": "The server’s key",
        "bws-does-not-fit": "The Bridgemate file is not this game’s",
        "bws-empty": "The Bridgemate file is empty",
        "still-in-play": "This game may not be over",
        "address-taken": "This is another game than the one on the site",
        "older-not-added": "A copy of a published game was passed over",
        "results-tie": "Two files give different results for one game",
        "still-withdrawn": "Bring this game back?",
        "copy-incomplete": "A file is only partly there",
        "held-elsewhere": "Another game holds the same hands",
        "date-in-future": "The date has not come yet",
        "decisions-differ": "Two computers decided differently",
        "would-drop-games": "The files of a published game are lost",
        "log-damaged": "Some of your decisions have been lost",
        "game-repeated": "One game has two dates",
        "settings-lost": "The club’s settings have been lost",
        "hide-unclear": "Who is to be hidden?",
        "hidden-name-found": "A hidden player’s name is still there",
        "may-be-hidden": "Is this a hidden player?",
        "number-shared": "One player, or two?",
        "surname-in-note": "A note may name a hidden player",
        "source-missing": "A folder is missing",
        "solver-missing": "The hands were not analyzed",
        "solver-crashed": "Some hands were not analyzed",
        "folder-unknown": "That folder cannot be used",
        "entry-invalid": "Nothing was saved",
        "page-out-of-date": "That page is out of date",
        "file-not-recognised": "That file cannot be used",
        "game-file-truncated": "A file is only partly there",
        "not-a-backup": "That is not a backup",
        "disk-full": "The disk is full",
        "settings-invalid": "The club’s settings have a mistake",
        "settings-unreadable": "The club’s settings cannot be read",
    }
)
_ACCEPTANCES = {
    "may-be-hidden": "That is someone else: show the name",
    "number-shared": "They are two people",
    "surname-in-note": "That is someone else: show the note",
}
# Nothing need be said where the button stands beside the message.
REMEDIES = {
    Remedy.RETRY: "Then try again.",
    Remedy.REBUILD: "Then update the site.",
    Remedy.REBUILD_WITH_RUNTIME: "Then update the site.",
    Remedy.TRUST_HANDS: "",
    Remedy.CHOOSE_HANDS: "",
    Remedy.NAME_GAME_FILE: "Drop the game file too (such as 260126.ACM, usually in C:\\ACBLSCOR\\GAMEFILE).",
    Remedy.ADD_FILE: "To publish {file}, drop it on the first page.",
    Remedy.ADD_UNFINISHED: "",
    Remedy.WITHDRAW_FIRST: "If it is to replace that game, first withdraw that, under Published games.",
    Remedy.CORRECT_SOURCES: "Plug in its drive, or correct it under Settings.",
    Remedy.OTHER_SITE_FOLDER: "Rename or move it.",
    Remedy.PRUNE: "To keep them, publish their files again or restore a backup.",
    Remedy.SET_UP_UPLOAD: "Set that up under Website.",
    Remedy.GIVE_PASSWORD: "Type it under Website.",
    Remedy.ACCEPT_HOST_KEY: "If it is, test the connection under Website, and accept the key there.",
    Remedy.FORCE_UPLOAD: "",
    Remedy.ALLOW_UNENCRYPTED: "",
    Remedy.OVERWRITE: "",
    Remedy.SHARE: "To use both computers, share the club on one and join it on the other.",
    Remedy.JOIN: "Join the club here, with the code on the club’s latest sheet.",
    Remedy.HOLD_PUBLISHED: "For a game that is on the site, look under Published games.",
    Remedy.WITHDRAW_ONE: "If the date that is shown is the wrong one, withdraw that, under Published games.",
    Remedy.DELETE_WRONG_DATE: "If it is {file} that has the wrong date, move that file elsewhere.",
    Remedy.TRUST_DATE: "",
    Remedy.BRING_BACK: "",
    Remedy.RELEASE: "",
    Remedy.ACCEPT_LOSS: "Or go on without one, showing no more than the site does now.",
    Remedy.SETTLE_HIDING: "Say who is meant, under Players.",
    Remedy.HIDE_ANYWAY: "",
    Remedy.ACCEPT: "",
    Remedy.SHOW_ANYWAY: "",
    Remedy.NEW_SETTINGS: "",
}


@dataclass(frozen=True, slots=True)
class Message:
    code: str
    severity: Severity
    remedy: Remedy | None
    texts: tuple[str, ...]
    keys: tuple[str, ...]  # by which the director can accept it
    addresses: tuple[str, ...]  # of the games that its remedy is for

    @property
    def headline(self) -> str:
        usual = "Something is wrong" if self.severity is Severity.ERROR else "Worth checking"
        return _HEADLINES.get(self.code, usual)

    @property
    def acceptance(self) -> str:
        """The label of the button that accepts it, which must say so if that shows something."""
        return _ACCEPTANCES.get(self.code, "Do not tell me again")

    @property
    def is_about_hands(self) -> bool:
        return self.code in ABOUT_HANDS

    @property
    def stops_upload(self) -> bool:
        return self.code in ABOUT_UPLOAD

    @property
    def download(self) -> str:
        """The web address of something that it says to install."""
        return RUNTIME_ADDRESS if self.remedy is Remedy.REBUILD_WITH_RUNTIME else ""


def messages(
    problems: Iterable[Problem],
    dropped_in: Path,
    games: Iterable[Heading] = (),
    remedies: Mapping[Remedy, str] = REMEDIES,
) -> list[Message]:
    """One for each kind of problem, the gravest first. Any of these games is called by its name."""
    known = {heading.address: heading for heading in games}
    kinds: dict[tuple[str, Severity], list[Problem]] = {}
    for problem in sorted(problems, key=lambda problem: -tuple(Severity).index(problem.severity)):
        kinds.setdefault((problem.code, problem.severity), []).append(problem)
    return [
        Message(
            *kind,
            alike[0].remedy,
            tuple(dict.fromkeys(_text(problem, dropped_in, known, remedies) for problem in alike)),
            tuple(map(problem_key, alike)),
            tuple(dict.fromkeys(problem.address for problem in alike if problem.address)),
        )
        for kind, alike in kinds.items()
    ]


def with_games_named(text: str, games: Mapping[str, Heading]) -> str:
    """Put each of these games' name and date in place of its address."""

    def named(address: re.Match[str]) -> str:
        game = games.get(address[0])
        return f"{game.name} ({when(game)})" if game else address[0]

    return _ADDRESS.sub(named, text)


def _text(
    problem: Problem, dropped_in: Path, games: Mapping[str, Heading], remedies: Mapping[Remedy, str]
) -> str:
    file = problem.files[0].name if problem.files else "the game"
    remedy = remedies[problem.remedy].format(file=file) if problem.remedy else ""
    # The temporary folder means nothing to the director, and nor do the quotes round a setting.
    text = f"{with_games_named(problem.message, games)} {remedy}"
    return text.replace(f"{dropped_in}{os.sep}", "").replace("`", "").rstrip()
