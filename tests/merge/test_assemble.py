import random
from collections import Counter
from dataclasses import replace

import pytest

from acblmerge.exports.results_json import results_document
from acblmerge.merge.assemble import assemble
from acblmerge.model.events import TimeOfDay
from acblmerge.model.sources import Authority, Layout, Role, TableLog
from acblmerge.readers.sources import read_source
from acblmerge.support.problems import Severity
from sample_data.simulation import TeamGame
from tests.support.corpus import assert_covers, expected_events
from tests.support.matching import (
    as_archived,
    bws_file,
    chosen,
    codes,
    deals_of,
    entries_of,
    hands_file,
    pdf_file,
    record,
    results_file,
    source,
)
from tests.support.sessions import MONDAY, deals, first, only_game, played

ANALYSIS = ("double_dummy", "par", "total_tricks", "total_trumps")


@pytest.fixture(scope="module")
def everything(corpus):
    files = (path for path in corpus.rglob("*") if path.is_file())
    return assemble(read_source(path) for path in files if not path.is_relative_to(corpus / "faults"))


def expected_boards(game_file):
    (event,) = expected_events(game_file)
    return [{key: value for key, value in board.items() if key not in ANALYSIS} for board in event["boards"]]


@pytest.mark.parametrize("folder", ["2026-01-19", "2026-01-26"])
def test_a_complete_game_has_the_expected_contracts_leads_and_deals(corpus, folder):
    game = only_game(*map(read_source, (corpus / "complete" / folder).iterdir()))
    assert_covers(results_document(game.events[0]), {"boards": expected_boards(game.results.path)})
    assert all(board.given_table for board in game.events[0].boards())
    assert [problem for problem in game.problems if problem.severity is not Severity.NOTE] == []


def test_a_traveller_report_gives_the_same_played_results(corpus):
    folder = corpus / "complete" / "2026-01-26"
    paths = (corpus / "reports" / "260126M.txt", folder / "260126M.BWS", folder / "hands.pbn")
    boards = expected_boards(folder / "260126.ACM")
    for board in boards:
        board["results"] = [result for result in board["results"] if result["ns_score"] != "NP"]
    assert_covers(results_document(only_game(*map(read_source, paths)).events[0]), {"boards": boards})


def test_a_bws_with_corrections_loses_only_what_disagrees(corpus):
    game_file = read_source(corpus / "complete" / "2026-01-26" / "260126.ACM")
    game = only_game(game_file, read_source(corpus / "bws" / "made-jet4.bws"))
    assert sum(result.play is not None for b in game.events[0].boards() for result in b.results) >= 260


def test_the_whole_corpus_attaches_nothing_wrongly(everything):
    attached = {
        (game.results.path.name, c.source.path.name)
        for game in everything.games
        for c in game.companions
        if c.source is not game.results
    }
    assert attached == {
        ("260119.ACM", "260119M.BWS"),
        ("260119.ACM", "260119HandRecord.pbn"),
        ("260126.ACM", "260126M.BWS"),
        ("260126.ACM", "hands.pbn"),
    }


def test_a_report_and_a_game_file_make_one_game(everything):
    # 56 game files, 2 complete games, a Swiss, 2 pages, 6 USEBIO files, 12 reports and 12 old pages.
    # The other 2 reports and 1 old page are of the complete games.
    assert len(everything.games) == 91
    assert max(Counter(event.address for game in everything.games for event in game.events).values()) == 1


def test_real_games_do_not_drown_in_warnings(everything):
    warnings = [[p for p in game.problems if p.severity is not Severity.NOTE] for game in everything.games]
    assert max(map(len, warnings)) <= 2 and sum(map(bool, warnings)) <= len(warnings) / 5
    assert codes(everything) == ["files-unmatched"]


