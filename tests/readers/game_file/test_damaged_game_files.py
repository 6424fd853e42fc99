"""A game file that is unscored, cut short or damaged gets a message, and never a silently wrong page."""

from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from msgspec import structs

import sample_data
from acblmerge.readers.game_file import is_game_file, read_game_file
from acblmerge.support import limits
from acblmerge.support.problems import InputError, Problems
from sample_data.simulation import PairsGame, TeamGame
from tests.support.game_bytes import GameBytes

EVENT = PairsGame(tables=3, boards_per_round=2, sections=("A", "B")).play()
OTHER = PairsGame(name="Side Game", sections=("Z",), tables=3).play()


def refusal(game):
    with pytest.raises(InputError) as raised:
        game.read()
    assert "260302.ACA" in raised.value.problem.message
    return raised.value.problem


def unscored(event, sections):
    entries = (
        structs.replace(
            e, score=None, percent=None, total=None, section_ranks=(), overall_ranks=(), awards=()
        )
        if e.section in sections
        else e
        for e in event.entries
    )
    groups = (replace(group, boards=()) if group.sections[0] in sections else group for group in event.groups)
    return replace(event, entries=tuple(entries), groups=tuple(groups))


def test_a_file_is_known_by_its_content():
    assert is_game_file(bytes(GameBytes(OTHER).data))
    assert not is_game_file(b"EVENT>Open Pairs")


def test_an_unscored_game_is_refused():
    assert refusal(GameBytes(unscored(OTHER, "Z"))).code == "game-not-scored"


def test_an_unscored_event_does_not_hold_up_another():
    game = GameBytes(unscored(OTHER, "Z"), EVENT)
    assert [event.heading.name for event in game.read()] == ["Open Pairs"]
    assert (game.codes, "Side Game" in game.said) == (["game-not-scored"], True)


def test_an_unscored_section_has_no_percentages():
    game = GameBytes(unscored(PairsGame(tables=3, sections=("A", "B"), scored_together=False).play(), "B"))
    (event,) = game.read()
    assert {entry.section for entry in event.entries if entry.percent is None} == {"B"}
    assert game.codes == ["section-not-scored"]


@pytest.mark.parametrize("kept", [6, 9, 2579, 2580, 9000, -1])
def test_a_file_cut_short_is_refused(kept):
    game = GameBytes(EVENT)
    del game.data[kept:]
    assert refusal(game).code == "game-file-truncated"


def test_padding_after_the_end_does_no_harm():
    game = GameBytes(EVENT)
    whole = game.read()
    game.data += b"\x1a" * 100
    assert (game.read(), game.codes) == (whole, [])


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda g: g.put(g.slot(2) + 0x10, "B", 1), id="chain-loops-back"),
        pytest.param(lambda g: g.put(g.slot(1) + 0x11, "BB", 1, 1), id="chain-to-itself"),
        pytest.param(lambda g: g.put(g.slot(2), "B", 0), id="linked-section-lost"),
        pytest.param(lambda g: g.put(g.section() + 4, "I", g.section()), id="points-to-itself"),
        pytest.param(lambda g: g.put(g.board_index() + 0x32, "I", g.board(1)), id="board-twice"),
        pytest.param(lambda g: g.put(0x12, "I", 2**32 - 1), id="past-the-end"),
        pytest.param(lambda g: g.put(g.entry(1), "h", -402), id="freed-block"),
        pytest.param(lambda g: g.put(g.board_index() + 4, "H", 65535), id="board-count"),
        pytest.param(lambda g: g.put(g.board() + 5, "B", 255), id="row-count"),
        pytest.param(lambda g: g.put(g.seat_index() + 6, "H", 65535), id="table-count"),
        pytest.param(lambda g: g.put(g.section() + 0x1B, "H", 65535), id="pair-count"),
        pytest.param(lambda g: g.put(g.event() + 0x9E, "B", 200), id="strata-count"),
        pytest.param(lambda g: g.put(g.event() + 0x49, "3s", b"Xyz"), id="date"),
        pytest.param(lambda g: g.put(g.section() + 0xDD, "B", 2), id="renumbered-onto-another"),
    ],
)
def test_a_broken_structure_is_refused(damage):
    game = GameBytes(EVENT)
    damage(game)
    assert refusal(game).code == "game-file-damaged"


