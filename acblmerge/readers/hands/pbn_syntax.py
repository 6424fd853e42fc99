"""PBN's syntax: header lines, comments, and records of tags. What the tags mean is in `pbn`."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from acblmerge.readers.hands.collector import check_length, too_many_boards
from acblmerge.support import limits

_TAG = re.compile(r'\[\s*+([A-Za-z]\w*+)\s*+"((?:[^"\\]|\\.)*+)"\s*+\]')
# Quotes that are unescaped, curled by a word processor, or missing.
_LOOSE_TAG = re.compile(r"""\[\s*+([A-Za-z]\w*+)\s++["“”']?([^\]]*+)\]""")
_SPREAD_TAG = re.compile(r'^[ \t]*+\[\s*+\w++\s*+"[^"\[]*+"\s*+\]', re.M)
_PLAIN = re.compile(r'(?:[^"\[{;]++|"[^"]*+"?)++')
_ESCAPE = re.compile(r'\\(["\\])')
_MOST_ROWS = 40  # a trick table has 20


@dataclass(slots=True)
class PbnRecord:
    """One board at one table. Tag names are in lower case."""

    tags: dict[str, str] = field(default_factory=dict)
    optimum_rows: list[str] = field(default_factory=list)  # the lines under OptimumResultTable

    def get(self, tag: str) -> str:
        """The tag's value; empty where it is absent or unknown."""
        value = self.tags.get(tag, "")
        return "" if value == "?" else value


@dataclass(frozen=True, slots=True)
class Document:
    headers: tuple[str, ...]  # the lines that start with %, without it
    records: tuple[PbnRecord, ...]
    stray_line: int | None  # the first line of text that belongs to no tag


def parse(text: str, name: str, wanted: Collection[str]) -> Document:
    """Split a file into records that hold the `wanted` tags."""
    check_length(text, name)
    parser = _Parser(name, wanted)
    text = text.removesuffix(" 1")  # in a file cut short, the first digit of a trick table's 10 to 13
    text = _SPREAD_TAG.sub(_on_one_line, text)
    # A brace that is never closed must not swallow the rest of the file.
    last_closing_line = text.count("\n", 0, max(text.rfind("}"), 0)) + 1
    for number, line in _lines(text):
        parser.read_line(number, line, comment_can_close=number < last_closing_line)
    parser.end_record()
    return Document(tuple(parser.headers), tuple(parser.records), parser.stray_line)


def _on_one_line(tag: re.Match[str]) -> str:
    """Join a tag that runs over several lines. Empty comments in front keep the lines' numbers."""
    return ";\n" * tag[0].count("\n") + tag[0].replace("\n", " ")


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Number the lines. Where an upload has put a blank line after each, take those out again."""
    lines = text.split("\n")
    double_spaced = not re.search(r"\][ \t]*+\n[ \t]*+\S", text)
    previous = ""
    for number, raw in enumerate(lines, 1):
        line = raw.strip()
        if line or not (double_spaced and previous):
            yield number, line
        previous = line


class _Parser:
    def __init__(self, name: str, wanted: Collection[str]) -> None:
        self.headers: list[str] = []
        self.records: list[PbnRecord] = []
        self.stray_line: int | None = None
        self._name = name
        self._wanted = wanted
        self._record = PbnRecord()
        self._last_values: dict[str, str] = {}
        self._open_tag = ""  # untagged lines belong to the tag above them
        self._in_comment = False

    def read_line(self, number: int, line: str, *, comment_can_close: bool) -> None:
        if not self._in_comment:
            if not line:
                self.end_record()
                return
            if line[0] == "%":
                self.headers.append(line[1:].strip())
                return
        at = 0
        while at < len(line):
            if self._in_comment or line[at] == "{":
                at = line.find("}", at) + 1
                self._in_comment = not at and comment_can_close
                if not at:
                    return
            elif line[at] == ";":
                return
            elif plain := _PLAIN.match(line, at):
                self._untagged(number, plain[0].strip())
                at = plain.end()
            elif tag := _TAG.match(line, at):
                self._tag(tag[1].lower(), _ESCAPE.sub(r"\1", tag[2]).strip())
                at = tag.end()
            elif tag := _LOOSE_TAG.match(line, at):
                self._tag(tag[1].lower(), tag[2].strip().rstrip("\"“”'").strip())
                at = tag.end()
            else:
                self.stray_line = self.stray_line or number
                return

    def _untagged(self, number: int, text: str) -> None:
        if not text:
            return
        if self._open_tag == "optimumresulttable":
            if len(self._record.optimum_rows) < _MOST_ROWS:
                self._record.optimum_rows.append(text)
        elif not self._open_tag:
            self.stray_line = self.stray_line or number

    def _tag(self, tag: str, value: str) -> None:
        if tag in self._wanted:
            # Some files have no blank line between boards.
            if tag in self._record.tags and (tag == "board" or "deal" in self._record.tags):
                self.end_record()
            value = self._last_values.get(tag, "") if value == "#" else value.removeprefix("##")
            self._record.tags[tag] = self._last_values[tag] = value
        self._open_tag = tag

    def end_record(self) -> None:
        if self._record.tags:
            if len(self.records) >= limits.DEAL_RECORDS:
                raise too_many_boards(self._name)
            self.records.append(self._record)
            self._record = PbnRecord()
        self._open_tag = ""
