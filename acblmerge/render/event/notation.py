"""How scores, contracts and cards are written."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from markupsafe import Markup, escape

from acblmerge.model.boards import Mark, Outcome
from acblmerge.model.cards import Card
from acblmerge.model.contracts import Contract, PassOut, Play
from acblmerge.model.events import Scoring
from acblmerge.model.phrases import fixed

_MARK_WORDS = {
    Mark.LATE: "Late play",
    Mark.NOT_PLAYED: "Not played",
    Mark.ASSIGNED: "ADJ",
    Mark.UNKNOWN: "?",
}
_SUIT_SPANS = str.maketrans(
    {symbol: f'<span class="suit{" red" if symbol in "♥♦" else ""}">{symbol}</span>' for symbol in "♠♥♦♣"}
)


@lru_cache(maxsize=4096)
def with_suits(text: str) -> Markup:
    """Escape text, and colour its suit symbols."""
    return Markup(str(escape(text)).translate(_SUIT_SPANS))


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def signed_fixed(value: Decimal | Fraction, places: int = 2) -> str:
    text = fixed(value, places)
    return f"+{text}" if Decimal(text) > 0 else text


def trimmed(value: Decimal) -> str:
    """`15` or `12.5`: victory points, wins and tops are mostly whole."""
    return fixed(value).rstrip("0").rstrip(".")


@lru_cache(maxsize=4096)
def score_text(score: int | Mark) -> str:
    return _MARK_WORDS.get(score, score.value) if isinstance(score, Mark) else signed(score)


@lru_cache(maxsize=4096)
def points_text(points: Decimal | None, scoring: Scoring) -> str:
    """Matchpoints, or IMPs with their sign."""
    if points is None:
        return ""
    if scoring is Scoring.TOTAL_POINTS:
        return f"+{trimmed(points)}" if points > 0 else trimmed(points)
    return signed_fixed(points) if scoring is Scoring.IMPS else fixed(points)


def earned_text(outcome: Outcome, scoring: Scoring) -> str:
    """Write what one side earned on a board. A team's points are whole."""
    points = points_text(outcome.matchpoints, scoring)
    return points.removesuffix(".00") if outcome.seats else points


def contract_text(contract: Contract) -> str:
    return f"{contract.level}{contract.strain.symbol}{contract.doubling}"


@lru_cache(maxsize=4096)
def play_text(play: Play | PassOut, *, american: bool) -> str:
    """`4♠ E +1`; the American way counts the tricks over six of a contract that made: `4♠ E 5`."""
    if isinstance(play, PassOut):
        return "Passed out"
    if american and play.overtricks >= 0:
        outcome = str(play.tricks_taken - 6)
    else:
        outcome = signed(play.overtricks) if play.overtricks else "="
    return f"{contract_text(play.contract)} {play.declarer} {outcome}"


def ranks_text(ranks: Iterable[str]) -> str:
    """`A Q 10 4`, or a dash for a void."""
    return " ".join(ranks).replace("T", "10") or "—"


def card_text(card: Card) -> str:
    return card.suit.symbol + ranks_text(card.rank)


def listed(words: Iterable[str], joint: str = "and") -> str:
    """`A`, `A and B`, `A, B and C`."""
    *others, last = words
    return f"{', '.join(others)} {joint} {last}" if others else last


def sections_text(sections: tuple[str, ...]) -> str:
    return f"Section{'s' if len(sections) > 1 else ''} {listed(sections)}"
