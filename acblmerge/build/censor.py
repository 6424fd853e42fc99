"""Takes hidden people's names out of free text, such as an event's name or a note."""

import re
from collections.abc import Collection, Iterator
from functools import cache

from acblmerge.build.hidden_people import in_any_order
from acblmerge.model.people import WITHHELD, name_key
from acblmerge.support.problems import Problem, Remedy, Severity

_WORD = re.compile(r"\w[\w'’]*")
_POSSESSIVE = re.compile(r"['’][sS]$")
_MOST_WORDS = 6  # in one name
_SURNAME_START = 4  # this many letters after a first name are enough to know someone by


class Censor:
    def __init__(self, hidden: Collection[str], shown: Collection[str]) -> None:
        """Take the keys of the names that are hidden, and of those that are shown."""
        self._hidden, self._shown = hidden, shown
        self.hides_anyone = bool(hidden)
        self._in_any_order = set(map(in_any_order, hidden))
        self._surnames = {name.split()[-1] for name in hidden if name}
        self.without_names = cache(self._without_names)  # a thousand games have a handful of names

    def surname_in(self, text: str) -> str:
        """Return a hidden person's surname, if the text has it other than in a shown person's name."""
        words = [_POSSESSIVE.sub("", word) for word in _WORD.findall(text)]
        for before, word in zip(["", *words], words, strict=False):
            is_surname = not self._surnames.isdisjoint((name_key(word), name_key(word).removesuffix("s")))
            if is_surname and name_key(f"{before} {word}") not in self._shown:
                return word
        return ""

    def surname_doubt(self, where: str, text: str) -> Iterator[Problem]:
        """Yield a warning if published text will have a hidden person's surname, once full names are out."""
        if self.surname_in(text) and (surname := self.surname_in(self.without_names(text))):
            yield Problem(
                Severity.WARNING,
                "surname-published",
                f"{where} is published with “{surname}” in it, which is a hidden player's surname. If it "
                "means that player, take it out.",
                Remedy.SHOW_ANYWAY,
            )

    def _without_names(self, text: str) -> str:
        """Replace each name that has both its parts. A surname alone may be an ordinary word."""
        words = list(_WORD.finditer(text)) if self._hidden else []
        for start, first in enumerate(words):
            for last in reversed(words[start + 1 : start + _MOST_WORDS]):
                name = _POSSESSIVE.sub("", text[first.start() : last.end()])
                if self._is_hidden(name_key(name), ends_the_text=last is words[-1]):
                    rest = text[first.start() + len(name) :]
                    return text[: first.start()] + WITHHELD + self._without_names(rest)
        return text

    def _is_hidden(self, name: str, *, ends_the_text: bool) -> bool:
        """Match a name that is cut short too, as ACBLscore cuts text where its box ends."""
        is_long_enough = len(name.partition(" ")[2]) >= (1 if ends_the_text else _SURNAME_START)
        return in_any_order(name) in self._in_any_order or (
            is_long_enough and any(hidden.startswith(name) for hidden in self._hidden)
        )
