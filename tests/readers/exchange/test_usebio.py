"""USEBIO files as different programs write them."""

import datetime as dt
from decimal import Decimal

import pytest

from acblmerge.model.boards import Mark
from acblmerge.model.entries import Rank
from acblmerge.model.events import Kind, Scoring
from acblmerge.readers.exchange.usebio import read_usebio
from acblmerge.readers.exchange.usebio_xml import is_usebio
from acblmerge.support import limits
from acblmerge.support.problems import InputError, Problems
from tests.support.exchange_files import (
    DEAL,
    LIN,
    board,
    handset,
    line,
    pair,
    tables,
    tags,
    usebio,
    usebio_pairs,
    usebio_teams,
)

FOUR = [pair(number) for number in (1, 2, 3, 4)]


def read(data):
    problems = Problems()
    return read_usebio(data, "game.xml", problems).events[0], [problem.code for problem in problems]


def only_result(*arguments, **values):
    event, codes = read(usebio(FOUR, board(1, line(1, 2, *arguments, **values))))
    return next(event.boards()).results[0], codes


def refusal(data):
    with pytest.raises(InputError) as caught:
        read(data)
    return caught.value.problem


def test_figures_stay_on_their_own_scale_and_points_and_ids_are_not_the_acbls():
    event, codes = read(usebio_pairs())
    winner, group = event.entries[0], event.groups[0]
    assert (event.address, codes) == ("2026-03-02-200999", [])
    assert (group.top, group.points_per_win, group.boards[0].results[0].ns.matchpoints) == (2, 2, 2)
    assert (winner.id, winner.percent, winner.national_points, winner.masterpoints) == ("1N", 75, 10, 0)
    assert not any(private in repr(event) for private in ("Scorer", "960123"))
    assert not any(player.number for entry in event.entries for player in entry.players)


@pytest.mark.parametrize(
    ("written", "ns", "ew"),
    [
        ("A5050", Mark.AVERAGE, Mark.AVERAGE),
        ("A6040", Mark.AVERAGE_PLUS, Mark.AVERAGE_MINUS),
        ("60%/60%", Mark.AVERAGE_PLUS, Mark.AVERAGE_PLUS),
        ("A5545", Mark.ASSIGNED, Mark.ASSIGNED),
        ("Av-/Av", Mark.AVERAGE_MINUS, Mark.AVERAGE),
        ("+420", 420, -420),
        ("420/-450", 420, -450),
        ("pass", 0, 0),
    ],
)
def test_scores(written, ns, ew):
    result, codes = only_result(written, "1,2", "0.8")
    assert (result.ns.score, result.ew.score, result.ns.matchpoints, codes) == (ns, ew, Decimal("1.2"), [])


def test_a_score_that_cannot_be_read_keeps_its_matchpoints():
    result, codes = only_result("weighted", 3, 1)
    assert (result.ns.score, result.ns.matchpoints, codes) == (Mark.UNKNOWN, 3, ["score-unread"])


def test_neither_a_sit_out_nor_an_unplayed_board_is_a_pass_out():
    event, _ = read(usebio(FOUR, board(1, line(1, 0, 0), line(2, 3, 0), line(4, 9, ""))))
    assert [r.ns.score for r in next(event.boards()).results] == [Mark.NOT_PLAYED]
    assert len(event.entries) == 4


@pytest.mark.parametrize(("score", "points", "contract"), [(0, 0, ""), ("", "", "NP")])
def test_a_board_that_earned_neither_side_anything_was_not_played(score, points, contract):
    result, codes = only_result(score, points, points, contract=contract)
    assert (result.ns.score, result.ew.matchpoints, result.play, codes) == (Mark.NOT_PLAYED, None, None, [])


def test_a_half_tables_absent_pair_is_not_its_namesake_in_the_other_direction():
    listed = [pair(1, direction="NS"), pair(2, direction="NS"), pair(1, direction="EW")]
    event, _ = read(usebio(listed, board(1, line(1, 1, 420, 1, 1), line(2, 2, "A6000", "1.2", 0))))
    assert [(o.entry, o.side) for o in next(event.boards()).outcomes()] == [
        ("1N", "NS"),
        ("1E", "EW"),
        ("2N", "NS"),
    ]


