"""Two fields on the same deals, measured at one sample size."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from math import exp, log
from statistics import fmean
from typing import NamedTuple

import numpy as np
from msgspec import structs

from acblmerge.analysis.field.board_kinds import BoardKind, SlamsAgainst, board_kinds, slams_against
from acblmerge.analysis.field.fields import Field
from acblmerge.analysis.field.pairing import CLEARLY_STRONGER, FieldPairing
from acblmerge.analysis.field.significance import LEVEL, TTest, paired_test, two_sample_test
from acblmerge.analysis.field.subsampling import Scores, TwoFieldMeasures, sample_size, subsample_two_fields
from acblmerge.model.people import Strength
from acblmerge.model.summaries import BoardSummary
from acblmerge.settings.values import FieldOptions

FEWEST_BOARDS = 20
SMALLEST_SAMPLE = 3  # two results say only whether they were equal


class SharedBoard(NamedTuple):
    fields: tuple[Field, Field]
    boards: tuple[BoardSummary, BoardSummary]


class ComparedBoard(NamedTuple):
    number: int  # in the first field
    first: Scores
    second: Scores
    first_address: str
    second_address: str


@dataclass(frozen=True, slots=True)
class ComparedYear:
    """All that one year's figures in a comparison depend on."""

    year: int
    sample: int
    draws: int
    seed: int
    boards: tuple[ComparedBoard, ...]


@dataclass(frozen=True, slots=True)
class KindComparison:
    kind: BoardKind
    boards: int
    means: tuple[float, float]  # each field's effective results
    paired: TTest | None  # None with too few boards

    @property
    def clear(self) -> bool:
        """With Bonferroni's allowance for testing every kind."""
        return self.paired is not None and self.paired.p < LEVEL / len(BoardKind)


@dataclass(frozen=True, slots=True)
class FieldComparison:
    pairing: FieldPairing
    sample: int
    shared: tuple[SharedBoard, ...]  # those with enough results in both fields; there may be none
    measures: TwoFieldMeasures  # in the same order
    strengths: tuple[Strength | None, Strength | None]
    student: TTest | None  # first less second, as if the boards were unrelated
    paired: TTest | None  # first less second, board by board
    beta_excess: TTest | None  # beta less shuffled beta, board by board
    kinds: tuple[KindComparison, ...]
    slams: tuple[dict[str, SlamsAgainst], ...]  # in each field, on every board that both played

    @property
    def stronger_side(self) -> int | None:
        """0 or 1, clearly by masterpoints; or where those are unknown, the open game."""
        first, second = self.strengths
        if first and second:
            gap = log(first.geometric_mean / second.geometric_mean)
            return int(gap < 0) if abs(gap) >= CLEARLY_STRONGER else None
        return self.pairing.open_side

    @property
    def enough(self) -> bool:
        """There is enough to draw a conclusion from."""
        return len(self.shared) >= FEWEST_BOARDS and self.sample >= SMALLEST_SAMPLE


def compared_years(pairing: FieldPairing, options: FieldOptions) -> list[ComparedYear]:
    """Split a pairing's boards by year. Each has its own draws, so a new game changes no earlier year."""
    _, sample, shared = _shared_boards(pairing, options)
    years: list[ComparedYear] = []
    for year, boards in groupby(shared, key=_year_of):
        scores = tuple(
            ComparedBoard(
                one.number, one.ns_scores, two.ns_scores, first.heading.address, second.heading.address
            )
            for (first, second), (one, two) in boards
        )
        years.append(ComparedYear(year, sample, options.draws, options.seed + len(years), scores))
    return years


def measure(year: ComparedYear) -> TwoFieldMeasures:
    first, second = [board.first for board in year.boards], [board.second for board in year.boards]
    return subsample_two_fields(first, second, year.sample, year.draws, year.seed)


def compare(
    pairing: FieldPairing, options: FieldOptions, measured: Sequence[TwoFieldMeasures] = ()
) -> FieldComparison:
    """Test whether the fields differ. `measured` has each of the `compared_years`, if they are at hand."""
    everything, sample, shared = _shared_boards(pairing, options)
    measures = TwoFieldMeasures.joined(measured or list(map(measure, compared_years(pairing, options))))
    sessions = dict.fromkeys(board.fields for board in shared or everything)
    return FieldComparison(
        pairing=pairing,
        sample=sample,
        shared=shared,
        measures=measures,
        strengths=(_strength([one for one, _ in sessions]), _strength([two for _, two in sessions])),
        student=two_sample_test(measures.first, measures.second),
        paired=paired_test(measures.first, measures.second),
        beta_excess=paired_test(measures.beta, measures.shuffled_beta),
        kinds=_by_kind(shared, measures, sample),
        slams=tuple(slams_against([board.boards[side] for board in everything]) for side in (0, 1)),
    )


def _shared_boards(
    pairing: FieldPairing, options: FieldOptions
) -> tuple[list[SharedBoard], int, tuple[SharedBoard, ...]]:
    """Return all the boards that both played, the sample size, and the boards that can supply it, by year."""
    everything = [SharedBoard(match.fields, boards) for match in pairing.matches for boards in match.boards]
    sizes = [min(len(one.ns_scores), len(two.ns_scores)) for _, (one, two) in everything]
    sample = sample_size(sizes, options)
    large = (board for board, size in zip(everything, sizes, strict=True) if size >= sample)
    return everything, sample, tuple(sorted(large, key=_year_of))


def _year_of(board: SharedBoard) -> int:
    return board.fields[0].heading.date.year


def _by_kind(
    shared: Sequence[SharedBoard], measures: TwoFieldMeasures, sample: int
) -> tuple[KindComparison, ...]:
    # Both fields' scores settle a board's kind, so that the choice favours neither.
    kinds = board_kinds(
        [structs.replace(one, ns_scores=one.ns_scores + two.ns_scores) for _, (one, two) in shared]
    )
    found = []
    for kind in BoardKind:
        if kind in kinds:
            is_of_kind = np.array([each is kind for each in kinds])
            first, second = measures.first[is_of_kind], measures.second[is_of_kind]
            enough = len(first) >= FEWEST_BOARDS and sample >= SMALLEST_SAMPLE
            test = paired_test(first, second) if enough else None
            found.append(KindComparison(kind, len(first), (float(first.mean()), float(second.mean())), test))
    return tuple(found)


def _strength(fields: list[Field]) -> Strength | None:
    """The strength of all their seats together."""
    known = [field.strength for field in fields if field.strength]
    if not known:
        return None
    players = [strength.players for strength in known]
    return Strength(
        mean=fmean([strength.mean for strength in known], players),
        geometric_mean=exp(fmean([log(strength.geometric_mean) for strength in known], players)),
        players=sum(players),
        left_out=sum(strength.left_out for strength in known),
    )
