import pytest

from acblmerge.analysis.season.averages import confidence
from acblmerge.model.events import Kind, Scoring
from acblmerge.model.people import Player
from tests.support.seasons import game, pair, person, rendered, table


@pytest.mark.parametrize(
    ("first", "second", "published"),
    [((56.96, 1.56), (56.15, 0.97), 67), ((56.15, 0.97), (56.96, 1.56), 33), ((50, 1), (50, 2), 50)],
)
def test_confidence_matches_the_article(first, second, published):
    assert round(100 * confidence(*first, *second)) == published


def test_there_is_no_confidence_without_any_error():
    assert confidence(55, 0, 50, 0) is None


def test_seats_do_not_split_a_partnership_and_sessions_count_equally():
    games = [
        game(0, [pair("AB", 50, boards=12, masterpoints=0.1)]),
        game(1, [pair("BA", 56, masterpoints=0.2)]),
        game(2, [pair("AB", 62)]),
    ]
    (row,) = table(rendered(games)["partnerships.tsv"]).values()
    # The deviations are -6, 0 and 6, so the variance is 72 / 2 and the error is 6 / sqrt(3).
    assert list(row.values())[:7] == ["Pat A & Pat B", "3", "60", "56.0000", "6.0000", "3.4641", "0.30"]


def test_a_person_goes_by_their_latest_name():
    games = [
        game(0, [pair([person("Old", person="x"), "B"])]),
        game(1, [pair([person("New", person="x"), "B"])]),
    ]
    files = rendered(games)
    assert table(files["partnerships.tsv"])["Pat B & Pat New"]["sessions"] == "2"
    assert not any(b"Pat Old" in data for data in files.values())


def test_namesakes_stay_apart():
    files = rendered(
        [game(0, [pair("AB", 60), pair([person("A", person="a2"), person("B", person="b2")], 40)])]
    )
    assert list(table(files["partnerships.tsv"])) == ["Pat A & Pat B", "Pat A & Pat B (2)"]
    assert len(table(files["players.tsv"])) == 4
    assert sum(path.startswith("partnerships/") for path in files) == 2


def test_a_guest_makes_no_partnership_but_the_partner_has_played():
    files = rendered(
        [game(0, [pair(["A", Player("", "Guest")], 60), pair([Player("", "")] * 2), pair("CC")])]
    )
    assert table(files["partnerships.tsv"]) == {}
    assert {name: row["sessions"] for name, row in table(files["players.tsv"]).items()} == {
        "Pat A": "1",
        "Pat C": "1",
    }


def test_a_pair_who_never_scored_have_no_session():
    games = [game(0, [pair("AB", 60)]), game(1, [pair("AB", 0, boards=0), pair("CD")])]
    row = table(rendered(games)["partnerships.tsv"])["Pat A & Pat B"]
    assert (row["sessions"], row["mean_pct"], row["std_error"]) == ("1", "60.0000", "")


def session(day, number, award, players="AB", name="Cup", count=2):
    return game(
        day, [pair(players, masterpoints=award)], name=name, session_number=number, session_count=count
    )


@pytest.mark.parametrize(
    ("games", "total"),
    [
        ([session(0, 1, 1, name="Morning"), session(0, 2, 3, name="Afternoon")], "3.00"),
        ([session(0, 1, 1)], "1.00"),
        ([session(0, 2, 3)], "3.00"),
        ([session(0, 1, 1), session(3, 1, 0.5, count=1), session(7, 2, 3)], "3.50"),
        ([session(0, 1, 1), session(0, 2, 3), session(1, 1, 2), session(1, 2, 2)], "5.00"),
        ([session(0, 1, 1, count=3), session(7, 2, 2, count=3), session(14, 3, 4, count=3)], "4.00"),
        ([session(0, 1, 1), session(3, 1, 2, name="Plate"), session(7, 2, 4)], "6.00"),
        ([session(0, 1, 1), session(300, 2, 3)], "4.00"),
        ([session(0, 1, 1), session(0, 2, 3, players="AC")], "3.00"),
    ],
    ids=["both", "first", "second", "between", "twice", "three", "overlap", "next-year", "substitute"],
)
def test_an_award_over_several_sessions_counts_once(games, total):
    assert table(rendered(games)["players.tsv"])["Pat A"]["masterpoints"] == total


def test_a_player_of_teams_only_is_in_the_downloads_with_her_masterpoints():
    teams = game(1, [pair("ABYZ", None, masterpoints=1.5)], kind=Kind.TEAMS, scoring=Scoring.VICTORY_POINTS)
    rows = table(rendered([game(0, [pair("AB", 60), pair("CD", 40)]), teams])["players.tsv"])
    assert list(rows["Pat Z"].values()) == ["Pat Z", "0", "0", "", "", "", "1.50"]
