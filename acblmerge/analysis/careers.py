"""Each player's games, and what they add up to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

import msgspec

from acblmerge.model.events import Heading, Kind, Scoring
from acblmerge.model.people import Player, name_key
from acblmerge.model.summaries import Standing, Summary
from acblmerge.model.tallies import Aspect, Tally

DAYS_BETWEEN_SESSIONS = 35  # at most; a club may play an event's sessions a week or a month apart
_MATCHPOINTS, _TEAMS = Scoring.MATCHPOINTS, Kind.TEAMS  # an enum's members are slow to look up


# A Struct because an archive has hundreds of thousands, and it is the quickest to make.
class Appearance(msgspec.Struct, frozen=True, gc=False):
    """One player in one session."""

    summary: Summary
    standing: Standing
    player: Player
    percent: Decimal | None  # if it is one to average
    carried: bool = False  # the award is part of a later session's, and is counted there

    @property
    def companions(self) -> list[Player]:
        """A partner, or team-mates."""
        return [other for other in self.standing.players if other.person != self.player.person]


@dataclass(frozen=True)
class Career:
    games: Sequence[Appearance]  # from the earliest

    @property
    def player(self) -> Player:
        """Under the latest name."""
        return next((game.player for game in reversed(self.games) if game.player.name), self.games[-1].player)

    @property
    def former_names(self) -> list[str]:
        """The other names and spellings that she has played under."""
        seats = {(game.player.name, game.player.typed_name): None for game in self.games}
        names = {name_key(name): name for seat in seats for name in seat}
        return [name for key, name in names.items() if key not in ("", name_key(self.player.name))]

    @cached_property
    def summaries(self) -> list[Summary]:
        """Each once, even if one name was typed for two pairs."""
        return list({id(game.summary): game.summary for game in self.games}.values())

    @property
    def store_key(self) -> str:
        """Stands for it in a page's key."""
        return self.player.person + "".join([summary.store_key for summary in self.summaries])

    @property
    def masterpoints(self) -> Decimal:
        return sum(masterpoints_by_color(self.games).values(), Decimal(0))


@dataclass(frozen=True, slots=True)
class Partner:
    player: Player
    games: int  # as a pair
    team_games: int
    matchpoint_games: int
    average: Decimal | None  # of those
    latest: Appearance


class BoardAverage(NamedTuple):
    boards: int
    percent: float
    field_percent: float  # of everyone in the same games


def careers(summaries: Iterable[Summary], only: str = "", *, with_hidden: bool = False) -> list[Career]:
    """Everyone who is shown, by surname, or `only` one person. `summaries` are from the earliest.

    A ranking needs the hidden players too, or else everyone below them would move up.
    """
    games: defaultdict[str, list[Appearance]] = defaultdict(list)
    unfinished: defaultdict[str, list[int]] = defaultdict(list)
    for summary in summaries:
        heading = summary.heading
        in_sessions = max(heading.session_count, heading.session_number) > 1
        standings = summary.standings
        for standing in [s for s in standings for p in s.players if p.person == only] if only else standings:
            percent = matchpoint_percent(heading, standing)
            for player in standing.players:
                person = player.person if with_hidden else player.public_id
                if not person or only not in ("", person):
                    continue
                played = games[person]
                # A director may type one name into both seats.
                if not played or played[-1].standing is not standing:
                    played.append(Appearance(summary, standing, player, percent))
                    if in_sessions:
                        _carry_award(played, unfinished[person])
    return sorted(map(Career, games.values()), key=lambda career: name_order(career.player))


def name_order(player: Player) -> tuple[str, str, str]:
    return (name_key(player.last_name), name_key(player.first_name), player.person)


def matchpoint_percent(heading: Heading, standing: Standing) -> Decimal | None:
    """The scratch percentage, if it is one to average. A pair who were entered but never scored have none."""
    matchpointed = heading.scoring is _MATCHPOINTS and heading.kind is not _TEAMS
    return standing.earned_percent if matchpointed and (standing.boards or standing.percent) else None


def mean(percents: Sequence[Decimal]) -> Decimal:
    return sum(percents, Decimal(0)) / len(percents)


def masterpoints_by_color(games: Iterable[Appearance]) -> dict[str, Decimal]:
    """An event of several sessions counts once, on the day of the last that the player was in."""
    hundredths: Counter[str] = Counter()
    for game in games:
        if not game.carried:
            for color, points in game.standing.colors:
                hundredths[color] += points
    return {color: Decimal(points).scaleb(-2) for color, points in hundredths.items() if points}


def partners(games: Iterable[Appearance]) -> list[Partner]:
    """Partners and team-mates who are shown, from the most usual."""
    shared: defaultdict[str, list[Appearance]] = defaultdict(list)
    latest: dict[str, Player] = {}
    for game in games:
        for other in game.standing.players:
            if other.person and not other.hidden and other.person != game.player.person:
                shared[other.person].append(game)
                latest[other.person] = other
    found = []
    for person, together in shared.items():
        in_teams = sum(game.summary.heading.kind is _TEAMS for game in together)
        percents = [game.percent for game in together if game.percent is not None]
        average = mean(percents) if percents else None
        as_pair = len(together) - in_teams
        found.append(Partner(latest[person], as_pair, in_teams, len(percents), average, together[-1]))
    return sorted(found, key=lambda other: (-other.games, -other.team_games, name_order(other.player)))


def board_averages(games: Iterable[Appearance]) -> dict[Aspect, BoardAverage]:
    """The player's mean percentage in each aspect that she has boards for."""
    tallied = [game for game in games if game.standing.tally]
    own, field = _sum(g.standing.tally for g in tallied), _sum(g.summary.tally for g in tallied)
    averages = {}
    for aspect in Aspect:
        boards, points = 2 * aspect, 2 * aspect + 1
        if own[boards]:
            percents = own[points] / own[boards] / 100, field[points] / field[boards] / 100
            averages[aspect] = BoardAverage(own[boards], *percents)
    return averages


def _sum(tallies: Iterable[Tally]) -> list[int]:
    return [sum(column) for column in zip((0,) * (2 * len(Aspect)), *tallies, strict=True)]


def _carry_award(games: list[Appearance], unfinished: list[int]) -> None:
    """Mark the session that the latest of these games continues. `unfinished` holds their positions."""
    latest = games[-1]
    heading = latest.summary.heading
    unfinished[:] = [
        n for n in unfinished if (heading.date - games[n].summary.heading.date).days <= DAYS_BETWEEN_SESSIONS
    ]

    def likeness(position: int) -> tuple[bool, ...]:
        # The sessions of one event often have different names, so a name only settles a choice.
        earlier = games[position].summary.heading
        return (
            earlier.session_count == heading.session_count,
            earlier.name == heading.name,
            earlier.date.weekday() == heading.date.weekday(),
        )

    if earlier_sessions := [n for n in reversed(unfinished) if _continues(games[n], latest)]:
        position = max(earlier_sessions, key=likeness)
        unfinished.remove(position)
        games[position] = msgspec.structs.replace(games[position], carried=True)
    if heading.session_number != heading.session_count:
        unfinished.append(len(games) - 1)


def _continues(earlier: Appearance, later: Appearance) -> bool:
    before, after = earlier.summary.heading, later.summary.heading
    same_entry = {p.person for p in earlier.standing.players} == {p.person for p in later.standing.players}
    return (
        before.session_number < after.session_number
        and (before.club_number, before.kind) == (after.club_number, after.kind)
        # With a new partner she may have started afresh, and a smaller award cannot include a larger.
        and (same_entry or later.standing.masterpoints >= earlier.standing.masterpoints)
    )
