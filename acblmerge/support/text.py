"""Text as people really save it, turned into one clean string."""

import re

import charset_normalizer

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_LINE_END = re.compile(r"\r{0,4}\n|\r")


def decode_text(data: bytes) -> str:
    """Decode UTF-8, UTF-16 or Windows-1252; end every line with LF; drop byte-order marks and Ctrl-Z."""
    # The threshold is high because columns of cards and figures look like noise beside prose.
    found = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=100).best()
    text = data.decode(found.encoding if found else "cp1252", errors="replace")
    return _LINE_END.sub("\n", text.replace("\ufeff", "").replace("\x1a", ""))
