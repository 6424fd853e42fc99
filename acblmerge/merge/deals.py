"""Put the chosen deals on a group's boards."""

from dataclasses import replace

from msgspec import structs

from acblmerge.merge.matching.hands import HandCandidate, HandChoice, usable_numbers
from acblmerge.merge.matching.implied import is_possible
from acblmerge.model.boards import Board, Group
from acblmerge.model.cards import dealer_of, vulnerability_of
from acblmerge.model.phrases import board_list, listed
from acblmerge.model.scoring import ns_score
from acblmerge.model.sources import DealtBoard
from acblmerge.support.problems import Problems, Remedy


def with_deals(
    group: Group, choice: HandChoice, name: str, problems: Problems, *, trust_hands: bool
) -> Group:
    """Give a group's boards the deals that were chosen. `name` is the group's name in messages."""
    boards = {board.number: board for board in group.boards}
    supplied: set[int] = set()
    for offer in choice.used:
        numbers = offer.boards.keys() - supplied
        where = f"{offer.source.path.name}, {name}"
        if supplied:
            problems.note(
                "deals-combined", f"{where}: this file supplies the hands of {board_list(numbers)}."
            )
        supplied |= numbers
        if not trust_hands:
            numbers -= _report_odd_boards(offer, numbers, where, problems)
        dealt = [_with_deal(boards[number], offer.boards[number]) for number in sorted(numbers)]
        boards |= {b.number: b for b in _with_conditions_checked(dealt, choice, where, problems)}
    if choice.used and (lacking := [n for n in usable_numbers(group) - supplied if _was_played(boards[n])]):
        files = listed([offer.source.path.name for offer in choice.used])
        problems.warn(
            "deals-missing",
            f"{files}, {name}: there is no deal for {board_list(lacking)}, so only the results are shown. "
            "Export the hand record again with every board that was played.",
        )
    if any(map(_was_played, group.boards)):
        return replace(group, boards=tuple(boards.values()))
    # In a team event the boards are there only to carry the hand record.
    return replace(group, boards=tuple(board for board in boards.values() if board.deal))


def _was_played(board: Board) -> bool:
    return bool(board.results or board.unpaired)


def _report_odd_boards(offer: HandCandidate, numbers: set[int], where: str, problems: Problems) -> set[int]:
    odd = numbers.intersection(offer.fit.odd_boards)
    if odd:
        problems.warn(
            "board-does-not-fit",
            f"{where}: the hands of {board_list(odd)} do not fit the results, though the others do, and are "
            "left off the page. Other cards were probably played.",
            Remedy.TRUST_HANDS,
            [offer.source.path],
        )
    return odd


def _with_deal(board: Board, dealt: DealtBoard) -> Board:
    return structs.replace(
        board,
        dealer=dealt.dealer or board.dealer,
        vulnerability=dealt.vulnerability or board.vulnerability,
        deal=dealt.deal,
        given_table=dealt.table,
    )


def _with_conditions_checked(
    dealt: list[Board], choice: HandChoice, where: str, problems: Problems
) -> list[Board]:
    """Return the boards with a dealer and vulnerability that the scores bear out.

    Many boards' scores suit either vulnerability, so a record that is wrong on one is believed on none.
    """
    usual = [
        structs.replace(b, dealer=dealer_of(b.number), vulnerability=vulnerability_of(b.number))
        for b in dealt
    ]
    unusual = [(board, as_usual) for board, as_usual in zip(dealt, usual, strict=True) if board != as_usual]
    contradicted = [
        board.number for board, as_usual in unusual if _unexplained(board) > _unexplained(as_usual)
    ]
    # Scores say nothing about deals that do not fit them.
    if contradicted and not choice.overruled:
        problems.warn(
            "vulnerability-overruled",
            f"{where}: the scores of {board_list(contradicted)} do not suit the vulnerability in the hand "
            "record, so every board shows the usual dealer and vulnerability for its number. "
            "Check the hand record.",
        )
        return usual
    if unusual:
        problems.warn(
            "conditions-unusual",
            f"{where}: the dealer or vulnerability of {board_list(board.number for board, _ in unusual)} is "
            "not the usual one for the board's number. The page follows the hand record. "
            "Check it against the boards.",
        )
    return dealt


def _unexplained(board: Board) -> int:
    """Count the scores that no contract gives at the board's vulnerability, or that their own does not."""
    vulnerability = board.vulnerability
    impossible = sum(not is_possible(score, vulnerability) for score in board.played_ns_scores)
    return impossible + sum(ns_score(r.play, vulnerability) != r.ns.score for r in board.results if r.play)
