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
        (
            "A8E",
            22,
            "You beat 3♥, holding them to 6 tricks, two fewer than the only other declarer in hearts.",
        ),
        ("A8N", 6, "They bought the contract in 3♥, where N-S played 3♠ at two other tables."),
    ],
)
def test_a_sentence_counts_what_the_traveller_shows(complete, pair, board, sentence):
    assert notes_of(complete)[pair, board].sentence == sentence


@pytest.mark.parametrize(
    ("game", "pair", "board", "opening"),
    [
        # 12 tricks in 3♦ left the defenders an average, so it was no gift.
        ("complete/2026-01-19", "A1N", 9, "They stopped short in 3♦"),
        # A top for holding the field's 4♠ to ten tricks.
        ("complete/2026-01-19", "A7N", 16, "You held 4♠ to 10 tricks"),
        # Six other tables were in game, so 3NT was not ambitious.
        ("complete/2026-01-19", "A4E", 9, "You brought 3NT home"),
        ("complete/2026-01-19", "A4E", 13, "They bid on to 5♠, and beating it undoubled"),
        ("complete/2026-01-26", "A2E", 21, "5♠ went down one, with enough tricks for game"),
        ("usebio/realbridge.xml", "6E", 3, "You stopped in 3♠ with 12 tricks, enough for game"),
        ("reports/260126M.txt", "A8E", 23, "You made a partscore for +170"),
    ],
)
def test_a_sentence_opens_with_what_decided_the_board(corpus, game, pair, board, opening):
    assert notes_of(unsolved_event(corpus / game))[pair, board].sentence.startswith(opening)


def test_another_strain_is_put_down_to_the_contract_and_not_the_play(corpus):
    note = notes_of(unsolved_event(corpus / "usebio/realbridge.xml"))["4E", 19]
    assert note.sentence == "You were in 3NT, where all seven other tables played 4♥ and scored more."
    assert note.parts == "-50,,0"
    assert "less sure" in note.caveat


def test_with_scores_alone_no_contract_is_claimed(corpus):
    notes = notes_of(unsolved_event(corpus / "reports/260126M.txt"))
    assert notes["A2E", 12].sentence == (
        "Seven of the eight other pairs with your cards made a game; you stopped in a partscore for +170."
    )
    assert not [note for note in notes.values() if re.search("[♠♥♦♣]|NT", note.sentence) or note.parts]


@pytest.mark.parametrize("game", WITH_CONTRACTS)
def test_no_sentence_blames_runs_on_or_is_said_again_and_again(corpus, game):
    notes = notes_of(unsolved_event(corpus / game))
    sentences = {note.sentence for note in notes.values()} - {""}
    assert [each for each in sentences if re.search("should|mistake|error|wrong|bad|poor|None", each)] == []
    assert [each for each in sentences if each.count(";") > 1] == []
    assert max(len(each.split()) for each in sentences) <= 33
    said = Counter((pair, note.sentence) for (pair, _), note in notes.items() if note.sentence)
    assert max(said.values()) <= 3
