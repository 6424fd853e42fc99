"""The kinds of event and ways of scoring that a game file's header can name."""

from collections.abc import Sequence
from enum import IntEnum

from acblmerge.model.events import Kind, Scoring
from acblmerge.readers.game_file.blocks import Block


class EventType(IntEnum):
    PAIRS = 0
    TEAMS = 1
    INDIVIDUAL = 2
    HOME_STYLE = 3
    BOARD_A_MATCH = 4


class Method(IntEnum):
    """ACBLscore's ways of scoring."""

    MATCHPOINTS = 0
    DATUM_IMPS = 1
    AVERAGE_IMPS = 2
    TOTAL_IMPS = 3
    INSTANT_MATCHPOINTS = 4
    BOARD_A_MATCH = 5
    WIN_LOSS = 6
    VICTORY_POINTS = 7
    KNOCKOUT = 8
    BOARD_A_MATCH_MATCHPOINTS = 16
    COMPACT_KNOCKOUT = 18


KINDS = {
    EventType.PAIRS: Kind.PAIRS,
    EventType.TEAMS: Kind.TEAMS,
    EventType.INDIVIDUAL: Kind.INDIVIDUAL,
    EventType.HOME_STYLE: Kind.PAIRS,
    EventType.BOARD_A_MATCH: Kind.TEAMS,
}
SCORINGS = {
    Method.MATCHPOINTS: Scoring.MATCHPOINTS,
    Method.DATUM_IMPS: Scoring.IMPS,
    Method.AVERAGE_IMPS: Scoring.IMPS,
    Method.TOTAL_IMPS: Scoring.IMPS,
    Method.INSTANT_MATCHPOINTS: Scoring.MATCHPOINTS,
    Method.BOARD_A_MATCH: Scoring.BOARD_A_MATCH,
    Method.WIN_LOSS: Scoring.WIN_LOSS,
    Method.VICTORY_POINTS: Scoring.VICTORY_POINTS,
    Method.KNOCKOUT: Scoring.KNOCKOUT,
    Method.BOARD_A_MATCH_MATCHPOINTS: Scoring.BOARD_A_MATCH,
    Method.COMPACT_KNOCKOUT: Scoring.KNOCKOUT,
}
MATCH_SCORINGS = (Scoring.WIN_LOSS, Scoring.VICTORY_POINTS, Scoring.KNOCKOUT)


class UnknownKindError(Exception):
    """The text completes "it is ..."."""


def type_and_method(header: Block, number: int) -> tuple[EventType, Method]:
    type_code, method_code = header.u8(0xDA + number - 1), header.u8(0x10C + number - 1)
    if type_code == 5 or method_code == 10:
        raise UnknownKindError("a series winners' list, not a game")
    unknown = UnknownKindError(f"a kind of event that is not known (type {type_code}, scoring {method_code})")
    if type_code not in KINDS or method_code not in SCORINGS:
        raise unknown
    event_type, method = EventType(type_code), Method(method_code)
    if event_type is EventType.BOARD_A_MATCH and method is Method.MATCHPOINTS:
        method = Method.BOARD_A_MATCH_MATCHPOINTS
    scoring = SCORINGS[method]
    possible: Sequence[Scoring] = {
        EventType.TEAMS: (*MATCH_SCORINGS, Scoring.BOARD_A_MATCH),
        EventType.HOME_STYLE: MATCH_SCORINGS,
        EventType.BOARD_A_MATCH: (Scoring.BOARD_A_MATCH,),
    }.get(event_type, (Scoring.MATCHPOINTS, Scoring.IMPS))
    if scoring not in possible:
        raise unknown
    return event_type, method
