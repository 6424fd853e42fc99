"""An old results page, reduced to what a reader sees: the text above the boards, and each board's own."""

import contextlib
import re
from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import NamedTuple

from acblmerge.readers.report.lines import ReportTooLargeError
from acblmerge.support import limits

_BLOCKS = frozenset(("br", "p", "div", "pre", "table", "tr", "td", "th", "li", "hr", "h1", "h2", "h3", "h4"))
_UNSEEN = frozenset(("script", "style", "title"))
_SPACE = re.compile(r"[ \t\n\r\u2002-\u200a\u202f]+")
_PLAIN_SUITS = str.maketrans("♤♡♢♧", "♠♥♦♣", "\ufe0e\ufe0f\u200b")
_BOARD_COMMENT = re.compile(r" *BOARD +(?:([0-9]{1,3})\b|Recap)", re.IGNORECASE)
_BOARD_ANCHOR = re.compile(r"(?:board|board_results|results)([0-9]{1,3})|(?:bc|board)recap", re.IGNORECASE)
_BOARD_LABEL = re.compile(r"\s*Board\s+([0-9]{1,3})\s*", re.IGNORECASE)


class Cell(NamedTuple):
    css_class: str
    text: str


@dataclass(slots=True)
class PagePart:
    """One board's share of a page, or what belongs to no board."""

    pieces: list[str] = field(default_factory=list)
    rows: list[list[Cell]] = field(default_factory=list)  # of every table in it

    @property
    def text(self) -> str:
        return "".join(self.pieces)


@dataclass(frozen=True, slots=True)
class PageText:
    lists: str
    boards: dict[int, PagePart]
    ends_in_lists: bool = False  # it is cut short there
    ends_early: bool = False  # it lacks its closing tags


def page_text(html: str) -> PageText:
    if html.count("<") > limits.XML_MARKS:
        raise ReportTooLargeError(f"more than {limits.XML_MARKS:,} tags")
    parser = _PageParser()
    # The parser asserts on a malformed `<![`, and the page then counts as cut there. It is never closed:
    # what it holds back is half a tag, and going over that again can take time that grows as its square.
    with contextlib.suppress(AssertionError):
        parser.feed(html + "<br>")
    in_lists = parser.part is parser.lists and parser.preformatted
    return PageText(parser.lists.text, parser.boards, in_lists, parser.unclosed)


class _PageParser(HTMLParser):
    """Keeps no tree: a site has thousands of pages, and building one takes four times as long."""

    def __init__(self) -> None:
        super().__init__()
        self.lists = self.part = PagePart()
        self.boards: dict[int, PagePart] = {}
        self.preformatted = self.unclosed = self._unseen = False
        self._row: list[Cell] = []
        self._cell: list[str] | None = None
        self._class, self._span = "", 1

    def handle_comment(self, data: str) -> None:
        if found := _BOARD_COMMENT.match(data):
            self._turn_to(found[1])

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        self._break(tag)
        if found := _BOARD_ANCHOR.fullmatch(given.get("id") or given.get("name") or ""):
            self._turn_to(found[1])
        if tag in ("td", "th"):
            span = given.get("colspan") or ""
            self._cell, self._class = [], given.get("class") or ""
            self._span = int(span) if span in ("2", "3") else 1
        self._unseen = tag in _UNSEEN
        self.preformatted |= tag == "pre"
        self.unclosed |= tag in ("html", "body")

    def handle_endtag(self, tag: str) -> None:
        self._break(tag)
        self._unseen = False
        self.preformatted &= tag not in ("pre", "body", "html")
        self.unclosed &= tag not in ("html", "body")

    def handle_data(self, data: str) -> None:
        if self._unseen:
            return
        data = data.translate(_PLAIN_SUITS)
        if not self.preformatted:
            data = _SPACE.sub(" ", data)
            if self._cell is not None and (label := _BOARD_LABEL.fullmatch(data)):
                self._turn_to(label[1])
            if not self.part.pieces or self.part.pieces[-1] == "\n":
                data = data.lstrip(" ")
        if data:
            self.part.pieces.append(data)
            if self._cell is not None:
                self._cell.append(data)

    def _turn_to(self, number: str | None) -> None:
        self.part = self.boards.setdefault(int(number), PagePart()) if number else self.lists

    def _break(self, tag: str) -> None:
        """End the line, and the cell and the row if this tag does. Their own end tags may be left out."""
        if tag not in _BLOCKS:
            return
        self.part.pieces.append("\n")
        if self._cell is not None and tag in ("td", "th", "tr", "table"):
            self._row.append(Cell(self._class, " ".join("".join(self._cell).split())))
            self._row += [Cell("", "")] * (self._span - 1)
            self._cell = None
        elif self._cell is not None:
            self._cell.append(" ")
        if self._row and tag in ("tr", "table"):
            self.part.rows.append(self._row)
            self._row = []
