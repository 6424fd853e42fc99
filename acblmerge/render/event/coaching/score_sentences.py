"""One sentence on a result whose contract is unknown. Where a score only suggests one, it says so."""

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

# No contract that makes scores these, unless it is doubled.
_UNDERTRICKS = (50, 100)
_PENALTIES = (300, 500, 800, 1100, 1400, 1700)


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
    label, own = _what_it_was(story, good=good)
    kinds = {_kind(other, zone) for other, zone in story.rivals}
    if len(kinds) == 1 and (kind := kinds.pop()) and kind != _kind(story.score, story.zone):
        theirs = f"{rivals} {kind}"
    elif all(other * story.score < 0 for other, _ in story.rivals):
        theirs = f"{rivals} went {'minus' if good else 'plus'}"
    return Remark(label, f"{own}, where {theirs}")


def _kind(score: int, zone: Zone | None) -> str:
    """What a pair with this score did, if the score shows it."""
    if zone is Zone.PARTSCORE:
        return "made a partscore" if score > 0 else "had a partscore made against them"
    if abs(score) in _UNDERTRICKS + _PENALTIES:
        return "beat a contract" if score > 0 else "went down"
    return ""


def _what_it_was(story: ScoreStory, *, good: bool) -> Remark:
    score, points, plus = signed(story.score), abs(story.score), story.score > 0
    if story.zone is Zone.PARTSCORE:
        ours = "Partscore paid" if good else "Only a partscore"
        return Remark(ours if plus else "Their partscore", _made(story, story.zone))
    if points in _PENALTIES and plus:
        return Remark("Good penalty" if good else "Penalty too small", f"you collected a penalty of {points}")
    if points in _PENALTIES:
        return Remark("Cheap save" if good else "A penalty", f"you gave up a penalty of {points}")
    if points in _UNDERTRICKS and plus:
        return Remark("Beat it" if good else "Small plus", f"you beat their contract for {score}")
    if points in _UNDERTRICKS:
        return Remark("Small minus" if good else "Went down", f"you went down for {score}")
    return Remark("Above the field" if good else "Below the field", f"you scored {score}")


def _made(story: ScoreStory, zone: Zone) -> str:
    """A multiple of 50 may be a penalty instead, and a slam's score may be a doubled game's."""
    sure = story.score % 50 and zone < Zone.SLAM
    who = "you" if story.score > 0 else "they"
    return f"{who} {'' if sure else 'probably '}made a {ZONE_NAMES[zone]} for {signed(story.score)}"


def _scores(story: ScoreStory) -> str:
    """The rivals' scores, from the nearest to ours."""
    scores = sorted({score for score, _ in story.rivals}, key=lambda score: abs(score - story.score))
    if len(scores) <= 2:
        return " or ".join(map(signed, scores))
    return f"{signed(scores[0])} or {'better' if scores[0] > story.score else 'worse'}"


def _small_gap(story: ScoreStory, theirs: str, *, good: bool) -> Remark:
    score, gaps = signed(story.score), {abs(story.score - other) for other, _ in story.rivals}
    if gaps <= {30, 60}:
        ours = "Extra tricks" if good else "Fewer tricks"
        label = ours if story.score > 0 else "Well defended" if good else "They took more"
        return Remark(label, f"probably a matter of overtricks: you scored {score}, where {theirs}")
    if len(gaps) == 1:
        return Remark(
            "A few points", f"just {gaps.pop()} points decided it: you scored {score}, where {theirs}"
        )
    return Remark("A few points", f"a trick or the strain decided it: you scored {score}, where {theirs}")


def _bonus(story: ScoreStory, rivals: str, *, good: bool, large: bool) -> Remark | None:
    """None where the rivals' scores have no one thing in common."""
    score, ours = signed(story.score), story.score > 0
    if story.zone and good == ours:
        label = f"{'Made' if ours else 'They made'} {ZONE_NAMES[story.zone]}"
        return Remark(label, f"{_made(story, story.zone)}, where {rivals} scored {_scores(story)}")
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
    stopped = (
        f"stopped in a {'small slam' if story.zone is Zone.SLAM else ZONE_NAMES[story.zone]} for {score}"
    )
    if good:
        return Remark(
            "A gift" if large else "They stopped low",
            f"they {stopped}, where {rivals} had a {bonus} made against them",
        )
    return Remark(f"Short of {bonus}", f"{rivals} with your cards made a {bonus}; you {stopped}")
