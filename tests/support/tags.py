"""The start tags of a built page. `html.parser` takes several times as long over a whole site."""

import re
from html import unescape

_TAG = re.compile(r"""<(\w[\w-]*)((?:[^>"']+|"[^"]*"|'[^']*')*+)>""")
_ATTRIBUTE = re.compile(r"""([^\s=]+)=("[^"]*"|'[^']*'|\S+)""")
_NOT_MARKUP = re.compile(r"(<(script|style)\b[^>]*>).*?</\2>", re.DOTALL)


def start_tags(page):
    """Each different tag once, with its attributes."""
    text = _NOT_MARKUP.sub(r"\1", page.read_text(encoding="utf-8"))
    for tag, attributes in set(_TAG.findall(text)):
        yield tag, {name: unescape(value.strip("\"'")) for name, value in _ATTRIBUTE.findall(attributes)}
