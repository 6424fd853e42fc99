"""Each board's own figures, counting every result: the latest game's on the page, all in the download."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from acblmerge.analysis.diversity import effective_results, entropy
from acblmerge.analysis.field.fields import Field
from acblmerge.exports.tsv import Cell
from acblmerge.model import paths
from acblmerge.model.events import Heading

# People script against these; docs/field-protection.md explains them.
BOARD_COLUMNS = (
    "date", "event", "board", "results", "entropy", "effective_results", "address", "sections", "fouled",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class BoardVarietyRow:
    name: str
    href: str  # "" without event pages
    results: int
    entropy: float
    effective_results: float


@dataclass(frozen=True, slots=True)
class LatestGame:
    heading: Heading
    boards: tuple[BoardVarietyRow, ...]


def event_link(heading: Heading, anchor: str = "", *, standalone: bool) -> str:
    """From one of the section's pages to an event or one of its boards; "" without event pages."""
    return "" if standalone else f"../{paths.event_page(heading.address)}{anchor and '#'}{anchor}"


def latest_game(fields: Sequence[Field], *, standalone: bool) -> LatestGame:
    heading = fields[-1].heading
    latest = [field for field in fields if field.heading == heading]
    rows = (
        BoardVarietyRow(
            name=f"{number} ({' '.join(board.sections)})" if len(latest) > 1 else str(number),
            href=event_link(heading, board.anchor, standalone=standalone),
            results=len(board.ns_scores),
            entropy=entropy(board.ns_scores),
            effective_results=effective_results(board.ns_scores),
        )
        for field in latest
        for number, board in field.boards.items()
    )
    return LatestGame(heading, tuple(rows))


def board_rows(field: Field) -> Iterator[tuple[Cell, ...]]:
    date, name, address = field.heading.date.isoformat(), field.download_name, field.heading.address
    for number, board in field.boards.items():
        bits, sections = entropy(board.ns_scores), " ".join(board.sections)
        yield date, name, number, len(board.ns_scores), bits, 2**bits, address, sections, int(board.fouled)
