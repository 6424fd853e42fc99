"""ACBLscore's binary game file, `YYMMDD.ACM` and its kin. Matthew Kidd first worked out the layout."""

from dataclasses import replace

from acblmerge.model.boards import Group
from acblmerge.model.events import Event
from acblmerge.model.phrases import board_list, listed
from acblmerge.model.sources import Layout, Results
from acblmerge.readers.game_file.blocks import Block, DamageError, Heap, TooLargeError
from acblmerge.readers.game_file.checks import discrepancies, is_matchpoint_pairs
from acblmerge.readers.game_file.events import StoredEvent, event_name, read_event
from acblmerge.readers.game_file.kinds import UnknownKindError
from acblmerge.readers.game_file.sections import slots_by_event
from acblmerge.support import limits
from acblmerge.support.problems import InputError, Problem, Problems, Severity

_SIGNATURE = b"\x12\x0a\x03AC3"
_HEADER_SIZE = 2580
_EVENT_POINTERS, _MOST_EVENTS = 0x12, 50
_COPY_AGAIN = "Copy the file again from ACBLscore's GAMEFILE folder, or from a backup."
_SCORE_IT = "Finish scoring it in ACBLscore, then use the game file again."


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
    left_out: list[Problem] = []
    for number in sorted({number for number in pointers if pointers[number]} | slots.keys()):
        label = f"event {number}"
        try:
            block = heap.block(pointers.get(number, 0), "its heading")
            label = f'"{event_name(block) or label}"'
            if number not in slots:
                raise _NotScoredError
            stored = read_event(heap, header, number, block, slots[number])
            events.append(_checked(stored, f"{name}: {label}", problems))
        except TooLargeError as excess:
            raise InputError(
                "results-too-large", f"{name} has {excess}. No real game does. {_COPY_AGAIN}"
            ) from None
        except (DamageError, UnknownKindError, _NotScoredError, InputError) as fault:
            left_out.append(_why_left_out(fault, f"{name}: {label}"))
    if not events:
        if not left_out:
            raise InputError("game-not-scored", f"{name} holds no event yet. {_SCORE_IT}")
        worst = next((problem for problem in left_out if problem.severity is Severity.ERROR), left_out[0])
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
    scored = {e.section for e in event.entries if e.score or any(match.opponent for match in e.matches)}
    if not scored:
        raise _NotScoredError
    if found := next(discrepancies(stored), None):
        if not is_matchpoint_pairs(stored):
            raise InputError(
                "event-inconsistent",
                f"{where} is left out, because its figures do not agree: {found}. Score it again in "
                "ACBLscore. If it looks right there, please send the game file to acblmerge's developers.",
            )
        problems.warn(
            "scores-inconsistent",
            f"{where} is shown as ACBLscore stored it, but its figures do not agree: {found}. The file may "
            "be damaged, or was saved before the last change was scored. Score the game again in "
            "ACBLscore, then use the game file again.",
        )
    for section in event.sections:
        if section.name not in scored:
            problems.warn(
                "section-not-scored", f"{where} has no scores in section {section.name}. {_SCORE_IT}"
            )
    return replace(event, groups=tuple(_played(group, scored, where, problems) for group in event.groups))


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


def _why_left_out(fault: Exception, where: str) -> Problem:
    if isinstance(fault, InputError):
        return fault.problem
    if isinstance(fault, _NotScoredError):
        # Only a warning beside other events: a side game may be set up and never played.
        return Problem(Severity.WARNING, "game-not-scored", f"{where} has no scores yet. {_SCORE_IT}")
    if isinstance(fault, UnknownKindError):
        return InputError(
            "event-kind-unknown",
            f"{where} is left out, because it is {fault}. Publish it with ACBLscore's own report.",
        ).problem
    return InputError(
        "game-file-damaged", f"{where} is left out, because the file is damaged: {fault}. {_COPY_AGAIN}"
    ).problem
