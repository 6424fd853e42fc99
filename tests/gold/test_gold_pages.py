"""No page changes by accident. These pin layout and wording; other tests check the figures."""

from tests.gold.pages import RECORDED, gold_pages
from tests.support.running import contents


def test_each_kind_of_page_is_as_recorded(tmp_path):
    made, recorded = gold_pages(tmp_path), contents(RECORDED)
    changed = sorted(path for path in made.keys() | recorded.keys() if made.get(path) != recorded.get(path))
    assert changed == [], "If this is meant, run `python -m tests.gold.pages` and read the diff."
