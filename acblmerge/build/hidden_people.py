"""Ties each entry of `hide:` to the people whom it means, and finds those whom it may have missed."""

import difflib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from acblmerge.merge.who_is_who import WhoIsWho, typed_number
from acblmerge.model.first_names import may_be_one_name
from acblmerge.model.people import KnownAs, Player, acbl_number, name_key

_CUT_LENGTHS = (16, 22)  # a game file keeps 16 characters of each name, and a report 22 of both together
_SLIP = 0.9  # how alike two names are if they differ by about a letter


class HiddenPeople:
    """A name hides all its bearers. A number hides its owner, and any seat without one that may be her."""

    def __init__(self, who: WhoIsWho, entries: Mapping[str, KnownAs], former: Iterable[Player] = ()) -> None:
        """`entries` come with what is already known of each. `former` seats are in games off the site."""
        self._who = who
        every_seat = [*who.seats, *former]
        self.known_as = {entry: self._known_as(entry, known, every_seat) for entry, known in entries.items()}
        self.seats = {
            entry: [seat for seat in who.seats if self._is_hidden(seat, known)]
            for entry, known in self.known_as.items()
        }
        self.people = {who.person(seat) for seats in self.seats.values() for seat in seats} - {""}
        self.names = {name for known in self.known_as.values() for name in known.names}

    def covers(self, seat: Player) -> bool:
        """Say whether a seat is a hidden person's, even one in a game that is off the site."""
        is_named = any(self._is_hidden(seat, known) for known in self.known_as.values())
        return is_named or self._who.person(seat) in self.people

    def names_of(self, entry: str) -> list[str]:
        """Return the names, as typed in the games, of those whom this entry hides."""
        return list(dict.fromkeys(seat.name for seat in self.seats[entry] if seat.name))

    def near(self, entry: str) -> list[Player]:
        """Return those whom an entry that is nobody's name or number may have meant, the likeliest first."""
        known, number, name = self.known_as[entry], acbl_number(entry), self._who.name
        if self.seats[entry] or (known.names and known.numbers):
            return []
        near = {
            self._who.person(seat): seat
            for seat in self._shown_seats()
            if (_is_mistyped(number, seat.number) if number else _is_like(name_key(entry), name(seat)))
        }
        return sorted(near.values(), key=lambda seat: -_likeness(name_key(entry), name(seat)))

    def misspelt(self) -> Iterator[tuple[Player, Player]]:
        """Yield each seat that may be a hidden person's, typed a little differently, with one of her own."""
        who = self._who
        for entry, her_seats in self.seats.items():
            known = self.known_as[entry]
            for seat in self._shown_seats() if her_seats else ():
                is_another = known.numbers and who.number(seat)
                if not is_another and any(_is_slip(name, who.name(seat)) for name in known.names):
                    yield seat, her_seats[0]

    def _shown_seats(self) -> list[Player]:
        who = self._who
        return [seat for seat in who.seats if who.name(seat) and who.person(seat) not in self.people]

    def _known_as(self, entry: str, earlier: KnownAs, seats: list[Player]) -> KnownAs:
        who, numbers, names = self._who, set(earlier.numbers), set(map(name_key, earlier.names))
        if number := acbl_number(entry):
            numbers.add(number)
        elif name := who.name(Player("", entry)):
            called = [seat for seat in seats if self._is_called(seat, name)]
            numbers |= {typed_number(seat) for seat in called if not who.has_anothers_number(seat)} - {""}
            names |= {name, name_key(entry), *(name_key(seat.name) for seat in called)}
        people = {who.person(seat) for seat in who.seats if who.number(seat) in numbers}
        numbers |= {who.number(seat) for seat in who.seats if who.person(seat) in people} - {""}
        for seat in seats:
            if typed_number(seat) in numbers and who.name(seat) and not who.has_anothers_number(seat):
                names |= {who.name(seat), name_key(seat.name)}
        names |= {other for other, shown in who.aliases.items() if name_key(shown) in names}
        return KnownAs(tuple(sorted(names)), tuple(sorted(numbers)))

    def _is_hidden(self, seat: Player, known: KnownAs) -> bool:
        if number := self._who.number(seat):
            return number in known.numbers
        return name_key(seat.name) in known.names or any(self._is_called(seat, name) for name in known.names)

    def _is_called(self, seat: Player, name: str) -> bool:
        if not (seat_name := self._who.name(seat)) or not name:
            return False
        cut_short = len(seat.last_name) in _CUT_LENGTHS or len(seat.name) in _CUT_LENGTHS
        return in_any_order(seat_name) == in_any_order(name) or (cut_short and name.startswith(seat_name))


@cache
def in_any_order(name: str) -> str:
    """Return a name's key with its words sorted, so that `Abel, Ann` is `Ann Abel`."""
    return " ".join(sorted(name.split()))


def _is_slip(name: str, other: str) -> bool:
    """Whether two names differ only by a slip of the keys, a middle name, or a short form of the first."""
    fewer, more = sorted((name.split(), other.split()), key=len)
    if len(fewer) < 2:
        return [other] == name.split()[-1:]  # an old page may give a pair's surnames alone
    is_short_form = fewer[-1] == more[-1] and may_be_one_name(fewer[0], more[0])
    return is_short_form or {*fewer} <= {*more} or _likeness(name, other) >= _SLIP


def _is_like(entry: str, name: str) -> bool:
    """Whether an entry that is nobody's name may mean this one. With the surname, it may be a nickname."""
    words, theirs = entry.split(), name.split()
    is_a_part = all(difflib.get_close_matches(word, theirs, cutoff=0.8) for word in words)
    return bool(words) and (theirs[-1] in words or is_a_part or _likeness(entry, name) >= 0.8)


def _is_mistyped(number: str, other: str) -> bool:
    """Whether one digit is wrong, or two have changed places."""
    wrong = sum(one != two for one, two in zip(number, other, strict=False))
    return bool(other) and (wrong == 1 or (wrong == 2 and sorted(number) == sorted(other)))


def _likeness(name: str, other: str) -> float:
    matcher = difflib.SequenceMatcher(None, in_any_order(name), in_any_order(other))
    return matcher.ratio() if matcher.quick_ratio() > 0.7 else 0.0
