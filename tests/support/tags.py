"""The start tags of a built page."""

from selectolax.lexbor import LexborHTMLParser


def start_tags(page):
    """Each element's tag, with its attributes."""
    for node in LexborHTMLParser(page.read_text(encoding="utf-8")).css("*"):
        yield node.tag, {name: value or "" for name, value in node.attributes.items()}


def links_and_ids(page):
    tree = LexborHTMLParser(page.read_text(encoding="utf-8"))

    def values(*names):
        return {node.attrs[name] or "" for name in names for node in tree.css(f"[{name}]")}

    return values("href", "src", "action"), values("id")
