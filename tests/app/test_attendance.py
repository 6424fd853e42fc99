from sample_data.simulation import invent_players
from tests.support.running import contents, ok, save, small_game


def test_the_boards_page_is_in_the_window_and_not_on_the_site(director, club, source):
    assert "No game has been published yet" in director.go("attendance").text
    members = invent_players(16, "board")
    ok("add", *(save(source, small_game(day, tables=4, players=members)) for day in (2, 9)), cwd=club)
    director.go()
    director.go("players")
    page = director.click("Attendance").text
    assert "up to the game of March 9, 2026" in page and "Mar 2026 2 8 In all 2 8" in page
    assert not any(b"stopped coming" in data for data in contents(club / "site").values())
