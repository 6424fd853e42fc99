"""Figures, names, scores, contracts and cards, as many programs spell them. What is unreadable is None."""

import re
import unicodedata
from decimal import Decimal

from acblmerge.model.boards import Mark
from acblmerge.model.cards import SEATS, Card, Seat, Side, Strain
from acblmerge.model.contracts import Contract, Doubling, PassOut
from acblmerge.readers.report.standings import split_name

Score = int | Mark

_HIGHEST_SCORE = 7600  # thirteen down, redoubled and vulnerable
_LONGEST_TEXT = 120
_PLAIN = str.maketrans("♠♥♦♣−–*×½", "SHDC--XX=")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_FIGURE = re.compile(r"[+-]?(?:[0-9]{1,7}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})")
_CONTRACT = re.compile(r"([1-7])(NT?|[SHDC])(X{0,2})")
_CARD = re.compile(r"([SHDC])([AKQJT2-9])")
_PASSES = ("PASS", "P", "PASSED", "PASSEDOUT", "PASSOUT", "ALLPASS", "AP")
_AVERAGE = re.compile(r"A(?:V|VE|VG|VERAGE)?([+=-]?)")
_AVERAGES = {"+": Mark.AVERAGE_PLUS, "-": Mark.AVERAGE_MINUS, "=": Mark.AVERAGE, "": Mark.AVERAGE}
_SHARES = {"60%": Mark.AVERAGE_PLUS, "50%": Mark.AVERAGE, "40%": Mark.AVERAGE_MINUS}
_TWO_SHARES = re.compile(
    r"(?:A(?:V|VE|VG)?([0-9]{2})/?|([0-9]{1,3})%[/:-]?|([456]0)/(?=[456]0))([0-9]{1,3})%?"
)
# Online games put a member's number, or even an e-mail address, beside or in place of the name.
_PRIVATE = re.compile(r"\S+@\S+\.\S+|[(\[]?#?[0-9]{5,}[)\]]?")


def tidy(text: str) -> str:
    """One short line of printable text."""
    printable = _UNPRINTABLE.sub(" ", unicodedata.normalize("NFC", text[: 8 * _LONGEST_TEXT]))
    return " ".join(printable.split())[:_LONGEST_TEXT]


def code(text: str) -> str:
    """In capitals, without spaces, and with letters for symbols."""
    return "".join(text.split())[:_LONGEST_TEXT].upper().translate(_PLAIN)


def figure(text: str) -> Decimal | None:
    written = code(text).removesuffix("%")
    written = written.replace(",", "" if "." in written else ".")
    return Decimal(written) + 0 if _FIGURE.fullmatch(written) else None  # adding 0 turns -0 into 0


def whole(text: str) -> int | None:
    value = figure(text)
    return int(value) if value is not None and value == int(value) else None


def percentage(text: str) -> Decimal | None:
    value = figure(text)
    return value if value is not None and 0 <= value <= 100 else None


def first_and_last_name(text: str) -> tuple[str, str]:
    """Read `Abel, Ann` or `Ann Abel`."""
    name = tidy(_PRIVATE.sub("", tidy(text)))
    last, comma, first = (part.strip() for part in name.partition(","))
    if comma and first.rstrip(".").upper() not in ("JR", "SR", "II", "III", "IV"):
        return first, last
    return split_name(f"{last} {first}")


def seat(text: str) -> Seat | None:
    written = code(text)
    return next((seat for seat in SEATS if written in (seat.value, seat.name)), None)


def side(text: str) -> Side | None:
    written = re.sub("[^A-Z]", "", code(text))
    if written in ("NS", "N", "NORTHSOUTH"):
        return Side.NS
    return Side.EW if written in ("EW", "E", "EASTWEST") else None


def card(text: str) -> Card | None:
    written = code(text).replace("10", "T")
    found = _CARD.fullmatch(written) or _CARD.fullmatch(written[::-1])
    return Card(Strain(found[1]), found[2]) if found else None


def contract(text: str) -> Contract | PassOut | None:
    written = code(text)
    if written in _PASSES:
        return PassOut()
    found = _CONTRACT.fullmatch(written)
    if not found:
        return None
    return Contract(int(found[1]), Strain("NT" if found[2] == "N" else found[2]), Doubling(found[3]))


def score(text: str) -> Score | None:
    """One side's score."""
    written = code(text)
    if written in _PASSES:
        return 0
    if average := _AVERAGE.fullmatch(written):
        return _AVERAGES[average[1]]
    if re.fullmatch(r"[0-9.]+%|ADJ(USTED)?", written):
        return _SHARES.get(written, Mark.ASSIGNED)
    if written in ("NP", "NOTPLAYED", "NOPLAY", "BYE"):
        return Mark.NOT_PLAYED
    if written in ("LATE", "LP", "LATEPLAY"):
        return Mark.LATE
    points = whole(written)
    return points if points is not None and abs(points) <= _HIGHEST_SCORE else None


def both_scores(text: str) -> tuple[Score, Score] | None:
    """Read what stands for both sides: N-S's score, or each side's share, as in `A6040` or `A+/A-`."""
    written = code(text)
    if shares := _TWO_SHARES.fullmatch(written):
        ns_share, ew_share = filter(None, shares.groups())
        return _SHARES.get(f"{ns_share}%", Mark.ASSIGNED), _SHARES.get(f"{ew_share}%", Mark.ASSIGNED)
    first, slash, second = written.partition("/")
    ns = score(first)
    ew = score(second) if slash else _opposite(ns)
    return None if ns is None or ew is None else (ns, ew)


def paired_scores(ns_text: str, ew_text: str) -> tuple[Score | None, Score | None]:
    """Read each side's column. As on paper, the side that did not score may have a blank or 0."""
    ns, ew = score(ns_text), score(ew_text)
    if not code(ew_text) or (ew == 0 and isinstance(ns, int) and code(ew_text) not in _PASSES):
        return ns, _opposite(ns)
    if not code(ns_text) or (ns == 0 and isinstance(ew, int) and code(ns_text) not in _PASSES):
        return _opposite(ew), ew
    return ns, ew


def _opposite(one: Score | None) -> Score | None:
    """The other side's score, where a file gives only one. An average-plus says nothing of the other's."""
    if isinstance(one, int):
        return -one
    return Mark.ASSIGNED if one in (Mark.AVERAGE_PLUS, Mark.AVERAGE_MINUS) else one


def section_names(written: list[str], *, unnamed: str) -> list[str]:
    """Keep the file's letters if each section has its own. Names like `Sect1` give way to A, B, C."""
    names = [code(name).removeprefix("SECTION") for name in written]
    if names == [""]:
        return [unnamed]
    if len(set(names)) == len(names) and all(re.fullmatch("[A-Z]{1,3}", name) for name in names):
        return names
    return [chr(ord("A") + index % 26) * (1 + index // 26) for index in range(len(names))]
