"""Real pages, against a separate reading that shares no code with the reader and uses fixed columns."""

import html
import re
from decimal import Decimal

import pytest

from acblmerge.exports.results_json import results_document
from acblmerge.merge.assemble import assemble
from acblmerge.model.cards import vulnerability_of
from acblmerge.model.contracts import Play
from acblmerge.model.scoring import ns_score
from acblmerge.readers.sources import read_source
from tests.support.corpus import assert_covers

DAYS = "06-06 06-13 06-20 06-27 07-04 07-11 07-18 08-01 08-15 09-05 09-19 11-21".split()  # noqa: SIM905
LETTERS = str.maketrans("♠♥♦♣x", "SHDCX", " ")


def plain(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup))


def printed_pairs(page):
    pairs = {}
    for block in re.split(r"\n\s*\n", plain(re.search(r"<pre.*?</pre>", page, re.S)[0]).strip()):
        title, about, titles, letters, *lines = block.split("\n")
        section, side = re.search(r"Section  (\w)(?:  (\w))?", about).groups("")
        award_at, ranks_at = titles.index("MPs") - 1, titles.index("Sect")
        columns = [(found[0], found.start()) for found in re.finditer(r"\w", letters)]
        columns = [(letter, at) for letter, at in columns if at >= ranks_at]
        strata = len({letter for letter, _ in columns})
        for line in lines:
            ranks = [(letter, line[at - 2 : at + 3].strip()) for letter, at in columns]
            pairs[f"{section}{int(line[:3])}{side}"] = {
                "event": title.partition(" Monday Eve")[0],
                "percent": Decimal(line[3:11]) if line[3:11].strip() else None,
                "score": Decimal(line[11:19]),
                "stratum": line[columns[0][1] - 4],
                "section": [rank for rank in ranks[:strata] if rank[1] not in ("", "NE")],
                "overall": [rank for rank in ranks[strata:] if rank[1] not in ("", "NE")],
                "eligible": ranks[0][1] != "NE",
                "award": Decimal(line[award_at : award_at + 4].strip() or 0),
                "names": line[award_at + 9 :].strip().split(" - "),
            }
    return pairs


def pairs_read(events):
    def places(ranks):
        return [(r.stratum, f"{r.first}/{r.last}" if r.last > r.first else str(r.first)) for r in ranks]

    return {
        entry.id: {
            "event": event.heading.name,
            "percent": entry.percent,
            "score": entry.score,
            "stratum": entry.stratum,
            "section": places(entry.section_ranks),
            "overall": places(entry.overall_ranks),
            "eligible": entry.eligible,
            "award": entry.masterpoints,
            "names": [player.name for player in entry.players],
        }
        for event in events
        for entry in event.entries
    }


def printed_rows(page):
    rows = {}
    for board in page.split("<!-- BOARD ")[2:]:
        for line in re.findall(r"<tr[^>]*><td.* vs .*", board):
            *play, ns, ew, ns_points, ew_points, pairs = map(plain, re.findall(r"<td.*?</td>", line))
            if "AVE" not in ns:
                ns = -int(ew) if ew else int(ns.replace("Pass", "0").rstrip("Q"))
                ew = -ns
            key = (int(board.split()[0]), *re.findall(r"(?:^| vs )(\w+)-", pairs))
            rows[key] = (ns, ew, Decimal(ns_points), Decimal(ew_points)), play
    return rows


@pytest.mark.parametrize("day", DAYS)
def test_every_pair_row_and_deal_is_as_printed(corpus, day):
    path = corpus / "old-pages" / f"composer-{day}.html"
    page, source = path.read_text(encoding="utf-8"), read_source(path)
    assert pairs_read(source.events) == printed_pairs(page)
    assert {event.address[:18] for event in source.events} == {f"2011-{day}-evening"}

    rows, left_out = printed_rows(page), 0
    for board, r in ((b, r) for event in source.events for b in event.boards() for r in b.results):
        ids = (o.entry.rstrip("NE")[day == "09-05" :] for o in (r.ns, r.ew))  # one section, so no letters
        figures, (contract, *tricks) = rows.pop((board.number, *ids))
        assert (r.ns.score, r.ew.score, r.ns.matchpoints, r.ew.matchpoints or 0) == figures
        if isinstance(r.play, Play):
            assert f"{r.play.contract}{r.play.declarer}" == contract.translate(LETTERS)
            assert ns_score(r.play, vulnerability_of(board.number)) == r.ns.score
            assert tricks in ([], [str(r.play.tricks_taken)])
        else:
            left_out += contract[:1].isdigit()
    assert not rows
    assert left_out == (day in ("06-13", "07-18"))  # each has one score that was corrected

    deals = {}
    for board in page.split("<!-- BOARD ")[2:]:
        hands = (plain(hand) for hand in re.findall(r"&spades; .*?&clubs;.*?<br/>", board))
        north, west, east, south = (
            re.sub("[♥♦♣]", ".", re.sub("[♠— ]", "", hand)).replace("10", "T") for hand in hands
        )
        deals[int(board.split()[0])] = f"N:{north} {east} {south} {west}"
    assert {board.number: str(board.deal) for board in source.hand_records[0].boards} == deals

    # Section E of August 15 lacks the row of a board for which one pair got average-plus.
    expected = {
        "06-13": ["contract-disagrees"],
        "07-18": ["contract-disagrees"],
        "08-15": ["report-inconsistent"],
    }
    assert [problem.code for problem in source.problems] == expected.get(day, [])


def test_kinds_of_event_sections_scored_together_and_awards(corpus):
    def events(day):
        (game,) = assemble([read_source(corpus / "old-pages" / f"composer-{day}.html")]).games
        assert all(board.deal for event in game.events for board in event.boards())
        return game.events

    teams, pairs = events("06-27")
    assert (teams.heading.kind, teams.heading.scoring) == ("teams", "board-a-match")
    assert {r.ew.matchpoints for board in teams.boards() for r in board.results} == {None}
    assert [(group.sections, group.top) for group in pairs.groups] == [(("E", "F"), 13)]
    assert events("07-18")[0].heading.scoring == "imps"
    apart = events("08-15")[1]
    assert [(group.sections, group.top) for group in apart.groups] == [(("F",), 7), (("E",), 7)]
    won = {
        e.id: (str(a.points), a.color, a.basis) for e in (*apart.entries, *teams.entries) for a in e.awards
    }
    assert [won["F7N"], won["F6N"], won["D6"]] == [
        ("1.54", "", ""),
        ("0.36", "black", ""),
        ("0.64", "", "SC"),
    ]


def test_the_originals_page_is_the_game_of_its_report(corpus):
    path = corpus / "old-pages" / "acblmerge-260126M.htm"
    page, report = read_source(path), read_source(corpus / "reports" / "260126M.txt")
    (ours,), (theirs,) = page.events, report.events
    for part in ("heading", "sections", "strata", "entries", "director", "rating", "changed"):
        assert getattr(ours, part) == getattr(theirs, part)
    assert_covers(results_document(ours), results_document(theirs))
    assert page.problems == ()
    # Each board's button for copying repeats its deal, from West.
    copies = re.findall(r"c1\('(\d+)','(.*?)','(.*?)','(.*?)','(.*?)'\)", path.read_text(encoding="latin-1"))
    deals = {int(number): f"N:{north} {east} {south} {west}" for number, west, north, east, south in copies}
    assert {board.number: str(board.deal) for board in page.hand_records[0].boards} == deals

    (game,) = assemble([page, report]).games
    assert game.results is report
    assert sum(bool(board.deal) for board in game.events[0].boards()) == 27
