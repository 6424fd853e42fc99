"""Made deals, and small files of them in every hand record format."""

import datetime as dt
import io
import random
import zipfile

from msgspec import structs

from acblmerge.analysis.par import par
from acblmerge.analysis.total_tricks import total_tricks
from acblmerge.exports.gib import write_gib
from acblmerge.exports.lin import write_lin
from acblmerge.exports.pbn import write_pbn
from acblmerge.model.boards import Board, Group
from acblmerge.model.cards import RANKS, Deal, Hand
from acblmerge.model.double_dummy import Analysis, TrickTable
from acblmerge.model.events import Event, Heading
from acblmerge.readers.hands.pbn import read_pbn
from acblmerge.support.problems import Problems
from tests.support.jet_files import bws_file, entry

# North is void in spades, and West in clubs.
VOIDS = "N:.AKQT9.KQ32.A876 AKQT9.J87.J7.KQJ J876.6.T9.T95432 5432.5432.A8654."
TABLE = TrickTable.parse("6495a6485a5847358473")


def made_deal(seed):
    cards = random.Random(seed).sample(range(52), 52)
    hands = [sorted(cards[at : at + 13]) for at in range(0, 52, 13)]
    return Deal(
        *(Hand(*("".join(RANKS[c % 13] for c in hand if c // 13 == s) for s in range(4))) for hand in hands)
    )


def made_board(number, **changes):
    return structs.replace(Board.numbered(number), **{"deal": made_deal(number), **changes})


def solved_board(number, table, **changes):
    board = made_board(number, **changes)
    best = par(table, board.dealer, board.vulnerability)
    return structs.replace(board, analysis=Analysis(table, best, total_tricks(board.deal, table)))


def made_event(boards, name="Open Pairs", club="Sample Club"):
    group = Group(("A",), None, tuple(boards))
    return Event(Heading(name, dt.date(2026, 3, 2), None, club, "", "A"), (), (), (), (group,)), group


def pbn_board(number, deal=None, extra=""):
    return f'[Board "{number}"]\n[Deal "{deal or made_deal(number)}"]\n{extra}\n'


def read(text, reader=read_pbn):
    """The hand record, and its problems by code."""
    problems = Problems()
    return reader(text, "hands", problems), {problem.code: problem.message for problem in problems}


def deals(record):
    return {board.number: board.deal for board in record.boards}


def made_deals(*numbers):
    return {number: made_deal(number) for number in numbers}


def bri_digits(deal):
    suits = (enumerate(hand.suits) for hand in deal.hands[:3])
    cards = (13 * suit + RANKS.index(rank) + 1 for hand in suits for suit, ranks in hand for rank in ranks)
    return b"".join(b"%02d" % card for card in cards)


def dge_letters(deal):
    return "".join("\x06{}\x03{}\x04{}\x05{}".format(*hand.suits) for hand in deal.hands).encode()


def machine_file(layout, numbers):
    dealt = [made_deal(number) for number in numbers]
    if layout == "bri":
        return b"".join(bri_digits(deal) + b" " * 32 + bytes(18) for deal in dealt)
    if layout == "dge":
        return b"".join(dge_letters(deal) + bytes(60) for deal in dealt)
    tails = [b"YN%-3d 0%-3d" % (numbers[0], numbers[-1]), *[bytes(10)] * len(dealt)]
    return b"".join(bri_digits(d) + dge_letters(d) + tail for d, tail in zip(dealt, tails, strict=False))


def dlm_line(number, deal):
    holders = [
        next(s for s in range(4) if rank in deal.hands[s].suits[suit]) for suit in range(4) for rank in RANKS
    ]
    letters = bytes(97 + 4 * one + two for one, two in zip(holders[::2], holders[1::2], strict=True))
    check = number
    for letter in letters:
        check ^= letter
    return f"Duplicates {number:02}=0\nBoard {number:02}={letters.decode()}{check:03}\n"


def dlm_file(numbers, stale=()):
    head = f"[Document]\nFrom board={numbers[0]}\nTo board={numbers[-1]}\nCrypto key=0\n"
    return head + "".join(dlm_line(number, made_deal(number)) for number in sorted((*numbers, *stale)))


def zipped(files):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return saved.getvalue()


def small_files():
    """Boards 1 to 3 in each format, by file name."""
    event, group = made_event(solved_board(number, TABLE) for number in (1, 2, 3))
    entries = [entry(number, Board=number) for number in (1, 2, 3)]
    return {
        "ours.pbn": write_pbn(event, group),
        "ours.gib": write_gib(group),
        "made.dlm": dlm_file((1, 2, 3), stale=(4,)).encode(),
        "ours.lin": write_lin(event, group),
        **{f"made.{layout}": machine_file(layout, (1, 2, 3)) for layout in ("bri", "dge", "dup")},
        **{f"jet{jet}.bws": bws_file(entries, deals={1: made_deals(1, 2, 3)}, jet=jet) for jet in (3, 4)},
    }
