"""Two fields on the same deals, measured at one sample size."""

from dataclasses import dataclass
from math import exp, log
from statistics import fmean
from typing import NamedTuple

from acblmerge.analysis.field.fields import Field
from acblmerge.analysis.field.pairing import FieldPairing
from acblmerge.analysis.field.significance import TTest, paired_test, two_sample_test
from acblmerge.analysis.field.subsampling import TwoFieldMeasures, sample_size, subsample_two_fields
from acblmerge.model.people import Strength
from acblmerge.model.summaries import BoardSummary
from acblmerge.settings.values import FieldOptions

FEWEST_BOARDS = 20
SMALLEST_SAMPLE = 3  # two results say only whether they were equal


class SharedBoard(NamedTuple):
    fields: tuple[Field, Field]
    boards: tuple[BoardSummary, BoardSummary]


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

    @property
    def enough(self) -> bool:
        """There is enough to draw a conclusion from."""
        return len(self.shared) >= FEWEST_BOARDS and self.sample >= SMALLEST_SAMPLE


def compare(pairing: FieldPairing, options: FieldOptions) -> FieldComparison:
    everything = [SharedBoard(match.fields, boards) for match in pairing.matches for boards in match.boards]
    sizes = [min(len(one.ns_scores), len(two.ns_scores)) for _, (one, two) in everything]
    sample = sample_size(sizes, options)
    shared = tuple(board for board, size in zip(everything, sizes, strict=True) if size >= sample)
    first, second = ([board.boards[side].ns_scores for board in shared] for side in (0, 1))
    measures = subsample_two_fields(first, second, sample, options.draws, options.seed)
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
    )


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
