"""The start tags of a built page."""

from selectolax.lexbor import LexborHTMLParser


def start_tags(page):
    """Each element's tag, with its attributes."""
    for node in LexborHTMLParser(page.read_text(encoding="utf-8")).css("*"):
        yield node.tag, {name: value or "" for name, value in node.attributes.items()}