def test_a_half_tables_absent_pair_is_not_its_namesake_in_another_section():
    def section(name, listed, *lines):
        return tags(section=tags(section_id=name, participants="".join(listed)) + board(1, *lines))

    played = line(1, 2, 420, 1, 1)
    whole, short = (
        section("A", FOUR, played, line(3, 4, 420, 1, 1)),
        section("B", FOUR[:3], played, line(3, 4, "")),
    )
    event, _ = read(usebio([], whole, short))
    assert [b.missing for b in event.boards()] == [(), ()]


def test_without_a_declarer_the_score_tells_the_side_and_no_seat_is_guessed():
    result, codes = only_result(-420, contract="4S", tricks=10)
    assert (result.play.declarer, result.play.seat, codes) == ("EW", None, [])


@pytest.mark.parametrize("heading", [tags(home=1, away=2), tags(ns_pair_number=1, ew_pair_number=2, vps=20)])
def test_a_match_in_an_unknown_layout_keeps_its_boards_and_is_not_called_a_tie(heading):
    event, codes = read(usebio(FOUR, tags(match=heading + board(1, line(1, 2, 420, 2, 0)))))
    assert (codes, event.entries[0].matches) == (["matches-unread"], ())
    assert next(event.boards()).results[0].ns.score == 420


def test_an_individual_has_each_results_partners():
    listed = [tags(player=tags(player_number=n, player_name=f"Ann {n}")) for n in (1, 2, 3, 4)]
    seats = tags(n_player_number=1, s_player_number=3, e_player_number=4, w_player_number=2, score=90)
    event, codes = read(usebio(listed, board(1, tags(traveller_line=seats))))
    assert [(o.entry, o.partner) for o in next(event.boards()).outcomes()] == [("1", "3"), ("4", "2")]
    assert not codes


def test_results_without_their_players_are_not_taken_for_a_hand_record():
    assert refusal(usebio([], board(1, line(1, 2, 420)), after=handset({1: DEAL}))).code == "usebio-empty"


def test_a_file_may_have_its_whole_dtd_in_it():
    dtd = b"<!DOCTYPE USEBIO [" + b"<!ELEMENT CLUB (CLUB_NAME, CLUB_ID_NUMBER?)>" * 300 + b"]><USEBIO"
    data = usebio_pairs().replace(b"<USEBIO", dtd)
    assert is_usebio(data.decode()) and read(data) == read(usebio_pairs())


@pytest.mark.parametrize("contract", ["4Sx", "4 S X", "4♠*"])
def test_a_contract_without_tricks_takes_them_from_the_score(contract):
    result, _ = only_result(-300, contract=contract, played_by="North", lead="10d")
    assert (str(result.play.contract), result.play.tricks_taken, str(result.play.lead)) == ("4SX", 8, "DT")


@pytest.mark.parametrize("contract", ["42", "3NT"])
def test_a_contract_that_does_not_give_the_score_is_left_out(contract):
    result, codes = only_result(420, contract=contract, played_by="N", tricks=10)
    assert (result.ns.score, result.play, codes) == (420, None, ["contract-disagrees"])


def test_the_auction_and_the_play_up_to_a_claim():
    record = only_result(400, lin_data=LIN)[0].play.record
    assert record.auction == ("P", "P", "1NT", "P", "3NT", "P", "P", "P")
    assert list(map(str, record.cards)) == ["S9", "SA", "ST", "S4", "H2", "HT"]


def test_an_awarded_contract_keeps_what_was_played_but_not_its_lead():
    play = only_result(420, contract="4H", played_by="N", tricks=10, lead="S9", lin_data=LIN)[0].play
    assert (str(play.contract), play.lead, str(play.record.contract)) == ("4H", None, "3NT")


@pytest.mark.parametrize(
    ("old", "new", "calls", "cards"),
    [("pc|ST", "pc|DQ", 8, 0), ("pc|H2", "pc|H4", 8, 0), ("mb|3N", "mb|1C", 0, 6), ("mb|3N", "mb|d", 0, 6)],
    ids=["revoke", "out-of-turn", "insufficient", "doubles-partner"],
)
def test_what_cannot_have_happened_is_left_out(old, new, calls, cards):
    record = only_result(400, contract="3N", played_by="S", lin_data=LIN.replace(old, new))[0].play.record
    assert (len(record.auction), len(record.cards)) == (calls, cards)


