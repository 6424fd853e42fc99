"""A report's lines, saved as text or as HTML; how they print a score; and how reading them can fail."""

import html
import re
import unicodedata
from typing import NamedTuple

from acblmerge.model.boards import Mark

_WIDEST = 1000  # characters; a grid of 80 pairs has under 500
_IS_HTML = re.compile(r"<(?:html|pre)[\s>]", re.IGNORECASE)
# Only tags that a report may be wrapped in: it leaves its own `<` and `>` unescaped.
_MARKUP = re.compile(
    r"<title>[^<]{0,200}</title>|<![^<>]{0,200}>"
    r"|</?(?:html|head|meta|body|pre|font|span|div|[abp]|hr|br)(?:\s[^<>|]{0,300})?/?>",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&#?[A-Za-z0-9]{1,8};")
# ACBLscore prints a NUL for a pair with no stratum. A form feed takes no column.
_SPACES = {**dict.fromkeys([*range(9), 11, *range(14, 32), 127, 0xA0], " "), 12: None}


class ReportLine(NamedTuple):
    number: int
    text: str


class CutShortError(Exception):
    """The text completes "it is cut short: ..."."""


class UnreadableLineError(Exception):
    def __init__(self, line: ReportLine, what: str) -> None:
        super().__init__(f"line {line.number} is not {what}")
        self.line, self.wanted = line, what


class UnknownLayoutError(Exception):
    """The text names the layout, and completes "it is ..."."""


class ReportTooLargeError(Exception):
    """The text completes "it has ..."."""


def plain_text(text: str) -> str:
    if _IS_HTML.search(text):
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), _MARKUP.sub("", text))
    return text


def report_lines(text: str) -> list[ReportLine]:
    """Leave out blank lines: uploads often put one after every line."""
    lines = enumerate(plain_text(text).translate(_SPACES).split("\n"), 1)
    return [
        ReportLine(number, unicodedata.normalize("NFC", line[:_WIDEST]).expandtabs().rstrip())
        for number, line in lines
        if line and not line.isspace()
    ]


SCORE = r"-?[0-9]{1,4}|PASS|AVE[-+]?|NP|LATE"
UNSCORED = (Mark.NOT_PLAYED, Mark.LATE)
_MARKED_SCORE = re.compile(rf"({SCORE})([^0-9]?)")
_HIGHEST_SCORE = 7600  # thirteen down, redoubled and vulnerable


class PrintedScore(NamedTuple):
    score: int | Mark
    letter: str = ""  # that followed it

    @property
    def fouled(self) -> bool:
        return self.letter == "F"

    @property
    def ruling(self) -> Mark | None:
        """Any other letter, such as the Q of a protected score, says that the director set the points."""
        return Mark.ASSIGNED if self.letter and not self.fouled else None


def read_score(text: str) -> PrintedScore:
    """Read a score in capitals, perhaps with a mark after it. What is no score is UNKNOWN."""
    found = _MARKED_SCORE.fullmatch(text)
    if not found:
        return PrintedScore(Mark.UNKNOWN)
    printed, letter = found[1], found[2] if found[2].isalpha() else ""
    if not printed[-1].isdigit():
        return PrintedScore(0 if printed == "PASS" else Mark(printed), letter)
    if int(printed) % 10 or abs(int(printed)) > _HIGHEST_SCORE:
        return PrintedScore(Mark.UNKNOWN)
    return PrintedScore(int(printed), letter)
