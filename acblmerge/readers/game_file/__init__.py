"""ACBLscore's binary game file, `YYMMDD.ACM` and its kin. Matthew Kidd first worked out the layout."""

from dataclasses import replace

from acblmerge.model.boards import Group
from acblmerge.model.entries import Entry
from acblmerge.model.events import Event, Scoring
from acblmerge.model.phrases import board_list, listed
from acblmerge.model.sources import Layout, Results
from acblmerge.readers.game_file.blocks import Block, DamageError, Heap, TooLargeError
from acblmerge.readers.game_file.checks import discrepancies
from acblmerge.readers.game_file.events import StoredEvent, event_name, read_event
from acblmerge.readers.game_file.kinds import is_matchpoint_pairs, other_than_a_game
from acblmerge.readers.game_file.sections import slots_by_event
from acblmerge.support import limits
from acblmerge.support.problems import InputError, Problems, Severity

_SIGNATURE = b"\x12\x0a\x03AC3"
_HEADER_SIZE = 2580
_EVENT_POINTERS, _MOST_EVENTS = 0x12, 50
_COPY_AGAIN = "Copy the file again from ACBLscore's GAMEFILE folder, or from a backup."
_SCORE_IT = "Finish scoring it in ACBLscore, then use the game file again."
_SEND_IT = "please send the game file to acblmerge's developers."


class _NotScoredError(Exception):
    """An event was set up, but has no scores."""


def is_game_file(data: bytes) -> bool:
    return data.startswith(_SIGNATURE)


def read_game_file(data: bytes, name: str, problems: Problems) -> Results:
    """Read every event that can be trusted, and name the others in `problems`."""
    header = _header(data, name)
    heap = Heap(data, _HEADER_SIZE)
    slots = slots_by_event(header)
    pointers = {n: header.u32(_EVENT_POINTERS + 4 * (n - 1)) for n in range(1, _MOST_EVENTS + 1)}
    events: list[Event] = []
    left_out = Problems()
    for number in sorted({number for number in pointers if pointers[number]} | slots.keys()):
        label = f"event {number}"
        try:
            block = heap.block(pointers.get(number, 0), "its heading")
            label = f'"{event_name(block) or label}"'
            if other := other_than_a_game(header, number):
                left_out.note(
                    "event-not-a-game", f"{name}: {label} is {other}, so it has no results to show."
                )
                continue
            if number not in slots:
                raise _NotScoredError
            stored = read_event(heap, header, number, block, slots[number])
            events.append(_checked(stored, f"{name}: {label}", problems))
        except TooLargeError as excess:
            raise InputError(
                "results-too-large", f"{name} has {excess}. No real game does. {_COPY_AGAIN}"
            ) from None
        except _NotScoredError:
            # Only a warning beside other events: a side game may be set up and never played.
            left_out.warn("game-not-scored", f"{name}: {label} has no scores yet. {_SCORE_IT}")
        except DamageError as fault:
            _say_unreadable(fault, f"{name}: {label}", is_matchpoint_pairs(header, number), left_out)
    if not events:
        worst = max(left_out, key=lambda problem: problem.severity is Severity.ERROR, default=None)
        if worst is None:
            raise InputError("game-not-scored", f"{name} holds no event yet. {_SCORE_IT}")
        problems.extend(problem for problem in left_out if problem is not worst)
        raise InputError(worst.code, worst.message)
    problems.extend(left_out)
    return Results(Layout.GAME_FILE, tuple(events))


def _header(data: bytes, name: str) -> Block:
    if not is_game_file(data):
        raise InputError("game-file-damaged", f"{name} is not an ACBLscore game file. {_COPY_AGAIN}")
    if len(data) > limits.TEXT_BYTES:
        raise InputError("results-too-large", f"{name} is far larger than any real game file. {_COPY_AGAIN}")
    # Bytes after the stated size do no harm: some ways of copying pad a file.
    if len(data) < max(_HEADER_SIZE, int.from_bytes(data[6:10], "little")):
        raise InputError(
            "game-file-truncated",
            f"{name} is cut short: it ends after {len(data):,} bytes. It may have been copied while "
            f"ACBLscore was saving it. {_COPY_AGAIN}",
        )
    return Block(data[:_HEADER_SIZE], "the list of sections")


def _checked(stored: StoredEvent, where: str, problems: Problems) -> Event:
    event = stored.event
    scored = {e.section for e in event.entries if _is_scored(e, event.heading.scoring)}
    if not scored:
        raise _NotScoredError
    if unknown := list(dict.fromkeys(stored.findings.unknown)):
        more = f", and {len(unknown) - 1} more such" if len(unknown) > 1 else ""
        problems.warn(
            "event-partly-understood",
            f"{where} is shown with ACBLscore's own standings, but acblmerge does not understand "
            f"{unknown[0]}{more}. The page marks what is in doubt. If the game looks right in ACBLscore, "
            f"it is safe to publish; {_SEND_IT}",
        )
    if found := next(discrepancies(stored), None):
        problems.warn(
            "scores-inconsistent",
            f"{where} is shown as ACBLscore stored it, but its figures do not agree: {found}. It may have "
            "been saved before the last change was scored: score it again in ACBLscore, then use the game "
            f"file again. If the message stays, {_SEND_IT}",
        )
    for section in event.sections:
        if section.name not in scored or section.name in stored.findings.unscored_matches:
            lack = "matches with no score" if section.name in scored else "no scores"
            problems.warn("section-not-scored", f"{where} has {lack} in section {section.name}. {_SCORE_IT}")
    groups = tuple(_played(group, scored, where, problems) for group in event.groups)
    return replace(event, groups=groups, unconfirmed=bool(unknown or found))


def _is_scored(entry: Entry, scoring: Scoring) -> bool:
    if scoring is Scoring.UNKNOWN and (entry.total or entry.overall_ranks):
        return True
    return bool(entry.score or any(match.opponent for match in entry.matches))


def _played(group: Group, scored_sections: set[str], where: str, problems: Problems) -> Group:
    """Leave out the boards that were due to be played, but have no result at any table."""
    blank = {b.number for b in group.boards if b.missing and not (b.results or b.unpaired)}
    if blank and not scored_sections.isdisjoint(group.sections):
        problems.warn(
            "board-not-scored",
            f"{where}, section {listed(group.sections)}: no result was entered for {board_list(blank)}. "
            "If that is because nobody played, all is well. If not, enter the scores in ACBLscore.",
        )
    return replace(group, boards=tuple(board for board in group.boards if board.number not in blank))


def _say_unreadable(fault: DamageError, where: str, layout_is_known: bool, problems: Problems) -> None:
    if layout_is_known:
        problems.error(
            "game-file-damaged", f"{where} is left out, because the file is damaged: {fault}. {_COPY_AGAIN}"
        )
    else:
        problems.error(
            "event-kind-unknown",
            f"{where} is left out, because it is not stored as acblmerge expects of such an event: {fault}. "
            f"If ACBLscore can open it, publish it with ACBLscore's own report, and {_SEND_IT}",
        )
