"""The standings of one of the club's own series, with each game that went into them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from enum import Enum, auto
from math import ceil
from typing import NamedTuple

from acblmerge.analysis.careers import Appearance, careers, matchpoint_percent, mean, name_order
from acblmerge.analysis.ranking import Placing, rank
from acblmerge.model.events import Heading, Kind
from acblmerge.model.people import Player
from acblmerge.model.summaries import Summary
from acblmerge.settings.values import SeriesRules, SeriesScore

_HUNDREDTH = Decimal("0.01")
_WEEK = 7

# Players' ratings before one session, by person.
RatingsBefore = Mapping[str, Decimal]


class Series(NamedTuple):
    """All that a series' standings depend on."""

    rules: SeriesRules
    games: Sequence[Summary]  # from the earliest
    is_over: bool = False  # the club has played since its last day
    ratings: Sequence[RatingsBefore] = ()  # one for each game, where the series has a handicap


class Use(Enum):
    COUNTED = auto()
    DROPPED = auto()  # not among the best
    SAME_PARTNER = auto()  # a better game with this partner stands for it
    CARRIED = auto()  # its award is part of a later session's


class SeriesResult(NamedTuple):
    """What one game was worth to a player or a partnership."""

    game: Appearance
    worth: Decimal
    use: Use = Use.COUNTED
    handicap: Decimal | None = None
    placing: Placing[int] | None = None  # in the game, where the series goes by places


@dataclass(frozen=True, slots=True, eq=False)
class Contender:
    players: tuple[Player, ...]  # one, or a partnership
    results: Sequence[SeriesResult]  # from the earliest
    counted: int
    figure: Decimal  # the average or the total of those counted
    may_be_over_limit: bool = False  # no file gives her masterpoints


class Qualifying(NamedTuple):
    """How many games it takes to be ranked by average."""

    held: int  # sessions so far
    expected: int  # sessions by the last day
    asked: int  # what the rule asks for now
    needed: int  # the same, unless nobody has so many


@dataclass(frozen=True, slots=True)
class SeriesStandings:
    placings: Sequence[Placing[Contender]]
    everyone: Sequence[Contender]  # ranked or not, by surname
    qualifying: Qualifying


def series_games(summaries: Sequence[Summary], rules: SeriesRules) -> list[Summary]:
    """The games that count: those that the rules describe or add, less those that they leave out."""
    return [
        summary
        for summary in summaries
        if (is_described(summary, rules) or _is_among(summary.address, rules.add))
        and not _is_among(summary.address, rules.omit)
        and can_be_scored(summary, rules)
    ]


def is_described(summary: Summary, rules: SeriesRules) -> bool:
    return (
        rules.start <= summary.heading.date <= rules.end
        and has_in_name(summary.heading, rules.named)
        and (not rules.games or any(_is_at(summary, *game) for game in rules.games))
    )


def has_in_name(heading: Heading, words: str) -> bool:
    return words.casefold() in " ".join(heading.name.casefold().split())


def can_be_scored(summary: Summary, rules: SeriesRules) -> bool:
    """Masterpoints come from games of every kind, and percentages only from matchpoints."""
    if rules.by_partnership and summary.heading.kind is not Kind.PAIRS:
        return False
    return rules.score is SeriesScore.MASTERPOINTS or any(
        matchpoint_percent(summary.heading, standing) is not None for standing in summary.standings
    )


def series_standings(series: Series, *, full: bool) -> SeriesStandings:
    """Rank a series' players. With `full`, the lower half is named too."""
    rules, contenders = series.rules, sorted(_contenders(series), key=_by_surname)
    eligible = [each for each in contenders if not each.may_be_over_limit]
    qualifying = _qualifying(series, max((each.counted for each in eligible), default=0))
    if rules.score.is_averaged:
        placings = rank({c: c.figure for c in eligible if c.counted >= qualifying.needed}, full=full)
    else:
        # As in the races, everyone who played is in the field, but nobody is placed for having nothing.
        placings = rank({c: c.figure for c in eligible if c.figure}, full=full, field=len(eligible))
    return SeriesStandings(placings, contenders, qualifying)


def _qualifying(series: Series, most_played: int) -> Qualifying:
    """`best` games by the end, and that share of the sessions meanwhile. Without `best`, half of them."""
    rules = series.rules
    days = sorted(date for date, _ in {(g.heading.date, g.heading.time_of_day) for g in series.games})
    if not days:
        return Qualifying(0, 0, 0, 0)
    held, span, left = len(days), (days[-1] - days[0]).days, max(0, (rules.end - days[-1]).days)
    # The sessions to come are expected at the pace of those so far, and at first weekly.
    to_come = 0 if series.is_over else left * (held - 1) // span if span else left // _WEEK * held
    asked = ceil(rules.best * held / (held + to_come) if rules.best else held / 2)
    return Qualifying(held, held + to_come, asked, min(asked, most_played))


