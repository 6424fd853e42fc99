"""GIB files: a deal to a line, West first, and no board numbers.

The tricks after the colon are not read, since nothing in the file says which program worked them out.
"""

import re

from acblmerge.model.cards import Deal, Seat
from acblmerge.model.sources import DealtBoard, HandRecord
from acblmerge.readers.hands.collector import Collector, check_length
from acblmerge.readers.hands.notation import dotted_hand, make_deal
from acblmerge.support.problems import Problems

_HAND = r"(?:[AKQJT0-9-]{0,14}+\.){3}[AKQJT0-9-]{0,14}+"
_SIGN = re.compile(rf"^[ \t]*+(?=[^\n]{{0,80}}[AKQ])(?:{_HAND}[ \t]++){{3}}{_HAND}", re.I | re.M)
_TRACE_OF_A_DEAL = re.compile(rf"(?<!\S)(?=[AKQJT0-9.-]{{16}}){_HAND}|:[0-9A-D-]{{20}}", re.I)
_AFTER_TRICKS = re.compile(r"(?<=:[0-9A-D-]{20})", re.I)  # where a lost line end would have been
_COMMENT = re.compile(r"\{[^{}]*+\}")
_NO_DEAL = ["..."] * 4  # holds the place of a board that has no deal


def is_gib(text: str) -> bool:
    return bool(_SIGN.search(_without_comments(text)))


def read_gib(text: str, name: str, problems: Problems) -> HandRecord:
    check_length(text, name)
    collector = Collector(name)
    number = 0
    for line_number, line in enumerate(_without_comments(text).split("\n"), 1):
        if not line.strip() or line.lstrip()[0] in "#%;":
            continue
        for written in _AFTER_TRICKS.split(line):
            hands = written.partition(":")[0].split(maxsplit=4)[:4]
            if hands == _NO_DEAL:
                number += 1
            elif _TRACE_OF_A_DEAL.search(written):  # a damaged deal still takes up its board number
                number += 1
                try:
                    collector.add(DealtBoard(number, _deal(hands)))
                except ValueError as fault:
                    collector.reject(number, str(fault))
            elif written.strip():
                collector.stray_text(line_number)
    return HandRecord(collector.finish(problems))


def _without_comments(text: str) -> str:
    return _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n") or " ", text)


def _deal(hands: list[str]) -> Deal:
    return make_deal([dotted_hand(hand) for hand in hands], first=Seat.WEST)
