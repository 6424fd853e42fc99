"""Finding the game's JSON in a saved page of ACBL Live for Clubs, however the browser saved it."""

import contextlib
import html
import json
import plistlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from acblmerge.readers.exchange import notation
from acblmerge.support.problems import InputError
from acblmerge.support.text import decode_text

# The last two mark a page that a browser saved without its scripts, and so without the game.
_SIGNS = re.compile(
    r"""(?:"|&quot;|&#0?34;)(?:pair_summaries|team_summaries|acbl_board_top)["&]"""
    r"|<(?:team-)?result-details\b|(?:saved from url=\(\d+\)|Content-Location: )https://my\.acbl\.org/club-results/details"
)
_IN_SCRIPT = re.compile(r"\b(?:var|let|const)\s+data\s*=\s*(?=\{)")
_IN_ATTRIBUTE = re.compile(r"""(?:v-bind)?:data\s*=\s*(?:"([^"]*+)"|'([^']*+)')""")
_MOST_TRIED = 16
_LONGEST_PREAMBLE = 200  # characters before bare JSON
SAVE_AGAIN = "Open the game's results on ACBL Live, press Ctrl+S, and save it as “Webpage, HTML only”."


@dataclass(frozen=True, slots=True)
class LiveJson:
    """An object in which any key may be absent or null, and any number may be text."""

    value: object

    def _get(self, key: str) -> object:
        return self.value.get(key) if isinstance(self.value, dict) else None

    def raw(self, key: str) -> str:
        value = self._get(key)
        if isinstance(value, bool):
            return str(int(value))
        return value if isinstance(value, str) else ""

    def text(self, key: str) -> str:
        return notation.tidy(html.unescape(notation.tidy(self.raw(key))))

    def figure(self, key: str) -> Decimal | None:
        return notation.figure(self.raw(key))

    def whole(self, key: str) -> int | None:
        return notation.whole(self.raw(key))

    def part(self, key: str) -> "LiveJson":
        return LiveJson(self._get(key))

    def each(self, key: str) -> list["LiveJson"]:
        value = self._get(key)
        items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        return [LiveJson(item) for item in items if isinstance(item, dict)]


def may_be_live_page(text: str) -> bool:
    """Say whether a file starts as a saved page does. The game itself comes last."""
    return text.lstrip().startswith(("<", "From:")) or bool(
        re.match(r'[^{(;=]*\{\s*"', text[:_LONGEST_PREAMBLE])
    )


def is_web_archive(head: bytes) -> bool:
    """Safari saves a page as a property list."""
    return head.startswith(b"bplist00") and b"WebMainResource" in head


def is_live_page(data: bytes) -> bool:
    return bool(_SIGNS.search(_page_text(data)))


def find_game(data: bytes, name: str) -> LiveJson:
    # Numbers stay text, so that 61.93 is exactly that.
    decoder = json.JSONDecoder(parse_float=str, parse_int=str, strict=False)
    for _, candidate in zip(range(_MOST_TRIED), _candidates(_page_text(data)), strict=False):
        try:
            value = decoder.raw_decode(candidate.lstrip())[0]
        except (ValueError, RecursionError):
            continue
        found = LiveJson(value)
        for game in (found, found.part("data")):
            if game.each("sessions"):
                return game
    raise InputError(
        "live-damaged",
        f"{name} is from ACBL Live, but the results in it are cut short or damaged. {SAVE_AGAIN}",
    )


def _page_text(data: bytes) -> str:
    if is_web_archive(data):
        with contextlib.suppress(ValueError, TypeError, KeyError, RecursionError):
            page = plistlib.loads(data)["WebMainResource"]["WebResourceData"]
            data = page if isinstance(page, bytes) else data
    return decode_text(data)


def _candidates(text: str) -> Iterator[str]:
    yield text[max(text.find("{", 0, _LONGEST_PREAMBLE), 0) :]
    for script in _IN_SCRIPT.finditer(text):
        yield text[script.end() :]
    for attribute in _IN_ATTRIBUTE.finditer(text):
        if "sessions" in attribute[0]:
            yield html.unescape(attribute[1] or attribute[2])
    # A browser that shows bare JSON saves it inside a page of its own.
    if shown := re.search(r"<pre\b[^<>]*+>", text):
        yield html.unescape(text[shown.end() :])
