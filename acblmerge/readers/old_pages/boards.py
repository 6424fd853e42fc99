"""One board of an old page: its diagram, and its results in a table or as ACBLscore's printed traveller."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from acblmerge.model.cards import SUITS, Seat, Side, Vulnerability
from acblmerge.model.contracts import Contract, Play
from acblmerge.model.scoring import ns_score
from acblmerge.model.sources import DealtBoard
from acblmerge.readers.exchange import notation
from acblmerge.readers.hands.collector import Collector
from acblmerge.readers.hands.notation import make_deal, make_hand
from acblmerge.readers.old_pages.markup import Cell, PagePart
from acblmerge.readers.report.lines import report_lines
from acblmerge.readers.report.travellers import Half, PrintedPair, both_scores, read_row

# A suit's symbol and its cards may be in cells of their own.
_HOLDING = r"\s{0,9}+((?:(?:10|[AKQJT2-9])[ \xa0]{0,2}+){0,13}+)[-–—]{0,5}+\s{0,20}+"
_HAND = re.compile("".join(rf"(?:{suit.symbol}|(?<![^\n]){suit}[: ]){_HOLDING}" for suit in SUITS))
_DEALER = re.compile(r"\b(North|East|South|West)\sDeals\b")
_VULNERABLE = re.compile(r"\b(None|N-S|E-W|Both)\sVul\b")
_VULNERABILITIES = dict(zip(("None", "N-S", "E-W", "Both"), Vulnerability, strict=True))
_PAIR = re.compile(r"([A-Z]{0,2}) ?([0-9]{1,3})(?: ?[-–] ?(.*))?")
_NAMED_PAIR = re.compile(r"[A-Z]{0,2}[0-9]{1,3} ?[-–] ?(?![0-9])")
_VERSUS = re.compile(r" vs\.? +(?=[A-Z]{0,2}[0-9])")
_DIRECTIONS = re.compile(r"\bN-S(?= +E-W)")
_CARD = r"[SHDC♠♥♦♣] ?(?:10|[AKQJT2-9])|(?:10|[AKQJT2-9])[SHDC♠♥♦♣]"
_PLAY = re.compile(
    r"(?<![^ ])(?P<contract>[1-7] ?(?:NT?|[SHDC♠♥♦♣]) ?[*xX×]{0,2}) {0,4}(?:by )?(?P<declarer>NS|EW|[NESW])"
    r"(?: {0,4}(?P<result>[-+−][0-9]{1,2}|=|1[0-3]|[0-9])(?![^ ]))?"
    rf"(?: {{1,8}}(?P<lead>{_CARD}))?(?![^ ])"
    r"|(?<![^ ])Pass Out\b"
)
_DECIMAL = re.compile(r"[0-9]\.[0-9]")
_LONGEST_CELL = 200


@dataclass(frozen=True, slots=True)
class PageRow:
    """One table's result."""

    board: int
    ns: Half
    ew: Half
    play: str = ""  # contract and declarer, and perhaps the result and the lead, as written


def collect_deal(number: int, text: str, deals: Collector) -> DealtBoard | None:
    """Add the board's deal, if it has a diagram. That shows North, then West and East, then South."""
    hands = [found.groups() for found in _HAND.finditer(text) if any(found.groups())][:4]
    if not hands:
        return None
    try:
        shown = [make_hand([cards.replace("\xa0", "") for cards in hand]) for hand in hands]
        deal = make_deal([shown[at] for at in (0, 2, 3, 1) if at < len(shown)])
    except ValueError as fault:
        deals.reject(number, str(fault))
        return None
    dealer, vulnerable = _DEALER.search(text), _VULNERABLE.search(text)
    vulnerability = _VULNERABILITIES[vulnerable[1]] if vulnerable else None
    deals.add(dealt := DealtBoard(number, deal, Seat(dealer[1][0]) if dealer else None, vulnerability))
    return dealt


