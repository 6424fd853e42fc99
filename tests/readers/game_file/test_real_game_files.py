"""The real game files give what ACBLscore stored, without a word of complaint."""

import pytest

from acblmerge.analysis.strength import with_strength
from acblmerge.exports.results_json import results_document
from acblmerge.readers.game_file import read_game_file
from acblmerge.support.problems import Problems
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


def test_the_real_files_draw_one_message_for_a_board_that_was_never_posted(read):
    _, (problem,) = read
    assert problem.code == "board-not-scored"
    assert "170614.ACE" in problem.message and "board 12." in problem.message


def _event(read, file_name, address_end):
    events, _ = read
    return next(
        e
        for path in events
        if path.name == file_name
        for e in events[path]
        if e.address.endswith(address_end)
    )


def test_sections_scored_together_need_not_be_ranked_together(read):
    apart = _event(read, "170616.ACA", "163246-bb")
    assert [group.sections for group in apart.groups] == [("BB", "WW")]
    assert [section.ranked_with for section in apart.sections] == [(), ()]
    together = _event(read, "170724.ACM", "256768-a")
    assert [section.ranked_with for section in together.sections] == [("B", "C"), ("A", "C"), ("A", "B")]


def test_sit_outs_and_dropped_rounds_are_not_missing_results(read):
    events, _ = read
    assert [
        board.missing for found in events.values() for e in found for board in e.boards() if board.missing
    ] == []


def test_the_second_session_carries_over_the_first(read):
    first, second = _event(read, "171015.ACM", "-b"), _event(read, "171015.ACA", "-b")
    assert (first.address, second.address) == ("2017-10-15-morning-216952-b", "2017-10-15-afternoon-216952-b")
    assert (second.heading.session_number, second.heading.session_count) == (2, 2)
    earlier = {frozenset(p.name for p in entry.players): entry for entry in first.entries}
    for entry in second.entries:
        before = earlier[frozenset(p.name for p in entry.players)]
        assert entry.carryover == before.score
        assert entry.earlier_awards == before.session_awards
