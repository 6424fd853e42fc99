"""The sentence that gives each board its cause."""

import re
from collections import Counter

import pytest

from tests.support.coaching import WITH_CONTRACTS, notes_of, unsolved_event


@pytest.mark.parametrize(
    ("pair", "board", "sentence"),
    [
        ("A2E", 12, "Seven of the eight other tables bid game; you took the same 10 tricks in 3♥."),
        ("A2E", 17, "A gift: they stopped short in 4♠, where seven of the eight other tables bid slam."),
        ("A5N", 2, "A gift: they stopped short in 5♥, where six of the nine other tables bid slam."),
        (
            "A2E",
            13,
            "3NT was too high on this layout; eight of the nine other tables stopped in a partscore.",
        ),
        ("A2E", 6, "You brought 4♥ home; only three of the eight declarers in hearts took 10 tricks."),
        ("A5N", 19, "You held 3NT to 9 tricks, one fewer than most declarers."),
        ("A8N", 6, "They bought the contract in 3♥, where N-S played 3♠ at two other tables."),
    ],
)
def test_a_sentence_counts_what_the_traveller_shows(complete, pair, board, sentence):
    assert notes_of(complete)[pair, board].sentence == sentence


def test_another_strain_is_put_down_to_the_contract_and_not_the_play(corpus):
    note = notes_of(unsolved_event(corpus / "usebio/realbridge.xml"))["4E", 19]
    assert note.sentence == "You were in 3NT, where all seven other tables played 4♥ and scored more."
    assert note.parts == "-50,,0"
    assert "less sure" in note.caveat


def test_with_scores_alone_no_contract_is_claimed(corpus):
    notes = notes_of(unsolved_event(corpus / "reports/260126M.txt"))
    assert notes["A2E", 12].sentence == (
        "Seven of the eight other pairs with your cards made a game; your +170 looks like a partscore."
    )
    assert not [note for note in notes.values() if re.search("[♠♥♦♣]|NT", note.sentence) or note.parts]


@pytest.mark.parametrize("game", WITH_CONTRACTS)
def test_no_sentence_blames_runs_on_or_is_said_again_and_again(corpus, game):
    notes = notes_of(unsolved_event(corpus / game))
    sentences = {note.sentence for note in notes.values()} - {""}
    assert [each for each in sentences if re.search("should|mistake|error|wrong|bad|poor|None", each)] == []
    assert max(len(each.split()) for each in sentences) <= 33
    said = Counter((pair, note.sentence) for (pair, _), note in notes.items() if note.sentence)
    assert max(said.values()) <= 3
