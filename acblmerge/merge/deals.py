"""Put the chosen deals on a group's boards."""

from dataclasses import replace

from acblmerge.match.hands import Choice, Offer, usable_numbers
from acblmerge.match.implied import is_possible
from acblmerge.match.wording import board_list, listed
from acblmerge.model.boards import Board, Group
from acblmerge.model.cards import Vulnerability
from acblmerge.model.scoring import ns_score
from acblmerge.model.sources import DealtBoard
from acblmerge.problems import Problems


def with_deals(group: Group, choice: Choice, name: str, problems: Problems, *, trust_hands: bool) -> Group:
    """`name` is the group's name in messages."""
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
        dealt = {number: _with_deal(boards[number], offer.boards[number]) for number in numbers}
        _report_conditions([(boards[n], offer.boards[n], dealt[n]) for n in numbers], where, problems)
        boards |= dealt
    lacking = [number for number in usable_numbers(group) - supplied if _was_played(boards[number])]
    if choice.used and lacking:
        files = listed([offer.source.path.name for offer in choice.used])
        problems.warn(
            "deals-missing",
            f"{files}, {name}: there is no deal for {board_list(lacking)}, so only the results are shown. "
            "Export the hand record again with every board that was played.",
        )
    if any(map(_was_played, group.boards)):
        return replace(group, boards=tuple(boards.values()))
    # In a team event the boards are there only to carry the hand record.
    return replace(group, boards=tuple(board for board in boards.values() if board.deal or board.missing))


def _was_played(board: Board) -> bool:
    return bool(board.results or board.unpaired)


def _report_odd_boards(offer: Offer, numbers: set[int], where: str, problems: Problems) -> set[int]:
    odd = numbers.intersection(offer.fit.odd_boards)
    if odd:
        problems.warn(
            "board-does-not-fit",
            f"{where}: the hands of {board_list(odd)} do not fit the results, though the others do, and are "
            "left off the page. Other cards were probably played. If the hands are right, use --trust-hands.",
        )
    return odd


def _with_deal(board: Board, dealt: DealtBoard) -> Board:
    vulnerability = dealt.vulnerability or board.vulnerability
    if vulnerability is not board.vulnerability and (
        _unexplained(board, vulnerability) > _unexplained(board, board.vulnerability)
    ):
        vulnerability = board.vulnerability
    return replace(
        board,
        dealer=dealt.dealer or board.dealer,
        vulnerability=vulnerability,
        deal=dealt.deal,
        given_table=dealt.table,
    )


def _unexplained(board: Board, vulnerability: Vulnerability) -> int:
    """Count the scores that no contract gives at this vulnerability, or that their own contract does not."""
    impossible = sum(not is_possible(score, vulnerability) for score in board.played_ns_scores)
    return impossible + sum(ns_score(r.play, vulnerability) != r.ns.score for r in board.results if r.play)


def _report_conditions(boards: list[tuple[Board, DealtBoard, Board]], where: str, problems: Problems) -> None:
    """Each item is a board as numbered, as the hand record has it, and as it will be shown."""
    followed = [
        usual.number
        for usual, _, shown in boards
        if (usual.dealer, usual.vulnerability) != (shown.dealer, shown.vulnerability)
    ]
    overruled = [
        shown.number for _, dealt, shown in boards if dealt.vulnerability not in (None, shown.vulnerability)
    ]
    if followed:
        problems.warn(
            "conditions-unusual",
            f"{where}: the dealer or vulnerability of {board_list(followed)} is not the usual one for the "
            "board's number. The page follows the hand record. Check it against the boards.",
        )
    if overruled:
        problems.warn(
            "vulnerability-overruled",
            f"{where}: the scores of {board_list(overruled)} do not suit the vulnerability in the hand "
            "record, so the page shows the usual one for the board's number. Check the hand record.",
        )
