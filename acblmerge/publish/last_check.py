"""The last check before files enter the site: none may name a hidden person.

It shares nothing with the code that hides. It is given names, and reads the finished files.
"""

import html
import io
import re
import unicodedata
import zipfile
from collections.abc import Collection, Iterable
from urllib.parse import unquote

from acblmerge.model.people import PLAIN_LETTERS
from acblmerge.support.problems import InputError

_NOT_TEXT = (".jpg", ".jpeg", ".png", ".gif", ".webp", ".ico", ".pdf", ".woff", ".woff2")
_LATIN_1 = (".pbn",)
_ESCAPED = re.compile(r"\\u([0-9a-fA-F]{4})")
_UNSPOKEN = re.compile(r"[\u0300-\u036f.'’\\]+")  # accents, and marks that a name may have or lack
_GAP = r"[ +_-]+"
_CREDITED = ("Matthew Kidd", "Bo Haglund", "Søren Hein")  # every site thanks them as authors
_CONTEXT = 60  # characters on each side of a name, which is more than any other name needs


def check_names_nobody_hidden(
    files: Iterable[tuple[str, bytes]], hidden: Collection[str], shown: Collection[str]
) -> None:
    """Refuse the first file that has one of the `hidden` names, unless it is part of one that is `shown`.

    A name of one word is not sought, since it may be an ordinary word. Nor are pictures and PDFs read.
    """
    names = [words for words in map(_words, hidden) if len(words) > 1]
    if not names:
        return
    sought = re.compile("|".join(map(_pattern, names)))
    parts = {word for words in names for word in words}
    namesakes = [re.compile(_pattern(w)) for w in map(_words, (*shown, *_CREDITED)) if parts & {*w} and w[1:]]
    for path, data in files:
        text = _plain(f"{path}\n{_text_of(path, data)}")
        for found in sought.finditer(text):
            if not text[: found.start()][-1:].isalnum() and not _is_within(found, namesakes):
                raise InputError(
                    "hidden-name-found",
                    f"{path} would name {found[0].title()}, who is hidden, so the site was not changed. Take "
                    "the name out of the club's settings, pages or templates, wherever it was typed.",
                )


def _pattern(words: list[str]) -> str:
    """Match the name as `Ann Abel` or as `Abel, Ann`, but not as the start of a longer word."""
    *given, surname = map(re.escape, words)
    first = _GAP.join(given)
    return rf"(?:{first}{_GAP}{surname}|{surname}, {first})s?(?![^\W_])"


def _is_within(found: re.Match[str], namesakes: Iterable[re.Pattern[str]]) -> bool:
    """Whether shown names account for both ends, as in `Mary Ann Abel` and `Bo Abel, Ann Cole`."""
    start, end = found.span()
    spans = [
        other.span()
        for namesake in namesakes
        for other in namesake.finditer(found.string, max(0, start - _CONTEXT), end + _CONTEXT)
    ]
    return all(any(left <= place < right for left, right in spans) for place in (start, end - 1))


def _text_of(path: str, data: bytes) -> str:
    if path.lower().endswith(_NOT_TEXT):
        return ""
    if path.endswith(".xlsx"):
        with zipfile.ZipFile(io.BytesIO(data)) as book:
            data = b"\n".join(map(book.read, book.namelist()))
    text = data.decode("utf-8", "replace")
    if path.endswith(_LATIN_1):
        text += data.decode("latin-1")
    if path.endswith(".ics"):
        text = text.replace("\r\n ", "")  # a calendar folds its long lines
    return html.unescape(unquote(_ESCAPED.sub(lambda code: chr(int(code[1], 16)), text)))


def _plain(text: str) -> str:
    text = _UNSPOKEN.sub("", unicodedata.normalize("NFKD", text.casefold()))
    for letter, plain in PLAIN_LETTERS.items():
        text = text.replace(letter, plain)
    return text


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", _plain(name))
