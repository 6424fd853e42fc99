"""A club's folder as the original ACBLmerge's users have it, and a look inside the page."""

import functools
import json
import re

from acblmerge.exports.pbn import write_pbn
from sample_data.simulation import shuffled_deals
from sample_data.writers.bws import write_bws
from tests.support.reports import traveller_report
from tests.support.running import ok, save, small_game

REPORT = ("-r", "260302A.txt")
GAME = ("-h", "hands.pbn", *REPORT)


@functools.cache
def dealt_game():
    return small_game(tables=5, deals=shuffled_deals(15, seed=1), leads=True)


def lay_out(folder, event, *, numbers=False):
    """Write the report, the game file and, where there are deals, the hand record and the BWS file."""
    save(folder, event)
    (folder / "260302A.txt").write_bytes(traveller_report(event, numbers=numbers).encode("cp1252"))
    if event.groups[0].has_deals:
        (folder / "hands.pbn").write_bytes(write_pbn(event, event.groups[0]))
        (folder / "260302A.BWS").write_bytes(write_bws([event]))
    return folder


def classic(folder, *flags):
    return ok("classic", *flags, cwd=folder)


def players(event):
    return [player for entry in event.entries for player in entry.players]


def page_data(html):
    return json.loads(re.search(r'id="event-data">(.*?)</script>', html)[1])


def links(html):
    """Map the text of each link that leaves the page to its address."""
    return {text: href for href, text in re.findall(r'<a href="([^"#][^"]*)"[^>]*>([^<]*)</a>', html)}


def read(path):
    return path.read_text(encoding="utf-8")
