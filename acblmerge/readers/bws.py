"""The BWS database that Bridgemates and BridgePads fill in: contracts, leads and sometimes the deals.

Only three tables are opened. The file may also hold every name and ACBL number that the club knows.
"""

import datetime as dt
import re
from collections import Counter
from collections.abc import Iterable

from acblmerge.model.cards import SEATS, SUITS, Card, Seat, Side, Strain
from acblmerge.model.contracts import Contract, Doubling, PassOut, Play
from acblmerge.model.sources import DealtBoard, HandRecord, TableEntry, TableLog
from acblmerge.readers.hands.collector import Collector
from acblmerge.readers.hands.notation import make_deal, make_hand
from acblmerge.readers.jet import Database, EncryptedError, JetError, Row, TooManyRowsError
from acblmerge.support import limits
from acblmerge.support.problems import InputError, Problems

_PLACE = ("section", "table", "round", "board")
_NUMBERS = ("id", *_PLACE, "pairns", "pairew")
_NEEDED = (*_NUMBERS, "ns/ew", "contract", "result")
_OPTIONAL = ("leadcard", "remarks", "datelog", "erased")
_HOLDINGS = tuple(tuple(f"{seat.name}{suit.name}".lower() for suit in SUITS) for seat in SEATS)

_DECLARERS: dict[str, Seat | Side] = {known.value: known for known in (*SEATS, *Side)}
_CONTRACT = re.compile(r"([1-7])(NT?|[SHDC])(X{0,2})")
_RESULT = re.compile(r"=|[+-][0-9]{1,2}")
_LEAD = re.compile(r"([SHDC])([AKQJT2-9])")
_COPY_AGAIN = "Close the scoring program, then copy the file again from the scoring computer."


def is_bws(data: bytes) -> bool:
    """Tell a BWS from any other Access database. This takes the whole file."""
    try:
        return "receiveddata" in Database(data)
    except JetError:
        return False


def read_bws(data: bytes, name: str, problems: Problems) -> TableLog:
    try:
        database = Database(data)
        if "receiveddata" not in database or "section" not in database:
            raise JetError("has no table of results")
        letters = _section_letters(database)
        received = database.read("receiveddata", _NEEDED + _OPTIONAL, limits.RESULTS)
        if not received.columns.issuperset(_NEEDED):
            raise JetError("lacks part of its table of results")
    except EncryptedError:
        raise InputError(
            "bws-encrypted",
            f"{name} is encrypted or damaged, so its contracts and leads cannot be read. "
            "Use the BWS file just as the scoring program made it.",
        ) from None
    except TooManyRowsError as error:
        raise InputError(
            "bws-too-large", f"{name} {error}, far more than any game has. Use the BWS file of one session."
        ) from None
    except JetError as error:
        raise InputError(
            "bws-damaged", f"{name} {error}, so its contracts and leads cannot be read. {_COPY_AGAIN}"
        ) from None

    rows = [row for row in received.rows if _is_whole(row) and row["section"] in letters]
    if received.damaged or len(rows) < len(received.rows):
        problems.warn(
            "bws-partly-damaged",
            f"{name} is partly damaged, so some contracts and leads may be missing. {_COPY_AGAIN}",
        )
    date = _date(rows)
    entries = _entries(_last_words(rows), letters, name, problems)
    return TableLog(entries, date, _hand_records(database, letters, date, name, problems))


def _section_letters(database: Database) -> dict[int, str]:
    rows = database.read("section", ("id", "letter"), limits.ENTRIES).rows
    return {_number(row, "id"): _code(row, "letter") for row in rows if _code(row, "letter").isalnum()}


def _is_whole(row: Row) -> bool:
    return all(isinstance(row[column], int) for column in _NUMBERS)


def _number(row: Row, column: str) -> int:
    value = row.get(column)
    return value if isinstance(value, int) else 0


def _text(row: Row, column: str) -> str:
    value = row.get(column)
    return value.strip() if isinstance(value, str) else ""


def _code(row: Row, column: str) -> str:
    return "".join(_text(row, column).upper().split())


def _last_words(rows: Iterable[Row]) -> list[Row]:
    """Keep each table's latest row for each board, unless that row is an erasure.

    An erased entry stays in the file unmarked. The mark is on a copy that follows it.
    """
    latest = {
        tuple(_number(row, column) for column in _PLACE): row
        for row in sorted(rows, key=lambda row: _number(row, "id"))
    }
    return [latest[place] for place in sorted(latest) if not latest[place].get("erased")]


