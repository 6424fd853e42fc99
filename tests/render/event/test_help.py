"""The help page explains the event page in the event page's own words."""

import re

from tests.support.event_pages import THEME, go_to

TERMS = (
    *("Place", "Section rank", "MP", "HCP", "LoTT", "Par", "Double dummy", "cost 1", "✗"),
    *("effective number of results", "AVE+", "Not played", "Late play", "group 1"),
    *("Where the score came from", "Worth a look", "The opponents"),
    *("Go over the game", "Play the hand"),
)


def test_the_pages_terms_are_in_the_help(howell_page, complete_page, look_at):
    page = look_at(howell_page)
    shown = page.inner_text("main")
    go_to(page, "#pair-A2")
    page.locator(".scorecard").wait_for()
    shown += page.inner_text("main") + complete_page.read_text(encoding="utf-8")
    explained = THEME.page("club/help.html", "help.html", bundle="club", title="Help").decode().lower()
    assert [term for term in TERMS if term not in shown or term.lower() not in explained] == []


def test_the_help_lists_its_topics():
    html = THEME.page("club/help.html", "help.html", bundle="club", title="Help").decode()
    topics = re.findall(r'<h2 id="(.*?)">(.*?)</h2>', html)
    assert ("par", "Par") in topics
    assert re.findall(r'<li><a href="#(.*?)">(.*?)</a></li>', html) == topics
