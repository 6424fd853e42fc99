"""Damage and truncate our own files: each must give a result or a clear error."""

import random
from pathlib import Path

import pytest

from acblmerge.model.sources import HandRecord, TableLog, Unusable
from acblmerge.readers.sources import read_source
from acblmerge.support.problems import Severity
from tests.support.hand_files import deals, small_files

GAMES = Path(__file__).resolve().parents[2] / "sample_data" / "club" / "games"
MADE = small_files()
SAMPLES = ["sample.pbn", "smallest-sample.bws", "largest-sample.bws"]


@pytest.fixture(params=[*MADE, *SAMPLES])
def original(request, tmp_path):
    """A path to write to, the sound bytes, what they hold, and how many trials there is time for."""
    path = tmp_path / request.param
    if request.param in MADE:
        data, trials = MADE[request.param], 60
    else:
        found = sorted(file.read_bytes() for file in GAMES.rglob("*") if file.suffix.lower() == path.suffix)
        data, trials = (max if "largest" in path.name else min)(found, key=len), 15
    path.write_bytes(data)
    return path, data, read_source(path).content, trials


def outcome(path, data):
    path.write_bytes(data)
    source = read_source(path)
    assert isinstance(source.content, HandRecord | TableLog | Unusable)
    errors = [problem.code for problem in source.problems if problem.severity is Severity.ERROR]
    assert len(errors) == isinstance(source.content, Unusable)
    assert "reader-fault" not in errors
    assert all(path.name in problem.message and len(problem.message) < 400 for problem in source.problems)
    return source


def damaged(data, chance):
    data = bytearray(data)
    # A database is mostly empty space, so aim at the bytes in use.
    used = [at for at in chance.sample(range(len(data)), 200) if data[at]] or [0]
    for at in sorted(used[: chance.choice((1, 1, 3, 20))], reverse=True):
        length = chance.choice((1, 1, 2, 4, 60))
        same_length = (chance.randbytes(length), bytes(length), b"\xff" * length)
        shifting = () if data[4:12] == b"Standard" else (b"", data[at : at + length] * 2)
        data[at : at + length] = chance.choice((*same_length, *shifting))
    return bytes(data)


def test_damage_gives_a_result_or_a_clear_error(original):
    path, data, sound, trials = original
    chance = random.Random(path.name)
    contents = [outcome(path, damaged(data, chance)).content for _ in range(trials)]
    assert any(content != sound for content in contents)


def test_what_is_left_of_a_cut_file_is_true(original):
    path, data, sound, trials = original
    for length in random.Random(path.name).sample(range(len(data)), trials):
        source = outcome(path, data[:length])
        if isinstance(source.content, HandRecord):
            assert deals(source.content).items() <= deals(sound).items()
            tables = {board.number: board.table for board in sound.boards}
            assert all(board.table in (None, tables[board.number]) for board in source.content.boards)
        elif isinstance(source.content, TableLog):
            assert source.content == sound or source.problems
