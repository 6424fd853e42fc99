"""Who is who across a club's games, and what may be published about each."""

import difflib
import hashlib
import hmac
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from itertools import combinations

from acblmerge.model.events import Event
from acblmerge.model.people import Player, acbl_number, name_key
from acblmerge.model.summaries import Summary, summarise
from acblmerge.settings.values import Settings
from acblmerge.support.problems import Problems

WITHHELD = "Name withheld"
_PLACEHOLDER = re.compile(r"(guest|player|visitor|unknown)?[0-9]*")
_WORD = re.compile(r"\w[\w'’]*")
_CUT_LENGTHS = (16, 22)  # a game file keeps 16 characters of each name, and a report 22 of both together

_key = cache(name_key)


class People:
    """A person is their ACBL number, else their name.

    A name without a number joins its namesake when exactly one has a number. Internally a person goes by
    that number or by the key of that name; neither is ever published.
    """

    def __init__(self, players: Iterable[Player], settings: Settings) -> None:
        """`players` are all the club's seats, from the earliest game."""
        self._settings = settings
        self._aliases = {_key(other): name for other, name in settings.aliases}
        seats = list({(p.first_name, p.last_name, p.number): p for p in players}.values())
        self._numbers: dict[str, set[str]] = defaultdict(set)
        for seat in seats:
            if seat.number and (name := self._name(seat)):
                self._numbers[name].add(seat.number)
        self._first_names: dict[str, str] = {}
        for seat in seats:
            if name := self._name(seat):
                self._first_names.setdefault(self._identity(seat), name)
        self._unmatched: list[str] = []
        self._hidden_names: set[str] = set()
        self._hidden = self._find_hidden(seats)
        self._ids = self._make_ids()
        self._photos: Mapping[str, str] = {}
        self._published: dict[Player, Player] = {}

    def shown_numbers(self) -> dict[str, str]:
        """Map the ACBL number of everyone who is not hidden to their public id."""
        return {who: id_ for who, id_ in self._ids.items() if acbl_number(who) and who not in self._hidden}

    def use_photos(self, photos: Mapping[str, str]) -> None:
        """Take each photo's path within the site, by public id."""
        self._photos = photos
        self._published.clear()

    def published(self, player: Player) -> Player:
        if (known := self._published.get(player)) is None:
            known = self._published[player] = self._publish(player)
        return known

    def published_event(self, event: Event) -> Event:
        return with_published_names(event, self.published_summary(summarise(event)))

    def published_summary(self, summary: Summary) -> Summary:
        """A game may be named in someone's honour, and a hidden player may direct."""
        standings = tuple(
            s._replace(players=tuple(map(self.published, s.players))) for s in summary.standings
        )
        heading = replace(summary.heading, name=self._without_hidden_names(summary.heading.name))
        director = summary.director
        if self._is_hidden_name(director) or self._without_hidden_names(director) != director:
            director = ""
        return replace(summary, heading=heading, standings=standings, director=director)

    def check_hide_list(self, problems: Problems, *, every_entry: bool = True) -> None:
        """Warn of an entry that looks misspelt. With `every_entry`, note the others that match nobody."""
        for entry in self._unmatched:
            start = f"club.yaml: `hide:` lists {entry}, who is in none of these games."
            if close := difflib.get_close_matches(_key(entry), self._first_names.values(), n=1, cutoff=0.85):
                problems.warn(
                    "hide-unmatched", f"{start} If you mean {close[0].title()}, correct the spelling."
                )
            elif every_entry:
                problems.note("hide-unmatched", f"{start} Check the spelling if they have played.")

    def _is_hidden_name(self, text: str) -> bool:
        return _words(self._name(Player("", text))) in self._hidden_names

    def _without_hidden_names(self, text: str) -> str:
        """Only full names are sought: a surname alone may be an ordinary word."""
        words = _WORD.finditer(text) if self._hidden_names else ()
        for first, last in combinations(words, 2):
            name = re.sub(r"['’][sS]$", "", text[first.start() : last.end()])
            if self._is_hidden_name(name):
                rest = text[first.start() + len(name) :]
                return text[: first.start()] + WITHHELD + self._without_hidden_names(rest)
        return text

    def _name(self, player: Player) -> str:
        """The key of the name after aliases; "" for a blank or guest seat."""
        key = _key(self._aliases.get(_key(player.name), player.name))
        return "" if all(map(_PLACEHOLDER.fullmatch, key.split())) else key

    def _identity(self, player: Player) -> str:
        if player.number:
            return player.number
        name = self._name(player)
        numbers = self._numbers.get(name, ())
        return next(iter(numbers)) if len(numbers) == 1 else name

    def _find_hidden(self, seats: list[Player]) -> set[str]:
        """Hide each listed person under every spelling, and any seat without a number that could be them."""
        hidden: set[str] = set()
        for entry in self._settings.hide:
            if number := acbl_number(entry):
                found = {seat.number for seat in seats if seat.number == number}
            else:
                name = self._name(Player("", entry))
                self._hidden_names.add(_words(name))
                found = {self._identity(seat) for seat in seats if self._is_called(seat, name)}
            if not found:
                self._unmatched.append(entry)
            hidden |= found
        names = {self._name(seat) for seat in seats if self._identity(seat) in hidden}
        self._hidden_names = (self._hidden_names | set(map(_words, names))) - {""}
        unnumbered = [seat for seat in seats if not seat.number]
        return hidden | {self._identity(s) for name in names for s in unnumbered if self._is_called(s, name)}

    def _is_called(self, seat: Player, name: str) -> bool:
        own = self._name(seat)
        if not own or not name:
            return False
        cut_short = len(seat.last_name) in _CUT_LENGTHS or len(seat.name) in _CUT_LENGTHS
        return _words(own) == _words(name) or (cut_short and name.startswith(own))

    def _make_ids(self) -> dict[str, str]:
        ids = {}
        namesakes: Counter[str] = Counter()
        for position, (who, name) in enumerate(self._first_names.items()):
            namesakes[name] += 1
            if who in self._hidden:
                ids[who] = f"hidden-{position}"
            elif self._settings.key:
                ids[who] = hmac.digest(
                    self._settings.key.encode("utf-8"), who.encode("utf-8"), "sha256"
                ).hex()[:12]
            else:
                # Never the number: a plain hash of seven digits is undone by trying them all.
                ids[who] = hashlib.sha256(f"{name}/{namesakes[name]}".encode()).hexdigest()[:12]
        return ids

    def _publish(self, player: Player) -> Player:
        who = self._identity(player)
        person = self._ids.get(who, "")
        if who in self._hidden:
            return Player("", WITHHELD, person=person, hidden=True)
        first_name, last_name = player.first_name, player.last_name
        if alias := self._aliases.get(_key(player.name)):
            first_name, _, last_name = alias.rpartition(" ")
        masterpoints = player.masterpoints if self._settings.show_masterpoints else None
        return Player(first_name, last_name, "", masterpoints, person, photo=self._photos.get(person, ""))


def with_published_names(event: Event, published: Summary) -> Event:
    """Give an event the names that its summary was allowed, and no others."""
    seated = zip(event.entries, published.standings, strict=True)
    entries = tuple(
        # A team is often named after one of its players.
        replace(entry, players=s.players, name="" if any(p.hidden for p in s.players) else entry.name)
        for entry, s in seated
    )
    return replace(event, heading=published.heading, entries=entries, director=published.director)


def people_of(summaries: Iterable[Summary], settings: Settings) -> People:
    return People((p for summary in summaries for s in summary.standings for p in s.players), settings)


@cache
def _words(name: str) -> str:
    """A name key with its words in order, so that `Abel, Ann` is `Ann Abel`."""
    return " ".join(sorted(name.split()))
