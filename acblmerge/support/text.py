"""Text as people really save it, turned into one clean string."""

import codecs
import re

_LINE_END = re.compile(r"\r{0,4}\n|\r")


def decode_text(data: bytes) -> str:
    """Decode UTF-8, UTF-16 or Windows-1252; end every line with LF; drop byte-order marks and Ctrl-Z."""
    text = _decode(data).replace("\ufeff", "").replace("\x1a", "")
    return _LINE_END.sub("\n", text)


def _decode(data: bytes) -> str:
    if encoding := _utf16_order(data):
        return data[: len(data) // 2 * 2].decode(encoding, errors="replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def _utf16_order(data: bytes) -> str | None:
    if data.startswith(codecs.BOM_UTF16_LE):
        return "utf-16-le"
    if data.startswith(codecs.BOM_UTF16_BE):
        return "utf-16-be"
    # Without a mark, UTF-16 shows itself by a NUL in nearly every other byte and in no other.
    even, odd = data[0:200:2], data[1:200:2]
    for high, low, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if len(high) >= 4 and high.count(0) > 0.8 * len(high) and 0 not in low:
            return encoding
    return None
