"""The original's flags: one dash, and many with a value that may be left out."""

import difflib
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from acblmerge.support.problems import Problems

Flags = Mapping[str, str]  # those that were given, without the dash; "" where there is no value


class FlagError(Exception):
    """Wrong usage."""


@dataclass(frozen=True, slots=True)
class _Flag:
    name: str
    value: str  # as the help shows it; in brackets if it may be left out
    meaning: str


_FLAGS = (
    _Flag("h", "FILE", "The hand record: PBN, DUP, BRI, DGE, DLM, GIB or LIN."),
    _Flag("r", "[FILE]", "The ACBLscore report or game file.  [hands name + .txt]"),
    _Flag("b", "[FILE]", "The BWS file, for contracts and leads.  [report name + .bws]"),
    _Flag("o", "[FILE]", "Write the page here, not to standard output.  [report name + .htm]"),
    _Flag("p", "[FILE]", "Write the deals as PBN.  [hands name + .pbn]"),
    _Flag("g", "[FILE]", "Write the deals as GIB.  [hands name + .gib]"),
    _Flag("l", "[FILE]", "Write the deals as LIN.  [hands name + .lin]"),
    _Flag("txt", "[FILE]", "Write the report as plain text.  [report name + .txt]"),
    _Flag("dm", "[FILE]", "Write the results as JSON.  [report name + .json]"),
    _Flag("pdf", "[FILE|URL]", "Link to a printed hand record.  [hands name + .pdf]"),
    _Flag("dd", "", "Show double dummy tricks, par, total tricks and the best leads."),
    _Flag("w", "", "Show the masterpoint winners."),
    _Flag("fs", "[FILE]", "Show field strength, from the game file.  [110214.ACA for 110214A.txt]"),
    _Flag("mp", "[FILE]", "Show each player's masterpoints, from the game file."),
    _Flag("fc", "[FILE]", "Show faces, from a `faces` folder and the game file's ACBL numbers."),
    _Flag("t", "TEXT", "The page's title."),
    _Flag("pbnevt", "TEXT", "The Event tag in the PBN file."),
    _Flag("tm", "", "Put a table marker in each diagram."),
    _Flag("as", "", "Write results the American way: 4S E 5 for 4S E +1."),
    _Flag("ih", "FILE", "Insert this HTML at the end of the head. Also -ihead."),
    _Flag("isb", "FILE", "Insert this HTML at the start of the body. Also -isbody."),
    _Flag("ieb", "FILE", "Insert this HTML at the end of the body. Also -iebody."),
    _Flag("hurl", "URL", "Link to a help page."),
    _Flag("nohurl", "", "No help link, which is the default."),
    _Flag("pbnurl", "URL", "Where the PBN link leads.  [the file's name]"),
    _Flag("giburl", "URL", "Where the GIB link leads."),
    _Flag("linurl", "URL", "Where the LIN link leads."),
    _Flag("txturl", "URL", "Where the text link leads."),
    _Flag("mssurl", "URL", "Link to the overall rankings."),
    _Flag("cgip", "URL", "Link each name to URL?pnum=1234567. This publishes ACBL numbers."),
    _Flag("appdir", "DIR", "Another place to look for the `faces` folder."),
    _Flag("iphone", "", "Write a copy of the page as its name + _iPhone.htm."),
    _Flag("crlf", "", "End the lines of the page, text and JSON with CR LF."),
    _Flag("c", "N", "Does nothing: every core is used."),
    _Flag("q", "", "Say nothing but warnings and errors."),
    _Flag("v", "", "Show the version."),
    _Flag("trust-hands", "", "Show the hands even if they do not fit the results."),
    _Flag("help", "", "Show this."),
)
_BY_NAME = {flag.name: flag for flag in _FLAGS}
_BY_NAME |= {"ihead": _BY_NAME["ih"], "isbody": _BY_NAME["isb"], "iebody": _BY_NAME["ieb"]}

_INTRODUCTION = """\
Usage: acblmerge classic FLAGS

  Make one self-contained page, with the flags of Matthew Kidd's ACBLmerge. For example:

    acblmerge classic -h hands.pbn -r 260126M.txt -b -dd -w -o

Flags, with their default names in brackets:"""


def help_text() -> str:
    lines = (f"  {f'-{flag.name} {flag.value}':17}{flag.meaning}" for flag in _FLAGS)
    return "\n".join((_INTRODUCTION, *lines))


def parse_flags(arguments: Sequence[str], problems: Problems) -> Flags:
    """Read the flags. The last of a repeated one counts, and an unknown one is passed over."""
    flags = {}
    waiting = deque(arguments)
    while waiting:
        word = waiting.popleft()
        if (flag := _flag(word)) is None:
            _pass_over(word, waiting, problems)
        elif not flag.value:
            flags[flag.name] = ""
        elif flag.value.startswith("["):
            flags[flag.name] = waiting.popleft() if waiting and not waiting[0].startswith("-") else ""
        elif waiting and not _flag(waiting[0]) and (waiting[0] or flag.value != "FILE"):
            flags[flag.name] = waiting.popleft()
        else:
            aside = " (-h names the hand record; help is --help)" if flag.name == "h" else ""
            raise FlagError(f"{word} needs a value: -{flag.name} {flag.value}{aside}.")
    return flags


def _flag(word: str) -> _Flag | None:
    return _BY_NAME.get(word.lstrip("-").lower()) if word.startswith("-") else None


def _pass_over(word: str, waiting: deque[str], problems: Problems) -> None:
    """Warn of an unknown flag, and drop any value that follows it."""
    if not word.startswith("-"):
        raise FlagError(
            f'"{word}" belongs to no flag. Put a name or a title that has spaces in "double quotes".'
        )
    value = f' and its value "{waiting.popleft()}"' if waiting and not waiting[0].startswith("-") else ""
    close = difflib.get_close_matches(word.lstrip("-").lower(), _BY_NAME, n=1)
    advice = f"Did you mean -{close[0]}?" if close else "See --help."
    problems.warn("flag-unknown", f"There is no flag {word}. Going on without it{value}. {advice}")


def note_retired(flags: Flags, problems: Problems) -> None:
    """Say which of the given flags are no longer needed."""
    reasons = {
        "c": "the solver uses every core",
        "iphone": "the one page fits every screen",
        "nohurl": "" if "hurl" in flags else "there is no help link unless -hurl gives one",
        "appdir": "" if "fc" in flags else "nothing is downloaded, so nothing is kept there",
    }
    for name, reason in reasons.items():
        if name in flags and reason:
            problems.note("flag-not-needed", f"-{name} is no longer needed: {reason}.")
