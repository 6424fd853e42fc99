"""A score as a report prints it, in a traveller or in the board grid."""

from acblmerge.model.boards import Mark

SCORE = r"-?[0-9]{1,4}|PASS|AVE[-+]?|NP|LATE"
UNSCORED = (Mark.NOT_PLAYED, Mark.LATE)


def read_score(text: str) -> int | Mark:
    """`text` matches SCORE, in capitals."""
    if text == "PASS":
        return 0
    return int(text) if text[-1].isdigit() else Mark(text)


def is_possible(score: int | Mark) -> bool:
    return isinstance(score, Mark) or (score % 10 == 0 and abs(score) <= 7600)
