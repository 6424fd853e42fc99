"""Whether a file looks like a game's results, whatever made it, so that none is passed over in silence."""

import re

from acblmerge.support.text import decode_text

_DOCUMENT = re.compile(r"(?i).*(?:result|recap|score|standing|ranking).*\.(?:pdf|docx?|xlsx?|od[st]|rtf|zip)")
_PART_OF_A_PAGE = re.compile(r"(?i).*\.(?:js|css|svg|map)")
_MARKUP = re.compile(r"(?is)<(script|style)\b.*?(?:</\1|\Z)|<[^<>]*+>")
_FIGURE, _FIGURES_IN_A_LIST = re.compile(r"(?<![\w.$£€/-])[0-9]{1,3}\.[0-9]{1,2}(?![\w.])"), 6
_SCORED = re.compile(r"(?i)\b(?:scores?|pct|percent(?:age)?|match ?points|imps|vps?)\b|[0-9] ?%")
_PLAYED = re.compile(r"(?i)\b(?:pairs?|teams?|section|session|n[-/]?s|north.south)\b")


def looks_like_results(name: str, head: bytes) -> bool:
    """Text must have a list of figures, and the words that head one. Of a document, only the name is read."""
    if _DOCUMENT.fullmatch(name):
        return True
    if _PART_OF_A_PAGE.fullmatch(name) or head.startswith(b"%PDF-"):
        return False
    text = _MARKUP.sub(" ", decode_text(head))
    return len(_FIGURE.findall(text)) >= _FIGURES_IN_A_LIST and all(
        words.search(text) for words in (_SCORED, _PLAYED)
    )
