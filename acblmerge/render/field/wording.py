"""What the figures mean, in plain words. No sentence may claim more than its test shows."""

from collections import Counter
from dataclasses import dataclass

from acblmerge.analysis.field.comparison import (
    FEWEST_BOARDS,
    SMALLEST_SAMPLE,
    FieldComparison,
    KindComparison,
)
from acblmerge.analysis.field.pairing import ALL_UNEQUAL, FieldPairing, plain_name
from acblmerge.analysis.field.significance import TTest
from acblmerge.analysis.field.survey import FEWEST_GAME_BOARDS, DiversitySurvey, SizeCurve
from acblmerge.model.phrases import counted, fixed

STEADY_SIZE = 20  # results per board at which Kidd found that matchpoints settle down
_SMALL_GAIN = 0.15  # a field with this share fewer effective results protects more than a little
_FEWEST_GAMES = 8
_NARROWEST_STRENGTHS = 2  # the strongest field's masterpoints over the weakest's


@dataclass(frozen=True, slots=True)
class FieldFinding:
    text: str
    luck: str = ""  # what its p-value means; a summary leaves this out


def labels(pairing: FieldPairing) -> tuple[str, str]:
    """Two names that tell the sides apart."""
    if pairing.stem == ALL_UNEQUAL:
        return (
            ("open games", "limited games")
            if pairing.open_side == 0
            else ("stronger fields", "weaker fields")
        )
    matches, names = pairing.matches, []
    for side in zip(*(match.fields for match in matches), strict=True):
        constant = side[0].heading.name and len({field.heading.name for field in side}) == 1
        names.append(side[0].heading.name if constant else plain_name(side[-1].heading.name))
    if names[0] != names[1]:
        return names[0], names[1]
    notes = tuple(field.heading.club_name for field in matches[-1].fields)
    if notes[0] == notes[1] or not all(notes):
        notes = ("stronger", "weaker") if all(match.gap > 0 for match in matches) else ("first", "second")
    return f"{names[0]} ({notes[0]})", f"{names[1]} ({notes[1]})"


def usual_names(pairing: FieldPairing) -> tuple[str, ...]:
    """The labels, but where they stand for games of several names, led by the most usual."""
    if pairing.stem != ALL_UNEQUAL:
        return labels(pairing)
    names = [
        Counter(plain_name(field.heading.name) for field in side)
        for side in zip(*(m.fields for m in pairing.matches), strict=True)
    ]
    usual = [its_names.most_common(1)[0][0] for its_names in names]
    if usual[0] == usual[1]:
        return labels(pairing)
    return tuple(
        name if len(its_names) == 1 else f"{name} and other {label}"
        for name, its_names, label in zip(usual, names, labels(pairing), strict=True)
    )


def plain_answer(comparison: FieldComparison) -> str:
    """To "Does a stronger field protect you?", from a comparison that has a stronger side."""
    test, order = comparison.paired, -1 if comparison.stronger_side else 1
    stronger, weaker = usual_names(comparison.pairing)[::order]
    first, second = (
        float(side.mean()) for side in (comparison.measures.first, comparison.measures.second)[::order]
    )
    boards = f"On {len(comparison.shared):,} boards that both played"
    figures = f"{fixed(first)} different scores a board, in effect, against {fixed(second)}"
    if not (test and test.significant):
        return f"Not that we can tell. {boards}, {stronger} and {weaker} were about as varied: {figures}."
    answer = "No" if first > second else "Yes, a little" if first > (1 - _SMALL_GAIN) * second else "Yes"
    kind = "varied" if first > second else "alike"
    return f"{answer}. {boards}, results were more {kind} in {stronger} than in {weaker}: {figures}."


def kind_verdict(kind: KindComparison, pairing: FieldPairing) -> str:
    if not kind.paired:
        return "Too little data"
    return (
        f"More alike in {labels(pairing)[kind.paired.estimate > 0]}" if kind.clear else "No clear difference"
    )


def p_value(test: TTest) -> str:
    return "p < 0.001" if test.p < 0.001 else f"p = {fixed(test.p, 3)}"


def how_often(test: TTest) -> str:
    """A p-value as a frequency."""
    if test.p < 0.001:
        return "less than once in 1,000 tries"
    if test.p >= 0.995:
        return "nearly every time"
    tries = 1000 if test.p < 0.1 else 100
    times = round(test.p * tries)
    return f"about {'once' if times == 1 else f'{times} times'} in {tries:,} tries"


