"""The real game files give what ACBLscore stored, without a word of complaint."""

import pytest

from acblmerge.analysis.strength import with_strength
from acblmerge.exports.results_json import results_document
from acblmerge.problems import Problems
from acblmerge.readers.game_file import read_game_file
from tests.support.corpus import assert_covers, expected_events


@pytest.fixture(scope="module")
def read(corpus):
    paths = [*sorted(corpus.glob("gamefiles/*/*")), *corpus.glob("teams/*")]
    problems = Problems()
    return {path: read_game_file(path.read_bytes(), path.name, problems).events for path in paths}, problems


def test_every_real_file_gives_its_expected_results(read):
    events, _ = read
    assert len(events) == 57
    for path, found in events.items():
        documents = [results_document(with_strength(event)) for event in found]
        assert_covers(documents, expected_events(path), path.name)


def test_no_real_file_draws_a_message(read):
    _, problems = read
    assert list(problems) == []