@pytest.mark.parametrize(
    "listed",
    [
        [pair(1, direction="EW"), pair(1, direction="NS")],
        [pair("1EW"), pair("1NS")],
        [pair("01", direction="E/W"), pair("01", direction="N/S")],
    ],
)
def test_each_direction_may_have_the_same_numbers(listed):
    result = next(read(usebio(listed, board(1, line(1, 1, 50))))[0].boards()).results[0]
    assert (result.ns.entry, result.ew.entry) == ("1N", "1E")


def _section(name, places, points):
    listed = tags(participants="".join(pair(n, place=place) for n, place in enumerate(places, 1)))
    lines = line(1, 2, 420, *points[0]), line(3, 4, 50, *points[1])
    return f'<SECTION SECTION_ID="{name}">{listed}{board(1, *lines)}</SECTION>'


def test_sections_that_were_scored_and_ranked_together():
    both = _section("A", ("1", "3=", 5, 6), ((6, 0), (2, 4))) + _section(
        "B", (2, "3=", 7, 8), ((4, 2), (0, 6))
    )
    event, _ = read(usebio([], tags(session=both)))
    assert [(group.sections, group.top) for group in event.groups] == [(("A", "B"), 6)]
    assert {e.id: e.overall_ranks for e in event.entries}["B2"] == (Rank("A", 3, 4),)


def test_sections_that_were_scored_and_ranked_apart():
    both = "".join(_section(name, (1, 2, 3, 4), ((2, 0), (0, 2))) for name in ("Red", "Blue"))
    event, _ = read(usebio([], tags(session=both)))
    assert [(group.sections, group.top) for group in event.groups] == [(("A",), 2), (("B",), 2)]
    assert all(entry.section_ranks and not entry.overall_ranks for entry in event.entries)


def test_a_board_that_was_played_less_often_and_not_factored_has_its_own_top():
    six = [pair(number) for number in range(1, 7)]
    full = board(1, line(1, 2, 420, 4, 0), line(3, 4, 50, 2, 2), line(5, 6, -50, 0, 4))
    group = read(usebio(six, full, board(2, line(1, 3, 100, 2, 0), line(2, 4, -50, 0, 2))))[0].groups[0]
    assert [group.top_on(one) for one in group.boards] == [4, 2]


def test_teams_have_each_boards_imps_from_their_own_side():
    event, codes = read(usebio_teams())
    first, second = event.entries
    assert (event.heading.kind, event.heading.scoring, codes) == (Kind.TEAMS, Scoring.VICTORY_POINTS, [])
    assert (first.name, first.matches[0].imps, second.matches[0].imps) == ("Abel's Aces", 9, -9)
    assert [(o.entry, o.matchpoints, o.seats) for o in next(event.boards()).outcomes()] == [
        ("1", 10, (0, 1)),
        ("2", -10, (2, 3)),
        ("2", -10, (0, 1)),
        ("1", 10, (2, 3)),
    ]


@pytest.mark.parametrize("written", [{}, {"imps": 13}], ids=["absent", "unsigned"])
def test_imps_follow_law_78_where_they_are_absent_or_have_no_sign(written):
    event, _ = read(usebio_teams(board(1, tables(-100, 650), **written)))
    assert event.entries[0].matches[0].imps == -13


def test_a_match_that_is_listed_from_both_sides_counts_once():
    data = usebio_teams()
    match = data[data.index(b"<MATCH>") : data.index(b"</EVENT>")]
    again = (
        match.replace(b"<TEAM>1", b"<TEAM>2")
        .replace(b"_TEAM>2", b"_TEAM>1")
        .replace(b"ROUND_NUMBER>1", b"ROUND_NUMBER>2")
    )
    assert read(data.replace(match, match + again)) == read(data)


def test_a_match_scored_in_imps_has_no_victory_points():
    event, _ = read(usebio_teams(match_scoring_method="IMPS"))
    assert (event.heading.scoring, event.entries[0].matches[0].victory_points) == (Scoring.IMPS, 0)


