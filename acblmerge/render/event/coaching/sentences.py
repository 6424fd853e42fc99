"""One sentence on why a result scored what it did, from its contract and the other tables'.

A sentence states what happened at this table and at the others. It never says who should have bid, since
the auctions are unknown, or that a card was wrong, since only hindsight shows that.
"""

from acblmerge.analysis.coaching.differences import Difference
from acblmerge.analysis.coaching.splits import Split
from acblmerge.analysis.coaching.yardstick import Unit
from acblmerge.model.cards import Side
from acblmerge.model.contracts import PassOut, Play
from acblmerge.render.event.coaching.about_contract import about_contract
from acblmerge.render.event.coaching.about_tricks import about_tricks
from acblmerge.render.event.coaching.viewpoint import Viewpoint, strain_name
from acblmerge.render.event.coaching.words import FLAT, MIDDLING, ONLY_TABLE, WITH_THE_FIELD, Remark, some_of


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
    earned = split.parts.contract if side is Side.NS else -split.parts.contract
    alike = len(split.alike)
    text = f"it was passed out{f', as at {some_of(alike, split.other_tables)}' if alike else ''}"
    if abs(earned) >= unit.notable:
        text += (
            f"; where it was played, your cards {'mostly went minus' if earned > 0 else 'mostly went plus'}"
        )
    return Remark("Passed out", text)


def _played(view: Viewpoint) -> Remark:
    contract, tricks = view.contract_part, view.tricks_part
    least = view.notable
    if abs(contract + tricks) >= least:  # two small parts that pull the same way: remark on the larger
        least = min(least, max(abs(contract), abs(tricks)))
    by_tricks = about_tricks(view) if abs(tricks) >= least else None
    # What is said of the contract is true only if the real score did as the contract promised.
    borne_out = sum((margin * contract > 0) - (margin * contract < 0) for margin in view.margins) > 0
    by_contract = abs(contract) >= least and view.split.difference is not Difference.NONE and borne_out
    if by_tricks is None:
        return about_contract(view) if by_contract else _unremarkable(view)
    usual_tricks = by_tricks.label == WITH_THE_FIELD
    together = contract * tricks > 0
    if by_contract and (abs(contract) >= abs(tricks) * (1 if together else 2) or (together and usual_tricks)):
        also = together and abs(tricks) >= view.large and not usual_tricks
        return _contract_and_tricks(view) if also else about_contract(view)
    if abs(contract) < view.large or usual_tricks:
        return by_tricks
    if not together:
        return _reversal(view) or by_tricks
    return _contract_and_tricks(view) if by_contract else by_tricks


def _contract_and_tricks(view: Viewpoint) -> Remark:
    """The two pulled the same way."""
    label, text = about_contract(view, alone=False)
    more = "more" if (view.tricks_part > 0) == view.declared else "fewer"
    yardstick = (
        f"other declarers in {strain_name(view.play)}" if view.split.in_strain else "double dummy gives"
    )
    return Remark(label, f"{text}; {view.declarers} also took {more} tricks than {yardstick}")


def _reversal(view: Viewpoint) -> Remark | None:
    """The contract promised one thing, and the tricks did the opposite."""
    promise = f"stood to score {'well' if view.contract_part > 0 else 'poorly'}"
    opening = f"{view.name} {promise}" if view.declared else f"you {promise} against {view.name}"
    tricks = about_tricks(view, named=False)
    return tricks and Remark(tricks.label, f"{opening}, but {tricks.text}")


def _unremarkable(view: Viewpoint) -> Remark:
    others, taken = view.split.other_tables, view.play.tricks_taken
    same = sum(isinstance(play, Play) and play.tricks_taken == taken for play in view.split.alike)
    if same == others:
        return Remark(FLAT, f"a flat board: {view.result}, as at {some_of(same, others)}")
    if 3 * same >= others:
        return Remark(WITH_THE_FIELD, f"{view.result}, as at {some_of(same, others)}")
    earned = view.contract_part + view.tricks_part
    if abs(earned) < view.large:
        return Remark(MIDDLING, f"{view.result}, for a score near the middle of the field")
    if earned > 0:
        return Remark("Above the field", f"{view.result}, which outscored most of the field")
    return Remark("Below the field", f"{view.result}, and most of the field scored more with your cards")
