"""One sentence on why a result scored what it did, from its contract and the other tables'.

A sentence states what happened at this table and at the others. It never says who should have bid, since
the auctions are unknown, or that a card was wrong, since only hindsight shows that.
"""

from acblmerge.analysis.coaching.differences import Difference, Zone
from acblmerge.analysis.coaching.splits import Split
from acblmerge.analysis.coaching.yardstick import Unit
from acblmerge.model.cards import Side
from acblmerge.model.contracts import PassOut, Play
from acblmerge.render.event.coaching.about_contract import about_contract
from acblmerge.render.event.coaching.about_tricks import about_tricks
from acblmerge.render.event.coaching.viewpoint import Viewpoint, strain_name
from acblmerge.render.event.coaching.words import (
    FLAT,
    MIDDLING,
    ONLY_TABLE,
    USUAL_TRICKS,
    WITH_THE_FIELD,
    Remark,
    some_of,
)

_ROOM_FOR_MORE = 90  # characters; after more, a second clause would lose the reader


def remark_on(split: Split, side: Side, unit: Unit) -> Remark:
    if not split.other_tables:
        return ONLY_TABLE.as_sentence()
    if isinstance(split.play, PassOut):
        return _passed_out(split, side, unit).as_sentence()
    return _played(Viewpoint(split, split.play, side, unit)).as_sentence()


def caveat(split: Split) -> str:
    """Why this split is less sure than most, or nothing."""
    if split.in_strain or not split.other_tables or isinstance(split.play, PassOut):
        return ""
    alone = (
        f"No other {split.play.declarer.side.label} pair is known to have played in {strain_name(split.play)}"
    )
    if split.double_dummy is None:
        return f"{alone}, so this is less sure: the play cannot be told from the contract."
    return f"{alone}, so this rests on double dummy and is less sure."


def _passed_out(split: Split, side: Side, unit: Unit) -> Remark:
    earned = side.sign * split.parts.contract
    alike = len(split.alike)
    text = f"it was passed out{f', as at {some_of(alike, split.other_tables)}' if alike else ''}"
    if abs(earned) >= unit.notable:
        text += (
            f"; where it was played, your cards {'mostly went minus' if earned > 0 else 'mostly went plus'}"
        )
    return Remark("Passed out", text)


def _played(view: Viewpoint) -> Remark:
    """Speak of the part that did most. The other gets a clause only if it did much too."""
    contract, tricks = abs(view.contract_part), abs(view.tricks_part)
    together, least = view.contract_part * view.tricks_part > 0, view.notable
    if abs(view.earned) >= least:
        least = min(least, max(contract, tricks))  # two small parts that pull the same way
    elif max(contract, tricks) < view.large:
        return _unremarkable(view)
    by_tricks = about_tricks(view) if tricks >= least else None
    # What is said of the contract is true only if the real score did as the contract promised.
    agreeing = [margin * view.contract_part for margin in view.margins]
    borne_out = sum(each > 0 for each in agreeing) > sum(each < 0 for each in agreeing)
    by_contract = contract >= least and view.split.difference is not Difference.NONE and borne_out
    if by_tricks is None:
        return about_contract(view) if by_contract else _unremarkable(view)
    usual_tricks = by_tricks.label == USUAL_TRICKS
    if by_contract and (contract >= tricks or (together and (usual_tricks or contract >= view.large))):
        remark = about_contract(view)
        if remark.label == WITH_THE_FIELD and together:
            return by_tricks  # in the field's contract, it is the tricks that set this table apart
        return _contract_and_tricks(view) if tricks >= view.large and not usual_tricks else remark
    return by_tricks if together or usual_tricks or contract < view.large else _reversal(view, by_tricks)


def _contract_and_tricks(view: Viewpoint) -> Remark:
    label, text = about_contract(view, alone=False)
    if len(text) > _ROOM_FOR_MORE or (";" in text and label != WITH_THE_FIELD):
        return Remark(label, text)
    more = "more" if (view.tricks_part > 0) == view.declared else "fewer"
    yardstick = f"others in {strain_name(view.play)}" if view.split.in_strain else "double dummy gives"
    took = f"took {more} tricks than {yardstick}"
    if view.contract_part * view.tricks_part > 0:
        return Remark(label, f"{text}; {view.declarers} also {took}")
    if label == WITH_THE_FIELD:
        return Remark(label, f"{text.partition(';')[0]}, and {took}")
    return Remark(label, f"{text}, though {view.declarers} {took}")


def _reversal(view: Viewpoint, by_tricks: Remark) -> Remark:
    """The contract promised one thing, and the tricks did the opposite."""
    label, promising = by_tricks.label, view.contract_part > 0
    if view.earned * view.contract_part > 0 and abs(view.earned) >= view.notable:
        verdict = "was in your favor" if promising else "was against you"
        return Remark(label, f"{by_tricks.text}, but the contract itself {verdict}")
    unnamed = about_tricks(view, named=False)
    bonus, split = Zone.of(view.play.contract), view.split
    ambitious = (
        bonus > Zone.PARTSCORE and not view.play.overtricks and 2 * split.same_bonus < split.other_tables
    )
    if view.declared and unnamed and (promising or ambitious):
        return Remark(
            label, f"{view.name} {'looked promising' if promising else 'was ambitious'}, but {unnamed.text}"
        )
    return by_tricks


def _unremarkable(view: Viewpoint) -> Remark:
    split, taken = view.split, view.play.tricks_taken
    others = split.other_tables
    same = sum(isinstance(play, Play) and play.tricks_taken == taken for play in split.alike)
    if same == others:
        return Remark(FLAT, f"a flat board: {view.result}, as at {some_of(same, others)}")
    if 2 * split.ties > others and same < split.ties:
        return Remark(WITH_THE_FIELD, f"{view.result}, for the usual score")
    if 3 * split.ties >= others:
        how = "as" if same == split.ties else "for the same score as"
        return Remark(WITH_THE_FIELD, f"{view.result}, {how} at {some_of(split.ties, others)}")
    if abs(view.earned) < view.large:
        return Remark(MIDDLING, f"{view.result}, for a score near the middle of the field")
    if view.earned > 0:
        return Remark("Above the field", f"{view.result}, which outscored most of the field")
    return Remark("Below the field", f"{view.result}, and most of the field scored more with your cards")