@pytest.mark.parametrize("method", ["PAB", ""])
def test_point_a_board(method):
    boards = board(1, tables(420, 400), team_points=2), board(2, tables(110, 110), team_points=1)
    event, _ = read(usebio_teams(*boards, board_scoring_method=method, match_scoring_method=method))
    assert (event.heading.scoring, event.groups[0].top) == (Scoring.BOARD_A_MATCH, 2)
    assert [(b.results[0].ns.matchpoints, b.results[0].ew.matchpoints) for b in event.boards()] == [
        (2, 0),
        (1, 1),
    ]


def test_swiss_pairs_take_their_numbers_from_the_match():
    def match(ns, ew, score, points, victory_points):
        heading = tags(round_number=1, ns_pair_number=ns, ew_pair_number=ew)
        scores = tags(ns_score=victory_points, ew_score=20 - victory_points)
        return tags(match=heading + scores + board(1, line("", "", score, points, 2 - points)))

    event, _ = read(usebio(FOUR, match(1, 2, 420, 2, 20), match(3, 4, 170, 0, 3)))
    assert (event.heading.scoring, event.board_scoring) == (Scoring.VICTORY_POINTS, Scoring.MATCHPOINTS)
    assert [(m.opponent, m.victory_points, m.imps) for m in event.entries[3].matches] == [(3, 17, None)]
    assert [(r.ns.entry, r.ns.matchpoints) for r in next(event.boards()).results] == [("1", 2), ("3", 0)]


def test_two_sessions_on_the_same_board_numbers_are_two_events():
    session = tags(session=board(1, line(1, 2, 420, 2, 0), line(3, 4, 50, 0, 2)))
    listed = [pair(number, percentage=50, place=1) for number in (1, 2, 3, 4)]
    events = read_usebio(usebio(listed, session, session), "game.xml", Problems()).events
    assert [(e.address, e.entries[0].percent, e.entries[0].total) for e in events] == [
        ("2026-03-02-200999", None, None),
        ("2026-03-02-200999-2", None, 50),
    ]


@pytest.mark.parametrize(
    "written", ["2/3/26", "2026-03-02", "02.03.2026", "Mon 2nd March 2026", "02-Mar-2026"]
)
def test_dates_have_the_day_first(written):
    assert read(usebio_pairs(date=written))[0].heading.date == dt.date(2026, 3, 2)


def test_the_name_can_tell_two_games_of_one_day_apart():
    assert read(usebio_pairs(event_description="Monday Evening"))[0].address == "2026-03-02-evening-200999"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_careless_xml_in_any_encoding(encoding):
    text = "\n" + usebio_pairs(event_description="Zoë & Ren&eacute; &amp; Co\x0b").decode()
    assert read(text.encode(encoding))[0].heading.name == "Zoë & René & Co"


def test_entities_are_refused_and_a_dtd_is_not_loaded(tmp_path):
    dtd = tmp_path / "usebio.dtd"
    dtd.write_text('<!ENTITY secret "loaded">', encoding="ascii")
    game = usebio_pairs(event_description="&secret;")
    named = game.replace(b"<USEBIO", f'<!DOCTYPE USEBIO SYSTEM "{dtd.as_uri()}"><USEBIO'.encode())
    assert read(named)[0].heading.name == "&secret;"
    for entity in ('"loaded"', f'SYSTEM "{dtd.as_uri()}"'):
        declared = game.replace(b"<USEBIO", f"<!DOCTYPE USEBIO [<!ENTITY secret {entity}>]><USEBIO".encode())
        assert refusal(declared).code == "usebio-entities"


def test_what_cannot_be_used_is_refused_by_name():
    many = [pair(number) for number in range(1, limits.ENTRIES + 2)]
    files = (usebio_pairs()[:-40], usebio_pairs(date="soon"), usebio([]), usebio(many))
    problems = list(map(refusal, files))
    assert [p.code for p in problems] == [
        "usebio-damaged",
        "usebio-damaged",
        "usebio-empty",
        "file-too-large",
    ]
    assert all(problem.message.startswith("game.xml") for problem in problems)


def test_a_hand_set_alone_is_a_hand_record():
    assert read_usebio(usebio([], after=handset({7: DEAL})), "hands.xml", Problems()).boards[0].deal == DEAL
