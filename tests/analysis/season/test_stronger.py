"""“Who is stronger?” allows for the field, or declines."""

from collections import defaultdict

from acblmerge.analysis.season.stronger import chances_of_being_stronger
from benchmarks.made_seasons import Club, make_season
from benchmarks.ratings import partnership_ids, read_games
from tests.support.seasons import figures, game, pair


def test_no_pair_from_real_limited_games_is_surely_stronger_than_an_average_open_pair(corpus):
    season = figures(read_games(corpus / "gamefiles" / "long-beach-bridge"))
    entries, fields = season.ledger.entries, defaultdict(set)
    for event, partnership in zip(entries.event.tolist(), entries.partnership.tolist(), strict=True):
        fields[partnership].add("open" if season.ledger.events[event].limit is None else "limited")
    means = season.partnerships.sessions.mean
    flattered = [
        chance
        for (first, second), chance in chances_of_being_stronger(season).items()
        if (fields[first], fields[second]) == ({"limited"}, {"open"}) and means[first] > means[second] >= 48
    ]
    assert len(flattered) >= 5 and max(flattered) < 0.8


def test_those_called_surely_stronger_are_so_where_a_strong_and_a_weak_game_seldom_mix():
    made = make_season(Club(sorting=1), seed=0)
    season = figures(made.summaries)
    truth = [made.strengths[ids] for ids in partnership_ids(season.ledger)]
    sure = [
        truth[a] > truth[b] for (a, b), chance in chances_of_being_stronger(season).items() if chance >= 0.95
    ]
    assert len(sure) > 100 and sum(sure) >= 0.95 * len(sure)


def test_without_boards_only_averages_from_the_same_games_are_compared():
    games = [game(day, [pair("AB", 60 + day), pair("CD", 50 - day)]) for day in (0, 1)]
    games += [game(day, [pair("EF", 70 + day)], limit=300) for day in (2, 3)]
    assert set(chances_of_being_stronger(figures(games))) == {(0, 1), (1, 0)}
