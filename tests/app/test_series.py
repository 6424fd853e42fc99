from acblmerge.club.folder import open_club
from tests.support.races import race_tables
from tests.support.running import address, ok, save, set_up, small_game

LADDER = {"name": "Ann's: #1 Ladder", "start": "2026-03-01", "end": "2026-03-31", "by": "partnership"}


def test_a_series_is_added_changed_and_removed(director, club, source):
    games = [small_game(day) for day in (2, 3, 9)]
    ok("add", *(save(source, game) for game in games), cwd=club)
    set_up(
        club,
        "series:\n  - {name: Old, start: 2025-01-01, end: 2025-02-01, "
        "games: 'mondays, Friday evening', best: 3}\n# Ours",
    )
    [old] = open_club(club).settings.series
    assert old.games == ((0, "", ""), (4, "evening", ""))
    page = club / "site" / "races" / "series" / "2026-anns-1-ladder.html"

    director.go("series")
    assert (
        "has 2 games" in director.click("Save the series", **LADDER, games="Monday afternoon", best="1").text
    )
    [table] = race_tables(page).values()
    best = max(entry.percent for game in (games[0], games[2]) for entry in game.entries)
    assert table["columns"][1] == "Partnership" and table["rows"][0][2:] == (f"{best}%", "1", "2")

    director.go("series")
    director.click("Save the rankings", full_rankings="on")
    assert [len(table["rows"]) for table in race_tables(page).values()] == [6]

    director.go("series?number=1&was=Ann's:+%231+Ladder")
    assert "has 3 games" in director.click("Save the series", games=[], by="player").text
    director.go("series?number=1&was=Ann's:+%231+Ladder")
    director.click("Remove this series")
    assert not page.exists()
    assert open_club(club).settings.series == (old,)
    assert "# Ours" in (club / "club.yaml").read_text(encoding="utf-8")


def test_a_preview_saves_nothing_and_offers_single_games_to_add_or_leave_out(director, club, source):
    games = [small_game(day) for day in (2, 3, 9)]
    ok("add", *(save(source, game) for game in games), cwd=club)
    director.go("series")
    typed = {"games": "Monday afternoon", "score": "places", "points": "7 3", "by": "different_partners"}
    assert "in Monday afternoon games" in director.click("Preview the table", **LADDER | typed).text
    preview = director.click(
        "Preview the table", omit=[address(2), address(9)], add=address(3), limit="10000"
    )
    winners = max(games[1].entries, key=lambda entry: entry.percent).players
    assert all(f"1= {player.name} 5" in preview.text for player in winners)  # two pairs tie
    assert open_club(club).settings.series == ()

    assert "has 1 game so far" in director.click("Save the series").text
    [saved] = open_club(club).settings.series
    assert (saved.points, saved.different_partners, saved.limit) == ((7, 3), True, 10000)
    director.go("series?number=0&was=Ann's:+%231+Ladder")
    director.click("Save the series")
    assert open_club(club).settings.series == (saved,)


def test_a_slip_is_explained_and_what_was_typed_is_kept(director, club):
    for slip in (
        {"end": "2026-02-01"},
        {"start": ""},
        {"name": " "},
        {"best": "0"},
        {"score": "places", "points": "1, 2"},
    ):
        director.go("series")
        answer = director.click("Save the series", **LADDER | slip, named="Trophy")
        assert answer.codes == ["entry-invalid"] and 'value="Trophy"' in answer.html
    assert director.post("remove-series", {"number": "0", "was": "Gone"}).codes == ["page-out-of-date"]
    assert open_club(club).settings.series == ()