def _contenders(series: Series) -> Iterator[Contender]:
    rules, everyone = series.rules, careers(series.games, with_hidden=True)
    players = {career.player.person: career.player for career in everyone}
    under_limit = {career.player.person: _is_under(rules.limit, career.games) for career in everyone}
    score = _Scorer(series)
    results: defaultdict[frozenset[str], list[SeriesResult]] = defaultdict(list)
    for game in (game for career in everyone for game in career.games):
        entrant = frozenset([game.player.person])
        if rules.by_partnership:
            entrant = frozenset(player.person for player in game.standing.players if player.person)
            if len(entrant) != 2 or game.player.person != min(entrant):  # one partner speaks for both
                continue
        if result := score(game):
            results[entrant].append(result)
    for entrant, played in results.items():
        if False not in (under := [under_limit[person] for person in entrant]):
            used = _with_uses(played, rules)
            counted = [result.worth for result in used if result.use is Use.COUNTED] or [Decimal(0)]
            yield Contender(
                players=tuple(sorted((players[person] for person in entrant), key=_shown_first)),
                results=used,
                counted=sum(result.use is Use.COUNTED for result in used),
                figure=mean(counted) if rules.score.is_averaged else sum(counted, Decimal(0)),
                may_be_over_limit=None in under,
            )


def _with_uses(results: Sequence[SeriesResult], rules: SeriesRules) -> list[SeriesResult]:
    """Count the best games. Of two that are equal, the earlier counts."""
    used, counted = list(results), 0
    partners: set[frozenset[str]] = set()
    for number, result in sorted(enumerate(results), key=lambda item: -item[1].worth):
        if result.use is Use.CARRIED:
            continue
        partner = frozenset(player.person for player in result.game.companions)
        if rules.different_partners and partner and partner in partners:
            used[number] = result._replace(use=Use.SAME_PARTNER)
        elif counted == rules.best:
            used[number] = result._replace(use=Use.DROPPED)
        else:
            counted += 1
        partners.add(partner)
    return used


class _Scorer:
    """Says what a game was worth, or None if she has no score in it."""

    def __init__(self, series: Series) -> None:
        self._rules = series.rules
        # Both are by the id of a standing.
        self._handicaps = {
            standing: handicap
            for game, ratings in zip(series.games, series.ratings, strict=False)
            for standing, handicap in _handicaps(game, ratings).items()
        }
        self._places = {
            placing.key: (placing, points)
            for game in (series.games if series.rules.score is SeriesScore.PLACES else ())
            for placing, points in _place_points(game, series.rules.points)
        }

    def __call__(self, game: Appearance) -> SeriesResult | None:
        if self._rules.score is SeriesScore.MASTERPOINTS:
            return SeriesResult(
                game, game.standing.masterpoints, Use.CARRIED if game.carried else Use.COUNTED
            )
        if game.percent is None:
            return None
        if self._rules.score is SeriesScore.PLACES:
            placing, points = self._places.get(id(game.standing), (None, Decimal(0)))
            return SeriesResult(game, points, placing=placing)
        handicap = self._handicaps.get(id(game.standing))
        return SeriesResult(game, game.percent + (handicap or 0), handicap=handicap)


def _handicaps(game: Summary, ratings: RatingsBefore) -> dict[int, Decimal]:
    """How far each pair's ratings, added up, are below the average for this game. The unrated are average."""
    rated = {
        id(standing): [ratings[player.person] for player in standing.players if player.person in ratings]
        for standing in game.standings
        if matchpoint_percent(game.heading, standing) is not None
    }
    usual = mean([rating for of_pair in rated.values() for rating in of_pair] or [Decimal(0)])
    return {standing: _rounded(len(of_pair) * usual - sum(of_pair)) for standing, of_pair in rated.items()}


def _place_points(game: Summary, points: Sequence[int]) -> Iterator[tuple[Placing[int], Decimal]]:
    """Place the whole game by percentage, both directions together. A tie shares its places' points."""
    percents = {
        id(standing): percent
        for standing in game.standings
        if standing.eligible and (percent := matchpoint_percent(game.heading, standing)) is not None
    }
    placings = rank(percents, full=True)
    for placing in placings:
        sharing = sum(other.place == placing.place for other in placings)
        yield placing, _rounded(Decimal(sum(points[placing.place - 1 :][:sharing])) / sharing)


def _is_under(limit: int | None, games: Sequence[Appearance]) -> bool | None:
    """Go by the first of her games that tells. None if none does."""
    if limit is None:
        return True
    for game in games:
        if game.player.holding_step is not None:
            return game.player.holding_step < limit
        if game.standing.eligible and game.summary.limit is not None and game.summary.limit <= limit:
            return True
    # A non-member has none. But a file with no holdings may have no numbers either.
    field = (player for game in games for standing in game.summary.standings for player in standing.players)
    is_member = any(game.player.is_member for game in games)
    return True if not is_member and any(player.is_member for player in field) else None


def _rounded(value: Decimal) -> Decimal:
    """So that the printed figures add up."""
    return value.quantize(_HUNDREDTH, ROUND_HALF_UP)


def _shown_first(player: Player) -> tuple[object, ...]:
    return (player.hidden, *name_order(player))


def _by_surname(contender: Contender) -> list[tuple[object, ...]]:
    return list(map(_shown_first, contender.players))


def _is_among(address: str, starts: Sequence[str]) -> bool:
    return any(f"{address}-".startswith(f"{start}-") for start in starts)


def _is_at(summary: Summary, weekday: int, time_of_day: str, field: str) -> bool:
    return (
        summary.heading.date.weekday() == weekday
        and time_of_day in ("", summary.heading.time_of_day)
        and field in ("", "open" if summary.limit is None else "limited")
    )
