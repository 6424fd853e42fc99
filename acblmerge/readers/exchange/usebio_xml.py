"""The XML of a USEBIO file, read as forgivingly as is safe. No DTD is loaded and no entity is expanded."""

import contextlib
import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from acblmerge.readers.exchange import notation
from acblmerge.readers.exchange.travellers import too_large
from acblmerge.support import limits
from acblmerge.support.problems import InputError
from acblmerge.support.text import decode_text

EXPORT_AGAIN = "Export the USEBIO file again from the scoring program."

_ROOT = re.compile(r"<(?:\w{1,20}:)?USEBIO[\s>/]", re.I)
_ENCODING = re.compile(
    rb"""<\?xml[^>]*?encoding\s*=\s*["'](iso-8859-(?:[2-9]|1[0-6])|windows-125[0-8])["']""", re.I
)
_DECLARATION = re.compile(r"^\s*+<\?xml[^>]*+>", re.I)
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_AMPERSAND = re.compile(
    r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!(?:amp|lt|gt|quot|apos|#[0-9]+|#x[0-9a-fA-F]+);)(\w{1,12};)?", re.S
)


@dataclass(frozen=True, slots=True)
class Node:
    """An element. A value may be a child's text or an attribute, and may be absent."""

    element: Element

    def raw(self, *names: str) -> str:
        """The first of these that has a value."""
        for name in names:
            if value := (self.element.findtext(name) or "").strip() or self.element.get(name, "").strip():
                return value
        return ""

    def text(self, *names: str) -> str:
        return notation.tidy(self.raw(*names))

    def code(self, *names: str) -> str:
        return notation.code(self.raw(*names))

    def figure(self, *names: str) -> Decimal | None:
        return notation.figure(self.raw(*names))

    def whole(self, *names: str) -> int | None:
        return notation.whole(self.raw(*names))

    def each(self, name: str) -> list["Node"]:
        return [Node(child) for child in self.element.iterfind(name)]

    def within(self, name: str) -> Iterator["Node"]:
        """At any depth."""
        return map(Node, self.element.iter(name))


def is_usebio(text: str) -> bool:
    """Say whether the text starts as USEBIO. A web page may quote the format further on."""
    first = re.search(r"<(?![?!])", re.sub(r"<!--.*?(?:-->|\Z)", "", text, flags=re.S))
    return bool(first and text.lstrip().startswith("<") and _ROOT.match(first.string, first.start()))


def parse(data: bytes, name: str) -> Node:
    text = _CONTROL.sub("", _decoded(data))
    if text.count("<") + text.count("&") > limits.XML_MARKS:
        raise too_large(name, f"{limits.XML_MARKS:,} tags")
    # Blank lines are kept, so that a message gives the right line.
    text = _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), text)
    try:
        root = fromstring(_AMPERSAND.sub(_escaped, text), forbid_entities=True, forbid_external=True)
    except DefusedXmlException:
        raise InputError(
            "usebio-entities",
            f"{name} declares XML entities, which no scoring program needs and which are not safe to read. "
            + EXPORT_AGAIN,
        ) from None
    except ParseError as error:
        raise InputError(
            "usebio-damaged", f"{name} is cut short or damaged at line {error.position[0]}. {EXPORT_AGAIN}"
        ) from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2].upper()
        if element.keys():
            element.attrib = {key.upper(): value for key, value in element.items()}
    return Node(root)


def _decoded(data: bytes) -> str:
    """Decode the file.

    Programs declare ISO-8859-1 or UTF-8 and write the other, so only a rarer declaration is believed.
    """
    if declared := _ENCODING.search(data[:200]):
        try:
            data.decode("utf-8")
        except UnicodeDecodeError:
            with contextlib.suppress(LookupError):
                data = data.decode(declared[1].decode("ascii"), errors="replace").encode("utf-8")
    return decode_text(data)


def _escaped(found: re.Match[str]) -> str:
    """Mend `Smith & Jones` and `Ren&eacute;`, which programs that write XML by hand let through."""
    return found[0] if found[0].startswith("<") else html.escape(html.unescape(found[0]), quote=False)
