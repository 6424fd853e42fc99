"""Text as people really save it, turned into one clean string."""

import re

import charset_normalizer

_LINE_END = re.compile(r"\r{0,4}\n|\r")


def decode_text(data: bytes) -> str:
    """Decode UTF-8, UTF-16 or Windows-1252; end every line with LF; drop byte-order marks and Ctrl-Z."""
    # Nearly any bytes are valid UTF-16, and a padded report can look likelier as that than as itself.
    encodings = ["utf_16_le", "utf_16_be"] if b"\0" in data[:2] else ["utf_8", "utf_16", "cp1252"]
    # The threshold is high because columns of cards and figures look like noise beside prose. What a file
    # declares is ignored, since Notepad keeps the declaration when it saves in another encoding.
    readings = charset_normalizer.from_bytes(
        data, cp_isolation=encodings, threshold=100, preemptive_behaviour=False
    )
    # Bytes are not valid UTF-8 by chance, even where a lone ♠ scores better as three letters.
    found = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    text = data.decode(found.encoding if found else "cp1252", errors="replace")
    return _LINE_END.sub("\n", text.replace("\ufeff", "").replace("\x1a", ""))
