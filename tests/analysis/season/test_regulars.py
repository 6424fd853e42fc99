import numpy as np
import pytest

from acblmerge.analysis.season.figures import adapted_minimum
from benchmarks.made_seasons import Club, make_season
from tests.support.seasons import duel, game, pair, rendered, table


@pytest.mark.parametrize(
    ("sessions", "minimum"),
    [
        ([], 2),
        ([1] * 25, 1),
        ([1] * 40 + [2] * 3, 1),
        ([1] * 40 + [2] * 12, 2),
        ([2] * 30 + [3] * 20 + [4] * 10, 3),
        ([3] * 10 + [100] * 20, 10),
        ([12] * 50, 12),
        (range(1, 101), 65),
    ],
    ids=["none", "one-game", "few-repeats", "young", "crowded", "old", "all-alike", "large"],
)
def test_the_minimum_adapts_to_the_club(sessions, minimum):
    assert adapted_minimum(np.array(sessions, dtype=np.int64)) == minimum


def test_a_given_minimum_cuts_partnerships_and_payoffs_but_not_players_or_averages():
    games = [
        game(0, [pair("AB", 60), pair("CD", 40)], duel(70)),
        game(1, [pair("CD", 44), pair("AB")], duel(70)),
    ]
    files = rendered([*games, game(2, [pair("AB", 40), pair("EF")], duel(10))], min_sessions=2)
    assert {name: row["mean_pct"] for name, row in table(files["partnerships.tsv"]).items()} == {
        "Pat A & Pat B": "50.0000",
        "Pat C & Pat D": "42.0000",
    }
    assert len(table(files["payoff.tsv"], "partnership", "opponents")) == 2
    assert len(table(files["players.tsv"])) == 6


def test_the_adapted_minimum_cuts_only_the_payoffs():
    files = rendered(make_season(Club(games=12, partnerships=20), seed=1).summaries)
    sessions = {name: int(row["sessions"]) for name, row in table(files["partnerships.tsv"]).items()}
    in_matrix = {name for name, _ in table(files["payoff.tsv"], "partnership", "opponents")}
    assert min(sessions.values()) == 1
    assert in_matrix == {
        name for name, count in sessions.items() if count >= max(2, max(sessions.values()) // 4)
    }


def test_a_page_holds_sixty_partnerships_and_the_downloads_hold_all():
    files = rendered(make_season(Club(games=10), seed=1).summaries, min_sessions=1)
    partnerships = table(files["partnerships.tsv"])
    shown = [int(row["sessions"]) for row in partnerships.values() if row["rating"]]
    assert len(partnerships) > len(shown) == sum(path.startswith("partnerships/") for path in files) == 60
    assert min(shown) >= max(int(row["sessions"]) for row in partnerships.values() if not row["rating"])
    assert {name for name, _ in table(files["payoff.tsv"], "partnership", "opponents")} == set(partnerships)
    assert f"all {len(partnerships)} are in the".encode() in files["index.html"]
