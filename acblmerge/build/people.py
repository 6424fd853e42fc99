"""Who is who across a club's games, and what may be published about each."""

import difflib
import hashlib
import hmac
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from functools import cache

from msgspec import structs

from acblmerge.analysis.strength import strength, with_strength
from acblmerge.model.events import Event
from acblmerge.model.people import KnownAs, Player, acbl_number, name_key
from acblmerge.model.summaries import Summary, summarise
from acblmerge.settings.schedule import ClubSchedule
from acblmerge.settings.values import Settings
from acblmerge.support.problems import Problems

WITHHELD = "Name withheld"
_PLACEHOLDER = re.compile(r"(guest|player|visitor|unknown)?[0-9]*")
_WORD = re.compile(r"\w[\w'’]*")
_MOST_SUGGESTED = 3
_MOST_WORDS = 6  # in one name
_SURNAME_START = 4  # this many letters after a first name are enough to know someone by
_CUT_LENGTHS = (16, 22)  # a game file keeps 16 characters of each name, and a report 22 of both together

_key = cache(name_key)


class People:
    """A person is their ACBL number, else their name.

    A name without a number joins its namesake when exactly one has a number. Internally a person goes by
    that number or by the key of that name; neither is ever published.
    """

    def __init__(
        self,
        players: Iterable[Player],
        settings: Settings,
        remembered: Mapping[str, KnownAs] | None = None,
        former_seats: Iterable[Player] = (),
    ) -> None:
        """`players` are all the club's seats, from the earliest game.

        The last two tie hidden people to names and numbers that the games on the site no longer do.
        """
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
        self._spellings = {name: seat.name for seat in seats if (name := _key(seat.name))}
        every_seat, remembered = [*seats, *former_seats], remembered or {}
        self.hidden = {e: self._known_as(e, every_seat, remembered.get(e, KnownAs())) for e in settings.hide}
        found = {e: [s for s in seats if self._is_hidden(s, person)] for e, person in self.hidden.items()}
        self._unmatched = [entry for entry, own in found.items() if not own]
        self._hidden = {self._identity(seat) for own in found.values() for seat in own}
        self._hidden_names = {name for person in self.hidden.values() for name in person.names}
        self._hidden_words = set(map(_words, self._hidden_names))
        self._censored: dict[str, str] = {}
        self._ids = self._make_ids()
        self._photos: Mapping[str, str] = {}
        self._published: dict[Hashable, Player] = {}

    def shown_numbers(self) -> dict[str, str]:
        """Map the ACBL number of everyone who is not hidden to their public id."""
        return {who: id_ for who, id_ in self._ids.items() if acbl_number(who) and who not in self._hidden}

    def use_photos(self, photos: Mapping[str, str]) -> None:
        """Take each photo's path within the site, by public id."""
        self._photos = photos
        self._published.clear()

    def published(self, player: Player) -> Player:
        # A holding changes with every game, and would make each seat a stranger.
        seat = (
            player
            if self._settings.show_masterpoints
            else (player.first_name, player.last_name, player.number)
        )
        if (known := self._published.get(seat)) is None:
            known = self._published[seat] = self._publish(player)
        return known

    def published_event(self, event: Event) -> Event:
        return with_published_names(event, self.published_summary(summarise(event)))

    def published_summary(self, summary: Summary) -> Summary:
        """A game may be named in someone's honour, and a hidden player may direct."""
        standings = tuple(
            structs.replace(s, players=tuple(map(self.published, s.players))) for s in summary.standings
        )
        if not self._hidden_names and not self._hidden:
            return replace(summary, standings=standings)
        heading, censored = summary.heading, self._without_hidden_names
        field_strength = summary.field_strength
        if self._settings.show_masterpoints:
            # With everyone else's holding on the page, the mean would give the hidden one away.
            seats = zip(summary.standings, standings, strict=True)
            field_strength = strength(
                p for own, shown in seats for p in _without_hidden(own.players, shown.players)
            )
        return replace(
            summary,
            heading=replace(heading, name=censored(heading.name), club_name=censored(heading.club_name)),
            renamed_from=censored(summary.renamed_from),
            standings=standings,
            field_strength=field_strength,
            director=summary.director if censored(summary.director) == summary.director else "",
            notes=tuple((board, censored(text)) for board, text in summary.notes),
        )

    def published_settings(self) -> Settings:
        """A series, or a game to come, may be named in someone's honour too."""
        settings, schedule, censored = self._settings, self._settings.schedule, self._without_hidden_names
        return replace(
            settings,
            series=tuple(replace(s, name=censored(s.name), named=censored(s.named)) for s in settings.series),
            schedule=ClubSchedule(
                tuple(replace(game, name=censored(game.name)) for game in schedule.weekly),
                tuple(replace(game, name=censored(game.name)) for game in schedule.extra),
                tuple(replace(days, reason=censored(days.reason)) for days in schedule.cancelled),
            ),
        )

    def is_anybody(self, entry: str) -> bool:
        """Whether this entry of `hide:` is somebody in these games."""
        return entry not in self._unmatched

    def names_like(self, entry: str) -> list[str]:
        """The players that an entry may mean, if it is misspelt or is only a part of a name."""
        key = _key(entry)
        close = difflib.get_close_matches(key, self._spellings, n=_MOST_SUGGESTED, cutoff=0.8)
        close += [
            name
            for name in self._spellings
            if all(difflib.get_close_matches(word, name.split(), cutoff=0.85) for word in key.split())
        ]
        return [self._spellings[name] for name in dict.fromkeys(close)][:_MOST_SUGGESTED] if key else []

    def check_hide_list(self, problems: Problems, *, every_entry: bool = True) -> None:
        """Warn of an entry that looks misspelt. With `every_entry`, note the others that match nobody."""
        for entry in self._unmatched:
            start = f"club.yaml: `hide:` lists {entry}, who is in none of these games, so nobody is hidden."
            if close := self.names_like(entry):
                problems.warn(
                    "hide-unmatched", f"{start} Do you mean {' or '.join(close)}? Give the name in full."
                )
            elif every_entry:
                problems.note("hide-unmatched", f"{start} Check the spelling if they have played.")

    def _is_hidden_name(self, text: str, *, ends_the_text: bool) -> bool:
        """ACBLscore cuts a director's name, and an event's, wherever its box ends."""
        name = self._name(Player("", text))
        least = 1 if ends_the_text else _SURNAME_START
        is_long_enough = len(name.partition(" ")[2]) >= least
        return _words(name) in self._hidden_words or (
            is_long_enough and any(hidden.startswith(name) for hidden in self._hidden_names)
        )

    def _without_hidden_names(self, text: str) -> str:
        """Only names with both parts are sought: a surname alone may be an ordinary word."""
        if (known := self._censored.get(text)) is None:
            known = self._censored[text] = self._censor(text)
        return known

    def _censor(self, text: str) -> str:
        words = list(_WORD.finditer(text))
        for start, first in enumerate(words):
            for last in reversed(words[start + 1 : start + _MOST_WORDS]):
                name = re.sub(r"['’][sS]$", "", text[first.start() : last.end()])
                if self._is_hidden_name(name, ends_the_text=last is words[-1]):
                    return text[: first.start()] + WITHHELD + self._censor(text[first.start() + len(name) :])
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

    def _known_as(self, entry: str, seats: list[Player], earlier: KnownAs) -> KnownAs:
        """A name hides all its bearers. A number hides its seats, and any without one that may be them."""
        numbers, names = set(earlier.numbers), set(earlier.names)
        if number := acbl_number(entry):
            numbers.add(number)
        elif name := self._name(Player("", entry)):
            names |= {name, _key(entry)}
        for seat in seats if not number else ():
            if self._is_called(seat, self._name(Player("", entry))):
                numbers |= {seat.number} - {""}
                names |= {self._name(seat), _key(seat.name)}
        for seat in seats:
            if seat.number in numbers and (name := self._name(seat)):
                names |= {name, _key(seat.name)}
        names |= {other for other, shown in self._aliases.items() if _key(shown) in names}
        return KnownAs(tuple(sorted(names)), tuple(sorted(numbers)))

    def _is_hidden(self, seat: Player, person: KnownAs) -> bool:
        if seat.number:
            return seat.number in person.numbers
        return _key(seat.name) in person.names or any(self._is_called(seat, name) for name in person.names)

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
    """Give an event the names and words that its summary was allowed, and no others."""
    seated = list(zip(event.entries, published.standings, strict=True))
    if published.field_strength != event.field_strength:
        entries = (
            structs.replace(e, players=_without_hidden(e.players, s.players), strength=None, seed=None)
            for e, s in seated
        )
        seated = list(
            zip(
                with_strength(replace(event, entries=tuple(entries))).entries,
                published.standings,
                strict=True,
            )
        )
    return replace(
        event.with_notes(published.notes),
        heading=published.heading,
        # A team is often named after one of its players.
        entries=tuple(
            structs.replace(e, players=s.players, name="" if any(p.hidden for p in s.players) else e.name)
            for e, s in seated
        ),
        director=published.director,
        renamed_from=published.renamed_from,
        field_strength=published.field_strength,
    )


def _without_hidden(seats: Iterable[Player], published: Iterable[Player]) -> tuple[Player, ...]:
    return tuple(shown if shown.hidden else seat for seat, shown in zip(seats, published, strict=True))


@cache
def _words(name: str) -> str:
    """A name key with its words in order, so that `Abel, Ann` is `Ann Abel`."""
    return " ".join(sorted(name.split()))
