"""A comparison's download. People script against its columns; docs/field-protection.md lists them."""

from collections import Counter
from collections.abc import Iterator, Sequence

from acblmerge.exports.tsv import Cell, write_tsv
from acblmerge.field.comparison import Comparison

_COMPARISON_COLUMNS = (
    "bnum", "MP-A", "MP-B", "gamma", "beta", "R-A", "R-B",  # Kidd's
    "alpha_bits", "beta_bits", "gamma_bits", "shuffled_beta_bits", "sample", "date", "address-A", "address-B",
)  # fmt: skip


def comparison_tsv(comparison: Comparison) -> bytes:
    return write_tsv(_COMPARISON_COLUMNS, _comparison_rows(comparison))


def tally_text(scores: Sequence[int]) -> str:
    """`420 (4), -50 (2), 170`: the most common first, then the best for N-S."""
    counts = Counter(sorted(scores, reverse=True)).most_common()
    return ", ".join([f"{score} ({count})" if count > 1 else str(score) for score, count in counts])


def _comparison_rows(comparison: Comparison) -> Iterator[tuple[Cell, ...]]:
    sessions = {
        (one, two): (one.heading.date.isoformat(), one.heading.address, two.heading.address)
        for one, two in (match.fields for match in comparison.pairing.matches)
    }
    for (fields, (one, two)), values in zip(comparison.shared, comparison.measures.by_board(), strict=True):
        first, second, alpha, beta, gamma, shuffled = values
        tallies = tally_text(one.ns_scores), tally_text(two.ns_scores)
        kidds = (one.number, first, second, 2**gamma, 2**beta, *tallies)
        yield (*kidds, alpha, beta, gamma, shuffled, comparison.sample, *sessions[fields])
