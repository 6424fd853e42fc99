"""Names that may be one person. Old pages have no ACBL numbers, so each spelling counts as another player."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cache
from itertools import combinations, zip_longest

from acblmerge.merge.who_is_who import WhoIsWho
from acblmerge.model.events import TimeOfDay
from acblmerge.model.first_names import may_be_one_name
from acblmerge.model.people import Player, acbl_number, name_key
from acblmerge.model.summaries import Summary

_GENERATIONS = {"jr", "sr", "ii", "iii"}
_CUT_NAME = 21  # a report keeps 22 characters of a name, and the last may be a space
_SLIP = 0.8  # how alike two words must be: more so than Joan and John
_RARE = 2  # games under a name that may be a slip of the keys


@dataclass(frozen=True, slots=True)
class AlikeNames:
    other: str
    shown: str  # the one to keep: with a number, or else the more used
    other_games: int
    shown_games: int
    partner: str  # one with whom both have played; "" if there is none

    @property
    def evidence(self) -> str:
        """`played 2 and 31 games, both with Ann Abel`."""
        partner = f", both with {self.partner}" if self.partner else ""
        return f"played {self.other_games} and {self.shown_games} games{partner}"


@dataclass(eq=False, slots=True)
class _Person:
    id: str
    name: str
    words: list[str]
    sessions: set[tuple[dt.date, TimeOfDay | None]] = field(default_factory=set)
    partners: Counter["_Person"] = field(default_factory=Counter)

    @property
    def preference(self) -> tuple[object, ...]:
        has_first_name = len(self.words[0]) > 1
        return (bool(acbl_number(self.id)), has_first_name, len(self.sessions), len(self.name), self.name)


def alike_names(summaries: Iterable[Summary], who: WhoIsWho) -> list[AlikeNames]:
    """Return, by surname, the names that resemble just one other, and never played at the same time as it."""
    better: defaultdict[_Person, set[_Person]] = defaultdict(set)
    for one, other in _comparable(_people(summaries, who)):
        if _may_be_one(one, other):
            worse, best = sorted((one, other), key=lambda person: person.preference)
            better[worse].add(best)
    kept_as: dict[_Person, _Person] = {}
    joined: defaultdict[_Person, list[_Person]] = defaultdict(list)
    for person in sorted(better, key=lambda person: person.preference, reverse=True):
        shown, *rivals = {kept_as.get(each, each) for each in better[person]}
        if not rivals and all(person.sessions.isdisjoint(each.sessions) for each in (shown, *joined[shown])):
            kept_as[person] = shown
            joined[shown].append(person)
    return [
        AlikeNames(other.name, shown.name, len(other.sessions), len(shown.sessions), _partner(other, shown))
        for other, shown in sorted(kept_as.items(), key=lambda two: (two[1].words[::-1], two[0].name))
    ]


def _people(summaries: Iterable[Summary], who: WhoIsWho) -> list[_Person]:
    """Return those with a first name and a surname, whose name is theirs alone."""
    people: dict[str, _Person] = {}

    @cache
    def person_of(first_name: str, last_name: str, number: str, national_id: str) -> _Person | None:
        seat = Player(first_name, last_name, number, national_id=national_id)
        words, name = who.name(seat).split(), who.aliases.get(name_key(seat.name), seat.name)
        if len(words) < 2 or who.has_namesakes(seat.name):
            return None
        return people.setdefault(who.person(seat), _Person(who.person(seat), name, words))

    for summary in summaries:
        for standing in summary.standings:
            seated = [person_of(p.first_name, p.last_name, p.number, p.national_id) for p in standing.players]
            for person in filter(None, seated):
                person.sessions.add((summary.heading.date, summary.heading.time_of_day))
                person.partners.update(other for other in seated if other and other is not person)
    return list(people.values())


def _comparable(people: Iterable[_Person]) -> Iterator[tuple[_Person, _Person]]:
    """Yield the pairs that share a surname, a first name and the surname's initial, or all their letters."""
    groups: defaultdict[tuple[str, str], list[_Person]] = defaultdict(list)
    for person in people:
        first, *_, last = person.words
        for key in (("", last), (first, person.words[1][0]), ("".join(sorted("".join(person.words))), "")):
            groups[key].append(person)
    for group in groups.values():
        yield from combinations(group, 2)


def _may_be_one(one: _Person, other: _Person) -> bool:
    ours, theirs = one.words, other.words
    if acbl_number(one.id) and acbl_number(other.id):
        return False
    if ours == theirs or _GENERATIONS & ({*ours} ^ {*theirs}) or not one.sessions.isdisjoint(other.sessions):
        return False
    if "".join(ours) == "".join(theirs) or sorted(ours) == sorted(theirs):
        return True
    short, long = sorted((one.name, other.name), key=len)
    if len(short) >= _CUT_NAME and long.startswith(short):
        return True
    if ours[-1] == theirs[-1] and may_be_one_name(ours[0], theirs[0]):
        return len(ours) == 2 or len(theirs) == 2 or may_be_one_name(ours[1], theirs[1])
    return _is_slip(one, other)


def _is_slip(one: _Person, other: _Person) -> bool:
    """Say whether one name is probably the other, mistyped.

    Two people's names may well differ by a letter, so one must be rare, or they must share a partner.
    """
    differing = [words for words in zip_longest(one.words, other.words, fillvalue="") if len({*words}) > 1]
    return (
        len(differing) == 1
        and SequenceMatcher(None, *differing[0]).ratio() > _SLIP
        and (min(len(one.sessions), len(other.sessions)) <= _RARE or bool(_partner(one, other)))
    )


def _partner(one: _Person, other: _Person) -> str:
    return next((person.name for person, _ in (one.partners & other.partners).most_common(1)), "")
