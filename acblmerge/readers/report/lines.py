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
        self.line = line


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


def read_score(text: str) -> int | Mark:
    """`text` matches SCORE, in capitals."""
    if text == "PASS":
        return 0
    return int(text) if text[-1].isdigit() else Mark(text)


def is_possible(score: int | Mark) -> bool:
    return isinstance(score, Mark) or (score % 10 == 0 and abs(score) <= 7600)
