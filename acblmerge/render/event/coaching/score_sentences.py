"""One sentence on a result whose contract is unknown. A score only suggests a contract, and so do these."""

from acblmerge.analysis.coaching.differences import Zone
from acblmerge.analysis.coaching.scores_only import Gap, ScoreStory
from acblmerge.analysis.coaching.yardstick import Unit
from acblmerge.render.event.coaching.words import (
    FLAT,
    MIDDLING,
    ONLY_TABLE,
    WITH_THE_FIELD,
    ZONE_NAMES,
    Remark,
    some_of,
)
from acblmerge.render.event.notation import signed


def remark_on_score(story: ScoreStory, unit: Unit) -> Remark:
    return _remark(story, unit).as_sentence()


def _remark(story: ScoreStory, unit: Unit) -> Remark:
    score, others, ties = signed(story.score), story.other_tables, story.ties
    if not others:
        return ONLY_TABLE
    if ties == others:
        return Remark(
            FLAT, f"a flat board: {some_of(ties, others, 'pair')} with your cards also scored {score}"
        )
    if abs(story.total) < unit.notable or not story.rivals:
        if 3 * ties >= others:
            return Remark(
                WITH_THE_FIELD, f"{some_of(ties, others, 'pair')} with your cards also scored {score}"
            )
        return Remark(MIDDLING, f"{score} was near the middle of the field")
    good = story.total > 0
    rivals = some_of(len(story.rivals), others, "pair")
    theirs = f"{rivals} scored {_scores(story)}"
    if 2 * ties >= others:
        return Remark(WITH_THE_FIELD, f"{score} was the usual score with your cards; {theirs}")
    if story.gap is Gap.SMALL:
        return _small_gap(story, theirs, good=good)
    if story.gap is Gap.BONUS and (
        remark := _bonus(story, rivals, good=good, large=story.total >= unit.large)
    ):
        return remark
    if not story.score:
        return Remark("Passed out", f"it was passed out, where {theirs}")
    if all(other * story.score < 0 for other, _ in story.rivals):
        own, other = ("plus", "minus") if good else ("minus", "plus")
        return Remark(f"Went {own}", f"you went {own}, where {rivals} with your cards went {other}")
    size = "Larger" if good == (story.score > 0) else "Smaller"
    return Remark(f"{size} {'plus' if story.score > 0 else 'minus'}", f"you scored {score}, where {theirs}")


def _scores(story: ScoreStory) -> str:
    """The rivals' scores, from the nearest to ours."""
    scores = sorted({score for score, _ in story.rivals}, key=lambda score: abs(score - story.score))
    if len(scores) <= 2:
        return " or ".join(map(signed, scores))
    return f"{signed(scores[0])} or {'better' if scores[0] > story.score else 'worse'}"


def _small_gap(story: ScoreStory, theirs: str, *, good: bool) -> Remark:
    whole_tricks = all(abs(story.score - other) in (30, 60) for other, _ in story.rivals)
    cause = "overtricks" if whole_tricks else "the strain or an overtrick"
    label = "Narrow gain" if good else "Narrow loss"
    return Remark(label, f"you scored {signed(story.score)}, where {theirs}: probably a matter of {cause}")


def _bonus(story: ScoreStory, rivals: str, *, good: bool, large: bool) -> Remark | None:
    """None where the rivals' scores have no one thing in common."""
    score, ours = signed(story.score), story.score > 0
    if story.zone and good == ours:
        bonus = ZONE_NAMES[story.zone]
        label = f"{'Made' if ours else 'They made'} {bonus}"
        whose = "" if ours else " by them"
        return Remark(
            label, f"{score} looks like a {bonus} made{whose}, where {rivals} scored {_scores(story)}"
        )
    # The bonus was scored elsewhere: with our cards if we did badly, and against them if we did well.
    zones = [zone for other, zone in story.rivals if zone and (other > 0) != good]
    if len(zones) < len(story.rivals):
        return None
    bonus = ZONE_NAMES[min(zones)]
    if story.zone is None or ours == good:
        if good:
            return Remark(
                f"No {bonus} for them", f"you scored {score}, where {rivals} had a {bonus} made against them"
            )
        return Remark(f"No {bonus}", f"{rivals} with your cards made a {bonus}, where you scored {score}")
    stopped = f"{score} looks like a {'small slam' if story.zone is Zone.SLAM else ZONE_NAMES[story.zone]}"
    if good:
        return Remark(
            "A gift" if large else "They stopped low",
            f"{stopped}, where {rivals} had a {bonus} made against them",
        )
    return Remark(f"Short of {bonus}", f"{rivals} with your cards made a {bonus}; your {stopped}")
