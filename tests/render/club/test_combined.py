"""Combined standings, when the sessions' entries are not quite the same."""

from dataclasses import replace

from msgspec import structs
from selectolax.lexbor import LexborHTMLParser

from sample_data.simulation import invent_players
from tests.support.running import address, new_club, ok, save, small_game

PLAYERS = invent_players(15, "combined")


def test_a_pair_who_left_stay_listed_and_a_substitute_keeps_the_pair_s_row(tmp_path):
    first = small_game(5, players=PLAYERS, session_count=2)
    second = small_game(6, players=[*PLAYERS[:10], *PLAYERS[12:14]], previous=first)
    kept, *others = second.entries
    second = replace(second, entries=(structs.replace(kept, players=(PLAYERS[0], PLAYERS[14])), *others))
    club = new_club(tmp_path)
    ok("add", save(club / "in", first), save(club / "in", second), cwd=club)
    path = f"sessions/{address(5)}.html"
    html = (club / "site" / path).read_text(encoding="utf-8")
    rows = [row.text() for row in LexborHTMLParser(html).css(".combined li")]
    substituted, left, joined = (next(row for row in rows if PLAYERS[n].name in row) for n in (14, 10, 12))
    assert len(rows) == 7
    assert f"Session 1: {first.entries[0].percent}%" in substituted and "only" not in substituted
    assert "Played session 2 only" in joined
    assert "Played session 1 only" in left and left == rows[-1]
    linking = [page for page in (club / "site").glob("**/*.html") if path in page.read_text(encoding="utf-8")]
    assert club / "site" / "index.html" in linking
    assert sum(page.parent.name == "players" for page in linking) == len(PLAYERS)
