"""Finding fields that played the same deals, and gathering the pairings that recur."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, count
from math import fsum, log

from acblmerge.analysis.field.fields import Field, shared_boards
from acblmerge.model.summaries import BoardSummary

ALL_UNEQUAL = "compare-all"  # the stem of `stronger_against_weaker`
_MOST_RIVALS = 5  # earlier fields on one deal; a hand record filed with every game must not pair them all
CLEARLY_STRONGER = log(1.5)
_DAY_OR_TIME = re.compile(
    r"\b(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\b\.?"
    r"|\b(morn?(ing)?|aft(ernoon)?|eve(ning)?|night)\b\.?",
    re.IGNORECASE,
)

# The positions of two fields, and the numbers in each of the boards that both played.
FieldLink = tuple[int, int, list[tuple[int, int]]]


@dataclass(frozen=True, slots=True)
class FieldMatch:
    """Two fields, and the boards that both played."""

    fields: tuple[Field, Field]
    boards: tuple[tuple[BoardSummary, BoardSummary], ...]

    @property
    def gap(self) -> float:
        """How much stronger the first field is, as the log of a ratio; 0 if that is not known."""
        first, second = (field.strength for field in self.fields)
        return log(first.geometric_mean / second.geometric_mean) if first and second else 0

    def swapped(self) -> "FieldMatch":
        return FieldMatch((self.fields[1], self.fields[0]), tuple((two, one) for one, two in self.boards))


@dataclass(frozen=True, slots=True)
class FieldPairing:
    """Matches to be studied as one, from the earliest. The stronger side is first; no deal comes twice."""

    stem: str  # of its page and its download
    matches: tuple[FieldMatch, ...]

    @property
    def size(self) -> int:
        return sum(len(match.boards) for match in self.matches)

    @property
    def open_side(self) -> int | None:
        """0 or 1, if that side is always an open game and the other a limited one."""
        kinds = {tuple(field.limited for field in match.fields) for match in self.matches}
        return 0 if kinds == {(False, True)} else 1 if kinds == {(True, False)} else None


def session_links(fields: Sequence[Field]) -> list[FieldLink]:
    """Judge every two fields of one session. It is the slow part of matching, and needs no other day."""
    by_date: dict[object, list[int]] = {}
    for index, field in enumerate(fields):
        by_date.setdefault(field.heading.date, []).append(index)
    return [
        (one, two, shared_boards(fields[one].boards, fields[two].boards, same_session=True))
        for day in by_date.values()
        for one, two in combinations(day, 2)
        if _same_session(fields[one], fields[two]) and _are_of_two_events(fields[one], fields[two])
    ]


def find_matches(fields: Sequence[Field], links: Iterable[FieldLink] | None = None) -> list[FieldMatch]:
    """Every two fields of different events that share a deal, from the earliest.

    `links` are their `session_links`, if the caller has them.
    """
    shared = {
        (one, two): numbers for one, two, numbers in (session_links(fields) if links is None else links)
    }
    for one, two in _with_a_known_deal(fields) - shared.keys():
        if _are_of_two_events(fields[one], fields[two]):
            shared[one, two] = shared_boards(fields[one].boards, fields[two].boards, same_session=False)
    matches = []
    for (one, two), numbers in sorted(shared.items()):
        first, second = fields[one], fields[two]
        boards = [(first.boards[left], second.boards[right]) for left, right in numbers]
        if sound := tuple(both for both in boards if not (both[0].fouled or both[1].fouled)):
            matches.append(FieldMatch((first, second), sound))
    return matches


def recurring(matches: Sequence[FieldMatch]) -> list[FieldPairing]:
    """Gather matches between events of the same two names and clubs. The largest pairing comes first."""
    gathered: dict[tuple[tuple[str, str], ...], list[FieldMatch]] = {}
    for match in matches:
        first, second = map(_identity, match.fields)
        in_order = first < second or (first == second and match.gap >= 0)
        key = tuple(sorted((first, second)))
        gathered.setdefault(key, []).append(match if in_order else match.swapped())
    pairings: dict[str, FieldPairing] = {}
    for key, group in gathered.items():
        if fsum(match.gap for match in group) < 0:
            group = [match.swapped() for match in group]
        name = "-".join(["compare", *(_slug(name) for name, _ in key)])
        stem = next(s for n in count(1) if (s := name if n == 1 else f"{name}-{n}") not in pairings)
        pairings[stem] = FieldPairing(stem, _each_deal_once(group))
    return sorted(pairings.values(), key=lambda pairing: -pairing.size)


def stronger_against_weaker(matches: Sequence[FieldMatch]) -> FieldPairing:
    """All matches with a clear difference in strength. Of three fields on a deal, the two furthest apart."""
    unequal = [m if m.gap > 0 else m.swapped() for m in matches if abs(m.gap) >= CLEARLY_STRONGER]
    kept = _each_deal_once(sorted(unequal, key=lambda match: -match.gap))
    in_order = sorted(kept, key=lambda match: match.fields[0].heading.order)
    return FieldPairing(ALL_UNEQUAL, tuple(in_order))


def _with_a_known_deal(fields: Sequence[Field]) -> set[tuple[int, int]]:
    """Positions of fields that have one in common."""
    found: set[tuple[int, int]] = set()
    by_deal: dict[str, list[int]] = {}
    for index, field in enumerate(fields):
        for board in field.boards.values():
            if board.deal_id:
                earlier = by_deal.setdefault(board.deal_id, [])
                for other in earlier[-_MOST_RIVALS:]:
                    found.add((other, index))
                earlier.append(index)
    return found


def _are_of_two_events(first: Field, second: Field) -> bool:
    return first.heading.address != second.heading.address


def _same_session(first: Field, second: Field) -> bool:
    times = (first.heading.time_of_day, second.heading.time_of_day)
    return first.heading.date == second.heading.date and (times[0] == times[1] or None in times)


def _each_deal_once(matches: Iterable[FieldMatch]) -> tuple[FieldMatch, ...]:
    """Drop every repeat of a deal, since the tests take each board as fresh evidence."""
    seen: set[object] = set()
    kept = []
    for match in matches:
        first, second = match.fields
        fresh = []
        for one, two in match.boards:
            deals = (one.deal_id or (first, one.number), two.deal_id or (second, two.number))
            if seen.isdisjoint(deals):
                seen.update(deals)
                fresh.append((one, two))
        if fresh:
            kept.append(FieldMatch(match.fields, tuple(fresh)))
    return tuple(kept)


def _identity(field: Field) -> tuple[str, str]:
    return plain_name(field.lasting_name).casefold(), field.heading.club_number or field.heading.club_name


def plain_name(name: str) -> str:
    """`Open Pairs` for `Monday Aft Open Pairs`."""
    return " ".join(_DAY_OR_TIME.sub("", name).split()) or name or "Game"


def _slug(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode("ascii")
    return "-".join(re.findall(r"[a-z0-9]+", letters[:30])) or "game"