def _date(rows: Iterable[Row]) -> dt.date | None:
    """The day on which most results were entered. The Session table's date can be months stale."""
    stamps = (row.get("datelog") for row in rows)
    days = Counter(stamp.date() for stamp in stamps if isinstance(stamp, dt.datetime) and stamp.year >= 1990)
    return max(sorted(days), key=days.__getitem__, default=None)


def _entries(
    rows: Iterable[Row], letters: dict[int, str], name: str, problems: Problems
) -> tuple[TableEntry, ...]:
    entries = []
    unreadable = []
    for row in rows:
        entry = TableEntry(
            section=letters[_number(row, "section")],
            table=_number(row, "table"),
            round=_number(row, "round"),
            board=_number(row, "board"),
            ns_pair=_number(row, "pairns"),
            ew_pair=_number(row, "pairew"),
            play=_play(row),
            remark=_text(row, "remarks"),
        )
        entries.append(entry)
        if entry.play is None and _code(row, "contract"):
            unreadable.append(entry)
    if unreadable:
        first = unreadable[0]
        others = f", and of {len(unreadable) - 1} more" if len(unreadable) > 1 else ""
        problems.warn(
            "bws-contract-unreadable",
            f"{name} does not give the contract, declarer and result of board {first.board} at table "
            f"{first.section}{first.table}{others}. ACBLscore's score is shown without a contract. If this "
            "happens every game, set the scoring devices to ask for the contract, not just the score.",
        )
    return tuple(entries)


def _play(row: Row) -> Play | PassOut | None:
    written = _code(row, "contract")
    if written == "PASS":
        return PassOut()
    # The column called Declarer holds a pair number, and is sometimes wrong.
    declarer = _DECLARERS.get(_code(row, "ns/ew"))
    bid, result = _CONTRACT.fullmatch(written), _code(row, "result")
    if not bid or not declarer or not _RESULT.fullmatch(result):
        return None
    level, strain, doubling = bid.groups()
    contract = Contract(int(level), Strain("NT" if strain == "N" else strain), Doubling(doubling))
    tricks = contract.tricks_needed + (0 if result == "=" else int(result))
    return Play(contract, declarer, tricks, _lead(_code(row, "leadcard"))) if 0 <= tricks <= 13 else None


def _lead(written: str) -> Card | None:
    """A Bridgemate writes the suit first, and a BridgePad the rank."""
    written = written.replace("10", "T")
    card = _LEAD.fullmatch(written) or _LEAD.fullmatch(written[::-1])
    return Card(Strain(card[1]), card[2]) if card else None


def _hand_records(
    database: Database, letters: dict[int, str], date: dt.date | None, name: str, problems: Problems
) -> tuple[HandRecord, ...]:
    """One record for each different set of deals. HandEvaluation's tricks are of unknown origin: not read."""
    if "handrecord" not in database:
        return ()
    columns = ("section", "board", *(column for hand in _HOLDINGS for column in hand))
    try:
        table = database.read("handrecord", columns, limits.RESULTS)
    except JetError:
        table = None
    if table is None or table.damaged:
        problems.warn(
            "bws-partly-damaged",
            f"{name} is partly damaged, so deals stored in it may be missing. {_COPY_AGAIN}",
        )
    by_section: dict[str, list[Row]] = {}
    for row in table.rows if table else ():
        if letter := letters.get(_number(row, "section")):
            by_section.setdefault(letter, []).append(row)
    sets: dict[tuple[DealtBoard, ...], list[str]] = {}
    for letter, rows in sorted(by_section.items()):
        if boards := _deals(rows, f"{name}, section {letter}", problems):
            sets.setdefault(boards, []).append(letter)
    return tuple(HandRecord(boards, date, sections=tuple(sections)) for boards, sections in sets.items())


def _deals(rows: Iterable[Row], where: str, problems: Problems) -> tuple[DealtBoard, ...]:
    collector = Collector(where)
    for row in rows:
        number = _number(row, "board")
        hands = [[_text(row, column) for column in hand] for hand in _HOLDINGS]
        if any(map(any, hands)):
            try:
                collector.add(DealtBoard(number, make_deal([make_hand(hand) for hand in hands])))
            except ValueError as fault:
                collector.reject(number, str(fault))
    return collector.boards(problems)