@pytest.mark.parametrize(
    ("limit", "event"), [("RESULTS", EVENT), ("ENTRIES", EVENT), ("BOARDS", TeamGame().play())]
)
def test_a_file_past_a_limit_is_refused(monkeypatch, limit, event):
    monkeypatch.setattr(limits, limit, 10)
    assert refusal(GameBytes(event)).code == "results-too-large"


def test_more_than_a_hundred_percent_is_never_published():
    game = GameBytes(EVENT)
    game.put(game.entry(2) + 0x1C, "H", 12000)
    (event,) = game.read()
    assert [entry.id for entry in event.entries if entry.percent is None] == ["A2N"]
    assert "A2N has more than 100%" in game.said


def _winner(game):
    return next(game.entry(table) for table in (1, 2, 3) if game.get(game.entry(table) + 0x5E, "H") == 1)


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda g: g.put(g.entry(2) + 0xC, "i", 1), "the boards of A2N do not add up"),
        (lambda g: g.put(g.entry(2) + 0x1C, "H", 9900), "the percentage of A2N"),
        (lambda g: g.put(g.entry(2) + 0x10, "i", 100), "the total of A2N"),
        (lambda g: g.put(g.row() + 4, "hi", 700, 0), "the points on board 1"),
        (lambda g: g.put(g.section() + 0x43, "h", 2), "sitting out"),
        (lambda g: g.put(_winner(g) + 0x5E, "HH", 99, 0), "lower than last"),
        (lambda g: g.put(_winner(g) + 0x4C, "H", 999), "the masterpoints of"),
    ],
)
def test_matchpoint_pairs_that_do_not_add_up_draw_a_warning(damage, reason):
    game = GameBytes(EVENT)
    damage(game)
    assert len(game.read()) == 1
    assert game.codes == ["scores-inconsistent"]
    assert reason in game.said


def _figures(events):
    return [
        (
            [entry.percent for entry in event.entries],
            [outcome.matchpoints for board in event.boards() for outcome in board.outcomes()],
        )
        for event in events
    ]


def test_no_changed_byte_silently_changes_a_percentage_or_a_matchpoint():
    game = GameBytes(PairsGame(tables=3, boards_per_round=1).play())
    whole, figures, rng = bytes(game.data), _figures(game.read()), Random(1)
    blocks = [(game.slot(), 22), (game.section(), 0x50), (game.entry(1), 0x34), (game.seat_index(), 0x2C)]
    blocks += [(game.board_index(), 0x3E), (game.board(), 60)]
    caught = 0
    for offset in (start + step for start, size in blocks for step in range(size)):
        game.data[:], game.problems = whole, Problems()
        game.data[offset] ^= rng.choice((8, 16, 32, 64, 128))
        try:
            unchanged = _figures(game.read()) == figures
        except InputError:
            caught += 1
        else:
            assert unchanged or game.codes, f"byte {offset:#x}"
    assert caught > 50


def test_damaged_sample_files_give_results_or_a_message():
    rng = Random(2)
    files = [
        path.read_bytes() for path in sorted(Path(sample_data.__file__).parent.glob("club/games/**/*.AC?"))
    ]
    outcomes = set()
    for _ in range(150):
        data = bytearray(rng.choice(files))
        for _ in range(rng.choice((1, 4, 30))):
            at = rng.randrange(6, rng.choice((0x180, 5000, len(data))))
            size = rng.choice((1, 2, 4, 64))
            data[at : at + size] = rng.choice((rng.randbytes(size), bytes(size), b"\xff" * size))
        if rng.random() < 0.1:
            del data[rng.randrange(6, len(data)) :]
        try:
            assert read_game_file(bytes(data), "sample.ACA", Problems()).events
            outcomes.add("read")
        except InputError as error:
            assert "sample.ACA" in error.problem.message
            outcomes.add(error.problem.code)
    assert outcomes >= {"read", "game-file-damaged", "game-file-truncated"}
