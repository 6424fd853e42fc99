"""The kinds of event and ways of scoring that a game file's header can name, and the layout of each."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from acblmerge.model.events import Kind, Scoring
from acblmerge.readers.game_file.blocks import Block, Findings, Heap
from acblmerge.readers.game_file.seating import lists_teams
from acblmerge.readers.game_file.sections import StoredSection


class EventType(IntEnum):
    PAIRS = 0
    TEAMS = 1
    INDIVIDUAL = 2
    HOME_STYLE = 3
    BOARD_A_MATCH = 4


class Method(IntEnum):
    """ACBLscore's ways of scoring."""

    UNKNOWN = -1
    MATCHPOINTS = 0
    DATUM_IMPS = 1
    AVERAGE_IMPS = 2
    TOTAL_IMPS = 3
    INSTANT_MATCHPOINTS = 4
    BOARD_A_MATCH = 5
    WIN_LOSS = 6
    VICTORY_POINTS = 7
    KNOCKOUT = 8
    ZIP_KNOCKOUT = 9
    CONTINUOUS_PAIRS_FINAL = 10  # overall ranks only
    BOARD_A_MATCH_IMPS = 12
    SET_DATUM_IMPS = 13
    EUROPEAN_MATCHPOINTS = 14
    TOTAL_POINTS = 15
    SWISS_BOARD_A_MATCH = 16
    COMPACT_KNOCKOUT = 18
    SET_SCORES_BOARD_A_MATCH = 19


_KINDS = {
    EventType.PAIRS: Kind.PAIRS,
    EventType.TEAMS: Kind.TEAMS,
    EventType.INDIVIDUAL: Kind.INDIVIDUAL,
    EventType.HOME_STYLE: Kind.PAIRS,
    EventType.BOARD_A_MATCH: Kind.TEAMS,
}
_SCORINGS = {
    Method.UNKNOWN: Scoring.UNKNOWN,
    Method.MATCHPOINTS: Scoring.MATCHPOINTS,
    Method.DATUM_IMPS: Scoring.IMPS,
    Method.AVERAGE_IMPS: Scoring.IMPS,
    Method.TOTAL_IMPS: Scoring.IMPS,
    Method.INSTANT_MATCHPOINTS: Scoring.MATCHPOINTS,
    Method.BOARD_A_MATCH: Scoring.BOARD_A_MATCH,
    Method.WIN_LOSS: Scoring.WIN_LOSS,
    Method.VICTORY_POINTS: Scoring.VICTORY_POINTS,
    Method.KNOCKOUT: Scoring.KNOCKOUT,
    Method.ZIP_KNOCKOUT: Scoring.KNOCKOUT,
    Method.CONTINUOUS_PAIRS_FINAL: Scoring.UNKNOWN,
    Method.BOARD_A_MATCH_IMPS: Scoring.IMPS,
    Method.SET_DATUM_IMPS: Scoring.IMPS,
    Method.EUROPEAN_MATCHPOINTS: Scoring.MATCHPOINTS,
    Method.TOTAL_POINTS: Scoring.TOTAL_POINTS,
    Method.SWISS_BOARD_A_MATCH: Scoring.BOARD_A_MATCH,
    Method.COMPACT_KNOCKOUT: Scoring.KNOCKOUT,
    Method.SET_SCORES_BOARD_A_MATCH: Scoring.BOARD_A_MATCH,
}
_MATCH_SCORINGS = (Scoring.WIN_LOSS, Scoring.VICTORY_POINTS, Scoring.KNOCKOUT)
_SEATED_BY_MOVEMENT = (EventType.PAIRS, EventType.INDIVIDUAL)
_TEAMS_OF_TWO_PAIRS = 5
_NOT_GAMES = {11: "a list of names", 17: "a list of teams to be put in brackets"}


@dataclass(frozen=True, slots=True)
class EventForm:
    """What an event is, and so where its entries and their results are to be found."""

    event_type: EventType
    method: Method
    by_matches: bool  # its results are matches, not boards

    @property
    def kind(self) -> Kind:
        return _KINDS[self.event_type]

    @property
    def scoring(self) -> Scoring:
        return _SCORINGS[self.method]

    @property
    def seated_by_movement(self) -> bool:
        return self.event_type in _SEATED_BY_MOVEMENT


def other_than_a_game(header: Block, number: int) -> str:
    """What the event is if it is no game, or else nothing."""
    return _NOT_GAMES.get(_codes(header, number)[1], "")


def is_matchpoint_pairs(header: Block, number: int) -> bool:
    """The one kind of event whose layout real files have confirmed."""
    return _codes(header, number) == (EventType.PAIRS, Method.MATCHPOINTS)


def read_form(
    heap: Heap, header: Block, number: int, sections: Sequence[StoredSection], findings: Findings
) -> EventForm:
    type_code, method_code = _codes(header, number)
    if type_code in _KINDS:
        event_type = EventType(type_code)
    else:
        event_type = EventType.TEAMS if lists_teams(heap, sections[0]) else EventType.PAIRS
        if type_code != _TEAMS_OF_TWO_PAIRS or event_type is EventType.PAIRS:
            findings.unknown.append(f"its kind of event (code {type_code})")
    seated = event_type in _SEATED_BY_MOVEMENT
    method = Method(method_code) if method_code in _SCORINGS else Method.UNKNOWN
    if method is Method.UNKNOWN or (seated and _SCORINGS[method] in _MATCH_SCORINGS):
        method = Method.UNKNOWN
        findings.unknown.append(f"its way of scoring (code {method_code})")
    elif _KINDS[event_type] is Kind.TEAMS and _SCORINGS[method] is Scoring.MATCHPOINTS:
        method = Method.BOARD_A_MATCH
    has_boards = _SCORINGS[method] not in _MATCH_SCORINGS and any(section.board_index for section in sections)
    return EventForm(event_type, method, by_matches=not (seated or has_boards))


def _codes(header: Block, number: int) -> tuple[int, int]:
    """An event's type and its method."""
    return header.u8(0xDA + number - 1), header.u8(0x10C + number - 1)
