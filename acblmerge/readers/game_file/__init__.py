"""ACBLscore's binary game file, `YYMMDD.ACM` and its kin. The layout was first worked out by Matthew Kidd."""

from acblmerge import limits
from acblmerge.model.events import Event
from acblmerge.model.sources import Layout, Results
from acblmerge.problems import InputError, Problems
from acblmerge.readers.game_file.blocks import Block, DamageError, Heap, TooLargeError
from acblmerge.readers.game_file.events import UnknownKindError, event_name, read_event
from acblmerge.readers.game_file.sections import events_with_sections

_SIGNATURE = b"\x12\x0a\x03AC3"
_HEADER_SIZE = 2580
_EVENT_POINTERS, _MOST_EVENTS = 0x12, 50
_COPY_AGAIN = "Copy the file again from ACBLscore's GAMEFILE folder, or from a backup."


def is_game_file(data: bytes) -> bool:
    return data.startswith(_SIGNATURE)


def read_game_file(data: bytes, name: str, problems: Problems) -> Results:
    """Read every event that can be trusted, and name the others in `problems`."""
    header = _header(data, name)
    heap = Heap(data, _HEADER_SIZE)
    events: list[Event] = []
    refusals: list[InputError] = []
    for number in sorted(events_with_sections(header)):
        try:
            events.append(_event(heap, header, number, name))
        except InputError as refusal:
            refusals.append(refusal)
    if not events:
        raise refusals[0] if refusals else InputError("game-not-scored", f"{name} holds no game yet.")
    problems.extend(refusal.problem for refusal in refusals)
    return Results(Layout.GAME_FILE, tuple(events))


def _header(data: bytes, name: str) -> Block:
    return Block(data[:_HEADER_SIZE], "the start of the file")


def _event(heap: Heap, header: Block, number: int, name: str) -> Event:
    label = f"event {number}"
    try:
        block = heap.block(header.u32(_EVENT_POINTERS + 4 * (number - 1)), "its heading")
        label = f'"{event_name(block)}"'
        return read_event(heap, header, number, block).event
    except DamageError as damage:
        raise InputError(
            "game-file-damaged", f"{name} is damaged, so {label} is left out: {damage}. {_COPY_AGAIN}"
        ) from None
    except TooLargeError as excess:
        raise InputError(
            "results-too-large", f"{name} has {excess}, which no real game has. {_COPY_AGAIN}"
        ) from None
    except UnknownKindError as kind:
        raise InputError(
            "event-kind-unknown", f"{name}: {label} is left out, because it is {kind}."
        ) from None
