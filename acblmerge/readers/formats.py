"""The table of formats. A new format is a reader of its own, and one line here."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from acblmerge.model.sources import Authority, Content, HandRecord, Results, TableLog
from acblmerge.readers import bws, game_file, jet, old_pages, report
from acblmerge.readers.exchange import acbl_live, acbl_live_page, usebio, usebio_xml
from acblmerge.readers.hands import dlm, gib, lin, machine, pbn
from acblmerge.support import limits
from acblmerge.support.problems import Problems
from acblmerge.support.text import decode_text

Reader = Callable[[bytes, str, Problems], Content]  # takes a file's bytes and its name
Recogniser = Callable[[bytes], bool]  # takes the start of a file

_OUR_PAGE = re.compile(r"<html [^<>]{0,200}data-root=")  # what we wrote is never an input
_decoded_head = lru_cache(maxsize=1)(decode_text)  # each format asks in turn


@dataclass(frozen=True, slots=True)
class Format:
    label: str
    recognises: Recogniser
    read: Reader
    kind: type[Results] | type[HandRecord] | type[TableLog]
    usual_name: str  # a pattern. It decides only whether a file that cannot be read is worth a message.
    authority: Authority = Authority.NONE
    most_bytes: int = limits.TEXT_BYTES
    confirms: Recogniser | None = None  # takes the whole of a file that lacks the usual name


@dataclass(frozen=True, slots=True)
class UnreadFormat:
    """One that a director may well expect to work. It is known by its name alone."""

    label: str
    kind: type[Results] | type[HandRecord]
    usual_name: str
    advice: str


def _in_text(recognises: Callable[[str], bool], *, markup: bool = False) -> Recogniser:
    """Make a recogniser pass over documents, archives and web pages, which may quote a hand record."""

    def look(head: bytes) -> bool:
        text = _decoded_head(head)
        if text.count("\0", 0, 128) > 4 or text.startswith(("%PDF-", "{\\rtf")):
            return False
        if text.lstrip().startswith("<") and (not markup or _OUR_PAGE.search(text)):
            return False
        return recognises(text)

    return look


def _may_be_live_page(head: bytes) -> bool:
    return acbl_live_page.is_web_archive(head) or _in_text(acbl_live_page.may_be_live_page, markup=True)(head)


def _as_text(read: Callable[[str, str, Problems], Content]) -> Reader:
    return lambda data, name, problems: read(decode_text(data), name, problems)


# The first that recognises a file reads it.
FORMATS = (
    Format(
        "an ACBLscore game file",
        game_file.is_game_file,
        game_file.read_game_file,
        Results,
        r".*\d{6}.*\.ac[a-z]",
        Authority.SCORING_PROGRAM,
    ),
    # Only its list of tables tells a renamed BWS from, say, the club's membership database.
    Format(
        "a BWS file",
        jet.is_jet,
        bws.read_bws,
        TableLog,
        r".*\.bws",
        most_bytes=limits.FILE_BYTES,
        confirms=bws.is_bws,
    ),
    Format(
        "a dealing machine's hand record",
        machine.is_machine_file,
        machine.read_machine_file,
        HandRecord,
        r".*\.(dup|bri|dge)",
    ),
    Format(
        "a USEBIO file",
        _in_text(usebio_xml.is_usebio, markup=True),
        usebio.read_usebio,
        Results,
        r".*usebio.*\.xml",
        Authority.EXPORT,
    ),
    Format(
        "an old results page",
        _in_text(old_pages.may_be_page, markup=True),
        _as_text(old_pages.read_old_page),
        Results,
        "",
        Authority.PRINTOUT,
        confirms=lambda data: old_pages.is_old_page(decode_text(data)),
    ),
    Format("a PBN hand record", _in_text(pbn.is_pbn), _as_text(pbn.read_pbn), HandRecord, r".*\.pbn"),
    Format(
        "an ACBLscore report",
        _in_text(report.is_report, markup=True),
        _as_text(report.read_report),
        Results,
        r"\d{6}[mael]\.txt",
        Authority.PRINTOUT,
    ),
    Format(
        "an ACBLscore press list",
        _in_text(old_pages.is_press_list),
        _as_text(old_pages.read_old_page),
        Results,
        "",
        Authority.PRINTOUT,
    ),
    Format("a DLM hand record", _in_text(dlm.is_dlm), _as_text(dlm.read_dlm), HandRecord, r".*\.dlm"),
    Format("a LIN hand record", _in_text(lin.is_lin), _as_text(lin.read_lin), HandRecord, r".*\.lin"),
    Format("a GIB hand record", _in_text(gib.is_gib), _as_text(gib.read_gib), HandRecord, r".*\.gib"),
    # The game comes at the end of a long page, and a browser names the page as it likes.
    Format(
        "an ACBL Live page",
        _may_be_live_page,
        acbl_live.read_live_page,
        Results,
        "",
        Authority.EXPORT,
        confirms=acbl_live_page.is_live_page,
    ),
)
UNREAD_FORMATS = (
    UnreadFormat(
        "a dealing program's own hand record",
        HandRecord,
        r".*\.(ber|bhg|bre|cds|edr|ppl|rbn|rbx|rzd)",
        "Export the deals from that program as PBN.",
    ),
    UnreadFormat(
        "a game's files packed otherwise than in a zip",
        Results,
        r"\d{6}[mael]?\.(7z|rar|lzh|tgz|tar\.gz)",
        "Unpack it, and use the files in it.",
    ),
)