def size_finding(curve: SizeCurve) -> str:
    largest = max(curve.means, default=0)
    if largest < 4:
        return "These boards were played too few times to show what the size of a game does."
    half = largest // 2
    return (
        f"At {half} tables a board has the variety of {fixed(curve.means[half], 1)} different scores, "
        f"on average. At {largest} tables the same boards have {fixed(curve.means[largest], 1)}."
    )


def comparison_verdict(comparison: FieldComparison) -> str:
    """A few words, for a list."""
    if not comparison.enough:
        return "Too little data"
    if not (comparison.paired and comparison.paired.significant):
        return "No clear difference"
    return f"More alike in {labels(comparison.pairing)[comparison.paired.estimate > 0]}"


def comparison_finding(comparison: FieldComparison) -> FieldFinding:
    boards, sample, test = len(comparison.shared), comparison.sample, comparison.paired
    if not boards:
        return FieldFinding(f"There is too little data: no shared board has {sample} results in both fields.")
    if not comparison.enough:
        return FieldFinding(
            f"There is too little data to tell these fields apart: {counted(boards, 'shared board')} with "
            f"{counted(sample, 'result')} in each. It takes at least {FEWEST_BOARDS} boards with "
            f"{SMALLEST_SAMPLE} results in each."
        )
    if not test:
        return FieldFinding("The gap between the fields was the same on every board, so it cannot be tested.")
    luck = f"With no real difference, luck would give a gap this large {how_often(test)}."
    if not test.significant:
        return FieldFinding(
            f"On {boards:,} shared boards, neither field’s results were clearly more alike. "
            "There may still be a difference that these boards are too few to show.",
            luck,
        )
    names = labels(comparison.pairing)
    tighter, looser = names if test.estimate < 0 else reversed(names)
    low, high = sorted(float(side.mean()) for side in (comparison.measures.first, comparison.measures.second))
    return FieldFinding(
        f"On {boards:,} shared boards, results were more alike in {tighter} than in {looser}: "
        f"{fixed(low)} effective results a board against {fixed(high)}, or "
        f"{fixed(100 * (1 - low / high), 0)}% fewer.",
        luck,
    )


def beta_finding(comparison: FieldComparison) -> str:
    test = comparison.beta_excess
    if not (comparison.enough and test):
        return "There is too little to go on to say whether the fields got different kinds of results."
    if test.significant and test.estimate > 0:
        return (
            f"The fields got different results more often than luck explains: beta is {fixed(test.estimate)} "
            f"bits above the shuffled value ({p_value(test)})."
        )
    return (
        "Beta is not clearly above the shuffled value, so these boards do not show that the fields got "
        "different kinds of results."
    )


def strength_doubt(survey: DiversitySurvey) -> str:
    """Why the games cannot show what strength does, or "" if they can."""
    if len(survey.games) < _FEWEST_GAMES:
        return (
            f"There is too little data to say. It takes {_FEWEST_GAMES} games whose players’ masterpoints "
            f"are known, each with {FEWEST_GAME_BOARDS} boards played at least {survey.sample} times. "
            f"So far there {'is' if len(survey.games) == 1 else 'are'} {len(survey.games) or 'none'}."
        )
    strengths = [game.strength for game in survey.games]
    if max(strengths) < _NARROWEST_STRENGTHS * min(strengths):
        return "These fields are too close in strength to say."
    if survey.sample < SMALLEST_SAMPLE or not survey.slope:
        return "There is too little variety in these results to say."
    return ""


def strength_finding(survey: DiversitySurvey) -> FieldFinding:
    doubt, test = strength_doubt(survey), survey.slope
    if doubt or not test:
        return FieldFinding(doubt)
    games = counted(len(survey.games), "game")
    luck = f"If strength made no difference, luck would give a trend this steep {how_often(test)}."
    if not test.significant:
        return FieldFinding(
            f"Compared across different deals, {games} show no trend either way.",
            luck,
        )
    kind, change = ("alike", "fewer") if test.estimate < 0 else ("varied", "more")
    return FieldFinding(
        f"Over {games}, stronger fields had results that were more {kind}. Ten times the masterpoints went "
        f"with {fixed(abs(test.estimate))} {change} effective results a board.",
        luck,
    )
