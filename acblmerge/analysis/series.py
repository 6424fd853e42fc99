"""The standings of one of the club's own series."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import ceil

from acblmerge.analysis.careers import matchpoint_percent, mean, name_order
from acblmerge.analysis.ranking import Placing, rank
from acblmerge.model.people import Player
from acblmerge.model.summaries import Summary
from acblmerge.settings.values import SeriesRules


@dataclass(frozen=True, slots=True, eq=False)
class Contender:
    players: tuple[Player, ...]  # one, or a partnership
    played: int
    counted: Sequence[Decimal]  # from the best

    @property
    def average(self) -> Decimal:
        return mean(self.counted)


def series_games(summaries: Sequence[Summary], rules: SeriesRules) -> list[Summary]:
    """The matchpoint games that count."""
    return [
        summary
        for summary in summaries
        if rules.start <= summary.heading.date <= rules.end
        and (not rules.named or rules.named.casefold() in " ".join(summary.heading.name.casefold().split()))
        and (not rules.games or any(_is_at(summary, *game) for game in rules.games))
        and any(matchpoint_percent(summary.heading, standing) is not None for standing in summary.standings)
    ]


def games_to_qualify(games: Sequence[Summary], rules: SeriesRules) -> int:
    """Where every game counts, half of the sessions so far."""
    return rules.best or ceil(len({(game.heading.date, game.heading.time_of_day) for game in games}) / 2)


def series_standings(games: Sequence[Summary], rules: SeriesRules, *, full: bool) -> list[Placing[Contender]]:
    """Rank by the average of the best games. Those short of games come after, by how many they have."""
    percents: defaultdict[frozenset[str], list[Decimal]] = defaultdict(list)
    latest: dict[str, Player] = {}
    for game in games:
        for standing in game.standings:
            shown = {player.person: player for player in standing.players if player.public_id}
            percent = matchpoint_percent(game.heading, standing)
            if percent is None or (rules.by_partnership and len(shown) != 2):
                continue
            latest |= {person: p for person, p in shown.items() if p.name or person not in latest}
            for people in [list(shown)] if rules.by_partnership else [[person] for person in shown]:
                percents[frozenset(people)].append(percent)
    contenders = [
        Contender(
            tuple(sorted((latest[person] for person in people), key=name_order)),
            len(own),
            sorted(own, reverse=True)[: rules.best],
        )
        for people, own in percents.items()
    ]
    contenders.sort(key=lambda each: list(map(name_order, each.players)))
    enough = games_to_qualify(games, rules)
    return rank({each: (min(each.played, enough), each.average) for each in contenders}, full=full)


def _is_at(summary: Summary, weekday: int, time_of_day: str, field: str) -> bool:
    return (
        summary.heading.date.weekday() == weekday
        and time_of_day in ("", summary.heading.time_of_day)
        and field in ("", "open" if summary.limit is None else "limited")
    )
