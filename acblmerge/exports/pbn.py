"""The deals as a PBN 2.1 export file, with trick tables and par, and without players' names."""

import unicodedata
from collections.abc import Iterator

from acblmerge import __version__
from acblmerge.exports.hand_notation import one_line, par_result, trick_table
from acblmerge.model.boards import Board, Group
from acblmerge.model.cards import Side
from acblmerge.model.double_dummy import TABLE_ORDER, Par, ParContract
from acblmerge.model.events import Event, Scoring

_HEADER = (
    "% PBN 2.1",
    "% EXPORT",
    "%Content-type: text/x-pbn; charset=ISO-8859-1",
    f"%Creator: acblmerge {__version__}",
)
_SCORING = {
    Scoring.MATCHPOINTS: "MP",
    Scoring.BOARD_A_MATCH: "BAM",
    Scoring.TOTAL_POINTS: "?",
    Scoring.UNKNOWN: "?",
}
_LONGEST_TEXT = 120  # even with every character escaped, a line stays within PBN's 255
# Braces and semicolons are legal inside a value, but many programs take them for comments there too.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "{": "(", "}": ")", ";": ","})
_LIKENESSES = str.maketrans("‘’“”–—łŁ♠♥♦♣", "''\"\"--lLSHDC")


def write_pbn(event: Event, group: Group, *, title: str = "") -> bytes:
    """Write a group's deals and analysis. `title` stands in the Event tag in place of the event's name."""
    lines = list(_HEADER)
    for board in group.boards:
        if board.deal:
            lines += [*_mandatory_tags(event, board, title), *_analysis_tags(board), ""]
    return "".join(f"{line}\r\n" for line in lines).encode("latin-1")


def _tag(name: str, value: object) -> str:
    return f'[{name} "{value}"]'


def _text(value: str) -> str:
    """A value that starts with # would mean "as on the board before"."""
    return (
        one_line("".join(map(_in_latin_1, value))).lstrip("# ")[:_LONGEST_TEXT].rstrip().translate(_ESCAPES)
        or "?"
    )


def _in_latin_1(character: str) -> str:
    """PBN's export format allows no other characters. `č` becomes `c`, and what has no likeness `?`."""
    if ord(character) < 256:
        return character
    plain = unicodedata.normalize("NFKD", character.translate(_LIKENESSES))
    return plain.encode("latin-1", "ignore").decode("latin-1") or "?"


def _mandatory_tags(event: Event, board: Board, title: str) -> Iterator[str]:
    heading = event.heading
    yield _tag("Event", _text(title or heading.name))
    yield _tag("Site", _text(heading.club_name))
    yield _tag("Date", heading.date.isoformat().replace("-", "."))
    yield _tag("Board", board.number)
    yield from (_tag(seat, "?") for seat in ("West", "North", "East", "South"))
    yield _tag("Dealer", board.dealer)
    yield _tag("Vulnerable", board.vulnerability)
    yield _tag("Deal", board.deal)
    yield _tag("Scoring", _SCORING.get(event.board_scoring, "IMP"))
    # Not left empty: some programs read an empty contract as a pass-out.
    yield from (_tag(name, "?") for name in ("Declarer", "Contract", "Result"))


def _analysis_tags(board: Board) -> Iterator[str]:
    if not (table := trick_table(board)):
        return
    yield _tag("DoubleDummyTricks", table)
    if board.analysis:
        yield from _par_tags(board.analysis.par)
    yield _tag("OptimumResultTable", r"Declarer;Denomination\2R;Result\2R")
    for declarer, strain in TABLE_ORDER:
        yield f"{declarer} {strain:>2} {table.tricks(declarer, strain):2}"


def _par_tags(par: Par) -> Iterator[str]:
    """Write par, with the declaring side's score as BridgeComposer does: a sacrifice is `EW -100`."""
    side = par.contracts[0].declarers[0].side if par.contracts else Side.NS
    yield _tag("OptimumScore", f"{side} {par.ns_score if side is Side.NS else -par.ns_score}")
    if par.contracts:
        yield _tag("ParContract", "; ".join(map(_par_contract, par.contracts)))


def _par_contract(par: ParContract) -> str:
    contract = par.contract
    declarers = par.declarers[0].side if len(par.declarers) == 2 else par.declarers[0]
    return f"{declarers} {contract.level}{contract.strain[0]}{contract.doubling}{par_result(par)}"
