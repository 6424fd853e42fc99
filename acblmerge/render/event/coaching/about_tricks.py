"""What to say of a result that the number of tricks decided."""

from collections import Counter
from collections.abc import Sequence

from acblmerge.analysis.coaching.differences import game_tricks
from acblmerge.model.phrases import counted
from acblmerge.render.event.coaching.viewpoint import Viewpoint, strain_name
from acblmerge.render.event.coaching.words import USUAL_TRICKS, Remark, number, some_of
from acblmerge.render.event.notation import card_text


def about_tricks(view: Viewpoint, *, named: bool = True) -> Remark | None:
    """Set the tricks beside other declarers', or double dummy. None if neither accounts for the part.

    `named` is False where the sentence has already named the contract.
    """
    split, taken = view.split, view.play.tricks_taken
    field = [play.tricks_taken for play in split.in_strain]
    yardstick = field or ([] if split.double_dummy is None else [split.double_dummy])
    sign = 1 if (view.tricks_part > 0) == view.declared else -1
    if not (beyond := [theirs for theirs in yardstick if sign * (taken - theirs) > 0]):
        return None
    if 2 * field.count(taken) > len(field):
        return Remark(USUAL_TRICKS, f"{_usual_tricks(view)}; {_some_took(view, beyond)}")
    name, needed = view.name if named else "it", view.play.contract.tricks_needed
    if view.play.overtricks <= 0 and 2 * sum((each >= needed) != view.made for each in beyond) > len(beyond):
        label, text = _made_or_broken(view, name)
        text += _how_many_made_it(view, field) if field else _double_dummy(view, beyond[0])
    else:
        label, text = _tricks_taken(view, name)
        text += _beside_the_field(view, field, beyond) if field else _double_dummy(view, beyond[0])
    if view.play.lead and view.lead_part / view.tricks_part > 0.5:
        label, opening = _lead(view, card_text(view.play.lead))
        text = f"{opening}: {text}"
    return Remark(label, text)


def _in_strain(view: Viewpoint) -> str:
    """` in hearts`, unless every table played there."""
    split = view.split
    return f" in {strain_name(view.play)}" if len(split.in_strain) < split.other_tables else ""


def _declarers(view: Viewpoint, count: int) -> str:
    return some_of(count, len(view.split.in_strain), "declarer", _in_strain(view))


def _some_took(view: Viewpoint, beyond: Sequence[int]) -> str:
    other_way = "fewer" if beyond[0] < view.play.tricks_taken else "more"
    return f"{_declarers(view, len(beyond))} took {beyond[0] if len(set(beyond)) == 1 else other_way}"


def _beside_the_field(view: Viewpoint, field: Sequence[int], beyond: Sequence[int]) -> str:
    [(usual, count)] = Counter(beyond).most_common(1)
    gap = view.play.tricks_taken - usual
    if 2 * count > len(field):
        who = _declarers(view, count) if count == len(field) else f"most declarers{_in_strain(view)}"
        return f", {number(abs(gap))} {'more' if gap > 0 else 'fewer'} than {who}"
    if len(beyond) == len(field) and gap > 0:
        return f", more than anyone else{_in_strain(view)}"
    return f"; {_some_took(view, beyond)}"


def _how_many_made_it(view: Viewpoint, field: Sequence[int]) -> str:
    needed = view.play.contract.tricks_needed
    enough, tricks = sum(taken >= needed for taken in field), counted(needed, "trick")
    if len(field) == 1:
        return f"; {_declarers(view, 1)} took {counted(field[0], 'trick')}"
    if not view.made:
        most = max(field)
        took = counted(most, "trick") if field.count(most) == enough else f"{tricks} or more"
        return f", where {_declarers(view, enough)} took {took}"
    if not enough:
        return f"; nobody else{_in_strain(view)} took {tricks}"
    if 2 * (enough + 1) <= len(field):
        declarers = f"{number(enough + 1)} of the {number(len(field) + 1)} declarers{_in_strain(view)}"
        return f"; only {declarers} took {tricks}"
    return f", where {_declarers(view, len(field) - enough)} fell short of {tricks}"


def _double_dummy(view: Viewpoint, tricks: int) -> str:
    if tricks < view.play.tricks_taken:
        return f"; with all four hands in view, the defense can hold it to {tricks}"
    return f"; with all four hands in view, declarer can take {tricks}"


def _usual_tricks(view: Viewpoint) -> str:
    usual = f"the usual {counted(view.play.tricks_taken, 'trick')}"
    if view.made:
        return f"{view.declarers} took {usual} in {view.name}"
    return (
        f"{view.result} with {usual}" if view.declared else f"you beat {view.name}, declarer taking {usual}"
    )


def _made_or_broken(view: Viewpoint, name: str) -> Remark:
    if view.made:
        made = Remark("They made it", f"they made {name}")
        return Remark("Brought home", f"you brought {name} home") if view.declared else made
    if view.declared:
        play, down = view.play, f"{name} went down {number(-view.play.overtricks)}"
        if play.contract.level <= 5 and play.tricks_taken >= game_tricks(play.contract.strain):
            down += ", with enough tricks for game"
        return Remark("Went down", down)
    return Remark("Beat it", f"you beat {name}")


def _tricks_taken(view: Viewpoint, name: str) -> Remark:
    tricks, good = counted(view.play.tricks_taken, "trick"), view.tricks_part > 0
    took = f"{view.declarers} took {tricks}{'' if name == 'it' else f' in {name}'}"
    if not view.declared and good:
        held = f"you held {name} to {tricks}" if view.made else f"you beat {name}, holding them to {tricks}"
        return Remark("Well defended", held)
    if not view.declared:
        return Remark("They took more", took if view.made else f"you beat {name}, but they took {tricks}")
    if not good:
        return Remark("Fewer tricks", took)
    if view.made:
        return Remark("Extra tricks", took)
    return Remark("Saved a trick", took if name == "it" else f"{name} failed, but you took {tricks}")


def _lead(view: Viewpoint, card: str) -> Remark:
    """A lead's effect on this one layout, which is no verdict on the choice."""
    good = view.tricks_part > 0
    if view.declared and good:
        return Remark("Helpful lead", f"their {card} lead helped")
    if view.declared:
        return Remark("Testing lead", f"their {card} lead made it harder")
    if good:
        return Remark("Lead worked", f"your {card} lead worked well")
    return Remark("Lead didn’t suit", f"the {card} lead didn’t suit this layout")
