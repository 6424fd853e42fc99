"""Choose an event's printed hand record. A PDF's content is not read, so its name has to speak for it."""

import re
from collections.abc import Sequence

from acblmerge.merge.matching.names import MONTHS, SESSION_WORDS, words
from acblmerge.merge.matching.nearby import Named, Neighbour
from acblmerge.model.phrases import WEEKDAYS
from acblmerge.model.sources import Source

_HANDS = re.compile(r"^hands?(rec.*)?$|handrec|hands$|^(hr|deals?|boards?|pbn)$")
_OTHER_PAPERS = re.compile(
    r"recap|result|report|summary|press|score|rank|standing|travel|winner|masterpoint|roster|member|"
    r"minutes|agenda|news|flyer|flier|calendar|schedule|invoice|receipt|statement|letter|lesson|handout"
)
_CALENDAR = (
    *map(str.lower, WEEKDAYS),
    *MONTHS,
    *SESSION_WORDS,
    "pm",
    "st",
    "nd",
    "rd",
    "th",
    "session",
    "set",
)
# What scanners and printers call their files, and D for deals, as in D260302A.
_PLAIN_WORDS = frozenset(
    (
        "d",
        "doc",
        "document",
        "file",
        "image",
        "img",
        "of",
        "output",
        "print",
        "printout",
        "record",
        "scan",
        "untitled",
    )
)
_SESSION_LETTER = re.compile(r"(?<=\d)[mael](?![a-z])")


def best_pdfs(
    pdfs: Sequence[Neighbour], hand_files: Sequence[Source], *, only_session: bool
) -> list[tuple[Neighbour, str]]:
    """Return the likeliest PDFs, each with the reason. More than one is a tie.

    `only_session` says that no other game was played that day, so a bare date is enough.
    """
    stems = {source.path.stem.lower(): source.path.name for source in hand_files}
    ranked = []
    for pdf in pdfs:
        name = pdf.source.path.stem
        if is_other_paper(pdf.source):
            continue
        dated = pdf.named is Named.SESSION or (pdf.named is Named.DAY and only_session)
        if name.lower() in stems:
            ranked.append(((True, pdf.named, True), pdf, f"same name as {stems[name.lower()]}"))
        elif pdf.named is not Named.OTHER_SESSION and (pdf.beside or dated):
            ranked.append(((False, pdf.named, names_hands(pdf.source)), pdf, pdf.circumstance))
    best = max((rank for rank, _, _ in ranked), default=None)
    return [(pdf, reason) for rank, pdf, reason in ranked if rank == best]


def names_hands(source: Source) -> bool:
    return _has_hand_word(source.path.stem)


def is_other_paper(source: Source) -> bool:
    return bool(_OTHER_PAPERS.search(source.path.stem.lower()))


def _has_hand_word(name: str) -> bool:
    return any(map(_HANDS.search, words(name)))


def may_be_hands(source: Source) -> bool:
    """True of `260126M`, `Mon Jan 26 2026` and `scan001`, but not of `L260126M` or `Opening leads`."""
    name = _SESSION_LETTER.sub("", source.path.stem.lower())
    return _has_hand_word(name) or all(
        word in _PLAIN_WORDS or (len(word) > 1 and any(known.startswith(word) for known in _CALENDAR))
        for word in words(name)
    )
