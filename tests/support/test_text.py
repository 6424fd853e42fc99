"""Text comes back as it was typed, however it was saved."""

import pytest

from acblmerge.support.text import decode_text

BODY = '[Board "1"]\n[Deal "N:AKQ2.T98.76.5432 - - -"]\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("words", ["Abel", "Renée", "Zoë O’Hare", "5 €", "Bjørn Åse", "4♠", "Łukasz"])
def test_one_unusual_letter_survives(words, encoding):
    typed = words.encode(encoding, "replace").decode(encoding)  # Windows-1252 lacks ♠ and Ł
    for text in (f"% {typed}\n", f"{BODY * 40}% {typed}\n"):
        assert decode_text(text.replace("\n", "\r\n").encode(encoding)) == text
