"""Diversity over the archive: by board, by the size of the game, and by the strength of the field."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, log10
from statistics import fmean

from acblmerge.analysis.field.board_kinds import BoardKind, SlamsAgainst, board_kinds, slams_against
from acblmerge.analysis.field.fields import Field
from acblmerge.analysis.field.significance import TTest, slope_test
from acblmerge.analysis.field.subsampling import Scores, sample_size, subsampled_results
from acblmerge.model.events import Heading
from acblmerge.settings.values import FieldOptions

_MOST_EVENTS = 300  # the latest: more would move no figure, and each new game would take longer to add
FEWEST_GAME_BOARDS = 10  # for a game's average to be worth a point on the chart
_CURVE_FEWEST_BOARDS = 20
_CURVE_MOST_BOARDS = 200
_CURVE_LARGEST_SIZE = 52


@dataclass(frozen=True, slots=True)
class GameDiversity:
    heading: Heading
    strength: float  # geometric mean of masterpoints
    boards: int
    effective_results: float  # the mean of its boards, at the survey's sample size


@dataclass(frozen=True, slots=True)
class SizeCurve:
    """The same boards at every size, so that nothing but the size changes along it."""

    boards: int
    means: dict[int, float]  # effective results, by results per board


@dataclass(frozen=True, slots=True)
class DiversitySurvey:
    sample: int
    events: int
    boards: int  # all that were played
    effective_results: list[float]  # of each unfouled board with enough results, at the sample size
    kinds: dict[BoardKind, list[float]]  # the same figures, for each kind that there is
    slams: dict[bool, dict[str, SlamsAgainst]]  # by whether the game was limited, for each that there is
    curve: SizeCurve
    games: list[GameDiversity]  # from the earliest
    slope: TTest | None  # change in effective results for ten times the masterpoints


def survey(fields: Sequence[Field], options: FieldOptions) -> DiversitySurvey:
    latest = set(list(dict.fromkeys(field.heading.address for field in fields))[-_MOST_EVENTS:])
    fields = [field for field in fields if field.heading.address in latest]
    sound = [(field, board) for field in fields for board in field.boards.values() if not board.fouled]
    sample = sample_size([len(board.ns_scores) for _, board in sound], options)
    used = [board for _, board in sound if len(board.ns_scores) >= sample]
    values = subsampled_results([b.ns_scores for b in used], sample, options.draws, options.seed).tolist()
    games = _games([field for field, board in sound if len(board.ns_scores) >= sample], values)
    kinds: dict[BoardKind, list[float]] = {kind: [] for kind in BoardKind}
    for kind, value in zip(board_kinds(used), values, strict=True):
        kinds[kind].append(value)
    return DiversitySurvey(
        sample=sample,
        events=len(latest),
        boards=sum(len(field.boards) for field in fields),
        effective_results=values,
        kinds={kind: figures for kind, figures in kinds.items() if figures},
        slams={
            limited: slams_against([board for field, board in sound if field.limited == limited])
            for limited in sorted({field.limited for field in fields})
        },
        curve=_curve([board.ns_scores for _, board in sound], options),
        games=games,
        slope=slope_test(
            [log10(game.strength) for game in games], [game.effective_results for game in games]
        ),
    )


def _games(fields: Sequence[Field], values: Sequence[float]) -> list[GameDiversity]:
    """Average the boards' values by event. `fields` has the field of each board."""
    by_field: dict[Field, list[float]] = {}
    for field, value in zip(fields, values, strict=True):
        by_field.setdefault(field, []).append(value)
    by_event: dict[tuple[Heading, float], list[float]] = {}
    for field, figures in by_field.items():
        if field.strength:
            by_event.setdefault((field.heading, field.strength.geometric_mean), []).extend(figures)
    return [
        GameDiversity(heading, strength, len(figures), fmean(figures))
        for (heading, strength), figures in by_event.items()
        if len(figures) >= FEWEST_GAME_BOARDS
    ]


def _curve(boards: Sequence[Scores], options: FieldOptions) -> SizeCurve:
    if not boards:
        return SizeCurve(0, {})
    # Reach as far as the most played fiftieth of the boards, or the most played twenty, can go.
    sizes = sorted(map(len, boards), reverse=True)[: max(_CURVE_FEWEST_BOARDS, len(boards) // 50)]
    largest = min(sizes[-1] if len(boards) > len(sizes) else sizes[len(sizes) // 2], _CURVE_LARGEST_SIZE)
    large = [scores for scores in boards if len(scores) >= largest]
    chosen = large[:: ceil(len(large) / _CURVE_MOST_BOARDS)]
    means = {
        size: float(subsampled_results(chosen, size, options.draws, options.seed).mean())
        for size in range(1, largest + 1)
    }
    return SizeCurve(len(chosen), means)
