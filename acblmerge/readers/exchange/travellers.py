"""Traveller lines, checked and gathered into boards and into groups of sections."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from msgspec import structs

from acblmerge.model.boards import Board, Group, Mark, Outcome, Result
from acblmerge.model.cards import Seat, Side, Vulnerability, vulnerability_of
from acblmerge.model.contracts import Contract, PassOut, Play
from acblmerge.model.events import Event, Kind, Scoring
from acblmerge.model.phrases import counted, listed
from acblmerge.model.scoring import ns_score
from acblmerge.model.sources import TableEntry, TableLog
from acblmerge.readers.exchange import notation
from acblmerge.readers.exchange.notation import Score
from acblmerge.readers.exchange.online import OnlineTable
from acblmerge.support import limits
from acblmerge.support.problems import InputError, Problems

HIGHEST_BOARD = 9999
_UNSCORED = (Mark.NOT_PLAYED, Mark.LATE)


@dataclass(frozen=True, slots=True)
class Competitor:
    """One side of a line."""

    entry: str  # "" for the empty side of a sit-out
    score: Score | None  # None where it is blank or unreadable
    points: Decimal | None
    partner: str = ""
    seats: tuple[int, ...] = ()
    cross_imps: Decimal | None = None
    first_seat: Seat | None = None


@dataclass(frozen=True, slots=True)
class TravellerLine:
    section: str
    board: int
    ns: Competitor
    ew: Competitor
    contract: str = ""  # this and the next three are as written
    declarer: str = ""
    tricks: str = ""
    lead: str = ""
    online: OnlineTable = OnlineTable()
    round: int | None = None
    table: int | None = None
    foul_group: int = 0
    vulnerability: Vulnerability | None = None  # where the file's own hand record gives it


class Travellers:
    """The results of one session. Scores and matchpoints stay as the file has them."""

    def __init__(self, name: str, scoring: Scoring) -> None:
        self._name = name
        self._in_matchpoints = scoring is Scoring.MATCHPOINTS
        self._results: dict[str, dict[int, list[Result | Outcome]]] = defaultdict(lambda: defaultdict(list))
        self._missing: dict[tuple[str, int], list[tuple[str, str]]] = defaultdict(list)
        self._numbers: set[int] = set()
        self._count = 0
        self._left_out: list[str] = []
        self._unread: list[str] = []

    def add(self, line: TravellerLine) -> None:
        self._count += 1
        self._numbers.add(line.board)
        if self._count > limits.RESULTS or len(self._numbers) > limits.BOARDS:
            raise too_large(self._name, f"{limits.BOARDS:,} boards or {limits.RESULTS:,} results")
        ns, ew = (_outcome(line, side, self._in_matchpoints) for side in Side)
        where = f"board {line.board}, {line.ns.entry or line.ew.entry}"
        if not (ns and ew):
            # A sit-out is no result, unless the director gave a score for it.
            if (alone := ns or ew) and alone.matchpoints:
                self._results[line.section][line.board].append(alone)
        elif ns.score is ew.score is Mark.UNKNOWN and not (ns.matchpoints or ew.matchpoints or line.contract):
            self._missing[line.section, line.board].append((ns.entry, ew.entry))
            self._results[line.section].setdefault(line.board, [])
        else:
            result = Result(line.section, ns, ew, None, line.round, line.table, line.foul_group)
            score = result.played_ns_score
            play = None if score is None else _play(line, score)
            if Mark.UNKNOWN in (ns.score, ew.score):
                self._unread.append(where)
            elif score and not play and notation.code(line.contract).strip("-"):
                self._left_out.append(
                    f"{where} ({notation.tidy(line.contract)[:12]}, scored {score:+} for N-S)"
                )
            self._results[line.section][line.board].append(structs.replace(result, play=play))

    def boards(self, sections: Iterable[str]) -> tuple[Board, ...]:
        names = list(sections)
        boards = []
        for number in sorted({number for name in names for number in self._results[name]}):
            lines = [line for name in names for line in self._results[name].get(number, ())]
            results = tuple(line for line in lines if isinstance(line, Result))
            unpaired = tuple(line for line in lines if isinstance(line, Outcome))
            missing = tuple(pairs for name in names for pairs in self._missing.get((name, number), ()))
            if results or unpaired:
                boards.append(Board.numbered(number, results, unpaired, missing))
        return tuple(boards)

    def groups(self, sections: Sequence[str], points_per_win: int | None) -> tuple[Group, ...]:
        """Work out from the figures which sections were scored together.

        `points_per_win` is the format's usual scale of matchpoints, or None for any other scoring.
        """
        together: dict[object, list[str]] = defaultdict(list)
        for name in sections:
            boards = self.boards([name])
            together[
                name if is_scored_alone(boards) else usual_top(boards) if points_per_win else None
            ].append(name)
        return tuple(self.group(names, points_per_win) for names in together.values())

    def group(self, sections: Sequence[str], points_per_win: int | None) -> Group:
        boards = self.boards(sections)
        if points_per_win is None:
            return Group(tuple(sections), None, boards)
        top = usual_top(boards)
        others = max((len(board.results) for board in boards), default=0) - 1
        if top and top in (others, 2 * others):
            points_per_win = int(top) // others
        boards = tuple(
            structs.replace(b, top=board_top) if (board_top := _own_top(b)) not in (None, top) else b
            for b in boards
        )
        return Group(tuple(sections), top, boards, points_per_win)

    def report(self, problems: Problems) -> None:
        if self._left_out:
            problems.warn(
                "contract-disagrees",
                f"{self._name}: {counted(len(self._left_out), 'contract')} left out for not giving the "
                f"official score: {listed(self._left_out)}. If the score is right, all is well; if not, "
                "correct it in the scoring program.",
            )
        if self._unread:
            problems.warn(
                "score-unread",
                f"{self._name}: the score cannot be read on {listed(self._unread)}, so only what each side "
                "earned is shown there. If it is a director's ruling, there is nothing to do.",
            )


def too_large(name: str, limit: str) -> InputError:
    return InputError(
        "file-too-large",
        f"{name} holds more than {limit}. Check that it is the right file, and that it holds only one game.",
    )


def placed_across_sections(places: Iterable[tuple[tuple[str, Side | None], int]]) -> bool:
    """Given each place with its section and direction: has one of these lists a gap?"""
    lists: dict[tuple[str, Side | None], list[int]] = defaultdict(list)
    for pool, place in places:
        lists[pool].append(place)
    return any(place > due for in_list in lists.values() for due, place in enumerate(sorted(in_list), 1))


def with_own_addresses(sessions: Sequence[Event]) -> tuple[Event, ...]:
    """Sessions of one day that have no times of their own are told apart by their numbers: `...-a-2`."""
    events: dict[str, Event] = {}
    for event in sessions:
        heading = event.heading
        number = heading.session_number
        unsure = heading.time_of_day is None and number > 1
        while unsure or event.address in events:
            ending = f"{heading.first_section}-{max(number, 2)}".lstrip("-")
            event = replace(event, heading=replace(heading, first_section=ending))
            unsure, number = False, number + 1
        events[event.address] = event
    return tuple(events.values())


def table_log(events: Sequence[Event]) -> TableLog | None:
    """The contracts again, as if entered at the tables, for when another file gives the results."""
    entries = tuple(
        entry for event in events if event.heading.kind is Kind.PAIRS for entry in _entries(event)
    )
    return TableLog(entries, events[0].heading.date) if entries else None


def _entries(event: Event) -> Iterator[TableEntry]:
    numbers = {entry.id: entry.number for entry in event.entries}
    # Sessions use the same letters and board numbers.
    session = "" if event.heading.session_count == 1 else f" of session {event.heading.session_number}"
    for board in event.boards():
        for r in board.results:
            if r.play:
                pairs = numbers[r.ns.entry], numbers[r.ew.entry]
                yield TableEntry(
                    r.section + session, r.table or 0, r.round or 0, board.number, *pairs, r.play
                )


def _outcome(line: TravellerLine, side: Side, in_matchpoints: bool) -> Outcome | None:
    side_line = line.ns if side is Side.NS else line.ew
    score = side_line.score
    bid = notation.contract(line.contract)
    if isinstance(bid, PassOut):
        score = score or 0
    elif line.ns.score == line.ew.score == 0:
        # Only a pass-out scores nothing, but programs also write 0 for a ruling or for no score at all.
        if bid:
            score = Mark.ASSIGNED
        elif {line.ns.points, line.ew.points} <= ({None, 0} if in_matchpoints else {None}):
            score = Mark.NOT_PLAYED
    if not score and notation.score(line.contract) in _UNSCORED:
        score = notation.score(line.contract)
    points = None if score in _UNSCORED and not side_line.points else side_line.points
    score = Mark.UNKNOWN if score is None else score
    if not side_line.entry:
        return None
    return Outcome(
        side_line.entry,
        side,
        score,
        points,
        side_line.partner,
        seats=side_line.seats,
        cross_imps=side_line.cross_imps,
        first_seat=side_line.first_seat,
    )


def _play(line: TravellerLine, score: int) -> Play | PassOut | None:
    """The contract, if it gives the score. That tells the tricks, or the declaring side, if unwritten."""
    if score == 0:
        return line.online.added_to(PassOut())
    contract = notation.contract(line.contract) or line.online.record.contract
    declarer = notation.seat(line.declarer) or line.online.record.declarer
    if not isinstance(contract, Contract):
        return None
    written, lead = notation.whole(line.tricks), notation.card(line.lead)
    vulnerabilities = [v for v in (vulnerability_of(line.board), line.vulnerability) if v]
    declarers: list[Seat | Side] = [declarer] if declarer else list(Side)
    plays = (Play(contract, who, n, lead) for who in declarers for n in range(14) if written in (None, n))
    fitting = [play for play in plays if any(ns_score(play, v) == score for v in vulnerabilities)]
    if len({play.declarer for play in fitting}) != 1:
        return None
    return line.online.added_to(fitting[0])


def _totals(board: Board) -> list[Decimal]:
    """Both sides' matchpoints at each table that played the board, less the error of their rounding."""
    return [
        Decimal(round(2 * (r.ns.matchpoints + r.ew.matchpoints))) / 2
        for r in board.results
        if r.played_ns_score is not None and r.ns.matchpoints is not None and r.ew.matchpoints is not None
    ]


def _own_top(board: Board) -> Decimal | None:
    totals = set(_totals(board))
    return totals.pop() if len(totals) == 1 and min(totals) >= 0 else None


def usual_top(boards: Sequence[Board]) -> Decimal | None:
    usual = (Counter(totals).most_common(1)[0][0] for board in boards if (totals := _totals(board)))
    return max((top for top in usual if top >= 0), default=None)


def is_scored_alone(boards: Sequence[Board]) -> bool:
    """Tables compared only with each other give N-S as a whole just what they give E-W, on every board."""
    margins = [
        sum(float(r.ns.matchpoints or 0) - float(r.ew.matchpoints or 0) for r in board.results)
        for board in boards
        if all(result.played_ns_score is not None for result in board.results)
    ]
    return sum(abs(margin) < 0.3 for margin in margins) >= 0.75 * len(margins)
