import struct
from dataclasses import replace
from decimal import Decimal

import pytest
from msgspec import structs

from acblmerge.model.boards import Mark
from acblmerge.model.events import Scoring, Stratum
from acblmerge.model.people import Player
from acblmerge.readers.game_file import read_game_file
from acblmerge.support.problems import Problems
from sample_data.simulation import BoardAMatchGame, IndividualGame, PairsGame, Special, TeamGame
from sample_data.writers.game_file import game_file_name, write_game_file

RULINGS = [
    Special(1, Mark.AVERAGE_PLUS, Mark.AVERAGE_MINUS),
    Special(2, Mark.AVERAGE, Mark.AVERAGE),
    Special(3, 110, -90),
    Special(7, Mark.AVERAGE_PLUS, -800),
    Special(8, Mark.LATE, Mark.LATE),
    Special(9, Mark.NOT_PLAYED, Mark.NOT_PLAYED),
]
GAMES = {
    "mitchell": PairsGame(),
    "skip-mitchell-half-table": PairsGame(tables=8, half_table=True),
    "howell": PairsGame(tables=5, howell=True),
    "howell-half-table": PairsGame(tables=4, howell=True, half_table=True),
    "scored-apart": PairsGame(tables=5, sections=("A", "BB"), scored_together=False),
    "ranked-together": PairsGame(tables=5, sections="ABC", ranked_together=True, rating="NAP club"),
    "other-strata": PairsGame(strata=(Stratum("C", 9000), Stratum("D", 1000))),
    "second-session": PairsGame(seed=1, previous=PairsGame(seed=1, session_count=2, name="First").play()),
    "rulings": PairsGame(specials=RULINGS, adjustments={"A2E": Decimal("-1.50")}),
    "one-board-missing": PairsGame(specials=[Special(5, nth=2)]),
    "one-round-missing": PairsGame(half_table=True, specials=[Special(n, nth=-1) for n in (4, 5, 6)]),
    "fouled": PairsGame(fouled={4: 3}),
    "imp-pairs": PairsGame(scoring=Scoring.IMPS),
    "handicap": PairsGame(handicaps={"A1N": Decimal("4.25")}),
    "individual": IndividualGame(),
    "swiss": TeamGame(teams=9, team_sizes={2: 5, 3: 6}, three_way_rounds=(1, 2)),
    "win-loss": TeamGame(scoring=Scoring.WIN_LOSS),
    "knockout": TeamGame(scoring=Scoring.KNOCKOUT),
    "board-a-match": BoardAMatchGame(),
}


def read_back(*events):
    problems = Problems()
    results = read_game_file(write_game_file(events), "260302.ACA", problems)
    assert [problem for problem in problems if problem.severity != "note"] == []
    return results.events


def u32(data, offset):
    return struct.unpack_from("<I", data, offset)[0]


def first_section(data):
    return u32(data, 0x13E + 4)


@pytest.mark.parametrize("kind", GAMES)
def test_an_event_reads_back_equal(kind):
    event = GAMES[kind].play()
    assert read_back(event) == (event,)


def test_several_events_share_a_file():
    events = (PairsGame(sections="AB", tables=3).play(), TeamGame(section="S").play())
    assert read_back(*events) == events


@pytest.mark.parametrize("name", ["2017-unit-finals", "750-club"])
def test_real_events_survive_being_written_again(corpus, name):
    path = sorted((corpus / "gamefiles" / name).iterdir())[0]
    events = read_game_file(path.read_bytes(), path.name, Problems()).events
    assert read_back(*events) == events


def test_the_header_has_the_signature_and_the_size():
    event = PairsGame().play()
    data = write_game_file([event])
    assert (data[:6], u32(data, 6)) == (b"\x12\x0a\x03AC3", len(data))
    assert game_file_name(event.heading) == "260302.ACA"


def test_player_numbers_are_written_as_acblscore_writes_them():
    players = [
        Player("Zoë", "Life", "2000008", Decimal(500)),
        Player("Almost", "There", "3000001", Decimal(499)),
        Player("Not", "Joined"),
        Player("Holding", "Unknown", "4000005"),
    ]
    event = PairsGame(tables=3, players=players).play()
    data = write_game_file([event])
    assert all(text in data for text in (b"\x07K000008", b"\x073000001", b"\x02NM", b"\x03Zo\xeb"))
    assert read_back(event) == (event,)


def test_the_movement_includes_the_sit_outs():
    data = write_game_file([PairsGame(tables=3, half_table=True).play()])
    section = first_section(data)
    movement = u32(data, section + 0x14)
    table_1 = data[movement + 7 : movement + 16]
    assert struct.unpack_from("<h", data, section + 0x43) == (-3,)
    assert list(table_1) == [1, 1, 1, 1, 3, 4, 1, 2, 7]


def test_a_pair_points_to_its_seat_in_the_next_session():
    first = PairsGame(tables=3, session_count=2).play()
    swapped = [player for entry in reversed(first.entries) for player in entry.players]
    second = PairsGame(tables=3, previous=first, players=swapped).play()
    data = write_game_file([first], other_sessions=[second])
    entry = u32(data, u32(data, first_section(data) + 4) + 0x18)
    assert data[entry + 0x28 : entry + 0x2E] == b"\x01A\x00E\x03\x00"


def test_a_wrong_total_is_stored_as_it_stands():
    event = PairsGame(tables=3).play()
    wrong = structs.replace(event.entries[0], score=Decimal(1), total=Decimal(2))
    data = write_game_file([replace(event, entries=(wrong, *event.entries[1:]))])
    entry = u32(data, u32(data, first_section(data) + 4) + 0x18)
    assert (u32(data, entry + 0xC), u32(data, entry + 0x14)) == (100, 200)
