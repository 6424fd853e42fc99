from dataclasses import replace

from acblmerge.model.summaries import summarise
from acblmerge.render.club.announcements import announcement
from tests.support.running import small_game


def test_names_stay_text_and_there_is_no_link_without_an_address():
    game = small_game()
    told = announcement([summarise(replace(game, heading=replace(game.heading, name="<b>Q&A")))], "")
    assert told.text.startswith("<b>Q&A, Monday afternoon, March 2, 2026\n")
    assert told.html.startswith("<p><b>&lt;b&gt;Q&amp;A, Monday")
    assert "Full results" not in told.text + told.html
