"""Which seats, across all of a club's games, are one person."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from acblmerge.model.people import Player, name_key

_PLACEHOLDER = re.compile(r"(guest|player|visitor|unknown)?[0-9]*")
_TITLES = {"jr", "sr", "ii", "iii", "dr", "mr", "mrs", "ms"}


class WhoIsWho:
    """A person is their ACBL number, or else their name with any national id.

    A name without a number joins its namesake when exactly one has a number. Names with no word in common
    under one number are different people: it belongs to the one who has used it most, and the other counts
    as having none. An alias makes two names one person, even if each has a number.
    """

    def __init__(self, players: Iterable[Player], aliases: Iterable[tuple[str, str]] = ()) -> None:
        """`players` are all the club's seats, from the earliest game."""
        self.aliases = {name_key(other): name for other, name in aliases}  # to show, by another's key
        games = Counter((p.first_name, p.last_name, p.number, p.national_id) for p in players)
        self.seats = [Player(first, last, number, national_id=id_) for first, last, number, id_ in games]
        names_under: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for seat, count in zip(self.seats, games.values(), strict=True):
            if typed_number(seat) and (name := self.name(seat)):
                names_under[typed_number(seat)][name] += count
        self._owners = {number: _owners_names(names) for number, names in names_under.items()}
        self._numbers: defaultdict[str, set[str]] = defaultdict(set)  # by name, before aliases
        for seat in self.seats:
            if number := self.number(seat):
                self._numbers[name_key(seat.name)].add(number)
        self._joined = {
            min(self._numbers[other]): min(self._numbers[name_key(name)])
            for other, name in self.aliases.items()
            if len(self._numbers[other]) == len(self._numbers[name_key(name)]) == 1
        }
        self._bearers: defaultdict[str, set[str]] = defaultdict(set)  # by name, after aliases
        for seat in self.seats:
            if number := self.number(seat):
                self._bearers[self.name(seat)].add(self._joined.get(number, number))

    def name(self, seat: Player) -> str:
        """Return the key of the seat's name after aliases, or "" for a blank or guest seat."""
        key = name_key(self.aliases.get(name_key(seat.name), seat.name))
        return "" if all(map(_PLACEHOLDER.fullmatch, key.split())) else key

    def person(self, seat: Player) -> str:
        """Return what tells this person from all others, or "" for nobody. It must never be published."""
        if number := self.number(seat):
            return self._joined.get(number, number)
        bearers = self._bearers.get(name := self.name(seat), ())
        return next(iter(bearers)) if len(bearers) == 1 else name

    def is_bare_surname(self, seat: Player) -> bool:
        """Whether it has no first name, no number and no alias to say whose it is."""
        return not seat.first_name and self.person(seat) == name_key(seat.name)

    def has_anothers_number(self, seat: Player) -> bool:
        return bool(typed_number(seat) in self._owners and self.name(seat) and not self.number(seat))

    def sharing_a_number(self) -> list[tuple[Player, Player]]:
        """Return each seat that has another's number, with a seat of the person to whom that belongs."""
        return [
            (seat, next(owner for owner in self.seats if self.number(owner) == typed_number(seat)))
            for seat in filter(self.has_anothers_number, self.seats)
        ]

    def has_namesakes(self, name: str) -> bool:
        """Whether people with different numbers bear this name, so that an alias cannot tell them apart."""
        return len(self._numbers.get(name_key(name), ())) > 1

    def number(self, seat: Player) -> str:
        """Return the number typed for this seat, or "" if it has none or that is another person's."""
        number = typed_number(seat)
        return number if self.name(seat) in self._owners.get(number, ()) else ""


def typed_number(seat: Player) -> str:
    """Return the seat's ACBL number, or else `#`, its national id and its name.

    Some programs give every visitor one id, so those only tell namesakes apart, and never join two names.
    """
    return seat.number or (seat.national_id and f"#{seat.national_id} {name_key(seat.name)}")


def _owners_names(games: Mapping[str, int]) -> set[str]:
    """Group the names under one number by their shared words, and return the group that played most."""
    groups: list[list[str]] = []
    for name in games:
        linked = [group for group in groups if any(_words(name) & _words(other) for other in group)]
        if linked:
            linked[0] += [name, *(other for group in linked[1:] for other in group)]
            groups = [group for group in groups if group not in linked[1:]]
        else:
            groups.append([name])
    return set(max(groups, key=lambda group: sum(games[name] for name in group)))


def _words(name: str) -> set[str]:
    """Return a name's words, without initials and titles. `De Luca` and `DeLuca` have one in common."""
    words = name.split()
    return {word for word in (*words, "".join(words[-2:]), "".join(words)) if len(word) > 1} - _TITLES