def read_rows(number: int, part: PagePart) -> Iterator[PageRow | None]:
    """Yield the board's results, and None for a line that names two pairs but cannot be read."""
    found = [_table_row(number, row, at) for row in part.rows if (at := _first_pair(row)) is not None]
    yield from found or _printed_rows(number, part.text)


def _first_pair(row: Sequence[Cell]) -> int | None:
    """Find the cell where the pairs start. Two scores and two sides' points come before it."""
    for at, cell in enumerate(row[4:], 4):
        if "pairns" in cell.css_class or _NAMED_PAIR.match(cell.text) or _VERSUS.search(cell.text):
            return at
    return None


def _table_row(number: int, row: Sequence[Cell], at: int) -> PageRow | None:
    texts = [cell.text[:_LONGEST_CELL].replace("−", "-") for cell in row]
    written = _VERSUS.split(texts[at], maxsplit=1)
    written += [text for text in texts[at + 1 :] if text and text.lower() != "vs"]
    pairs = [found for text in written[:2] if (found := _PAIR.fullmatch(text))]
    scores_at = _first_score(row[: at - 2])
    scores = [text.lstrip("+") for text in texts[scores_at : scores_at + 2]]
    points = texts[scores_at + 2 : scores_at + 4]
    if len(pairs) < 2 or any(text and _points(text) is None for text in points):
        return None
    if not any(scores):  # a pass-out or an unplayed board may show only in the contract's cell
        scores[0] = texts[0]
    ns, ew = (
        Half(PrintedPair(pair[1], int(pair[2]), pair[3] or ""), score, _points(earned))
        for pair, score, earned in zip(pairs, both_scores(*scores), points, strict=True)
    )
    return PageRow(number, ns, ew, " ".join(filter(None, texts[:scores_at])))


def _first_score(cells: Sequence[Cell]) -> int:
    """Find N-S's score. Unless a class names it, it is in the last two cells that are not points."""
    last_whole = max((at for at, cell in enumerate(cells) if not _DECIMAL.search(cell.text)), default=0)
    named = (at for at, cell in enumerate(cells[:-1]) if "scorens" in cell.css_class)
    return next(named, max(last_whole - 1, 0))


def _points(text: str) -> Decimal | None:
    return notation.figure(text.replace("½", ".5"))


def _printed_rows(number: int, text: str) -> Iterator[PageRow | None]:
    """Read ACBLscore's lines, with the contract and lead that the original ACBLmerge fits into them."""
    ns_edge = 0
    for _, line in report_lines(text):
        if _VERSUS.search(line):
            play = _PLAY.search(line)
            bare = line[: play.start()] + " " * len(play[0]) + line[play.end() :] if play else line
            halves = read_row(bare, ns_edge, "") if ns_edge else None
            yield PageRow(number, *halves, play[0] if play else "") if halves else None
        elif directions := _DIRECTIONS.search(line):
            ns_edge = directions.end()


def has_contract(row: PageRow) -> bool:
    found = _PLAY.search(row.play)
    return bool(found and found["contract"])


def play_of(row: PageRow, score: int, vulnerability: Vulnerability) -> Play | None:
    """Return the row's contract if it gives this N-S score, which tells the tricks where none are written."""
    found = _PLAY.search(row.play)
    contract = notation.contract(found["contract"] or "") if found else None
    if not found or not isinstance(contract, Contract):
        return None
    declarer = notation.seat(found["declarer"]) or Side(found["declarer"])
    lead = notation.card(found["lead"] or "")
    plays = (
        Play(contract, declarer, n, lead) for n in _tricks(found["result"] or "", contract) if 0 <= n <= 13
    )
    return next((play for play in plays if ns_score(play, vulnerability) == score), None)


def _tricks(result: str, contract: Contract) -> Sequence[int]:
    """Return the tricks that a result may mean. A bare number is tricks taken, or the level made."""
    if not result:
        return range(14)
    if result.isdigit():
        return (int(result), int(result) + 6)
    return (contract.tricks_needed + int(result.replace("−", "-").replace("=", "0")),)
