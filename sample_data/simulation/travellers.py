"""Play boards at their tables and score them, with the director's rulings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from random import Random

from msgspec import structs

from acblmerge.model.boards import Board, Group, Outcome, Result
from acblmerge.model.cards import Side, vulnerability_of
from acblmerge.model.contracts import PassOut, Play
from acblmerge.model.entries import Entry
from acblmerge.model.scoring import ns_score
from sample_data.simulation.game import Game
from sample_data.simulation.leads import choose_lead
from sample_data.simulation.people import skill
from sample_data.simulation.scoring import Score, imps_against_datum, matchpoints, rounded


@dataclass(frozen=True, slots=True)
class Special:
    """Fixes one result of a board. With neither scores nor a play, the result was never entered."""

    board: int
    ns: Score | None = None
    ew: Score | None = None  # from E-W's view
    play: Play | PassOut | None = None  # gives the scores, if they are left out
    nth: int = 0  # which of the board's results, by section and then by round; -1 is the last


@dataclass(frozen=True, slots=True)
class Table:
    """One table in one round. A side is one entry, or in an individual two."""

    section: str
    round: int
    number: int
    ns: tuple[Entry, ...]
    ew: tuple[Entry, ...]
    boards: range


@dataclass(frozen=True, slots=True)
class _Line:
    """A line of a traveller before it is matchpointed."""

    table: Table
    ns: Score
    ew: Score
    play: Play | PassOut | None


@dataclass(frozen=True, kw_only=True)
class BoardGame(Game):
    """A game that is scored board by board."""

    specials: Sequence[Special] = ()
    fouled: Mapping[int, int] = field(default_factory=dict)  # board: how many played it after the foul
    leads: bool = False  # record opening leads on the boards that have deals
    form: Mapping[str, float] = field(default_factory=dict)  # added to the skill of a player's side, by name

    def play_group(self, tables: Sequence[Table], *, imp_scoring: bool = False) -> Group:
        """Play the boards at all these tables, and compare them as one field."""
        sections = tuple(dict.fromkeys(table.section for table in tables))
        rng = self.random(f"results {sections}")
        entries = {entry.id: entry for table in tables for entry in (*table.ns, *table.ew)}
        skills = {
            entry.id: skill(entry.players) + sum(self.form.get(player.name, 0) for player in entry.players)
            for entry in entries.values()
        }
        visits: dict[int, list[Table]] = {}
        for table in tables:
            for number in table.boards:
                visits.setdefault(number, []).append(table)
        top = None if imp_scoring else max(map(len, visits.values())) - 1
        boards = []
        for number in sorted(visits):
            lines, missing = self._ruled(number, self._played(rng, number, visits[number], skills))
            results = _scored(lines, top, self.fouled.get(number, 0))
            boards.append(
                structs.replace(Board.numbered(number, results, missing=missing), deal=self.deals.get(number))
            )
        return Group(sections, None if top is None else Decimal(top), tuple(boards))

    def _played(
        self, rng: Random, number: int, tables: Sequence[Table], skills: Mapping[str, float]
    ) -> list[_Line]:
        prospects, deal = self.prospects(number), self.deals.get(number)
        lines = []
        for table in tables:
            ns_skill = (skills[table.ns[0].id] + skills[table.ns[-1].id]) / 2
            ew_skill = (skills[table.ew[0].id] + skills[table.ew[-1].id]) / 2
            score, play = prospects.draw(rng, ns_skill, ew_skill)
            if deal and self.leads and isinstance(play, Play):
                play = replace(play, lead=choose_lead(rng, deal, play))
            lines.append(_Line(table, score, -score, play if deal or score == 0 else None))
        return lines

    def _ruled(self, number: int, lines: list[_Line]) -> tuple[list[_Line], tuple[tuple[str, str], ...]]:
        """Apply the specials, and return the lines left with the meetings never scored."""
        unscored = []
        for special in self.specials:
            if special.board != number:
                continue
            table = lines[special.nth].table
            if special.ns is not None and special.ew is not None:
                lines[special.nth] = _Line(table, special.ns, special.ew, special.play)
            elif special.play:
                score = ns_score(special.play, vulnerability_of(number))
                lines[special.nth] = _Line(table, score, -score, special.play)
            else:
                unscored.append(table)
        missing = tuple((table.ns[0].id, table.ew[0].id) for table in unscored)
        return [line for line in lines if line.table not in unscored], missing


def _scored(lines: Sequence[_Line], top: int | None, after_foul: int) -> tuple[Result, ...]:
    """The two parts of a fouled board are compared separately. A top of None means IMPs."""
    parts = {1: lines[:-after_foul], 2: lines[-after_foul:]} if after_foul else {0: lines}
    results = []
    for foul_group, part in parts.items():
        ns_points, ew_points = (
            imps_against_datum(scores) if top is None else matchpoints(scores, top)
            for scores in ([line.ns for line in part], [line.ew for line in part])
        )
        for line, ns_earned, ew_earned in zip(part, ns_points, ew_points, strict=True):
            table = line.table
            ns = _outcome(table.ns, Side.NS, line.ns, ns_earned)
            ew = _outcome(table.ew, Side.EW, line.ew, ew_earned)
            results.append(Result(table.section, ns, ew, line.play, table.round, table.number, foul_group))
    return tuple(results)


def _outcome(entries: tuple[Entry, ...], side: Side, score: Score, points: Decimal | None) -> Outcome:
    return Outcome(entries[0].id, side, score, points, entries[1].id if len(entries) > 1 else "")


def with_scores(entries: Sequence[Entry], groups: Sequence[Group], boards_due: int) -> list[Entry]:
    """Total the boards. Whoever played fewer, or to a lower top, is scaled up to the same perfect score."""
    earned: dict[str, list[Decimal]] = {entry.id: [] for entry in entries}
    for outcome in (o for group in groups for board in group.boards for o in board.outcomes()):
        if outcome.matchpoints is not None:
            earned[outcome.entry].append(outcome.matchpoints)
            if outcome.partner:
                earned[outcome.partner].append(outcome.matchpoints)
    tops = {section: group.top for group in groups for section in group.sections}
    perfect = boards_due * max(top or Decimal(0) for top in tops.values())
    scored = []
    for entry in entries:
        points, top = earned[entry.id], tops[entry.section]
        score = sum(points, Decimal(0))
        if top and points:
            score = score * perfect / (top * len(points))
        score = rounded(score) + entry.adjustment + entry.handicap
        percent = rounded(100 * score / perfect) if top else None
        scored.append(structs.replace(entry, score=score, percent=percent, total=score + entry.carryover))
    return scored
