"""What may be published about each of a club's people."""

import hashlib
import hmac
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

from msgspec import structs

from acblmerge.analysis.strength import strength, with_strength
from acblmerge.archive.games import Archive
from acblmerge.archive.state import replay
from acblmerge.build.censor import Censor
from acblmerge.build.doubts import is_accepted
from acblmerge.build.hidden_people import HiddenPeople
from acblmerge.merge.who_is_who import WhoIsWho
from acblmerge.model.events import Event
from acblmerge.model.held_boards import with_published_boards
from acblmerge.model.people import HOLDING_STEPS, WITHHELD, KnownAs, Player, acbl_number, name_key
from acblmerge.model.summaries import Standing, Summary, summarise
from acblmerge.readers.sources import read_source
from acblmerge.settings.schedule import ClubSchedule
from acblmerge.settings.values import Settings
from acblmerge.support.problems import Problem, Remedy, Severity


class People:
    """Gives each seat, summary and setting as it may be published: no ACBL numbers, and no hidden names."""

    def __init__(self, players: Sequence[Player], settings: Settings, archive: Archive | None = None) -> None:
        """Take all the club's seats, from the earliest game. Those hidden in its log stay so."""
        self._settings, self.state = settings, archive.state if archive else replay({})
        self.who = who = WhoIsWho(players, settings.aliases)
        entries = dict.fromkeys(settings.hide, KnownAs()) | dict(self.state.hidden)
        self.hidden = hidden = HiddenPeople(who, entries)
        sharing = who.sharing_a_number()
        if archive and entries:
            # Games that are off the site may say more of someone who is hidden.
            withdrawn = _players_of({game.results_file for game in archive.withdrawn().values()})
            if hidden.known_as != self.state.hidden:
                former = [*withdrawn, *_players_of(archive.earlier_results())]
                self.hidden = hidden = HiddenPeople(who, entries, former)
            ever = WhoIsWho([*players, *withdrawn], settings.aliases).sharing_a_number() if withdrawn else []
            sharing += [two for two in ever if any(map(hidden.covers, two))]
        asked = [(two, _shared_number(*two)) for two in sharing]
        asked += [(two, _misspelt(*two)) for two in hidden.misspelt()]
        self._maybe_one = [(two, doubt) for two, doubt in asked if not self.is_accepted(doubt)]
        # Until the director says that two such people are indeed two, to hide one is to hide both.
        either = (two for two, _ in self._maybe_one if any(map(hidden.covers, two)))
        self._withheld = hidden.people | {who.person(seat) for two in either for seat in two}
        shown = [seat for seat in who.seats if who.person(seat) not in self._withheld]
        self.shown_names = {name for seat in shown for name in (name_key(seat.name), who.name(seat))}
        self.withheld_names = hidden.names.union(map(who.name, {*who.seats} - {*shown}))
        self.censor = Censor(self.hidden.names, self.shown_names)
        self._ids = self._make_ids()
        self._photos: Mapping[str, str] = {}
        self._published: dict[Hashable, Player] = {}

    def is_accepted(self, doubt: Problem) -> bool:
        return is_accepted(doubt, self.state.accepted)

    def doubts(self, summaries: Collection[Summary], recent: Collection[Summary]) -> Iterator[Problem]:
        """Yield the unanswered questions about the players of the `recent` games, and about every note."""
        if self._maybe_one:
            names = {player.name for player in players_in(recent)}
            for (seat, other), doubt in self._maybe_one:
                if seat.name in names or (other.name in names and self.hidden.covers(seat)):
                    is_withheld = self.who.person(seat) in self._withheld
                    yield replace(doubt, remedy=Remedy.SHOW_ANYWAY) if is_withheld else doubt
        notice = self.censor.surname_doubt("The notice", self._settings.notice.text)
        yield from (doubt for doubt in notice if not self.is_accepted(doubt))
        for summary in summaries:
            yield from filter(None, (self._doubt_about(summary, *note) for note in summary.notes))

    def shown_numbers(self) -> dict[str, str]:
        """Map the ACBL number of everyone who is not hidden to their public id."""
        return {who: id_ for who, id_ in self._ids.items() if acbl_number(who) and who not in self._withheld}

    def use_photos(self, photos: Mapping[str, str]) -> None:
        """Take each photo's path within the site, by public id."""
        self._photos = photos
        self._published.clear()

    def published(self, player: Player) -> Player:
        # A holding changes with every game, so unless it is shown only its step tells two seats apart.
        holding = player.masterpoints if self._settings.show_masterpoints else _step(player.masterpoints)
        seat = (player.first_name, player.last_name, player.number, player.national_id, holding)
        if (known := self._published.get(seat)) is None:
            known = self._published[seat] = self._publish(player)
        return known

    def published_event(self, event: Event) -> Event:
        return with_published_names(event, self.published_summary(summarise(event)))

    def published_summary(self, summary: Summary) -> Summary:
        """Return it with no number or hidden name: in its seats, its name, its notes or its director."""
        standings = tuple(map(self._published_standing, summary.standings))
        if not self.hidden.known_as:
            return replace(summary, standings=standings)
        heading, director, censored = summary.heading, summary.director, self.censor.without_names
        field_strength = summary.field_strength
        if self._settings.show_masterpoints:
            # With everyone else's holding on the page, the mean would give the hidden one away.
            seats = zip(summary.standings, standings, strict=True)
            field_strength = strength(
                p for read, shown in seats for p in with_hidden_withheld(read.players, shown.players)
            )
        return replace(
            summary,
            heading=replace(heading, name=censored(heading.name), club_name=censored(heading.club_name)),
            renamed_from=censored(summary.renamed_from),
            standings=standings,
            field_strength=field_strength,
            director="" if censored(director) != director or self.censor.surname_in(director) else director,
            notes=tuple(
                (board, censored(text))
                for board, text in summary.notes
                if not self._doubt_about(summary, board, text)
            ),
        )

    def published_settings(self) -> Settings:
        """Return the settings with no hidden name in the notice, a series or a game to come."""
        settings, schedule, censored = self._settings, self._settings.schedule, self.censor.without_names
        return replace(
            settings,
            notice=replace(settings.notice, text=censored(settings.notice.text)),
            series=tuple(
                replace(s, name=censored(s.name), named_in_print=censored(s.named)) for s in settings.series
            ),
            tournaments=tuple(replace(each, name=censored(each.name)) for each in settings.tournaments),
            schedule=ClubSchedule(
                tuple(replace(game, name=censored(game.name)) for game in schedule.weekly),
                tuple(replace(game, name=censored(game.name)) for game in schedule.extra),
                tuple(replace(days, reason=censored(days.reason)) for days in schedule.cancelled),
            ),
        )

    def _published_standing(self, standing: Standing) -> Standing:
        players = tuple(map(self.published, standing.players))
        if standing.score is None:
            # A pair that an old page does not list has only the traveller's surnames, which are nobody's.
            players = tuple(
                structs.replace(shown, person="", photo="") if self.who.is_bare_surname(seat) else shown
                for seat, shown in zip(standing.players, players, strict=True)
            )
        return structs.replace(standing, players=players)

    def _doubt_about(self, summary: Summary, board: int, note: str) -> Problem | None:
        if not (surname := self.censor.surname_in(self.censor.without_names(note))):
            return None
        doubt = Problem(
            Severity.WARNING,
            "surname-in-note",
            f"The note on {f'board {board} of ' if board else ''}{summary.address} is left out, because "
            f"{surname} is a hidden player's surname: “{note}”. Reword it.",
            Remedy.SHOW_ANYWAY,
        )
        return None if self.is_accepted(doubt) else doubt

    def _make_ids(self) -> dict[str, str]:
        """Return each person's public id. People link to these, so the rule must never change."""
        key, ids, names = self._settings.key.encode("utf-8"), {}, dict[str, str]()
        for seat in self.who.seats:
            names.setdefault(self.who.person(seat), self.who.name(seat))
        names.pop("", None)
        namesakes: Counter[str] = Counter()
        for who, name in names.items():
            namesakes[name] += 1
            if key:
                is_by_name = who.startswith("#") and namesakes[name] == 1 and name not in names
                id_ = hmac.digest(key, (name if is_by_name else who).encode("utf-8"), "sha256").hex()
            else:
                # Never the number: a plain hash of seven digits is undone by trying them all.
                id_ = hashlib.sha256(f"{name}/{namesakes[name]}".encode()).hexdigest()
            ids[who] = f"hidden-{id_[12:24]}" if who in self._withheld else id_[:12]
        return ids

    def _publish(self, player: Player) -> Player:
        who = self.who.person(player)
        holding = None if self.who.has_anothers_number(player) else player.masterpoints
        person, step = self._ids.get(who, ""), _step(holding)
        is_member = bool(acbl_number(who))
        if who in self._withheld:
            return Player("", WITHHELD, person=person, hidden=True, holding_step=step, is_member=is_member)
        first_name, last_name = player.first_name, player.last_name
        if alias := self.who.aliases.get(name_key(player.name)):
            first_name, _, last_name = alias.rpartition(" ")
        return Player(
            first_name,
            last_name,
            masterpoints=holding if self._settings.show_masterpoints and person else None,
            person=person,
            photo=self._photos.get(person, ""),
            holding_step=step,
            is_member=is_member,
            typed_name=player.name if alias and name_key(alias) != name_key(player.name) else "",
        )


