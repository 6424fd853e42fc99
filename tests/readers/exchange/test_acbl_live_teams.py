"""Team games on ACBL Live, whose figures must bear one another out."""

import json
from decimal import Decimal

import pytest

from acblmerge.merge.assemble import assemble
from acblmerge.model.entries import Award
from acblmerge.model.events import Scoring
from acblmerge.readers.exchange.acbl_live import read_live_page
from acblmerge.readers.sources import read_source
from acblmerge.support.problems import Problems
from sample_data.simulation import TeamGame
from tests.support.exchange_files import live_page, live_teams
from tests.support.running import save

EVENT = TeamGame(teams=6, rounds=3).play()


def read(game):
    problems = Problems()
    (event,) = read_live_page(json.dumps(game).encode(), "teams.json", problems).events
    return event, [problem.code for problem in problems]


def teams(event, figure="victory_points"):
    return [
        ([p.name for p in e.players], e.score, [(m.round, m.opponent, getattr(m, figure)) for m in e.matches])
        for e in event.entries
    ]


@pytest.mark.parametrize("form", ["plain", "each match once", "database ids"])
def test_victory_points_that_give_the_totals(form):
    game = live_teams(EVENT)
    (session,) = game["sessions"]
    if form == "each match once":
        session["teamMatches"] = [m for m in session.pop("team_matches") if m["team"] < m["opposing_team"]]
    if form == "database ids":
        for item in (*session["team_summaries"], *session["team_matches"]):
            item |= {key: 50_000 + item[key] for key in ("team_id", "team", "opposing_team") if key in item}
    event, codes = read(game)
    assert (teams(event), codes) == (teams(EVENT), [])
    assert (event.heading.kind, event.heading.scoring) == ("teams", "victory-points")
    assert [rank.first for rank in max(event.entries, key=lambda e: e.score).overall_ranks] == [1]


def test_imps_that_give_the_wins():
    played = TeamGame(teams=6, rounds=3, scoring=Scoring.WIN_LOSS).play()
    game = live_teams(played, in_imps=True)
    for team, entry in zip(game["sessions"][0]["team_summaries"], played.entries, strict=True):
        team |= {"total_score": str(sum(m.imps > 0 for m in entry.matches)), "rank": None}
    event, _ = read(game)
    assert event.heading.scoring == "win-loss"
    assert [row[2] for row in teams(event, "imps")] == [row[2] for row in teams(played, "imps")]


def test_scores_that_give_no_total_are_not_taken_for_victory_points():
    event, codes = read(live_teams(EVENT, in_imps=True))
    assert (teams(event), codes) == ([(*row[:2], []) for row in teams(EVENT)], ["live-inconsistent"])


@pytest.mark.parametrize("change", [{"total_score": "3"}, {"matches_played": 7}, {"rank": 7}])
def test_a_figure_that_disagrees_is_shown_with_a_notice(change):
    game = live_teams(EVENT)
    next(team for team in game["sessions"][0]["team_summaries"] if team["rank"] == 1).update(change)
    event, codes = read(game)
    assert (event.unconfirmed, codes) == (True, ["live-inconsistent"])


@pytest.mark.parametrize("name", ["Abel, Ann (swap names)", "Ann Abel(Swap Names)"])
def test_names_and_awards(name):
    game = live_teams(EVENT)
    game["sessions"][0]["team_summaries"][0] |= {
        "team_name": "Aces",
        "team_players": [{"name": name}],
        "team_strat_places": [{"type": "Event", "strat_number": 1, "rank": "1"}],
        "score_awards": [
            {"amount": "0.40", "color": "Black", "type": "Match"},
            {"amount": "1.50", "color": "Black", "type": "Event"},
        ],
    }
    team = read(game)[0].entries[0]
    assert (team.name, team.players[0].name) == ("Aces", "Ann Abel")
    assert team.awards == (Award(Decimal("1.50"), "black", "OA"),)


def test_the_page_and_the_game_file_are_one_game(tmp_path):
    (tmp_path / "page.html").write_bytes(live_page(live_teams(EVENT)))
    (game,) = assemble([read_source(tmp_path / "page.html"), read_source(save(tmp_path, EVENT))]).games
    assert [event.address for event in game.events] == [EVENT.address]
