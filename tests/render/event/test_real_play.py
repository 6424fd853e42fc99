"""Auctions and play, and teams' matches, in a browser."""

import os
import re
from itertools import pairwise

from playwright.sync_api import expect

from acblmerge.build.people import People
from acblmerge.merge.assemble import assemble
from acblmerge.readers.sources import read_source
from acblmerge.settings.values import Settings
from tests.support.browsing import accessibility_faults
from tests.support.event_pages import first_boards, go_to, publish, table_text
from tests.support.exchange_files import usebio_pairs, usebio_teams
from tests.support.layout import large_text_faults

SYMBOLS = dict(zip("SHDC", "♠♥♦♣", strict=True))


def unsolved(path):
    (event,) = assemble([read_source(path)]).games[0].events
    return People([p for entry in event.entries for p in entry.players], Settings()).published_event(event)


def made_page(folder, data):
    (folder / "game.xml").write_bytes(data)
    return publish(folder, unsolved(folder / "game.xml"))


def tricks_lost(deal, record):
    """By endplay: for each side, the trick, seat, card and cost of each card that changed the result."""
    from endplay.dds import analyse_play
    from endplay.types import Deal, Denom, Player

    first, trump = Player.find(record.declarer.left), Denom.find(record.contract.strain)
    values = analyse_play(Deal(str(deal), first=first, trump=trump), list(map(str, record.cards)))
    lost = {"NS": [], "EW": []}
    for index, (card, (before, after)) in enumerate(zip(record.cards, pairwise(values), strict=False)):
        seat = next(seat for seat in type(record.declarer) if card in deal.hand(seat))
        if before != after:
            written = SYMBOLS[card.suit] + card.rank.replace("T", "10")
            lost[seat.side].append((index // 4 + 1, seat.label, written, abs(before - after)))
    return lost


def test_each_cards_verdict_is_endplays(corpus, tmp_path, look_at):
    """ACBLMERGE_EVERY_TABLE=1 tries all 168 tables, which takes a few minutes."""
    event = unsolved(corpus / "usebio" / "realbridge.xml")
    tables = [(board, result) for board in event.boards() for result in board.results]
    page, found = look_at(publish(tmp_path, event)), 0
    for board, result in tables[:: 1 if os.environ.get("ACBLMERGE_EVERY_TABLE") else 59]:
        for side, expected in tricks_lost(board.deal, result.play.record).items():
            go_to(page, "standings")
            expect(page.locator("#sheet")).to_be_hidden()
            go_to(page, f"review-{getattr(result, side.lower()).entry}-{board.number}")
            verdict = page.locator(".lost-tricks")
            expect(verdict).to_contain_text("all four hands", timeout=120_000)
            said = re.findall(
                r"Trick (\d+): (\w+)’s (.)\ufe0e(10|.).*? cost (a|\d+) trick", verdict.text_content()
            )
            assert [
                (int(t), seat, suit + rank, int(n.replace("a", "1"))) for t, seat, suit, rank, n in said
            ] == expected
            found += len(said)
    assert found > 1


def test_the_play_is_fetched_only_when_asked_for_and_others_are_not_judged(tmp_path, look_at):
    online = made_page(tmp_path, usebio_pairs())
    assert "S9SAST" not in online.read_text(encoding="utf-8")
    page = look_at(online, width=360)
    assert page.locator("script[src*=plays]").count() == 0
    page.get_by_role("link", name="Auctions and play").click()
    expect(page.locator(".auction")).to_have_count(1)
    assert table_text(page, ".auction tr") == [
        ["West", "North", "East", "South"],
        ["", "Pass", "Pass", "1NT"],
        ["Pass", "3NT", "Pass", "Pass"],
        ["Pass", "", "", ""],
    ]
    assert accessibility_faults(page) == []
    page.get_by_role("link", name="Step through the play").click()
    for _ in range(2):
        page.get_by_role("button", name="Next card").click()
    expect(page).to_have_url(re.compile("#play-1-3NTS-S9SAST$"))
    page.locator("[data-card][data-tricks]").first.wait_for()
    expect(page.locator("#card-table .verdict")).to_be_empty()

    go_to(page, "review-1N-1")
    page.get_by_role("link", name="Step through our play").click()
    expect(page.locator("#card-table .verdict h2")).to_have_text("What cost your side a trick at the table")
    assert page.locator("script[src*=table]").count() == 1
    page.go_back()
    expect(page.locator(".lost-tricks")).to_contain_text("all four hands")
    assert large_text_faults(page) == []


def test_a_teams_scorecard_has_both_tables_from_its_own_side(tmp_path, look_at):
    page = look_at(made_page(tmp_path, usebio_teams()), width=360)
    page.locator("#matches summary").first.click()
    assert table_text(page, "#matches .match-sheet tbody tr") == [
        ["1", "3NT S = +400 (+5.00)", "-50", "10", ""],
        ["2", "+110", "+140", "", "1"],
    ]
    assert large_text_faults(page) == []
    go_to(page, "pair-2")
    expect(page.locator("#sheet .team").first).to_have_text(re.compile(r"2 Ellis.*1 IMP 6 VP", re.S))
    assert table_text(page, "#sheet .match-sheet tr")[:2] == [
        ["Bd", "Team 2 N-S", "Team 1 N-S", "IMPs to 2", "IMPs to 1"],
        ["1", "-50", "3NT S = +400 (+5.00)", "", "10"],
    ]
    assert page.inner_text("#sheet").count("Scores, and cross-IMPs in brackets, are North-South’s.") == 1
    assert "-10.00" not in page.content()
    assert "Cole & Dunn" in page.locator("#results1 td.ew").last.text_content()


def test_a_game_without_masterpoints_has_no_list_of_their_winners(tmp_path):
    html = made_page(tmp_path, usebio_pairs()).read_text(encoding="utf-8")
    assert re.findall(r'id="(winners|standings)"', html) == ["standings"]


def test_her_own_table_is_marked_among_the_auctions_and_its_claim_explained(corpus, tmp_path, look_at):
    event = first_boards(unsolved(corpus / "usebio" / "realbridge.xml"), 3)
    page = look_at(publish(tmp_path, event))
    (player, _) = next(entry for entry in event.entries if entry.id == "6E").players
    page.evaluate(
        "me => localStorage.setItem('acblmerge:me', JSON.stringify(me))",
        {"id": player.person, "name": player.name},
    )
    page.reload()
    go_to(page, "auctions-1")
    page.locator(".auctions .card", has_text="Your table").get_by_role("link").click()
    expect(page.locator(".costs li")).to_contain_text(
        ["Trick 9: West’s ♠︎Kking of spades cost a trick. This lost"]
    )

    board, play = next(
        (board, result.play)
        for board in event.boards()
        for result in board.results
        if 1 < len(result.play.record.cards) < 52
    )
    go_to(page, f"auctions-{board.number}")
    cards = "".join(map(str, play.record.cards))
    page.click(f"[data-line={cards}]")
    next_card = page.get_by_role("button", name="Next card")
    next_card.evaluate("(button, times) => { while (times--) button.click() }", len(play.record.cards))
    expect(page.locator("#card-table .status")).to_contain_text(f"Claimed here: {play.tricks_taken} tricks")