@pytest.fixture(scope="module")
def club():
    """Games with their files named, dated and placed in every way, among deals that nobody played."""
    events = [played(seed, seed, tables=9) for seed in range(5)]
    rookies = played(5, name="Rookies", sections=("B",), tables=3)
    swiss = TeamGame(section="T", date=events[4].heading.date).play()
    return [
        results_file("acbl/260302.ACA", events[0], rookies),
        *(results_file(f"acbl/26030{2 + n}.ACA", events[n]) for n in (1, 2, 3)),
        results_file("acbl/260306.ACA", events[4], swiss),
        bws_file("bws/260302A.BWS", entries_of(events[0], rookies)),
        bws_file("bws/game.bws", entries_of(events[2]), record(deals(2))),
        hands_file("dealer/260302.pbn", deals(0)),
        hands_file("dealer/rookies.pbn", deals(5), MONDAY),
        hands_file("dealer/260303.pbn", deals(9)),
        hands_file("downloads/set.pbn", deals(4)),
        *(hands_file(f"dealer/spare{seed}.pbn", deals(seed)) for seed in range(10, 20)),
        *map(pdf_file, ("dealer/260302.pdf", "downloads/set.pdf", "downloads/260305 hands.pdf")),
    ]


def test_a_clubs_folders_are_sorted_out(club):
    games = assemble(club).games
    assert [chosen(game, Role.HANDS) for game in games] == [
        ["dealer/260302.pbn", "dealer/rookies.pbn"],
        [],
        ["bws/game.bws"],
        [],
        ["downloads/set.pbn"],
    ]
    assert [codes(game) for game in games] == [[], ["deals-do-not-fit"], [], [], []]


def test_the_order_of_the_files_does_not_matter(club):
    assert assemble(random.Random(1).sample(club, len(club))) == assemble(club)


def jumble(seed):
    """Three games, whose files are left out, cut short, misnamed and misplaced at random."""
    rng = random.Random(seed)
    files = {}

    def add(make, extension, *content):
        stem = rng.choice(["260302", "260302A", "260302E", "260303", "hands", "set1", "set2"])
        path = f"{rng.choice('abc')}/{stem}.{extension}"
        if rng.random() < 0.7:
            files[path] = make(path, *content)

    for number, (days, time) in enumerate([(0, "afternoon"), (0, "evening"), (1, "afternoon")]):
        when = {"time_of_day": TimeOfDay(time)}
        events = [played(number, days, tables=rng.choice([3, 5]), **when)]
        if rng.random() < 0.4:
            events.append(played(rng.choice([number, 3]), days, sections=("B",), tables=3, rounds=2, **when))
        if rng.random() < 0.3:
            events.append(
                TeamGame(section="T", teams=4, rounds=2, date=events[0].heading.date, **when).play()
            )
        path = f"{rng.choice('abc')}/26030{2 + days}.AC{time[0]}"
        files[path] = results_file(path, *events)
        add(bws_file, "bws", entries_of(*events), *rng.choice([[], [record(deals(number))]]))
        add(hands_file, "pbn", first(rng.choice([4, 12, 27]), number))
        add(hands_file, "dup", deals(rng.randrange(5)))
        add(pdf_file, "pdf")
    return list(files.values())


def assert_rebuilt_alike(files, trust_hands):
    def choices(game):
        return [(c.source.digest, c.role, c.address, c.sections) for c in game.companions]

    for game in assemble(files, trust_hands=trust_hands).games:
        rebuilt = only_game(*as_archived(game), together=True, trust_hands=trust_hands)
        assert (rebuilt.events, choices(rebuilt)) == (game.events, choices(game))


@pytest.mark.parametrize("trust_hands", [False, True])
def test_the_chosen_files_alone_give_the_same_game(club, trust_hands):
    assert_rebuilt_alike(club, trust_hands)
    for seed in range(10):
        assert_rebuilt_alike(jumble(seed), trust_hands)


@pytest.mark.parametrize("with_game_file", [False, True])
def test_one_file_may_hold_results_deals_and_contracts(with_game_file):
    event = played(0, tables=9)
    game_file = results_file("acbl/260302.ACA", event)
    whole = replace(
        game_file.content,
        layout=Layout.LIVE_PAGE,
        hand_records=(record(deals(0)),),
        table_log=TableLog(tuple(entries_of(event))),
    )
    export = replace(source("saved/page.htm", whole), authority=Authority.EXPORT)
    game = only_game(export, *[game_file] * with_game_file)
    assert game.results is (game_file if with_game_file else export)
    assert chosen(game, Role.HANDS) == chosen(game, Role.CONTRACTS) == ["saved/page.htm"]
    assert deals_of(game.events[0]) == deals_of(event)
    assert all(result.play for board in game.events[0].boards() for result in board.results)
