"""Phrases that the sentences about a board share."""

from typing import NamedTuple

from acblmerge.analysis.coaching.differences import Zone

_NUMBERS = (
    "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
)  # fmt: skip
ZONE_NAMES = {
    Zone.PARTSCORE: "partscore",
    Zone.GAME: "game",
    Zone.SLAM: "slam",
    Zone.GRAND_SLAM: "grand slam",
}


class Remark(NamedTuple):
    """What is said of one side's result."""

    label: str  # two or three words, for a list
    text: str

    def as_sentence(self) -> "Remark":
        return Remark(self.label, f"{self.text[0].upper()}{self.text[1:]}.")


WITH_THE_FIELD = "With the field"
USUAL_TRICKS = "The usual tricks"
MIDDLING = "In the middle"
FLAT = "Flat board"
ONLY_TABLE = Remark("Only table", "there is no other result to compare this with")


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def some_of(count: int, others: int, noun: str = "table", which: str = "") -> str:
    """`seven of the nine other tables`. `which` narrows them, as ` in hearts` does."""
    if count == others == 1:
        return f"the {'only ' if which else ''}other {noun}{which}"
    if count == others:
        return f"{'both' if others == 2 else f'all {number(others)}'} other {noun}s{which}"
    if 2 * count < others:
        return f"{number(count)} other {noun}{'s' if count > 1 else ''}{which}"
    spell = number if others < len(_NUMBERS) else str
    return f"{spell(count)} of the {spell(others)} other {noun}s{which}"