def players_in(summaries: Iterable[Summary]) -> list[Player]:
    return [player for summary in summaries for standing in summary.standings for player in standing.players]


def _players_of(files: Iterable[Path]) -> list[Player]:
    events = (event for path in sorted(files) for event in read_source(path).events)
    return [player for event in events for entry in event.entries for player in entry.players]


def _step(holding: Decimal | None) -> int | None:
    return None if holding is None else HOLDING_STEPS[max(0, bisect_right(HOLDING_STEPS, int(holding)) - 1)]


def _shared_number(seat: Player, owner: Player) -> Problem:
    one, other = sorted((seat.name, owner.name))
    return Problem(
        Severity.WARNING,
        "number-shared",
        f"{one} and {other} have played under one number, and are counted as two people. If they are one, "
        "join the names under Players, or under `aliases:` in club.yaml.",
        Remedy.ACCEPT,
    )


def _misspelt(seat: Player, hidden: Player) -> Problem:
    return Problem(
        Severity.WARNING,
        "may-be-hidden",
        f"{seat.name} is hidden too, in case that is {hidden.name}, spelled another way. If it is, join the "
        "names under Players, or under `aliases:` in club.yaml.",
        Remedy.ACCEPT,
    )


def with_published_names(event: Event, published: Summary) -> Event:
    """Give an event the names, words and boards that its summary was allowed, and no others."""
    event = with_published_boards(event, published)
    entries = event.entries
    if published.field_strength != event.field_strength:
        withheld = (
            structs.replace(e, players=with_hidden_withheld(e.players, s.players), strength=None, seed=None)
            for e, s in zip(entries, published.standings, strict=True)
        )
        entries = with_strength(replace(event, entries=tuple(withheld))).entries
    return replace(
        event.with_notes(published.notes),
        heading=published.heading,
        # A team is often named after one of its players.
        entries=tuple(
            structs.replace(e, players=s.players, name="" if any(p.hidden for p in s.players) else e.name)
            for e, s in zip(entries, published.standings, strict=True)
        ),
        director=published.director,
        renamed_from=published.renamed_from,
        field_strength=published.field_strength,
    )


def with_hidden_withheld(seats: Iterable[Player], published: Iterable[Player]) -> tuple[Player, ...]:
    return tuple(shown if shown.hidden else seat for seat, shown in zip(seats, published, strict=True))
