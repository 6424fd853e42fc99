"""A game that is waiting, as the first page shows it: what was matched, what is wrong, and the buttons."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from acblmerge.app.files import file_id
from acblmerge.app.messages import Message, messages
from acblmerge.club.planning import Addition, EventChange
from acblmerge.model.events import Event
from acblmerge.model.games import Companion, Game
from acblmerge.model.phrases import board_list, counted, event_name, when
from acblmerge.model.sources import HandRecord, Role, Source
from acblmerge.support.problems import Severity

_NEW = "New game"
_LABELS = {Role.HANDS: "Hands", Role.CONTRACTS: "Contracts", Role.PDF: "Printed hands"}
_WITHOUT = {
    Role.HANDS: "No hand record was found. You can add one later.",
    Role.CONTRACTS: "No Bridgemate file was found, so only scores are shown.",
}


@dataclass(frozen=True, slots=True)
class Ingredient:
    label: str
    name: str  # "" where there is no such file
    reason: str


@dataclass(frozen=True, slots=True)
class WaitingCard:
    name: str
    when: str
    status: str
    differences: tuple[str, ...]
    ingredients: tuple[Ingredient, ...]
    remarks: tuple[str, ...]
    warnings: tuple[Message, ...]
    notes: tuple[str, ...]
    files: tuple[str, ...]  # ids
    refused: tuple[str, ...]  # ids of hand records that would be used if the director vouched for them
    has_hands: bool
    hold_hands: bool
    hands_in_doubt: bool
    can_vouch: bool

    @property
    def needs_no_look(self) -> bool:
        """Whether it is a new game that raises no doubt, and so may be published along with others."""
        return self.status == _NEW and not self.warnings


def card(addition: Addition, tray: Path, *, publish_pdf: bool) -> WaitingCard:
    game, events = addition.game, addition.events
    shown = [event for event in events if not event.decisions.withdrawn]
    held = [event for event in shown if event.decisions.hold_hands]
    told = [_said_once(message, game) for message in messages(game.problems, tray)]
    lacks_hands = not all(group.has_deals for event in game.events for group in event.groups)
    if _hands_are_decided(addition):
        told = [message for message in told if not message.is_about_hands]
    elif not lacks_hands:
        # A file was turned down, but another fits, so there is nothing to decide.
        told = [replace(m, severity=Severity.NOTE) if m.code == "deals-do-not-fit" else m for m in told]
    warnings = [message for message in told if message.severity is not Severity.NOTE]
    codes = {message.code for message in warnings}
    has_hands = any(event.has_deals for event in shown)
    refused = game.doubtful_hands if "deals-do-not-fit" in codes else ()
    in_doubt = any(message.is_about_hands for message in warnings)
    roles = [role for role in _LABELS if publish_pdf or role is not Role.PDF]
    return WaitingCard(
        name=" and ".join(dict.fromkeys(event.heading.name for event in shown)),
        when=when(game.events[0].heading),
        status=_status(addition),
        differences=tuple(
            f"{event.heading.name}, {line}" if len(shown) > 1 else line
            for event in shown
            for line in event.differences
        ),
        remarks=(
            *(["No score, name or place changes."] if _changes_no_result(addition) else []),
            *(f"You withdrew {e.heading.name}, and it stays off the site." for e in events if e not in shown),
            *(
                f"{e.heading.name} is not fully scored. Held back until it is: {board_list(e.unplayed)}."
                for e in shown
                if e.unplayed
            ),
            *(f"The hands of {e.heading.name} stay held back." for e in held if held != shown),
        ),
        ingredients=tuple(_ingredients(addition, roles, in_doubt)),
        warnings=tuple(warnings),
        notes=tuple(text for message in told if message.severity is Severity.NOTE for text in message.texts),
        files=tuple(file_id(source.path) for source in addition.files),
        refused=tuple(file_id(source.path) for source in refused),
        has_hands=has_hands,
        hold_hands=held == shown,
        hands_in_doubt=in_doubt,
        can_vouch=bool(refused) or "board-does-not-fit" in codes,
    )


def _said_once(message: Message, game: Game) -> Message:
    """Word a fault that every event of a file has as one fault of the game."""
    if len(game.events) == 1 or len(message.texts) != len(game.events):
        return message
    pairs = zip(message.texts, game.events, strict=True)
    texts = {text.replace(event_name(event), "this game") for text, event in pairs}
    return replace(message, texts=tuple(texts)) if len(texts) == 1 else message


def _changes_no_result(addition: Addition) -> bool:
    return _status(addition) == "Correction" and not any(event.differences for event in addition.events)


def _has_no_hands(addition: Addition) -> bool:
    return all(event.no_hands for event in addition.decisions.events)


def _is_filed(source: Source, addition: Addition) -> bool:
    return any(source.path.is_relative_to(old.folder) for old in addition.replaces)


def _hands_are_decided(addition: Addition) -> bool:
    """Say whether the game's hands have been decided on, so that a correction does not ask again."""
    records = [source for source in addition.files if isinstance(source.content, HandRecord)]
    return _has_no_hands(addition) or (bool(records) and all(_is_filed(s, addition) for s in records))


def _status(addition: Addition) -> str:
    if all(event.change is EventChange.ADDED for event in addition.events):
        return _NEW
    if any(event.change is EventChange.BROUGHT_BACK for event in addition.events):
        return "A withdrawn game, to go back on the site"
    return "More for a published game" if _is_filed(addition.game.results, addition) else "Correction"


def _ingredients(addition: Addition, roles: list[Role], hands_in_doubt: bool) -> Iterator[Ingredient]:
    game = addition.game
    yield Ingredient("Results", game.results.path.name, "; ".join(map(_size, game.events)))
    for role in roles:
        label = _LABELS[role]
        if role is not Role.CONTRACTS and _has_no_hands(addition):
            if role is Role.HANDS:
                yield Ingredient(label, "", "None, as you chose before.")
            continue
        filed = {source.digest for source in addition.files if _is_filed(source, addition)}
        found = {
            c.source.digest: (
                c.source.path.name,
                "As already published." if c.source.digest in filed else _sentence(_reason(c, game)),
            )
            for c in game.companions
            if c.role is role
        }
        yield from (Ingredient(label, *file) for file in found.values())
        if not found and role is Role.HANDS and hands_in_doubt:
            yield Ingredient(label, "", "None yet: see below.")
        elif not found and role in _WITHOUT:
            yield Ingredient(label, "", _WITHOUT[role])


def _reason(companion: Companion, game: Game) -> str:
    """Say why a file was used. A card has one line for it, so count the contracts of all the events."""
    uses = [each for each in game.companions if each.source.digest == companion.source.digest]
    compared, agreeing = sum(each.compared for each in uses), sum(each.agreeing for each in uses)
    if companion.role is Role.CONTRACTS:
        companion = replace(companion, compared=compared, agreeing=agreeing)
    return companion.reason


def _size(event: Event) -> str:
    boards = len({board.number for board in event.boards() if board.results or board.unpaired})
    parts = [counted(sum(section.tables for section in event.sections), "table")]
    parts += [counted(boards, "board")] if boards else []
    return ", ".join([*parts, "some scores still to come"] if event.provisional else parts)


def _sentence(phrase: str) -> str:
    return f"{phrase[:1].upper()}{phrase[1:]}." if phrase else ""
