"""What to say of a result that the number of tricks decided."""

from acblmerge.model.phrases import counted
from acblmerge.render.event.coaching.viewpoint import Viewpoint, strain_name
from acblmerge.render.event.coaching.words import WITH_THE_FIELD, Remark, number, some_of
from acblmerge.render.event.notation import card_text


def about_tricks(view: Viewpoint, *, named: bool = True) -> Remark | None:
    """Set the tricks beside other declarers', or double dummy. None if neither accounts for the part.

    `named` is False where the sentence has already named the contract.
    """
    split, taken = view.split, view.play.tricks_taken
    sign = 1 if (view.tricks_part > 0) == view.declared else -1
    field = [play.tricks_taken for play in split.in_strain]
    yardstick = field or ([] if split.double_dummy is None else [split.double_dummy])
    if not (beyond := [theirs for theirs in yardstick if sign * (taken - theirs) > 0]):
        return None
    if field:
        which = f" in {strain_name(view.play)}" if len(field) < split.other_tables else ""
        theirs = str(beyond[0]) if len(set(beyond)) == 1 else "fewer" if sign > 0 else "more"
        elsewhere = f"{some_of(len(beyond), len(field), 'declarer', which)} took {theirs}"
    else:
        elsewhere = f"with all four hands in view declarer takes {beyond[0]}"
    if 2 * field.count(taken) > len(field):
        return Remark(WITH_THE_FIELD, f"{_usual_tricks(view)}; {elsewhere}")
    needed = view.play.contract.tricks_needed
    decisive = 2 * sum((theirs >= needed) != view.made for theirs in beyond) > len(beyond)
    label, happened = _tricks_taken(view, view.name if named else "it", decisive=decisive)
    text = f"{happened}{', where' if field else ';'} {elsewhere}"
    if view.play.lead and view.lead_part / view.tricks_part > 0.5:
        label, opening = _lead(view, card_text(view.play.lead))
        text = f"{opening}: {text}"
    return Remark(label, text)


def _usual_tricks(view: Viewpoint) -> str:
    usual = f"the usual {counted(view.play.tricks_taken, 'trick')}"
    if view.made:
        return f"{view.declarers} took {usual} in {view.name}"
    return (
        f"{view.result} with {usual}" if view.declared else f"you beat {view.name}, declarer taking {usual}"
    )


def _tricks_taken(view: Viewpoint, name: str, *, decisive: bool) -> tuple[str, str]:
    """`decisive` is where the difference made or broke the contract."""
    tricks, over = counted(view.play.tricks_taken, "trick"), view.play.overtricks
    took = f"{view.declarers} took {tricks}{'' if name == 'it' else f' in {name}'}"
    made = f"{view.declarers} made {name} with {tricks}"
    down = f"{name} went down {number(abs(over))} with {tricks}"
    match view.declared, view.tricks_part > 0, view.made:
        case True, True, True if decisive:
            return "Brought home", made if over else f"you brought {name} home with {tricks}"
        case True, True, True:
            return "Extra tricks", took
        case True, True, False:
            return "Saved a trick", f"{name} failed, but you took {tricks}" if name != "it" else took
        case True, False, True:
            return "Fewer tricks", took
        case True, False, False:
            return "Went down", down
        case False, True, False if decisive:
            return "Beat it", f"you beat {name}, holding declarer to {tricks}"
        case False, True, _:
            return "Well defended", f"you held {name} to {tricks}"
        case False, False, True if decisive:
            return "They made it", made
        case False, False, False:
            return "They took more", f"you beat {name}, but they took {tricks}" if name != "it" else took
    return "They took more", took


def _lead(view: Viewpoint, card: str) -> tuple[str, str]:
    """A lead's effect on this one layout, which is no verdict on the choice."""
    good = view.tricks_part > 0
    if view.declared and good:
        return "Helpful lead", f"their {card} lead helped"
    if view.declared:
        return "Testing lead", f"their {card} lead made it harder"
    if good:
        return "Lead worked", f"your {card} lead worked well"
    return "Lead didn’t suit", f"the {card} lead didn’t suit this layout"
