import datetime as dt

from tests.support.running import new_club, ok, save, small_game
from tests.support.window import Director, opened_window


def test_the_director_puts_up_a_notice_and_takes_it_down(tmp_path):
    club, today = new_club(tmp_path / "club"), dt.date.today()
    ok("add", save(tmp_path, small_game()), cwd=club)
    home = club / "site" / "index.html"
    with opened_window(club) as server:
        director = Director(server)
        director.go()
        director.click("Notice")
        words, yesterday = "It's off: snow # and ice", str(today - dt.timedelta(days=1))
        refused = director.click("Put it on the home page", text=words, until=yesterday)
        assert "has passed" in refused.text
        assert words in refused.text
        assert "Notice saved" in director.click("Put it on the home page", text=words, until=str(today)).text
        assert f'data-until="{today}">It&#39;s off: snow # and ice<' in home.read_text(encoding="utf-8")
        director.click("Notice")
        director.click("Take it down now")
        assert "snow" not in home.read_text(encoding="utf-8")
